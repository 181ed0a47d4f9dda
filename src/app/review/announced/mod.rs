//! Is the announced result right? If not, was it right at some moment?
//!
//! The grammar reads an `Announcement`. A poll's rules resolve it to a [`Claim`], which any count bears out or not.

mod ast;
mod claim;
mod closing;
pub mod grammar;
mod resolve;

use jiff::{SignedDuration, Timestamp};

pub use self::claim::{Announced, Claim, Winner};
pub use self::closing::Closings;
use super::standing::Standing;
use crate::app::recount::{Ledger, Outcome, Rules};

/// How an announcement compares with the count.
#[derive(Debug)]
pub struct Comparison {
    pub claim: Claim,
    /// The choices about which it claims something false.
    pub differing: Vec<usize>,
    /// The announced number of participants.
    pub participants: Option<u64>,
    pub participants_differ: bool,
    pub winner: Winner,
    pub outcome_differs: bool,
    /// The closing times at which it would have been right. They are sought only for figures that do not match, in a
    /// poll with times, because a ranking holds for too long to mean anything.
    pub held: Option<Vec<Closings>>,
}

impl Comparison {
    /// Compares what was `announced` with `outcome`, which is the count of `ledger` under `rules`.
    pub fn new(announced: Announced, outcome: &Outcome, ledger: &Ledger, rules: &Rules) -> Self {
        let standing = Standing::of(outcome);
        let has_figures = matches!(announced.claim, Claim::Counts(_) | Claim::Percentages(_));
        let mut held = None;
        if has_figures && ledger.is_timed() && !announced.matches(&standing, outcome.participants()) {
            held = Some(closing::held(&announced, ledger, rules));
        }
        let Announced { claim, participants } = announced;
        Self {
            differing: claim.differing(&standing),
            participants,
            participants_differ: participants.is_some_and(|participants| participants != outcome.participants()),
            winner: claim.winner(&standing),
            outcome_differs: claim.outcome_differs(&standing, rules.outcome.unwrap_or_default()),
            held,
            claim,
        }
    }

    /// The span of closing times that the verdict names.
    pub fn longest_held(&self) -> Option<&Closings> {
        self.held.as_ref()?.iter().max_by_key(|span| {
            span.from.zip(span.until).map_or(SignedDuration::MAX, |(from, until)| until.duration_since(from))
        })
    }

    /// The time in that span by which the report places it.
    pub fn held_at(&self) -> Option<Timestamp> {
        self.longest_held().and_then(|span| span.from.or(span.until))
    }

    pub fn matches(&self) -> bool {
        self.differing.is_empty() && !self.participants_differ
    }
}
