//! The options that are about time, as they are written on a command line.

use std::fmt;
use std::str::FromStr;

use jiff::tz::{Offset, TimeZone};

use super::ast::Stamp;
use super::grammar;
use crate::app::error::Error;

/// A time zone: parsed from an IANA name such as `Asia/Tehran`, or an offset such as `+03:30`.
#[derive(Clone, Debug)]
pub struct Zone(pub(super) TimeZone);

impl From<Zone> for TimeZone {
    fn from(zone: Zone) -> Self {
        zone.0
    }
}

impl FromStr for Zone {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(offset) = grammar::whole(grammar::offset, text.as_bytes())
            && is_real(offset)
        {
            return Ok(Self(TimeZone::fixed(offset)));
        }
        let unknown = "no such time zone is known here; give a name such as Asia/Tehran, or an offset such as +03:30";
        TimeZone::get(text).map(Self).map_err(|_| Error::Usage(unknown.into()))
    }
}

/// Whether some time zone could have this offset. None is more than 14 hours from UTC.
pub(super) fn is_real(offset: Offset) -> bool {
    offset.seconds().abs() <= 14 * 3600
}

/// How to read a table's times: parsed from `dmy`, `mdy`, or a `strftime` format such as `%d/%m/%y %H:%M`.
#[derive(Clone, Debug)]
pub enum TimeFormat {
    /// `dmy`.
    DayFirst,
    /// `mdy`.
    MonthFirst,
    /// A `strftime` format.
    Pattern(String),
}

impl FromStr for TimeFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "dmy" => Ok(Self::DayFirst),
            "mdy" => Ok(Self::MonthFirst),
            _ if text.contains('%') => Ok(Self::Pattern(text.into())),
            _ => Err(Error::Usage("give dmy, mdy, or a strftime format such as '%d/%m/%y %H:%M'".into())),
        }
    }
}

/// An end of the voting window: parsed from any time that a table may hold.
#[derive(Clone, Debug)]
pub struct Moment {
    pub(super) stamp: Stamp,
    text: String,
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl FromStr for Moment {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let stamp = grammar::whole(grammar::stamp, text.as_bytes())
            .ok_or_else(|| Error::Usage("give a time such as 2026-03-13T19:40Z".into()))?;
        Ok(Self { stamp, text: text.into() })
    }
}
