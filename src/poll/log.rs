//! log = { message | blank }
//!
//! No line depends on another, so blocks are read in parallel.

use super::ast::Line;
use super::count::{Batch, Urn};
use super::lines::Intake;
use super::{Options, grammar};
use crate::diagnostic::Findings;
use crate::error::Halt;
use crate::input::{Block, Reader};
use crate::parallel::{self, Round};
use crate::phone::Reading;

/// Large enough that each shard gets thousands of messages for one trip into the cache.
const ROUND: Round = Round { lines: 1 << 21, bytes: 1 << 26, prompt: false };

pub(super) fn log(
    reader: &mut Reader<'_>,
    options: &Options,
    urn: &mut Urn<'_>,
    findings: &mut Findings,
) -> Result<(), Halt> {
    let empty = urn.batch();
    // The grammar is compiled once more for the commonest reading, without the branches of the others.
    let read = |block| match options.phones.reading() {
        Reading::Default => messages(&block, Reading::Default, options, empty.clone()),
        reading => messages(&block, reading, options, empty.clone()),
    };
    parallel::in_rounds(options.threads, reader, ROUND, read, |round| {
        let batches = round.into_iter().map(|(batch, found)| {
            findings.absorb(found);
            batch
        });
        Ok(urn.add(batches)?)
    })
}

#[inline(always)]
fn messages(block: &Block, reading: Reading, options: &Options, mut batch: Batch) -> (Batch, Findings) {
    let mut findings = Findings::default();
    let phones = options.phones.with_reading(reading);
    let (mut input, mut number) = (&block.bytes[..], block.first_line);
    batch.reserve(block.lines);
    loop {
        // Nearly every line is a message. Asking for one first keeps its parts in registers.
        if let Ok(([b'\n', rest @ ..], written)) = grammar::message(input) {
            Intake { phones, options, block, findings: &mut findings }.message(number, &written, &mut batch);
            input = rest;
        } else if let Ok((rest, (text, line))) = grammar::line(input) {
            if !matches!(line, Line::Blank) {
                Intake { phones, options, block, findings: &mut findings }.line(number, text, &line, &mut batch);
            }
            input = rest;
        } else {
            break;
        }
        number += 1;
    }
    batch.seal();
    (batch, findings)
}
