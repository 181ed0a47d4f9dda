//! Cuts decoded text into blocks, with one kind of line end and a limit on what is held.

use std::mem;
use std::sync::Arc;

use memchr::{memchr, memchr_iter, memmem, memrchr};

use super::block::Block;
use super::source::Source;
use super::stream::{Stream, read_failure};
use crate::app::error::ReadError;
use crate::diagnostic::{Code, Diagnostic, Spot};
use crate::text;

/// The longest line, row or word, in bytes.
pub(crate) const LIMIT: usize = 1 << 20;

/// The most that one read asks for. Blocks of lines are large, since each is handed to another thread. Words are parsed
/// on the thread that reads them, so their blocks should fit in its cache.
const LINES_READ_BYTES: usize = 1 << 19;
const WORDS_READ_BYTES: usize = 1 << 16;

const CTRL_Z: u8 = 0x1A;

/// What must never be split between blocks, and so what [`LIMIT`] applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Line,
    Word,
}

pub(crate) struct Reader<'a> {
    file: Arc<str>,
    /// `None` once the input has ended, so that a finished file is closed.
    bytes: Option<Stream<'a>>,
    unit: Unit,
    strict: bool,
    scratch: Vec<u8>,
    /// What has been read beyond the last block, and where it begins.
    pending: Vec<u8>,
    line: u64,
    indent: usize,
    /// Whether the last read ended in a CR, whose LF may still come.
    after_cr: bool,
    /// A block that was looked at but not taken.
    ahead: Option<Block>,
    /// Whether the last read gave less than was asked for, so that the next one may have to wait.
    drained: bool,
    /// Only strict input is watched for mixed line ends.
    line_ends: LineEnds,
}

/// How the lines so far have ended.
#[derive(Debug, Default)]
struct LineEnds {
    lines: u64,
    first_is_crlf: Option<bool>,
    first_different: Option<u64>,
}

impl LineEnds {
    fn watch(&mut self, bytes: &[u8], after_cr: bool) {
        for end in memchr_iter(b'\n', bytes) {
            let is_crlf = end.checked_sub(1).map_or(after_cr, |before| bytes[before] == b'\r');
            self.lines += 1;
            if *self.first_is_crlf.get_or_insert(is_crlf) != is_crlf {
                self.first_different.get_or_insert(self.lines);
            }
        }
    }
}

impl<'a> Reader<'a> {
    /// A reader of `source`, which must be text.
    pub fn open(mut source: Source<'a>, unit: Unit, strict: bool) -> Result<Self, ReadError> {
        Ok(Self::new(source.open(strict)?.text()?, unit, strict))
    }

    pub fn new(text: Stream<'a>, unit: Unit, strict: bool) -> Self {
        Self {
            file: Arc::clone(&text.name),
            bytes: Some(text),
            unit,
            strict,
            scratch: Vec::new(),
            pending: Vec::new(),
            line: 1,
            indent: 0,
            after_cr: false,
            ahead: None,
            drained: false,
            line_ends: LineEnds::default(),
        }
    }

    pub fn file(&self) -> &Arc<str> {
        &self.file
    }

    /// The error for an input with nothing in it.
    pub fn empty(&self) -> Diagnostic {
        Code::EmptyInput.at(Spot::of_line(&self.file, 1))
    }

    /// The warning for strict input that has both LF and CRLF in what has been read.
    pub fn mixed_line_ends(&self) -> Option<Diagnostic> {
        let spot = Spot::of_line(&self.file, self.line_ends.first_different?);
        let (first, this) = if self.line_ends.first_is_crlf? { ("CRLF", "LF") } else { ("LF", "CRLF") };
        let warning = Code::MixedLineEnds.at(spot);
        Some(warning.with_message(format!("this line ends in {this}, but the first line ends in {first}")))
    }

    /// The next block, as soon as one whole unit has come.
    pub fn next_block(&mut self) -> Result<Option<Block>, ReadError> {
        if let Some(block) = self.ahead.take() {
            return Ok(Some(block));
        }
        let block = self.read_block().and_then(|block| block.map(reject_zeroed_sector).transpose());
        if !matches!(block, Ok(Some(_))) {
            (self.bytes, self.scratch, self.pending) = (None, Vec::new(), Vec::new());
        }
        block
    }

    pub fn blocks(&mut self) -> impl Iterator<Item = Result<Block, ReadError>> {
        std::iter::from_fn(|| self.next_block().transpose())
    }

    /// The next block from its first line that is not blank, with at least `length` bytes unless the
    /// input ends first.
    pub fn head(&mut self, length: usize) -> Result<Block, ReadError> {
        let mut head = loop {
            let mut block = self.next_block()?.ok_or_else(|| self.empty())?;
            let blank = block.lines().take_while(|line| text::trim(line, text::is_blank).is_empty());
            block.advance(blank.map(|line| line.len() + 1).sum());
            if block.lines > 0 {
                break block;
            }
        };
        while head.bytes.len() < length
            && let Some(next) = self.next_block()?
        {
            head.append(&next);
        }
        Ok(head)
    }

    /// Copies the rest of the input to a temporary file, so that whoever writes to a pipe can go on to the next one.
    pub fn set_aside(&mut self) -> Result<(), ReadError> {
        if let Some(bytes) = &mut self.bytes {
            *bytes = Stream::new(Arc::clone(&self.file), bytes.spool()?);
        }
        Ok(())
    }

    /// Makes `block`, the one just taken, the next one again.
    pub fn put_back(&mut self, block: Block) {
        self.ahead = Some(block);
    }

    fn read_block(&mut self) -> Result<Option<Block>, ReadError> {
        while let Some(bytes) = &mut self.bytes {
            // Small inputs never pay for a large buffer.
            let most = if self.unit == Unit::Line { LINES_READ_BYTES } else { WORDS_READ_BYTES };
            self.scratch.resize((self.scratch.len() * 8).clamp(1 << 12, most), 0);
            let count =
                bytes.read_some(&mut self.scratch).map_err(|error| read_failure(&self.file, self.line, error))?;
            self.drained = count < self.scratch.len();
            if count == 0 {
                (self.bytes, self.scratch) = (None, Vec::new());
                return self.last_block();
            }
            let old = self.pending.len();
            if self.strict {
                self.line_ends.watch(&self.scratch[..count], self.after_cr);
            }
            self.append_normalized(count)?;
            if let Some(end) = self.end_of_last_unit(old)? {
                return Ok(Some(self.cut(end)));
            }
        }
        Ok(None)
    }

    /// Appends what was just read, with CRLF and CR as LF.
    fn append_normalized(&mut self, count: usize) -> Result<(), ReadError> {
        let pieces = memchr_iter(b'\r', &self.scratch[..count]).chain([count]);
        self.pending.reserve(count);
        let mut start = 0;
        for end in pieces {
            let mut piece = &self.scratch[mem::replace(&mut start, end + 1)..end];
            if self.after_cr {
                match piece.strip_prefix(b"\n") {
                    Some(rest) => piece = rest,
                    None if piece.is_empty() && end == count => break,
                    None if self.strict => return Err(self.lone_cr()),
                    None => {}
                }
            }
            self.pending.extend_from_slice(piece);
            self.after_cr = end < count;
            if self.after_cr {
                self.pending.push(b'\n');
            }
        }
        Ok(())
    }

    /// Where the last whole unit ends. The bytes from `old` on have just been read, and only the unit that
    /// was open before them can have grown too long.
    fn end_of_last_unit(&self, old: usize) -> Result<Option<usize>, ReadError> {
        let fresh = &self.pending[old..];
        let first_end = match self.unit {
            Unit::Line => memchr(b'\n', fresh),
            Unit::Word => fresh.iter().position(u8::is_ascii_whitespace),
        };
        let start = match self.unit {
            Unit::Word if old + LINES_READ_BYTES > LIMIT => after_last_space(&self.pending[..old]),
            _ => 0,
        };
        if old + first_end.unwrap_or(fresh.len()) - start > LIMIT {
            let unit = if self.unit == Unit::Line { "line" } else { "word" };
            let fault = self.fault(Code::LineTooLong, start..self.pending.len());
            return Err(fault.with_message(format!("this {unit} is too long")).into());
        }
        let mut lines = memrchr(b'\n', fresh).map(|end| old + end + 1);
        // A line that ends in Ctrl-Z waits until it is known whether it is the last.
        if !self.strict
            && let Some(held) = self.pending.strip_suffix(&[CTRL_Z, b'\n'])
        {
            lines = memrchr(b'\n', held).map(|end| end + 1);
        }
        // A long line of words is cut after its last whole word.
        if lines.is_none() && self.unit == Unit::Word && self.pending.len() > LINES_READ_BYTES && first_end.is_some() {
            return Ok(Some(after_last_space(&self.pending)));
        }
        Ok(lines)
    }

    fn cut(&mut self, end: usize) -> Block {
        let rest = self.pending.split_off(end);
        let mut block = self.block(Vec::new());
        block.bytes = mem::replace(&mut self.pending, rest);
        block.lines = memchr_iter(b'\n', &block.bytes).count();
        self.line += block.lines as u64;
        self.indent = if block.lines == 0 { self.indent + text::columns(&block.bytes) } else { 0 };
        block
    }

    /// What is left at the end of the input, with the line end that it lacks.
    fn last_block(&mut self) -> Result<Option<Block>, ReadError> {
        if self.strict && self.after_cr {
            return Err(self.lone_cr());
        }
        // An editor that adds a final line end may have put one after the Ctrl-Z.
        let terminated = self.pending.pop_if(|last| *last == b'\n').is_some();
        while !self.strict && self.pending.pop_if(|last| *last == CTRL_Z).is_some() {}
        if self.pending.is_empty() && self.indent == 0 {
            return Ok(None);
        }
        let terminated = self.pending.pop_if(|last| *last == b'\n').is_some() || terminated;
        self.pending.push(b'\n');
        Ok(Some(Block { unterminated: !terminated, ..self.cut(self.pending.len()) }))
    }

    fn lone_cr(&self) -> ReadError {
        let fault = match self.pending.len().checked_sub(1) {
            Some(end) => self.fault(Code::NotPlainText, end..end),
            None => Code::NotPlainText.at(Spot::of_line(&self.file, self.line - 1)),
        };
        fault.with_message("this line ends in a lone CR").into()
    }

    fn fault(&self, code: Code, span: std::ops::Range<usize>) -> Diagnostic {
        let block = self.block(self.pending.clone());
        code.at(block.spot(&block.bytes[span]))
    }

    fn block(&self, bytes: Vec<u8>) -> Block {
        let (file, first_line, indent) = (Arc::clone(&self.file), self.line, self.indent);
        Block { file, bytes, first_line, indent, awaited: self.drained, ..Block::default() }
    }
}

/// A crash or an unfinished download leaves whole sectors of zeros in a file, and the lines that stood there are lost.
fn reject_zeroed_sector(block: Block) -> Result<Block, ReadError> {
    let Some(start) = memmem::find(&block.bytes, &[0; 512]) else { return Ok(block) };
    let fault = Code::BinaryFile.at(block.spot(&block.bytes[start..=start]));
    Err(fault.with_message("a part of this file holds only zero bytes").with_help("get a new copy of the file").into())
}

fn after_last_space(text: &[u8]) -> usize {
    text.iter().rposition(u8::is_ascii_whitespace).map_or(0, |space| space + 1)
}
