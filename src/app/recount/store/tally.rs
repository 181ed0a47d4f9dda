//! Counts a log as it is read, and keeps only each sender's number of votes.

use std::hash::{BuildHasher, RandomState};
use std::mem;

use super::batch::{Batch, Packed};
use super::shards::{SHARDS, Shard, Shards, mix, scale};
use super::spool::Spool;
use crate::app::error::Error;
use crate::app::parallel::Threads;
use crate::app::recount::rules::{Rules, VoteLimit};
use crate::app::recount::sender::Sender;
use crate::phone::CompleteForm;
use crate::poll::decide::Keep;
use crate::poll::decide::{Ballot, Facts};
use crate::poll::outcome::Outcome;

/// How many messages are gathered before they are counted, so that each shard gets thousands at a time.
const ROUND_LEN: usize = 1 << 20;

pub(crate) struct Tally<'a> {
    rules: &'a Rules,
    threads: &'a Threads,
    /// The messages that have yet to be counted.
    round: Shards<Packed>,
    /// Each shard's participants and outcome so far.
    counts: Vec<(Participants, Outcome)>,
    /// If a sender's last messages count, all messages wait here, to be read back from the end.
    backwards: Option<Spool>,
}

impl<'a> Tally<'a> {
    pub fn new(rules: &'a Rules, threads: &'a Threads) -> Self {
        let choices = rules.choices.len();
        Self {
            rules,
            threads,
            round: Shards::new(SHARDS),
            counts: (0..SHARDS).map(|_| (Participants::new(), Outcome::empty(choices))).collect(),
            backwards: (rules.keep == Keep::Last).then(Spool::default),
        }
    }

    /// Adds the messages that come next in the input.
    pub fn add(&mut self, batch: &Batch) -> Result<(), Error> {
        if let Some(spool) = &mut self.backwards {
            let page: Vec<_> = batch.packed.iter().flat_map(|packed| packed.0.to_le_bytes()).collect();
            return spool.write(0, &page).map_err(Error::Spool);
        }
        self.gather(batch.packed.iter().copied());
        Ok(())
    }

    pub fn finish(mut self) -> Result<Outcome, Error> {
        for page in self.backwards.take().iter().flat_map(|spool| spool.pages().rev()) {
            let (_, page) = page.map_err(Error::Spool)?;
            self.gather(page.as_chunks().0.iter().rev().map(|&word| Packed(u64::from_le_bytes(word))));
        }
        self.count_round();
        let mut total = Outcome::empty(self.rules.choices.len());
        for (participants, outcome) in &self.counts {
            total.merge(outcome);
            total.participants += participants.len as u64;
        }
        Ok(total)
    }

    fn gather(&mut self, messages: impl Iterator<Item = Packed>) {
        for message in messages {
            self.round.push(message.sender().0, message);
        }
        if self.round.len >= ROUND_LEN {
            self.count_round();
        }
    }

    fn count_round(&mut self) {
        let round = mem::replace(&mut self.round, Shards::new(SHARDS));
        self.threads.map(self.counts.iter_mut().zip(&round.shards), |((participants, outcome), messages)| {
            count(self.rules, messages, participants, outcome);
        });
    }
}

fn count(rules: &Rules, messages: &Shard<Packed>, participants: &mut Participants, outcome: &mut Outcome) {
    let criteria = rules.criteria();
    participants.prefetch(messages.len());
    for message in messages.pages().flatten() {
        let sender = message.sender().number();
        let slot = sender.map(|sender| participants.find(sender));
        let mut ballot = Ballot { votes: slot.map_or(0, |slot| participants.votes(slot)), ..Ballot::default() };
        let fate = ballot.cast(criteria, Facts::plain(rules.eligibility(sender.map(Sender::Number)), message.choice()));
        outcome.record(fate, message.choice());
        if let Some(slot) = slot.filter(|_| fate.takes_part()) {
            participants.set(slot, ballot.votes);
        }
    }
}

/// A hash table from a sender to their used votes, with linear probing and at most five eighths full.
///
/// It is nearly all the memory of a log's count. A general hash map would need 16 bytes for an entry, and
/// this one needs 8.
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

    /// Reads the whole table in order if there will be many `lookups`. That brings it into the cache far
    /// faster than they would: without it they take about twice as long, a tenth of a log's count.
    fn prefetch(&self, lookups: usize) {
        if lookups * 32 > self.slots.len() {
            std::hint::black_box(self.slots.iter().step_by(8).fold(0, |all, slot| all ^ slot));
        }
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
        if self.len * 8 > self.slots.len() * 5 {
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
