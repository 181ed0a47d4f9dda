//! Who is ahead, and by how many.

use std::cmp::Reverse;
use std::fmt;

use crate::app::recount::{Cutoff, Outcome, Rules};

/// The votes for each choice, in the order of the choices.
#[derive(Clone, Debug)]
pub struct Standing {
    pub votes: Vec<u64>,
}

impl Standing {
    pub fn of(outcome: &Outcome) -> Self {
        Self { votes: outcome.votes().to_vec() }
    }

    pub fn empty(rules: &Rules) -> Self {
        Self { votes: vec![0; rules.choices.labels().len()] }
    }

    pub fn total(&self) -> u64 {
        self.votes.iter().sum()
    }

    pub fn share(&self, choice: usize) -> Share {
        Share::of(self.votes[choice], self.total())
    }

    /// The choices from most votes to fewest. Tied choices keep their order.
    pub fn ranking(&self) -> Vec<usize> {
        let mut choices: Vec<_> = (0..self.votes.len()).collect();
        choices.sort_by_key(|&choice| Reverse(self.votes[choice]));
        choices
    }

    /// The choices that have just so many votes.
    pub fn choices_with(&self, votes: u64) -> Vec<usize> {
        (0..self.votes.len()).filter(|&choice| self.votes[choice] == votes).collect()
    }

    /// The choices with the most votes: several in a tie, and none if there are no votes.
    pub fn leaders(&self) -> Vec<usize> {
        match self.votes.iter().max() {
            None | Some(0) => Vec::new(),
            Some(&most) => self.choices_with(most),
        }
    }

    /// The choice with more votes than any other. A tie has no winner.
    pub fn winner(&self) -> Option<usize> {
        match self.leaders()[..] {
            [winner] => Some(winner),
            _ => None,
        }
    }

    /// The winner's lead over the next choice, or 0 without a winner.
    pub fn margin(&self) -> u64 {
        Cutoff::default().decide(&self.votes).margin
    }
}

/// Adds each of `more` to the count in the same place.
pub fn add_each(counts: &mut [u64], more: &[u64]) {
    for (count, more) in counts.iter_mut().zip(more) {
        *count += more;
    }
}

/// A part of a whole, rounded to a tenth of a percent. It prints as `37.5%`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Share {
    pub tenths: u16,
}

impl Share {
    /// A half rounds up. A part of nothing is 0%, and no part is more than the whole.
    pub fn of(part: u64, whole: u64) -> Self {
        let (part, whole) = (u128::from(part.min(whole)), u128::from(whole.max(1)));
        Self { tenths: ((2000 * part + whole) / (2 * whole)).try_into().unwrap_or(0) }
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}%", self.tenths / 10, self.tenths % 10)
    }
}
