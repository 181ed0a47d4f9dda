//! A line of a poll as it was written, and a message as the evaluator sees it.

use std::num::NonZeroU8;

use crate::phone::CompleteForm;
use crate::phone::ast::Field;

/// A line of a contest file or log.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "one line is held at a time")]
pub(super) enum Line<'a> {
    Message(Written<'a>),
    /// Digits alone.
    Count(u64),
    Blank,
    /// Anything else: there is no colon.
    Other,
}

/// `sender:content`, untrimmed.
#[derive(Clone, Debug)]
pub(super) struct Written<'a> {
    pub sender: &'a [u8],
    /// The sender's tree, unless it has not the syntax of a number.
    pub field: Option<Field<'a>>,
    pub content: &'a [u8],
}

/// One of the choices, numbered from 1.
pub(super) type Choice = NonZeroU8;

/// Nanoseconds since 1970.
pub(super) type Instant = i64;

/// All that the evaluator needs to know of a message but its time, in one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Message(pub u64);

const NOT_RECEIVED: u64 = 1 << 8;
const SENDER_SHIFT: u32 = 9;

impl Message {
    #[inline(always)]
    pub fn new(sender: Option<CompleteForm>, choice: Option<Choice>) -> Self {
        Self((sender.map_or(0, u64::from) << SENDER_SHIFT) + u64::from(choice.map_or(0, Choice::get)))
    }

    pub fn with_received(self, received: bool) -> Self {
        if received { self } else { Self(self.0 | NOT_RECEIVED) }
    }

    #[inline(always)]
    pub fn is_received(self) -> bool {
        self.0 & NOT_RECEIVED == 0
    }

    /// The sender, if it is a valid number.
    #[inline(always)]
    pub fn sender(self) -> Option<CompleteForm> {
        Some(self.0 >> SENDER_SHIFT).filter(|&form| form != 0).map(CompleteForm)
    }

    /// The choice, if the content is a vote.
    #[inline(always)]
    pub fn choice(self) -> Option<Choice> {
        Choice::new(self.0.to_le_bytes()[0])
    }
}
