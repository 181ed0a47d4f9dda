//! A table's times under both orders of day and month, until its last row has shown which is meant.

use crate::app::recount::message::Time;
use crate::app::recount::store::PartTimes;
use crate::app::time::Instant;
use crate::diagnostic::Diagnostic;

/// What a table shows of the order of day and month in its dates.
#[derive(Clone, Debug, Default)]
pub(super) enum DateOrder {
    /// The day stands first, or the question does not arise.
    #[default]
    DayFirst,
    MonthFirst,
    /// Either could; this is the error to give if it matters.
    Unknown(Diagnostic),
}

/// A table that was stored with the day first, although the month could stand first.
#[derive(Debug)]
pub(crate) struct AmbiguousDates {
    pub part: usize,
    /// The part's times under the order that is not in the store.
    pub other: PartTimes,
    pub fault: Diagnostic,
}

/// The times of consecutive messages.
#[derive(Debug, Default)]
pub(super) struct Timeline {
    len: usize,
    day_first: Trend,
    month_first: Trend,
    /// What must be corrected if the month stands first.
    corrected: PartTimes,
}

/// A part's times under one order of day and month.
pub(super) struct OrderedTimes {
    pub times: PartTimes,
    /// The earliest and the latest.
    pub extent: Option<[Instant; 2]>,
}

impl Timeline {
    #[inline]
    pub fn push(&mut self, time: &Time<'_>) {
        if let Some(month_first) = time.alternative() {
            self.corrected.correct(self.len, month_first);
        }
        self.day_first.push(time.readings[0]);
        self.month_first.push(time.readings[1]);
        self.len += 1;
    }

    pub fn merge(&mut self, later: &Self) {
        self.corrected.append(self.len, &later.corrected);
        self.day_first.merge(later.day_first);
        self.month_first.merge(later.month_first);
        self.len += later.len;
    }

    /// The times with the day first, and with the month first.
    pub fn readings(self) -> [OrderedTimes; 2] {
        [(self.day_first, PartTimes::default()), (self.month_first, self.corrected)].map(|(trend, mut times)| {
            times.is_newest_first = trend.is_newest_first();
            OrderedTimes { times, extent: trend.ends.map(|ends| [ends.earliest, ends.latest]) }
        })
    }
}

/// How often some times step back, and how often forward.
#[derive(Clone, Copy, Debug, Default)]
struct Trend {
    ends: Option<Ends>,
    falls: u64,
    rises: u64,
}

#[derive(Clone, Copy, Debug)]
struct Ends {
    first: Instant,
    last: Instant,
    earliest: Instant,
    latest: Instant,
}

impl Trend {
    #[inline]
    fn push(&mut self, time: Option<Instant>) {
        if time != self.ends.map(|ends| ends.last) {
            let ends = time.map(|time| Ends { first: time, last: time, earliest: time, latest: time });
            self.merge(Self { ends, falls: 0, rises: 0 });
        }
    }

    #[inline]
    fn merge(&mut self, later: Self) {
        let Some(next) = later.ends else { return };
        let ends = self.ends.get_or_insert(Ends { last: next.first, ..next });
        self.falls += later.falls + u64::from(next.first < ends.last);
        self.rises += later.rises + u64::from(next.first > ends.last);
        ends.last = next.last;
        ends.earliest = ends.earliest.min(next.earliest);
        ends.latest = ends.latest.max(next.latest);
    }

    /// Whether nine in ten steps go back in time. Gateways that sort by one time and export another leave
    /// a few rows out of place.
    fn is_newest_first(&self) -> bool {
        self.falls > 0 && self.falls >= 9 * self.rises
    }
}
