//! Where each stored message came from: its log or table, and its line.

use std::ops::Range;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::app::recount::layout::Origin;
use crate::app::recount::rules::span;
use crate::app::recount::sender::SenderKind;
use crate::app::time::Instant;
use crate::diagnostic::Diagnostic;

/// Stands for a time that is not there, in less space than an `Option`.
pub(super) const NO_TIME: Instant = Instant::MIN;

/// One log or table of a poll: a file, a sheet, or a member of an archive.
#[derive(Clone, Debug, Default)]
pub(crate) struct Part {
    /// `file`, `file#sheet` or `file#member`.
    pub name: Arc<str>,
    pub input: usize,
    pub input_name: Arc<str>,
    pub origin: Origin,
    pub sender_kind: SenderKind,
    pub time_zone: Option<TimeZone>,
    /// The names of a table's columns.
    pub header: Arc<[String]>,
    /// Whether the user has said which column holds the messages' ids.
    pub has_named_ids: bool,
    pub times: PartTimes,
    /// The question to ask if the order of the messages matters, because a part of their times is not read.
    pub order_question: Option<Diagnostic>,
    /// The question to ask if a vote hangs on the order of messages with one time, which the times are too coarse to show.
    pub tie_question: Option<Diagnostic>,
    /// A number from 0 that the parts of one `[[source]]` share. Other parts share one if they have the same header.
    pub source: usize,
    /// The indices of its messages.
    pub indices: Range<u32>,
}

/// What a part's reader learnt of its times once it had seen them all.
#[derive(Clone, Debug, Default)]
pub(crate) struct PartTimes {
    /// Whether messages with equal times arrived in the reverse of the rows' order.
    pub is_newest_first: bool,
    /// Whether a time that can mean two instants still can, so that an audit must show it as it was written.
    pub is_uncertain: bool,
    /// For the part's first messages, the time that replaces the stored one, or [`NO_TIME`].
    corrections: Vec<Instant>,
}

impl PartTimes {
    /// Replaces the time of the message at this position in the part. Positions must increase.
    pub fn correct(&mut self, position: usize, time: Instant) {
        self.corrections.resize(position, NO_TIME);
        self.corrections.push(time);
    }

    /// Adds the corrections of later messages, the first of which is at `start`.
    pub fn append(&mut self, start: usize, later: &Self) {
        if later.has_corrections() {
            self.corrections.resize(start, NO_TIME);
            self.corrections.extend(&later.corrections);
        }
    }

    pub(super) fn has_corrections(&self) -> bool {
        !self.corrections.is_empty()
    }
}

impl Part {
    /// How many messages it has.
    pub fn messages(&self) -> u64 {
        self.indices.len() as u64
    }

    /// Its value in [`Dimension::Source`](crate::app::recount::Dimension::Source).
    pub fn source_name(&self) -> &str {
        self.origin.name.as_deref().unwrap_or(&self.input_name)
    }

    /// The time to which its source narrows the vote. An open end is [`Timestamp::MIN`] or [`Timestamp::MAX`].
    pub fn span(&self) -> Range<Timestamp> {
        span(self.origin.from, self.origin.until)
    }

    /// The zone of its times that have no offset.
    pub fn time_zone(&self) -> &TimeZone {
        static UTC: TimeZone = TimeZone::UTC;
        self.time_zone.as_ref().unwrap_or(&UTC)
    }

    /// The time that replaces the stored one of the message with this index.
    #[inline]
    pub fn corrected_time(&self, index: u32) -> Option<Instant> {
        self.times.corrections.get((index - self.indices.start) as usize).copied().filter(|&time| time != NO_TIME)
    }

    /// From a message's index to its position in the order of arrival.
    pub(super) fn arrival(&self, index: u32) -> u32 {
        let Range { start, end } = self.indices;
        if self.times.is_newest_first { end - 1 - (index - start) } else { index }
    }
}

/// The line of every message, run-length encoded, since most stand on the line after the one before.
#[derive(Debug, Default)]
pub(super) struct LineNumbers {
    /// The index and line of the first message of each run.
    runs: Vec<(u32, u64)>,
    /// For each [`LineNumbers::STRIDE`] messages, how many runs began before them. This spares a binary search.
    skips: Vec<usize>,
}

impl LineNumbers {
    const STRIDE: u32 = 32;

    #[inline]
    pub fn push(&mut self, index: u32, line: u64) {
        if self.runs.last().is_none_or(|&(first, its_line)| its_line + u64::from(index - first) != line) {
            self.skips.resize((index / Self::STRIDE) as usize + 1, self.runs.len());
            self.runs.push((index, line));
        }
    }

    /// Adds the lines of later messages, the first of which has the index `start`.
    pub fn append(&mut self, start: u32, later: &Self) {
        for &(index, line) in &later.runs {
            self.push(start + index, line);
        }
    }

    #[inline]
    pub fn of(&self, index: u32) -> u64 {
        let before = self.skips.get((index / Self::STRIDE) as usize).copied().unwrap_or(self.runs.len());
        let begun = before + self.runs[before..].iter().take_while(|&&(first, _)| first <= index).count();
        self.runs[..begun].last().map_or(0, |&(first, line)| line + u64::from(index - first))
    }
}
