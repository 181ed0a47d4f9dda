//! The result under variants of the rules.

use jiff::{SignedDuration, Timestamp};

use super::standing::Standing;
use crate::app::recount::{Keep, Ledger, Matching, Rules, SenderList, VoteLimit};

/// The count after one change to the rules.
#[derive(Debug)]
pub struct Variant {
    pub change: Change,
    /// The flags that make the change for `tallygram poll`.
    pub flags: String,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Matching(Matching),
    OneVote,
    NoCap,
    Keep(Keep),
    CloseEarlier(Timestamp),
    CloseLater(Timestamp),
    NobodyBarred,
}

pub fn variants(ledger: &Ledger, rules: &Rules) -> Vec<Variant> {
    let mut variants = Vec::new();
    for change in changes(rules) {
        let Some(changed) = change.applied(rules) else { continue };
        let standing = Standing::of(&ledger.tally(&changed));
        variants.push(Variant { change, flags: change.flags(rules, &changed), standing });
    }
    variants
}

/// The changes that could make a difference under `rules`.
fn changes(rules: &Rules) -> Vec<Change> {
    let mut changes = Vec::new();
    for matching in [Matching::Exact, Matching::Tidy, Matching::FirstWord] {
        if matching != rules.choices.matching() {
            changes.push(Change::Matching(matching));
        }
    }
    if rules.votes_per_sender.get() != Some(1) {
        changes.push(Change::OneVote);
    }
    if rules.votes_per_sender.get().is_some() || rules.votes_per_choice.get().is_some() {
        changes.push(Change::NoCap);
        changes.push(Change::Keep(if rules.keep == Keep::First { Keep::Last } else { Keep::First }));
    }
    changes.extend(shifted_closing(rules, -1).map(Change::CloseEarlier));
    changes.extend(shifted_closing(rules, 1).map(Change::CloseLater));
    if !rules.barred.is_empty() {
        changes.push(Change::NobodyBarred);
    }
    changes
}

/// The closing time, moved by so many minutes. `None` if there is none, or if the last window would never open.
fn shifted_closing(rules: &Rules, minutes: i64) -> Option<Timestamp> {
    let last = rules.spans().pop().filter(|span| span.end != Timestamp::MAX)?;
    last.end.checked_add(SignedDuration::from_mins(minutes)).ok().filter(|&closing| last.start < closing)
}

impl Change {
    /// `rules` with this change. `None` if one text would then stand for two choices.
    pub fn applied(self, rules: &Rules) -> Option<Rules> {
        let mut rules = rules.clone();
        match self {
            Self::Matching(matching) => rules.choices = rules.choices.with_matching(matching).ok()?,
            Self::OneVote => rules.votes_per_sender = VoteLimit::default(),
            Self::NoCap => {
                rules.votes_per_sender = VoteLimit::ALL;
                rules.votes_per_choice = VoteLimit::ALL;
            }
            Self::Keep(keep) => rules.keep = keep,
            Self::CloseEarlier(until) | Self::CloseLater(until) => {
                rules.until = Some(until);
                if let Some(last) = rules.windows.last_mut() {
                    last.until = last.until.max(until);
                }
            }
            Self::NobodyBarred => rules.barred = SenderList::default(),
        }
        Some(rules)
    }

    /// The flags that turn `rules` into the `changed` ones.
    fn flags(self, rules: &Rules, changed: &Rules) -> String {
        let mut flags = Vec::new();
        // To close after the end of the last window, that window must be longer, and so all must be given again.
        if changed.windows != rules.windows {
            for window in &changed.windows {
                let value = format!("{}={}..{}", window.name, window.from, window.until);
                flags.push(format!("--window {}", shell_quoted(&value)));
            }
        }
        flags.push(match self {
            Self::Matching(Matching::Exact) => "--match exact".into(),
            Self::Matching(Matching::Tidy) => "--match tidy".into(),
            Self::Matching(Matching::FirstWord) => "--match first-word".into(),
            Self::OneVote => "--votes-per-sender 1".into(),
            Self::NoCap if rules.votes_per_choice.get().is_none() => "--votes-per-sender all".into(),
            Self::NoCap => "--votes-per-sender all --votes-per-choice all".into(),
            Self::Keep(Keep::First) => "--keep first".into(),
            Self::Keep(Keep::Last) => "--keep last".into(),
            Self::CloseEarlier(until) | Self::CloseLater(until) => format!("--until {until}"),
            Self::NobodyBarred => "--barred none".into(),
        });
        flags.join(" ")
    }
}

/// `word` as a POSIX shell must be given it.
pub fn shell_quoted(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "%+,-./:=@_".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
