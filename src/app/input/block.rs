//! A piece of the input that a grammar can read by itself.

use std::sync::Arc;

use memchr::{memchr, memchr_iter, memrchr};

use crate::diagnostic::Spot;
use crate::text;

/// Whole lines, each ended by LF. (A reader of words may also cut a long line after a space.)
#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    pub file: Arc<str>,
    pub bytes: Vec<u8>,
    pub first_line: u64,
    /// How many columns of the first line lie in earlier blocks.
    pub indent: usize,
    /// How many lines end in this block.
    pub lines: usize,
    /// Whether the last LF was supplied because the input ended without one.
    pub unterminated: bool,
    /// Whether the input had no more for the moment, so that its writer may be waiting for an answer.
    pub awaited: bool,
}

impl Block {
    /// Each line without its LF.
    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        let mut start = 0;
        memchr_iter(b'\n', &self.bytes).map(move |end| &self.bytes[std::mem::replace(&mut start, end + 1)..end])
    }

    /// The lines that begin in the first `length` bytes: a sample that is the same however the input came.
    pub fn beginning(&self, length: usize) -> &[u8] {
        let rest = self.bytes.get(length - 1..).unwrap_or_default();
        memchr(b'\n', rest).map_or(&self.bytes, |end| &self.bytes[..length + end])
    }

    /// The place of `part`, a slice of this block. Lines are counted only here, when one is needed.
    pub fn spot(&self, part: &[u8]) -> Spot {
        let start = text::span_of(&self.bytes, part).start;
        self.spot_on(self.first_line + memchr_iter(b'\n', &self.bytes[..start]).count() as u64, part)
    }

    /// The place of `part`, for a caller that knows its line.
    pub fn spot_on(&self, line: u64, part: &[u8]) -> Spot {
        let span = text::span_of(&self.bytes, part);
        let start = memrchr(b'\n', &self.bytes[..span.start]).map_or(0, |end| end + 1);
        let end = memchr(b'\n', &self.bytes[span.start..]).map_or(self.bytes.len(), |length| span.start + length);
        let mut spot = Spot::new(&self.file, line, &self.bytes[start..end], span.start - start..span.end - start);
        spot.column += if start == 0 { self.indent } else { 0 };
        spot
    }

    /// Adds the block that follows this one.
    pub fn append(&mut self, next: &Self) {
        self.bytes.extend_from_slice(&next.bytes);
        self.lines += next.lines;
        self.unterminated = next.unterminated;
    }

    /// Splits off all but the first `length` bytes, which are whole lines.
    pub fn split_off(&mut self, length: usize) -> Self {
        let bytes = self.bytes.split_off(length);
        let lines = memchr_iter(b'\n', &bytes).count();
        self.lines -= lines;
        let first_line = self.first_line + self.lines as u64;
        Self { file: Arc::clone(&self.file), bytes, first_line, lines, ..*self }
    }

    /// Drops the first `length` bytes, which are whole lines.
    pub fn advance(&mut self, length: usize) {
        let lines = memchr_iter(b'\n', &self.bytes[..length]).count();
        self.bytes.drain(..length);
        self.lines -= lines;
        self.first_line += lines as u64;
    }
}
