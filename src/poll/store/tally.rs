//! One shard's count of messages that are decided as they come.

use super::packed::Packed;
use super::senders::Senders;
use crate::phone::CompleteForm;
use crate::poll::decide::{Criteria, Used, decide};
use crate::poll::outcome::Outcome;

#[derive(Debug)]
pub(super) struct Tally {
    senders: Senders,
    outcome: Outcome,
}

impl Tally {
    pub fn new(choices: usize) -> Self {
        Self { senders: Senders::default(), outcome: Outcome::empty(choices) }
    }

    /// Prepares for so many messages.
    pub fn expect(&self, messages: usize) {
        self.senders.warm(messages);
    }

    /// Counts messages in the order in which they count. There must be no cap for each choice.
    pub fn count(&mut self, criteria: &Criteria<'_>, messages: &[Packed]) {
        for message in messages.iter().map(|packed| packed.facts()) {
            let slot = message.sender.map(|sender| self.senders.find(sender));
            let votes = slot.and_then(|slot| self.senders.votes(slot)).unwrap_or(0);
            let fate = decide(criteria, message, Used { votes, for_choice: 0 });
            self.outcome.record(fate, message.choice);
            if let Some(slot) = slot.filter(|_| fate.takes_part()) {
                self.senders.enrol(slot, criteria.uses_a_vote(fate));
            }
        }
    }

    /// How many votes `sender` has used, if they are a participant.
    #[inline]
    pub fn votes(&self, sender: CompleteForm) -> Option<usize> {
        (self.senders.len() > 0).then(|| self.senders.votes(self.senders.find(sender))).flatten()
    }

    pub fn outcome(&self) -> Outcome {
        let mut outcome = self.outcome.clone();
        outcome.participants = self.senders.len() as u64;
        outcome
    }
}
