//! A time as it was written.

use jiff::Timestamp;
use jiff::civil::Time;
use jiff::tz::Offset;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stamp {
    /// One instant, whatever the settings.
    Exact(Timestamp),
    Civil {
        date: Date,
        time: Option<Time>,
        offset: Option<Offset>,
    },
}

/// The numbers of a date, not yet checked against any calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Date {
    pub year: i16,
    /// Month and day if the day stands first, and if the month does. Alike where the text tells.
    pub readings: [(i8, i8); 2],
}

impl Date {
    pub fn fixed(year: i16, month: i8, day: i8) -> Self {
        Self { year, readings: [(month, day); 2] }
    }
}
