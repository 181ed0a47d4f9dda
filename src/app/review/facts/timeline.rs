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
#[derive(Debug, Default)]
pub struct Minute {
    pub start: Timestamp,
    pub messages: u64,
    inside_window: u64,
    /// Those that counted, or were over the cap.
    pub valid: u64,
    pub counted: u64,
}

/// The busiest minute inside the voting window, among the sources that give a time of day. Ties go to the first.
#[derive(Clone, Copy, Debug)]
pub struct Peak {
    pub start: Timestamp,
    pub messages: u64,
    /// The median over all minutes inside the window that have a message.
    pub median: u64,
}

/// The messages of one second.
#[derive(Clone, Copy, Debug, Default)]
pub struct SecondCounts {
    pub messages: u32,
    inside_window: u32,
    valid: u32,
    counted: u32,
}

/// For each source, its messages by the second since 1970.
///
/// All threads share it. In a poll that lasts for days, a map for each would have an entry for nearly every message.
pub struct MessageCounts(Mutex<Vec<HashMap<i64, SecondCounts>>>);

/// A message that waits to be added to the [`MessageCounts`].
pub struct Arrival {
    source: usize,
    second: i64,
    fate: Fate,
}

impl Arrival {
    /// How many a thread gathers before it takes the lock.
    pub const BATCH: usize = 4096;

    /// `None` for a message that has no time, or is none of this poll's.
    pub fn of(message: &Decided, ledger: &Ledger) -> Option<Self> {
        if matches!(message.fate, Fate::NotReceived | Fate::Filtered) {
            return None;
        }
        let source = ledger.parts()[message.part].source;
        Some(Self { source, second: message.time?.as_second(), fate: message.fate })
    }
}

impl MessageCounts {
    pub fn new(ledger: &Ledger) -> Self {
        let sources = ledger.parts().iter().map(|part| part.source + 1).max().unwrap_or(0);
        Self(Mutex::new(vec![HashMap::default(); sources]))
    }

    /// Leaves `arrivals` empty.
    pub fn add(&self, arrivals: &mut Vec<Arrival>) {
        let mut sources = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for Arrival { source, second, fate } in arrivals.drain(..) {
            // A duplicate is not counted, but its second is entered, because it shows that the source was not silent.
            let counts = sources[source].entry(second).or_default();
            if fate != Fate::Duplicate {
                counts.messages += 1;
                counts.inside_window += u32::from(fate != Fate::OutsideWindow);
                counts.valid += u32::from(matches!(fate, Fate::Counted | Fate::Repeat));
                counts.counted += u32::from(fate == Fate::Counted);
            }
        }
    }

    /// A timeline for each source that has a message with a time.
    pub fn into_timelines(self, ledger: &Ledger) -> Vec<Timeline> {
        let sources = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut parts = vec![Vec::new(); sources.len()];
        for (index, part) in ledger.parts().iter().enumerate() {
            parts[part.source].push(index);
        }
        let mut timelines = Vec::new();
        for (seconds, parts) in sources.into_iter().zip(parts).filter(|(seconds, _)| !seconds.is_empty()) {
            let mut seconds = Vec::from_iter(seconds);
            seconds.sort_unstable_by_key(|&(second, _)| second);
            let resolution = resolution(&seconds, ledger.parts()[parts[0]].time_zone());
            timelines.push(Timeline { parts, resolution, seconds });
        }
        timelines
    }
}

/// The messages of one source over time.
#[derive(Debug)]
pub struct Timeline {
    /// The indices of its parts in the ledger.
    pub parts: Vec<usize>,
    /// How many seconds each of its times covers: a second, a minute or a day.
    pub resolution: i64,
    /// Each second since 1970 in which it has a row, in order.
    pub seconds: Vec<(i64, SecondCounts)>,
}

impl Timeline {
    pub fn has_clock(&self) -> bool {
        self.resolution < DAY
    }
}

/// The coarsest unit that all these times fit.
fn resolution(seconds: &[(i64, SecondCounts)], zone: &TimeZone) -> i64 {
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

/// The minutes in which these sources have a message, in order.
pub fn minutes<'a>(timelines: impl IntoIterator<Item = &'a Timeline>) -> Vec<Minute> {
    let mut minutes = BTreeMap::new();
    let seconds = timelines.into_iter().flat_map(|timeline| &timeline.seconds);
    for (second, counts) in seconds.filter(|(_, counts)| counts.messages > 0) {
        let Ok(start) = Timestamp::from_second(second - second.rem_euclid(MINUTE)) else { continue };
        let minute = minutes.entry(start).or_insert(Minute { start, ..Minute::default() });
        minute.messages += u64::from(counts.messages);
        minute.inside_window += u64::from(counts.inside_window);
        minute.valid += u64::from(counts.valid);
        minute.counted += u64::from(counts.counted);
    }
    minutes.into_values().collect()
}

pub fn peak(timelines: &[Timeline]) -> Option<Peak> {
    let mut minutes = minutes(timelines.iter().filter(|timeline| timeline.has_clock()));
    minutes.retain(|minute| minute.inside_window > 0);
    let &Minute { start, inside_window: messages, .. } =
        minutes.iter().min_by_key(|minute| Reverse(minute.inside_window))?;
    let middle = (minutes.len() - 1) / 2;
    let (_, median, _) = minutes.select_nth_unstable_by_key(middle, |minute| minute.inside_window);
    Some(Peak { start, messages, median: median.inside_window })
}
