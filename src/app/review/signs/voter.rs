//! What the tests know of a sender, and the runs of senders that they flag.

use std::ops::Range;

use jiff::Timestamp;

use crate::app::recount::{Decided, Fate};

/// A sender with a phone number and at least one counted vote.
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
    /// The voter who sent these messages, if the sender has a phone number and a counted vote.
    pub(super) fn of(messages: &[Decided]) -> Option<Self> {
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

    /// The choice that got most of their counted votes. In a tie, it is the one that reached that count first.
    #[must_use]
    pub fn choice(&self) -> usize {
        self.choice.into()
    }
}

/// The commonest of some choices, and how often it occurs. In a tie, it is the one that reached that count first.
pub(super) fn commonest(choices: impl Iterator<Item = u8>) -> Option<(u8, usize)> {
    // A poll has at most 99 choices.
    let mut counts = [0_u32; 100];
    choices.fold(None, |best, choice| {
        let count = counts.get_mut(usize::from(choice))?;
        *count += 1;
        best.filter(|&(_, most)| most >= *count as usize).or(Some((choice, *count as usize)))
    })
}

/// Voters who are adjacent in order of number, of whom a test flags those with one choice.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Segment {
    /// Their indices in the list of voters.
    pub indices: Range<usize>,
    pub choice: u8,
    /// The natural logarithm of the test's p-value.
    pub ln_p: f64,
}

impl Segment {
    /// Extends this segment to the end of a `later` one, and keeps the smaller p-value.
    pub fn extend(&mut self, later: &Self) {
        self.indices.end = self.indices.end.max(later.indices.end);
        self.ln_p = self.ln_p.min(later.ln_p);
    }
}

/// Joins overlapping segments that have the same choice. The result is sorted by choice, and then by index.
pub(super) fn union(mut segments: Vec<Segment>) -> Vec<Segment> {
    segments.sort_by_key(|segment| (segment.choice, segment.indices.start));
    segments.dedup_by(|next, kept| {
        let overlaps = next.choice == kept.choice && next.indices.start < kept.indices.end;
        if overlaps {
            kept.extend(next);
        }
        overlaps
    });
    segments
}

/// The segments of `sorted`, which is a result of [`union`], that overlap `other` and have its choice.
pub(super) fn overlapping<'a>(sorted: &'a [Segment], other: &Segment) -> &'a [Segment] {
    let start = sorted.partition_point(|one| (one.choice, one.indices.end) <= (other.choice, other.indices.start));
    let end = sorted.partition_point(|one| (one.choice, one.indices.start) < (other.choice, other.indices.end));
    &sorted[start..end]
}
