//! Is the announced result right? If not, was it right at some moment?
//!
//! The [`grammar`] reads an [`Announcement`], a poll's choices resolve it to a [`Claim`], and a claim can be checked
//! against any [`Standing`].
//!
//! ```
//! use tallygram::review::Standing;
//! use tallygram::review::announced::{Announcement, Winner};
//!
//! let claim = Announcement::parse("yes=67%, no=33%")?.resolve(&"yes,no".parse()?)?;
//! assert!(claim.matches(&Standing::from(vec![2, 1])));
//! assert_eq!(claim.winner(&Standing::from(vec![2, 3])), Winner::Differs);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ast;
mod claim;
mod closing;
mod fault;
pub mod grammar;
mod resolve;

pub use self::ast::{Announcement, Decimal, Digits, Name};
pub use self::claim::{Claim, Percentage, Winner};
pub use self::closing::{Closings, held};
pub use self::fault::AnnouncementFault;
use super::standing::Standing;
use crate::app::recount::{Ledger, Outcome, Rules};

/// The former name of [`AnnouncementFault`].
#[deprecated(note = "renamed to `AnnouncementFault`")]
pub type Fault = AnnouncementFault;

/// How an announcement compares with the count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// What was announced of the votes. It is never [`Claim::WithParticipants`].
    pub claim: Claim,
    /// The choices about which it claims something false.
    pub differing: Vec<usize>,
    /// The announced number of participants, if there is one.
    pub participants: Option<u64>,
    /// Whether that number is wrong.
    pub participants_differ: bool,
    /// Whether it has the count's winner.
    pub winner: Winner,
    /// Whether it contradicts what the vote decides.
    pub outcome_differs: bool,
    /// The closing times at which it would have been right. They are sought only for figures that do not match, in a
    /// poll with times, because a ranking holds for too long to mean anything.
    pub held: Option<Vec<Closings>>,
}

impl Comparison {
    /// Compares what was `announced` with `outcome`, which is the count of `ledger` under `rules`.
    pub(super) fn new(announced: &Claim, outcome: &Outcome, ledger: &Ledger, rules: &Rules) -> Self {
        let standing = Standing::from(outcome.votes().to_vec());
        let (claim, participants) = match announced.clone() {
            Claim::WithParticipants(claim, participants) => (*claim, Some(participants)),
            claim => (claim, None),
        };
        let mut comparison = Self {
            differing: claim.differing(&standing),
            participants,
            participants_differ: participants.is_some_and(|participants| participants != outcome.participants()),
            winner: claim.winner(&standing),
            outcome_differs: claim.outcome_differs(&standing, rules.outcome.unwrap_or_default()),
            held: None,
            claim,
        };
        let has_figures = matches!(comparison.claim, Claim::Counts(_) | Claim::Percentages(_));
        if has_figures && !comparison.matches() && ledger.is_timed() {
            comparison.held = Some(held(announced, ledger, rules));
        }
        comparison
    }

    /// Whether all that was announced is true.
    #[must_use]
    pub fn matches(&self) -> bool {
        self.differing.is_empty() && !self.participants_differ
    }
}
