//! Numbers that stand one to a line.

use std::io;
use std::sync::Arc;

use super::checked::Checked;
use super::options::Options;
use crate::diagnostic::{Code, Findings, Spot};
use crate::error::{Error, ReadError};
use crate::input::{Block, Reader, Source, Unit};
use crate::parallel::Threads;
use crate::phone::Reading;
use crate::text;

/// Hands the verdict on each of `numbers` to `each`. Diagnostics call them the lines of `name`.
///
/// # Errors
///
/// [`Error::Invalid`] if a number is, and [`Error::Report`] if `each` fails.
pub fn list(
    name: &str,
    numbers: impl IntoIterator<Item = impl AsRef<[u8]>>,
    options: &Options,
    mut each: impl FnMut(&Checked<'_>) -> io::Result<()>,
) -> Result<(), Error> {
    let (name, mut all_valid) = (Arc::from(name), true);
    for (line, number) in (1..).zip(numbers) {
        let number = number.as_ref();
        let locate = |part: &[u8]| Spot::new(&name, line, number, text::span_of(number, part));
        let checked = Checked::new(number, options.phones, options.possible, &locate);
        all_valid &= checked.is_valid();
        each(&checked).map_err(Error::Report)?;
    }
    if all_valid { Ok(()) } else { Err(Error::Invalid) }
}

/// Checks each line of `sources`; except under the strict reading, blank ones are passed over.
///
/// The lines come in batches. On any thread, `add` puts each verdict into a batch of the caller's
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
    let (threads, mut all_valid) = (Threads::start(options.threads)?, true);
    let mut read = |source| -> Result<(), ReadError> {
        let mut reader = Reader::open(source, Unit::Line, options.phones.reading() == Reading::Strict)?;
        let mut is_empty = true;
        let work = |block: Block| batch(&block, options, &add);
        threads.stream_promptly(
            reader.blocks(),
            |block| block.awaited,
            work,
            |batch| {
                if let Some((batch, valid)) = batch.map_err(Error::Report)? {
                    (is_empty, all_valid) = (false, all_valid && valid);
                    take(batch).map_err(Error::Report)?;
                }
                Ok(())
            },
        )?;
        if is_empty { Err(reader.empty().into()) } else { Ok(()) }
    };
    for source in sources {
        findings.record_fault(read(source).map_err(suggest_column))?;
    }
    if all_valid { findings.to_result() } else { Err(Error::Invalid) }
}

/// The batch of a block and whether all its numbers are valid, unless it has none.
fn batch<B: Default>(
    block: &Block,
    options: &Options,
    add: impl Fn(&mut B, &Checked<'_>) -> io::Result<()>,
) -> io::Result<Option<(B, bool)>> {
    let (mut batch, mut is_empty, mut all_valid) = (B::default(), true, true);
    let strict = options.phones.reading() == Reading::Strict;
    for (line, text) in (block.first_line..).zip(block.lines()) {
        let number = match text {
            [b'!'..=b'~', .., b'!'..=b'~'] => text,
            _ if strict => text,
            _ if text::trim(text, text::is_blank).is_empty() => continue,
            _ => text::trim(text, char::is_whitespace),
        };
        let locate = |part: &[u8]| block.spot_on(line, part);
        let checked = Checked::new(number, options.phones, options.possible, &locate);
        (is_empty, all_valid) = (false, all_valid && checked.is_valid());
        add(&mut batch, &checked)?;
    }
    Ok((!is_empty).then_some((batch, all_valid)))
}

fn suggest_column(failure: ReadError) -> ReadError {
    match failure {
        ReadError::Fault(fault) if fault.code() == Code::BinaryFile && fault.message().contains("workbook") => {
            fault.with_help("pass --column with the name of the numbers' column").into()
        }
        other => other,
    }
}
