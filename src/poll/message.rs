//! A message as every format gives it, and as the rule sees it.

use std::num::NonZeroU8;

use crate::phone::CompleteForm;
use crate::time::Instant;

/// One of the choices, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Choice(pub NonZeroU8);

impl Choice {
    pub fn at(index: usize) -> Option<Self> {
        NonZeroU8::new(u8::try_from(index + 1).ok()?).map(Self)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0.get()) - 1
    }
}

/// What a row's other columns say of its message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Received,
    NotReceived,
    /// Received, but without a value that a filter asks for.
    Filtered,
}

/// A message of any input, with its place and its texts as they were written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Message<'a> {
    pub line: u64,
    pub status: Status,
    pub sender: &'a [u8],
    /// The sender's complete form, if it is a valid number.
    pub number: Option<CompleteForm>,
    pub content: &'a [u8],
    pub time: Option<Time<'a>>,
    /// What the gateway calls it; empty if nothing.
    pub id: &'a [u8],
}

/// The time of a message in a timed table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Time<'a> {
    pub written: &'a [u8],
    /// The instant if the day stands first, and if the month does. Only a message that cannot count
    /// may lack the one that is chosen.
    pub readings: [Option<Instant>; 2],
}

/// All that decides a message's fate, but for the sender's other votes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Facts {
    pub status: Status,
    /// Whether the same message has been met before.
    pub is_copy: bool,
    pub time: Option<Instant>,
    pub sender: Option<CompleteForm>,
    pub choice: Option<Choice>,
}

impl<'a> Message<'a> {
    /// A line of a log or contest file.
    #[inline]
    pub fn of_line(line: u64, sender: &'a [u8], number: Option<CompleteForm>, content: &'a [u8]) -> Self {
        Self { line, status: Status::Received, sender, number, content, time: None, id: b"" }
    }
}
