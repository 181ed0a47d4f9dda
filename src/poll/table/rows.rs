//! Splits text into rows and cells with csv-core, keeping each cell's place.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use crate::text;

/// The reader of one table, and the row that it read last.
pub(super) struct Rows {
    csv: csv_core::Reader,
    separator: u8,
    /// The cells' contents, without their quoting.
    contents: Vec<u8>,
    cells: Vec<Cell>,
}

struct Cell {
    /// In the input, with its quotes.
    written: Range<usize>,
    /// In `contents`.
    content: Range<usize>,
}

/// The row just read, and the text it stands in.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    input: &'a [u8],
    rows: &'a Rows,
    /// Where the next row begins.
    pub end: usize,
}

impl Rows {
    pub fn new(separator: u8) -> Self {
        let csv = ReaderBuilder::new().delimiter(separator).terminator(Terminator::Any(b'\n')).build();
        Self { csv, separator, contents: Vec::new(), cells: Vec::new() }
    }

    /// The row that begins at `start`, unless `input` ends first, as it may inside quotes.
    pub fn row<'a>(&'a mut self, input: &'a [u8], start: usize) -> Option<Row<'a>> {
        self.cells.clear();
        self.contents.resize(self.contents.len().max(input.len() - start + 1), 0);
        let (mut at, mut filled) = (start, 0);
        // csv-core would pass over an empty line in silence, and the count of lines with it.
        let mut ended = *input.get(at)? == b'\n';
        at += usize::from(ended);
        while !ended {
            // People put a space after the separator, even before a quote.
            let spaces = input[at..].iter().take_while(|&&byte| byte == b' ').count();
            at += if input.get(at + spaces) == Some(&b'"') { spaces } else { 0 };
            let (result, read, written) = self.csv.read_field(&input[at..], &mut self.contents[filled..]);
            let (ReadFieldResult::Field { record_end }, 1..) = (result, read) else {
                self.csv.reset();
                return None;
            };
            self.cells.push(Cell { written: at..at + read - 1, content: filled..filled + written });
            (at, filled, ended) = (at + read, filled + written, record_end);
        }
        Some(Row { input, rows: self, end: at })
    }
}

impl<'a> Row<'a> {
    pub fn len(self) -> usize {
        self.rows.cells.len()
    }

    /// The cell as it stands in the input, trimmed.
    pub fn written(self, index: usize) -> &'a [u8] {
        let written = self.rows.cells.get(index).map_or(self.end - 1..self.end - 1, |cell| cell.written.clone());
        text::trim(&self.input[written], char::is_whitespace)
    }

    /// The cell's content. Where its quotes do not close it, as in `"1" please`, they are text.
    pub fn untrimmed(self, index: usize) -> &'a [u8] {
        match self.rows.cells.get(index) {
            Some(cell) if is_misquoted(self.written(index)) => &self.input[cell.written.clone()],
            Some(cell) => &self.rows.contents[cell.content.clone()],
            None => b"",
        }
    }

    pub fn cell(self, index: usize) -> &'a [u8] {
        text::trim(self.untrimmed(index), text::is_blank)
    }

    /// How many cells there are up to the last one that is not blank.
    pub fn filled(self) -> usize {
        (0..self.len()).rfind(|&index| !self.cell(index).is_empty()).map_or(0, |last| last + 1)
    }

    /// A cell whose stray quote has swallowed other cells or rows.
    pub fn runaway(self) -> Option<&'a [u8]> {
        let swallows = |cell: &[u8]| cell.contains(&b'\n') || cell.contains(&self.rows.separator);
        (0..self.len()).map(|index| self.written(index)).find(|cell| is_misquoted(cell) && swallows(cell))
    }
}

/// Whether a cell begins with a quote but is not one quoted string.
fn is_misquoted(written: &[u8]) -> bool {
    let Some(opened) = written.strip_prefix(b"\"") else { return false };
    let is_doubled = |run: &[u8]| run[0] != b'"' || run.len().is_multiple_of(2);
    !opened.strip_suffix(b"\"").is_some_and(|inner| inner.chunk_by(|a, b| (*a == b'"') == (*b == b'"')).all(is_doubled))
}
