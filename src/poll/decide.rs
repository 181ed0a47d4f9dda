//! The rule of the poll: the one decision about each message.

use std::ops::Range;

use super::barred::Barred;
use super::message::{Facts, Status};
use super::outcome::Fate;
use crate::time::Instant;

/// The rules, as far as they decide a message.
#[derive(Clone, Debug)]
pub(super) struct Criteria<'a> {
    pub window: Range<Instant>,
    pub barred: &'a Barred,
    /// [`usize::MAX`] where there is no cap.
    pub votes_per_sender: usize,
    pub votes_per_choice: usize,
}

/// How many of a sender's messages have counted already: in all, and for the choice at hand.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Used {
    pub votes: usize,
    pub for_choice: usize,
}

/// What becomes of `message`. A sender's messages must be decided in the order in which they count.
#[inline]
pub(super) fn decide(rules: &Criteria<'_>, message: Facts, used: Used) -> Fate {
    match message {
        Facts { status: Status::NotReceived, .. } => Fate::NotReceived,
        Facts { status: Status::Filtered, .. } => Fate::Filtered,
        Facts { is_copy: true, .. } => Fate::Duplicate,
        Facts { time: Some(time), .. } if !rules.window.contains(&time) => Fate::OutsideWindow,
        Facts { sender: None, .. } => Fate::InvalidSender,
        Facts { sender: Some(sender), .. } if rules.barred.contains(sender) => Fate::Barred,
        Facts { choice: None, .. } => Fate::InvalidContent,
        _ if used.votes >= rules.votes_per_sender || used.for_choice >= rules.votes_per_choice => Fate::Repeat,
        _ => Fate::Counted,
    }
}

impl Criteria<'_> {
    /// Whether a message with this fate must be remembered against a cap.
    #[inline]
    pub fn uses_a_vote(&self, fate: Fate) -> bool {
        fate == Fate::Counted && self.votes_per_sender.min(self.votes_per_choice) < usize::MAX
    }
}
