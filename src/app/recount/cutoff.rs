//! What a vote decides: which choices are at the top or at the bottom, and by what margin.

use std::cmp::Reverse;
use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

use crate::app::error::Error;

/// Where the line falls in the ranking of the choices: parsed from `top-N` or `bottom-N`. By default `top-1`.
///
/// ```
/// use tallygram::poll::Cutoff;
///
/// let decision = "bottom-2".parse::<Cutoff>()?.decide(&[9, 2, 5, 1]);
/// assert_eq!((decision.choices, decision.margin), (Some(vec![1, 3]), 3));
/// assert_eq!(Cutoff::default().decide(&[4, 4, 1]).choices, None);
/// # Ok::<(), tallygram::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cutoff {
    /// The vote selects this many choices with the most votes.
    Top(NonZeroU8),
    /// The vote selects this many choices with the fewest votes.
    Bottom(NonZeroU8),
}

/// The choices that a [`Cutoff`] selects.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// Their indices, in the order of the choices; or `None` if there is a tie across the line.
    pub choices: Option<Vec<usize>>,
    /// The difference in votes across the line.
    pub margin: u64,
}

impl Cutoff {
    /// How many choices it selects.
    pub(crate) fn count(self) -> usize {
        let (Self::Top(count) | Self::Bottom(count)) = self;
        count.get().into()
    }

    /// Applies it to the votes for each choice. Where nothing stands on one side of the line, that side has 0 votes.
    #[must_use]
    pub fn decide(self, votes: &[u64]) -> Decision {
        let mut ranking: Vec<_> = (0..votes.len()).collect();
        match self {
            Self::Top(_) => ranking.sort_by_key(|&choice| Reverse(votes[choice])),
            Self::Bottom(_) => ranking.sort_by_key(|&choice| votes[choice]),
        }
        let votes_at = |place: usize| ranking.get(place).map_or(0, |&choice| votes[choice]);
        let margin = votes_at(self.count() - 1).abs_diff(votes_at(self.count()));
        ranking.truncate(self.count());
        ranking.sort_unstable();
        Decision { choices: (margin > 0).then_some(ranking), margin }
    }
}

impl Default for Cutoff {
    fn default() -> Self {
        Self::Top(NonZeroU8::MIN)
    }
}

impl FromStr for Cutoff {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.split_once('-').map(|(end, count)| (end, count.parse())) {
            Some(("top", Ok(count))) => Ok(Self::Top(count)),
            Some(("bottom", Ok(count))) => Ok(Self::Bottom(count)),
            _ => Err(Error::Usage("give top-N or bottom-N, with N from 1 to the number of choices less one".into())),
        }
    }
}

impl fmt::Display for Cutoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Top(count) => write!(f, "top-{count}"),
            Self::Bottom(count) => write!(f, "bottom-{count}"),
        }
    }
}
