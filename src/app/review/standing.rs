//! Who is ahead, and by how many.

use std::cmp::Reverse;
use std::fmt;

use crate::app::recount::{Cutoff, Decision, Rules};

/// The votes for each choice, in the order of the choices.
///
/// ```
/// use tallygram::review::Standing;
///
/// let standing = Standing::from(vec![4, 7, 1]);
/// assert_eq!((standing.winner(), standing.margin()), (Some(1), 3));
/// assert_eq!(standing.share(1).to_string(), "58.3%");
/// assert_eq!(Standing::from(vec![4, 4, 1]).winner(), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    votes: Vec<u64>,
}

impl From<Vec<u64>> for Standing {
    fn from(votes: Vec<u64>) -> Self {
        Self { votes }
    }
}

impl Standing {
    /// The votes for each choice.
    #[must_use]
    pub fn votes(&self) -> &[u64] {
        &self.votes
    }

    /// The votes for one choice, or 0 if there is no such choice.
    #[must_use]
    pub fn votes_for(&self, choice: usize) -> u64 {
        self.votes.get(choice).copied().unwrap_or(0)
    }

    /// All the votes.
    #[must_use]
    pub fn total(&self) -> u64 {
        self.votes.iter().fold(0, |total, &votes| total.saturating_add(votes))
    }

    /// A choice's part of all the votes.
    #[must_use]
    pub fn share(&self, choice: usize) -> Share {
        Share::of(self.votes_for(choice), self.total())
    }

    /// The choices from most votes to fewest. Tied choices keep their order.
    #[must_use]
    pub fn ranking(&self) -> Vec<usize> {
        let mut choices: Vec<_> = (0..self.votes.len()).collect();
        choices.sort_by_key(|&choice| Reverse(self.votes[choice]));
        choices
    }

    /// The choices with the most votes: several in a tie, and none if there are no votes.
    #[must_use]
    pub fn leaders(&self) -> Vec<usize> {
        let most = self.votes.iter().copied().max().filter(|&most| most > 0);
        (0..self.votes.len()).filter(|&choice| Some(self.votes[choice]) == most).collect()
    }

    /// The choice with more votes than any other. A tie has no winner.
    #[must_use]
    pub fn winner(&self) -> Option<usize> {
        match self.leaders()[..] {
            [winner] => Some(winner),
            _ => None,
        }
    }

    /// The winner's lead over the next choice, or 0 without a winner.
    #[must_use]
    pub fn margin(&self) -> u64 {
        let ranking = self.ranking();
        let votes = |place: usize| ranking.get(place).map_or(0, |&choice| self.votes[choice]);
        votes(0) - votes(1)
    }

    /// The choices that `cutoff` selects, and the margin across its line.
    #[must_use]
    pub fn decide(&self, cutoff: Cutoff) -> Decision {
        cutoff.decide(&self.votes)
    }

    /// No votes for any choice of `rules`.
    pub(super) fn empty(rules: &Rules) -> Self {
        vec![0; rules.choices.labels().len()].into()
    }

    pub(super) fn add_vote(&mut self, choice: usize) {
        self.votes[choice] += 1;
    }

    pub(super) fn remove_vote(&mut self, choice: usize) {
        self.votes[choice] -= 1;
    }

    /// The votes of both, added choice by choice.
    pub(super) fn plus(mut self, other: &Self) -> Self {
        self.votes.iter_mut().zip(&other.votes).for_each(|(votes, more)| *votes += more);
        self
    }
}

/// A part of a whole, rounded to a tenth of a percent. It prints as `37.5%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Share(u16);

impl Share {
    /// A half rounds up. A part of nothing is 0%, and no part is more than the whole.
    #[must_use]
    pub fn of(part: u64, whole: u64) -> Self {
        let (part, whole) = (u128::from(part.min(whole)), u128::from(whole));
        let tenths = (2000 * part + whole).checked_div(2 * whole);
        Self(tenths.and_then(|tenths| tenths.try_into().ok()).unwrap_or(0))
    }

    /// In tenths of a percent: from 0 to 1,000.
    #[must_use]
    pub fn tenths(self) -> u16 {
        self.0
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}%", self.0 / 10, self.0 % 10)
    }
}
