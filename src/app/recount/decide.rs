//! The rule of the poll: [`decide`] gives a message its fate, and a [`Ballot`] applies it to one sender's messages.

use std::collections::VecDeque;
use std::ops::Range;

use super::message::{Choice, Status};
use super::outcome::Fate;
use super::rules::{Keep, Rules, VoteLimit, instants};
use super::sender::{Sender, SenderList};
use crate::app::time::Instant;

/// All that decides a message's fate, except for the sender's other votes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts<'a> {
    pub status: Status,
    pub is_duplicate: bool,
    /// Whether it came outside the time in which its own source took votes.
    pub is_source_closed: bool,
    pub time: Option<Instant>,
    pub sender: Option<Sender<'a>>,
    pub choice: Option<Choice>,
}

impl<'a> Facts<'a> {
    /// A message of which nothing else is known, as in a log.
    #[inline]
    pub fn plain(sender: Option<Sender<'a>>, choice: Option<Choice>) -> Self {
        Self { status: Status::Received, is_duplicate: false, is_source_closed: false, time: None, sender, choice }
    }
}

/// What becomes of `message`, given the votes that its sender has used.
#[inline]
fn decide(rules: &Criteria<'_>, message: Facts<'_>, used: &Ballot) -> Fate {
    match message {
        Facts { status: Status::NotReceived, .. } => Fate::NotReceived,
        Facts { status: Status::Filtered, .. } => Fate::Filtered,
        Facts { is_duplicate: true, .. } => Fate::Duplicate,
        Facts { is_source_closed: true, .. } => Fate::OutsideWindow,
        Facts { time: Some(time), .. } if !rules.is_open_at(time) => Fate::OutsideWindow,
        Facts { sender: None, .. } => Fate::InvalidSender,
        Facts { sender: Some(sender), .. } if rules.barred.is_some_and(|list| list.includes(sender)) => Fate::Barred,
        Facts { sender: Some(sender), .. } if rules.roll.is_some_and(|list| !list.includes(sender)) => Fate::NotOnRoll,
        Facts { choice: None, .. } => Fate::InvalidContent,
        _ if used.votes >= rules.votes_per_sender => Fate::Repeat,
        Facts { choice: Some(choice), .. } if used.is_full_for(rules, choice) => Fate::Repeat,
        _ => Fate::Counted,
    }
}

/// The [`Rules`] in the form in which [`decide`] needs them.
#[derive(Clone, Debug)]
pub(crate) struct Criteria<'a> {
    spans: Vec<Range<Instant>>,
    barred: Option<&'a SenderList>,
    roll: Option<&'a SenderList>,
    /// [`usize::MAX`] where there is no cap.
    votes_per_sender: usize,
    votes_per_choice: Option<usize>,
}

impl<'a> Criteria<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let cap = |limit: VoteLimit| limit.get().map(usize::from);
        Self {
            spans: rules.spans().iter().map(instants).collect(),
            barred: Some(&rules.barred).filter(|list| !list.is_empty()),
            roll: rules.roll.as_ref(),
            votes_per_sender: cap(rules.votes_per_sender).unwrap_or(usize::MAX),
            votes_per_choice: cap(rules.votes_per_choice),
        }
    }

    #[inline]
    pub fn is_open_at(&self, time: Instant) -> bool {
        self.spans.iter().any(|span| span.contains(&time))
    }
}

/// The votes that one sender has used.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ballot {
    votes: usize,
    /// This is filled only under a cap for each choice, so that other ballots allocate nothing.
    for_choice: Vec<usize>,
}

impl Ballot {
    /// The ballot of a sender who has used so many votes, under rules without a cap for each choice.
    #[inline]
    pub fn with_votes(votes: usize) -> Self {
        Self { votes, for_choice: Vec::new() }
    }

    /// Decides the sender's next message, and uses a vote if it counts. The messages must come in the
    /// order in which they count: newest first if the last are kept.
    #[inline(always)] // In a log's count, most of the rule then folds away.
    pub fn cast(&mut self, rules: &Criteria<'_>, message: Facts<'_>) -> Fate {
        let fate = decide(rules, message, self);
        if let (Fate::Counted, Some(choice)) = (fate, message.choice) {
            self.votes += 1;
            if rules.votes_per_choice.is_some() {
                *counter_of(&mut self.for_choice, choice) += 1;
            }
        }
        fate
    }

    #[inline]
    pub fn votes(&self) -> usize {
        self.votes
    }

    /// Whether the cap for each choice allows no further vote for this one.
    #[inline]
    pub fn is_full_for(&self, rules: &Criteria<'_>, choice: Choice) -> bool {
        rules.votes_per_choice.is_some_and(|cap| self.votes_for(choice) >= cap)
    }

    /// The votes used for one choice. They are known only under a cap for each choice, and are otherwise 0.
    #[inline]
    pub fn votes_for(&self, choice: Choice) -> usize {
        self.for_choice.get(choice.index()).copied().unwrap_or(0)
    }

    /// Gives the sender all their votes back.
    #[inline]
    pub fn clear(&mut self) {
        self.votes = 0;
        self.for_choice.clear();
    }

    fn withdraw(&mut self, choice: Choice) {
        self.votes -= 1;
        if let Some(votes) = self.for_choice.get_mut(choice.index()) {
            *votes -= 1;
        }
    }
}

fn counter_of(counters: &mut Vec<usize>, choice: Choice) -> &mut usize {
    counters.resize(counters.len().max(choice.index() + 1), 0);
    &mut counters[choice.index()]
}

/// One sender's ballots as the closing time moves later, so that all closing times can be tried in one pass.
pub(crate) struct RunningBallot<'a> {
    criteria: Criteria<'a>,
    keep: Keep,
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

impl<'a> RunningBallot<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        // It is given only valid messages, whose senders have passed the lists.
        let criteria = Criteria { barred: None, roll: None, ..Criteria::new(rules) };
        Self { criteria, keep: rules.keep, groups: Vec::new() }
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
        let message = Facts::plain(Some(Sender::Id(b"")), Some(choice));
        let effect = match (kept.ballot.cast(&self.criteria, message), self.keep) {
            (Fate::Counted, _) => Effect::Counted,
            (_, Keep::First) => return Effect::Ignored,
            (_, Keep::Last) => {
                let lost = kept.make_room(&self.criteria, choice);
                kept.ballot.cast(&self.criteria, message);
                Effect::Replaces(lost.index())
            }
        };
        kept.order.push_back(choice);
        effect
    }
}

impl KeptVotes {
    /// Withdraws the oldest vote that stands in the way of one for `choice`, and tells what it was for.
    fn make_room(&mut self, rules: &Criteria<'_>, choice: Choice) -> Choice {
        let mut lost = choice;
        if self.ballot.is_full_for(rules, choice) {
            *counter_of(&mut self.withdrawn, choice) += 1;
        } else {
            while let Some(oldest) = self.order.pop_front() {
                lost = oldest;
                match counter_of(&mut self.withdrawn, oldest) {
                    0 => break,
                    withdrawn => *withdrawn -= 1,
                }
            }
        }
        self.ballot.withdraw(lost);
        lost
    }
}
