//! The rule of the poll: [`decide`] gives each message its fate, and a [`Ballot`] applies it to one sender's messages.

use std::collections::VecDeque;
use std::ops::Range;

use super::barred::Barred;
use super::message::{Choice, Facts, Status};
use super::outcome::Fate;
use super::rules::{Keep, Rules};
use crate::time::Instant;

/// The rules, as far as they decide a message.
#[derive(Clone, Debug)]
pub(super) struct Criteria<'a> {
    pub window: Range<Instant>,
    pub barred: &'a Barred,
    /// [`usize::MAX`] where there is no cap.
    pub votes_per_sender: usize,
    pub votes_per_choice: usize,
}

/// How many of a sender's messages have counted already: in all, and for the choice at hand.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Used {
    pub votes: usize,
    pub for_choice: usize,
}

/// What becomes of `message`. A sender's messages must be decided in the order in which they count.
#[inline]
pub(super) fn decide(rules: &Criteria<'_>, message: Facts, used: Used) -> Fate {
    match message {
        Facts { status: Status::NotReceived, .. } => Fate::NotReceived,
        Facts { status: Status::Filtered, .. } => Fate::Filtered,
        Facts { is_copy: true, .. } => Fate::Duplicate,
        Facts { time: Some(time), .. } if !rules.window.contains(&time) => Fate::OutsideWindow,
        Facts { sender: None, .. } => Fate::InvalidSender,
        Facts { sender: Some(sender), .. } if rules.barred.contains(sender) => Fate::Barred,
        Facts { choice: None, .. } => Fate::InvalidContent,
        _ if used.votes >= rules.votes_per_sender || used.for_choice >= rules.votes_per_choice => Fate::Repeat,
        _ => Fate::Counted,
    }
}

impl Criteria<'_> {
    /// Whether a message with this fate must be remembered against a cap.
    #[inline]
    pub fn uses_a_vote(&self, fate: Fate) -> bool {
        fate == Fate::Counted && self.votes_per_sender.min(self.votes_per_choice) < usize::MAX
    }
}

/// The votes that one sender has used.
#[derive(Clone, Debug, Default)]
pub(super) struct Ballot {
    votes: usize,
    /// Filled only under a cap for each choice.
    for_choice: Vec<usize>,
}

impl Ballot {
    /// Decides the sender's next message, and uses a vote if it counts.
    #[inline]
    pub fn cast(&mut self, rules: &Criteria<'_>, message: Facts) -> Fate {
        let fate = decide(rules, message, Used { votes: self.votes, for_choice: self.votes_for(message.choice) });
        if let (Fate::Counted, Some(choice)) = (fate, message.choice) {
            self.votes += 1;
            if rules.votes_per_choice < usize::MAX {
                self.for_choice.resize(self.for_choice.len().max(choice.index() + 1), 0);
                self.for_choice[choice.index()] += 1;
            }
        }
        fate
    }

    #[inline]
    fn votes_for(&self, choice: Option<Choice>) -> usize {
        choice.and_then(|choice| self.for_choice.get(choice.index())).copied().unwrap_or(0)
    }

    /// Takes back a vote for `choice`.
    fn withdraw(&mut self, choice: Choice) {
        self.votes -= 1;
        if let Some(votes) = self.for_choice.get_mut(choice.index()) {
            *votes -= 1;
        }
    }

    /// Gives the sender all their votes back.
    #[inline]
    pub fn clear(&mut self) {
        self.votes = 0;
        self.for_choice.clear();
    }
}

/// One sender's votes as the closing time moves later, so that all closing times can be tried in one pass.
#[allow(dead_code, reason = "the review is about to use it")]
pub(crate) struct RunningBallot<'a> {
    criteria: Criteria<'a>,
    keep: Keep,
    /// The sender's votes in each of their groups. There is always a first one.
    groups: Vec<KeptVotes>,
}

/// What one more valid message does to its sender's votes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "the review is about to use it")]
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
    /// How many of the oldest votes for each choice in `order` have been withdrawn. Taking them out of
    /// the middle at once would cost time in proportion to the cap.
    withdrawn: Vec<usize>,
}

#[allow(dead_code, reason = "the review is about to use it")]
impl<'a> RunningBallot<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { criteria: Criteria { barred: &NOBODY, ..rules.criteria() }, keep: rules.keep, groups: Vec::new() }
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
        let sender = Some(crate::phone::CompleteForm(1));
        let message = Facts { status: Status::Received, is_copy: false, time: None, sender, choice: Some(choice) };
        let effect = match (kept.ballot.cast(&self.criteria, message), self.keep) {
            (Fate::Counted, _) => Effect::Counted,
            (_, Keep::First) => return Effect::Ignored,
            (_, Keep::Last) => {
                let is_choice_full = kept.ballot.votes_for(Some(choice)) >= self.criteria.votes_per_choice;
                let lost = if is_choice_full { kept.take_oldest_for(choice) } else { kept.take_oldest() };
                let Some(lost) = lost else { return Effect::Ignored };
                kept.ballot.withdraw(lost);
                kept.ballot.cast(&self.criteria, message);
                Effect::Replaces(lost.index())
            }
        };
        kept.order.push_back(choice);
        effect
    }
}

static NOBODY: std::sync::LazyLock<Barred> = std::sync::LazyLock::new(Barred::default);

impl KeptVotes {
    #[expect(clippy::unnecessary_wraps, reason = "it mirrors `take_oldest`")]
    fn take_oldest_for(&mut self, choice: Choice) -> Option<Choice> {
        self.withdrawn.resize(self.withdrawn.len().max(choice.index() + 1), 0);
        self.withdrawn[choice.index()] += 1;
        Some(choice)
    }

    fn take_oldest(&mut self) -> Option<Choice> {
        loop {
            let oldest = self.order.pop_front()?;
            match self.withdrawn.get_mut(oldest.index()) {
                Some(withdrawn @ 1..) => *withdrawn -= 1,
                _ => return Some(oldest),
            }
        }
    }
}
