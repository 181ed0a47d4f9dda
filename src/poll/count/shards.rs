//! Many small tallies in place of one large one.
//!
//! Senders do not affect each other, so they can be dealt out by hash. Each shard's table then
//! fits the cache while its messages are counted, grows by itself, and can go to any thread.

use std::num::NonZeroUsize;

use super::senders::{mix, scale};
use crate::parallel;
use crate::poll::Outcome;
use crate::poll::ast::Message;
use crate::poll::tally::{Rules, Tally};

/// How many shards a large poll has.
pub(super) const MANY: usize = 256;

/// Fewer messages than this are not worth starting threads for.
const WORTH_THREADS: usize = 1 << 14;

#[inline(always)]
fn shard_of(message: Message, shards: usize) -> usize {
    scale(mix(message.sender().map_or(0, u64::from)), shards)
}

/// Messages grouped by shard, each group in its original order.
#[derive(Clone, Debug)]
pub(super) struct Dealt {
    messages: Vec<Message>,
    ends: Vec<usize>,
}

impl Dealt {
    pub fn new(messages: &[Message], shards: usize) -> Self {
        let mut next = vec![0; shards];
        for &message in messages {
            next[shard_of(message, shards)] += 1;
        }
        next.iter_mut().fold(0, |start, size| start + std::mem::replace(size, start));
        let mut dealt = vec![Message::default(); messages.len()];
        for &message in messages {
            let at = &mut next[shard_of(message, shards)];
            dealt[*at] = message;
            *at += 1;
        }
        Self { messages: dealt, ends: next }
    }

    fn of(&self, shard: usize) -> &[Message] {
        &self.messages[shard.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[shard]]
    }
}

#[derive(Debug)]
pub(super) struct Shards<'r> {
    rules: &'r Rules,
    tallies: Vec<Tally<'r>>,
}

impl<'r> Shards<'r> {
    pub fn new(rules: &'r Rules, shards: usize) -> Self {
        Self { rules, tallies: (0..shards).map(|_| Tally::new(rules)).collect() }
    }

    /// Counts untimed messages, in order.
    pub fn count(&mut self, round: &[Dealt], threads: NonZeroUsize) {
        let messages: usize = round.iter().map(|dealt| dealt.messages.len()).sum();
        let threads = if messages < WORTH_THREADS { NonZeroUsize::MIN } else { threads };
        let share = messages / self.tallies.len();
        parallel::map(threads, self.tallies.iter_mut().enumerate(), |(shard, tally)| {
            if share * 32 > tally.senders.capacity() {
                tally.senders.warm();
            }
            for dealt in round {
                for &message in dealt.of(shard) {
                    tally.count(message, None);
                }
            }
        });
    }

    pub fn finish(self) -> Outcome {
        let mut outcome = Outcome::empty(self.rules.choices);
        self.tallies.into_iter().for_each(|tally| outcome.add(&tally.finish()));
        outcome
    }
}
