//! A count with its first example, from which one warning about many places is made.

use crate::diagnostic::Spot;

/// How often something occurred, and its first example: by default, the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Occurrences<T = Spot> {
    pub count: u64,
    pub first: Option<T>,
}

impl<T> Default for Occurrences<T> {
    fn default() -> Self {
        Self { count: 0, first: None }
    }
}

impl<T> Occurrences<T> {
    /// Counts one more. Only the first example is built.
    #[inline]
    pub fn add(&mut self, example: impl FnOnce() -> T) {
        self.count += 1;
        self.first.get_or_insert_with(example);
    }

    /// Adds the occurrences in a later piece of the input.
    pub fn merge(&mut self, later: Self) {
        self.count += later.count;
        self.first = self.first.take().or(later.first);
    }

    /// The count and the first example, unless there was none.
    pub fn found(self) -> Option<(u64, T)> {
        Some((self.count, self.first?))
    }
}
