//! One sender's votes as the closing time moves later, so that all closing times can be tried in one pass.

use std::collections::VecDeque;

use super::rules::Rules;
use crate::poll::decide::{Ballot, Criteria, Eligibility, Facts, Keep};
use crate::poll::outcome::{Choice, Fate};

pub(crate) struct RunningBallot {
    criteria: Criteria,
    /// The sender's votes in each group in which the caps start afresh.
    groups: Vec<KeptVotes>,
}

/// What one more valid message does to its sender's votes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// It is a repeat.
    Ignored,
    /// It is one more vote.
    Counted,
    /// It counts in place of an earlier vote, which was for the choice with this index.
    Replaces(usize),
}

#[derive(Default)]
struct KeptVotes {
    ballot: Ballot,
    /// The votes, oldest first.
    order: VecDeque<Choice>,
    /// How many of the oldest votes for each choice in `order` have been withdrawn. To take them out of
    /// the middle at once would cost time in proportion to the cap.
    withdrawn: Vec<usize>,
}

impl RunningBallot {
    pub fn new(rules: &Rules) -> Self {
        Self { criteria: rules.criteria(), groups: Vec::new() }
    }

    /// Starts on the next sender.
    pub fn clear(&mut self) {
        self.groups.truncate(1);
        for kept in &mut self.groups {
            kept.ballot.clear();
            kept.order.clear();
            kept.withdrawn.clear();
        }
    }

    /// Adds the sender's next valid message in the order of time. A sender's groups are numbered from 0.
    pub fn add(&mut self, choice: usize, cap_group: u32) -> Effect {
        let Some(choice) = Choice::at(choice) else { return Effect::Ignored };
        let group = cap_group as usize;
        self.groups.resize_with(self.groups.len().max(group + 1), KeptVotes::default);
        let kept = &mut self.groups[group];
        let message = Facts::plain(Eligibility::Eligible, Some(choice));
        let effect = match (kept.ballot.cast(self.criteria, message), self.criteria.keep) {
            (Fate::Counted, _) => Effect::Counted,
            (_, Keep::First) => return Effect::Ignored,
            (_, Keep::Last) => {
                let lost = kept.make_room(self.criteria, choice);
                kept.ballot.cast(self.criteria, message);
                Effect::Replaces(lost.index())
            }
        };
        kept.order.push_back(choice);
        effect
    }
}

impl KeptVotes {
    /// Withdraws the oldest vote that stands in the way of one for `choice`, and tells what it was for.
    fn make_room(&mut self, criteria: Criteria, choice: Choice) -> Choice {
        self.withdrawn.resize(criteria.choices.into(), 0);
        let mut lost = choice;
        if self.ballot.is_full_for(criteria, choice) {
            self.withdrawn[choice.index()] += 1;
        } else {
            while let Some(oldest) = self.order.pop_front() {
                lost = oldest;
                match &mut self.withdrawn[oldest.index()] {
                    0 => break,
                    withdrawn => *withdrawn -= 1,
                }
            }
        }
        self.ballot.votes -= 1;
        if let Some(votes) = self.ballot.for_choice.get_mut(lost.index()) {
            *votes -= 1;
        }
        lost
    }
}
