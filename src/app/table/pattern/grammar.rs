//! The grammar of line patterns: `grammar-notes/pattern.md`.

use nom::branch::alt;
use nom::bytes::complete::{is_a, is_not, tag};
use nom::combinator::{opt, value};
use nom::error::ErrorKind;
use nom::multi::{many0, many1};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::ast::{Field, Literal, Pattern, Token};

type Parsed<'a, T> = IResult<&'a str, T, (&'a str, ErrorKind)>;

/// pattern = literal { field literal }
pub(super) fn pattern(input: &str) -> Parsed<'_, Pattern> {
    (literal, many0((field, literal))).map(|(prefix, fields)| Pattern { prefix, fields }).parse(input)
}

/// field = "{" [ NAME ] "}"
fn field(input: &str) -> Parsed<'_, Field> {
    delimited(tag("{"), opt(is_not("{}")), tag("}"))
        .map(|name: Option<&str>| name.map_or(Field::Skipped, |name| Field::Column(name.into())))
        .parse(input)
}

/// literal = { spaces | text }
fn literal(input: &str) -> Parsed<'_, Literal> {
    many0(alt((spaces, text))).map(Literal).parse(input)
}

/// spaces = SPACE { SPACE }
fn spaces(input: &str) -> Parsed<'_, Token> {
    value(Token::Spaces, is_a(" \t")).parse(input)
}

/// text = character { character }
fn text(input: &str) -> Parsed<'_, Token> {
    many1(characters).map(|pieces| Token::Text(pieces.concat())).parse(input)
}

/// character = "{{" | "}}" | OTHER
fn characters(input: &str) -> Parsed<'_, &str> {
    alt((value("{", tag("{{")), value("}", tag("}}")), is_not("{} \t"))).parse(input)
}
