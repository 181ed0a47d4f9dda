//! Splits delimited text into rows and cells, keeping each cell's place. csv-core reads the quotes.

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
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
        let (mut splitter, mut cells, mut end) = (Splitter::new(self), Cells::default(), 0);
        while let Some(length) = splitter.split(&text[end..], &mut cells) {
            end += length + 1;
        }
        end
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

/// The reader of one chunk's rows.
pub(super) struct Splitter {
    dialect: Delimited,
    /// Made when the first quote is met.
    csv: Option<Box<csv_core::Reader>>,
    /// How many line breaks the last row has inside its quotes.
    pub breaks: u64,
    /// Whether a cell of the last row begins with a quote but is not one quoted string.
    pub misquoted: bool,
}

impl Splitter {
    pub fn new(dialect: Delimited) -> Self {
        Self { dialect, csv: None, breaks: 0, misquoted: false }
    }

    /// Finds the cells of the row with which `input` begins, and gives its length without the LF. There is none if
    /// `input` ends before that LF, as it may inside quotes. A comment is a row without cells.
    pub fn split(&mut self, input: &[u8], cells: &mut Cells) -> Option<usize> {
        cells.clear();
        self.breaks = 0;
        self.misquoted = false;
        let Delimited { separator, is_comment } = self.dialect;
        if let Some(is_comment) = is_comment {
            let end = memchr(b'\n', input)?;
            if is_comment(&input[..end], separator) {
                return Some(end);
            }
        }
        let (mut start, mut delimiters) = (0, Delimiters::new(input, 0, separator));
        loop {
            let mut end = delimiters.next()?;
            if input[end] != b'"' {
                cells.list.push(Cell { written: start..end, value: Value::Written });
            } else if input[start..end].iter().rev().all(|&byte| byte == b' ') {
                // People put a space after the separator, even before a quote.
                end = self.quoted(input, end, cells)?;
                delimiters = Delimiters::new(input, end + 1, separator);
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
    fn quoted(&mut self, input: &[u8], start: usize, cells: &mut Cells) -> Option<usize> {
        let separator = self.dialect.separator;
        let build = || ReaderBuilder::new().delimiter(separator).terminator(Terminator::Any(b'\n')).build();
        let csv = self.csv.get_or_insert_with(|| Box::new(build()));
        let (from, mut at, mut buffer) = (cells.decoded.len(), start, [0; 128]);
        loop {
            // To csv-core, an empty input means that the file has ended.
            let Some(rest @ [_, ..]) = input.get(at..) else {
                csv.reset();
                return None;
            };
            let (result, read, written) = csv.read_field(rest, &mut buffer);
            cells.decoded.extend_from_slice(&buffer[..written]);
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
        let value = if misquoted { Value::Written } else { Value::Decoded(from..cells.decoded.len()) };
        cells.list.push(Cell { written: start..at - 1, value });
        Some(at - 1)
    }
}

/// The places of separators, line ends and quotes. Cells are so short that calling `memchr3` for each
/// would take an eighth of the time of a count, so sixteen bytes are compared at once.
struct Delimiters<'a> {
    input: &'a [u8],
    separator: u8,
    /// Where the bytes that are at hand end, and a bit for each mark that is left among them.
    end: usize,
    left: i32,
}

impl<'a> Delimiters<'a> {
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
    use super::*;

    #[test]
    fn the_quotes_alone_tell_what_the_splitter_does() {
        const BYTES: &[u8; 5] = b"\",\n a";
        for separator in *b", " {
            let dialect = Delimited { separator, is_comment: None };
            let (mut splitter, mut cells) = (Splitter::new(dialect), Cells::default());
            for number in 0..5_usize.pow(7) {
                let text: Vec<_> = (0..7).map(|place| BYTES[number / 5_usize.pow(place) % 5]).chain(*b"\n").collect();
                let mut end = 0;
                while let Some(length) = splitter.split(&text[end..], &mut cells) {
                    end += length + 1;
                }
                assert_eq!(dialect.ends_in_quotes(&text), end < text.len(), "{}", text.escape_ascii());
            }
        }
    }
}
