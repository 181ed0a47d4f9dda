//! Messages partitioned by sender, so that each shard fits the cache and needs no other.

use std::mem;

/// How many shards a poll has, unless it is known to be small.
pub(super) const SHARDS: usize = 256;

/// How many messages a page holds. Pages of one size waste no memory on growth, and are never copied.
const PAGE_LEN: usize = 1 << 8;

/// A second copy of a shard with fewer messages than this is too small to matter.
const MIN_CROWDED_LEN: usize = 1 << 15;

#[derive(Debug)]
pub(super) struct Shards<T> {
    pub shards: Vec<Shard<T>>,
    pub len: usize,
}

/// The messages of some senders, in the order in which they were added.
#[derive(Debug)]
pub(super) struct Shard<T> {
    full_pages: Vec<Vec<T>>,
    last_page: Vec<T>,
}

impl<T: Copy> Shards<T> {
    pub fn new(count: usize) -> Self {
        Self { shards: (0..count).map(|_| Shard::from(Vec::new())).collect(), len: 0 }
    }

    /// Adds a message of the sender with this key.
    #[inline]
    pub fn push(&mut self, key: u64, message: T) {
        let count = self.shards.len();
        let shard = &mut self.shards[scale(mix(key), count)];
        if shard.last_page.len() == PAGE_LEN {
            shard.turn_page(self.len);
        }
        shard.last_page.push(message);
        self.len += 1;
    }
}

impl<T: Copy> Shard<T> {
    pub fn len(&self) -> usize {
        self.full_pages.len() * PAGE_LEN + self.last_page.len()
    }

    pub fn pages(&self) -> impl DoubleEndedIterator<Item = &[T]> {
        self.full_pages.iter().chain([&self.last_page]).map(Vec::as_slice)
    }

    /// Whether it has far more than its share, because of one busy sender. Such a shard grows in one
    /// piece, so that it can be sorted without a second copy.
    pub fn is_crowded(&self) -> bool {
        self.last_page.len() > PAGE_LEN
    }

    /// All its messages in one piece. They keep their order, since one sender's are mostly sorted already.
    pub fn make_contiguous(&mut self) -> &mut [T] {
        let earlier = self.full_pages.len() * PAGE_LEN;
        self.last_page.reserve_exact(earlier);
        for page in mem::take(&mut self.full_pages) {
            self.last_page.extend(page);
        }
        self.last_page.rotate_right(earlier);
        &mut self.last_page
    }

    /// All its messages, if it has been made contiguous or has only one page.
    pub fn as_slice(&self) -> &[T] {
        &self.last_page
    }

    #[cold]
    fn turn_page(&mut self, total: usize) {
        let is_crowded = self.len() >= MIN_CROWDED_LEN && self.len() > total / 16;
        if !is_crowded {
            self.full_pages.push(mem::replace(&mut self.last_page, Vec::with_capacity(PAGE_LEN)));
        }
    }
}

impl<T> From<Vec<T>> for Shard<T> {
    fn from(messages: Vec<T>) -> Self {
        Self { full_pages: Vec::new(), last_page: messages }
    }
}

/// Spreads every bit of `key` over the high bits.
#[inline]
pub(super) fn mix(key: u64) -> u64 {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    let once = key.wrapping_mul(GOLDEN);
    (once ^ (once >> 32)).wrapping_mul(GOLDEN)
}

/// Maps a hash evenly to `0..count` by its high bits, without a division.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "the product's high half is below `count`")]
pub(super) fn scale(hash: u64, count: usize) -> usize {
    ((u128::from(hash) * count as u128) >> 64) as usize
}
