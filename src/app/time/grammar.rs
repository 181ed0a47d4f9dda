//! The grammar of times: `grammar-notes/time.md`. It reads lower-case text with ASCII digits.

use std::ops::Range;

use jiff::civil::{self, Time, Weekday};
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while, take_while_m_n, take_while1};
use nom::combinator::{all_consuming, consumed, not, opt, peek, recognize, verify};
use nom::error::Error;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::ast::{Clock, Date, Stamp, WrittenZone, Year};
use crate::text;

type Parsed<'a, T> = IResult<&'a [u8], T>;

/// No time is longer than this, in bytes.
const LONGEST: usize = 160;

/// Bare digits are a time only in the years 2001 to 2037: as years, Unix seconds and spreadsheets' days.
pub(super) const YEARS: Range<i16> = 2001..2038;
const SECONDS: Range<i64> = 978_307_200..2_145_916_800;
const DAYS: Range<i64> = 36_892..50_406;
pub(super) const SOLAR_HIJRI: Range<i16> = 1300..1500;

const MONTHS: &str = "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";

/// `text` with ASCII digits and plain spaces, unless it is too long or no text.
pub(super) fn plain(text: &[u8]) -> Option<String> {
    let text = str::from_utf8(text).ok().filter(|text| text.len() <= LONGEST)?.trim();
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return Some(text.to_owned());
    }
    Some(text::plain(text).map(|c| if c.is_whitespace() { ' ' } else { c }).collect())
}

/// What `rule` makes of the whole of a cell.
pub(super) fn whole<T>(rule: fn(&[u8]) -> Parsed<'_, T>, text: &[u8]) -> Option<T> {
    let mut text = plain(text)?;
    text.make_ascii_lowercase();
    all_consuming(rule).parse(text.as_bytes()).ok().map(|(_, parsed)| parsed)
}

/// stamp = civil | asctime | compact | unix | day-number
pub(super) fn stamp(input: &[u8]) -> Parsed<'_, Stamp> {
    alt((all_consuming(civil), all_consuming(asctime), all_consuming(compact), all_consuming(unix), day_number))
        .parse(input)
}

/// civil = [ weekday ] date [ joint clock ]
fn civil(input: &[u8]) -> Parsed<'_, Stamp> {
    (opt(weekday), date, opt(preceded(joint, clock)))
        .map(|(weekday, date, clock)| Stamp::Civil { weekday, date, clock })
        .parse(input)
}

/// asctime = [ weekday ] month-name spaces DAY spaces clock spaces YEAR
fn asctime(input: &[u8]) -> Parsed<'_, Stamp> {
    (opt(weekday), month_name, spaces, digits(1, 2), spaces, clock, spaces, digits(4, 4))
        .map(|(weekday, month, _, day, _, clock, _, year)| Stamp::Civil {
            weekday,
            date: Date::fixed(year, month, day),
            clock: Some(clock),
        })
        .parse(input)
}

/// compact = YEAR MONTH DAY [ HOUR MINUTE [ SECOND ] ]
fn compact(input: &[u8]) -> Parsed<'_, Stamp> {
    let two = || digits::<i8>(2, 2);
    let time = (two(), two(), opt(two()))
        .map_opt(|(hour, minute, second)| Time::new(hour, minute, second.unwrap_or(0), 0).ok());
    // Twelve digits that begin with 13 or 14 are likelier to begin with a short year.
    let is_year = |year: &i16| YEARS.contains(year) || (SOLAR_HIJRI.contains(year) && input.len() != 12);
    (verify(digits(4, 4), is_year), verify(two(), |month| *month <= 12), verify(two(), |day| *day <= 31), opt(time))
        .map(|(year, month, day, time)| Stamp::Civil {
            weekday: None,
            date: Date::fixed(year, month, day),
            clock: time.map(|time| Clock { time, zone: None }),
        })
        .parse(input)
}

/// unix = ( SECONDS | MILLISECONDS | MICROSECONDS | NANOSECONDS ) [ fraction ]
fn unix(input: &[u8]) -> Parsed<'_, Stamp> {
    let scaled = |least, scale: i128| {
        (digits::<i128>(least, least + 1), opt(fraction))
            .map(move |(whole, part)| (whole * 1_000_000_000 + i128::from(part.unwrap_or(0))) / scale)
    };
    let timestamp = alt((scaled(18, 1_000_000_000), scaled(15, 1_000_000), scaled(12, 1000), scaled(9, 1)))
        .map_res(Timestamp::from_nanosecond);
    verify(timestamp, |time: &Timestamp| SECONDS.contains(&time.as_second())).map(Stamp::Exact).parse(input)
}

/// day-number = DAYS [ day-fraction ]
fn day_number(input: &[u8]) -> Parsed<'_, Stamp> {
    (verify(digits(5, 5), |days| DAYS.contains(days)), opt(day_fraction))
        .map_opt(|(days, part): (i64, _)| {
            let since = SignedDuration::from_hours(24 * days) + part.unwrap_or_default();
            let at = civil::date(1899, 12, 30).at(0, 0, 0, 0).checked_add(since).ok()?;
            let clock = part.map(|_| Clock { time: at.time(), zone: None });
            Some(Stamp::Civil { weekday: None, date: Date::fixed(at.year(), at.month(), at.day()), clock })
        })
        .parse(input)
}

/// day-fraction = fraction
///
/// To the nearest millisecond; or to the second, which is what was meant, if the digits are too few to say more.
fn day_fraction(input: &[u8]) -> Parsed<'_, SignedDuration> {
    let duration = |(text, billionths): (&[u8], i32)| {
        let unit = if text.len() > 8 { 1_000_000 } else { 1_000_000_000 };
        SignedDuration::from_nanos((i64::from(billionths) * 86_400 + unit / 2) / unit * unit)
    };
    consumed(fraction).map(duration).parse(input)
}

/// time-of-day = [ date joint ] clock | "0" [ day-fraction ]
///
/// A cell beside a date's. A spreadsheet or database may give it a date of its own, in 1970 or before.
pub(super) fn time_of_day(input: &[u8]) -> Parsed<'_, Clock> {
    let filler = verify(date, |date: &Date| matches!(date.year, Year::Full(1899..=1970)));
    let fraction =
        preceded(tag("0"), opt(day_fraction)).map_res(|part| Time::MIN.checked_add(part.unwrap_or_default()));
    alt((preceded(opt((filler, joint)), clock), fraction.map(|time| Clock { time, zone: None }))).parse(input)
}

/// date = YEAR date-mark MONTH date-mark DAY | YEAR MONTH DAY
///      | DAY-OR-MONTH date-mark DAY-OR-MONTH date-mark last-year
///      | DAY name-mark month-name name-mark last-year
///      | month-name spaces DAY [ "," ] spaces YEAR
fn date(input: &[u8]) -> Parsed<'_, Date> {
    let (year, small, two) = (|| digits(4, 4), || digits(1, 2), || digits(2, 2));
    alt((
        (year(), date_mark, small(), date_mark, small()).map(|(year, _, month, _, day)| Date::fixed(year, month, day)),
        (year(), two(), two(), peek(tag("t").or(tag(" ")))).map(|(year, month, day, _)| Date::fixed(year, month, day)),
        (small(), date_mark, small(), date_mark, last_year)
            .map(|(a, _, b, _, year)| Date { year, readings: [(b, a), (a, b)] }),
        (small(), name_mark, month_name, name_mark, last_year)
            .map(|(day, _, month, _, year)| Date { year, readings: [(month, day); 2] }),
        (month_name, spaces, small(), opt(tag(",")), spaces, year())
            .map(|(month, _, day, _, _, year)| Date::fixed(year, month, day)),
    ))
    .parse(input)
}

/// last-year = YEAR | SHORT-YEAR
fn last_year(input: &[u8]) -> Parsed<'_, Year> {
    alt((digits(4, 4).map(Year::Full), digits(2, 2).map(Year::Short))).parse(input)
}

/// date-mark = "-" | "/" | "."
fn date_mark(input: &[u8]) -> Parsed<'_, &[u8]> {
    alt((tag("-"), tag("/"), tag("."))).parse(input)
}

/// name-mark = date-mark | " " spaces
fn name_mark(input: &[u8]) -> Parsed<'_, &[u8]> {
    alt((date_mark, preceded(tag(" "), spaces))).parse(input)
}

/// month-name = ENGLISH-MONTH
fn month_name(input: &[u8]) -> Parsed<'_, i8> {
    position_in(MONTHS).parse(input)
}

/// weekday = ENGLISH-WEEKDAY [ "," ] spaces
fn weekday(input: &[u8]) -> Parsed<'_, Weekday> {
    terminated(position_in(WEEKDAYS).map_res(Weekday::from_monday_one_offset), (opt(tag(",")), spaces)).parse(input)
}

/// joint = "t" | [ "," ] spaces [ "at" spaces ]
fn joint(input: &[u8]) -> Parsed<'_, &[u8]> {
    alt((tag("t"), recognize((opt(tag(",")), spaces, opt((tag("at"), spaces)))))).parse(input)
}

/// clock = time [ spaces zone [ spaces comment ] ]
fn clock(input: &[u8]) -> Parsed<'_, Clock> {
    (time, opt(delimited(spaces, zone, opt((spaces, comment))))).map(|(time, zone)| Clock { time, zone }).parse(input)
}

/// time = ( HOUR ":" MINUTE [ ":" SECOND [ fraction ] ] | HOUR MINUTE [ SECOND [ fraction ] ] ) [ spaces half ]
fn time(input: &[u8]) -> Parsed<'_, Time> {
    let second = || (digits::<i8>(2, 2), opt(fraction));
    let extended = (digits(1, 2), preceded(tag(":"), digits(2, 2)), opt(preceded(tag(":"), second())));
    let basic = (digits(2, 2), digits(2, 2), opt(second()));
    let time = |((hour, minute, second), half): ((i8, i8, Option<_>), Option<i8>)| {
        let hour = match half {
            Some(half) if (1..=12).contains(&hour) => hour % 12 + half,
            Some(_) => return None,
            None => hour,
        };
        match second.unwrap_or_default() {
            // A leap second comes after all of the second before it.
            (60, _) => Time::new(hour, minute, 59, 999_999_999).ok(),
            (second, part) => Time::new(hour, minute, second, Option::unwrap_or(part, 0)).ok(),
        }
    };
    (alt((extended, basic)), opt(preceded(spaces, half))).map_opt(time).parse(input)
}

/// half = "am" | "a." spaces "m." | "ق.ظ" | "pm" | "p." spaces "m." | "ب.ظ"
///
/// The hours to add.
fn half(input: &[u8]) -> Parsed<'_, i8> {
    let dotted = |letter| recognize((tag(letter), spaces, tag("m.")));
    let morning = alt((tag("am"), dotted("a."), tag("ق.ظ"))).map(|_| 0);
    let afternoon = alt((tag("pm"), dotted("p."), tag("ب.ظ"))).map(|_| 12);
    terminated(morning.or(afternoon), not(letters)).parse(input)
}

/// zone = offset | ABBREVIATION
fn zone(input: &[u8]) -> Parsed<'_, WrittenZone> {
    let name = verify(letters, |name: &[u8]| (2..=5).contains(&name.len()));
    let padded = |name: &[u8]| std::array::from_fn(|at| name.get(at).copied().unwrap_or(0));
    alt((offset.map(WrittenZone::Offset), name.map(padded).map(WrittenZone::Abbreviation))).parse(input)
}

/// offset = [ "utc" | "gmt" ] ( "+" | "-" ) HOURS [ [ ":" ] MINUTES ] | "utc" | "gmt" | "z"
pub(super) fn offset(input: &[u8]) -> Parsed<'_, Offset> {
    let utc = || alt((tag("utc"), tag("gmt")));
    let sign = tag("+").map(|_| 1).or(tag("-").map(|_| -1));
    let minutes = preceded(opt(tag(":")), digits::<i32>(2, 2));
    let seconds = |(sign, hours, minutes): (i32, i32, Option<i32>)| {
        let minutes = minutes.unwrap_or(0);
        Offset::from_seconds(sign * (hours * 3600 + minutes * 60)).ok().filter(|_| minutes < 60)
    };
    let numeric = preceded(opt(utc()), (sign, digits(1, 2), opt(minutes))).map_opt(seconds);
    numeric.or(utc().or(tag("z")).map(|_| Offset::UTC)).parse(input)
}

/// comment = "(" { BYTE - ")" } ")" | "[" { BYTE - "]" } "]" | "utc"
fn comment(input: &[u8]) -> Parsed<'_, &[u8]> {
    let between = |opening, closing: &'static str| {
        delimited(tag(opening), take_till(|byte| closing.as_bytes() == [byte]), tag(closing))
    };
    alt((between("(", ")"), between("[", "]"), tag("utc"))).parse(input)
}

/// fraction = ( "." | "," ) DIGIT { DIGIT }
///
/// In billionths.
fn fraction(input: &[u8]) -> Parsed<'_, i32> {
    let billionths =
        |digits: &[u8]| (0..9).fold(0, |sum, at| sum * 10 + digits.get(at).map_or(0, |digit| i32::from(digit - b'0')));
    preceded(tag(".").or(tag(",")), take_while1(|byte: u8| byte.is_ascii_digit())).map(billionths).parse(input)
}

/// spaces = { " " }
fn spaces(input: &[u8]) -> Parsed<'_, &[u8]> {
    take_while(|byte| byte == b' ').parse(input)
}

fn letters(input: &[u8]) -> Parsed<'_, &[u8]> {
    take_while1(|byte: u8| byte.is_ascii_lowercase()).parse(input)
}

/// The place, from 1, of the one of `names` that begins with the next three or more letters.
fn position_in<'a>(names: &'static str) -> impl Parser<&'a [u8], Output = i8, Error = Error<&'a [u8]>> {
    let find = |word: &[u8]| {
        (1..).zip(names.split(' ')).find(|(_, name)| word.len() >= 3 && name.as_bytes().starts_with(word))
    };
    letters.map_opt(find).map(|(number, _)| number)
}

fn digits<'a, T: TryFrom<u64>>(
    least: usize,
    most: usize,
) -> impl Parser<&'a [u8], Output = T, Error = Error<&'a [u8]>> {
    let value = |digits: &[u8]| digits.iter().fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0')).try_into().ok();
    take_while_m_n(least, most, |byte: u8| byte.is_ascii_digit()).map_opt(value)
}
