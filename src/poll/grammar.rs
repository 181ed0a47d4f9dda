//! The lines of contest files and logs: `grammar-notes/poll-contest.md` and `poll-log.md`.

use nom::bytes::complete::{tag, take, take_till};
use nom::combinator::{all_consuming, opt, recognize};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::ast::{Line, Written};
use crate::contest::natural;
use crate::phone::grammar::{field, scheme};
use crate::text::{self, taken};

type Parsed<'a, T> = IResult<&'a [u8], T, ()>;

/// line = ( message | odd-message | count | blank | other ) LF
///
/// Gives the line's text as well. It fails only where there is no line left.
pub(super) fn line(input: &[u8]) -> Parsed<'_, (&[u8], Line<'_>)> {
    let (rest, line) = match message(input) {
        Ok((rest, written)) => (rest, Line::Message(written)),
        Err(_) => unusual(input)?,
    };
    let text = taken(input, rest);
    let (rest, _) = tag("\n").parse(rest)?;
    Ok((rest, (text, line)))
}

/// message = number ":" content
#[inline(always)]
pub(super) fn message(input: &[u8]) -> Parsed<'_, Written<'_>> {
    let (rest, field) = field(input).map_err(|_| nom::Err::Error(()))?;
    let sender = taken(input, rest);
    let (rest, _) = tag(":").parse(rest)?;
    let (rest, content) = content(rest)?;
    Ok((rest, Written { sender, field: Some(field), content }))
}

/// content = { any byte but LF }
#[inline(always)]
fn content(input: &[u8]) -> Parsed<'_, &[u8]> {
    // Nearly every content is one byte, which is not worth a vectorised search.
    let length = match input {
        [first, b'\n', ..] if *first != b'\n' => 1,
        _ => memchr::memchr(b'\n', input).unwrap_or(input.len()),
    };
    take(length).parse(input)
}

#[cold]
fn unusual(input: &[u8]) -> Parsed<'_, Line<'_>> {
    let (rest, whole) = content(input)?;
    let line = match (odd_message(whole), text::trim(whole, text::is_blank)) {
        (Ok((_, written)), _) => Line::Message(written),
        (_, []) => Line::Blank,
        (_, trimmed) => count(trimmed).map_or(Line::Other, |(_, count)| Line::Count(count)),
    };
    Ok((rest, line))
}

/// odd-message = [ scheme ] { any byte but ":" } ":" content
///
/// A message whose sender is no number. The phone grammar reads the sender again to say why.
fn odd_message(line: &[u8]) -> Parsed<'_, Written<'_>> {
    let field = || take_till(|byte| byte == b':');
    let prefix = |input| scheme(input).map_err(|_| nom::Err::Error(()));
    let (rest, prefixed) = opt(terminated(recognize((prefix, field())), tag(":"))).parse(line)?;
    let (content, sender) = match prefixed {
        Some(sender) => (rest, sender),
        None => terminated(field(), tag(":")).parse(line)?,
    };
    Ok((&content[content.len()..], Written { sender, field: None, content }))
}

/// count = natural
fn count(input: &[u8]) -> Parsed<'_, u64> {
    all_consuming(natural).parse(input)
}
