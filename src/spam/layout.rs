//! The contest's layout, in which each record stands on a line of its own.
//!
//! A node is flattened into its words, each with its place in its record. Printing follows that
//! layout, and validation compares it with the lines as they were written.

use std::fmt;
use std::iter::once;

use super::ast::{Contest, End, FriendList, Group, Message, Number, Word};

/// What the contest's own layout puts on a line by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Record {
    Count,
    FriendList,
    Message,
    /// The `0` after the messages, or after the groups.
    Zero,
    Name,
}

/// A word, and its place in its record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field<'a> {
    pub word: Word<'a>,
    pub number: Option<Number<'a>>,
    pub record: Record,
    pub ends_record: bool,
}

impl<'a> Field<'a> {
    fn number(number: Number<'a>, record: Record, ends_record: bool) -> Self {
        Self { word: number.word, number: Some(number), record, ends_record }
    }

    fn word(word: Word<'a>, record: Record, ends_record: bool) -> Self {
        Self { word, number: None, record, ends_record }
    }

    /// Whether the line that it was written on ends here though its record does not, or the other way round.
    pub fn is_misaligned(&self) -> bool {
        !self.word.is_built() && self.word.ends_line() != self.ends_record
    }
}

impl<'a> Group<'a> {
    pub(crate) fn fields(&self) -> impl Iterator<Item = Field<'a>> {
        once(Field::number(self.count(), Record::Count, true))
            .chain(self.friend_lists.iter().flat_map(FriendList::fields))
            .chain(self.messages.iter().flat_map(Message::fields))
            .chain([Field::number(self.zero, Record::Zero, true)])
            .chain(self.names.iter().map(|&name| Field::word(name, Record::Name, true)))
    }
}

impl<'a> FriendList<'a> {
    fn fields(&self) -> impl Iterator<Item = Field<'a>> {
        let friends = self.friends.iter().map(|&friend| Field::number(friend, Record::FriendList, false));
        friends.chain([Field::number(self.zero, Record::FriendList, true)])
    }
}

impl<'a> Message<'a> {
    fn fields(&self) -> impl Iterator<Item = Field<'a>> {
        let Self { originator, thresholds: [t1, t2], attributes: [a1, a2, a3] } = *self;
        let numbers = [originator, t1, t2].map(|number| Field::number(number, Record::Message, false));
        let words = [(a1, false), (a2, false), (a3, true)].map(|(word, ends)| Field::word(word, Record::Message, ends));
        numbers.into_iter().chain(words)
    }
}

impl<'a> End<'a> {
    fn fields(&self) -> impl Iterator<Item = Field<'a>> {
        let ignored = self.ignored.iter().map(|&word| Field::word(word, Record::Name, true));
        once(Field::number(self.zero, Record::Zero, true)).chain(ignored)
    }
}

impl Contest<'_> {
    /// The file's text. Unlike `to_string`, this keeps words that are not UTF-8.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let fields = self.groups.iter().flat_map(Group::fields).chain(self.end.iter().flat_map(End::fields));
        [self.gap, &print(fields)].concat()
    }
}

fn print<'a>(fields: impl Iterator<Item = Field<'a>>) -> Vec<u8> {
    let mut text = Vec::new();
    let mut fields = fields.peekable();
    while let Some(Field { word, number, ends_record, .. }) = fields.next() {
        match (word.gap, number) {
            (None, Some(built)) => text.extend(built.to_string().bytes()),
            _ => text.extend(word.text),
        }
        text.extend(match word.gap {
            // Only the last word of a file has no gap, and it needs one once another is put after it.
            Some(gap) if !gap.is_empty() || fields.peek().is_none() => gap,
            _ if ends_record => b"\n",
            _ => b" ",
        });
    }
    text
}

fn show(text: &[u8], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.pad(&String::from_utf8_lossy(text))
}

impl fmt::Display for Contest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(&self.to_bytes(), f)
    }
}

impl fmt::Display for Group<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(&print(self.fields()), f)
    }
}

/// The word alone, without the white space after it.
impl fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(self.text, f)
    }
}

/// The number alone, without the white space after it.
impl fmt::Display for Number<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value {
            Some(value) if self.word.is_built() => value.fmt(f),
            _ => self.word.fmt(f),
        }
    }
}
