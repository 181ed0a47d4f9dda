//! The answers of a count: the fate of each message, and what the fates add up to.

use std::num::NonZeroU8;

/// One of the choices, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice(pub NonZeroU8);

impl Choice {
    pub fn at(index: usize) -> Option<Self> {
        NonZeroU8::new(u8::try_from(index + 1).ok()?).map(Self)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0.get()) - 1
    }

    /// A choice or none in one byte: 0 is none.
    #[inline]
    pub fn to_byte(choice: Option<Self>) -> u8 {
        choice.map_or(0, |choice| choice.0.get())
    }

    #[inline]
    pub fn from_byte(byte: u8) -> Option<Self> {
        NonZeroU8::new(byte).map(Self)
    }
}

/// What became of a message: the first fate that applies, in the order of the manual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// A direction column marks it as sent, not received.
    NotReceived,
    /// Its time lies outside the voting window.
    OutsideWindow,
    /// Its sender is no subscriber, such as a name or a blank id, or is an invalid number that was skipped.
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
    /// There is a roll, and its sender is not on it.
    NotOnRoll,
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
        Self::NotOnRoll,
    ];

    /// Every fate, in the order in which they are tried.
    pub(crate) const TRIED: &[Self] = &[
        Self::NotReceived,
        Self::Filtered,
        Self::Duplicate,
        Self::OutsideWindow,
        Self::InvalidSender,
        Self::Barred,
        Self::NotOnRoll,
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
            Self::NotOnRoll => "not-on-roll",
        }
    }

    /// Whether a message with this fate makes its sender a participant.
    #[inline]
    pub(crate) const fn takes_part(self) -> bool {
        matches!(self, Self::InvalidContent | Self::Repeat | Self::Counted)
    }
}

/// The result of one poll, or of one group of its messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    votes: Vec<u64>,
    pub(crate) participants: u64,
    /// The fates of the messages that name no choice, and then of those that name each.
    fates: Vec<[u64; Fate::ALL.len()]>,
    pub(crate) groups: Vec<Group>,
}

/// The messages that have one value in each dimension of `Rules::by`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// The value in each dimension, or `None` where these messages have no value.
    pub key: Vec<Option<String>>,
    /// What became of them under all the rules of the poll.
    pub outcome: Outcome,
}

impl Outcome {
    pub(crate) fn empty(choices: u8) -> Self {
        let choices = usize::from(choices);
        let fates = vec![Default::default(); choices + 1];
        Self { votes: vec![0; choices], participants: 0, fates, groups: Vec::new() }
    }

    /// Adds one message.
    #[inline]
    pub(crate) fn record(&mut self, fate: Fate, choice: Option<Choice>) {
        self.fates[usize::from(Choice::to_byte(choice))][fate as usize] += 1;
        if let Some(choice) = choice {
            self.votes[choice.index()] += u64::from(fate == Fate::Counted);
        }
    }

    /// Adds the outcome among other senders.
    pub(crate) fn merge(&mut self, other: &Self) {
        let counts = self.votes.iter_mut().chain(self.fates.as_flattened_mut());
        for (count, more) in counts.zip(other.votes.iter().chain(other.fates.as_flattened())) {
            *count += more;
        }
        self.participants += other.participants;
    }

    /// The votes for each choice.
    #[must_use]
    pub fn votes(&self) -> &[u64] {
        &self.votes
    }

    /// Each choice's share of the votes, rounded down; all 0 if nothing was counted.
    pub fn percentages(&self) -> impl Iterator<Item = u64> {
        let total = self.messages(Fate::Counted);
        self.votes.iter().map(move |votes| (100 * votes).checked_div(total).unwrap_or(0))
    }

    /// The distinct senders, those without a valid message included.
    #[must_use]
    pub fn participants(&self) -> u64 {
        self.participants
    }

    /// How many messages met this fate.
    #[must_use]
    pub fn messages(&self, fate: Fate) -> u64 {
        self.fates.iter().map(|fates| fates[fate as usize]).sum()
    }

    /// How many of the messages that name the choice with this index met this fate.
    #[must_use]
    pub fn messages_for(&self, choice: usize, fate: Fate) -> u64 {
        self.fates[1..].get(choice).map_or(0, |fates| fates[fate as usize])
    }

    /// How many messages were read: the sum of all fates.
    #[must_use]
    pub fn total(&self) -> u64 {
        self.fates.as_flattened().iter().sum()
    }

    /// The groups that have messages, if the rules ask for groups. Their votes and fates add up to these.
    /// Their participants may not, since one sender can be in several.
    #[must_use]
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }
}
