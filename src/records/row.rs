//! One row of any table: its cells, and where each stands.

use std::ops::Range;
use std::sync::Arc;

use memchr::{memchr, memchr_iter, memmem, memrchr};

use crate::diagnostic::Spot;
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
}

/// How a row's text holds its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Separated(u8),
    /// Under keys, of which the header has this many. Each other key and its value follow as two cells.
    Keyed(usize),
    /// In a workbook, where the text is of our making and a place's column is that of the sheet.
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

    /// What a cell holds.
    #[inline(always)] // The calls alone were 5% of an export's instructions.
    pub fn cell(&self, index: usize) -> &'a [u8] {
        match self.untrimmed(index) {
            plain @ ([] | [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~']) => plain,
            other => trimmed(other),
        }
    }

    #[inline]
    pub fn is_blank(&self, index: usize) -> bool {
        !matches!(self.untrimmed(index), [b'!'..=b'~', ..]) && self.cell(index).is_empty()
    }

    /// Whether a cell is a workbook's date or time, and so in ISO 8601 however it was shown.
    pub fn is_time(&self, index: usize) -> bool {
        self.cells.get(index).is_some_and(|cell| matches!(cell.value, Value::Time))
    }

    /// Every cell as text, as a header's names.
    pub fn names(&self) -> Vec<String> {
        (0..self.len()).map(|index| String::from_utf8_lossy(self.cell(index)).into()).collect()
    }

    /// How many cells there are up to the last one that is not blank.
    #[inline]
    pub fn filled(&self) -> usize {
        (0..self.len()).rfind(|&index| !self.cell(index).is_empty()).map_or(0, |last| last + 1)
    }

    /// The keys of a JSON object or XML element that the header lacks, as indices for [`Row::cell`].
    /// Each key's value is the cell after it.
    pub fn unlisted(&self) -> impl Iterator<Item = usize> + use<> {
        (self.len()..self.cells.len()).step_by(2)
    }

    /// The line after this row.
    pub fn next_line(&self) -> u64 {
        self.line + 1 + if self.shape == Shape::Sheet { 0 } else { memchr_iter(b'\n', self.text).count() as u64 }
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

    pub fn to_owned(self) -> OwnedRow {
        let Self { file, line, text, shape, cells, decoded } = self;
        OwnedRow {
            file: Arc::clone(file),
            line,
            text: text.into(),
            shape,
            cells: cells.into(),
            decoded: decoded.into(),
        }
    }

    /// A cell as it stands in the text, with its quotes.
    pub(super) fn written(&self, index: usize) -> &'a [u8] {
        let span = self.cells.get(index).map_or(self.text.len()..self.text.len(), |cell| cell.written.clone());
        text::trim(&self.text[span], char::is_whitespace)
    }

    /// The place of `part`, a slice of the text in cell `index`.
    pub(super) fn locate(&self, index: usize, part: &[u8]) -> Spot {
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

#[cold]
fn trimmed(cell: &[u8]) -> &[u8] {
    text::trim(cell, text::is_blank)
}

/// A row that outlives its chunk.
#[derive(Clone, Debug)]
pub(crate) struct OwnedRow {
    file: Arc<str>,
    line: u64,
    text: Vec<u8>,
    shape: Shape,
    cells: Vec<Cell>,
    decoded: Vec<u8>,
}

impl OwnedRow {
    /// The header that the keys of JSON objects or XML elements make, shown on the line of the first.
    pub(super) fn of_keys(file: &Arc<str>, line: u64, keys: &[String]) -> Self {
        let (mut text, mut cells) = (Vec::new(), Vec::new());
        for key in keys {
            text.extend_from_slice(if cells.is_empty() { b"" } else { b", " });
            cells.push(Cell { written: text.len()..text.len() + key.len(), value: Value::Written });
            text.extend_from_slice(key.as_bytes());
        }
        Self { file: Arc::clone(file), line, text, shape: Shape::Sheet, cells, decoded: Vec::new() }
    }

    pub fn row(&self) -> Row<'_> {
        let Self { file, line, text, shape, cells, decoded } = self;
        Row { file, line: *line, text, shape: *shape, cells, decoded }
    }
}
