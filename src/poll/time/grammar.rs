//! The grammar of times: `grammar-notes/time.md`. It reads lower-case text with ASCII digits.

use jiff::Timestamp;
use jiff::civil::Time;
use jiff::tz::Offset;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while_m_n, take_while1};
use nom::combinator::{all_consuming, opt, peek, recognize};
use nom::error::Error;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::ast::{Date, Stamp};

type Parsed<'a, T> = IResult<&'a [u8], T>;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// stamp = civil | unix
pub(super) fn stamp(input: &[u8]) -> Option<Stamp> {
    alt((all_consuming(civil), all_consuming(unix))).parse(input).ok().map(|(_, stamp)| stamp)
}

/// near-miss = ( short-date | clock | serial ) { any byte }
///
/// What is plainly a time, though not one that can be read without a guess.
pub(super) fn near_miss(input: &[u8]) -> bool {
    let short_date = (digits::<u8>(1, 2), date_mark, digits::<u8>(1, 2), date_mark, digits::<u8>(2, 2));
    let ends = |rest: &[u8]| rest.first().is_none_or(|&byte| byte == b' ');
    alt((recognize(short_date), recognize(date), recognize(clock))).parse(input).is_ok_and(|(rest, _)| ends(rest))
        || serial(input)
}

/// serial = 5 digits ( "." | "," ) digits: a spreadsheet's count of days, from the year 2000 to 2064
pub(super) fn serial(input: &[u8]) -> bool {
    all_consuming((digits::<u32>(5, 5), fraction))
        .parse(input)
        .is_ok_and(|(_, (days, _))| (36_526..60_000).contains(&days))
}

/// unix = 9 or 10 digits [ fraction ] | 12 or 13 digits [ fraction ]
fn unix(input: &[u8]) -> Parsed<'_, Stamp> {
    let scaled = |least, scale: i128| {
        (digits::<i128>(least, least + 1), opt(fraction))
            .map(move |(whole, part)| (whole * 1_000_000_000 + i128::from(part.unwrap_or(0))) / scale)
    };
    alt((scaled(12, 1000), scaled(9, 1))).map_res(Timestamp::from_nanosecond).map(Stamp::Exact).parse(input)
}

/// civil = date [ ( "t" | [ "," ] spaces ) clock [ spaces offset ] ]
fn civil(input: &[u8]) -> Parsed<'_, Stamp> {
    let joint = alt((tag("t"), recognize((opt(tag(",")), spaces))));
    let (rest, date) = date(input)?;
    let (rest, time) = opt((preceded(joint, clock), opt(preceded(spaces, offset)))).parse(rest)?;
    Ok((rest, Stamp::Civil { date, time: time.map(|(time, _)| time), offset: time.and_then(|(_, offset)| offset) }))
}

/// date = year mark month mark day | day-or-month mark day-or-month mark year
///      | day mark month-name mark year | month-name " " day [ "," ] " " year | year month day
fn date(input: &[u8]) -> Parsed<'_, Date> {
    let (year, small, two) = (|| digits(4, 4), || digits(1, 2), || digits(2, 2));
    let named_mark = || date_mark.or(tag(" "));
    alt((
        (year(), date_mark, small(), date_mark, small()).map(|(year, _, month, _, day)| Date::fixed(year, month, day)),
        (small(), date_mark, small(), date_mark, year())
            .map(|(a, _, b, _, year)| Date { year, readings: [(b, a), (a, b)] }),
        (small(), named_mark(), month_name, named_mark(), year())
            .map(|(day, _, month, _, year)| Date::fixed(year, month, day)),
        (month_name, spaces, small(), opt(tag(",")), spaces, year())
            .map(|(month, _, day, _, _, year)| Date::fixed(year, month, day)),
        (year(), two(), two(), peek(tag("t"))).map(|(year, month, day, _)| Date::fixed(year, month, day)),
    ))
    .parse(input)
}

/// date-mark = "-" | "/" | "."
fn date_mark(input: &[u8]) -> Parsed<'_, &[u8]> {
    alt((tag("-"), tag("/"), tag("."))).parse(input)
}

/// month-name = three or more letters of an English month
fn month_name(input: &[u8]) -> Parsed<'_, i8> {
    let month = |word: &[u8]| (1..).zip(MONTHS).find(|(_, name)| word.len() >= 3 && name.as_bytes().starts_with(word));
    take_while1(|byte: u8| byte.is_ascii_lowercase()).map_opt(month).map(|(number, _)| number).parse(input)
}

/// clock = ( hour ":" minute [ ":" second [ fraction ] ] | hour minute second [ fraction ] ) [ spaces half ]
fn clock(input: &[u8]) -> Parsed<'_, Time> {
    let second = || (digits::<i8>(2, 2), opt(fraction));
    let extended = (digits(1, 2), preceded(tag(":"), digits(2, 2)), opt(preceded(tag(":"), second())));
    let basic = (digits(2, 2), digits(2, 2), second().map(Some));
    let time = |((hour, minute, second), half): ((i8, i8, Option<_>), Option<i8>)| {
        let hour = match half {
            Some(half) => (1..=12).contains(&hour).then_some(hour % 12 + half)?,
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

/// half = "am" | "pm", also with dots or in Persian: the hours to add
fn half(input: &[u8]) -> Parsed<'_, i8> {
    let morning = alt((tag("am"), tag("a.m."), tag("ق.ظ"))).map(|_| 0);
    let afternoon = alt((tag("pm"), tag("p.m."), tag("ب.ظ"))).map(|_| 12);
    morning.or(afternoon).parse(input)
}

/// offset = [ "utc" | "gmt" ] ( "+" | "-" ) hours [ [ ":" ] minutes ] | "utc" | "gmt" | "z"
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

/// fraction = ( "." | "," ) digit { digit }: in billionths
fn fraction(input: &[u8]) -> Parsed<'_, i32> {
    let billionths =
        |digits: &[u8]| (0..9).fold(0, |sum, at| sum * 10 + digits.get(at).map_or(0, |digit| i32::from(digit - b'0')));
    preceded(tag(".").or(tag(",")), take_while1(|byte: u8| byte.is_ascii_digit())).map(billionths).parse(input)
}

fn digits<'a, T: TryFrom<u64>>(
    least: usize,
    most: usize,
) -> impl Parser<&'a [u8], Output = T, Error = Error<&'a [u8]>> {
    let value = |digits: &[u8]| digits.iter().fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0')).try_into().ok();
    take_while_m_n(least, most, |byte: u8| byte.is_ascii_digit()).map_opt(value)
}

fn spaces(input: &[u8]) -> Parsed<'_, &[u8]> {
    take_while(|byte| byte == b' ').parse(input)
}
