//! The race over time.

use std::num::NonZeroU32;

use jiff::{SignedDuration, Timestamp};

use crate::app::recount::{Fate, Ledger, Rules};
use crate::app::review::standing::Standing;

/// The votes that count in the end, added up by the time at which they came.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Race {
    /// Evenly spaced times, each with the votes that came before it.
    pub stages: Vec<(Timestamp, Standing)>,
}

impl Race {
    /// The race at `start`, and after each of `steps` steps of so many `seconds`.
    #[must_use]
    pub fn of(ledger: &Ledger, rules: &Rules, start: Timestamp, seconds: NonZeroU32, steps: u16) -> Self {
        let seconds = i64::from(seconds.get());
        // The first stage that includes a vote of this time.
        let first_stage = |time: Timestamp| match time.duration_since(start) {
            elapsed if elapsed.is_negative() => Some(0),
            elapsed => usize::try_from(elapsed.as_secs() / seconds + 1).ok(),
        };
        let no_votes = || vec![Standing::empty(rules); usize::from(steps) + 1];
        let shards = ledger.fold(rules, no_votes, |new_votes, messages| {
            for vote in messages.iter().filter(|message| message.fate == Fate::Counted) {
                let stage = vote.time.and_then(first_stage).and_then(|stage| new_votes.get_mut(stage));
                if let Some((stage, choice)) = stage.zip(vote.choice) {
                    stage.add_vote(choice);
                }
            }
        });

        let stages = (0..=steps).scan(Standing::empty(rules), |so_far, step| {
            *so_far = shards.iter().map(|new_votes| &new_votes[usize::from(step)]).fold(so_far.clone(), Standing::plus);
            let time = start.checked_add(SignedDuration::from_secs(seconds * i64::from(step)));
            Some((time.unwrap_or(Timestamp::MAX), so_far.clone()))
        });
        Self { stages: stages.collect() }
    }

    /// The first stage from which the last stage's winner is always ahead, if another choice led before.
    #[must_use]
    pub fn overtaken(&self) -> Option<Timestamp> {
        let winner = self.stages.last()?.1.winner()?;
        let behind = self.stages.iter().rposition(|(_, standing)| standing.winner() != Some(winner))?;
        let another_led =
            self.stages.iter().any(|(_, standing)| standing.winner().is_some_and(|leader| leader != winner));
        another_led.then(|| self.stages[behind + 1].0)
    }
}
