//! Splits delimited text into rows and cells, keeping each cell's place.

use memchr::{memchr, memchr_iter, memmem};
use wide::u8x16;

use super::fault;
use super::row::{Cell, Cells, Row, Shape, Value};
use crate::diagnostic::{Code, Diagnostic, Spot};
use crate::text;

/// How delimited text is written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Delimited {
    pub separator: u8,
    /// Tells from a line and the separator whether the line is a comment, whose quotes open no cell.
    pub is_comment: Option<fn(&[u8], u8) -> bool>,
}

impl Delimited {
    /// The separators that are tried where no line names one.
    pub const SEPARATORS: [u8; 4] = *b",;\t|";

    /// The length of the whole rows with which `text` begins. That is all of it, unless it ends inside quotes.
    pub(super) fn whole_rows(self, text: &[u8]) -> usize {
        let is_whole = match self.is_comment {
            Some(_) => !text.contains(&b'"'),
            None => !self.ends_in_quotes(text),
        };
        if is_whole {
            return text.len();
        }
        let (mut splitter, mut cells) = (Splitter::new(text, self), Cells::default());
        while splitter.next_row(&mut cells).is_some() {}
        text.len() - splitter.delimiters.row.len()
    }

    /// Looks only at the quotes, since one thread must do this for all the others. Counting them is not enough:
    /// a quote inside a cell, as in `5" tall`, opens nothing.
    fn ends_in_quotes(self, text: &[u8]) -> bool {
        let mut quotes = memchr_iter(b'"', text);
        while let Some(quote) = quotes.next() {
            let before = text[..quote].iter().rfind(|&&byte| byte != b' ' || byte == self.separator);
            if before.is_some_and(|&byte| byte != self.separator && byte != b'\n') {
                continue;
            }
            loop {
                match quotes.next() {
                    None => return true,
                    Some(doubled) if text.get(doubled + 1) == Some(&b'"') => _ = quotes.next(),
                    Some(_) => break,
                }
            }
        }
        false
    }
}

/// The separator that a line such as `sep=;` names, as Excel reads it.
pub(crate) fn separator_line(line: &[u8]) -> Option<u8> {
    match text::trim(line, |c| c == '"' || c == ' ' || text::is_mark(c)) {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator @ (b'\t' | b'#'..=b'~'), ..] => Some(*separator),
        _ => None,
    }
}

/// Splits a text into rows, in one pass over its separators, line ends and quotes.
pub(super) struct Splitter<'a> {
    delimiters: Delimiters<'a>,
    dialect: Delimited,
    /// How many line breaks the last row has inside its quotes.
    pub breaks: u64,
    /// Whether a cell of the last row begins with a quote but is not one quoted string.
    pub misquoted: bool,
}

impl<'a> Splitter<'a> {
    pub fn new(text: &'a [u8], dialect: Delimited) -> Self {
        let (separator, mask) = (dialect.separator, delimiter_mask(text, dialect.separator));
        let delimiters = Delimiters { row: text, separator, mask_start: 0, mask };
        Self { delimiters, dialect, breaks: 0, misquoted: false }
    }

    /// Finds the cells of the next row, and gives its text without the LF. There is none if the text ends before that
    /// LF, as it may inside quotes. A comment is a row without cells.
    #[inline(always)] // Inlined so that the row stays in registers.
    pub fn next_row(&mut self, cells: &mut Cells) -> Option<&'a [u8]> {
        cells.clear();
        (self.breaks, self.misquoted) = (0, false);
        // This copy stays in registers.
        let mut delimiters = self.delimiters;
        let row = delimiters.row;
        if let Some(is_comment) = self.dialect.is_comment
            && let Some(line) = memchr(b'\n', row).map(|end| &row[..end])
            && is_comment(line, self.dialect.separator)
        {
            while delimiters.next()? < line.len() {}
            self.delimiters = delimiters.after(line.len());
            return Some(line);
        }
        let mut start = 0;
        loop {
            let mut end = delimiters.next()?;
            if row[end] != b'"' {
                cells.list.push(Cell { written: start..end, value: Value::Written });
            } else if row[start..end].iter().rev().all(|&byte| byte == b' ') {
                // People put a space after the separator, even before a quote.
                (end, delimiters) = self.quoted(delimiters, end, cells)?;
            } else {
                // A quote within a cell, as in `5" tall`, opens nothing.
                continue;
            }
            if row[end] == b'\n' {
                self.delimiters = delimiters.after(end);
                return Some(&row[..end]);
            }
            start = end + 1;
        }
    }

    /// Reads the cell whose opening quote is at `open`, and gives the place of the byte that ends it.
    fn quoted(
        &mut self,
        mut delimiters: Delimiters<'a>,
        open: usize,
        cells: &mut Cells,
    ) -> Option<(usize, Delimiters<'a>)> {
        let row = delimiters.row;
        let (decoded_start, mut piece_start) = (cells.decoded.len(), open + 1);
        let close = loop {
            let at = delimiters.next()?;
            self.breaks += u64::from(row[at] == b'\n');
            if row[at] == b'"' {
                cells.decoded.extend_from_slice(&row[piece_start..at]);
                if row.get(at + 1) != Some(&b'"') {
                    break at;
                }
                // Of a doubled quote, the second is text.
                piece_start = delimiters.next()?;
            }
        };
        let mut end = delimiters.next()?;
        while row[end] == b'"' {
            end = delimiters.next()?;
        }
        let after = &row[close + 1..end];
        cells.decoded.extend_from_slice(after);
        // Where its quotes do not close a cell, as in `"1" please`, they are text.
        let misquoted = !after.is_empty() && !text::trim(after, char::is_whitespace).is_empty();
        self.misquoted |= misquoted;
        let value = if misquoted { Value::Written } else { Value::Decoded(decoded_start..cells.decoded.len()) };
        cells.list.push(Cell { written: open..end, value });
        Some((end, delimiters))
    }
}

/// The places of the separators, line ends and quotes, counted from the beginning of the row at hand.
#[derive(Clone, Copy)]
struct Delimiters<'a> {
    /// The text from that row on.
    row: &'a [u8],
    separator: u8,
    /// Where the 64 bytes at hand begin, which may be before the row, and a bit for each delimiter that is left in them.
    mask_start: usize,
    mask: u64,
}

impl Delimiters<'_> {
    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.mask == 0 {
            self.mask_start = self.mask_start.wrapping_add(64);
            self.mask = delimiter_mask(self.row.get(self.mask_start..)?, self.separator);
        }
        let at = self.mask_start.wrapping_add(self.mask.trailing_zeros() as usize);
        self.mask &= self.mask - 1;
        Some(at)
    }

    /// The same for the row after the line end at `end`.
    #[inline]
    fn after(self, end: usize) -> Self {
        Self { row: &self.row[end + 1..], mask_start: self.mask_start.wrapping_sub(end + 1), ..self }
    }
}

/// A bit for each separator, line end and quote among the first 64 bytes. Cells are too short for `memchr3`.
#[inline]
fn delimiter_mask(text: &[u8], separator: u8) -> u64 {
    let padded;
    let bytes = if let Some(bytes) = text.first_chunk::<64>() {
        bytes
    } else {
        padded = std::array::from_fn(|at| text.get(at).copied().unwrap_or(0));
        &padded
    };
    let mut mask = 0;
    for &sixteen in bytes.as_chunks().0.iter().rev() {
        let [separators, ends, quotes] =
            [separator, b'\n', b'"'].map(|delimiter| u8x16::new(sixteen).cmp_eq(u8x16::splat(delimiter)));
        mask = mask << 16 | u64::from((separators | ends | quotes).move_mask().cast_unsigned());
    }
    mask
}

/// Whether a cell begins with a quote but is not one quoted string.
fn is_misquoted(written: &[u8]) -> bool {
    let Some(opened) = written.strip_prefix(b"\"") else { return false };
    let opened = if opened.ends_with(b"\"") { opened } else { text::trim(opened, char::is_whitespace) };
    let is_doubled = |run: &[u8]| run[0] != b'"' || run.len().is_multiple_of(2);
    !opened.strip_suffix(b"\"").is_some_and(|inner| inner.chunk_by(|a, b| (*a == b'"') == (*b == b'"')).all(is_doubled))
}

/// The faults that only a row of delimited text can have.
impl Row<'_> {
    /// The error for a row whose columns may have shifted against `header`, which has `width` of them. Blank cells
    /// at the end do not count.
    #[inline]
    pub fn wrong_width(&self, width: usize, header: &Spot) -> Option<Diagnostic> {
        let Shape::Delimited(separator) = self.shape else { return None };
        if self.len() == width || (self.len() > width && self.filled() <= width) {
            return None;
        }
        let is_escape = |pair: &&[u8]| pair[0] == b'\\' && [b'"', separator].contains(&pair[1]);
        let cells = if self.len() > width { self.filled() } else { self.len() };
        Some(match self.text.windows(2).find(is_escape) {
            Some(escape) => fault::backslash_escape(self.locate(0, escape)),
            None => fault::row_width(cells, width, header, self.spot(width)),
        })
    }

    /// The error for a quoted cell with a line that reads as a row: it has `width` cells, and `is_key` holds for
    /// the one in `column`.
    #[inline]
    pub fn rows_in_cell(&self, width: usize, column: usize, is_key: impl Fn(&[u8]) -> bool) -> Option<Diagnostic> {
        // Only a row with quotes has anything decoded.
        let (Shape::Delimited(separator), [_, ..]) = (self.shape, self.decoded) else { return None };
        let first_break = memchr(b'\n', self.decoded).and_then(|_| memchr(b'\n', self.text))?;
        let index = self.cells.iter().position(|cell| cell.written.contains(&first_break))?;
        let cells_end =
            self.cells.get(column).filter(|_| column > index).map_or(self.text.len(), |cell| cell.written.start);
        let is_row = |line: &&[u8]| {
            let mut cells = line.split(|&byte| byte == separator);
            cells.clone().count() >= width && cells.nth(column).is_some_and(&is_key)
        };
        // The row's own key may stand on one of its later lines, and proves nothing.
        let mut lines = self.text.split(|&byte| byte == b'\n').skip(usize::from(column <= index));
        let line = lines.find(|line| text::span_of(self.text, line).end <= cells_end && is_row(line))?;
        let fault =
            Code::RowsInCell.at(self.spot(index)).with_related(self.locate(index, line), "this looks like a row");
        Some(fault.with_help("if the quotes belong to two cells, double them and put each of those cells in quotes"))
    }

    /// The error for a stray quote that has swallowed other cells or rows, or for an escaped one.
    pub(super) fn broken_quote(&self, separator: u8) -> Option<Diagnostic> {
        let mut misquoted = (0..self.len()).map(|index| self.written(index)).filter(|cell| is_misquoted(cell));
        if let Some(escape) = misquoted.clone().find_map(escaped_quote) {
            return Some(fault::backslash_escape(self.locate(0, escape)));
        }
        let cell = misquoted.find(|cell| cell.contains(&b'\n') || cell.contains(&separator))?;
        Some(Code::BrokenQuote.at(self.locate(0, &cell[..1])))
    }
}

/// The first `\"` in `text`.
pub(super) fn escaped_quote(text: &[u8]) -> Option<&[u8]> {
    Some(&text[memmem::find(text, b"\\\"")?..][..2])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::Rng;
    use proptest::test_runner::{RngAlgorithm, TestRng};

    use super::*;

    /// csv-core knows no spaces before a quote, and passes over empty lines, so the texts have neither.
    #[test]
    fn the_splitter_finds_the_cells_that_csv_core_finds() {
        const PIECES: [&str; 10] =
            ["\"", "\"", "\"\"", ",", ",", "x\n", "\"\n", "a", "b ;", "long enough to reach the next mask"];
        let (file, mut random) = ("".into(), TestRng::deterministic_rng(RngAlgorithm::ChaCha));
        let mut misquoted_rows = 0;
        for length in (0..5000).map(|case| case % 60) {
            let text: String = (0..length).map(|_| PIECES[random.next_u32() as usize % PIECES.len()]).collect();
            let mut splitter = Splitter::new(text.as_bytes(), Delimited { separator: b',', is_comment: None });
            let (mut cells, mut reader) = (Cells::default(), csv_core::Reader::new());
            let (mut rest, mut output, mut ends) = (text.as_bytes(), [0; 4096], [0; 64]);
            while !rest.is_empty() {
                let (result, read, _, count) = reader.read_record(rest, &mut output, &mut ends);
                let Some(found) = splitter.next_row(&mut cells) else {
                    assert_eq!(result, csv_core::ReadRecordResult::InputEmpty, "{text:?}");
                    break;
                };
                assert_eq!((found, cells.list.len()), (&rest[..read - 1], count), "{text:?}");
                assert_eq!(splitter.breaks, memchr_iter(b'\n', found).count() as u64, "{text:?}");
                let row = cells.row(&file, 1, found, Shape::Delimited(b','));
                let is_text = |index| is_misquoted(row.written(index));
                assert_eq!(splitter.misquoted, (0..count).any(is_text), "{text:?}");
                for index in (0..count).filter(|&index| !is_text(index)) {
                    let start = index.checked_sub(1).map_or(0, |before| ends[before]);
                    assert_eq!(row.untrimmed(index), &output[start..ends[index]], "{text:?}");
                }
                misquoted_rows += u32::from(splitter.misquoted);
                rest = &rest[read..];
            }
        }
        assert!(misquoted_rows > 1000);
    }

    #[test]
    fn the_quotes_alone_tell_what_the_splitter_does() {
        const BYTES: &[u8; 5] = b"\",\n a";
        for separator in *b", " {
            let dialect = Delimited { separator, is_comment: None };
            for number in 0..5_usize.pow(7) {
                let text: Vec<_> = (0..7).map(|place| BYTES[number / 5_usize.pow(place) % 5]).chain(*b"\n").collect();
                let (mut splitter, mut cells) = (Splitter::new(&text, dialect), Cells::default());
                while splitter.next_row(&mut cells).is_some() {}
                assert_eq!(
                    dialect.ends_in_quotes(&text),
                    !splitter.delimiters.row.is_empty(),
                    "{}",
                    text.escape_ascii()
                );
            }
        }
    }
}
