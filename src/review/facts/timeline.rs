//! When the messages of a poll came.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;
use jiff::Timestamp;
use jiff::civil::Time;
use jiff::tz::TimeZone;

use crate::poll::{Decided, Fate, Ledger, Part};

const MINUTE: i64 = 60;
const DAY: i64 = 24 * 60 * MINUTE;

/// The messages of one minute. Rows that were sent, filtered out or duplicates are not among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minute {
    /// When it begins.
    pub start: Timestamp,
    /// How many messages came, whether or not they count.
    pub messages: u64,
    /// How many of them are votes.
    pub counted: u64,
}

/// The busiest minute inside the voting window. Of several, it is the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Peak {
    /// When it begins.
    pub start: Timestamp,
    /// How many messages came in it.
    pub messages: u64,
    /// The median over all minutes inside the window that have a message.
    pub median: u64,
}

/// The messages of one second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::review) struct Counts {
    pub messages: u32,
    inside_window: u32,
    counted: u32,
}

/// For each source, its messages by the second since 1970.
pub(super) struct Traffic(Vec<HashMap<i64, Counts>>);

impl Traffic {
    pub fn new(ledger: &Ledger) -> Self {
        let sources = ledger.parts().iter().map(|part| part.source() + 1).max().unwrap_or(0);
        Self(vec![HashMap::default(); sources])
    }

    pub fn add(&mut self, part: &Part, message: &Decided) {
        let Some(time) = message.time.filter(|_| !matches!(message.fate, Fate::NotReceived | Fate::Filtered)) else {
            return;
        };
        // A duplicate is no traffic, but its second is still entered, because it shows that the source was not silent.
        let counts = self.0[part.source()].entry(time.as_second()).or_default();
        if message.fate != Fate::Duplicate {
            counts.messages += 1;
            counts.inside_window += u32::from(message.fate != Fate::OutsideWindow);
            counts.counted += u32::from(message.fate == Fate::Counted);
        }
    }

    pub fn merge(&mut self, other: Self) {
        for (seconds, more) in self.0.iter_mut().zip(other.0) {
            for (second, more) in more {
                let counts = seconds.entry(second).or_default();
                counts.messages += more.messages;
                counts.inside_window += more.inside_window;
                counts.counted += more.counted;
            }
        }
    }

    /// A timeline for each source that has a message with a time.
    pub fn into_timelines(self, ledger: &Ledger) -> Vec<Timeline> {
        let mut parts = vec![Vec::new(); self.0.len()];
        for (index, part) in ledger.parts().iter().enumerate() {
            parts[part.source()].push(index);
        }
        let timeline = |(seconds, parts): (HashMap<_, _>, Vec<usize>)| {
            let mut seconds = Vec::from_iter(seconds);
            seconds.sort_unstable_by_key(|&(second, _)| second);
            let zone = ledger.parts()[parts[0]].time_zone();
            Timeline { resolution: resolution(&seconds, zone), parts, seconds }
        };
        self.0.into_iter().zip(parts).filter(|(seconds, _)| !seconds.is_empty()).map(timeline).collect()
    }
}

/// The messages of one source over time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::review) struct Timeline {
    /// The indices of its parts in the ledger.
    pub parts: Vec<usize>,
    /// How many seconds each of its times covers: a second, a minute or a day.
    pub resolution: i64,
    /// Each second since 1970 in which it has a row, in order.
    pub seconds: Vec<(i64, Counts)>,
}

impl Timeline {
    pub(super) fn has_clock(&self) -> bool {
        self.resolution < DAY
    }
}

/// The coarsest unit that all these times fit.
fn resolution(seconds: &[(i64, Counts)], zone: &TimeZone) -> i64 {
    let is_midnight =
        |second| Timestamp::from_second(second).is_ok_and(|time| zone.to_datetime(time).time() == Time::midnight());
    if seconds.iter().all(|&(second, _)| is_midnight(second)) {
        DAY
    } else if seconds.iter().all(|(second, _)| second % MINUTE == 0) {
        MINUTE
    } else {
        1
    }
}

/// The minutes that have a message, in order.
pub(super) fn minutes(timelines: &[Timeline]) -> Vec<Minute> {
    let counted = by_minute(timelines.iter(), |counts| counts.counted);
    let minute = |(start, messages)| Minute { start, messages, counted: counted.get(&start).copied().unwrap_or(0) };
    by_minute(timelines.iter(), |counts| counts.messages).into_iter().map(minute).collect()
}

pub(super) fn peak(timelines: &[Timeline]) -> Option<Peak> {
    let minutes = by_minute(timelines.iter().filter(|timeline| timeline.has_clock()), |counts| counts.inside_window);
    let (&start, &messages) = minutes.iter().min_by_key(|&(_, messages)| Reverse(messages))?;
    let mut counts: Vec<_> = minutes.values().copied().collect();
    Some(Peak { start, messages, median: *counts.select_nth_unstable((minutes.len() - 1) / 2).1 })
}

/// The sums of one count over each minute, where they are not zero.
fn by_minute<'a>(timelines: impl Iterator<Item = &'a Timeline>, count: fn(&Counts) -> u32) -> BTreeMap<Timestamp, u64> {
    let mut minutes = BTreeMap::new();
    for (second, counts) in timelines.flat_map(|timeline| &timeline.seconds).filter(|(_, counts)| count(counts) > 0) {
        if let Ok(start) = Timestamp::from_second(second - second.rem_euclid(MINUTE)) {
            *minutes.entry(start).or_default() += u64::from(count(counts));
        }
    }
    minutes
}
