//! A time as it was written.

use jiff::Timestamp;
use jiff::civil::{Time, Weekday};
use jiff::tz::Offset;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stamp {
    /// One instant, whatever the settings.
    Exact(Timestamp),
    Civil {
        weekday: Option<Weekday>,
        date: Date,
        clock: Option<Clock>,
    },
}

/// The numbers of a date, not yet checked against any calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Date {
    pub year: Year,
    /// Month and day if the day stands first, and if the month does. They are equal where the text shows the order.
    pub readings: [(i8, i8); 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Year {
    Full(i16),
    /// Two digits at the end of a date, which could as well be its day.
    Short(i8),
}

/// A time of day, and the zone that stands with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Clock {
    pub time: Time,
    pub zone: Option<WrittenZone>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WrittenZone {
    Offset(Offset),
    /// Lower-case letters, and then zeros.
    Abbreviation([u8; 5]),
}

impl Date {
    pub fn fixed(year: i16, month: i8, day: i8) -> Self {
        Self { year: Year::Full(year), readings: [(month, day); 2] }
    }
}
