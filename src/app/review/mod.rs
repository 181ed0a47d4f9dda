//! The answers to a committee that doubts a result, each a function of a poll's [`Ledger`].
//!
//! | question | answer |
//! |---|---|
//! | Who has the most votes, and by how many? | [`Standing`] |
//! | Could a mistake in the settings or the files have changed that? | [`Doubt`] |
//! | Is the announced result right? If not, was it right at some moment? | [`announced`] |
//! | Would another reading of the rules change the outcome? | [`readings()`] |
//! | Was the vote coordinated? | [`signs`], and the [`facts`] that carry no verdict |
//!
//! [`Review::of`] gives them all.
//!
//! ```
//! use tallygram::Source;
//! use tallygram::diagnostic::Findings;
//! use tallygram::poll::{Keep, Ledger, Rules, Run};
//! use tallygram::review::announced::{Announcement, Winner};
//! use tallygram::review::{Change, Review};
//!
//! let log = Source::new("votes.log", &b"6616:1\n7070:1\n8080:2\n7070:2\n"[..]);
//! let rules = Rules::default();
//! let ledger = Ledger::read(vec![log.into()], &rules, Run::default(), &mut Findings::default())?;
//! let review = Review::of(&ledger, &rules, Some(Announcement::parse("2>1")?.resolve(&rules.choices)?));
//!
//! assert_eq!((review.standing.winner(), review.standing.margin()), (Some(0), 1));
//! assert_eq!(review.announced.as_ref().map(|comparison| comparison.winner), Some(Winner::Differs));
//! let last = review.readings.iter().find(|reading| reading.change == Change::Keep(Keep::Last));
//! assert_eq!(last.and_then(|reading| reading.standing.winner()), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod announced;
mod doubts;
pub mod facts;
mod readings;
pub mod signs;
mod standing;

use self::announced::{Claim, Comparison};
pub use self::doubts::{Cause, Doubt};
use self::facts::Facts;
pub use self::readings::{Change, Reading, readings};
use self::signs::Signs;
pub use self::standing::{Share, Standing};
use crate::app::recount::{Cutoff, Decision, Ledger, Outcome, Rules};
pub use crate::app::table::UnreadKind;

/// The answers to a committee's questions about one poll.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The count, as `poll` gives it. Its groups are in [`Ledger::outcome`].
    pub outcome: Outcome,
    /// The votes for each choice.
    pub standing: Standing,
    /// What the vote decides.
    pub cutoff: Cutoff,
    /// The choices that it selects, and by what margin.
    pub decision: Decision,
    /// The messages that a mistake may have lost. The material doubts come first, and larger ones before smaller.
    pub doubts: Vec<Doubt>,
    /// How the announced result compares with the count, if there is one.
    pub announced: Option<Comparison>,
    /// The count under other readings of the rules.
    pub readings: Vec<Reading>,
    /// The signs of coordination.
    pub signs: Signs,
    /// What is shown without a verdict.
    pub facts: Facts,
}

impl Review {
    /// Reviews `ledger` under `rules`. The answers do not depend on the number of threads.
    ///
    /// Silent sources and unmatched texts are found while a ledger is read, so those doubts follow the rules that it
    /// was read with.
    #[must_use]
    pub fn of(ledger: &Ledger, rules: &Rules, announced: Option<Claim>) -> Self {
        let outcome = ledger.tally(rules);
        let standing = Standing::from(outcome.votes().to_vec());
        let cutoff = rules.outcome.unwrap_or_default();
        let decision = standing.decide(cutoff);
        let facts = Facts::of(ledger, rules);
        let doubts = doubts::find(ledger, rules, &facts, decision.margin);
        let announced = announced.map(|claim| Comparison::new(&claim, &outcome, ledger, rules));
        let readings = readings(ledger, rules);
        let signs = Signs::of(ledger, rules);
        Self { outcome, standing, cutoff, decision, doubts, announced, readings, signs, facts }
    }

    /// Whether no doubt is material.
    #[must_use]
    pub fn is_settled(&self) -> bool {
        !self.doubts.iter().any(|doubt| doubt.is_material)
    }

    /// Whether `other` has another winner, or only one of the two has a winner.
    #[must_use]
    pub fn winner_changes(&self, other: &Standing) -> bool {
        other.winner() != self.standing.winner()
    }

    /// Whether the cutoff selects other choices in `other`, or only one of the two is decided.
    #[must_use]
    pub fn outcome_changes(&self, other: &Standing) -> bool {
        other.decide(self.cutoff).choices != self.decision.choices
    }
}
