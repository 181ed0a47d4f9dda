//! A log. No line depends on another, so its blocks are read on all threads.

use super::chunk::ReadChunk;
use super::lines::LineReader;
use super::reader::PollReader;
use crate::diagnostic::Findings;
use crate::error::ReadError;
use crate::input::{Block, Reader};
use crate::phone;
use crate::poll::ast::{Count, Entry, Line};
use crate::poll::grammar;
use crate::poll::store::Dates;

pub(super) fn read(
    reader: &mut Reader<'_>,
    phones: &phone::Parser,
    poll: &mut PollReader<'_>,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    poll.admit(false)?;
    let (rules, threads, empty) = (poll.rules, poll.threads, poll.counter.batch());
    let read = |block: Block| {
        messages(LineReader { block: &block, phones }, ReadChunk::new(rules, empty.another(block.lines)))
    };
    threads.stream(reader.blocks(), read, |chunk| Ok(poll.take(chunk, findings)?))?;
    poll.counter.end_part(reader.file(), poll.input, Dates::default());
    Ok(())
}

fn messages<'a>(lines: LineReader<'_>, mut chunk: ReadChunk<'a>) -> ReadChunk<'a> {
    let (mut input, mut number) = (&lines.block.bytes[..], lines.block.first_line);
    while let Ok((rest, line)) = grammar::line(input) {
        match line {
            Line::Entry(Entry::Message(message)) => lines.message(number, message, &mut chunk),
            Line::Entry(Entry::Blank(_)) => {}
            Line::Count(Count { text, .. }) | Line::Other(text) => lines.other(number, text, &mut chunk),
        }
        (input, number) = (rest, number + 1);
    }
    chunk.batch.seal();
    chunk
}
