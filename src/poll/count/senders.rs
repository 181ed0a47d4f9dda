//! The participants and their used votes, in eight bytes each.
//!
//! A general hash map needs twice that, and the table is nearly all the memory of a recount.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use crate::phone::CompleteForm;

/// A complete form is below 10^15, which leaves this many bits of a word.
const VOTE_BITS: u32 = 14;
const EMPTY: u64 = 0;

/// Unknown to whoever wrote the input, so that no input can be made to collide.
static SEED: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(0));

/// An open-addressing set with linear probing, at most five eighths full.
#[derive(Debug)]
pub(in crate::poll) struct Senders {
    slots: Vec<u64>,
    len: usize,
    seed: u64,
}

/// One sender's slot.
pub(in crate::poll) struct Participant<'a>(&'a mut u64);

impl Participant<'_> {
    #[inline(always)]
    pub fn votes(&self) -> u16 {
        (*self.0 % (1 << VOTE_BITS)) as u16
    }

    #[inline(always)]
    pub fn add_vote(&mut self) {
        *self.0 += 1;
    }
}

impl Default for Senders {
    fn default() -> Self {
        Self { slots: Vec::new(), len: 0, seed: *SEED }
    }
}

impl Senders {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Finds `sender`, adding them if they are new.
    #[inline(always)]
    pub fn enrol(&mut self, sender: CompleteForm) -> Participant<'_> {
        if self.len * 8 >= self.slots.len() * 5 {
            self.grow();
        }
        let key = u64::from(sender);
        let index = self.find(key);
        let slot = &mut self.slots[index];
        self.len += usize::from(*slot == EMPTY);
        *slot |= key << VOTE_BITS;
        Participant(slot)
    }

    /// Reads the whole table in order, which brings it into the cache far faster than lookups would.
    pub fn warm(&self) {
        std::hint::black_box(self.slots.iter().step_by(8).fold(0, |all, slot| all ^ slot));
    }

    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// The slot that holds `key`, or the empty one where it belongs.
    #[inline(always)]
    fn find(&self, key: u64) -> usize {
        let mut index = scale(mix(key ^ self.seed), self.slots.len());
        while self.slots[index] != EMPTY && self.slots[index] >> VOTE_BITS != key {
            index = (index + 1) & (self.slots.len() - 1);
        }
        index
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![EMPTY; (self.slots.len() * 2).max(16)];
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|&slot| slot != EMPTY) {
            let index = self.find(slot >> VOTE_BITS);
            self.slots[index] = slot;
        }
    }
}

/// Spreads every bit of `key` over the high bits.
#[inline(always)]
pub(super) fn mix(key: u64) -> u64 {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    let once = key.wrapping_mul(GOLDEN);
    (once ^ (once >> 32)).wrapping_mul(GOLDEN)
}

/// `hash`, as a fraction of all words, times `count`.
#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "the product's high half is below `count`")]
pub(super) fn scale(hash: u64, count: usize) -> usize {
    ((u128::from(hash) * count as u128) >> 64) as usize
}
