//! Counts a log from eight bytes for each message.

use std::hash::{BuildHasher, RandomState};
use std::mem;

use super::batch::{Batch, Packed};
use super::shards::{SHARDS, Shards, mix, scale};
use crate::app::parallel::Threads;
use crate::app::recount::rules::{Rules, VoteLimit};
use crate::app::recount::sender::Sender;
use crate::phone::CompleteForm;
use crate::poll::decide::{Ballot, Facts, Keep};
use crate::poll::outcome::Outcome;

/// How many shards one task counts, so that they share one table.
const SHARDS_PER_TASK: usize = 16;

pub(crate) struct Tally(Shards<Packed>);

impl Tally {
    pub fn new() -> Self {
        Self(Shards::new(SHARDS))
    }

    /// Adds the messages that come next in the input.
    pub fn add(&mut self, batch: &Batch) {
        for &message in &batch.packed {
            self.0.push(message.sender().0, message);
        }
    }

    pub fn count(&self, rules: &Rules, threads: &Threads) -> Outcome {
        let outcomes = threads.map(self.0.shards.chunks(SHARDS_PER_TASK), |shards| {
            let (mut outcome, mut participants) = (Outcome::empty(rules.choices.len()), Participants::new());
            for shard in shards {
                let messages = shard.pages().flatten();
                match rules.keep {
                    Keep::First => count(messages, rules, &mut participants, &mut outcome),
                    Keep::Last => count(messages.rev(), rules, &mut participants, &mut outcome),
                }
            }
            outcome
        });
        let mut total = Outcome::empty(rules.choices.len());
        for outcome in &outcomes {
            total.merge(outcome);
        }
        total
    }
}

/// Adds the `messages` of one shard to `outcome`. They come in the order in which they get their turn.
fn count<'a>(
    messages: impl Iterator<Item = &'a Packed>,
    rules: &Rules,
    participants: &mut Participants,
    outcome: &mut Outcome,
) {
    let criteria = rules.criteria();
    participants.clear();
    for message in messages {
        let sender = message.sender().number();
        let slot = sender.map(|sender| participants.find(sender));
        let mut ballot = Ballot { votes: slot.map_or(0, |slot| participants.votes(slot)), ..Ballot::default() };
        let fate = ballot.cast(criteria, Facts::plain(rules.eligibility(sender.map(Sender::Number)), message.choice()));
        outcome.record(fate, message.choice());
        if let Some(slot) = slot.filter(|_| fate.takes_part()) {
            participants.set(slot, ballot.votes);
        }
    }
    outcome.participants += participants.len as u64;
}

/// A hash table from a sender to their used votes, with linear probing and at most a quarter full.
///
/// An entry is one word, so that the table of a shard fits the cache.
struct Participants {
    slots: Vec<u64>,
    len: usize,
    /// This is unknown to whoever wrote the input, so that no input can be made to collide.
    seed: u64,
}

/// Where a sender stands in the table, or would.
#[derive(Clone, Copy)]
struct Slot {
    index: usize,
    sender: u64,
}

impl Participants {
    /// A complete form is below 10^15, which leaves this many bits of a word for the votes.
    const VOTE_BITS: u32 = 14;
    const EMPTY: u64 = 0;

    fn new() -> Self {
        Self { slots: vec![Self::EMPTY; 8], len: 0, seed: RandomState::new().hash_one(0) }
    }

    fn clear(&mut self) {
        self.slots.fill(Self::EMPTY);
        self.len = 0;
    }

    #[inline]
    fn find(&self, sender: CompleteForm) -> Slot {
        let sender = u64::from(sender);
        let mut index = scale(mix(sender ^ self.seed), self.slots.len());
        while self.slots[index] != Self::EMPTY && self.slots[index] >> Self::VOTE_BITS != sender {
            index = (index + 1) & (self.slots.len() - 1);
        }
        Slot { index, sender }
    }

    #[inline]
    fn votes(&self, slot: Slot) -> usize {
        (self.slots[slot.index] % (1 << Self::VOTE_BITS)) as usize
    }

    /// Makes the sender a participant. Votes beyond the largest cap need not be remembered.
    #[inline]
    fn set(&mut self, slot: Slot, votes: usize) {
        self.len += usize::from(self.slots[slot.index] == Self::EMPTY);
        self.slots[slot.index] = slot.sender << Self::VOTE_BITS | votes.min(VoteLimit::MOST.into()) as u64;
        if self.len * 4 > self.slots.len() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Self::EMPTY; self.slots.len() * 2];
        for word in mem::replace(&mut self.slots, larger).into_iter().filter(|&word| word != Self::EMPTY) {
            let slot = self.find(CompleteForm(word >> Self::VOTE_BITS));
            self.slots[slot.index] = word;
        }
    }
}
