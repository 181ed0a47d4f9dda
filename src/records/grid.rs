//! A chunk of rows that some crate has taken apart already: a sheet's, XML's, or a JSON array's.

use std::sync::Arc;

use super::row::{Cell, Row, Shape, Value};

/// About how many bytes make a chunk.
const FULL: usize = 1 << 18;

/// What stands between two cells in the text that is made for a sheet's row.
const BAR: &[u8] = b" | ";

#[derive(Debug, Default)]
pub(super) struct Grid {
    text: Vec<u8>,
    cells: Vec<Cell>,
    decoded: Vec<u8>,
    /// Each row's line, and where it ends in each of the three above.
    rows: Vec<(u64, Ends)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Ends {
    text: usize,
    cells: usize,
    decoded: usize,
}

impl Grid {
    pub fn is_full(&self) -> bool {
        self.text.len() + self.cells.len() >= FULL
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// How many bytes and how many cells the row has that is being added.
    pub fn open_row(&self) -> (usize, usize) {
        let before = self.ends_before(self.len());
        (self.text.len() - before.text, self.cells.len() - before.cells)
    }

    /// Adds a sheet's cell, with the text that `write` appends, after blank ones up to `column`.
    pub fn push_cell(&mut self, column: usize, value: Value, write: impl FnOnce(&mut Vec<u8>)) {
        let (length, cells) = self.open_row();
        self.cells.extend((cells..column).map(|_| Cell { written: length..length, value: Value::Written }));
        self.text.extend_from_slice(if length == 0 { b"" } else { BAR });
        let start = self.open_row().0;
        write(&mut self.text);
        self.cells.push(Cell { written: start..self.open_row().0, value });
    }

    /// Adds a whole row, whose cells point into `text` and `decoded`.
    pub fn push_row(&mut self, line: u64, text: &[u8], cells: &[Cell], decoded: &[u8]) {
        self.text.extend_from_slice(text);
        self.cells.extend_from_slice(cells);
        self.decoded.extend_from_slice(decoded);
        self.end_row(line);
    }

    pub fn end_row(&mut self, line: u64) {
        self.rows.push((line, Ends { text: self.text.len(), cells: self.cells.len(), decoded: self.decoded.len() }));
    }

    pub fn row<'a>(&'a self, index: usize, file: &'a Arc<str>, shape: Shape) -> Option<Row<'a>> {
        let &(line, end) = self.rows.get(index)?;
        let start = self.ends_before(index);
        let (text, cells) = (&self.text[start.text..end.text], &self.cells[start.cells..end.cells]);
        Some(Row { file, line, text, shape, cells, decoded: &self.decoded[start.decoded..end.decoded] })
    }

    fn ends_before(&self, index: usize) -> Ends {
        index.checked_sub(1).map_or_else(Ends::default, |before| self.rows[before].1)
    }
}
