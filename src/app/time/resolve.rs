//! From a written time to an instant: calendars, time zones, and the order of day and month.

use calendrical_calculations::{gregorian, persian};
use jiff::Timestamp;
use jiff::civil::{self, DateTime, Time};
use jiff::fmt::strtime;
use jiff::tz::{Offset, TimeZone};

use super::ast::{Clock, Date, Stamp, WrittenZone, Year};
use super::grammar::{self, SOLAR_HIJRI, YEARS};
use super::settings::{Moment, TimeFormat, Zone, is_real};
use crate::diagnostic::{Code, Diagnostic, Spot, quote};

/// Nanoseconds since 1970, which span the years 1678 to 2261.
pub(crate) type Instant = i64;

/// RFC 2822's names for zones, and their hours.
const NAMED_ZONES: [(&str, i8); 9] =
    [("ut", 0), ("edt", -4), ("est", -5), ("cdt", -5), ("cst", -6), ("mdt", -6), ("mst", -7), ("pdt", -7), ("pst", -8)];

/// Why a text is no instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Unreadable,
    NoSuchDay,
    NoSuchOffset,
    /// A Solar Hijri year that falls after 2037.
    LunarYear,
    ShortYear,
    UnknownZone,
    AmbiguousClock,
}

/// A time that has been read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resolved {
    /// The instant if the day stands first, and if the month does.
    pub readings: [Result<Instant, Fault>; 2],
    pub has_clock: bool,
    /// Whether neither the text nor the options say in which zone it is.
    pub assumes_utc: bool,
    /// The offset that it is written with.
    pub offset: Option<Offset>,
}

impl Resolved {
    /// The fault that it has however it is read.
    pub fn fault(&self) -> Option<Fault> {
        match self.readings {
            [Err(Fault::NoSuchDay), Err(fault)] | [Err(fault), Err(_)] => Some(fault),
            _ => None,
        }
    }
}

impl From<Fault> for Resolved {
    fn from(fault: Fault) -> Self {
        Self { readings: [Err(fault); 2], has_clock: false, assumes_utc: false, offset: None }
    }
}

/// Reads the times of one layout.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resolver<'a> {
    format: Option<&'a TimeFormat>,
    zone: Option<&'a TimeZone>,
}

impl<'a> Resolver<'a> {
    pub fn new(format: Option<&'a TimeFormat>, zone: Option<&'a Zone>) -> Self {
        Self { format, zone: zone.map(|zone| &zone.0) }
    }

    /// The same for a workbook's own times, to which no pattern applies.
    pub fn without_pattern(self) -> Self {
        Self { format: self.format.filter(|format| !matches!(format, TimeFormat::Pattern(_))), ..self }
    }

    pub fn moment(&self, moment: &Moment) -> Resolved {
        self.resolve(moment.stamp)
    }

    /// Reads a time that stands in one cell or in several. The last of several may name a zone.
    pub fn read(&self, cells: &[&[u8]]) -> Resolved {
        if let [time @ .., name] = cells
            && !time.is_empty()
            && let Some(zone) = zone_by_name(name)
        {
            return Resolver::new(self.format, Some(&zone)).read(time);
        }
        let stamp = match (self.format, cells) {
            (Some(TimeFormat::Pattern(pattern)), _) => by_pattern(pattern, &cells.join(&b' ')),
            (_, [cell]) => grammar::whole(grammar::stamp, cell),
            _ => joined(cells),
        };
        stamp.map_or(Fault::Unreadable.into(), |stamp| self.resolve(stamp))
    }

    /// The first instant of the day after the one that begins at `start`.
    pub fn end_of_day(&self, start: Instant) -> Option<Instant> {
        let zone = self.zone.cloned().unwrap_or(TimeZone::UTC);
        let next = zone.to_datetime(timestamp(start)).date().tomorrow().ok()?;
        instant(zone.to_timestamp(next.to_datetime(Time::MIN)).ok()?).ok()
    }

    /// The error for the `text` of a time.
    pub fn explain(&self, fault: Fault, text: &[u8], spot: Spot) -> Diagnostic {
        let (what, help) = match fault {
            Fault::AmbiguousClock => {
                let help =
                    "pass the offset that was in force, such as --time-zone +01:00, or export times with offsets";
                return Code::AmbiguousClock.at(spot).with_help(help);
            }
            _ if text.trim_ascii().is_empty() => {
                return Code::InvalidTime.at(spot).with_message("this message has no time");
            }
            Fault::NoSuchOffset => ("has an offset of more than 14 hours, which no time zone has", "correct the cell"),
            Fault::LunarYear => (
                "would be after 2037 as a Solar Hijri date, so it is probably a lunar one",
                "export the times in the Gregorian or the Solar Hijri calendar",
            ),
            _ if matches!(self.format, Some(TimeFormat::Pattern(_))) => {
                ("does not match --time-format", "correct the cell or the format")
            }
            Fault::NoSuchDay => ("is no day of the calendar", "correct the cell, or check --time-format"),
            Fault::ShortYear => (
                "has two digits for its year, which could stand at either end",
                "pass --time-format dmy, mdy or a strftime format",
            ),
            Fault::UnknownZone => (
                "names a zone that is not known by that name",
                "pass --time-zone with the place that has this time, such as Africa/Nairobi for EAT",
            ),
            Fault::Unreadable if grammar::whole(grammar::time_of_day, text).is_some() && text.contains(&b':') => (
                "has no date",
                "if the date has a column of its own, pass --time-column twice: the date's, then this one",
            ),
            Fault::Unreadable => (
                "is not a whole time in a known form",
                "pass --time-format with a strftime format, such as '%d/%m/%y %H:%M'; or --time-column none to count in the order of the rows",
            ),
        };
        Code::InvalidTime.at(spot).with_message(format!("{} {what}", quote(text))).with_help(help)
    }

    fn resolve(&self, stamp: Stamp) -> Resolved {
        let (weekday, date, clock) = match stamp {
            Stamp::Civil { weekday, date, clock } => (weekday, date, clock),
            Stamp::Exact(time) => {
                return Resolved { readings: [instant(time); 2], has_clock: true, assumes_utc: false, offset: None };
            }
        };
        let zone = clock.and_then(|clock| clock.zone);
        let [day_first, month_first] = date.readings;
        let is_ordered = matches!(self.format, Some(TimeFormat::DayFirst | TimeFormat::MonthFirst));
        let year = match date.year {
            Year::Full(year) => year,
            // A weekday, or RFC 2822's zone, shows the order too.
            Year::Short(year) if is_ordered || (day_first == month_first && (weekday.is_some() || zone.is_some())) => {
                i16::from(year) + if year < 50 { 2000 } else { 1900 }
            }
            Year::Short(_) => return Fault::ShortYear.into(),
        };
        let at = |(month, day)| {
            let date = calendar_date(year, month, day).ok_or(Fault::NoSuchDay)?;
            if weekday.is_some_and(|weekday| weekday != date.weekday()) {
                return Err(Fault::NoSuchDay);
            }
            if SOLAR_HIJRI.contains(&year) && date.year() >= YEARS.end {
                return Err(Fault::LunarYear);
            }
            instant(self.in_zone(date.to_datetime(clock.unwrap_or_default().time), zone)?)
        };
        let readings = match self.format {
            Some(TimeFormat::MonthFirst) => [at(month_first); 2],
            _ if is_ordered || day_first == month_first => [at(day_first); 2],
            _ => date.readings.map(at),
        };
        let offset = if let Some(WrittenZone::Offset(offset)) = zone { Some(offset) } else { None };
        Resolved { readings, has_clock: clock.is_some(), assumes_utc: zone.is_none() && self.zone.is_none(), offset }
    }

    fn in_zone(&self, local: DateTime, written: Option<WrittenZone>) -> Result<Timestamp, Fault> {
        let fixed = |offset: Offset| offset.to_timestamp(local).map_err(|_| Fault::NoSuchDay);
        match (written, self.zone) {
            (Some(WrittenZone::Offset(offset)), _) if is_real(offset) => fixed(offset),
            (Some(WrittenZone::Offset(_)), _) => Err(Fault::NoSuchOffset),
            (None, None) => fixed(Offset::UTC),
            (None, Some(zone)) => zone.to_ambiguous_timestamp(local).unambiguous().map_err(|_| Fault::AmbiguousClock),
            (Some(WrittenZone::Abbreviation(name)), zone) => {
                let name = str::from_utf8(&name).unwrap_or_default().trim_end_matches('\0');
                // The zone of the options comes first: China's CST is not Chicago's.
                if let Some(time) = zone.and_then(|zone| under_abbreviation(zone, name, local)) {
                    return Ok(time);
                }
                let (_, hours) = NAMED_ZONES.into_iter().find(|&(known, _)| known == name).ok_or(Fault::UnknownZone)?;
                fixed(Offset::constant(hours))
            }
        }
    }
}

/// The instant at which the clocks of `zone` showed `local`, if its time then had this abbreviation.
fn under_abbreviation(zone: &TimeZone, name: &str, local: DateTime) -> Option<Timestamp> {
    let both = zone.to_ambiguous_timestamp(local);
    [both.earlier(), both.later()].into_iter().flatten().find(|&time| {
        zone.to_datetime(time) == local && zone.to_offset_info(time).abbreviation().eq_ignore_ascii_case(name)
    })
}

pub(crate) fn instant(timestamp: Timestamp) -> Result<Instant, Fault> {
    timestamp.as_nanosecond().try_into().map_err(|_| Fault::NoSuchDay)
}

pub(crate) fn timestamp(instant: Instant) -> Timestamp {
    let (seconds, nanoseconds) = (instant / 1_000_000_000, (instant % 1_000_000_000) as i32);
    Timestamp::new(seconds, nanoseconds).unwrap_or_default()
}

fn calendar_date(year: i16, month: i8, day: i8) -> Option<civil::Date> {
    if SOLAR_HIJRI.contains(&year) {
        from_solar_hijri(year, month, day)
    } else {
        civil::Date::new(year, month, day).ok()
    }
}

fn from_solar_hijri(year: i16, month: i8, day: i8) -> Option<civil::Date> {
    let written = (i32::from(year), u8::try_from(month).ok()?, u8::try_from(day).ok()?);
    let fixed = persian::fixed_from_fast_persian(written.0, written.1.clamp(1, 12), written.2);
    // A day that the month does not have comes back as another.
    if persian::fast_persian_from_fixed(fixed).ok()? != written {
        return None;
    }
    let (year, month, day) = gregorian::gregorian_from_fixed(fixed).ok()?;
    civil::Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()
}

/// The zone that a cell such as `Europe/London` names.
pub(crate) fn zone_by_name(cell: &[u8]) -> Option<Zone> {
    let name = str::from_utf8(cell).ok().filter(|name| name.contains('/'))?;
    TimeZone::get(name).ok().map(Zone)
}

/// A date, alone or with midnight, at the time of day that the other cells give; or a time with what they add to it.
fn joined(cells: &[&[u8]]) -> Option<Stamp> {
    let (first, others) = cells.split_first().filter(|(_, others)| !others.concat().is_empty())?;
    let Stamp::Civil { weekday, date, clock: own } = grammar::whole(grammar::stamp, first)? else { return None };
    match (own.unwrap_or_default(), grammar::whole(grammar::time_of_day, &others.join(&b' '))) {
        (Clock { time: Time::MIN, zone }, Some(clock)) => {
            Some(Stamp::Civil { weekday, date, clock: Some(Clock { zone: clock.zone.or(zone), ..clock }) })
        }
        _ => grammar::whole(grammar::stamp, &cells.join(&b' ')),
    }
}

fn by_pattern(pattern: &str, text: &[u8]) -> Option<Stamp> {
    let fields = strtime::parse(pattern, grammar::plain(text)?).ok()?;
    if fields.timestamp().is_some() || fields.iana_time_zone().is_some() {
        let time = fields.to_zoned_datetime().map(|zoned| zoned.timestamp()).or(fields.to_timestamp());
        return time.ok().map(Stamp::Exact);
    }
    let date = match (fields.year(), fields.month(), fields.day()) {
        (Some(year), Some(month), Some(day)) => Date::fixed(year, month, day),
        _ => fields.to_date().ok().map(|date| Date::fixed(date.year(), date.month(), date.day()))?,
    };
    let clock = Clock { time: fields.to_time().ok()?, zone: fields.offset().map(WrittenZone::Offset) };
    let has_clock = fields.hour().is_some() || clock.zone.is_some();
    Some(Stamp::Civil { weekday: None, date, clock: if has_clock { Some(clock) } else { None } })
}
