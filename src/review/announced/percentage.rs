//! An announced percentage, and the exact test of whether some votes give it.

use std::fmt;

use crate::review::standing::Share;

/// A percentage from 0 to 100, with the decimals that were announced. It prints as `31.60%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Percentage {
    /// The digits without the point.
    steps: u64,
    decimals: u32,
}

/// How an exact share is brought to the decimals that were announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shortening {
    /// To the nearest; a half goes up.
    Round,
    Cut,
}

impl Percentage {
    const MOST_DECIMALS: u32 = 9;
    /// 100%, in the unit of [`Self::fine`].
    pub(super) const WHOLE: u64 = 100 * 10_u64.pow(Self::MOST_DECIMALS);

    /// `31.6%` is `new(316, 1)`. `None` if that is over 100, or has more than nine decimals.
    #[must_use]
    pub fn new(digits: u64, decimals: u32) -> Option<Self> {
        (decimals <= Self::MOST_DECIMALS && digits <= 100 * 10_u64.pow(decimals))
            .then_some(Self { steps: digits, decimals })
    }

    /// To a tenth of a percent.
    #[must_use]
    pub fn share(self) -> Share {
        Share::of(self.fine(), Self::WHOLE)
    }

    /// In billionths of a percent, so that figures with different decimals compare.
    pub(super) fn fine(self) -> u64 {
        self.steps * self.last_place()
    }

    /// What one in the last decimal place is worth, in the same unit.
    pub(super) fn last_place(self) -> u64 {
        10_u64.pow(Self::MOST_DECIMALS - self.decimals)
    }

    /// Whether `votes` out of `total` give this figure. Out of no votes, every choice has 0%.
    pub(super) fn is_of(self, votes: u64, total: u64, shortening: Shortening) -> bool {
        // All is doubled, so that half a step is a whole number.
        let (figure, total) = (u128::from(self.steps), u128::from(total.max(1)));
        let exact = 2 * u128::from(votes) * u128::from(100 * 10_u64.pow(self.decimals));
        let half = if shortening == Shortening::Round { total } else { 0 };
        (2 * figure * total..2 * (figure + 1) * total).contains(&(exact + half))
    }

    /// Whether this figure is the share of `votes` in `total`, rounded up or down.
    pub(super) fn is_next_to(self, votes: u64, total: u64) -> bool {
        let (exact, total) =
            (u128::from(votes) * u128::from(100 * 10_u64.pow(self.decimals)), u128::from(total.max(1)));
        exact.abs_diff(u128::from(self.steps) * total) < total
    }
}

impl fmt::Display for Percentage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (10_u64.pow(self.decimals), self.decimals as usize) {
            (_, 0) => write!(f, "{}%", self.steps),
            (one, decimals) => write!(f, "{}.{:0decimals$}%", self.steps / one, self.steps % one),
        }
    }
}
