//! All that the tests know of a sender.

use jiff::Timestamp;

use crate::poll::{Decided, Fate, Ledger, Rules};

/// A sender with at least one counted vote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Voter {
    pub(super) number: u64,
    /// In microseconds since 1970.
    pub(super) time: i64,
    pub(super) votes: u32,
    pub(super) choice: u8,
    is_timed: bool,
}

impl Voter {
    /// The voters of a poll, in order of number.
    pub(super) fn all(ledger: &Ledger, rules: &Rules) -> Vec<Self> {
        let shards = ledger.fold(rules, Vec::new, |voters, messages| voters.extend(Self::of(messages)));
        let mut voters: Vec<_> = shards.into_iter().flatten().collect();
        voters.sort_unstable_by_key(|voter| voter.number);
        voters
    }

    fn of(messages: &[Decided]) -> Option<Self> {
        let first = messages.iter().find(|message| matches!(message.fate, Fate::Counted | Fate::Repeat))?;
        let votes = messages.iter().filter(|message| message.fate == Fate::Counted);
        let choices = votes.filter_map(|vote| u8::try_from(vote.choice?).ok());
        Some(Self {
            number: first.sender?.into(),
            time: first.time.map_or(0, Timestamp::as_microsecond),
            votes: choices.clone().count().try_into().unwrap_or(u32::MAX),
            choice: commonest(choices)?.0,
            is_timed: first.time.is_some(),
        })
    }

    /// The digits of their number's complete form.
    #[must_use]
    pub fn number(&self) -> u64 {
        self.number
    }

    /// When their first valid message came.
    #[must_use]
    pub fn time(&self) -> Option<Timestamp> {
        Timestamp::from_microsecond(self.time).ok().filter(|_| self.is_timed)
    }

    /// The choice that got most of their counted votes. Of equals, the one that got there first.
    #[must_use]
    pub fn choice(&self) -> usize {
        self.choice.into()
    }
}

/// The commonest of some choices, and how often it occurs. Of equals, the one that got there first.
pub(super) fn commonest(choices: impl Iterator<Item = u8>) -> Option<(u8, usize)> {
    // A poll has at most 99 choices.
    let mut counts = [0_u32; 100];
    choices.fold(None, |best, choice| {
        let count = counts.get_mut(usize::from(choice))?;
        *count += 1;
        best.filter(|&(_, most)| most >= *count as usize).or(Some((choice, *count as usize)))
    })
}
