//! Takes a contest file through the grammar and the validator one group at a time.
//!
//! The steps are those of [`grammar::contest`] and [`validate::contest`], which need the whole file at once.

use std::io;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{eof, peek, verify};

use super::diagnose::{Diagnoser, Stop};
use super::options::Options;
use crate::app::error::{Error, ReadError};
use crate::app::findings::Findings;
use crate::app::input::{Reader, Source, Unit};
use crate::app::window::Window;
use crate::spam::ast::{self, Number};
use crate::spam::grammar::{self, Expected, expect};
use crate::spam::group::Group;
use crate::spam::validate::{self, slips};
use crate::text::{self, span_of};

/// A group of up to this many bytes is answered as soon as the word after it has come.
const PROMPT_LEN: usize = 1 << 16;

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
        let Some(mut reader) = findings.record_fault(reader)? else { continue };
        let read = read_file(&mut reader, options.strict, findings, &mut report);
        if let Some(warning) = reader.mixed_line_ends() {
            findings.warn_once(warning);
        }
        findings.record_fault(read)?;
    }
    findings.to_result()
}

/// Parses, validates and reports each group of one file.
fn read_file(
    reader: &mut Reader<'_>,
    strict: bool,
    findings: &mut Findings,
    report: &mut dyn FnMut(Group) -> io::Result<()>,
) -> Result<(), ReadError> {
    let window = &mut Window::new(reader);
    window.shortens_blank_runs = true;
    let gap_len = await_first_word(window)?;
    let (gap, words) = window.text().split_at(gap_len);
    let mut diagnoser = Diagnoser::new(words, strict, findings);
    diagnoser.record(Vec::from_iter(validate::start(gap, words.is_empty(), strict)), window.text(), window);
    if words.is_empty() {
        return Ok(());
    }
    window.consume(gap_len);

    while grammar::zero(window.text()).is_err() {
        let text = as_written(window);
        let ParsedGroup { tree, next, rest } = match confirmed_group(text, window.is_complete()) {
            Ok(parsed) => parsed,
            Err(stop) if stop.is_end_of_text() && !window.has_ended() => {
                window.grow(PROMPT_LEN);
                continue;
            }
            Err(stop) => {
                let error = diagnoser.stop(stop, text, window);
                if stop.is_end_of_text() {
                    window.take_failure()?;
                }
                return Err(error.into());
            }
        };
        let (group, mut faults) = validate::group(&tree, strict);
        faults.extend(slips::at_boundary(&tree, next));
        diagnoser.record(faults, text, window);
        if !diagnoser.findings.has_errors() {
            report(group).map_err(Error::Report)?;
        }
        if next.is_none() {
            diagnoser.record(vec![validate::missing_end(&tree, strict)], text, window);
            return Ok(());
        }
        window.consume(text.len() - rest.len());
    }
    read_end(window, &mut diagnoser)
}

/// Reads up to the first word or the end of the input, and returns how many bytes stand before it.
fn await_first_word(window: &mut Window<'_, '_>) -> Result<usize, ReadError> {
    loop {
        match grammar::blanks(window.text()) {
            Ok(([_, ..], gap)) => return Ok(gap.len()),
            _ if window.has_ended() => return window.take_failure().map(|()| window.text().len()),
            _ => window.grow(PROMPT_LEN),
        }
    }
}

/// Reads on from the final `0` to the first word that does not belong there, or to the end.
fn read_end(window: &mut Window<'_, '_>, diagnoser: &mut Diagnoser<'_>) -> Result<(), ReadError> {
    loop {
        let text = as_written(window);
        let Ok((_, end)) = grammar::end(text) else { return Ok(()) };
        let faults = validate::end(&end, diagnoser.strict);
        let has_stray_word = !end.ignored.is_empty() && !faults.is_empty();
        if has_stray_word || window.has_ended() {
            diagnoser.record(faults, text, window);
            return if has_stray_word { Ok(()) } else { window.take_failure() };
        }
        // There may be any number of further zeros, so only the last is kept.
        window.consume(end.ignored.last().map_or(0, |zero| span_of(text, zero.text).start));
        window.grow(PROMPT_LEN);
    }
}

/// The window's text, without a line end that the reader supplied right after the last word. That word may be cut.
fn as_written<'w>(window: &'w Window<'_, '_>) -> &'w [u8] {
    match window.text().strip_suffix(b"\n") {
        Some(text) if window.is_unterminated() && text::trim(text, char::is_whitespace).len() == text.len() => text,
        _ => window.text(),
    }
}

struct ParsedGroup<'a> {
    tree: ast::Group<'a>,
    /// The count or the final `0` that `rest` begins with, unless the input ends.
    next: Option<Number<'a>>,
    rest: &'a [u8],
}

/// The group that `text` begins with, if what follows confirms that it ends where it seems to.
/// `is_complete` says whether the end of the text is the end of the input.
fn confirmed_group(text: &[u8], is_complete: bool) -> Result<ParsedGroup<'_>, Stop<'_>> {
    let group = parse_group(text, is_complete)?;
    if group.next.is_some_and(|next| !next.is_zero()) && slips::runs_into_next_count(&group.tree) {
        // The next count may really be a word of this group, so its own group must parse too.
        parse_group(group.rest, is_complete)?;
    }
    Ok(group)
}

fn parse_group(text: &[u8], is_complete: bool) -> Result<ParsedGroup<'_>, Stop<'_>> {
    let end_of_input = verify(eof, |_: &[u8]| is_complete);
    let next = alt((grammar::count.map(Some), grammar::zero.map(Some), end_of_input.map(|_| None)));
    let (rest, (tree, next)) = (expect(Expected::Count, grammar::group), peek(expect(Expected::Count, next)))
        .parse(text)
        .map_err(|error| Stop::Syntax(error.into()))?;
    match slips::at_boundary(&tree, next) {
        Some(fault) if fault.is_error() => Err(Stop::Boundary(fault)),
        _ => Ok(ParsedGroup { tree, next, rest }),
    }
}
