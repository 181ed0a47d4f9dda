//! The participants and their used votes, in eight bytes each.
//!
//! A general hash map needs twice that, and the table is nearly all the memory of a log's count.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use super::groups::{mix, scale};
use crate::phone::CompleteForm;

/// A complete form is below 10^15, which leaves this many bits of a word.
const VOTE_BITS: u32 = 14;
const EMPTY: u64 = 0;

/// Unknown to whoever wrote the input, so that no input can be made to collide.
static SEED: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(0));

/// An open-addressing set with linear probing, at most five eighths full.
#[derive(Debug)]
pub(super) struct Senders {
    slots: Vec<u64>,
    len: usize,
    seed: u64,
}

/// Where a sender stands in the table, or would.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    index: usize,
    key: u64,
}

impl Default for Senders {
    fn default() -> Self {
        Self { slots: vec![EMPTY; 8], len: 0, seed: *SEED }
    }
}

impl Senders {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Reads the whole table in order if there will be many `lookups`. That brings it into the cache far
    /// faster than they would: without it they take about twice as long, a tenth of a log's count.
    pub fn warm(&self, lookups: usize) {
        if lookups * 32 > self.slots.len() {
            std::hint::black_box(self.slots.iter().step_by(8).fold(0, |all, slot| all ^ slot));
        }
    }

    #[inline]
    pub fn find(&self, sender: CompleteForm) -> Slot {
        let key = u64::from(sender);
        let mut index = scale(mix(key ^ self.seed), self.slots.len());
        while self.slots[index] != EMPTY && self.slots[index] >> VOTE_BITS != key {
            index = (index + 1) & (self.slots.len() - 1);
        }
        Slot { index, key }
    }

    /// How many votes the sender has used, if they are a participant.
    #[inline]
    pub fn votes(&self, slot: Slot) -> Option<usize> {
        let word = self.slots[slot.index];
        (word != EMPTY).then_some((word % (1 << VOTE_BITS)) as usize)
    }

    /// Makes the sender a participant, who has perhaps used one more vote.
    #[inline]
    pub fn enrol(&mut self, slot: Slot, has_voted: bool) {
        let word = &mut self.slots[slot.index];
        self.len += usize::from(*word == EMPTY);
        *word = (*word | slot.key << VOTE_BITS) + u64::from(has_voted);
        if self.len * 8 > self.slots.len() * 5 {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![EMPTY; self.slots.len() * 2];
        for word in std::mem::replace(&mut self.slots, larger).into_iter().filter(|&word| word != EMPTY) {
            let slot = self.find(CompleteForm(word >> VOTE_BITS));
            self.slots[slot.index] = word;
        }
    }
}
