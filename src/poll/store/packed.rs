//! Messages in few bytes.

use std::hash::BuildHasher;
use std::num::NonZeroU8;

use foldhash::quality::FixedState;

use crate::phone::CompleteForm;
use crate::poll::message::{Choice, Facts, Message, Status};
use crate::time::Instant;

/// Stands for a time that is not there, or could not be read.
pub(super) const NO_TIME: Instant = Instant::MIN;

/// Complete forms lie below this, and the keys of other senders from here on.
const NO_NUMBER: u64 = 1 << 50;
const KEY_SHIFT: u32 = 10;
const NOT_RECEIVED: u64 = 1 << 8;
const FILTERED: u64 = 1 << 9;

/// A message's sender, status and choice, in one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Packed(pub u64);

/// A message that is held until all have come.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::poll) struct Entry {
    pub(super) packed: Packed,
    pub(super) time: Instant,
    /// The [`fingerprint`] of its id, or 0.
    pub(super) id: u64,
    /// Its place: in its batch at first, and in the poll's order of arrival once it is sorted.
    pub(super) place: u32,
    /// Its text: the number in a ledger's list, or else part of a [`fingerprint`].
    pub text: u32,
}

/// The same on every run, and never 0. Only one sender's fingerprints are compared with each other.
#[inline]
pub(super) fn fingerprint(text: &[u8]) -> u64 {
    FixedState::default().hash_one(text).max(1)
}

impl Packed {
    #[inline]
    pub fn new(message: &Message<'_>, choice: Option<Choice>) -> Self {
        let key =
            message.number.map_or_else(|| NO_NUMBER + fingerprint(message.sender.trim_ascii()) % NO_NUMBER, u64::from);
        let status = match message.status {
            Status::Received => 0,
            Status::NotReceived => NOT_RECEIVED,
            Status::Filtered => FILTERED,
        };
        Self((key << KEY_SHIFT) + status + choice.map_or(0, |choice| choice.0.get().into()))
    }

    /// What tells senders apart, whether or not they are numbers.
    #[inline]
    pub fn key(self) -> u64 {
        self.0 >> KEY_SHIFT
    }

    #[inline]
    pub fn facts(self) -> Facts {
        let status = match self.0 & (NOT_RECEIVED | FILTERED) {
            0 => Status::Received,
            NOT_RECEIVED => Status::NotReceived,
            _ => Status::Filtered,
        };
        let sender = (self.key() < NO_NUMBER).then_some(CompleteForm(self.key()));
        Facts {
            status,
            is_copy: false,
            time: None,
            sender,
            choice: NonZeroU8::new(self.0.to_le_bytes()[0]).map(Choice),
        }
    }
}

impl Entry {
    #[inline]
    pub fn facts(&self) -> Facts {
        Facts { time: (self.time != NO_TIME).then_some(self.time), ..self.packed.facts() }
    }
}
