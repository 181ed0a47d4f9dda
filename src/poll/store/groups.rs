//! Messages grouped by the shard of their sender.

use super::packed::{Entry, Packed};

/// Fewer messages than this wait for more before they are dealt, since each deal has a size of its own.
pub(super) const WORTH_DEALING: usize = 1 << 10;

pub(super) trait Keyed: Copy + Default {
    fn key(&self) -> u64;
}

impl Keyed for Packed {
    #[inline]
    fn key(&self) -> u64 {
        Self::key(*self)
    }
}

impl Keyed for Entry {
    #[inline]
    fn key(&self) -> u64 {
        self.packed.key()
    }
}

/// Messages in groups, each in its original order.
#[derive(Debug, Default)]
pub(super) struct Grouped<T> {
    pub messages: Vec<T>,
    ends: Vec<u32>,
}

impl<T: Keyed> Grouped<T> {
    pub fn by_shard(messages: &[T], shards: usize) -> Self {
        let mut dealt = Self::default();
        dealt.deal(messages, shards, |key| scale(mix(key), shards));
        dealt
    }

    /// Deals anew, to as many `groups` as `group_of` gives for the senders' keys.
    pub fn deal(&mut self, messages: &[T], groups: usize, group_of: impl Fn(u64) -> usize) {
        self.ends.clear();
        self.ends.resize(groups, 0);
        for message in messages {
            self.ends[group_of(message.key())] += 1;
        }
        self.ends.iter_mut().fold(0, |start, size| start + std::mem::replace(size, start));
        self.messages.resize(messages.len(), T::default());
        for message in messages {
            let at = &mut self.ends[group_of(message.key())];
            self.messages[*at as usize] = *message;
            *at += 1;
        }
    }

    #[inline]
    pub fn group(&self, group: usize) -> &[T] {
        &self.messages[group.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[group] as usize]
    }

    /// Sorts each group by itself.
    pub fn sort_groups<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let mut start = 0;
        for &end in &self.ends {
            if let group @ [_, _, ..] = &mut self.messages[std::mem::replace(&mut start, end) as usize..end as usize] {
                group.sort_unstable_by_key(&key);
            }
        }
    }
}

/// Spreads every bit of `key` over the high bits.
#[inline]
pub(super) fn mix(key: u64) -> u64 {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    let once = key.wrapping_mul(GOLDEN);
    (once ^ (once >> 32)).wrapping_mul(GOLDEN)
}

/// `hash`, as a fraction of all words, times `count`.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "the product's high half is below `count`")]
pub(super) fn scale(hash: u64, count: usize) -> usize {
    ((u128::from(hash) * count as u128) >> 64) as usize
}
