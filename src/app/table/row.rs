//! One row of any table, with the place of each cell; and a grid, which holds many rows.

use std::ops::Range;
use std::sync::Arc;

use memchr::{memchr, memchr_iter, memmem, memrchr};

use crate::diagnostic::{Code, Diagnostic, Spot};
use crate::text;

/// Where a cell stands in its row's text, and what it holds.
#[derive(Clone, Debug, Default)]
pub(super) struct Cell {
    pub written: Range<usize>,
    pub value: Value,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Value {
    /// The text as it stands.
    #[default]
    Written,
    /// A part of that text, such as what stands between quotes.
    Within(Range<usize>),
    /// A text with escapes, which stands without them in [`Row::decoded`].
    Decoded(Range<usize>),
    /// A workbook's date or time, which stands there in ISO 8601.
    Time,
    /// A workbook's number of more than 15 digits, the last of which a spreadsheet has replaced with zeros.
    Rounded,
    /// A workbook's formula that no spreadsheet has calculated.
    Stale,
}

/// The cells of the row that was split last. One buffer serves a whole chunk.
#[derive(Debug, Default)]
pub(crate) struct Cells {
    pub(super) list: Vec<Cell>,
    pub(super) decoded: Vec<u8>,
}

impl Cells {
    /// Adds the cell `part`, which is a slice of `line`.
    #[inline]
    pub fn push(&mut self, line: &[u8], part: &[u8]) {
        self.list.push(Cell { written: text::span_of(line, part), value: Value::Written });
    }

    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.decoded.clear();
    }

    pub(super) fn row<'a>(&'a self, file: &'a Arc<str>, line: u64, text: &'a [u8], shape: Shape) -> Row<'a> {
        Row { file, line, text, shape, cells: &self.list, decoded: &self.decoded }
    }
}

/// How a row's text holds its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Delimited(u8),
    /// As the parts of a line that a parser has picked out.
    Parsed,
    /// Under the keys of JSON or XML, of which the header has this many. Any other key and its value follow as two cells.
    Keyed(usize),
    /// In a sheet. The text is made up for showing the row, and a place's column is the sheet's.
    Sheet,
}

/// A row, and the text that it stands in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<'a> {
    pub(super) file: &'a Arc<str>,
    /// The line on which it begins, or its number in a sheet.
    pub line: u64,
    /// All of it as written, without its line end.
    pub text: &'a [u8],
    pub(super) shape: Shape,
    pub(super) cells: &'a [Cell],
    pub(super) decoded: &'a [u8],
}

impl<'a> Row<'a> {
    #[inline]
    pub fn len(&self) -> usize {
        if let Shape::Keyed(listed) = self.shape { listed } else { self.cells.len() }
    }

    /// What a cell holds, with any blanks around it. A cell that is not there is empty.
    #[inline]
    pub fn untrimmed(&self, index: usize) -> &'a [u8] {
        match self.cells.get(index) {
            Some(Cell { value: Value::Decoded(span), .. }) => &self.decoded[span.clone()],
            Some(Cell { value: Value::Within(span), .. } | Cell { written: span, .. }) => &self.text[span.clone()],
            None => b"",
        }
    }

    /// What a cell holds, without the blanks around it.
    #[inline(always)] // A call would cost as much as the work.
    pub fn cell(&self, index: usize) -> &'a [u8] {
        match self.untrimmed(index) {
            // Nearly every cell begins and ends in printable ASCII, and needs no decoding.
            plain @ ([] | [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~']) => plain,
            other => text::trim(other, text::is_blank),
        }
    }

    #[inline]
    pub fn is_blank(&self, index: usize) -> bool {
        self.cell(index).is_empty()
    }

    /// Whether a cell had to be taken out of its quotes or escapes.
    #[inline]
    pub fn has_quotes(&self) -> bool {
        !self.decoded.is_empty()
    }

    /// Whether a cell is a workbook's date or time, and so in ISO 8601 however it was shown.
    pub fn is_time(&self, index: usize) -> bool {
        self.cells.get(index).is_some_and(|cell| matches!(cell.value, Value::Time))
    }

    /// Whether a cell is a workbook's number that has lost its last digits, and so identifies nothing.
    #[inline]
    pub fn is_rounded(&self, index: usize) -> bool {
        self.cells.get(index).is_some_and(|cell| matches!(cell.value, Value::Rounded))
    }

    /// Whether a cell is a formula that has no saved value, or one that the workbook does not trust.
    #[inline]
    pub fn is_stale(&self, index: usize) -> bool {
        self.shape == Shape::Sheet && self.cells.get(index).is_some_and(|cell| matches!(cell.value, Value::Stale))
    }

    pub fn stale_fault(&self, index: usize) -> Diagnostic {
        let fault = Code::UnsavedFormula.at(self.spot(index)).with_message("this formula has not been calculated");
        fault.with_help("open the workbook in a spreadsheet, and save it")
    }

    /// Whether a cell is a JSON array or object, and so no single value.
    pub fn is_nested(&self, index: usize) -> bool {
        let is_raw = self.cells.get(index).is_some_and(|cell| matches!(cell.value, Value::Written));
        is_raw && matches!((self.shape, self.written(index)), (Shape::Keyed(_), [b'[' | b'{', ..]))
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a [u8]> + Clone {
        (0..self.len()).map(|index| self.cell(index))
    }

    /// Every cell as text, as a header's names.
    pub fn names(&self) -> Vec<String> {
        self.cells().map(|cell| String::from_utf8_lossy(cell).into()).collect()
    }

    /// How many cells there are up to the last one that is not blank.
    #[inline]
    pub fn filled(&self) -> usize {
        (0..self.len()).rfind(|&index| !self.cell(index).is_empty()).map_or(0, |last| last + 1)
    }

    /// The keys of a JSON object or XML element that the header lacks, as indices for [`Row::cell`].
    /// Each key's value is the cell after it.
    #[inline]
    pub fn unlisted(&self) -> impl Iterator<Item = usize> + use<> {
        (self.len()..self.cells.len()).step_by(2)
    }

    /// The line after this row.
    pub fn next_line(&self) -> u64 {
        self.line + 1 + if self.shape == Shape::Sheet { 0 } else { memchr_iter(b'\n', self.text).count() as u64 }
    }

    /// The same line with the cells that `split` finds in it.
    pub fn split_again<'c>(&self, split: fn(&[u8], &mut Cells), cells: &'c mut Cells) -> Row<'c>
    where
        'a: 'c,
    {
        cells.clear();
        split(self.text, cells);
        cells.row(self.file, self.line, self.text, Shape::Parsed)
    }

    /// The place of the whole row.
    pub fn whole(&self) -> Spot {
        self.locate(0, self.text)
    }

    /// The place of a cell, or of the row's end if there is no such cell.
    pub fn spot(&self, index: usize) -> Spot {
        self.locate(index, self.written(index))
    }

    /// The place of `part`, a slice of what [`Row::cell`] gave for `index`.
    pub fn spot_within(&self, index: usize, part: &[u8]) -> Spot {
        let (written, cell) = (self.written(index), self.cell(index));
        self.locate(index, memmem::find(written, cell).map_or(written, |at| &written[at..][text::span_of(cell, part)]))
    }

    /// A cell as it stands in the text, with its quotes.
    pub(super) fn written(&self, index: usize) -> &'a [u8] {
        let span = self.cells.get(index).map_or(self.text.len()..self.text.len(), |cell| cell.written.clone());
        text::trim(&self.text[span], char::is_whitespace)
    }

    /// The place of `part`, a slice of the text in cell `index`.
    pub fn locate(&self, index: usize, part: &[u8]) -> Spot {
        let span = text::span_of(self.text, part);
        if self.shape == Shape::Sheet {
            return Spot { column: index + 1, ..Spot::new(self.file, self.line, self.text, span) };
        }
        let (before, after) = self.text.split_at(span.start);
        let start = memrchr(b'\n', before).map_or(0, |end| end + 1);
        let end = span.start + memchr(b'\n', after).unwrap_or(after.len());
        let line = self.line + memchr_iter(b'\n', before).count() as u64;
        Spot::new(self.file, line, &self.text[start..end], span.start - start..span.end - start)
    }
}

/// Rows that outlive the buffer they were read into: a chunk of a sheet, of XML or of a JSON array, or a sample.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    text: Vec<u8>,
    cells: Vec<Cell>,
    decoded: Vec<u8>,
    /// Each row's line, and where the row ends in each of the three buffers above.
    rows: Vec<(u64, Ends)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Ends {
    text: usize,
    cells: usize,
    decoded: usize,
}

impl Grid {
    const CHUNK_BYTES: usize = 1 << 18;

    pub(super) fn is_full(&self) -> bool {
        self.text.len() + self.cells.len() >= Self::CHUNK_BYTES
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn push(&mut self, line: u64, text: &[u8], cells: &[Cell], decoded: &[u8]) {
        self.text.extend_from_slice(text);
        self.cells.extend_from_slice(cells);
        self.decoded.extend_from_slice(decoded);
        self.rows.push((line, Ends { text: self.text.len(), cells: self.cells.len(), decoded: self.decoded.len() }));
    }

    pub(super) fn row<'a>(&'a self, index: usize, file: &'a Arc<str>, shape: Shape) -> Option<Row<'a>> {
        let &(line, end) = self.rows.get(index)?;
        let start = index.checked_sub(1).map_or_else(Ends::default, |before| self.rows[before].1);
        let (text, cells) = (&self.text[start.text..end.text], &self.cells[start.cells..end.cells]);
        Some(Row { file, line, text, shape, cells, decoded: &self.decoded[start.decoded..end.decoded] })
    }
}
