//! Matches a line against a pattern. Each literal becomes a nom parser, and nothing backtracks.

use std::fmt;

use nom::bytes::complete::{tag, take_till, take_until, take_while1};
use nom::{IResult, Input, Parser};

use super::ast::{Field, Literal, Pattern, Token};
use crate::diagnostic::quote;

type Parsed<'a, T> = IResult<&'a [u8], T, ()>;

/// Where a line departs from the pattern.
#[derive(Debug)]
pub(in crate::app::table) struct Mismatch<'a, 'p> {
    /// What is left of the line there.
    pub rest: &'a [u8],
    expected: &'p Literal,
    anchor: Anchor,
}

/// Where a literal must stand in what is left of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Anchor {
    Start,
    Anywhere,
    End,
}

/// Matches the whole of `input`, and hands the text of each column to `cell`.
pub(super) fn line<'a, 'p>(
    pattern: &'p Pattern,
    input: &'a [u8],
    mut cell: impl FnMut(&'a [u8]),
) -> Result<(), Mismatch<'a, 'p>> {
    let (mut rest, ()) = literal(&pattern.prefix, input).map_err(|_| Mismatch {
        rest: input,
        expected: &pattern.prefix,
        anchor: Anchor::Start,
    })?;
    for (number, (kind, expected)) in (1..).zip(&pattern.fields) {
        let anchor = if number == pattern.fields.len() { Anchor::End } else { Anchor::Anywhere };
        let (after, text) = field(expected, anchor, rest).map_err(|_| Mismatch { rest, expected, anchor })?;
        if matches!(kind, Field::Column(_)) {
            cell(text);
        }
        rest = after;
    }
    Ok(())
}

/// Whether the longest literal of `pattern` is anywhere in `input`.
pub(super) fn has_longest_literal(pattern: &Pattern, input: &[u8]) -> bool {
    let literals = pattern.fields.iter().map(|(_, literal)| literal).chain([&pattern.prefix]);
    let longest = literals.max_by_key(|literal| literal.to_string().trim().len());
    longest.is_none_or(|longest| longest.0.is_empty() || field(longest, Anchor::Anywhere, input).is_ok())
}

/// The shortest text after which `next` stands where `anchor` says. It takes `next` too.
fn field<'a>(next: &Literal, anchor: Anchor, input: &'a [u8]) -> Parsed<'a, &'a [u8]> {
    let Some(first) = next.0.first() else { return Ok((&input[input.len()..], input)) };
    let mut rest = input;
    loop {
        let (start, _) = match first {
            Token::Text(text) => take_until(text.as_bytes()).parse(rest)?,
            Token::Spaces => take_till(is_space).parse(rest)?,
        };
        match literal(next, start) {
            Ok((after, ())) if anchor != Anchor::End || after.is_empty() => {
                return Ok((after, input.take(input.len() - start.len())));
            }
            // A run of spaces is tried only once, at its beginning.
            _ if *first == Token::Spaces => (rest, _) = token(first, start)?,
            _ => rest = start.take_from(1),
        }
    }
}

fn literal<'a>(literal: &Literal, input: &'a [u8]) -> Parsed<'a, ()> {
    literal.0.iter().try_fold((input, ()), |(rest, ()), next| token(next, rest).map(|(rest, _)| (rest, ())))
}

fn token<'a>(token: &Token, input: &'a [u8]) -> Parsed<'a, &'a [u8]> {
    match token {
        Token::Text(text) => tag(text.as_bytes()).parse(input),
        Token::Spaces => take_while1(is_space).parse(input),
    }
}

fn is_space(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|token| match token {
            Token::Text(text) => f.write_str(text),
            Token::Spaces => f.write_str(" "),
        })
    }
}

/// What was expected, in words.
impl fmt::Display for Mismatch<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let literal =
            if self.expected.0 == [Token::Spaces] { "a space".into() } else { quote(self.expected.to_string()) };
        match self.anchor {
            Anchor::Start => write!(f, "{literal} here"),
            Anchor::Anywhere => write!(f, "{literal} somewhere in this"),
            Anchor::End => write!(f, "{literal} at the end of this"),
        }
    }
}
