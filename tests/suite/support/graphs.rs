//! Friend graphs, and a search of them that shares nothing with the library.

use proptest::prelude::*;

use super::ebnf::Grammar;

pub fn plain_search(friends: &[Vec<usize>], origin: usize) -> Vec<Option<usize>> {
    let mut distance = vec![None; friends.len()];
    distance[origin] = Some(0);
    let mut queue = std::collections::VecDeque::from([origin]);
    while let Some(person) = queue.pop_front() {
        for &friend in &friends[person] {
            if distance[friend].is_none() {
                distance[friend] = distance[person].map(|steps| steps + 1);
                queue.push_back(friend);
            }
        }
    }
    distance
}

/// Friend lists from sparse to dense, some with a cycle through everyone.
pub fn graphs() -> impl Strategy<Value = Vec<Vec<usize>>> {
    (1..80_usize, prop::sample::select(&[1, 2, 3, 30][..]), prop::bool::weighted(0.2)).prop_flat_map(
        |(people, most, ring)| {
            prop::collection::vec(prop::collection::btree_set(0..people, 0..=most.min(people)), people).prop_map(
                move |mut lists| {
                    for (person, list) in lists.iter_mut().enumerate() {
                        list.extend(ring.then_some((person + 1) % people));
                        list.remove(&person);
                    }
                    lists.into_iter().map(Vec::from_iter).collect()
                },
            )
        },
    )
}

pub fn page(pages: &[&str]) -> Grammar {
    Grammar::of(pages)
        .terminal("WHITE", " \n\t\u{A0}")
        .terminal("SOLID", "01234۰۷+-−aé,\u{200F}")
        .terminal("MARK", "\u{200F}")
        .terminal("DIGIT", "01234۰۷")
        .terminal("ZERO", "0۰")
        .terminal("SIGN", "+-−")
}
