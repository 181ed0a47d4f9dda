//! One table as a sequence of chunks: a text, a sheet, or a run of objects or elements.

use std::sync::Arc;
use std::{iter, mem};

use super::csv::{self, Delimited, separator_line};
use super::fault;
use super::json::JsonColumns;
use super::pattern::Pattern;
use super::row::Grid;
use super::rows::{Chunk, Dialect, Rows};
use crate::app::error::ReadError;
use crate::app::input::{Block, LIMIT, Reader};
use crate::diagnostic::{Code, Diagnostic};

/// The rows of a text's sample begin within this many bytes.
pub(crate) const HEAD: usize = 1 << 16;

/// A table that has not been read beyond its first chunk.
pub(crate) struct Table<'a> {
    pub head: Head,
    /// Whether it is plain text outside any archive, and so its input's only table.
    pub(super) is_whole_input: bool,
    pub(super) rest: Box<dyn Iterator<Item = Result<Chunk, ReadError>> + 'a>,
}

/// The beginning of a table, in which its header is looked for.
pub(crate) struct Head {
    /// `file`, `file#sheet` or `file#member`.
    pub name: Arc<str>,
    /// The ways in which its rows could be split. Only text has several.
    pub dialects: Vec<Dialect>,
    /// Whether it is a sheet that a spreadsheet does not show.
    pub is_hidden: bool,
    pub(super) chunk: Chunk,
    /// Whether each of its JSON objects has an empty array where an API's page has its rows. If the wanted columns are
    /// missing too, the objects are empty pages and not rows.
    pub(super) may_be_empty_pages: bool,
}

impl Head {
    /// The head of delimited text that begins with `block`.
    pub fn of_text(mut block: Block) -> Self {
        let first = block.lines().next().unwrap_or_default();
        let separators = match separator_line(first) {
            Some(separator) => {
                block.advance(first.len() + 1);
                vec![separator]
            }
            None => Delimited::SEPARATORS.into(),
        };
        let dialect = |separator| Dialect::Delimited(Delimited { separator, is_comment: None });
        Self::new(Arc::clone(&block.file), separators.into_iter().map(dialect).collect(), Chunk::Lines(block))
    }

    fn new(name: Arc<str>, dialects: Vec<Dialect>, chunk: Chunk) -> Self {
        Self { name, dialects, chunk, is_hidden: false, may_be_empty_pages: false }
    }

    /// Whether it has neither a header nor a row, as an API's last page or a sheet that was never used.
    pub fn is_empty(&self) -> bool {
        self.may_be_empty_pages || matches!(&self.chunk, Chunk::Grid(grid) if grid.len() == 0)
    }
}

impl<'a> Table<'a> {
    pub(super) fn new(head: Head, rest: impl Iterator<Item = Result<Chunk, ReadError>> + 'a) -> Self {
        Self { head, is_whole_input: false, rest: Box::new(rest) }
    }

    /// The text that `reader` has left: delimited, or else in lines of this `pattern`.
    pub(super) fn of_text(mut reader: Reader<'a>, pattern: Option<&Pattern>) -> Result<Self, ReadError> {
        let block = first_block(&mut reader)?;
        let head = match pattern {
            Some(pattern) => {
                Head::new(block.file.clone(), vec![Dialect::Pattern(pattern.clone())], Chunk::Lines(block))
            }
            None => Head::of_text(block),
        };
        Ok(Self::new(head, blocks(reader)))
    }

    pub(super) fn of_json_lines(mut reader: Reader<'a>) -> Result<Self, ReadError> {
        let block = first_block(&mut reader)?;
        let head = Head::new(Arc::clone(&block.file), Vec::new(), Chunk::Lines(block));
        Self::new(head, blocks(reader)).with_json_columns()
    }

    pub(super) fn of_grids(
        name: Arc<str>,
        dialect: Dialect,
        grids: impl Iterator<Item = Result<Grid, ReadError>> + 'a,
    ) -> Result<Self, ReadError> {
        let mut grids = grids.fuse();
        let first = Chunk::Grid(grids.next().transpose()?.unwrap_or_default());
        Ok(Self::new(Head::new(name, vec![dialect], first), grids.map(|grid| grid.map(Chunk::Grid))))
    }

    /// The same table, whose rows are JSON objects. Its columns are the keys that any object of its head has.
    pub(super) fn with_json_columns(mut self) -> Result<Self, ReadError> {
        let mut columns = JsonColumns::default();
        let mut rows = Rows::new(&self.head.name, &self.head.chunk, &Dialect::Sheet);
        while let Some((line, text)) = rows.next_text() {
            columns.add_keys(&self.head.name, line, text)?;
        }
        self.head.dialects = vec![Dialect::Json(columns)];
        Ok(self)
    }

    /// Takes lines off the beginning of a text for as long as `skip`, which also gets the line's block, says so.
    pub fn skip_lines(
        &mut self,
        mut skip: impl FnMut(&[u8], &Block) -> Result<bool, Diagnostic>,
    ) -> Result<(), ReadError> {
        let Chunk::Lines(block) = &mut self.head.chunk else { return Ok(()) };
        let mut is_skipping = true;
        while is_skipping && block.lines > 0 {
            let mut length = 0;
            for line in block.lines() {
                is_skipping = skip(line, block)?;
                if !is_skipping {
                    break;
                }
                length += line.len() + 1;
            }
            block.advance(length);
            while block.bytes.len() < HEAD
                && let Some(Chunk::Lines(next)) = self.rest.next().transpose()?
            {
                block.append(&next);
            }
        }
        let beyond = Chunk::Lines(block.split_off(block.beginning(HEAD).len()));
        self.rest = Box::new(iter::once(Ok(beyond)).chain(mem::replace(&mut self.rest, Box::new(iter::empty()))));
        Ok(())
    }

    /// The chunks from line `first_line` on, each of which ends with a whole row of `dialect`.
    pub(super) fn chunks_from(
        self,
        first_line: u64,
        dialect: &Dialect,
    ) -> impl Iterator<Item = Result<Chunk, ReadError>> + use<'a> {
        let first = match self.head.chunk {
            Chunk::Lines(mut block) => {
                let above = block.lines().zip(block.first_line..first_line).map(|(line, _)| line.len() + 1).sum();
                block.advance(above);
                Chunk::Lines(block)
            }
            Chunk::Grid(grid) => {
                let rows = (0..).map_while(|index| grid.row(index, &self.head.name, dialect.shape()));
                let mut below = Grid::default();
                for row in rows.filter(|row| row.line >= first_line) {
                    below.push(row.line, row.text, row.cells, row.decoded);
                }
                Chunk::Grid(below)
            }
        };
        let delimited = if let Dialect::Delimited(delimited) = dialect { Some(*delimited) } else { None };
        WholeRows { chunks: iter::once(Ok(first)).chain(self.rest), delimited, open_row: None }
    }
}

/// The lines that begin within [`HEAD`] bytes, which are the same for a file and for a slow pipe.
fn first_block(reader: &mut Reader<'_>) -> Result<Block, ReadError> {
    let mut block = reader.head(HEAD)?;
    reader.put_back(block.split_off(block.beginning(HEAD).len()));
    Ok(block)
}

fn blocks(mut reader: Reader<'_>) -> impl Iterator<Item = Result<Chunk, ReadError>> {
    iter::from_fn(move || reader.next_block().transpose()).map(|block| block.map(Chunk::Lines))
}

/// Moves a row whose quoted cell goes on in the next block to that block.
struct WholeRows<I> {
    chunks: I,
    delimited: Option<Delimited>,
    open_row: Option<Block>,
}

impl<I: Iterator<Item = Result<Chunk, ReadError>>> Iterator for WholeRows<I> {
    type Item = Result<Chunk, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(delimited) = self.delimited else { return self.chunks.next() };
        loop {
            if let Some(row) = self.open_row.take_if(|row| row.bytes.len() > LIMIT + 1) {
                return Some(Err(fault::quoted_row_too_long(row.spot(&row.bytes)).into()));
            }
            let mut block = match self.chunks.next() {
                Some(Ok(Chunk::Lines(block))) => block,
                None => return self.open_row.take().map(|row| Err(unclosed_quote(&row).into())),
                other => return other,
            };
            if let Some(mut row) = self.open_row.take() {
                row.append(&block);
                // Without a quote the row is still open, and need not be scanned again.
                if !block.bytes.contains(&b'"') {
                    self.open_row = Some(row);
                    continue;
                }
                block = row;
            }
            let length = delimited.whole_rows(&block.bytes);
            if length < block.bytes.len() {
                self.open_row = Some(block.split_off(length));
            }
            return Some(Ok(Chunk::Lines(block)));
        }
    }
}

fn unclosed_quote(row: &Block) -> Diagnostic {
    match csv::escaped_quote(row.lines().next().unwrap_or_default()) {
        Some(escape) => fault::backslash_escape(row.spot(escape)),
        None => Code::BrokenQuote
            .at(row.spot(&row.bytes))
            .with_message("the input ends inside a quoted cell")
            .with_label("a quote in this row is never closed"),
    }
}
