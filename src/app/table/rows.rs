//! Splits one chunk into rows, whatever the format. Reading a chunk depends on no other, so any thread can do it.

use std::sync::Arc;

use memchr::memchr;

use super::csv::{Delimited, Splitter};
use super::fault;
use super::json::{self, JsonColumns};
use super::pattern::Pattern;
use super::row::{Cells, Grid, Row, Shape};
use crate::app::input::{Block, LIMIT};
use crate::app::occurrences::Occurrences;
use crate::diagnostic::{Diagnostic, Spot};
use crate::text;

/// Some whole rows of a table.
#[derive(Debug)]
pub(crate) enum Chunk {
    Lines(Block),
    Grid(Grid),
}

impl Chunk {
    /// An upper bound on its rows.
    pub fn most_rows(&self) -> usize {
        match self {
            Self::Lines(block) => block.lines,
            Self::Grid(grid) => grid.len(),
        }
    }
}

/// How a table's chunks hold their rows.
#[derive(Clone, Debug)]
pub(crate) enum Dialect {
    Delimited(Delimited),
    /// Lines whose cells the caller's own grammar finds.
    Parsed(fn(&[u8], &mut Cells)),
    /// Lines that match a pattern, whose fields are the columns.
    Pattern(Pattern),
    /// Each line, or each row of a grid, is the text of an object.
    Json(JsonColumns),
    /// A grid of elements, with the names of their attributes.
    Xml(Vec<String>),
    Sheet,
}

impl Dialect {
    /// The names of the columns, if the format itself gives them and no row is a header.
    pub(super) fn names(&self) -> Option<Vec<String>> {
        match self {
            Self::Pattern(pattern) => Some(pattern.columns().map(String::from).collect()),
            Self::Json(columns) => Some(columns.names.clone()),
            Self::Xml(names) => Some(names.clone()),
            Self::Delimited(_) | Self::Parsed(_) | Self::Sheet => None,
        }
    }

    pub(super) fn shape(&self) -> Shape {
        match self {
            Self::Delimited(delimited) => Shape::Delimited(delimited.separator),
            Self::Parsed(_) | Self::Pattern(_) => Shape::Parsed,
            Self::Json(columns) => Shape::Keyed(columns.names.len()),
            Self::Xml(names) => Shape::Keyed(names.len()),
            Self::Sheet => Shape::Sheet,
        }
    }
}

/// The lines that a pattern did not match.
#[derive(Debug, Default)]
pub(crate) struct Unmatched {
    /// The place where the first one departs from the pattern, and what was expected there.
    pub(super) first: Option<(Spot, String)>,
    /// Those that hold the pattern's longest literal, and so may be data in another form.
    pub(super) near: Occurrences<(Spot, String)>,
    pub(super) any_matched: bool,
}

impl Unmatched {
    /// Adds those of a later chunk.
    pub fn merge(&mut self, later: Self) {
        self.first = self.first.take().or(later.first);
        self.near.merge(later.near);
        self.any_matched |= later.any_matched;
    }
}

/// Gives a chunk's rows one after the other, blank ones too.
pub(crate) struct Rows<'a> {
    file: &'a Arc<str>,
    chunk: &'a Chunk,
    dialect: &'a Dialect,
    splitter: Option<Splitter<'a>>,
    cells: Cells,
    /// Where the next row begins: a byte of a block, or a row of a grid.
    at: usize,
    line: u64,
    pub unmatched: Unmatched,
}

impl<'a> Rows<'a> {
    pub(super) fn new(file: &'a Arc<str>, chunk: &'a Chunk, dialect: &'a Dialect) -> Self {
        let line = if let Chunk::Lines(block) = chunk { block.first_line } else { 0 };
        Self {
            file,
            chunk,
            dialect,
            splitter: None,
            cells: Cells::default(),
            at: 0,
            line,
            unmatched: Unmatched::default(),
        }
    }

    /// Hands each row to `visit`, and gives the lines that a pattern did not match.
    #[inline]
    pub(super) fn try_for_each(
        mut self,
        mut visit: impl FnMut(&Row<'_>) -> Result<(), Diagnostic>,
    ) -> Result<Unmatched, Diagnostic> {
        while let Some(row) = self.next()? {
            visit(&row)?;
        }
        Ok(self.unmatched)
    }

    /// The next row. After an error, no more rows of the table can be read reliably.
    #[inline(always)] // Inlined so that `Row` stays in registers.
    pub fn next(&mut self) -> Result<Option<Row<'_>>, Diagnostic> {
        match (self.chunk, self.dialect) {
            (Chunk::Lines(block), Dialect::Delimited(delimited)) => self.delimited(&block.bytes, *delimited),
            (_, Dialect::Parsed(split)) => {
                let Some((line, text)) = self.next_text() else { return Ok(None) };
                self.cells.clear();
                split(text, &mut self.cells);
                Ok(Some(self.cells.row(self.file, line, text, Shape::Parsed)))
            }
            (_, Dialect::Pattern(pattern)) => Ok(self.matching(pattern)),
            (_, Dialect::Json(columns)) => {
                let Some((line, text)) = self.next_text() else { return Ok(None) };
                json::row(columns, &mut self.cells, self.file, line, text).map(Some)
            }
            (Chunk::Grid(grid), dialect) => {
                self.at += 1;
                Ok(grid.row(self.at - 1, self.file, dialect.shape()))
            }
            (Chunk::Lines(_), Dialect::Xml(_) | Dialect::Sheet) => Ok(None),
        }
    }

    /// The next line of a block, or the text of a grid's next row, with its line number.
    pub(super) fn next_text(&mut self) -> Option<(u64, &'a [u8])> {
        match self.chunk {
            Chunk::Lines(block) => {
                let input = &block.bytes[self.at..];
                let text = &input[..memchr(b'\n', input)?];
                self.at += text.len() + 1;
                self.line += 1;
                Some((self.line - 1, text))
            }
            Chunk::Grid(grid) => {
                let row = grid.row(self.at, self.file, Shape::Parsed)?;
                self.at += 1;
                Some((row.line, row.text))
            }
        }
    }

    #[inline(always)]
    fn delimited(&mut self, input: &'a [u8], dialect: Delimited) -> Result<Option<Row<'_>>, Diagnostic> {
        let splitter = self.splitter.get_or_insert_with(|| Splitter::new(input, dialect));
        let Some(text) = splitter.next_row(&mut self.cells) else { return Ok(None) };
        let line = self.line;
        let row = || self.cells.row(self.file, line, text, Shape::Delimited(dialect.separator));
        self.line += 1 + splitter.breaks;
        if text.len() > LIMIT {
            return Err(fault::quoted_row_too_long(row().whole()));
        }
        if splitter.misquoted
            && let Some(fault) = row().broken_quote(dialect.separator)
        {
            return Err(fault);
        }
        Ok(Some(row()))
    }

    /// The next line that matches `pattern`.
    fn matching(&mut self, pattern: &Pattern) -> Option<Row<'_>> {
        loop {
            let (line, text) = self.next_text()?;
            let trimmed = text::trim(text, text::is_blank);
            if trimmed.is_empty() {
                continue;
            }
            self.cells.clear();
            match pattern.apply(trimmed, |cell| self.cells.push(text, cell)) {
                Ok(()) => {
                    self.unmatched.any_matched = true;
                    return Some(self.cells.row(self.file, line, text, Shape::Parsed));
                }
                Err(mismatch) => {
                    let spot = || Spot::new(self.file, line, text, text::span_of(text, mismatch.rest));
                    let example = || (spot(), mismatch.to_string());
                    self.unmatched.first.get_or_insert_with(example);
                    if pattern.has_longest_literal(trimmed) {
                        self.unmatched.near.add(example);
                    }
                }
            }
        }
    }
}
