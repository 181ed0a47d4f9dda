//! Strongly connected components: circles of people in which a message that reaches one reaches all.

use crate::spam::graph::{Graph, Index};

const UNSEEN: u32 = u32::MAX;
const DONE: u32 = u32::MAX - 1;

#[derive(Debug)]
pub(super) struct Components {
    /// Each person's component.
    pub of: Vec<u32>,
    /// Each component's people. No edge leads from a component to a later one.
    pub members: Graph,
}

/// Tarjan's algorithm, with its own stack so that a chain of millions cannot overflow the thread's.
pub(super) fn components(graph: &Graph) -> Components {
    let people = graph.people().len();
    let mut found = Components { of: vec![0; people], members: Graph::default() };
    // Those who were seen but have no component yet, and the lowest place among them that each reaches.
    let mut open: Vec<Index> = Vec::new();
    let mut low = vec![UNSEEN; people];
    let mut path = Vec::new();

    for root in graph.people() {
        let mut next = Some(root).filter(|&root| low[root as usize] == UNSEEN);
        loop {
            if let Some(person) = next {
                let place = u32::try_from(open.len()).unwrap_or(DONE);
                low[person as usize] = place;
                open.push(person);
                path.push((person, place, graph.of(person)));
            }
            let Some((person, place, friends)) = path.last_mut() else { break };
            // A friend stays in the list until they are seen, so their result is taken on the way back.
            let mut lowest = low[*person as usize];
            while let [friend, rest @ ..] = *friends
                && low[*friend as usize] != UNSEEN
            {
                lowest = lowest.min(low[*friend as usize]);
                *friends = rest;
            }
            low[*person as usize] = lowest;
            next = friends.first().copied();
            if next.is_some() {
                continue;
            }
            if lowest == *place {
                // In order, their lists of friends are later read front to back, and not from all over memory.
                open[lowest as usize..].sort_unstable();
                for &member in &open[lowest as usize..] {
                    (low[member as usize], found.of[member as usize]) = (DONE, found.members.people().end);
                }
                found.members.push(open.drain(lowest as usize..));
            }
            path.pop();
        }
    }
    found
}
