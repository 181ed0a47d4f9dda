//! Numbers that stand one to a line, or one to an argument.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::checked::{Checked, Summary};
use super::fault::NEEDS_A_COLUMN;
use super::options::Options;
use crate::app::error::{Error, ReadError};
use crate::app::findings::Findings;
use crate::app::input::{Block, Reader, Source, Unit};
use crate::app::parallel::Threads;
use crate::diagnostic::Spot;
use crate::phone::Reading;
use crate::text;

/// Hands the result for each of `numbers` to `each`. Diagnostics call them the lines of `name`.
///
/// # Errors
///
/// [`Error::Invalid`] if a number is, and [`Error::Report`] if `each` fails.
pub fn list(
    name: &str,
    numbers: impl IntoIterator<Item = impl AsRef<[u8]>>,
    options: &Options,
    each: impl FnMut(&Checked<'_>) -> io::Result<()>,
) -> Result<(), Error> {
    let numbers = numbers.into_iter().map(|number| (number, false));
    check_list(name, numbers, options, &mut Findings::default(), each)
}

/// [`list`] for a command line, where an argument may be a file's name by mistake.
///
/// # Errors
///
/// As for [`list`].
pub fn check_arguments(
    arguments: &[OsString],
    options: &Options,
    findings: &mut Findings,
    each: impl FnMut(&Checked<'_>) -> io::Result<()>,
) -> Result<(), Error> {
    let numbers = arguments.iter().map(|argument| (argument.as_encoded_bytes(), Path::new(argument).is_file()));
    check_list("<arguments>", numbers, options, findings, each)
}

/// Checks some texts, each of which comes with whether it is the name of a file.
fn check_list(
    name: &str,
    numbers: impl Iterator<Item = (impl AsRef<[u8]>, bool)>,
    options: &Options,
    findings: &mut Findings,
    mut each: impl FnMut(&Checked<'_>) -> io::Result<()>,
) -> Result<(), Error> {
    let (name, mut summary) = (Arc::from(name), Summary::of_list(options.phones));
    for (line, (number, names_file)) in (1..).zip(numbers) {
        let number = number.as_ref();
        let locate = |part: &[u8]| Spot::new(&name, line, number, text::span_of(number, part));
        let mut checked = Checked::new(number, options.phones, options.possible, &locate);
        checked.names_file = names_file;
        summary.add(&checked);
        each(&checked).map_err(Error::Report)?;
    }
    let all_valid = summary.invalid == 0;
    summary.report(findings);
    if all_valid { Ok(()) } else { Err(Error::Invalid) }
}

/// Checks each line of `sources`. Blank lines are passed over, except under the strict reading.
///
/// The lines come in batches. On any thread, `add` puts each result into a batch of the caller's
/// kind, such as text to print; `take` then gets the batches in the order of the input.
///
/// # Errors
///
/// [`Error::Invalid`] if a number or a source is, and [`Error::Report`] if `add` or `take` fails.
pub fn lines<B: Default + Send>(
    sources: Vec<Source<'_>>,
    options: &Options,
    findings: &mut Findings,
    add: impl Fn(&mut B, &Checked<'_>) -> io::Result<()> + Sync,
    mut take: impl FnMut(B) -> io::Result<()>,
) -> Result<(), Error> {
    let threads = Threads::start(options.threads)?;
    let mut all_valid = true;
    for source in sources {
        let mut summary = Summary::of_list(options.phones);
        let read = open(source, options).and_then(|mut reader| {
            let work = |block: Block| check_block(&block, options, &add);
            threads.stream_promptly(
                reader.blocks(),
                |block| block.awaited,
                work,
                |checked| {
                    let (batch, later) = checked.map_err(Error::Report)?;
                    if later.numbers > 0 {
                        take(batch).map_err(Error::Report)?;
                    }
                    summary.merge(later);
                    Ok(())
                },
            )?;
            if summary.numbers == 0 { Err(reader.empty().into()) } else { Ok(()) }
        });
        findings.record_fault(read)?;
        all_valid &= summary.invalid == 0;
        summary.report(findings);
    }
    if all_valid { findings.to_result() } else { Err(Error::Invalid) }
}

fn open<'a>(mut source: Source<'a>, options: &Options) -> Result<Reader<'a>, ReadError> {
    let strict = options.phones.reading() == Reading::Strict;
    let text = source.open(strict)?.text().map_err(|package| package.with_help(NEEDS_A_COLUMN))?;
    Ok(Reader::new(text, Unit::Line, strict))
}

fn check_block<B: Default>(
    block: &Block,
    options: &Options,
    add: impl Fn(&mut B, &Checked<'_>) -> io::Result<()>,
) -> io::Result<(B, Summary)> {
    let (mut batch, mut summary) = (B::default(), Summary::of_list(options.phones));
    let strict = options.phones.reading() == Reading::Strict;
    for (line, text) in (block.first_line..).zip(block.lines()) {
        let number = match text {
            // Most lines have nothing to trim.
            [b'!'..=b'~', .., b'!'..=b'~'] => text,
            _ if strict => text,
            _ if text::trim(text, text::is_blank).is_empty() => continue,
            _ => text::trim(text, char::is_whitespace),
        };
        let locate = |part: &[u8]| block.spot_on(line, part);
        let checked = Checked::new(number, options.phones, options.possible, &locate);
        summary.add(&checked);
        add(&mut batch, &checked)?;
    }
    Ok((batch, summary))
}
