//! The words of a contest file, one at a time, however its lines are broken.

use std::ops::Range;
use std::rc::Rc;

use crate::diagnostic::Spot;
use crate::error::Halt;
use crate::input::{Block, Reader};
use crate::spam::grammar::{self, Gap};

pub(super) struct Tokens<'a> {
    pub reader: Reader<'a>,
    /// The block of the current word, which stays when the input ends.
    block: Rc<Block>,
    /// The block as text if it is all ASCII, so that its words need not be checked one by one.
    ascii: String,
    word: Range<usize>,
    /// What follows the current word, and where the next one begins.
    pub gap: Gap,
    next: usize,
    /// White space at the start of a block, which is no word's gap.
    pub loose_space: Option<Mark>,
}

/// A place that may be needed later. Its line and column are worked out only then.
#[derive(Clone)]
pub(super) struct Mark(Rc<Block>, Range<usize>);

impl Mark {
    pub fn text(&self) -> &[u8] {
        &self.0.bytes[self.1.clone()]
    }

    pub fn spot(&self) -> Spot {
        self.0.spot(self.text())
    }

    /// The place just after the word.
    pub fn end(&self) -> Spot {
        self.0.spot(&self.0.bytes[self.1.end..self.1.end])
    }

    /// The word and all after it on its line.
    pub fn rest_of_line(&self) -> &[u8] {
        self.0.bytes[self.1.start..].split(|&byte| byte == b'\n').next().unwrap_or_default()
    }

    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) && self.1 == other.1
    }

    /// Whether the input ends right after this word, without a line end.
    pub fn is_unterminated(&self) -> bool {
        self.0.unterminated && self.1.end + 1 == self.0.bytes.len()
    }
}

impl<'a> Tokens<'a> {
    pub fn new(reader: Reader<'a>) -> Self {
        Self {
            reader,
            block: Rc::default(),
            ascii: String::new(),
            word: 0..0,
            gap: Gap::default(),
            next: 0,
            loose_space: None,
        }
    }

    /// Moves on to the next word; `false` at the end of the input.
    #[inline(always)]
    pub fn advance(&mut self) -> Result<bool, Halt> {
        if self.next == self.block.bytes.len() && !self.refill()? {
            return Ok(false);
        }
        let Ok((rest, (word, gap))) = grammar::token(&self.block.bytes[self.next..]) else { return Ok(false) };
        (self.word, self.gap) = (self.next..self.next + word.len(), gap);
        self.next = self.block.bytes.len() - rest.len();
        Ok(true)
    }

    #[cold]
    fn refill(&mut self) -> Result<bool, Halt> {
        while let Some(block) = self.reader.next_block()? {
            let block = Rc::new(block);
            let start = block.bytes.len() - grammar::gap(&block.bytes).0.len();
            if start > 0 {
                self.loose_space.get_or_insert_with(|| Mark(Rc::clone(&block), 0..0));
            }
            if start < block.bytes.len() {
                self.ascii.clear();
                self.ascii += str::from_utf8(&block.bytes).ok().filter(|text| text.is_ascii()).unwrap_or("");
                (self.block, self.next) = (block, start);
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    pub fn word(&self) -> &[u8] {
        &self.block.bytes[self.word.clone()]
    }

    /// The current word as text, if that is known without looking at it.
    #[inline(always)]
    pub fn ascii_word(&self) -> Option<&str> {
        self.ascii.get(self.word.clone())
    }

    #[inline(always)]
    pub fn mark(&self) -> Mark {
        Mark(Rc::clone(&self.block), self.word.clone())
    }

    pub fn spot(&self) -> Spot {
        self.mark().spot()
    }

    /// The first part of the gap that is one too many, for a word whose gap is not plain.
    pub fn gap_spot(&self) -> Spot {
        let gap = &self.block.bytes[self.word.end..self.next];
        let odd = if gap.starts_with(b"\n") { &gap[1..] } else { gap };
        self.block.spot(odd.split(|&byte| byte == b'\n').next().unwrap_or(odd))
    }
}
