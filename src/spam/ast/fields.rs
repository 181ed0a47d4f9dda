//! A node as the row of its words, for what concerns only their layout.

use std::iter::once;

use super::nodes::{End, FriendList, Group, Message};
use super::word::{Number, Word};

/// What the contest's own layout puts on a line by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::spam) enum Record {
    Count,
    FriendList,
    Message,
    /// The `0` after the messages, or after the groups.
    Zero,
    Name,
}

/// A word, and its part in its record.
#[derive(Clone, Copy, Debug)]
pub(in crate::spam) struct Field<'a> {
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

    /// Whether, as it was written, its line ends where its record does not, or the other way round.
    pub fn is_out_of_line(&self) -> bool {
        self.word.gap.is_some() && self.word.ends_line() != self.ends_record
    }
}

impl<'a> Group<'a> {
    pub(in crate::spam) fn fields(&self) -> impl Iterator<Item = Field<'a>> {
        once(Field::number(self.count, Record::Count, true))
            .chain(self.friend_lists.iter().flat_map(FriendList::fields))
            .chain(self.messages.iter().flat_map(Message::fields))
            .chain([Field::number(self.zero, Record::Zero, true)])
            .chain(self.names.iter().map(|&name| Field::word(name, Record::Name, true)))
    }

    /// The last of its words that was parsed.
    pub(in crate::spam) fn last_written(&self) -> Word<'a> {
        self.fields().map(|field| field.word).filter(|word| word.gap.is_some()).last().unwrap_or(self.count.word)
    }
}

impl<'a> FriendList<'a> {
    pub(in crate::spam) fn fields(&self) -> impl Iterator<Item = Field<'a>> {
        let friends = self.friends.iter().map(|&friend| Field::number(friend, Record::FriendList, false));
        friends.chain([Field::number(self.zero, Record::FriendList, true)])
    }
}

impl<'a> Message<'a> {
    pub(in crate::spam) fn fields(&self) -> impl Iterator<Item = Field<'a>> {
        let Self { originator, thresholds: [t1, t2], attributes: [a1, a2, a3] } = *self;
        let numbers = [originator, t1, t2].map(|number| Field::number(number, Record::Message, false));
        let words = [(a1, false), (a2, false), (a3, true)].map(|(word, ends)| Field::word(word, Record::Message, ends));
        numbers.into_iter().chain(words)
    }
}

impl<'a> End<'a> {
    pub(in crate::spam) fn fields(&self) -> impl Iterator<Item = Field<'a>> {
        let ignored = self.ignored.iter().map(|&word| Field::word(word, Record::Name, true));
        once(Field::number(self.zero, Record::Zero, true)).chain(ignored)
    }
}
