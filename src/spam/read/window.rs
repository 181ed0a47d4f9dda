//! The part of a contest file that is being parsed: one text, however it arrived.

use std::collections::VecDeque;

use crate::diagnostic::{Diagnostic, Spot};
use crate::error::ReadError;
use crate::input::{Block, Reader};
use crate::spam::ast::word::span;
use crate::spam::grammar::blanks;
use crate::spam::grammar::partial::Awaited;
use crate::text;

pub(super) struct Window<'a> {
    reader: Reader<'a>,
    /// The blocks that `text` is joined from. They know their places in the file.
    blocks: VecDeque<Block>,
    text: Vec<u8>,
    /// How much of `text` is dealt with.
    done: usize,
    /// How much of `text` must be dealt with before the rest is known to be ASCII.
    ascii_from: usize,
    has_ended: bool,
    /// Why the input ended before its end, if it did.
    failure: Option<ReadError>,
}

impl<'a> Window<'a> {
    pub fn new(reader: Reader<'a>) -> Self {
        Self {
            reader,
            blocks: VecDeque::new(),
            text: Vec::new(),
            done: 0,
            ascii_from: 0,
            has_ended: false,
            failure: None,
        }
    }

    /// What has been read and is not yet dealt with. It never ends inside a word.
    pub fn text(&self) -> &[u8] {
        &self.text[self.done..]
    }

    /// Marks all but the last `rest` bytes as dealt with.
    pub fn leave(&mut self, rest: usize) {
        self.done = self.text.len() - rest;
    }

    /// Whether the text is known to be ASCII.
    pub fn is_ascii(&self) -> bool {
        self.done >= self.ascii_from
    }

    /// Whether there is no more to read.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Whether reading failed, so that the end of the text is not the end of the input.
    pub fn is_broken(&self) -> bool {
        self.failure.is_some()
    }

    /// The failure to read, if there was one.
    pub fn check(&mut self) -> Result<(), ReadError> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Reads until the text holds what is `awaited`, or the input ends, and not a block further.
    pub fn fill(&mut self, mut awaited: Awaited) {
        let mut seen = 0;
        loop {
            let (rest, still_awaited) = awaited.after(&self.text()[seen..]);
            (seen, awaited) = (self.text().len() - rest.len(), still_awaited);
            if awaited == Awaited::Nothing || self.has_ended {
                return;
            }
            match self.reader.next_block() {
                Ok(Some(block)) => self.push(block),
                last => (self.has_ended, self.failure) = (true, last.err()),
            }
        }
    }

    fn push(&mut self, block: Block) {
        // More white space says nothing new, and so a flood of it needs no memory.
        if is_blank(&block) && self.blocks.back().is_some_and(|last| is_blank(last) && last.lines >= block.lines.min(1))
        {
            return;
        }
        let mut spent = 0;
        while let Some(length) = self.blocks.front().map(|old| old.bytes.len()).filter(|old| spent + old <= self.done) {
            spent += length;
            self.blocks.pop_front();
        }
        self.text.drain(..spent);
        (self.done, self.ascii_from) = (self.done - spent, self.ascii_from.saturating_sub(spent));

        self.text.extend_from_slice(&block.bytes);
        // The grammar is to see that the last word has nothing after it.
        let line = block.bytes.strip_suffix(b"\n").filter(|_| block.unterminated).unwrap_or_default();
        if !line.is_empty() && text::trim(line, char::is_whitespace).as_ptr_range().end == line.as_ptr_range().end {
            self.text.pop();
        }
        if !block.bytes.is_ascii() {
            self.ascii_from = self.text.len();
        }
        self.blocks.push_back(block);
    }

    /// How far into the text `part` begins, if it is a slice of it.
    pub fn offset(&self, part: &[u8]) -> Option<usize> {
        span(part, &self.text).map(|span| span.start)
    }

    /// The place of `part`, a slice of the text.
    pub fn spot(&self, part: &[u8]) -> Spot {
        let mut start = self.offset(part).unwrap_or(0);
        for block in &self.blocks {
            match start.checked_sub(block.bytes.len()) {
                Some(later) => start = later,
                None => return block.spot(&block.bytes[start..block.bytes.len().min(start + part.len())]),
            }
        }
        self.empty().spot().clone()
    }

    /// `word`, a slice of the text, and all after it on its line.
    pub fn rest_of_line(&self, word: &[u8]) -> &[u8] {
        self.text[self.offset(word).unwrap_or(0)..].split(|&byte| byte == b'\n').next().unwrap_or_default()
    }

    /// The error for an input with nothing in it.
    pub fn empty(&self) -> Diagnostic {
        self.reader.empty()
    }
}

fn is_blank(block: &Block) -> bool {
    blanks(&block.bytes).is_ok_and(|(rest, _)| rest.is_empty())
}
