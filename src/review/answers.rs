//! All the answers about one poll.

use super::announced::{Claim, Comparison};
use super::facts::Facts;
use super::readings::{Reading, readings};
use super::signs::Signs;
use super::standing::Standing;
use crate::poll::{Ledger, Outcome, Rules};

/// The answers to a committee's questions about one poll.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The count, as `poll` gives it.
    pub outcome: Outcome,
    /// Who won, and by how many?
    pub standing: Standing,
    /// Is the announced result right? `None` if there is none.
    pub announced: Option<Comparison>,
    /// Would another reading of the rules change the winner?
    pub readings: Vec<Reading>,
    /// Was the vote coordinated?
    pub signs: Signs,
    /// What else a reader may want to know.
    pub facts: Facts,
}

impl Review {
    /// Reviews `ledger` under `rules`. The answers do not depend on the number of threads.
    #[must_use]
    pub fn of(ledger: &Ledger, rules: &Rules, announced: Option<Claim>) -> Self {
        let outcome = ledger.tally(rules);
        let standing = Standing::from(outcome.votes().to_vec());
        Self {
            announced: announced.map(|claim| Comparison::new(claim, &standing, ledger, rules)),
            readings: readings(ledger, rules),
            signs: Signs::of(ledger, rules),
            facts: Facts::of(ledger, rules),
            outcome,
            standing,
        }
    }

    /// Whether the winner is another in `other`, or only one of the two has a winner.
    #[must_use]
    pub fn winner_changes(&self, other: &Standing) -> bool {
        other.winner() != self.standing.winner()
    }
}
