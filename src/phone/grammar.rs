//! The one grammar of phone numbers, for all three readings: `grammar-notes/phone.md`.
//!
//! It knows the widest spelling. What the reading does not allow is still recognised, and then
//! refused by name, so that each way to break a rule has its own code. Lengths, defaults and the
//! calling codes are left to `resolve` and `loose`.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::combinator::{opt, recognize};
use nom::multi::{fold_many0, many0_count};
use nom::{IResult, Parser};

use super::Reading;
use super::ast::{Run, Shape};
use super::digits::Digits;
use super::gap::{Gap, Pieces, Place};
use super::stop::{Refusal, Stop, refuse};
use crate::diagnostic::Code;
use crate::text::{self, character, taken};

type Parsed<'a, T> = IResult<&'a [u8], T, Stop<'a>>;

/// number = gap ( bare | wrapped )
#[inline(always)]
pub(crate) fn number(reading: Reading, input: &[u8]) -> Parsed<'_, Shape<'_>> {
    let (rest, leading) = gap(input)?;
    leading.allow(reading, Place::Start)?;
    let (rest, shape) = match bare(reading, rest) {
        Err(nom::Err::Error(_)) => wrapped(reading, rest),
        parsed => parsed,
    }?;
    if reading == Reading::Strict {
        strict_alphabet(taken(input, rest))?;
    }
    Ok((rest, shape))
}

/// wrapped = `'="'` blanks [ scheme ] bare `'"'` blanks | [ "'" blanks ] [ scheme ] bare
#[cold]
fn wrapped(reading: Reading, input: &[u8]) -> Parsed<'_, Shape<'_>> {
    let (rest, mark) = opt(alt((tag("=\""), tag("'")))).parse(input)?;
    let (rest, _) = blanks(rest)?;
    let (rest, prefix) = opt(scheme).parse(rest)?;
    let (mut rest, shape) = bare(reading, rest)?;
    if let Some(mark) = mark {
        only_loose(reading, Code::SpreadsheetMark, mark)?;
    }
    if let Some(prefix) = prefix {
        only_loose(reading, Code::Scheme, prefix)?;
    }
    if let Some(opening @ b"=\"") = mark {
        let closing = (tag("\""), blanks).parse(rest);
        (rest, _) = closing.map_err(|_| refuse(Code::SpreadsheetMark, opening))?;
    }
    Ok((rest, shape))
}

/// scheme = ( "tel" | "sms" | "whatsapp" ) ":" blanks
pub(crate) fn scheme(input: &[u8]) -> Parsed<'_, &[u8]> {
    let name = alt((tag_no_case("tel:"), tag_no_case("sms:"), tag_no_case("whatsapp:")));
    recognize((name, blanks)).parse(input)
}

/// bare = [ sign | country-in-parentheses ] ( run | [ run ] parentheses run )
#[inline(always)]
fn bare(reading: Reading, input: &[u8]) -> Parsed<'_, Shape<'_>> {
    let (rest, country) = match optional(input, sign(reading, input))? {
        (rest, Some(())) => (rest, Some((rest, Run::default()))),
        (_, None) => optional(input, country_in_parentheses(reading, input))?,
    };
    let (rest, head) = optional(rest, run(reading, rest))?;
    let (rest, area) = optional(rest, parentheses(reading, rest))?;

    let (text, mut digits) = country.unwrap_or((input, Run::default()));
    let (head, mut trailing) = head.unwrap_or_default();
    digits = digits.join(false, head);
    let mut shape = Shape { text, signed: country.is_some(), run: digits, parentheses: None };
    let mut rest = rest;
    if let Some(area) = area {
        trailing.allow(reading, Place::OutsideParenthesis)?;
        let local;
        (rest, (local, trailing)) = required(run(reading, rest), Code::MissingLocal)?;
        let with_area = digits.join(false, area);
        shape.parentheses = Some(digits.digits.len()..with_area.digits.len());
        shape.run = with_area.join(false, local);
    } else if digits.digits.len() == 0 {
        let stop = Stop { code: Code::EmptyNumber, at: &rest[..0] };
        return Err(if shape.signed { refuse(Code::MissingCountry, stop.at) } else { nom::Err::Error(stop) });
    }
    trailing.allow(reading, Place::End)?;
    Ok((rest, shape))
}

/// sign = ( "+" | "0" gap "0" ) gap
#[inline(always)]
fn sign(reading: Reading, input: &[u8]) -> Parsed<'_, ()> {
    let (rest, place) = if let Ok((rest, ())) = symbol('+', input) {
        (rest, Place::AfterPlus)
    } else {
        let (rest, ()) = symbol('0', input)?;
        let (rest, _) = gap(rest)?;
        let (rest, ()) = symbol('0', rest)?;
        only_loose(reading, Code::DoubleZero, taken(input, rest))?;
        (rest, Place::BetweenDigits)
    };
    let (rest, after) = gap(rest)?;
    after.allow(reading, place)?;
    Ok((rest, ()))
}

/// country-in-parentheses = "(" gap sign run ")" gap
#[inline(always)]
fn country_in_parentheses(reading: Reading, input: &[u8]) -> Parsed<'_, (&[u8], Run)> {
    let (rest, ()) = symbol('(', input)?;
    let (rest, leading) = gap(rest)?;
    let (text, ()) = sign(Reading::Loose, rest)?;
    leading.allow(Reading::Loose, Place::Start)?;
    let (rest, (country, _)) = required(run(Reading::Loose, text), Code::MissingCountry)?;
    let (rest, ()) = closing(input, rest)?;
    only_loose(reading, Code::CountryInParentheses, taken(input, rest))?;
    let (rest, _) = gap(rest)?;
    Ok((rest, (text, country)))
}

/// parentheses = "(" gap run ")" gap
#[inline(always)]
fn parentheses(reading: Reading, input: &[u8]) -> Parsed<'_, Run> {
    let (rest, ()) = symbol('(', input)?;
    let (rest, first) = gap(rest)?;
    let (rest, inner) = optional(rest, run(reading, rest))?;
    let (rest, ()) = closing(input, rest)?;
    let (area, last) = inner.ok_or_else(|| refuse(Code::EmptyParentheses, taken(input, rest)))?;
    let (rest, after) = gap(rest)?;
    first.allow(reading, Place::InsideParenthesis)?;
    last.allow(reading, Place::InsideParenthesis)?;
    after.allow(reading, Place::OutsideParenthesis)?;
    Ok((rest, area))
}

/// The ")" that must close the "(" at the start of `opened`.
#[inline(always)]
fn closing<'a>(opened: &'a [u8], input: &'a [u8]) -> Parsed<'a, ()> {
    symbol(')', input).map_err(|_| refuse(Code::UnclosedParenthesis, taken(opened, input)))
}

/// run = group { gap group } gap
///
/// The last gap is handed back, since what follows it decides what it may hold.
#[inline(always)]
fn run(reading: Reading, input: &[u8]) -> Parsed<'_, (Run, Gap<'_>)> {
    let (mut input, mut run) = group(input)?;
    loop {
        let (rest, between) = gap(input)?;
        let Ok((rest, next)) = group(rest) else {
            return Ok((rest, (run, between)));
        };
        between.allow(reading, Place::BetweenDigits)?;
        (input, run) = (rest, run.join(between.separates(), next));
    }
}

/// group = digit { digit }
#[inline(always)]
fn group(input: &[u8]) -> Parsed<'_, Run> {
    let (rest, first) = digit(input)?;
    let (rest, digits) = fold_many0(digit, || Digits::default().push(first), Digits::push).parse(rest)?;
    Ok((rest, Run { digits, breaks: 0 }))
}

#[inline(always)]
fn digit(input: &[u8]) -> Parsed<'_, u8> {
    character(text::digit_value)(input)
}

/// gap = { space | mark | dash | "." | "/" }
#[inline(always)]
fn gap(input: &[u8]) -> Parsed<'_, Gap<'_>> {
    let (rest, pieces) = fold_many0(character(Pieces::of), Pieces::default, Pieces::and).parse(input)?;
    Ok((rest, Gap { text: taken(input, rest), pieces }))
}

/// blanks = { space | mark }
fn blanks(input: &[u8]) -> Parsed<'_, usize> {
    many0_count(character(|c| (text::is_space(c) || text::is_mark(c)).then_some(()))).parse(input)
}

/// `ascii`, or any character that stands for it.
#[inline(always)]
fn symbol(ascii: char, input: &[u8]) -> Parsed<'_, ()> {
    character(|c| (text::to_ascii(c) == ascii).then_some(()))(input)
}

/// All that the strict reading adds to the default one: ASCII, and no spaces.
fn strict_alphabet(number: &[u8]) -> Result<(), Refusal<'_>> {
    let Some((at, c)) = text::chars(number).find(|(_, c)| !c.is_ascii_graphic()) else {
        return Ok(());
    };
    let code = if text::is_space(c) { Code::SpaceInNumber } else { Code::NotAscii };
    Err(refuse(code, &number[at..at + c.len_utf8()]))
}

#[inline(always)]
fn only_loose(reading: Reading, code: Code, at: &[u8]) -> Result<(), Refusal<'_>> {
    if reading == Reading::Loose { Ok(()) } else { Err(refuse(code, at)) }
}

/// nom's `opt`, for a parser that has already run on `input`.
#[inline(always)]
fn optional<'a, T>(input: &'a [u8], parsed: Parsed<'a, T>) -> Parsed<'a, Option<T>> {
    match parsed {
        Ok((rest, value)) => Ok((rest, Some(value))),
        Err(nom::Err::Error(_)) => Ok((input, None)),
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
