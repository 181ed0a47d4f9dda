//! The syntax of contest files and logs, as nom parsers: one for each rule of
//! `grammar-notes/poll-contest.md` and `poll-log.md`.
//!
//! The parsers read bytes whose lines end in LF. [`contest`] gives the tree of a whole file. The program
//! calls its parts, one [`poll`] at a time, so that it can answer each as it comes, and a log one [`line()`] at a time.

#![expect(clippy::missing_errors_doc, reason = "each parser fails where its rule does not match")]

use memchr::memchr2;
use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_till};
use nom::combinator::{consumed, eof, not, opt, peek, recognize, verify};
use nom::multi::{many0, many1};
use nom::sequence::{delimited, separated_pair, terminated};
use nom::{IResult, Parser};

use super::ast::{Blank, Contest, Count, Entry, Line, Log, MessageLine, Poll};
use crate::phone::grammar::scheme;
use crate::text::natural;
use crate::text::{Class, one_of, run0};

/// The rest of the input and a tree, or the place where the rule does not match.
pub type Parsed<'a, T> = IResult<&'a [u8], T>;

/// `contest = { blank LF } ( poll { poll } ( end | no-end ) | end )`
///
/// What follows the final `0` is left as the rest of the input.
pub fn contest(input: &[u8]) -> Parsed<'_, Contest<'_>> {
    let polls = alt(((many1(poll), alt((end, no_end))), end.map(|end| (Vec::new(), end))));
    (many0(terminated(blank, line_end)), polls)
        .map(|(before, (polls, end))| Contest { before, polls, end })
        .parse(input)
}

/// `poll = ( count - zero ) LF log`
pub fn poll(input: &[u8]) -> Parsed<'_, Poll<'_>> {
    separated_pair(verify(count, |count| count.value > 0), line_end, log)
        .map(|(count, log)| Poll { count, log })
        .parse(input)
}

/// `end = zero [ LF ]`
pub(crate) fn end(input: &[u8]) -> Parsed<'_, Count<'_>> {
    (verify(count, |count| count.value == 0), alt((line_end, eof)))
        .map(|(zero, line_end)| Count { has_line_end: !line_end.is_empty(), ..zero })
        .parse(input)
}

/// `no-end = blank`
fn no_end(input: &[u8]) -> Parsed<'_, Count<'_>> {
    terminated(blank, eof).map(|Blank(text)| Count { text, value: 0, has_line_end: false }).parse(input)
}

/// `log = { entry }`
pub fn log(input: &[u8]) -> Parsed<'_, Log<'_>> {
    many0(entry).map(|entries| Log { entries }).parse(input)
}

/// `line = entry | count LF | content LF`
#[inline]
pub fn line(input: &[u8]) -> Parsed<'_, Line<'_>> {
    alt((
        entry.map(Line::Entry),
        terminated(count, line_end).map(Line::Count),
        terminated(content, line_end).map(Line::Other),
    ))
    .parse(input)
}

/// `entry = ( message | blank ) LF`
#[inline]
pub fn entry(input: &[u8]) -> Parsed<'_, Entry<'_>> {
    terminated(alt((message.map(Entry::Message), blank.map(Entry::Blank))), line_end).parse(input)
}

/// `message = sender ":" content`
#[inline]
pub fn message(input: &[u8]) -> Parsed<'_, MessageLine<'_>> {
    separated_pair(sender, tag(":"), content).map(|(sender, content)| MessageLine { sender, content }).parse(input)
}

/// `sender = [ lead scheme ] word`
///
/// A scheme such as `tel:` has a colon of its own, if another follows.
#[inline]
fn sender(input: &[u8]) -> Parsed<'_, &[u8]> {
    // No scheme begins as a number does, so most senders need only one look.
    let is_no_number = not(one_of(Class::DIGIT.or(Class::PLUS)));
    alt((recognize((is_no_number, lead, channel, word, peek(tag(":")))), word)).parse(input)
}

/// `lead = blank [ "'" | '="' ] blank`
#[inline]
fn lead(input: &[u8]) -> Parsed<'_, Option<&[u8]>> {
    delimited(blank, opt(alt((tag("'"), tag("=\"")))), blank).parse(input)
}

/// `word = { BYTE - ":" - LF }`
#[inline]
fn word(input: &[u8]) -> Parsed<'_, &[u8]> {
    take(memchr2(b':', b'\n', input).unwrap_or(input.len())).parse(input)
}

/// `content = { BYTE - LF }`
#[inline]
fn content(input: &[u8]) -> Parsed<'_, &[u8]> {
    take_till(|byte| byte == b'\n').parse(input)
}

/// `count = blank natural blank`
pub fn count(input: &[u8]) -> Parsed<'_, Count<'_>> {
    consumed(delimited(blank, foreign(natural), blank))
        .map(|(text, value)| Count { text, value, has_line_end: true })
        .parse(input)
}

/// `blank = { SPACE | MARK }`
#[inline]
fn blank(input: &[u8]) -> Parsed<'_, Blank<'_>> {
    run0(Class::BLANK).map(Blank).parse(input)
}

#[inline]
fn line_end(input: &[u8]) -> Parsed<'_, &[u8]> {
    tag("\n").parse(input)
}

#[inline]
fn channel(input: &[u8]) -> Parsed<'_, ()> {
    foreign(scheme.map(drop)).parse(input)
}

/// A parser of another grammar, with the errors of this one.
fn foreign<'a, P: Parser<&'a [u8]>>(mut parser: P) -> impl FnMut(&'a [u8]) -> Parsed<'a, P::Output> {
    move |input| parser.parse(input).or_else(|_| nom::combinator::fail().parse(input))
}
