//! The answers of a recount.

use crate::phone::CompleteForm;

/// What became of a message: the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// A direction column marks it as sent, not received.
    NotReceived,
    /// Its time lies outside the voting window.
    OutsideWindow,
    /// Its sender is a name, is empty, or is an invalid number that was skipped.
    InvalidSender,
    /// Its content is not one of the choices.
    InvalidContent,
    /// Other messages used up the sender's votes.
    Repeat,
    /// It is a vote.
    Counted,
}

impl Fate {
    /// Every fate, in the order in which they are tried.
    pub const ALL: &[Self] = &[
        Self::NotReceived,
        Self::OutsideWindow,
        Self::InvalidSender,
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
        }
    }
}

/// The result of one poll.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub(super) votes: Vec<u64>,
    pub(super) participants: u64,
    pub(super) fates: [u64; Fate::ALL.len()],
}

impl Outcome {
    pub(super) fn empty(choices: usize) -> Self {
        Self { votes: vec![0; choices], participants: 0, fates: Default::default() }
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

/// One message and its fate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<'a> {
    /// The name of its input.
    pub file: &'a str,
    /// The line on which it begins.
    pub line: u64,
    /// Its time in RFC 3339 and UTC; as written if that could mean more than one instant, or none.
    pub time: Option<&'a str>,
    /// The sender as written.
    pub sender: &'a [u8],
    /// The sender's complete form, if it is a valid number.
    pub complete: Option<CompleteForm>,
    /// The content as written.
    pub content: &'a [u8],
    /// The label of the choice that the content names, whether or not it counted.
    pub choice: Option<&'a str>,
    /// What became of it.
    pub fate: Fate,
    /// For a repeat, the file and line of a message that counted instead.
    pub counted_instead: Option<(&'a str, u64)>,
}

/// What a recount reports, and only of polls that were read whole and without an error.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// With [`Options::audit`](super::Options::audit): a message of the next poll, in input order.
    Message(Record<'a>),
    /// A poll's result.
    Poll(&'a Outcome),
}
