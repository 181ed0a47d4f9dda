//! The answers of a recount.

use super::message::Choice;

/// What became of a message: the first of [`Fate::TRIED`] that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// A direction column marks it as sent, not received.
    NotReceived,
    /// Its time lies outside the voting window.
    OutsideWindow,
    /// Its sender is no subscriber, such as a name, or is an invalid number that was skipped.
    InvalidSender,
    /// Its content is not one of the choices.
    InvalidContent,
    /// Other messages used up the sender's votes.
    Repeat,
    /// It is a vote.
    Counted,
    /// Its row lacks a value that a filter asks for, or is a gateway's test or a call.
    Filtered,
    /// It is another record of a message that has been read already.
    Duplicate,
    /// Its sender is on the barred list.
    Barred,
}

impl Fate {
    /// Every fate, in the order of the output's columns. New ones are only ever added at the end.
    pub const ALL: &[Self] = &[
        Self::NotReceived,
        Self::OutsideWindow,
        Self::InvalidSender,
        Self::InvalidContent,
        Self::Repeat,
        Self::Counted,
        Self::Filtered,
        Self::Duplicate,
        Self::Barred,
    ];

    /// Every fate, in the order in which they are tried.
    pub const TRIED: &[Self] = &[
        Self::NotReceived,
        Self::Filtered,
        Self::Duplicate,
        Self::OutsideWindow,
        Self::InvalidSender,
        Self::Barred,
        Self::InvalidContent,
        Self::Repeat,
        Self::Counted,
    ];

    /// The stable name, such as `invalid-content`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::NotReceived => "not-received",
            Self::OutsideWindow => "outside-window",
            Self::InvalidSender => "invalid-sender",
            Self::InvalidContent => "invalid-content",
            Self::Repeat => "repeat",
            Self::Counted => "counted",
            Self::Filtered => "filtered",
            Self::Duplicate => "duplicate",
            Self::Barred => "barred",
        }
    }

    /// Whether a message with this fate makes its sender a participant.
    #[must_use]
    #[inline]
    pub const fn takes_part(self) -> bool {
        matches!(self, Self::InvalidContent | Self::Repeat | Self::Counted)
    }
}

/// The result of one poll.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    votes: Vec<u64>,
    pub(super) participants: u64,
    fates: [u64; Fate::ALL.len()],
}

impl Outcome {
    pub(super) fn empty(choices: usize) -> Self {
        Self { votes: vec![0; choices], participants: 0, fates: Default::default() }
    }

    /// Adds one message.
    #[inline]
    pub(super) fn record(&mut self, fate: Fate, choice: Option<Choice>) {
        self.fates[fate as usize] += 1;
        if let Some(choice) = choice {
            self.votes[choice.index()] += u64::from(fate == Fate::Counted);
        }
    }

    /// Adds the outcome among other senders.
    pub(super) fn add(&mut self, other: &Self) {
        let counts = self.votes.iter_mut().zip(&other.votes).chain(self.fates.iter_mut().zip(&other.fates));
        counts.for_each(|(count, more)| *count += more);
        self.participants += other.participants;
    }

    /// The votes for each choice.
    #[must_use]
    pub fn votes(&self) -> &[u64] {
        &self.votes
    }

    /// Each choice's share of the votes, rounded down; all 0 if nothing was counted.
    pub fn percentages(&self) -> impl Iterator<Item = u64> {
        self.votes.iter().map(|votes| (100 * votes).checked_div(self.messages(Fate::Counted)).unwrap_or(0))
    }

    /// The distinct senders, those without a valid message included.
    #[must_use]
    pub fn participants(&self) -> u64 {
        self.participants
    }

    /// How many messages met this fate.
    #[must_use]
    pub fn messages(&self, fate: Fate) -> u64 {
        self.fates[fate as usize]
    }

    /// How many messages were read: the sum of all fates.
    #[must_use]
    pub fn total(&self) -> u64 {
        self.fates.iter().sum()
    }
}
