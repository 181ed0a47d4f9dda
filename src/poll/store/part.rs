//! The stretch of a poll's messages that one log or table gave, and which way it runs.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::time::Instant;

/// One log or table of a poll: a file, a sheet, or a member of an archive.
#[derive(Clone, Debug)]
pub struct Part {
    pub(in crate::poll) name: Arc<str>,
    pub(super) input: usize,
    /// The indices of its messages.
    pub(in crate::poll) messages: Range<u32>,
    pub(in crate::poll) dates: Dates,
    /// If the day stands first, and if the month does.
    pub(super) trends: [Trend; 2],
}

impl Part {
    /// `file`, `file#sheet` or `file#member`.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The index of the input that it is in.
    #[must_use]
    pub fn input(&self) -> usize {
        self.input
    }

    /// How many messages it has.
    #[must_use]
    pub fn messages(&self) -> u64 {
        (self.messages.end - self.messages.start).into()
    }

    /// From a message's index to its place in the order of arrival, or back.
    #[inline]
    pub(super) fn reorder(&self, index: u32, month_first: bool) -> u32 {
        let Range { start, end } = self.messages;
        if self.trends[usize::from(month_first)].is_newest_first() { end - 1 - (index - start) } else { index }
    }
}

/// What a table shows of the order of day and month in its dates.
#[derive(Clone, Debug, Default)]
pub(in crate::poll) enum Dates {
    /// The day stands first, or the question does not arise.
    #[default]
    DayFirst,
    MonthFirst,
    /// Either could; this is the error to give if it matters.
    Open(Diagnostic),
}

/// How often some times step back, and how often forward.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trend {
    ends: Option<(Instant, Instant)>,
    falls: u64,
    rises: u64,
}

impl Trend {
    #[inline]
    pub fn push(&mut self, time: Option<Instant>) {
        self.append(Self { ends: time.map(|time| (time, time)), falls: 0, rises: 0 });
    }

    #[inline]
    pub fn append(&mut self, later: Self) {
        let Some((next, last)) = later.ends else { return };
        let (first, before) = self.ends.unwrap_or((next, next));
        self.falls += later.falls + u64::from(next < before);
        self.rises += later.rises + u64::from(next > before);
        self.ends = Some((first, last));
    }

    /// Whether nine in ten steps go back in time. Gateways that sort by one time and export another
    /// leave a few rows out of place.
    #[inline]
    fn is_newest_first(&self) -> bool {
        self.falls > 0 && self.falls >= 9 * self.rises
    }
}
