//! Times as the show's own clock gave them.

use std::ops::Range;

use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

use super::phrase::figure;
use crate::app::review::facts::Facts;
use crate::diagnostic::pluralize;

const DATE: &str = "%-d %B %Y";

pub struct Clock {
    pub zone: TimeZone,
    /// Whether the messages have dates without a time of day, so that midnight means nothing.
    pub has_only_dates: bool,
    /// The day of all the votes, if there is one. Times on that day need no date.
    day: Option<Date>,
}

impl Clock {
    pub fn new(zone: TimeZone, facts: &Facts) -> Self {
        let with_votes = facts.minutes.iter().filter(|minute| minute.counted > 0);
        let mut days = with_votes.map(|minute| zone.to_datetime(minute.start).date());
        let day = days.next().filter(|&first| days.next_back().is_none_or(|last| last == first));
        Self { zone, has_only_dates: facts.has_only_dates, day }
    }

    /// `20:30`, with the seconds and the date if it needs them.
    pub fn short(&self, time: Timestamp) -> String {
        self.format(time, |time| format!("{}{}", hours(time), self.date(time)))
    }

    /// `20:30 GMT`, with the seconds and the date if it needs them.
    pub fn zoned(&self, time: Timestamp) -> String {
        self.format(time, |time| format!("{} {}{}", hours(time), zone_name(time), self.date(time)))
    }

    /// `20:30 GMT on 13 March 2026`
    pub fn full(&self, time: Timestamp) -> String {
        self.format(time, |time| format!("{} {} on {DATE}", hours(time), zone_name(time)))
    }

    /// `from 20:30 to 20:45 GMT`, with the seconds and the dates if it needs them.
    pub fn span(&self, start: Timestamp, end: Timestamp) -> String {
        format!("from {} to {}", self.short(start), self.zoned(end))
    }

    /// `between 20:30 and 20:45 GMT`, for something that happened at one of these times.
    pub fn between(&self, times: &Range<Timestamp>) -> String {
        if !self.has_only_dates {
            return format!("between {} and {}", self.short(times.start), self.zoned(times.end));
        }
        let last = times.end.checked_sub(SignedDuration::from_secs(1)).unwrap_or(times.end);
        match [times.start, last].map(|time| self.local(time).strftime(DATE).to_string()) {
            [first, last] if first == last => format!("on {first}"),
            [first, last] => format!("between {first} and {last}"),
        }
    }

    /// `20:30:00`, with the date if it needs one.
    pub fn exact(&self, time: Timestamp) -> String {
        let time = self.local(time);
        time.strftime(&format!("%H:%M:%S%.f{}", self.date(&time))).to_string()
    }

    /// `20:30:00 GMT`, with the date if it needs one.
    pub fn exact_zoned(&self, time: Timestamp) -> String {
        let time = self.local(time);
        time.strftime(&format!("%H:%M:%S%.f {}{}", zone_name(&time), self.date(&time))).to_string()
    }

    /// `Time (GMT), 13 March 2026`, for an axis that begins at `start`.
    pub fn axis_title(&self, start: Timestamp) -> String {
        let start = self.local(start);
        let from = if self.day == Some(start.date()) { "" } else { "from " };
        let quantity = if self.has_only_dates { "Date".into() } else { format!("Time ({})", zone_name(&start)) };
        start.strftime(&format!("{quantity}, {from}{DATE}")).to_string()
    }

    fn format(&self, time: Timestamp, pattern: impl Fn(&ZonedDateTime) -> String) -> String {
        let time = self.local(time);
        let is_date = self.has_only_dates && time.time() == Time::midnight();
        time.strftime(&if is_date { DATE.into() } else { pattern(&time) }).to_string()
    }

    fn local(&self, time: Timestamp) -> ZonedDateTime {
        time.to_zoned_datetime(self.zone.clone())
    }

    fn date(&self, time: &ZonedDateTime) -> String {
        if self.day == Some(time.date()) { String::new() } else { format!(" on {DATE}") }
    }
}

fn hours(time: &ZonedDateTime) -> &'static str {
    if time.second() == 0 && time.subsec_nanosecond() == 0 { "%H:%M" } else { "%H:%M:%S%.f" }
}

/// Many zones have no abbreviation, only an offset.
fn zone_name(time: &ZonedDateTime) -> &'static str {
    if time.strftime("%Z").to_string().starts_with(char::is_alphabetic) { "%Z" } else { "UTC%:z" }
}

/// `30 minutes` or `about 2 hours`: rounded, in the largest unit of which it has two or more, or exactly one.
pub fn length(duration: SignedDuration) -> String {
    let seconds = duration.as_secs().unsigned_abs();
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let (unit, name) =
        units.into_iter().find(|&(unit, _)| seconds >= 2 * unit || seconds == unit).unwrap_or((1, "second"));
    match seconds {
        0 => "less than a second".into(),
        _ if seconds.is_multiple_of(unit) => pluralize(figure(seconds / unit), name),
        _ => format!("about {}", pluralize(figure((seconds + unit / 2) / unit), name)),
    }
}
