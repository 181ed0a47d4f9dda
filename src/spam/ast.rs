//! The typed tree of a contest file: what [`grammar`](super::grammar) gives and
//! [`validate`](super::validate) checks. There is one type for each production.
//!
//! A node borrows its text, and knows its span in it. Any node can also be built in code, and put
//! in the place of a parsed one. Printing gives what was parsed byte for byte, and what was built
//! in the contest's own layout. Two nodes are equal if they mean the same, however they are spelt.

use std::fmt;
use std::ops::Range;

use super::graph::Index;
use crate::text;

/// A whole file.
#[derive(Clone, Debug, Eq)]
pub struct Contest<'a> {
    /// The white space before the first word.
    pub(crate) gap: &'a [u8],
    /// The groups, in order.
    pub groups: Vec<Group<'a>>,
    /// The final `0`, if the file has one.
    pub end: Option<End<'a>>,
}

/// Some people, and the messages that start among them.
///
/// The count is the number of friend lists. A valid group has as many names.
#[derive(Clone, Debug, Eq)]
pub struct Group<'a> {
    pub(crate) count: Number<'a>,
    /// One for each person.
    pub friend_lists: Vec<FriendList<'a>>,
    /// The messages, in order.
    pub messages: Vec<Message<'a>>,
    /// The `0` after the messages.
    pub(crate) zero: Number<'a>,
    /// One for each person.
    pub names: Vec<Word<'a>>,
}

/// Those to whom one person forwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FriendList<'a> {
    /// Each friend's number, from 1.
    pub friends: Vec<Number<'a>>,
    pub(crate) zero: Number<'a>,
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
    pub(crate) zero: Number<'a>,
    /// The words after the `0`, which mean nothing.
    pub ignored: Vec<Word<'a>>,
}

impl<'a> Contest<'a> {
    /// A file of these groups, with its final `0`.
    #[must_use]
    pub fn new(groups: Vec<Group<'a>>) -> Self {
        Self { gap: b"", groups, end: Some(End { zero: 0.into(), ignored: Vec::new() }) }
    }
}

impl<'a> Group<'a> {
    /// A group of these parts.
    #[must_use]
    pub fn new(friend_lists: Vec<FriendList<'a>>, messages: Vec<Message<'a>>, names: Vec<Word<'a>>) -> Self {
        Self { count: 0.into(), friend_lists, messages, zero: 0.into(), names }
    }

    /// The count as it was written, or a new one if friend lists have been added or removed since.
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

    /// The index of the person with this number, if the group has one.
    pub(crate) fn person(&self, number: &Number<'_>) -> Option<Index> {
        let index = number.size().checked_sub(1)?;
        if index < self.friend_lists.len() { index.try_into().ok() } else { None }
    }

    pub(crate) fn attributes(&self) -> impl Iterator<Item = &Word<'a>> + Clone {
        self.messages.iter().flat_map(|message| &message.attributes)
    }

    /// Its attributes and names.
    pub(crate) fn words(&self) -> impl Iterator<Item = &Word<'a>> {
        self.attributes().chain(&self.names)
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
    if first.start <= last.start { Some(first.start..last.end) } else { None }
}

/// A name, an attribute, or any other run of characters between white space.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub(crate) text: &'a [u8],
    /// The white space after it; `None` if it was built in code.
    pub(crate) gap: Option<&'a [u8]>,
}

impl<'a> Word<'a> {
    /// `text` as a word, unless it is empty, holds white space, or begins with an invisible mark.
    #[must_use]
    pub fn new(text: &'a str) -> Option<Self> {
        let is_word = text.starts_with(|c| !text::is_blank(c)) && !text.contains(char::is_whitespace);
        if is_word { Some(Self { text: text.as_bytes(), gap: None }) } else { None }
    }

    /// The word as it was written. The grammar does not check that it is UTF-8; validation does.
    #[must_use]
    pub fn text(&self) -> &'a [u8] {
        self.text
    }

    /// Its bytes in `source`, if it was parsed from there.
    #[must_use]
    pub fn span(&self, source: impl AsRef<[u8]>) -> Option<Range<usize>> {
        span(self.text, source.as_ref())
    }

    pub(crate) fn is_built(&self) -> bool {
        self.gap.is_none()
    }

    /// The white space that was written after it.
    pub(crate) fn gap(&self) -> &'a [u8] {
        self.gap.unwrap_or_default()
    }

    /// Whether the input ends right after it, without a line end.
    pub(crate) fn ends_input(&self) -> bool {
        self.gap.is_some_and(<[u8]>::is_empty)
    }

    /// Whether no other word was written after it on its line.
    pub(crate) fn ends_line(&self) -> bool {
        self.gap().is_empty() || self.gap().iter().any(|byte| b"\n\r".contains(byte))
    }

    /// The empty slice just after its text, for a fault to point at.
    pub(crate) fn end(&self) -> &'a [u8] {
        &self.text[self.text.len()..]
    }
}

impl PartialEq for Word<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Word<'_> {}

impl fmt::Debug for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        String::from_utf8_lossy(self.text).fmt(f)
    }
}

/// A count, a person's number or a threshold. Build one with `from`.
#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub(crate) value: Option<i64>,
    /// Empty if it was built in code.
    pub(crate) word: Word<'a>,
}

impl Number<'_> {
    /// What it stands for, unless that does not fit in 64 bits.
    #[must_use]
    pub fn value(&self) -> Option<i64> {
        self.value
    }

    /// Its bytes in `source`, if it was parsed from there.
    #[must_use]
    pub fn span(&self, source: impl AsRef<[u8]>) -> Option<Range<usize>> {
        if self.word.is_built() { None } else { self.word.span(source) }
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.value == Some(0)
    }

    /// Its value as a size, which is 0 if it is negative or too large.
    pub(crate) fn size(&self) -> usize {
        self.value.and_then(|value| value.try_into().ok()).unwrap_or(0)
    }
}

impl From<i64> for Number<'_> {
    fn from(value: i64) -> Self {
        Self { value: Some(value), word: Word { text: b"", gap: None } }
    }
}

impl PartialEq for Number<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value && (self.value.is_some() || self.word == other.word)
    }
}

impl Eq for Number<'_> {}

impl fmt::Debug for Number<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value {
            Some(value) => value.fmt(f),
            None => self.word.fmt(f),
        }
    }
}

/// Where `part` lies in `source`, if it is a slice of it.
pub(crate) fn span(part: &[u8], source: &[u8]) -> Option<Range<usize>> {
    let start = part.as_ptr().addr().checked_sub(source.as_ptr().addr())?;
    Some(start..start + part.len()).filter(|span| span.end <= source.len())
}
