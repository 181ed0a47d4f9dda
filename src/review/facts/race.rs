//! The race over time.

use std::num::NonZeroU32;

use jiff::{SignedDuration, Timestamp};

use crate::poll::{Fate, Ledger, Rules};
use crate::review::standing::Standing;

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
        let (choices, seconds) = (rules.choices.labels().len(), i64::from(seconds.get()));
        let stages = usize::from(steps) + 1;
        // The first stage that has a vote of this time.
        let stage = |time: Timestamp| match time.duration_since(start) {
            elapsed if elapsed.is_negative() => Some(0),
            elapsed => usize::try_from(elapsed.as_secs() / seconds + 1).ok().filter(|&stage| stage < stages),
        };
        let shards = ledger.fold(
            rules,
            || vec![0_u64; stages * choices],
            |votes, messages| {
                let counted = messages.iter().filter(|message| message.fate == Fate::Counted);
                counted
                    .filter_map(|vote| Some(stage(vote.time?)? * choices + vote.choice?))
                    .for_each(|cell| votes[cell] += 1);
            },
        );

        let mut votes = vec![0; choices];
        let stage = |step: u16| {
            for shard in &shards {
                votes.iter_mut().zip(&shard[usize::from(step) * choices..]).for_each(|(votes, more)| *votes += more);
            }
            let time = start.checked_add(SignedDuration::from_secs(seconds * i64::from(step)));
            (time.unwrap_or(Timestamp::MAX), votes.clone().into())
        };
        Self { stages: (0..=steps).map(stage).collect() }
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
