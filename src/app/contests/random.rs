//! Random choices that are the same on every machine.

use std::ops::RangeInclusive;

/// The algorithm is PCG with 32 bits of output, so nothing depends on the width of `usize`.
pub(super) struct Random(oorandom::Rand32);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(oorandom::Rand32::new(seed))
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        let width = u32::try_from(range.end() - range.start() + 1).unwrap_or(u32::MAX);
        range.start() + self.0.rand_range(0..width) as usize
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.within(1..=times) == 1
    }

    /// One of `items`, which must not be empty.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.within(0..=items.len() - 1)].clone()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.within(0..=last));
        }
    }

    /// A text of this many characters from an ASCII `alphabet`.
    pub fn text(&mut self, alphabet: &str, length: usize) -> String {
        (0..length).map(|_| char::from(self.pick(alphabet.as_bytes()))).collect()
    }
}
