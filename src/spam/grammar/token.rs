//! The tokens. Each takes the gap after it, so that no production above them mentions white space.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{consumed, eof, opt, recognize, verify};
use nom::sequence::terminated;

use super::error::Parsed;
use crate::spam::ast::{Number, Word};
use crate::text::{self, Class, run0};

/// `word = ( SOLID - MARK ) { SOLID } gap`
pub fn word(input: &[u8]) -> Parsed<'_, Word<'_>> {
    (solids, gap).map(|(text, gap)| Word { text, gap: Some(gap) }).parse(input)
}

/// `integer = [ SIGN ] DIGIT { DIGIT } { MARK } gap`
pub fn integer(input: &[u8]) -> Parsed<'_, Number<'_>> {
    let signed = (opt(one(Class::PLUS.or(Class::DASH))), digits).map(|(sign, magnitude)| match sign {
        Some(sign) if sign.is(Class::DASH) => 0_i64.checked_sub_unsigned(magnitude),
        _ => i64::try_from(magnitude).ok(),
    });
    (consumed(terminated(signed, run0(Class::MARK))), gap)
        .map(|((text, value), gap)| Number { value, word: Word { text, gap: Some(gap) } })
        .parse(input)
}

/// `gap = WHITE blanks`
///
/// The end of the input will do as well.
#[inline(always)] // With the usual case first, this saves a tenth of the instructions of a run on contest groups.
pub fn gap(input: &[u8]) -> Parsed<'_, &[u8]> {
    match input {
        [b' ' | b'\n', b'!'..=b'~', ..] => Ok((&input[1..], &input[..1])),
        _ => any_gap(input),
    }
}

#[cold]
fn any_gap(input: &[u8]) -> Parsed<'_, &[u8]> {
    alt((recognize((one(Class::SPACE.or(Class::LINE_END)), blanks)), eof)).parse(input)
}

/// `blanks = { WHITE | MARK }`
pub fn blanks(input: &[u8]) -> Parsed<'_, &[u8]> {
    run0(Class::BLANK.or(Class::LINE_END)).parse(input)
}

/// The word `text` as a number, if it is one.
pub(in crate::spam) fn whole(text: &[u8]) -> Option<Number<'_>> {
    integer(text).ok().filter(|(_, number)| number.word.text == text).map(|(_, number)| number)
}

/// One character of a class.
fn one<'a>(class: Class) -> impl Fn(&'a [u8]) -> Parsed<'a, Class> {
    move |input| text::one(class, input)
}

/// One or more characters that are not white space, of which the first is visible.
fn solids(input: &[u8]) -> Parsed<'_, &[u8]> {
    let visible = verify(one(Class::SOLID), |class| !class.is(Class::MARK));
    recognize((visible, |rest| Ok((text::skip_solid(rest), ())))).parse(input)
}

/// One or more digits. A number too large for the type is [`u64::MAX`], which no `i64` is.
fn digits(input: &[u8]) -> Parsed<'_, u64> {
    let (rest, first) = one(Class::DIGIT)(input)?;
    let push = |value: u64, next: Class| value.saturating_mul(10).saturating_add(next.digit().into());
    Ok(text::many(Class::DIGIT, first.digit().into(), push, rest))
}
