//! Numbers that stand one to a line, or one to an argument.

use std::ffi::OsString;
use std::io;
use std::sync::Arc;

use super::checked::Checked;
use super::options::Options;
use super::summary::Summary;
use crate::app::error::{Error, ReadError};
use crate::app::findings::Findings;
use crate::app::input::{Block, Reader, Source, Unit};
use crate::app::number_memo::{NumberMemo, NumberMemos};
use crate::app::parallel::Threads;
use crate::diagnostic::Spot;
use crate::phone::Reading;
use crate::text;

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
    let memos = NumberMemos::new(options.phones.with_extensions(true));
    let mut all_valid = true;
    for source in sources {
        let mut summary = Summary::default();
        let read = open(source, options).and_then(|mut reader| {
            let work = |block: Block| check_block(&block, &mut memos.borrow(), options, &add);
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

/// Checks a command's arguments as the lines of one batch. Unlike a file's lines, none is trimmed or passed over.
pub(crate) fn arguments<B: Default>(
    arguments: &[OsString],
    options: &Options,
    findings: &mut Findings,
    add: impl Fn(&mut B, &Checked<'_>) -> io::Result<()>,
    take: impl FnOnce(B) -> io::Result<()>,
) -> Result<(), Error> {
    let (name, mut batch, mut summary) = (Arc::from("<arguments>"), B::default(), Summary::default());
    for (line, argument) in (1..).zip(arguments) {
        let number = argument.as_encoded_bytes();
        let locate = |part: &[u8]| Spot::new(&name, line, number, text::span_of(number, part));
        let checked = Checked::new(number, options.phones.with_extensions(true).number(number), options, &locate);
        summary.add(&checked);
        add(&mut batch, &checked).map_err(Error::Report)?;
    }
    take(batch).map_err(Error::Report)?;
    let all_valid = summary.invalid == 0;
    summary.report(findings);
    if all_valid { Ok(()) } else { Err(Error::Invalid) }
}

fn open<'a>(mut source: Source<'a>, options: &Options) -> Result<Reader<'a>, ReadError> {
    let strict = options.phones.reading() == Reading::Strict;
    let text = source
        .open(strict)?
        .text()
        .map_err(|package| package.with_help("pass --column with the name of the numbers' column"))?;
    Ok(Reader::new(text, Unit::Line, strict))
}

fn check_block<B: Default>(
    block: &Block,
    memo: &mut NumberMemo<'_>,
    options: &Options,
    add: impl Fn(&mut B, &Checked<'_>) -> io::Result<()>,
) -> io::Result<(B, Summary)> {
    let (mut batch, mut summary) = (B::default(), Summary::default());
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
        let checked = Checked::new(number, memo.number(number), options, &locate);
        summary.add(&checked);
        add(&mut batch, &checked)?;
    }
    Ok((batch, summary))
}
