//! People, friendships and messages, whichever format they came from.

use super::graph::Graph;
use super::words::Words;

/// A person's number, from 0.
pub(crate) type Person = u32;

/// The most people in a group. The numbers above it serve as markers.
pub(super) const MOST_PEOPLE: u32 = u32::MAX - 2;

/// A group of people and the messages that start among them. Every friend and originator is one of
/// the people, and no message's first threshold is above its second.
#[derive(Clone, Debug, Default)]
pub struct Group {
    pub(crate) names: Words,
    pub(crate) friends: Graph,
    pub(crate) messages: Vec<Message>,
    /// Three for each message.
    pub(crate) attributes: Words,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Message {
    pub origin: Person,
    pub thresholds: [i64; 2],
}

impl Group {
    /// Empties the group, and keeps its memory for the next.
    pub(super) fn clear(&mut self) {
        self.names.clear();
        self.friends.clear();
        self.messages.clear();
        self.attributes.clear();
    }

    /// About how many bytes it holds.
    pub(crate) fn size(&self) -> usize {
        size_of::<Self>()
            + self.names.spaced().0.len()
            + self.attributes.spaced().0.len()
            + 4 * self.friends.edge_count()
    }

    pub(crate) fn name(&self, person: Person) -> &str {
        self.names.get(person as usize)
    }

    pub(crate) fn attributes_of(&self, message: usize) -> [&str; 3] {
        [0, 1, 2].map(|band| self.attributes.get(3 * message + band))
    }
}
