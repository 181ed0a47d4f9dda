//! Takes a contest file through the grammar and the validator one group at a time.
//!
//! The grammar knows nothing of streaming. When it runs out of text, the buffer grows and the group
//! is parsed again.

use std::io;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{eof, opt, peek, verify};

use super::buffer::Buffer;
use super::diagnose::Diagnoser;
use crate::app::error::{Error, ReadError};
use crate::app::findings::Findings;
use crate::app::input::{Reader, Source, Unit};
use crate::spam::ast::{self, End, Number};
use crate::spam::fault::{Fault, SpamFault};
use crate::spam::grammar::{self, Expected, Parsed, SyntaxError, as_number};
use crate::spam::group::Group;
use crate::spam::options::Options;
use crate::spam::resolve;
use crate::spam::syntax_error::expect;
use crate::spam::validate::{self, misalignment};
use crate::text;

/// Reads contest files, and gives each group to `report` as soon as it is known to be whole.
///
/// After an error nothing more is reported, but reading goes on to find further faults. Errors and
/// warnings are added to `findings`.
///
/// # Errors
///
/// [`Error::Invalid`] if `findings` has errors, and any failure to read or of `report`.
pub fn read_groups(
    sources: Vec<Source<'_>>,
    options: &Options,
    findings: &mut Findings,
    mut report: impl FnMut(&Group) -> io::Result<()>,
) -> Result<(), Error> {
    take_groups(sources, options, findings, |group| report(&group))
}

/// As [`read_groups`], for a caller that keeps the groups or hands them on.
///
/// # Errors
///
/// Those of [`read_groups`].
pub fn take_groups(
    sources: Vec<Source<'_>>,
    options: &Options,
    findings: &mut Findings,
    mut report: impl FnMut(Group) -> io::Result<()>,
) -> Result<(), Error> {
    for source in sources {
        findings.begin_input();
        let reader = Reader::open(source, Unit::Word, options.strict);
        let Some(mut buffer) = findings.record_fault(reader)?.map(Buffer::new) else { continue };
        let read = read_file(&mut buffer, options, findings, &mut report);
        if let Some(warning) = buffer.reader.mixed_line_ends() {
            findings.warn_once(warning);
        }
        findings.record_fault(read)?;
    }
    findings.to_result()
}

/// Parses, validates and reports each group of one file.
fn read_file(
    buffer: &mut Buffer<'_>,
    options: &Options,
    findings: &mut Findings,
    report: &mut dyn FnMut(Group) -> io::Result<()>,
) -> Result<(), ReadError> {
    let blanks = leading_blanks(buffer)?;
    let mut diagnoser = Diagnoser::new(&buffer.text()[blanks..], options, findings);
    diagnoser.record(validate::start(&buffer.text()[..blanks], options), buffer);
    buffer.consume(blanks);

    while grammar::zero(buffer.text()).is_err() {
        let text = buffer.text();
        let (rest, group, next) = match confirmed_group(text, buffer.is_complete()) {
            Ok(parsed) => parsed,
            Err(error) if error.is_end_of_text() && !buffer.has_ended => {
                buffer.grow();
                continue;
            }
            Err(error) => {
                let is_end_of_text = error.is_end_of_text();
                let diagnostic = diagnoser.stop(error, buffer);
                return Err(buffer.failure.take_if(|_| is_end_of_text).unwrap_or(diagnostic.into()));
            }
        };
        let faults =
            validate::group_in(text, &group, options).into_iter().chain(misalignment::at_boundary(&group, next));
        diagnoser.record(faults, buffer);
        if !diagnoser.findings.has_errors() {
            report(resolve::group(&group, text)).map_err(Error::Report)?;
        }
        if next.is_none() {
            diagnoser.record([validate::missing_end(&group, options)], buffer);
            return Ok(());
        }
        buffer.consume(text.len() - rest.len());
    }
    read_end(buffer, options, &mut diagnoser)
}

/// Reads up to the first word, of which there must be one, and returns how many bytes stand before it.
fn leading_blanks(buffer: &mut Buffer<'_>) -> Result<usize, ReadError> {
    loop {
        match grammar::blanks(buffer.text()) {
            Ok(([_, ..], blanks)) => return Ok(blanks.len()),
            _ if buffer.has_ended => return Err(buffer.failure.take().unwrap_or_else(|| buffer.reader.empty().into())),
            _ => buffer.grow(),
        }
    }
}

/// Reads on from the final `0` to the first word that does not belong there, or to the end.
fn read_end(buffer: &mut Buffer<'_>, options: &Options, diagnoser: &mut Diagnoser<'_>) -> Result<(), ReadError> {
    loop {
        let text = buffer.text();
        let Ok((rest, (zero, next))) = (grammar::zero, peek(opt(grammar::word))).parse(text) else { return Ok(()) };
        let faults = validate::end(&End { zero, ignored: Vec::from_iter(next) }, options);
        match next {
            None if !buffer.has_ended => buffer.grow(),
            // The next word is a further zero, which passes. There may be any number of them.
            Some(_) if faults.is_empty() => buffer.consume(text.len() - rest.len()),
            _ => {
                let is_at_end = next.is_none();
                diagnoser.record(faults, buffer);
                return buffer.failure.take_if(|_| is_at_end).map_or(Ok(()), Err);
            }
        }
    }
}

/// A parsed group: the text after it, its tree, and the count or final `0` that this text begins with.
type ParsedGroup<'a> = (&'a [u8], ast::Group<'a>, Option<Number<'a>>);

/// The group that `text` begins with, if what follows confirms that it ends where it seems to.
/// `is_complete` says whether the end of the text is the end of the input.
fn confirmed_group(text: &[u8], is_complete: bool) -> Result<ParsedGroup<'_>, Fault<'_>> {
    let (rest, group, next) = group_and_next(text, is_complete)?;
    if next.is_some_and(|next| !next.is_zero()) && misalignment::runs_into_next_count(&group) {
        // The next count may really be a word of this group, so its own group must parse too.
        group_and_next(rest, is_complete)?;
    }
    Ok((rest, group, next))
}

fn group_and_next(text: &[u8], is_complete: bool) -> Result<ParsedGroup<'_>, Fault<'_>> {
    let next = |input| -> Parsed<'_, _> {
        alt((grammar::count.map(Some), grammar::zero.map(Some), verify(eof, |_: &[u8]| is_complete).map(|_| None)))
            .parse(input)
    };
    let (rest, (group, next)) = (expect(Expected::Count, grammar::group), peek(expect(Expected::Count, next)))
        .parse(text)
        .map_err(|error| syntax_fault(error.into(), text))?;
    match misalignment::at_boundary(&group, next) {
        Some(error) if error.is_error() => Err(error),
        _ => Ok((rest, group, next)),
    }
}

fn syntax_fault<'a>(error: SyntaxError<'a>, text: &'a [u8]) -> Fault<'a> {
    let word = error.found();
    if word.is_empty() {
        let words = text::trim(text, text::is_blank);
        return Fault::error(SpamFault::EndsInGroup(error), &words[words.len()..]);
    }
    let is_negative = text::first_char(word).map(text::to_ascii) == Some('-');
    let kind = match error.expected() {
        Expected::Count if as_number(word).is_some() && !is_negative => SpamFault::TooManyPeople,
        Expected::Count => SpamFault::ExpectedCount(error),
        _ => SpamFault::ExpectedNumber(error),
    };
    Fault::error(kind, word)
}
