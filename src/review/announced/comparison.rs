//! An announcement beside the count.

use super::claim::{Claim, Winner};
use super::held::{Closings, held};
use crate::poll::{Ledger, Rules};
use crate::review::standing::Standing;

/// How an announcement compares with the count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// What was announced.
    pub claim: Claim,
    /// The choices of which it says something that is not so.
    pub differing: Vec<usize>,
    /// Whether it has the count's winner.
    pub winner: Winner,
    /// The closing times at which it would have been right. They are sought only for counts and percentages that do
    /// not match, in a poll with times: a ranking holds for too long to say anything.
    pub held: Option<Vec<Closings>>,
}

impl Comparison {
    /// Compares `claim` with `standing`, which is the count of `ledger` under `rules`.
    pub(in crate::review) fn new(claim: Claim, standing: &Standing, ledger: &Ledger, rules: &Rules) -> Self {
        let differing = claim.differing(standing);
        let has_figures = matches!(claim, Claim::Counts(_) | Claim::Percentages(_));
        let held = (has_figures && !differing.is_empty() && ledger.is_timed()).then(|| held(&claim, ledger, rules));
        Self { winner: claim.winner(standing), claim, differing, held }
    }

    /// Whether all that was announced is so.
    #[must_use]
    pub fn matches(&self) -> bool {
        self.differing.is_empty()
    }
}
