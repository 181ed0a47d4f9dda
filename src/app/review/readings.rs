//! The result under other readings of the rules.

use std::fmt;

use jiff::{SignedDuration, Timestamp};

use super::standing::Standing;
use crate::app::recount::{Keep, Ledger, Matching, Rules, SenderList, VoteLimit, Windows};

/// One change to a poll's rules. It prints as the flags that make it for `tallygram poll`, except that closing after
/// the end of the last window also needs that window to be longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// Texts are matched in this way.
    Matching(Matching),
    /// Each sender has one vote.
    OneVote,
    /// A sender's votes have no cap.
    NoCap {
        /// Whether there was one for each choice, which is lifted too.
        for_each_choice: bool,
    },
    /// The other end of a sender's votes is kept.
    Keep(Keep),
    /// Voting closes a minute earlier: at this time.
    CloseEarlier(Timestamp),
    /// Voting closes a minute later: at this time.
    CloseLater(Timestamp),
    /// Nobody is barred.
    NobodyBarred,
}

/// The result after one change to the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// What is different.
    pub change: Change,
    /// The count that follows.
    pub standing: Standing,
}

/// The result after each change that applies to `rules`, one at a time.
#[must_use]
pub fn readings(ledger: &Ledger, rules: &Rules) -> Vec<Reading> {
    let reading = |change: Change| {
        let standing = ledger.tally(&change.applied(rules)?).votes().to_vec().into();
        Some(Reading { change, standing })
    };
    changes(rules).filter_map(reading).collect()
}

fn changes(rules: &Rules) -> impl Iterator<Item = Change> {
    const MINUTE: SignedDuration = SignedDuration::from_mins(1);
    let for_each_choice = rules.votes_per_choice.get().is_some();
    let is_capped = for_each_choice || rules.votes_per_sender.get().is_some();
    let other_keep = if rules.keep == Keep::First { Keep::Last } else { Keep::First };
    let last_span = rules.spans().pop().filter(|span| span.end != Timestamp::MAX);
    let closing = |shift| {
        let span = last_span.as_ref()?;
        span.end.checked_add(shift).ok().filter(|&closing| span.start < closing)
    };

    let matchings = [Matching::Exact, Matching::Tidy, Matching::FirstWord];
    let matchings =
        matchings.map(|matching| (matching != rules.choices.matching()).then_some(Change::Matching(matching)));
    let others = [
        (rules.votes_per_sender.get() != Some(1)).then_some(Change::OneVote),
        is_capped.then_some(Change::NoCap { for_each_choice }),
        is_capped.then_some(Change::Keep(other_keep)),
        closing(-MINUTE).map(Change::CloseEarlier),
        closing(MINUTE).map(Change::CloseLater),
        (!rules.barred.is_empty()).then_some(Change::NobodyBarred),
    ];
    matchings.into_iter().chain(others).flatten()
}

impl Change {
    /// `rules` with this change. `None` if one text would then stand for two choices.
    #[must_use]
    pub fn applied(self, rules: &Rules) -> Option<Rules> {
        let mut rules = rules.clone();
        match self {
            Self::Matching(matching) => rules.choices = rules.choices.with_matching(matching).ok()?,
            Self::OneVote => rules.votes_per_sender = VoteLimit::default(),
            Self::NoCap { .. } => {
                rules.votes_per_sender = VoteLimit::ALL;
                rules.votes_per_choice = VoteLimit::ALL;
            }
            Self::Keep(keep) => rules.keep = keep,
            Self::CloseEarlier(until) | Self::CloseLater(until) => {
                rules.until = Some(until);
                let mut windows = rules.windows.to_vec();
                if let Some(last) = windows.last_mut() {
                    last.until = last.until.max(until);
                }
                rules.windows = Windows::new(windows).ok()?;
            }
            Self::NobodyBarred => rules.barred = SenderList::default(),
        }
        Some(rules)
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Matching(Matching::Exact) => "--match exact",
            Self::Matching(Matching::Tidy) => "--match tidy",
            Self::Matching(Matching::FirstWord) => "--match first-word",
            Self::OneVote => "--votes-per-sender 1",
            Self::NoCap { for_each_choice: false } => "--votes-per-sender all",
            Self::NoCap { for_each_choice: true } => "--votes-per-sender all --votes-per-choice all",
            Self::Keep(Keep::First) => "--keep first",
            Self::Keep(Keep::Last) => "--keep last",
            Self::CloseEarlier(until) | Self::CloseLater(until) => return write!(f, "--until {until}"),
            Self::NobodyBarred => "--barred none",
        })
    }
}
