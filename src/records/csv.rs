//! Splits separated text into rows and cells, keeping each cell's place. csv-core reads the quotes.

use std::sync::Arc;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
use wide::u8x16;

use super::row::{Cell, Row, Shape, Value};
use crate::text;

/// The reader of one table's rows, and the row that it read last.
pub(crate) struct Splitter {
    separator: u8,
    /// Made when the first quote is met.
    csv: Option<Box<csv_core::Reader>>,
    cells: Vec<Cell>,
    decoded: Vec<u8>,
    /// How many line breaks the row has inside its quotes.
    pub(super) breaks: u64,
    /// A cell that begins with a quote but is not one quoted string.
    pub(super) misquoted: bool,
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        Self { separator, csv: None, cells: Vec::new(), decoded: Vec::new(), breaks: 0, misquoted: false }
    }

    /// The row that `input` begins with on `line`, unless `input` ends before the row's LF, as it may
    /// inside quotes.
    pub fn row<'a>(&'a mut self, file: &'a Arc<str>, line: u64, input: &'a [u8]) -> Option<Row<'a>> {
        let length = self.split(input)?;
        Some(self.last_row(file, line, &input[..length]))
    }

    pub(super) fn last_row<'a>(&'a self, file: &'a Arc<str>, line: u64, text: &'a [u8]) -> Row<'a> {
        Row { file, line, text, shape: Shape::Separated(self.separator), cells: &self.cells, decoded: &self.decoded }
    }

    /// Finds the cells of the next row, and gives its length without the LF.
    pub(super) fn split(&mut self, input: &[u8]) -> Option<usize> {
        self.cells.clear();
        self.decoded.clear();
        (self.breaks, self.misquoted) = (0, false);
        let (mut start, mut marks) = (0, Marks::new(input, 0, self.separator));
        loop {
            let mut end = marks.next()?;
            if input[end] != b'"' {
                self.cells.push(Cell { written: start..end, value: Value::Written });
            } else if input[start..end].iter().rev().all(|&byte| byte == b' ') {
                // People put a space after the separator, even before a quote.
                end = self.quoted(input, end)?;
                marks = Marks::new(input, end + 1, self.separator);
            } else {
                continue;
            }
            if input[end] == b'\n' {
                return Some(end);
            }
            start = end + 1;
        }
    }

    /// Reads the cell whose opening quote is at `start`, and gives the place of the byte that ends it.
    fn quoted(&mut self, input: &[u8], start: usize) -> Option<usize> {
        let build = || ReaderBuilder::new().delimiter(self.separator).terminator(Terminator::Any(b'\n')).build();
        let csv = self.csv.get_or_insert_with(|| Box::new(build()));
        let (from, mut at, mut buffer) = (self.decoded.len(), start, [0; 128]);
        loop {
            // To csv-core, an empty input means that the file has ended.
            let Some(rest @ [_, ..]) = input.get(at..) else {
                csv.reset();
                return None;
            };
            let (result, read, written) = csv.read_field(rest, &mut buffer);
            self.decoded.extend_from_slice(&buffer[..written]);
            at += read;
            if matches!(result, ReadFieldResult::Field { .. }) {
                break;
            }
        }
        let written = &input[start..at - 1];
        self.breaks += line_breaks(written);
        // Where its quotes do not close a cell, as in `"1" please`, they are text.
        let misquoted = is_misquoted(written);
        self.misquoted |= misquoted;
        let value = if misquoted { Value::Written } else { Value::Decoded(from..self.decoded.len()) };
        self.cells.push(Cell { written: start..at - 1, value });
        Some(at - 1)
    }
}

/// The places of separators, line ends and quotes. Cells are so short that to call `memchr3` for each
/// took an eighth of an export's count, so sixteen bytes are compared at once.
struct Marks<'a> {
    input: &'a [u8],
    separator: u8,
    /// Where the bytes that are at hand end, and a bit for each mark that is left among them.
    end: usize,
    left: i32,
}

impl<'a> Marks<'a> {
    fn new(input: &'a [u8], start: usize, separator: u8) -> Self {
        Self { input, separator, end: start, left: 0 }
    }

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.left == 0 {
            let rest = self.input.get(self.end..).filter(|rest| !rest.is_empty())?;
            let bytes: [u8; 16] = rest
                .first_chunk()
                .copied()
                .unwrap_or_else(|| std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0)));
            let [separators, ends, quotes] =
                [self.separator, b'\n', b'"'].map(|mark| u8x16::new(bytes).cmp_eq(u8x16::splat(mark)));
            self.left = (separators | ends | quotes).move_mask();
            self.end += 16;
        }
        let at = self.end - 16 + self.left.trailing_zeros() as usize;
        self.left &= self.left - 1;
        Some(at)
    }
}

fn line_breaks(text: &[u8]) -> u64 {
    text.iter().map(|&byte| u64::from(byte == b'\n')).sum()
}

/// Whether a cell begins with a quote but is not one quoted string.
pub(super) fn is_misquoted(written: &[u8]) -> bool {
    let Some(opened) = written.strip_prefix(b"\"") else { return false };
    let opened = if opened.ends_with(b"\"") { opened } else { text::trim(opened, char::is_whitespace) };
    let is_doubled = |run: &[u8]| run[0] != b'"' || run.len().is_multiple_of(2);
    !opened.strip_suffix(b"\"").is_some_and(|inner| inner.chunk_by(|a, b| (*a == b'"') == (*b == b'"')).all(is_doubled))
}
