//! Hides what could identify a person in a text: e-mail addresses, and long runs of digits that are no date.
//!
//! The rules need no list of senders, so they also protect people who did not vote. `grammar-notes/redaction.md` has
//! the grammar. It reads a text's [`shape`], so that it deals with ASCII alone.

use std::ops::{Range, RangeInclusive};

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n, take_while1};
use nom::character::complete::{anychar, char, one_of, satisfy};
use nom::combinator::{iterator, not, opt, peek, recognize, value, verify};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};
use unicode_width::UnicodeWidthChar;

use crate::text::{span_of, to_ascii};

/// What stands in place of anything that is hidden, whatever its length.
pub const MASK: &str = "••••";
/// The shortest phone numbers that are unique within a town have so many digits.
const MIN_LOCAL_DIGITS: usize = 7;
/// A title or a label may well have seven or eight digits, as `2025-2026` and `£1.000.000` do.
const MIN_LABEL_DIGITS: usize = 9;

/// `text` with [`MASK`] in place of each e-mail address and each long number.
pub fn redact(text: &str) -> String {
    masked(text, MIN_LOCAL_DIGITS)
}

/// The same for a text that the user wrote for the public to read, in which a number must be longer to be hidden.
pub fn redact_label(text: &str) -> String {
    masked(text, MIN_LABEL_DIGITS)
}

fn masked(text: &str, min_digits: usize) -> String {
    if !text.contains(['@', '＠', '%']) && text.matches(char::is_numeric).count() < min_digits {
        return text.into();
    }
    let mut characters: Vec<_> = text.chars().collect();
    let finders: [&dyn Fn(&str) -> _; 2] = [&addresses, &|shape| numbers(shape, min_digits)];
    for find_secrets in finders {
        // A shape has one byte for each character, so its spans are spans of `characters`.
        let shape: String = characters.iter().copied().map(shape).collect();
        for secret in find_secrets(&shape).into_iter().rev() {
            characters.splice(secret, MASK.chars());
        }
    }
    characters.into_iter().collect()
}

/// The ASCII character that plays the same part in the grammar: a digit, a letter, a comma or a separator.
fn shape(c: char) -> char {
    match to_ascii(c) {
        '،' | '，' | '、' => ',',
        '＠' => '@',
        c if c.is_ascii() => c,
        // Circled and raised digits have no value here, and only count as digits.
        c if c.is_numeric() => '9',
        // The Arabic tatweel and the Hangul filler are letters to Unicode, but a dash and a space to the eye.
        '\u{640}' | '\u{3164}' | '\u{FFA0}' => '~',
        c if c.is_alphabetic() && c.width() != Some(0) => 'x',
        _ => '~',
    }
}

/// Where the words are that have an `@` after their start, and a letter after that.
fn addresses(shape: &str) -> Vec<Range<usize>> {
    let is_address = |word: &&str| {
        let halves = word.split_once('@').or_else(|| word.split_once("%40"));
        halves.is_some_and(|(user, domain)| !user.is_empty() && domain.contains(char::is_alphabetic))
    };
    let words = shape.split(|c: char| !c.is_ascii_alphanumeric() && !"@._%+-~".contains(c));
    words.filter(is_address).map(|word| span_of(shape.as_bytes(), word.as_bytes())).collect()
}

/// text = { moment | number | CHARACTER }
fn numbers(shape: &str, min_digits: usize) -> Vec<Range<usize>> {
    let piece = alt((value(None, moment), recognize(number).map(Some), value(None, anychar)));
    let is_long = |number: &&str| number.bytes().filter(u8::is_ascii_digit).count() >= min_digits;
    iterator(shape, piece)
        .flatten()
        .filter(is_long)
        .map(|number| span_of(shape.as_bytes(), number.as_bytes()))
        .collect()
}

type Parsed<'a, T = ()> = IResult<&'a str, T, ()>;

/// number = [ "+" ] digits { separator { separator } digits }
///
/// It ends before a date. After `+` or `0`, eight digits in a row are likelier the rest of a phone number than a date.
fn number(input: &str) -> Parsed<'_> {
    let run = |end: fn(&str) -> Parsed<'_>| (digits, many0_count((many1_count(separator), not(end), digits)));
    alt((value((), (peek(one_of("+0")), opt(char('+')), run(separated_moment))), value((), run(moment)))).parse(input)
}

/// separator = escape | ( CHARACTER - ( LETTER | DIGIT | "," ) )
fn separator(input: &str) -> Parsed<'_> {
    alt((escape, value((), satisfy(|c| !c.is_ascii_alphanumeric() && c != ',')))).parse(input)
}

/// escape = ( "%" | "\x" ) 2 * HEX | "\u{" HEX { HEX } "}" | "\" ( "n" | "r" | "t" )
fn escape(input: &str) -> Parsed<'_> {
    let is_hex = |c: char| c.is_ascii_hexdigit();
    alt((
        value((), (alt((tag("%"), tag("\\x"))), take_while_m_n(2, 2, is_hex))),
        value((), (tag("\\u{"), take_while1(is_hex), char('}'))),
        value((), (char('\\'), one_of("nrt"))),
    ))
    .parse(input)
}

/// moment = separated-moment | year 4 * DIGIT [ 6 * DIGIT ]
fn moment(input: &str) -> Parsed<'_> {
    let two = |range| figure(2..=2, range);
    let clock = (two(0..=23), two(0..=59), two(0..=59));
    let compact = (year, two(1..=12), two(1..=31), opt(clock), not(digits));
    alt((separated_moment, value((), compact))).parse(input)
}

/// separated-moment = date [ clock ] | small "/" small "/" 2 * DIGIT clock
fn separated_moment(input: &str) -> Parsed<'_> {
    // Without its clock, a date with a short year could be the start of a phone number that is written in pairs.
    let short_date = (small, char('/'), small, char('/'), figure(2..=2, 0..=99));
    alt((value((), (date, not(digits), opt(clock))), value((), (short_date, clock)))).parse(input)
}

/// date = year joint month joint small | small joint month joint year | MONTH joint small [ "," ] joint year
/// joint = "-" | "/" | "." | "_" | " "
///
/// Between figures, both joints are the same, and neither is a space.
fn date(input: &str) -> Parsed<'_> {
    let joint = || one_of("-/._ ");
    let numeric_month = || verify((one_of("-/._"), small, anychar), |(first, (), second)| first == second);
    let month = || alt((value((), numeric_month()), value((), (joint(), month_name, joint()))));
    alt((
        value((), (year, month(), small)),
        value((), (small, month(), year)),
        value((), (month_name, joint(), small, opt(char(',')), joint(), year)),
    ))
    .parse(input)
}

/// clock = ( "T" | " " | "_" ) figure ":" figure [ ":" figure [ "." digits ] ] [ ( "+" | "-" ) figure [ ":" ] figure ]
fn clock(input: &str) -> Parsed<'_> {
    let sixtieths = || figure(2..=2, 0..=60);
    let seconds = (char(':'), sixtieths(), opt((char('.'), digits)));
    let offset = (one_of("+-"), figure(2..=2, 0..=14), opt(char(':')), sixtieths(), not(digits));
    let clock = (figure(1..=2, 0..=24), char(':'), sixtieths(), opt(seconds), opt(offset));
    value((), preceded(one_of("T _"), terminated(clock, not(digits)))).parse(input)
}

/// A year of this century or the last, in the Gregorian or the Solar Hijri calendar.
fn year(input: &str) -> Parsed<'_> {
    alt((figure(4..=4, 1900..=2099), figure(4..=4, 1300..=1499))).parse(input)
}

/// A day or a month, which stand in either order.
fn small(input: &str) -> Parsed<'_> {
    figure(1..=2, 1..=31).parse(input)
}

fn month_name(input: &str) -> Parsed<'_> {
    const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let is_month = |word: &str| MONTHS.iter().any(|month| word.to_ascii_lowercase().starts_with(month));
    value((), verify(take_while_m_n(3, 9, |c: char| c.is_ascii_alphabetic()), is_month)).parse(input)
}

/// So many digits, with a value in `range`.
fn figure<'a>(
    length: RangeInclusive<usize>,
    range: RangeInclusive<u16>,
) -> impl Parser<&'a str, Output = (), Error = ()> {
    let digits = take_while_m_n(*length.start(), *length.end(), |c: char| c.is_ascii_digit());
    value((), verify(digits, move |digits: &str| digits.parse().is_ok_and(|figure| range.contains(&figure))))
}

/// digits = DIGIT { DIGIT }
fn digits(input: &str) -> Parsed<'_, &str> {
    take_while1(|c: char| c.is_ascii_digit()).parse(input)
}
