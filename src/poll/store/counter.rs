//! Takes one poll's messages in input order.

use std::mem;
use std::sync::Arc;

use super::batch::{Arranged, Batch, Keeping};
use super::groups::{Grouped, WORTH_DEALING};
use super::held::Held;
use super::judge::Judge;
use super::packed::Packed;
use super::part::Dates;
use super::spool::Spool;
use super::tally::Tally;
use crate::error::Error;
use crate::parallel::Threads;
use crate::poll::rules::{Keep, Rules};

/// How many shards a large poll has: enough for each one's senders to fit the cache.
const SHARDS: usize = 256;

/// How many messages are gathered before they are counted, so that each shard has thousands at a time.
const ROUND: usize = 1 << 21;

pub(in crate::poll) struct Counter<'a> {
    rules: &'a Rules,
    threads: &'a Threads,
    keeping: Keeping,
    tallies: Vec<Tally>,
    /// Messages that have yet to go to the tallies: those that are dealt, how many, and a few after them.
    round: Vec<Grouped<Packed>>,
    gathered: usize,
    waiting: Vec<Packed>,
    /// Where they wait instead if the last must be counted first.
    backwards: Option<Spool>,
    pub held: Held,
}

impl<'a> Counter<'a> {
    /// A counter that keeps at least this much, for a poll that may be large or not.
    pub fn new(rules: &'a Rules, threads: &'a Threads, mut keeping: Keeping, large: bool) -> Self {
        keeping.entries |= keeping.texts || keeping.audit || rules.votes_per_choice.get().is_some();
        let shards = if large { SHARDS } else { 1 };
        Self {
            rules,
            threads,
            keeping,
            tallies: (0..shards).map(|_| Tally::new(rules.choices.labels().len())).collect(),
            round: Vec::new(),
            gathered: 0,
            waiting: Vec::new(),
            backwards: (rules.keep == Keep::Last && !keeping.entries).then(Spool::default),
            held: Held::new(shards),
        }
    }

    /// Holds all messages from now on. If the last are to count, none may have come before.
    pub fn hold(&mut self) {
        (self.keeping.entries, self.backwards) = (true, None);
    }

    /// An empty batch that gathers what this counter needs.
    pub fn batch(&self) -> Batch {
        Batch::new(self.keeping, self.backwards.is_none().then_some(self.tallies.len()))
    }

    pub fn add(&mut self, mut batch: Batch) -> Result<(), Error> {
        if self.keeping.entries {
            return self.held.add(batch, self.keeping);
        }
        if let Some(spool) = &mut self.backwards {
            let words = batch.packed.messages().iter().flat_map(|packed| packed.0.to_le_bytes());
            return spool.write(0, &words.collect::<Vec<_>>()).map_err(Error::Spool);
        }
        self.gather(batch.packed);
        Ok(())
    }

    /// Says which part of which input the messages since the last call came from.
    pub fn end_part(&mut self, name: &Arc<str>, input: usize, dates: Dates) {
        if self.keeping.entries {
            self.held.end_part(name, input, dates);
        }
    }

    /// Counts what is not held. No message can be added afterwards.
    pub fn close(&mut self) -> Result<(), Error> {
        for page in self.backwards.take().iter().flat_map(|spool| spool.pages().rev()) {
            let (_, page) = page.map_err(Error::Spool)?;
            self.gather(Arranged::InOrder(
                page.as_chunks().0.iter().rev().map(|&word| Packed(u64::from_le_bytes(word))).collect(),
            ));
        }
        self.deal_waiting();
        self.count_round();
        Ok(())
    }

    /// The judge of all messages, once the counter is closed.
    pub fn judge<'b>(&'b self, month_first: &'b [bool]) -> Judge<'b> {
        Judge { earlier: &self.tallies, ..Judge::new(&self.held, self.rules, self.threads, month_first) }
    }

    fn gather(&mut self, messages: Arranged<Packed>) {
        match messages {
            Arranged::InOrder(few) => self.waiting.extend(few),
            Arranged::ByShard(dealt) => {
                self.deal_waiting();
                self.gathered += dealt.messages.len();
                self.round.push(dealt);
            }
        }
        if self.waiting.len() >= WORTH_DEALING {
            self.deal_waiting();
        }
        if self.gathered >= ROUND {
            self.count_round();
        }
    }

    fn deal_waiting(&mut self) {
        if !self.waiting.is_empty() {
            self.gathered += self.waiting.len();
            self.round.push(Grouped::by_shard(&mem::take(&mut self.waiting), self.tallies.len()));
        }
    }

    fn count_round(&mut self) {
        let (round, criteria) = (mem::take(&mut self.round), self.rules.criteria());
        let share = mem::take(&mut self.gathered) / self.tallies.len();
        self.threads.map(self.tallies.iter_mut().enumerate(), |(shard, tally)| {
            tally.expect(share);
            for dealt in &round {
                tally.count(&criteria, dealt.group(shard));
            }
        });
    }
}
