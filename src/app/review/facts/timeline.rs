//! When the messages of a poll came.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use jiff::Timestamp;
use jiff::civil::Time;
use jiff::tz::TimeZone;

use crate::app::recount::{Decided, Fate, Ledger};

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
pub(in crate::app::review) struct Counts {
    pub messages: u32,
    inside_window: u32,
    counted: u32,
}

/// For each source, its messages by the second since 1970.
///
/// All threads share it. In a poll that lasts for days, a map for each would have an entry for nearly every message.
pub(super) struct Traffic(Mutex<Vec<HashMap<i64, Counts>>>);

/// A message that waits to be added to the [`Traffic`].
pub(super) struct Arrival {
    source: usize,
    second: i64,
    fate: Fate,
}

impl Arrival {
    /// How many a thread gathers before it takes the lock.
    pub const BATCH: usize = 4096;

    /// `None` for a message that has no time, or is none of this poll's.
    pub fn of(message: &Decided, source: usize) -> Option<Self> {
        let time = message.time.filter(|_| !matches!(message.fate, Fate::NotReceived | Fate::Filtered))?;
        Some(Self { source, second: time.as_second(), fate: message.fate })
    }
}

impl Traffic {
    pub fn new(ledger: &Ledger) -> Self {
        let sources = ledger.parts().iter().map(|part| part.source() + 1).max().unwrap_or(0);
        Self(Mutex::new(vec![HashMap::default(); sources]))
    }

    /// Takes all these arrivals.
    pub fn add(&self, arrivals: &mut Vec<Arrival>) {
        let mut sources = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for Arrival { source, second, fate } in arrivals.drain(..) {
            // A duplicate is no traffic, but its second is entered, because it shows that the source was not silent.
            let counts = sources[source].entry(second).or_default();
            if fate != Fate::Duplicate {
                counts.messages += 1;
                counts.inside_window += u32::from(fate != Fate::OutsideWindow);
                counts.counted += u32::from(fate == Fate::Counted);
            }
        }
    }

    /// A timeline for each source that has a message with a time.
    pub fn into_timelines(self, ledger: &Ledger) -> Vec<Timeline> {
        let sources = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut parts = vec![Vec::new(); sources.len()];
        for (index, part) in ledger.parts().iter().enumerate() {
            parts[part.source()].push(index);
        }
        let timeline = |(seconds, parts): (HashMap<_, _>, Vec<usize>)| {
            let mut seconds = Vec::from_iter(seconds);
            seconds.sort_unstable_by_key(|&(second, _)| second);
            let zone = ledger.parts()[parts[0]].time_zone();
            Timeline { resolution: resolution(&seconds, zone), parts, seconds }
        };
        sources.into_iter().zip(parts).filter(|(seconds, _)| !seconds.is_empty()).map(timeline).collect()
    }
}

/// The messages of one source over time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::app::review) struct Timeline {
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
