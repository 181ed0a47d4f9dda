//! The friend graph as an adjacency array, and breadth-first search in it.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::ops::Range;

/// A person's place in their group, from 0.
pub(crate) type Index = u32;

/// The most people in a group. The indices above it serve as markers.
pub(crate) const MAX_PEOPLE: u32 = u32::MAX - 2;

/// Every person's friends in one array (compressed sparse rows), which takes four bytes a friendship.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub friends: Vec<Index>,
    /// Where each person's friends begin, and where the last one's end.
    bounds: Vec<usize>,
}

impl Default for Graph {
    fn default() -> Self {
        Self { friends: Vec::new(), bounds: vec![0] }
    }
}

impl Graph {
    /// Adds a person with these friends.
    pub fn push(&mut self, friends: impl Iterator<Item = Index>) {
        self.friends.extend(friends);
        self.bounds.push(self.friends.len());
    }

    /// The graph of these edges among `people`, each edge once.
    pub fn from_edges(people: usize, edges: &(impl Iterator<Item = [Index; 2]> + Clone)) -> Self {
        // A counting sort by sender, which fills each list from its end.
        let mut bounds = vec![0; people + 1];
        edges.clone().for_each(|[from, _]| bounds[from as usize] += 1);
        for person in 0..people {
            bounds[person + 1] += bounds[person];
        }
        let mut friends = vec![0; bounds[people]];
        edges.clone().for_each(|[from, to]| {
            bounds[from as usize] -= 1;
            friends[bounds[from as usize]] = to;
        });

        // Each list is sorted, and moved down over the repeats that have been dropped.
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

    /// The same people, with every edge turned round.
    pub fn reversed(&self) -> Self {
        let edges = self.people().flat_map(|from| self.neighbours(from).iter().map(move |&to| [to, from]));
        Self::from_edges(self.people().len(), &edges)
    }

    #[expect(clippy::cast_possible_truncation, reason = "no group has more than `MAX_PEOPLE`")]
    pub fn people(&self) -> Range<Index> {
        0..(self.bounds.len() - 1) as Index
    }

    pub fn neighbours(&self, person: Index) -> &[Index] {
        &self.friends[self.bounds[person as usize]..self.bounds[person as usize + 1]]
    }
}

/// The shortest paths from a root. They are kept in a map, so that people who are not reached cost nothing.
#[derive(Debug)]
pub(crate) struct ShortestPaths {
    /// For each person who is reached, the one before them on their path. The root maps to itself.
    previous: HashMap<Index, Index>,
}

impl ShortestPaths {
    pub fn new(graph: &Graph, root: Index) -> Self {
        let mut previous = HashMap::from_iter([(root, root)]);
        let mut queue = VecDeque::from([root]);
        while let Some(person) = queue.pop_front() {
            for &friend in graph.neighbours(person) {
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

    /// The path from `person` back to the root, both included; empty if there is none.
    pub fn path_to_root(&self, mut person: Index) -> Vec<Index> {
        let mut path = Vec::new();
        while let Some(&previous) = self.previous.get(&person) {
            path.push(person);
            if previous == person {
                break;
            }
            person = previous;
        }
        path
    }
}
