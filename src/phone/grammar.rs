//! The one grammar of phone numbers, for all three readings: `grammar-notes/phone.md`.
//!
//! It knows the widest spelling. What the reading does not allow is still recognised, and then
//! refused by name, so that each way to break a rule has its own code. Lengths, defaults and the
//! calling codes are left to `resolve` and `loose`.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::combinator::opt;
use nom::{IResult, Parser};

use super::Reading;
use super::ast::{Run, Shape};
use super::digits::Digits;
use super::gap::{Gap, Place};
use super::stop::{Refusal, Stop, refuse};
use crate::diagnostic::Code;
use crate::text::{self, Class, eight_digits, many, one, skip, taken};

type Parsed<'a, T> = IResult<&'a [u8], T, Stop<'a>>;

/// number = gap [ wrapper ] bare [ `'"'` blanks ]
#[inline(always)]
pub(crate) fn number(reading: Reading, input: &[u8]) -> Parsed<'_, Shape<'_>> {
    let (rest, leading) = gap(input);
    leading.allow(reading, Place::Start)?;
    let is_bare = one::<()>(Class::DIGIT.or(Class::PLUS).or(Class::OPENING), rest).is_ok();
    let (rest, formula) = if is_bare { (rest, None) } else { wrapper(reading, rest)? };
    let (mut rest, shape) = bare(reading, rest)?;
    if let Some(opening) = formula {
        rest = blanks(rest.strip_prefix(b"\"").ok_or_else(|| refuse(Code::SpreadsheetMark, opening))?);
    }
    if reading == Reading::Strict {
        strict_alphabet(taken(input, rest))?;
    }
    Ok((rest, shape))
}

/// wrapper = [ ( `'="'` | "'" ) blanks ] [ scheme ]
///
/// Gives the `="`, if there is one for a quote to close.
#[cold]
fn wrapper(reading: Reading, input: &[u8]) -> Parsed<'_, Option<&[u8]>> {
    let (rest, mark) = opt(alt((tag("=\""), tag("'")))).parse(input)?;
    mark.map_or(Ok(()), |mark| only_loose(reading, Code::SpreadsheetMark, mark))?;
    let (rest, prefix) = opt(scheme).parse(blanks(rest))?;
    prefix.map_or(Ok(()), |prefix| only_loose(reading, Code::Scheme, prefix))?;
    Ok((rest, mark.filter(|mark| mark.starts_with(b"="))))
}

/// scheme = ( "tel" | "sms" | "whatsapp" ) ":" blanks
pub(crate) fn scheme(input: &[u8]) -> Parsed<'_, &[u8]> {
    let mut name = alt((tag_no_case("tel:"), tag_no_case("sms:"), tag_no_case("whatsapp:")));
    let rest = blanks(name.parse(input)?.0);
    Ok((rest, taken(input, rest)))
}

/// bare = [ sign | country-in-parentheses ] ( run | [ run ] parentheses run )
#[inline(always)]
fn bare(reading: Reading, input: &[u8]) -> Parsed<'_, Shape<'_>> {
    let mut shape = Shape { text: input, signed: false, run: Run::default(), opening: 0, closing: 0 };
    let mut rest = input;
    if let Some((after, ())) = optional(sign(reading, input))? {
        (rest, shape.text, shape.signed) = (after, after, true);
    } else if let Some((after, (text, country))) = optional(country_in_parentheses(reading, input))? {
        (rest, shape.text, shape.signed, shape.run) = (after, text, true, country);
    }
    let mut last = Gap::default();
    if let Some(parsed) = optional(run(reading, shape.run, rest))? {
        (rest, (shape.run, last)) = parsed;
    }
    if let Some((after, with_area)) = optional(parentheses(reading, shape.run, rest))? {
        last.allow(reading, Place::OutsideParenthesis)?;
        (shape.opening, shape.closing) = (shape.run.digits.len(), with_area.digits.len());
        (rest, (shape.run, last)) = required(run(reading, with_area, after), Code::MissingLocal)?;
    } else if shape.run.digits.len() == 0 {
        return Err(refuse(if shape.signed { Code::MissingCountry } else { Code::EmptyNumber }, &rest[..0]));
    }
    last.allow(reading, Place::End)?;
    Ok((rest, shape))
}

/// sign = ( "+" | "0" gap "0" ) gap
#[inline(always)]
fn sign(reading: Reading, input: &[u8]) -> Parsed<'_, ()> {
    let (rest, place) = if let Ok((rest, _)) = one::<()>(Class::PLUS, input) {
        (rest, Place::AfterPlus)
    } else {
        let (rest, _) = one(Class::ZERO, input)?;
        let (rest, _) = gap(rest);
        let (rest, _) = one(Class::ZERO, rest)?;
        only_loose(reading, Code::DoubleZero, taken(input, rest))?;
        (rest, Place::BetweenDigits)
    };
    let (rest, after) = gap(rest);
    after.allow(reading, place)?;
    Ok((rest, ()))
}

/// country-in-parentheses = "(" gap sign run ")" gap
#[inline(always)]
fn country_in_parentheses(reading: Reading, input: &[u8]) -> Parsed<'_, (&[u8], Run)> {
    let (rest, _) = one(Class::OPENING, input)?;
    let (rest, leading) = gap(rest);
    let (text, ()) = sign(Reading::Loose, rest)?;
    leading.allow(Reading::Loose, Place::Start)?;
    let (rest, (country, _)) = required(run(Reading::Loose, Run::default(), text), Code::MissingCountry)?;
    let (rest, ()) = closing(input, rest)?;
    only_loose(reading, Code::CountryInParentheses, taken(input, rest))?;
    let (rest, _) = gap(rest);
    Ok((rest, (text, country)))
}

/// parentheses = "(" gap run ")" gap
#[inline(always)]
fn parentheses(reading: Reading, before: Run, input: &[u8]) -> Parsed<'_, Run> {
    let (rest, _) = one(Class::OPENING, input)?;
    let (rest, first) = gap(rest);
    let inner = optional(run(reading, before, rest))?;
    let (rest, ()) = closing(input, inner.map_or(rest, |(rest, _)| rest))?;
    let (_, (area, last)) = inner.ok_or_else(|| refuse(Code::EmptyParentheses, taken(input, rest)))?;
    let (rest, after) = gap(rest);
    first.allow(reading, Place::InsideParenthesis)?;
    last.allow(reading, Place::InsideParenthesis)?;
    after.allow(reading, Place::OutsideParenthesis)?;
    Ok((rest, area))
}

/// The ")" that must close the "(" at the start of `opened`.
#[inline(always)]
fn closing<'a>(opened: &'a [u8], input: &'a [u8]) -> Parsed<'a, ()> {
    one::<()>(Class::CLOSING, input)
        .map(|(rest, _)| (rest, ()))
        .map_err(|_| refuse(Code::UnclosedParenthesis, taken(opened, input)))
}

/// run = group { gap group } gap
///
/// The digits are added to those `before`. The last gap is handed back, since what follows it
/// decides what it may hold.
#[inline(always)]
fn run(reading: Reading, before: Run, input: &[u8]) -> Parsed<'_, (Run, Gap<'_>)> {
    let (mut input, first) = group(input)?;
    let mut run = before.push(false, first);
    loop {
        let (rest, between) = gap(input);
        let Ok((rest, next)) = group(rest) else {
            return Ok((rest, (run, between)));
        };
        between.allow(reading, Place::BetweenDigits)?;
        (input, run) = (rest, run.push(between.separates(), next));
    }
}

/// group = digit { digit }
///
/// It may stop early, since two groups with an empty gap between them are one.
#[inline(always)]
fn group(input: &[u8]) -> Parsed<'_, Digits> {
    one(Class::DIGIT, input)?;
    if let Some((rest, count, values)) = eight_digits(input) {
        return Ok((rest, Digits::from_bytes(count, values)));
    }
    Ok(many(Class::DIGIT, Digits::default(), |digits, next| digits.push(next.digit()), input))
}

/// gap = { space | mark | dash | "." | "/" }
#[inline(always)]
fn gap(input: &[u8]) -> (&[u8], Gap<'_>) {
    let (rest, kinds) = many(Gap::KINDS, Class::NONE, Class::or, input);
    (rest, Gap { text: taken(input, rest), kinds })
}

/// blanks = { space | mark }
fn blanks(input: &[u8]) -> &[u8] {
    skip(Class::BLANK, input)
}

/// All that the strict reading adds to the default one: ASCII, and no spaces.
fn strict_alphabet(number: &[u8]) -> Result<(), Refusal<'_>> {
    let Some((at, c)) = text::chars(number).find(|(_, c)| !c.is_ascii_graphic()) else {
        return Ok(());
    };
    let code = if c.is_whitespace() { Code::SpaceInNumber } else { Code::NotAscii };
    Err(refuse(code, &number[at..at + c.len_utf8()]))
}

#[inline(always)]
fn only_loose(reading: Reading, code: Code, at: &[u8]) -> Result<(), Refusal<'_>> {
    if reading == Reading::Loose { Ok(()) } else { Err(refuse(code, at)) }
}

/// nom's `opt`, for a parser that has already run.
#[inline(always)]
fn optional<T>(parsed: Parsed<'_, T>) -> Result<Option<(&[u8], T)>, Refusal<'_>> {
    match parsed {
        Ok(parsed) => Ok(Some(parsed)),
        Err(nom::Err::Error(_)) => Ok(None),
        Err(refusal) => Err(refusal),
    }
}

/// nom's `cut`, with the code for what is missing.
#[inline(always)]
fn required<T>(parsed: Parsed<'_, T>, code: Code) -> Parsed<'_, T> {
    match parsed {
        Err(nom::Err::Error(stop)) => Err(refuse(code, stop.at)),
        parsed => parsed,
    }
}
