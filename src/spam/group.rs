//! People, friendships and messages that are known to be valid, whichever format they came from.

use std::{fmt, ptr};

use super::graph::{Graph, Index};

/// A group of people and the messages that start among them. Every friend and originator is one of
/// the people, and no message's first threshold is above its second.
///
/// The readers give one, and `Group::try_from` makes one of an [`ast::Group`](super::ast::Group).
#[derive(Clone, Debug, Default)]
pub struct Group {
    pub(crate) names: Words,
    pub(crate) friends: Graph,
    /// Each message's originator and thresholds.
    pub(crate) messages: Vec<(Index, [i64; 2])>,
    /// Three for each message.
    pub(crate) attributes: Words,
}

/// One of the people of a [`Group`].
#[derive(Clone, Copy)]
pub struct Person<'g> {
    pub(crate) group: &'g Group,
    pub(crate) index: Index,
}

/// One of the messages of a [`Group`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message<'g> {
    /// The person at whom it starts.
    pub origin: Person<'g>,
    /// `T1` and `T2`.
    pub thresholds: [i64; 2],
    /// `A1`, `A2` and `A3`.
    pub attributes: [&'g str; 3],
}

impl Group {
    /// The people, in order.
    #[must_use]
    pub fn people(&self) -> impl ExactSizeIterator<Item = Person<'_>> + Clone {
        self.friends.people().map(|index| Person { group: self, index })
    }

    /// The messages, in order.
    #[must_use]
    pub fn messages(&self) -> impl ExactSizeIterator<Item = Message<'_>> + Clone {
        self.messages.iter().enumerate().map(|(at, &(index, thresholds))| Message {
            origin: Person { group: self, index },
            thresholds,
            attributes: [0, 1, 2].map(|band| self.attributes.get(3 * at + band)),
        })
    }
}

impl<'g> Person<'g> {
    /// Their number in the group, from 1.
    #[must_use]
    pub fn number(self) -> u64 {
        u64::from(self.index) + 1
    }

    /// Their name or label.
    #[must_use]
    pub fn name(self) -> &'g str {
        self.group.names.get(self.index as usize)
    }

    /// Those to whom they forward, each once.
    #[must_use]
    pub fn friends(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        self.group.friends.neighbours(self.index).iter().map(move |&index| Self { index, ..self })
    }
}

impl PartialEq for Person<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.group, other.group) && self.index == other.index
    }
}

impl Eq for Person<'_> {}

impl fmt::Debug for Person<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Person").field("number", &self.number()).field("name", &self.name()).finish()
    }
}

/// Many short strings in one allocation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Words {
    pub text: String,
    /// Where each word ends in the text.
    pub ends: Vec<usize>,
}

impl Words {
    /// Copies `words`. If they are not UTF-8, which validation reports, there are none.
    pub fn new<'w>(words: impl Iterator<Item = &'w [u8]> + Clone) -> Self {
        let mut bytes = Vec::with_capacity(words.clone().map(<[u8]>::len).sum());
        let mut ends = Vec::with_capacity(words.size_hint().0);
        for word in words {
            bytes.extend_from_slice(word);
            ends.push(bytes.len());
        }
        String::from_utf8(bytes).map(|text| Self { text, ends }).unwrap_or_default()
    }

    pub fn get(&self, index: usize) -> &str {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.text[start..self.ends[index]]
    }
}
