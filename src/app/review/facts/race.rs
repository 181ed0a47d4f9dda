//! The race over time.

use jiff::{SignedDuration, Timestamp};

use crate::app::recount::{Fate, Ledger, Rules};
use crate::app::review::standing::{Standing, add_each};

/// The votes that count in the end, added up by the time at which they came.
pub struct Race {
    /// Evenly spaced times, each with the votes that came before it.
    pub stages: Vec<(Timestamp, Standing)>,
}

impl Race {
    /// The race at `start`, and after each of `steps` steps of so many `seconds`, which are at least one.
    pub fn of(ledger: &Ledger, rules: &Rules, start: Timestamp, seconds: i64, steps: u16) -> Self {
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
                    stage.votes[choice] += 1;
                }
            }
        });

        let mut so_far = Standing::empty(rules);
        let mut stages = Vec::new();
        for step in 0..=steps {
            for new_votes in &shards {
                add_each(&mut so_far.votes, &new_votes[usize::from(step)].votes);
            }
            let time = start.checked_add(SignedDuration::from_secs(seconds * i64::from(step)));
            stages.push((time.unwrap_or(Timestamp::MAX), so_far.clone()));
        }
        Self { stages }
    }

    /// The first stage from which the last stage's winner is always ahead, if another choice led before.
    pub fn overtaken(&self) -> Option<Timestamp> {
        let leaders: Vec<_> = self.stages.iter().map(|(_, standing)| standing.winner()).collect();
        let winner = (*leaders.last()?)?;
        if leaders.iter().flatten().all(|&leader| leader == winner) {
            return None;
        }
        let last_behind = leaders.iter().rposition(|&leader| leader != Some(winner))?;
        Some(self.stages[last_behind + 1].0)
    }
}

#[cfg(test)]
#[allow(clippy::unwrap_used, reason = "a test fails by panicking")]
mod tests {
    use std::collections::HashSet;

    use proptest::collection::vec;
    use proptest::sample::select;
    use proptest::test_runner::TestRunner;

    use super::*;
    use crate::Source;
    use crate::diagnostic::Findings;
    use crate::poll::Run;

    fn at(second: i64) -> Timestamp {
        Timestamp::UNIX_EPOCH + SignedDuration::from_secs(1_773_428_400 + second)
    }

    /// A message is its second, its sender and its text.
    fn race(messages: &[(i64, i64, char)], start: i64, seconds: i64, steps: u16) -> Race {
        let rows =
            messages.iter().map(|&(second, sender, text)| format!("{},+9891200000{sender:02},{text}\n", at(second)));
        let (csv, rules) = (format!("time,from,text\n{}", rows.collect::<String>()), Rules::default());
        let inputs = vec![Source::new("vote.csv", csv.as_bytes()).into()];
        let ledger = Ledger::read(inputs, &rules, Run::default(), &mut Findings::default()).unwrap();
        Race::of(&ledger, &rules, at(start), seconds, steps)
    }

    #[test]
    fn each_stage_has_the_counted_votes_that_came_before_it() {
        let messages = vec((0..30_i64, 0..12_i64, select(&['1', '2', '3', '4', 'x'][..])), 1..30);
        let cases = (messages, 0..10_i64, 1..6_i64, 0..8_u16);
        let result = TestRunner::deterministic().run(&cases, |(mut messages, start, seconds, steps)| {
            messages.sort_by_key(|&(second, sender, _)| (second, sender));
            let stages = race(&messages, start, seconds, steps).stages;
            assert_eq!(stages.len(), usize::from(steps) + 1);
            for ((time, standing), end) in stages.into_iter().zip((0..).map(|step| start + step * seconds)) {
                let mut senders = HashSet::new();
                let mut votes = messages.clone();
                votes.retain(|&(second, sender, text)| second < end && text != 'x' && senders.insert(sender));
                let expected =
                    ['1', '2', '3', '4'].map(|text| votes.iter().filter(|vote| vote.2 == text).count() as u64);
                assert_eq!((time, standing.votes), (at(end), expected.into()));
            }
            Ok(())
        });
        result.unwrap();
    }

    #[test]
    fn the_lead_is_taken_for_good_only_from_another_leader() {
        let cases = [("122", Some(3)), ("211222", Some(5)), ("212", None), ("221", None), ("12", None), ("x", None)];
        for (texts, second) in cases {
            let messages: Vec<_> = (0..).zip(texts.chars()).map(|(turn, text)| (turn, turn, text)).collect();
            assert_eq!(race(&messages, 0, 1, 8).overtaken(), second.map(at), "{texts}");
        }
    }
}
