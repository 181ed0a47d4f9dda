//! What the tests know of a sender, and the runs of senders that they flag.

use std::ops::Range;

use jiff::Timestamp;

use crate::app::recount::{Decided, Fate};

/// A sender with a phone number and at least one counted vote.
#[derive(Debug)]
pub struct Voter {
    /// The digits of their number's complete form.
    pub number: u64,
    /// When their first valid message came, counted from 1970; or 0 in a poll without times.
    pub microsecond: i64,
    pub votes: u32,
    /// The choice that got most of their counted votes.
    pub choice: u8,
    pub is_timed: bool,
}

impl Voter {
    /// The voter who sent these messages, if the sender has a phone number and a counted vote.
    pub fn of(messages: &[Decided]) -> Option<Self> {
        let first = messages.iter().find(|message| matches!(message.fate, Fate::Counted | Fate::Repeat))?;
        let votes = messages.iter().filter(|message| message.fate == Fate::Counted);
        let choices = votes.filter_map(|vote| u8::try_from(vote.choice?).ok());
        Some(Self {
            number: first.sender?.into(),
            microsecond: first.time.map_or(0, Timestamp::as_microsecond),
            votes: choices.clone().count().try_into().unwrap_or(u32::MAX),
            choice: commonest(choices)?.0,
            is_timed: first.time.is_some(),
        })
    }

    pub fn time(&self) -> Option<Timestamp> {
        if self.is_timed { Timestamp::from_microsecond(self.microsecond).ok() } else { None }
    }
}

/// The commonest of some choices, and how often it occurs. In a tie, it is the one that reached that count first.
pub fn commonest(choices: impl Iterator<Item = u8>) -> Option<(u8, usize)> {
    // A poll has at most 99 choices.
    let mut counts = [0_u32; 100];
    let (mut leader, mut most) = (None, 0);
    for choice in choices {
        let count = counts.get_mut(usize::from(choice))?;
        *count += 1;
        if *count > most {
            (leader, most) = (Some(choice), *count);
        }
    }
    Some((leader?, most as usize))
}

/// Voters who are adjacent in order of number, of whom a test flags those with one choice.
#[derive(Clone)]
pub struct Segment {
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
pub fn union(mut segments: Vec<Segment>) -> Vec<Segment> {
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
pub fn overlapping<'a>(sorted: &'a [Segment], other: &Segment) -> &'a [Segment] {
    let start = sorted.partition_point(|one| (one.choice, one.indices.end) <= (other.choice, other.indices.start));
    let end = sorted.partition_point(|one| (one.choice, one.indices.start) < (other.choice, other.indices.end));
    &sorted[start..end]
}
