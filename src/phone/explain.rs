//! Takes the three steps again for a text that is no number, and names its fault as a person would.

use std::ops::Range;

use nom::Finish;

use super::error::Error;
use super::lookalike::lookalike;
use super::number::Number;
use super::settings::{Reading, Settings};
use super::syntax_error::SyntaxError;
use super::validate::{Misspelling, validate};
use super::{grammar, read, spans};
use crate::diagnostic::Code;
use crate::text::{self, Class};

/// The number that is the whole of `text`, or why there is none.
pub(super) fn explained(settings: Settings, text: &[u8]) -> Result<Number, Error> {
    steps(settings, text).map_err(|error| lookalike(settings, text).unwrap_or(error))
}

fn steps(settings: Settings, text: &[u8]) -> Result<Number, Error> {
    let (rest, field) = grammar::field(text).finish().map_err(|error| unfinished(settings.reading, text, error))?;
    let shape = validate(settings.reading, &field).map_err(|misspelling| misspelt(text, misspelling))?;
    if !rest.is_empty() {
        return Err(stray(text, text.len() - rest.len()));
    }
    read::of_shape(settings, &shape).map_err(|broken| Error::new(broken.code, spans::of_digits(&field, broken.digits)))
}

fn misspelt(text: &[u8], Misspelling { code, at, .. }: Misspelling<'_>) -> Error {
    let span = text::span_of(text, at);
    match places(text, Class::CLOSING).next() {
        Some(closing) if code == Code::CountryInParentheses => Error::new(code, span.start..closing.end),
        _ => Error::new(code, span),
    }
}

/// The fault of a number that begins but does not end.
fn unfinished(reading: Reading, text: &[u8], SyntaxError { code, rest }: SyntaxError<'_>) -> Error {
    // A `)` may have a separator before it.
    let rest = if code == Code::UnclosedParenthesis { text::skip(Class::SEPARATOR, rest) } else { rest };
    let begun = text::taken(text, rest);
    let last = |class| places(begun, class).last();
    let unclosed = last(Class::OPENING).filter(|open| last(Class::CLOSING).is_none_or(|close| close.end <= open.start));
    if let Some(earlier) = earlier_misspelling(reading, begun, unclosed.is_some()) {
        return earlier;
    }
    let stop = begun.len();
    match (code, unclosed, places(text, Class::CLOSING).find(|closing| closing.start >= stop)) {
        (Code::SpreadsheetMark, ..) => {
            let start = text.len() - text::skip(Class::SEPARATOR, text).len();
            Error::new(code, start..start + "=\"".len())
        }
        (Code::EmptyParentheses, Some(opening), Some(closing)) if closing.start == stop => {
            Error::new(code, opening.start..closing.end)
        }
        (Code::EmptyParentheses | Code::UnclosedParenthesis, Some(opening), None) => {
            Error::new(Code::UnclosedParenthesis, opening)
        }
        // Something is missing only if nothing else stands in its place.
        _ if rest.is_empty() => Error::new(code, stop..stop),
        _ => stray(text, stop),
    }
}

/// The first fault is the one to report, so what was `begun` is given an ending and validated. A
/// parenthesis that is `unclosed` is itself the fault, and what stands next to it is not blamed.
fn earlier_misspelling(reading: Reading, begun: &[u8], unclosed: bool) -> Option<Error> {
    let endings = ["\"", "1", "1\"", ")1", ")1\"", "1)1", "1)1\""];
    let finished = endings.map(|ending| [begun, ending.as_bytes()].concat());
    let (text, field) = finished.iter().find_map(|text| Some((text, read::field(text)?)))?;
    let misspelling = validate(reading.max(Reading::Default), &field).err()?;
    let error = misspelt(text, misspelling);
    (error.span().end <= begun.len() && !(unclosed && misspelling.by_parenthesis)).then_some(error)
}

/// Names the character at `at`, which the grammar has no place for.
fn stray(text: &[u8], at: usize) -> Error {
    let first = text::first_char(&text[at..]);
    let mut end = at + first.map_or(1, char::len_utf8);
    let follows = |class| places(&text[..at], class).next().is_some();
    let code = match first.map(text::to_ascii) {
        None => Code::NotUtf8,
        Some('+') if follows(Class::PLUS) && !follows(Class::DIGIT) => Code::DoublePlus,
        Some('+') => Code::PlusInside,
        Some('(') => Code::SecondParentheses,
        Some(')') => Code::UnopenedParenthesis,
        Some(c) if c.is_alphabetic() => {
            let word = text::chars(&text[at..]).find(|(_, c)| !c.is_alphabetic());
            end = word.map_or(text.len(), |(length, _)| at + length);
            Code::Letter
        }
        Some(_) => Code::UnexpectedCharacter,
    };
    Error::new(code, at..end)
}

/// The span of each character of this class.
fn places(text: &[u8], wanted: Class) -> impl Iterator<Item = Range<usize>> {
    text::classes(text).filter(move |(class, _)| class.is(wanted)).map(|(_, c)| text::span_of(text, c))
}
