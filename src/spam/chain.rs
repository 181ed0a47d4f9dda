//! Shortest chains of forwarding to one person.

use std::collections::VecDeque;
use std::iter;

use super::ast::{Group, Person};
use super::graph::Graph;

/// For everyone whose mail can reach the target, the friend who is next on a shortest way.
pub(crate) struct Chains {
    next: Vec<Option<Person>>,
}

impl Chains {
    /// One breadth-first search against the edges serves every originator.
    pub fn to(group: &Group, target: Person) -> Self {
        let people = group.friends.people().len();
        let senders = Graph::from_edges(people, &group.friends.edges().map(|[from, to]| [to, from]));
        let mut next = vec![None; people];
        next[target as usize] = Some(target);
        let mut queue = VecDeque::from([target]);
        while let Some(person) = queue.pop_front() {
            for &sender in senders.of(person) {
                if next[sender as usize].is_none() {
                    next[sender as usize] = Some(person);
                    queue.push_back(sender);
                }
            }
        }
        Self { next }
    }

    /// The chain from `origin` to the target, both included; empty if there is none.
    pub fn from(&self, origin: Person) -> impl Iterator<Item = Person> + Clone {
        let step = |&person: &Person| self.next[person as usize].filter(|&next| next != person);
        iter::successors(self.next[origin as usize].map(|_| origin), step)
    }
}
