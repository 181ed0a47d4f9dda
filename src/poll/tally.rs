//! The evaluator: the one decision about each message.

use std::ops::Range;

use super::ast::{Instant, Message};
use super::count::Senders;
use super::{Fate, Outcome, VoteLimit};

/// The rules of a poll.
#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub choices: usize,
    pub votes_per_sender: VoteLimit,
    pub window: Range<Instant>,
}

/// A count in progress. It must be given each sender's messages in the order in which they count.
#[derive(Debug)]
pub(super) struct Tally<'r> {
    rules: &'r Rules,
    pub senders: Senders,
    outcome: Outcome,
}

impl<'r> Tally<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        Self { rules, senders: Senders::default(), outcome: Outcome::empty(rules.choices) }
    }

    #[inline(always)]
    pub fn count(&mut self, message: Message, time: Option<Instant>) -> Fate {
        let fate = self.decide(message, time);
        self.outcome.fates[fate as usize] += 1;
        fate
    }

    #[inline(always)]
    fn decide(&mut self, message: Message, time: Option<Instant>) -> Fate {
        if !message.is_received() {
            return Fate::NotReceived;
        }
        if time.is_some_and(|time| !self.rules.window.contains(&time)) {
            return Fate::OutsideWindow;
        }
        let Some(sender) = message.sender() else {
            return Fate::InvalidSender;
        };
        let mut participant = self.senders.enrol(sender);
        let Some(choice) = message.choice() else {
            return Fate::InvalidContent;
        };
        if let VoteLimit(Some(limit)) = self.rules.votes_per_sender {
            if participant.votes() == limit {
                return Fate::Repeat;
            }
            participant.add_vote();
        }
        self.outcome.votes[usize::from(choice.get()) - 1] += 1;
        Fate::Counted
    }

    pub fn finish(self) -> Outcome {
        Outcome { participants: self.senders.len() as u64, ..self.outcome }
    }
}
