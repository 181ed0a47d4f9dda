//! Who forwards to whom, as one adjacency array.

use super::ast::Person;

/// Every person's friends, in one array: four bytes a friendship.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    friends: Vec<Person>,
    /// Where each person's friends begin, and where the last one's end.
    bounds: Vec<usize>,
}

impl Default for Graph {
    fn default() -> Self {
        Self { friends: Vec::new(), bounds: vec![0] }
    }
}

impl Graph {
    /// The graph of these edges among `people`, each edge once.
    pub(super) fn from_edges(people: usize, edges: &(impl Iterator<Item = [Person; 2]> + Clone)) -> Self {
        let mut bounds = vec![0; people + 1];
        edges.clone().for_each(|[from, _]| bounds[from as usize] += 1);
        let total = bounds.iter_mut().fold(0, |before, bound| {
            *bound += before;
            *bound
        });
        let mut friends = vec![0; total];
        edges.clone().for_each(|[from, to]| {
            bounds[from as usize] -= 1;
            friends[bounds[from as usize]] = to;
        });

        let mut kept = 0;
        for person in 0..people {
            let list = std::mem::replace(&mut bounds[person], kept)..bounds[person + 1];
            friends[list.clone()].sort_unstable();
            for at in list {
                if kept == bounds[person] || friends[kept - 1] != friends[at] {
                    friends[kept] = friends[at];
                    kept += 1;
                }
            }
        }
        bounds[people] = kept;
        friends.truncate(kept);
        Self { friends, bounds }
    }

    pub(super) fn clear(&mut self) {
        self.friends.clear();
        self.bounds.truncate(1);
    }

    /// Adds a friend to the list of the next person.
    pub(super) fn push_friend(&mut self, friend: Person) {
        self.friends.push(friend);
    }

    pub(super) fn end_list(&mut self) {
        self.bounds.push(self.friends.len());
    }

    #[expect(clippy::cast_possible_truncation, reason = "the readers refuse more than `MOST_PEOPLE`")]
    pub fn people(&self) -> std::ops::Range<Person> {
        0..(self.bounds.len() - 1) as Person
    }

    #[inline]
    pub fn of(&self, person: Person) -> &[Person] {
        &self.friends[self.bounds[person as usize]..self.bounds[person as usize + 1]]
    }

    pub fn edges(&self) -> impl Iterator<Item = [Person; 2]> + Clone {
        self.people().flat_map(|from| self.of(from).iter().map(move |&to| [from, to]))
    }

    pub(super) fn edge_count(&self) -> usize {
        self.friends.len()
    }
}
