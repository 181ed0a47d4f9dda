//! The closing times at which an announcement would have been right.

use std::collections::VecDeque;

use jiff::{SignedDuration, Timestamp};

use super::claim::Claim;
use crate::poll::{Decided, Fate, Keep, Ledger, Rules};
use crate::review::standing::Standing;

/// Closing times, which are values of [`Rules::until`], with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Closings {
    /// The earliest; or `None` if every earlier one will do, because no opening time is set and no vote comes before.
    pub from: Option<Timestamp>,
    /// The latest; or `None` if every later one will do, because no later message changes the count.
    pub until: Option<Timestamp>,
}

/// What one message does to the count, once the closing time has passed it.
#[derive(Clone, Copy)]
struct Change {
    // A `Timestamp` has padding, which would make this half as large again.
    second: i64,
    nanosecond: i32,
    gains: u8,
    loses: Option<u8>,
}

impl Change {
    fn time(&self) -> Timestamp {
        Timestamp::new(self.second, self.nanosecond).unwrap_or(Timestamp::MAX)
    }
}

/// The spans of closing times at which `claim` matches the count, in order. All the other rules stay as they are.
/// There are none in a poll without times.
#[must_use]
pub fn held(claim: &Claim, ledger: &Ledger, rules: &Rules) -> Vec<Closings> {
    let changes = changes(ledger, rules);
    let tick = tick(&changes);
    let after = |time: Timestamp| time.checked_add(tick).unwrap_or(time);
    let mut standing = Standing::from(vec![0; rules.choices.labels().len()]);

    // Closing at the time of the first vote leaves it out. So does any earlier closing after the voting has opened.
    let first = changes.first().map(Change::time).filter(|&first| rules.from < Some(first));
    let earliest = first.map(|first| rules.from.map(|opening| after(opening).min(first)));
    let mut since = earliest.filter(|_| claim.matches(&standing));
    let mut spans = Vec::new();
    for moment in changes.chunk_by(|one, next| (one.second, one.nanosecond) == (next.second, next.nanosecond)) {
        for change in moment {
            standing.shift(change.loses.map(usize::from), change.gains.into());
        }
        match (since, claim.matches(&standing)) {
            (None, true) => since = Some(Some(after(moment[0].time()))),
            (Some(from), false) => {
                spans.push(Closings { from, until: Some(moment[0].time()) });
                since = None;
            }
            _ => {}
        }
    }
    spans.extend(since.map(|from| Closings { from, until: None }));
    spans
}

/// Every change of the count, if the voting never closed, in order of time.
fn changes(ledger: &Ledger, rules: &Rules) -> Vec<Change> {
    let mut open = rules.clone();
    open.until = None;
    let shards = ledger.fold(&open, <(Vec<_>, VecDeque<_>)>::default, |(changes, kept), messages| {
        kept.clear();
        for (time, gains, fate) in messages.iter().filter_map(valid) {
            let loses = match rules.keep {
                Keep::First if fate == Fate::Repeat => continue,
                Keep::First => None,
                Keep::Last => keep_last(kept, gains, rules),
            };
            if loses != Some(gains) {
                changes.push(Change { second: time.as_second(), nanosecond: time.subsec_nanosecond(), gains, loses });
            }
        }
    });
    let mut changes: Vec<_> = shards.into_iter().flat_map(|(changes, _)| changes).collect();
    changes.sort_unstable_by_key(|change| (change.second, change.nanosecond));
    changes
}

/// The time, choice and fate of a message that counts unless a cap is in its way.
fn valid(message: &Decided) -> Option<(Timestamp, u8, Fate)> {
    let choice = message.choice.filter(|_| matches!(message.fate, Fate::Counted | Fate::Repeat))?;
    Some((message.time?, choice.try_into().ok()?, message.fate))
}

/// Adds a vote to a sender's `kept` ones, oldest first, and returns the one that a cap then pushes out.
fn keep_last(kept: &mut VecDeque<u8>, choice: u8, rules: &Rules) -> Option<u8> {
    kept.push_back(choice);
    let mut same = (0..kept.len()).filter(|&place| kept[place] == choice);
    if rules.votes_per_choice.get().is_some_and(|cap| same.clone().count() > cap.into()) {
        let oldest = same.next()?;
        kept.remove(oldest)
    } else if rules.votes_per_sender.get().is_some_and(|cap| kept.len() > cap.into()) {
        kept.pop_front()
    } else {
        None
    }
}

/// The finest unit that the times use: a second, or a thousandth, millionth or billionth of one.
fn tick(changes: &[Change]) -> SignedDuration {
    let fits = |unit: &i32| changes.iter().all(|change| change.nanosecond % unit == 0);
    SignedDuration::from_nanos([1_000_000_000, 1_000_000, 1_000].into_iter().find(fits).unwrap_or(1).into())
}
