//! The rows of one chunk, whatever the format. Reading a chunk depends on no other.

use std::sync::Arc;

use memchr::memchr;

use super::csv::Splitter;
use super::fault;
use super::grid::Grid;
use super::json::Objects;
use super::row::{Row, Shape};
use crate::diagnostic::{Diagnostic, Spot};
use crate::input::{Block, LIMIT};
use crate::text;

/// A piece of a table.
#[derive(Debug)]
pub(super) enum Chunk {
    Lines(Block),
    Grid(Grid),
}

/// How a table's chunks hold their rows.
#[derive(Clone, Debug)]
pub(super) enum Dialect {
    Separated(u8),
    /// Each line, or each row of a grid, is an object with these keys.
    Json(Vec<String>),
    /// A grid whose cells are ready.
    Cells(Shape),
}

/// Gives a chunk's rows one after the other, blank ones too.
pub(crate) struct Rows<'a> {
    file: &'a Arc<str>,
    chunk: &'a Chunk,
    dialect: &'a Dialect,
    /// Rows that begin above this line are passed over.
    first_line: u64,
    splitter: Splitter,
    objects: Objects,
    /// Where the next row begins: a byte of a block, or a row of a grid.
    pub(super) at: usize,
    line: u64,
    /// Why no more rows can be read reliably.
    pub(super) fault: Option<Diagnostic>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(file: &'a Arc<str>, chunk: &'a Chunk, dialect: &'a Dialect, first_line: u64) -> Self {
        let splitter = Splitter::new(if let Dialect::Separated(separator) = dialect { *separator } else { b',' });
        let (mut at, mut line) = (0, 0);
        if let Chunk::Lines(block) = chunk {
            line = block.first_line;
            for above in block.lines().take(first_line.saturating_sub(line).try_into().unwrap_or(usize::MAX)) {
                (at, line) = (at + above.len() + 1, line + 1);
            }
        }
        Self { file, chunk, dialect, first_line, splitter, objects: Objects::default(), at, line, fault: None }
    }

    /// At most how many rows there are.
    pub fn most(&self) -> usize {
        match self.chunk {
            Chunk::Lines(block) => block.lines,
            Chunk::Grid(grid) => grid.len(),
        }
    }

    /// Takes the next line of text as it is, with its number, if it is `wanted`: a comment, say, whose
    /// quotes open no cell.
    pub fn line_if(&mut self, wanted: impl FnOnce(&[u8]) -> bool) -> Option<(u64, &'a [u8])> {
        let Chunk::Lines(block) = self.chunk else { return None };
        let input = &block.bytes[self.at..];
        let text = Some(&input[..memchr(b'\n', input)?]).filter(|text| wanted(text))?;
        (self.at, self.line) = (self.at + text.len() + 1, self.line + 1);
        Some((self.line - 1, text))
    }

    /// The next row. At a fault there is none, and [`Table::rows`](super::Table::rows) reports it.
    #[inline]
    pub fn next(&mut self) -> Option<Row<'_>> {
        let (row, fault) = match (self.chunk, self.dialect) {
            (Chunk::Lines(block), &Dialect::Separated(separator)) => {
                let input = &block.bytes[self.at..];
                let text = &input[..self.splitter.split(input)?];
                let row = self.splitter.last_row(self.file, self.line, text);
                (self.at, self.line) = (self.at + text.len() + 1, self.line + 1 + self.splitter.breaks);
                if text.len() <= LIMIT && !self.splitter.misquoted {
                    return Some(row);
                }
                let fault =
                    if text.len() > LIMIT { Some(open_quote(row.whole())) } else { row.broken_quote(separator) };
                (row, fault)
            }
            (Chunk::Lines(_), _) => {
                let (line, text) = self.line_if(|_| true)?;
                return self.object(line, text);
            }
            (Chunk::Grid(grid), &Dialect::Cells(shape)) => loop {
                let row = grid.row(self.at, self.file, shape)?;
                self.at += 1;
                if row.line >= self.first_line {
                    return Some(row);
                }
            },
            (Chunk::Grid(grid), _) => {
                let Row { line, text, .. } = grid.row(self.at, self.file, Shape::Keyed(0))?;
                self.at += 1;
                return self.object(line, text);
            }
        };
        self.fault = fault;
        self.fault.is_none().then_some(row)
    }

    fn object(&mut self, line: u64, text: &'a [u8]) -> Option<Row<'_>> {
        let Dialect::Json(keys) = self.dialect else { return None };
        let text = if text::trim(text, text::is_blank).is_empty() { b"{}" } else { text };
        // Files that were joined have a byte-order mark at each seam.
        let text = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text);
        self.objects.row(keys, self.file, line, text).map_err(|fault| self.fault = Some(fault)).ok()
    }
}

pub(super) fn open_quote(row: Spot) -> Diagnostic {
    fault::row_too_long(row).with_help("look for a quote that is never closed")
}
