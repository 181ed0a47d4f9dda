//! The lines of edge lists and message lists: `grammar-notes/edge-list.md` and `message-list.md`.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::combinator::{recognize, verify};
use nom::multi::{many0, many0_count};
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};

use crate::text::{self, Class, one, skip, skip_solid, taken};

type Parsed<'a, T> = IResult<&'a [u8], T, ()>;

/// word = any bytes up to white space
#[inline(always)]
fn word(input: &[u8]) -> Parsed<'_, &[u8]> {
    one(Class::SOLID, input)?;
    let rest = skip_solid(input);
    Ok((rest, taken(input, rest)))
}

/// What separates the columns of an edge list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Space,
    Mark(u8),
}

/// A line of an edge list.
#[derive(Clone, Copy, Debug)]
pub(super) enum Line<'a> {
    /// Blank, or a comment.
    Nothing,
    Edge([&'a [u8]; 2]),
    Incomplete,
}

/// edge-line = spaces [ comment | edge { any byte but LF } ] LF
///
/// Gives the line's text as well. It fails only where there is no line left.
#[inline(always)]
pub(super) fn edge_line(separator: Separator, input: &[u8]) -> Parsed<'_, (&[u8], Line<'_>)> {
    let start = spaces(input);
    let (rest, line) = if is_nothing(start) {
        (start, Line::Nothing)
    } else {
        edge(separator, start).map_or((start, Line::Incomplete), |(rest, labels)| (rest, Line::Edge(labels)))
    };
    let (end, _) = take_till(|byte| byte == b'\n').parse(rest)?;
    let (rest, _) = tag("\n").parse(end)?;
    Ok((rest, (taken(start, end), line)))
}

/// comment = ( "#" | "%" ) { any byte but LF }
#[inline(always)]
fn is_nothing(line: &[u8]) -> bool {
    matches!(line, [] | [b'\n' | b'#' | b'%', ..])
}

/// edge = word spaces word | cell separator cell
#[inline(always)]
fn edge(separator: Separator, input: &[u8]) -> Parsed<'_, [&[u8]; 2]> {
    let Separator::Mark(mark) = separator else {
        let (rest, from) = word(input)?;
        return word(spaces(rest)).map(|(rest, to)| (rest, [from, to]));
    };
    let cell = |input| cell(mark, input);
    (terminated(cell, tag(&[mark][..])), cell).map(<[_; 2]>::from).parse(input)
}

/// cell = spaces ( quoted spaces | any bytes up to the separator ), not empty
fn cell(mark: u8, input: &[u8]) -> Parsed<'_, &[u8]> {
    let ends = move |byte| byte == mark || byte == b'\n';
    let start = spaces(input);
    let (rest, cell) = if start.starts_with(b"\"") {
        quoted(start).map(|(rest, cell)| (spaces(rest), cell))?
    } else {
        take_till(ends).parse(start)?
    };
    let cell = text::trim(cell, text::is_blank);
    let whole = rest.first().is_some_and(|&byte| ends(byte)) && !matches!(cell, b"" | b"\"\"");
    if whole { Ok((rest, cell)) } else { Err(nom::Err::Error(())) }
}

/// quoted = `'"'` { any byte but `'"'` or LF | `'""'` } `'"'`
fn quoted(input: &[u8]) -> Parsed<'_, &[u8]> {
    let plain = verify(take_till(|byte| byte == b'"' || byte == b'\n'), |run: &[u8]| !run.is_empty());
    recognize(delimited(tag("\""), many0_count(alt((plain, tag("\"\"")))), tag("\""))).parse(input)
}

/// spaces = { white space but LF | mark }
#[inline(always)]
fn spaces(input: &[u8]) -> &[u8] {
    skip(Class::BLANK, input)
}

/// A line of a message list.
#[derive(Clone, Copy, Debug)]
pub(super) enum MessageLine<'a> {
    Nothing,
    /// The originator, two thresholds and three attributes.
    Message(&'a [u8], [&'a [u8]; 5]),
    Incomplete,
}

/// message-line = spaces [ comment | originator word word word word word ], where
/// originator = word { spaces word }
pub(super) fn message_line(line: &[u8]) -> MessageLine<'_> {
    let words = many0(|rest| word(spaces(rest))).parse(line).map(|(_, words)| words).unwrap_or_default();
    match words.split_last_chunk() {
        _ if words.first().is_none_or(|first| is_nothing(first)) => MessageLine::Nothing,
        Some(([first, ..], &five)) => {
            let originator = &line[text::span_of(line, first).start..text::span_of(line, five[0]).start];
            MessageLine::Message(text::trim(originator, text::is_blank), five)
        }
        _ => MessageLine::Incomplete,
    }
}
