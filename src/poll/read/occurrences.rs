//! A count with an example.

use crate::diagnostic::Spot;

/// How often something was met, and where first.
#[derive(Clone, Debug, Default)]
pub(super) struct Occurrences {
    pub count: u64,
    pub first: Option<Spot>,
}

impl Occurrences {
    #[inline]
    pub fn add(&mut self, spot: impl FnOnce() -> Spot) {
        self.count += 1;
        self.first.get_or_insert_with(spot);
    }

    pub fn append(&mut self, later: Self) {
        self.count += later.count;
        self.first = self.first.take().or(later.first);
    }
}
