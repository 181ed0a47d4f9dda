//! One type for each production of the grammar.

use std::ops::Range;

use super::word::{Number, Word};

/// A whole file.
#[derive(Clone, Debug, Eq)]
pub struct Contest<'a> {
    /// The white space before the first word.
    pub(in crate::spam) gap: &'a [u8],
    /// The groups, in order.
    pub groups: Vec<Group<'a>>,
    /// The final `0`, if the file has one.
    pub end: Option<End<'a>>,
}

/// Some people, and the messages that start among them.
///
/// The count is the number of friend lists. Validation wants as many names.
#[derive(Clone, Debug, Eq)]
pub struct Group<'a> {
    pub(in crate::spam) count: Number<'a>,
    /// One for each person.
    pub friend_lists: Vec<FriendList<'a>>,
    /// The messages, in order.
    pub messages: Vec<Message<'a>>,
    /// The `0` after the messages.
    pub(in crate::spam) zero: Number<'a>,
    /// One for each person.
    pub names: Vec<Word<'a>>,
}

/// Those to whom one person forwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FriendList<'a> {
    /// Each friend's number, from 1.
    pub friends: Vec<Number<'a>>,
    pub(in crate::spam) zero: Number<'a>,
}

/// `P T1 T2 A1 A2 A3`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Message<'a> {
    /// The number of the person at whom it starts, from 1.
    pub originator: Number<'a>,
    /// `T1` and `T2`.
    pub thresholds: [Number<'a>; 2],
    /// `A1`, `A2` and `A3`.
    pub attributes: [Word<'a>; 3],
}

/// The final `0`, and whatever stands after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct End<'a> {
    pub(in crate::spam) zero: Number<'a>,
    /// The words after the `0`, which mean nothing.
    pub ignored: Vec<Word<'a>>,
}

impl<'a> Contest<'a> {
    /// A file of these groups, with its final `0`.
    #[must_use]
    pub fn new(groups: Vec<Group<'a>>) -> Self {
        Self { gap: b"", groups, end: Some(End::default()) }
    }
}

impl<'a> Group<'a> {
    /// A group of these parts.
    #[must_use]
    pub fn new(friend_lists: Vec<FriendList<'a>>, messages: Vec<Message<'a>>, names: Vec<Word<'a>>) -> Self {
        Self { count: 0.into(), friend_lists, messages, zero: 0.into(), names }
    }

    /// The count: as it was written, unless people have come or gone since.
    #[must_use]
    pub fn count(&self) -> Number<'a> {
        let people = self.friend_lists.len();
        if self.count.size() == people { self.count } else { i64::try_from(people).unwrap_or(i64::MAX).into() }
    }

    /// Its bytes in `source`, if its count and last name were parsed from there.
    #[must_use]
    pub fn span(&self, source: impl AsRef<[u8]>) -> Option<Range<usize>> {
        between(self.count.span(&source)?, self.names.last()?.span(&source)?)
    }
}

impl FriendList<'_> {
    /// A list of the people with these numbers.
    #[must_use]
    pub fn new(friends: impl IntoIterator<Item = i64>) -> Self {
        Self { friends: friends.into_iter().map(Number::from).collect(), zero: 0.into() }
    }

    /// Its bytes in `source`, if its first friend and its `0` were parsed from there.
    #[must_use]
    pub fn span(&self, source: impl AsRef<[u8]>) -> Option<Range<usize>> {
        between(self.friends.first().unwrap_or(&self.zero).span(&source)?, self.zero.span(&source)?)
    }
}

impl Message<'_> {
    /// Its bytes in `source`, if its first and last words were parsed from there.
    #[must_use]
    pub fn span(&self, source: impl AsRef<[u8]>) -> Option<Range<usize>> {
        between(self.originator.span(&source)?, self.attributes[2].span(&source)?)
    }
}

impl End<'_> {
    /// The bytes of its `0` in `source`, if it was parsed from there.
    #[must_use]
    pub fn span(&self, source: impl AsRef<[u8]>) -> Option<Range<usize>> {
        self.zero.span(source)
    }
}

impl Default for End<'_> {
    fn default() -> Self {
        Self { zero: 0.into(), ignored: Vec::new() }
    }
}

impl PartialEq for Contest<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.groups == other.groups && self.end == other.end
    }
}

impl PartialEq for Group<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.friend_lists == other.friend_lists && self.messages == other.messages && self.names == other.names
    }
}

fn between(first: Range<usize>, last: Range<usize>) -> Option<Range<usize>> {
    (first.start <= last.start).then_some(first.start..last.end)
}
