//! The part of a contest file that has been read and not yet parsed, as one text.

use std::collections::VecDeque;
use std::ops::Range;

use crate::app::error::ReadError;
use crate::app::input::{Block, Reader};
use crate::diagnostic::Spot;
use crate::spam::grammar::blanks;
use crate::text;

/// A text shorter than this grows by one block at a time, because the writer of a pipe may be waiting
/// for a group's result. A longer one doubles, so that parsing it again and again takes linear time.
const DOUBLING_FROM: usize = 1 << 16;

pub(super) struct Buffer<'a> {
    pub reader: Reader<'a>,
    /// The blocks that `bytes` is joined from. They know their places in the file.
    blocks: VecDeque<Block>,
    bytes: Vec<u8>,
    /// How many of the bytes have been parsed.
    consumed: usize,
    pub has_ended: bool,
    /// Why reading ended before the end of the input, if it did.
    pub failure: Option<ReadError>,
}

impl<'a> Buffer<'a> {
    pub fn new(reader: Reader<'a>) -> Self {
        Self { reader, blocks: VecDeque::new(), bytes: Vec::new(), consumed: 0, has_ended: false, failure: None }
    }

    /// What has been read and not yet parsed. It never ends inside a word.
    pub fn text(&self) -> &[u8] {
        &self.bytes[self.consumed..]
    }

    /// Whether the end of the text is the end of the input.
    pub fn is_complete(&self) -> bool {
        self.has_ended && self.failure.is_none()
    }

    /// Drops the first `length` bytes of the text.
    pub fn consume(&mut self, length: usize) {
        self.consumed += length;
    }

    /// Reads more text, unless the input has ended.
    pub fn grow(&mut self) {
        let length = self.text().len();
        let wanted = if length < DOUBLING_FROM { length + 1 } else { 2 * length };
        while !self.has_ended && self.text().len() < wanted {
            match self.reader.next_block() {
                Ok(Some(block)) => self.push(block),
                last => {
                    self.has_ended = true;
                    self.failure = last.err();
                }
            }
        }
    }

    fn push(&mut self, block: Block) {
        // Further white space changes nothing for the grammar, so a flood of it need not be kept.
        let has_as_much = |last: &Block| is_blank(last) && (last.lines > 0 || block.lines == 0);
        if is_blank(&block) && self.blocks.back().is_some_and(has_as_much) {
            return;
        }
        let mut spent = 0;
        while let Some(old) = self.blocks.front()
            && spent + old.bytes.len() <= self.consumed
        {
            spent += old.bytes.len();
            self.blocks.pop_front();
        }
        self.bytes.drain(..spent);
        self.consumed -= spent;

        self.bytes.extend_from_slice(&block.bytes);
        // The reader supplies a missing last line end. Validation must see that the last word had nothing after it.
        let line = block.bytes.strip_suffix(b"\n").filter(|_| block.unterminated).unwrap_or_default();
        if !line.is_empty() && text::trim(line, char::is_whitespace).as_ptr_range().end == line.as_ptr_range().end {
            self.bytes.pop();
        }
        self.blocks.push_back(block);
    }

    /// The place in the file of a `span` of the text.
    pub fn spot(&self, span: Range<usize>) -> Spot {
        let mut start = self.consumed + span.start;
        for block in &self.blocks {
            match start.checked_sub(block.bytes.len()) {
                Some(later) => start = later,
                None => return block.spot(&block.bytes[start..block.bytes.len().min(start + span.len())]),
            }
        }
        self.reader.empty().spot().clone()
    }
}

fn is_blank(block: &Block) -> bool {
    blanks(&block.bytes).is_ok_and(|(rest, _)| rest.is_empty())
}
