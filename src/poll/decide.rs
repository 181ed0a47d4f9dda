//! The rule of the poll: [`decide`] gives a message its fate, and a [`Ballot`] applies it to one sender's messages.

use super::outcome::{Choice, Fate};

/// How many of a sender's valid messages count. The default is the contest's rule: four choices, and the first vote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Criteria {
    /// How many choices there are.
    pub choices: u8,
    /// How many votes a sender has, or `None` if there is no cap.
    pub votes_per_sender: Option<u16>,
    /// How many of them may be for one choice, or `None` if all may.
    pub votes_per_choice: Option<u16>,
    /// Which messages count, when not all do.
    pub keep: Keep,
    /// Whether a message with an invalid sender is set aside, and is no error.
    pub skip_invalid: bool,
}

impl Default for Criteria {
    fn default() -> Self {
        Self { choices: 4, votes_per_sender: Some(1), votes_per_choice: None, keep: Keep::First, skip_invalid: false }
    }
}

/// Which of a sender's valid messages count, when not all do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
    /// The earliest.
    #[default]
    First,
    /// The latest.
    Last,
}

/// All that decides a message's fate, except for the sender's other votes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    pub status: Status,
    pub is_duplicate: bool,
    /// Whether it came while voting was open.
    pub is_in_time: bool,
    pub sender: Eligibility,
    /// The choice that its text names.
    pub choice: Option<Choice>,
}

/// What the other columns of a table's row say of its message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Received,
    NotReceived,
    /// It was received, but lacks a value that a filter asks for.
    Filtered,
}

/// Whether a sender may vote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Eligibility {
    Invalid,
    Barred,
    NotOnRoll,
    Eligible,
}

impl Eligibility {
    #[inline]
    pub fn by_lists(is_barred: bool, is_on_roll: bool) -> Self {
        match (is_barred, is_on_roll) {
            (true, _) => Self::Barred,
            (false, false) => Self::NotOnRoll,
            (false, true) => Self::Eligible,
        }
    }
}

impl Facts {
    /// A message that has only a sender and a text, as in a contest file or a log.
    #[inline]
    pub fn plain(sender: Eligibility, choice: Option<Choice>) -> Self {
        Self { status: Status::Received, is_duplicate: false, is_in_time: true, sender, choice }
    }
}

/// What becomes of `message`, given the votes that its sender has used. The first line that applies decides.
#[inline]
fn decide(criteria: Criteria, message: Facts, used: &Ballot) -> Fate {
    match message {
        Facts { status: Status::NotReceived, .. } => Fate::NotReceived,
        Facts { status: Status::Filtered, .. } => Fate::Filtered,
        Facts { is_duplicate: true, .. } => Fate::Duplicate,
        Facts { is_in_time: false, .. } => Fate::OutsideWindow,
        Facts { sender: Eligibility::Invalid, .. } => Fate::InvalidSender,
        Facts { sender: Eligibility::Barred, .. } => Fate::Barred,
        Facts { sender: Eligibility::NotOnRoll, .. } => Fate::NotOnRoll,
        Facts { choice: None, .. } => Fate::InvalidContent,
        Facts { choice: Some(choice), .. } if used.is_full(criteria) || used.is_full_for(criteria, choice) => {
            Fate::Repeat
        }
        Facts { choice: Some(_), .. } => Fate::Counted,
    }
}

/// The votes that one sender has used.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ballot {
    pub votes: usize,
    /// The votes for each choice. They are kept only under a cap for each choice, so other ballots allocate nothing.
    pub for_choice: Vec<usize>,
}

impl Ballot {
    /// Decides the sender's next message, and uses a vote if it counts. The messages must come in the
    /// order in which they count: newest first if the last are kept.
    #[inline]
    pub fn cast(&mut self, criteria: Criteria, message: Facts) -> Fate {
        let fate = decide(criteria, message, self);
        if let (Fate::Counted, Some(choice)) = (fate, message.choice) {
            self.votes += 1;
            if criteria.votes_per_choice.is_some() {
                self.for_choice.resize(criteria.choices.into(), 0);
                self.for_choice[choice.index()] += 1;
            }
        }
        fate
    }

    #[inline]
    fn is_full(&self, criteria: Criteria) -> bool {
        criteria.votes_per_sender.is_some_and(|cap| self.votes >= cap.into())
    }

    #[inline]
    pub fn is_full_for(&self, criteria: Criteria, choice: Choice) -> bool {
        criteria.votes_per_choice.is_some_and(|cap| self.votes_for(choice) >= cap.into())
    }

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
}
