//! The particulars of what can be wrong with any table.

use std::fmt::Display;
use std::sync::Arc;

use memchr::{memchr, memmem};

use super::csv::is_misquoted;
use super::row::{Row, Shape};
use crate::diagnostic::{Code, Diagnostic, Spot, counted};

impl Row<'_> {
    /// The error for a row whose columns may have shifted against `header`, which has `width` of them.
    /// Blank cells at the end do not count, and only separated text can lack cells.
    #[inline]
    pub fn misfit(&self, width: usize, header: &Spot) -> Option<Diagnostic> {
        let is_separated = matches!(self.shape, Shape::Separated(_));
        (is_separated && self.len() != width && (self.len() < width || self.filled() > width))
            .then(|| self.backslash().unwrap_or_else(|| self.wrong_width(width, header)))
    }

    /// The warning for a quoted cell with a line that reads as a row: it has `width` cells, and
    /// `is_key` holds for the one in `column`.
    #[inline]
    pub fn holds_rows(&self, width: usize, column: usize, is_key: impl Fn(&[u8]) -> bool) -> Option<Diagnostic> {
        // Only a row with quotes has anything decoded.
        let (Shape::Separated(separator), [_, ..]) = (self.shape, self.decoded) else { return None };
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
        let line = lines.find(|line| crate::text::span_of(self.text, line).end <= cells_end && is_row(line))?;
        let warning = Diagnostic::new(Code::RowsInCell, self.spot(index))
            .with_related(self.locate(index, line), "this looks like a row");
        Some(warning.with_help("if the quotes are part of two messages, double them and put each message in quotes"))
    }

    /// The error for a stray quote that has swallowed other cells or rows, or for an escaped one.
    pub(super) fn broken_quote(&self, separator: u8) -> Option<Diagnostic> {
        let mut misquoted = (0..self.len()).map(|index| self.written(index)).filter(|cell| is_misquoted(cell));
        if let Some(escape) = misquoted.clone().find_map(|cell| Some(&cell[memmem::find(cell, b"\\\"")?..][..2])) {
            return Some(backslash(self.locate(0, escape)));
        }
        let cell = misquoted.find(|cell| cell.contains(&b'\n') || cell.contains(&separator))?;
        Some(Diagnostic::new(Code::BrokenQuote, self.locate(0, &cell[..1])))
    }

    fn backslash(&self) -> Option<Diagnostic> {
        let escapes = |pair: &&[u8]| pair[0] == b'\\' && (pair[1] == b'"' || self.shape == Shape::Separated(pair[1]));
        Some(backslash(self.locate(0, self.text.windows(2).find(escapes)?)))
    }

    fn wrong_width(&self, width: usize, header: &Spot) -> Diagnostic {
        let (cells, label, help) = if self.len() > width {
            (self.filled(), "one cell too many", "put a cell that holds the separator in quotes")
        } else {
            let help = "remove the row if it is no message, and put a cell with a line break in quotes";
            (self.len(), "the row ends here", help)
        };
        Diagnostic::new(Code::RowWidth, self.spot(width))
            .with_message(format!("this row has {}, but the header has {width}", counted(cells as u64, "cell")))
            .with_label(label)
            .with_related(header.clone(), "the header")
            .with_help(help)
    }
}

pub(super) fn backslash(spot: Spot) -> Diagnostic {
    Diagnostic::new(Code::BackslashEscape, spot)
        .with_help("export the table again as standard CSV, with quotes doubled and no escape character")
}

pub(super) fn unclosed_quote(row: Spot) -> Diagnostic {
    Diagnostic::new(Code::BrokenQuote, row)
        .with_message("the input ends inside a quoted cell")
        .with_label("a quote in this row is never closed")
}

pub(super) fn row_too_long(row: Spot) -> Diagnostic {
    Diagnostic::new(Code::LineTooLong, row).with_message("this row is too long")
}

/// A place that has no text to show.
pub(super) fn at(file: &Arc<str>, line: u64) -> Spot {
    Spot::new(file, line, b"", 0..0)
}

/// `what`, such as "this workbook", cannot be read for a `cause` that some crate gives.
pub(super) fn broken(spot: Spot, what: &str, cause: impl Display) -> Diagnostic {
    Diagnostic::new(Code::BrokenFile, spot)
        .with_message(format!("{what} is damaged or cut short"))
        .with_note(crate::diagnostic::escape(cause.to_string().as_bytes()))
}

pub(super) fn too_large(spot: Spot, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::TooLarge, spot).with_message(message)
}

/// The input is whole, but is no table.
pub(super) fn no_table(spot: Spot, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::OtherFormat, spot).with_message(message).with_label("no table").with_note(
        "a table is CSV, a workbook, JSON objects, or the XML of SMS Backup & Restore, perhaps in gzip or zip",
    )
}
