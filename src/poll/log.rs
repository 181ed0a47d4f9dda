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

/// Large enough that each shard gets thousands of messages for one trip into the cache.
const ROUND: Round = Round { lines: 1 << 21, bytes: 1 << 26, prompt: false };

pub(super) fn log(
    reader: &mut Reader<'_>,
    options: &Options,
    urn: &mut Urn<'_>,
    findings: &mut Findings,
) -> Result<(), Halt> {
    let empty = urn.batch();
    let read = |block| messages(&block, options, empty.clone());
    parallel::in_rounds(options.threads, reader, ROUND, read, |round| {
        let batches = round.into_iter().map(|(batch, found)| {
            findings.absorb(found);
            batch
        });
        Ok(urn.add(batches)?)
    })
}

fn messages(block: &Block, options: &Options, mut batch: Batch) -> (Batch, Findings) {
    let mut findings = Findings::default();
    let mut intake = Intake { options, block, findings: &mut findings };
    let (mut input, mut number) = (&block.bytes[..], block.first_line);
    batch.reserve(block.lines);
    while let Ok((rest, (text, line))) = grammar::line(options.phones.reading(), input) {
        if !matches!(line, Line::Blank) {
            intake.take(number, text, &line, &mut batch);
        }
        (input, number) = (rest, number + 1);
    }
    batch.seal();
    (batch, findings)
}
