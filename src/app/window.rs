//! A window over an input, for formats whose records span many lines.
//!
//! The grammars know nothing of streaming. A reader parses the window's text, and if that ends inside a record, it
//! lets the window grow and parses the record again. Then it consumes the record.

use std::cell::Cell;

use memchr::{memchr, memchr_iter, memrchr};

use super::error::ReadError;
use super::input::{Block, Reader};
use crate::diagnostic::Spot;
use crate::text;

/// The consumed part of a line is kept for diagnostics to show, unless it is longer than this.
const MAX_KEPT_LEN: usize = 1 << 16;

/// The text that has been read and not yet consumed.
pub(crate) struct Window<'r, 'a> {
    pub reader: &'r mut Reader<'a>,
    /// Whether a run of blank lines may be shortened, so that a flood of them takes no memory. Only
    /// [`spot`](Self::spot) counts the lines that were left out.
    pub shortens_blank_runs: bool,
    /// The line before which some were left out, and how many.
    omitted: Vec<(u64, u64)>,
    block: Block,
    /// Where the text begins in the block.
    start: usize,
    /// The line on which the text begins.
    line: u64,
    has_ended: bool,
    is_complete: bool,
    /// Why no more can be read, unless the input has simply ended. The records before that place still stand.
    failure: Cell<Option<ReadError>>,
}

impl<'r, 'a> Window<'r, 'a> {
    /// An empty window, before all that `reader` has left.
    pub fn new(reader: &'r mut Reader<'a>) -> Self {
        let block = Block { file: reader.file().clone(), first_line: 1, ..Block::default() };
        Self {
            reader,
            shortens_blank_runs: false,
            omitted: Vec::new(),
            block,
            start: 0,
            line: 1,
            has_ended: false,
            is_complete: false,
            failure: Cell::new(None),
        }
    }

    /// Whole lines or whole words, according to the reader's unit.
    pub fn text(&self) -> &[u8] {
        &self.block.bytes[self.start..]
    }

    /// The number of the line on which the text begins.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// How many lines end in the text.
    pub fn line_count(&self) -> u64 {
        self.block.first_line + self.block.lines as u64 - self.line
    }

    /// Whether the input ended without a line end, so that the reader supplied the last one of the text.
    pub fn is_unterminated(&self) -> bool {
        self.block.unterminated
    }

    /// Whether no more can be read, because the input has ended or reading has failed.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Whether the end of the text is the end of the input.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Fails if reading stopped before the end of the input. The failure is given only once.
    pub fn take_failure(&self) -> Result<(), ReadError> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Drops the first `length` bytes of the text.
    pub fn consume(&mut self, length: usize) {
        self.line += memchr_iter(b'\n', &self.text()[..length]).count() as u64;
        self.start += length;
    }

    /// Reads more of an unfinished record.
    ///
    /// A text of up to `prompt_len` bytes grows by one block, because the writer of a pipe may be waiting for the
    /// record's result. A longer one doubles, so that parsing it again and again takes linear time.
    pub fn grow(&mut self, prompt_len: usize) {
        let length = self.text().len();
        self.read_block();
        while length > prompt_len && self.text().len() < 2 * length && !self.has_ended {
            self.read_block();
        }
    }

    /// Adds the reader's next block to the text, or notes that there is none.
    pub fn read_block(&mut self) {
        if self.has_ended {
            return;
        }
        self.release_consumed();
        match self.reader.next_block() {
            Ok(Some(next)) if self.block.bytes.is_empty() => {
                self.line = next.first_line;
                self.block = next;
                self.omitted.clear();
            }
            Ok(Some(next)) if self.shortens_blank_runs && self.continues_blank_run(&next) => {
                self.omitted.push((self.line + self.line_count(), next.lines as u64));
            }
            Ok(Some(next)) => self.block.append(&next),
            ended => {
                self.has_ended = true;
                self.is_complete = ended.is_ok();
                self.failure.set(ended.err());
            }
        }
    }

    /// Whether the text ends in a blank line, and `next` has only blank lines.
    fn continues_blank_run(&self, next: &Block) -> bool {
        let is_blank = |lines: &[u8]| text::trim(lines, text::is_blank).is_empty();
        let Some(text) = self.text().strip_suffix(b"\n") else { return false };
        next.bytes.ends_with(b"\n") && is_blank(&next.bytes) && is_blank(self.line_of(&text[text.len()..]))
    }

    fn release_consumed(&mut self) {
        if let Some(line_end) = memrchr(b'\n', &self.block.bytes[..self.start]) {
            self.block.advance(line_end + 1);
            self.block.indent = 0;
            self.start -= line_end + 1;
        }
        if self.start > MAX_KEPT_LEN {
            self.block.indent += text::columns(&self.block.bytes[..self.start]);
            self.block.bytes.drain(..self.start);
            self.start = 0;
        }
    }

    /// The place of `part`, a slice of the text.
    pub fn spot(&self, part: &[u8]) -> Spot {
        let mut spot = self.block.spot(part);
        let omitted = self.omitted.iter().filter(|(before, _)| *before <= spot.line);
        spot.line += omitted.map(|(_, lines)| lines).sum::<u64>();
        spot
    }

    /// The line in which `part` begins, without its line end.
    pub fn line_of(&self, part: &[u8]) -> &[u8] {
        let bytes = &self.block.bytes;
        let (before, after) = bytes.split_at(text::span_of(bytes, part).start);
        let start = memrchr(b'\n', before).map_or(0, |line_end| line_end + 1);
        let end = before.len() + memchr(b'\n', after).unwrap_or(after.len());
        &bytes[start..end]
    }
}
