//! From a written time to an instant: calendars, time zones, and the order of day and month.

use std::ops::Range;

use calendrical_calculations::{gregorian, persian};
use jiff::Timestamp;
use jiff::civil::{self, Time};
use jiff::fmt::{rfc2822, strtime};
use jiff::tz::{Offset, TimeZone};

use super::ast::{Date, Stamp};
use super::grammar;
use super::settings::{Format, Moment};
use crate::diagnostic::{Code, Diagnostic, Spot, quote};
use crate::poll::Options;
use crate::poll::ast::Instant;
use crate::{Error, text};

/// No time is longer than this, in bytes.
const LONGEST: usize = 100;
const SOLAR_HIJRI: Range<i16> = 1300..1500;

/// A time that has been read.
#[derive(Clone, Copy, Debug)]
pub(in crate::poll) struct Read {
    /// The instant if the day stands first, and if the month does; at least one is there.
    pub instants: [Option<Instant>; 2],
    pub has_clock: bool,
}

/// Reads all the times of one poll.
#[derive(Debug)]
pub(in crate::poll) struct Clock {
    format: Option<Format>,
    zone: Option<TimeZone>,
    first_without_offset: Option<Spot>,
    any_with_offset: bool,
}

impl Clock {
    pub fn new(options: &Options) -> Self {
        let (format, zone) = (options.time_format.clone(), options.time_zone.clone());
        Self {
            format: format.map(|format| format.0),
            zone: zone.map(|zone| zone.0),
            first_without_offset: None,
            any_with_offset: false,
        }
    }

    pub fn window(&mut self, options: &Options) -> Result<Range<Instant>, Error> {
        let mut end = |flag: &str, moment: &Option<Moment>, open| {
            let Some(Moment { stamp, text }) = moment else { return Ok(open) };
            match self.resolve(*stamp, || Spot::on_command_line(flag, text)).map(|read| read.instants) {
                Ok([Some(one), Some(other)]) if one != other => {
                    Err("day and month could be swapped; write the year first")
                }
                Ok([one, other]) => one.or(other).ok_or("there is no such time"),
                Err(Code::AmbiguousClock) => Err(Code::AmbiguousClock.rule()),
                Err(_) => Err("there is no such time"),
            }
            .map_err(|why| Error::Usage(format!("{flag} {}: {why}", quote(text))))
        };
        let window = end("--from", &options.from, Instant::MIN)?..end("--until", &options.until, Instant::MAX)?;
        if window.is_empty() { Err(Error::Usage("--from must come before --until".into())) } else { Ok(window) }
    }

    /// Reads a cell.
    pub fn read(&mut self, cell: &[u8], spot: impl Fn() -> Spot) -> Result<Read, Code> {
        let cell = str::from_utf8(cell).map_err(|_| Code::InvalidTime)?;
        let stamp = match &self.format {
            Some(Format::Pattern(pattern)) => by_pattern(pattern, cell),
            _ => stamp(cell),
        };
        self.resolve(stamp.ok_or(Code::InvalidTime)?, spot)
    }

    /// The error for a cell that [`Clock::read`] refused with `code`.
    pub fn fault(&self, code: Code, cell: &[u8], spot: Spot) -> Diagnostic {
        let fault = Diagnostic::new(code, spot);
        let folded = fold(&String::from_utf8_lossy(cell));
        let (what, help) = match &self.format {
            _ if code == Code::AmbiguousClock => {
                return fault.advising(
                    "pass the offset that was in force, such as --time-zone +01:00, or export times with offsets",
                );
            }
            _ if cell.is_empty() => return fault.saying("this message has no time"),
            Some(Format::Pattern(_)) => ("does not match --time-format", "correct the cell or the pattern"),
            _ if grammar::serial(folded.as_bytes()) => {
                ("is a spreadsheet's day number", "format the column as a date with seconds, and save again")
            }
            _ if grammar::stamp(folded.as_bytes()).is_some() => {
                ("is no day of the calendar", "correct the cell, or check --time-format")
            }
            _ => ("is not a whole time in a known form", "pass --time-format with a pattern, such as '%d/%m/%y %H:%M'"),
        };
        fault.saying(format!("{} {what}", quote(cell))).advising(help)
    }

    /// The warning for a poll whose times are only partly in a known zone.
    pub fn assumed_utc(self) -> Option<Diagnostic> {
        let spot = self.first_without_offset.filter(|_| self.any_with_offset && self.zone.is_none())?;
        Some(Diagnostic::new(Code::AssumedUtc, spot).advising("pass --time-zone, even if it is UTC"))
    }

    fn resolve(&mut self, stamp: Stamp, spot: impl Fn() -> Spot) -> Result<Read, Code> {
        let (date, time, offset) = match stamp {
            Stamp::Civil { date, time, offset } => (date, time, offset),
            Stamp::Exact(timestamp) => {
                self.any_with_offset = true;
                return Ok(Read { instants: [Some(instant(timestamp)?); 2], has_clock: true });
            }
        };
        let at = |reading| self.locate(date.year, reading, time.unwrap_or_default(), offset);
        let [day_first, month_first] = date.readings;
        let results = match self.format {
            Some(Format::MonthFirst) => [at(month_first); 2],
            _ if self.format == Some(Format::DayFirst) || day_first == month_first => [at(day_first); 2],
            _ => date.readings.map(at),
        };
        match results {
            [Err(Code::AmbiguousClock), _] | [_, Err(Code::AmbiguousClock)] => return Err(Code::AmbiguousClock),
            [Err(code), Err(_)] => return Err(code),
            _ if offset.is_some() => self.any_with_offset = true,
            _ => _ = self.first_without_offset.get_or_insert_with(spot),
        }
        Ok(Read { instants: results.map(Result::ok), has_clock: time.is_some() })
    }

    fn locate(&self, year: i16, (month, day): (i8, i8), time: Time, offset: Option<Offset>) -> Result<Instant, Code> {
        let date = if SOLAR_HIJRI.contains(&year) {
            from_solar_hijri(year, month, day)
        } else {
            civil::Date::new(year, month, day).ok()
        };
        let local = date.ok_or(Code::InvalidTime)?.to_datetime(time);
        instant(match (offset, &self.zone) {
            (None, Some(zone)) => zone.to_ambiguous_timestamp(local).unambiguous().map_err(|_| Code::AmbiguousClock)?,
            _ => offset.unwrap_or(Offset::UTC).to_timestamp(local).map_err(|_| Code::InvalidTime)?,
        })
    }
}

/// Instants span the years 1678 to 2261.
fn instant(timestamp: Timestamp) -> Result<Instant, Code> {
    timestamp.as_nanosecond().try_into().map_err(|_| Code::InvalidTime)
}

fn from_solar_hijri(year: i16, month: i8, day: i8) -> Option<civil::Date> {
    let written = (i32::from(year), u8::try_from(month).ok()?, u8::try_from(day).ok()?);
    let fixed = persian::fixed_from_fast_persian(written.0, written.1.clamp(1, 12), written.2);
    // A day that the month does not have comes back as another.
    persian::fast_persian_from_fixed(fixed).ok().filter(|&back| back == written)?;
    let (year, month, day) = gregorian::gregorian_from_fixed(fixed).ok()?;
    civil::Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()
}

fn plain(text: &str) -> String {
    text::plain(text.trim()).take(LONGEST).map(|c| if c.is_whitespace() { ' ' } else { c }).collect()
}

fn fold(text: &str) -> String {
    let mut folded = plain(text);
    folded.make_ascii_lowercase();
    folded
}

/// A time in any of the forms that need no pattern.
pub(super) fn stamp(text: &str) -> Option<Stamp> {
    let folded = (text.len() <= LONGEST).then(|| fold(text))?;
    grammar::stamp(folded.as_bytes())
        .or_else(|| rfc2822::DateTimeParser::new().parse_timestamp(&folded).ok().map(Stamp::Exact))
}

fn by_pattern(pattern: &str, text: &str) -> Option<Stamp> {
    let fields = strtime::parse(pattern, (text.len() <= LONGEST).then(|| plain(text))?).ok()?;
    if fields.timestamp().is_some() || fields.iana_time_zone().is_some() {
        return fields
            .to_zoned_datetime()
            .map(|zoned| zoned.timestamp())
            .or(fields.to_timestamp())
            .ok()
            .map(Stamp::Exact);
    }
    let date = match (fields.year(), fields.month(), fields.day()) {
        (Some(year), Some(month), Some(day)) => Date::fixed(year, month, day),
        _ => fields.to_date().ok().map(|date| Date::fixed(date.year(), date.month(), date.day()))?,
    };
    let time = fields.to_time().ok()?;
    Some(Stamp::Civil { date, time: fields.hour().map(|_| time), offset: fields.offset() })
}

/// Whether a cell under an unknown header is a time. Of plain numbers, only those count that are
/// Unix times from 2001 to 2033: the rest are likelier to be phone numbers or identifiers.
pub(in crate::poll) fn is_time_like(cell: &[u8]) -> bool {
    let Some(cell) = str::from_utf8(cell).ok().filter(|cell| (4..=LONGEST).contains(&cell.len())) else { return false };
    match stamp(cell) {
        Some(Stamp::Exact(time)) if !cell.contains(' ') => (1_000_000_000..2_000_000_000).contains(&time.as_second()),
        Some(_) => true,
        None => cell.chars().any(|c| !text::is_digit(c)) && grammar::near_miss(fold(cell).as_bytes()),
    }
}

pub(in crate::poll) fn rfc3339(instant: Instant) -> String {
    Timestamp::from_nanosecond(instant.into()).map(|timestamp| timestamp.to_string()).unwrap_or_default()
}
