//! Times as the show's own clock gave them.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use tallygram::review::facts::Minute;

use super::phrase::amount;

pub struct Clock {
    pub zone: TimeZone,
    /// The day of all the votes, if there is one. Its times need no date.
    pub day: Option<Date>,
}

impl Clock {
    pub fn new(zone: TimeZone, minutes: &[Minute]) -> Self {
        let mut days =
            minutes.iter().filter(|minute| minute.counted > 0).map(|minute| zone.to_datetime(minute.start).date());
        let day = days.next().filter(|&first| days.next_back().is_none_or(|last| last == first));
        Self { zone, day }
    }

    /// `20:30`, with seconds if it has any, and never a date.
    pub fn time(&self, time: Timestamp) -> String {
        let time = self.local(time);
        time.strftime(if time.second() == 0 { "%H:%M" } else { "%H:%M:%S" }).to_string()
    }

    /// `20:30`, or with as much of the seconds and the date as it needs.
    pub fn short(&self, time: Timestamp) -> String {
        let time = self.local(time);
        time.strftime(&format!("{}{}", Self::hours(&time), self.date(&time))).to_string()
    }

    /// `20:30 GMT`, or with as much of the seconds and the date as it needs.
    pub fn zoned(&self, time: Timestamp) -> String {
        let time = self.local(time);
        time.strftime(&format!("{} {}{}", Self::hours(&time), Self::zone_name(&time), self.date(&time))).to_string()
    }

    /// `20:30:00`, with the date if it needs one.
    pub fn exact(&self, time: Timestamp) -> String {
        let time = self.local(time);
        time.strftime(&format!("%H:%M:%S%.f{}", self.date(&time))).to_string()
    }

    /// `20:30:00 GMT`, with the date if it needs one.
    pub fn exact_zoned(&self, time: Timestamp) -> String {
        let time = self.local(time);
        time.strftime(&format!("%H:%M:%S%.f {}{}", Self::zone_name(&time), self.date(&time))).to_string()
    }

    /// `20:30 GMT on 13 March 2026`
    pub fn full(&self, time: Timestamp) -> String {
        Self { zone: self.zone.clone(), day: None }.zoned(time)
    }

    /// `Time (GMT), 13 March 2026`, for an axis that begins at `start`.
    pub fn axis(&self, start: Timestamp) -> String {
        let start = self.local(start);
        let from = if self.day == Some(start.date()) { "" } else { "from " };
        start.strftime(&format!("Time ({}), {from}%-d %B %Y", Self::zone_name(&start))).to_string()
    }

    fn local(&self, time: Timestamp) -> ZonedDateTime {
        time.to_zoned_datetime(self.zone.clone())
    }

    fn hours(time: &ZonedDateTime) -> &'static str {
        if (time.second(), time.subsec_nanosecond()) == (0, 0) { "%H:%M" } else { "%H:%M:%S%.f" }
    }

    fn date(&self, time: &ZonedDateTime) -> &'static str {
        if self.day == Some(time.date()) { "" } else { " on %-d %B %Y" }
    }

    /// Many zones have no letters, only an offset.
    fn zone_name(time: &ZonedDateTime) -> &'static str {
        if time.strftime("%Z").to_string().starts_with(char::is_alphabetic) { "%Z" } else { "UTC%:z" }
    }
}

/// `30 minutes`: to the nearest of the largest unit that it has two of.
pub fn length(duration: SignedDuration) -> String {
    let seconds = duration.as_secs().unsigned_abs();
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let (unit, name) =
        units.into_iter().find(|&(unit, _)| seconds >= 2 * unit || seconds == unit).unwrap_or((1, "second"));
    match seconds {
        0 => "less than a second".into(),
        _ if seconds.is_multiple_of(unit) => amount(seconds / unit, name),
        _ => format!("about {}", amount((seconds + unit / 2) / unit, name)),
    }
}
