//! Breadth-first search from one person.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::iter;

use foldhash::HashMap;

use crate::spam::graph::{Graph, Index};

/// All who can be reached from a root, by shortest ways. It costs nothing for those who cannot.
#[derive(Debug)]
pub(in crate::spam) struct Search {
    /// For each of them, the one from whom they were reached; for the root, the root.
    previous: HashMap<Index, Index>,
}

impl Search {
    pub fn new(graph: &Graph, root: Index) -> Self {
        let (mut previous, mut queue) = (HashMap::from_iter([(root, root)]), VecDeque::from([root]));
        while let Some(person) = queue.pop_front() {
            for &friend in graph.of(person) {
                if let Entry::Vacant(new) = previous.entry(friend) {
                    new.insert(person);
                    queue.push_back(friend);
                }
            }
        }
        Self { previous }
    }

    pub fn reaches(&self, person: Index) -> bool {
        self.previous.contains_key(&person)
    }

    /// The way from `person` back to the root, both included; empty if there is none.
    pub fn way_back(&self, person: Index) -> impl Iterator<Item = Index> {
        let step = |person: &Index| self.previous.get(person).copied().filter(|previous| previous != person);
        iter::successors(self.reaches(person).then_some(person), step)
    }
}
