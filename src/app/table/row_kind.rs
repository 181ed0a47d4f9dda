//! Tells the rows of data below a header from titles, totals and the header again.

use super::column::{fold, folded};
use super::csv::separator_line;
use super::header::Header;
use super::profile::{Profile, has_three_digits, is_phone_number};
use super::row::Row;
use super::rows::Dialect;
use crate::text;

/// The words of a total's first cell, without its digits and punctuation.
const TOTALS: &str = "total|totals|total messages|total votes|total rows|total records|total count|grand total|subtotal|\
    sum|count|row count|rows|row|records|messages|votes|rows selected|rows affected|end of report|\
    totale|totaal|totales|gesamt|summe|итого|جمع|جمع کل|مجموع";

/// A cell of at most this many digits may be a local number, or the count in a row of totals.
pub(crate) const LONGEST_TOTAL: usize = 6;

/// How the words of a footer begin.
const FOOTERS: &str = "total |rows in set|row in set|trailer|generated|exported|printed|report generated|end of ";

/// What a row below the header is. Each reader decides what to do with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowKind {
    Data,
    Blank,
    /// A title again, a `sep=` line or a rule of dashes.
    Title,
    /// A total such as `Sum` or `(12 rows)`, whose word stands in this column.
    Total(usize),
    /// A remark such as `Exported on…` that begins in this column.
    Footer(usize),
    /// The header again, as joined files have it.
    Header,
    /// A header with the wanted columns among others, or in another order.
    OtherHeader,
}

impl Header {
    /// The profile of the sample's data. If some rows have a number in column `key`, the others are taken for remarks.
    pub fn profile(&self, key: Option<usize>) -> Profile<'_> {
        let first_line = self.first_line();
        let is_data = |row: &Row<'_>| row.line >= first_line && self.row_kind(row, key.as_slice()) == RowKind::Data;
        let mut rows: Vec<_> = self.sample_rows().filter(is_data).collect();
        let has_number = |row: &Row<'_>| key.is_some_and(|key| has_three_digits(row.cell(key)));
        if rows.iter().any(has_number) {
            rows.retain(has_number);
        }
        Profile::of(rows)
    }

    /// What a row is, where `keys` are the columns that the reader needs. This is slow, so a reader asks only about
    /// rows that are not plainly data.
    pub fn row_kind(&self, row: &Row<'_>, keys: &[usize]) -> RowKind {
        let Some((column, first)) = row.cells().enumerate().find(|(_, cell)| !cell.is_empty()) else {
            return if row.unlisted().next().is_none() { RowKind::Blank } else { RowKind::Data };
        };
        if row.cells().any(is_phone_number) {
            return RowKind::Data;
        }
        let is_rule = row.text.len() > 4 && row.cells().flatten().all(|byte| b"-=+ ".contains(byte));
        if is_rule
            || separator_line(row.text).is_some()
            || self.titles().any(|title| trim_cell(title.text) == trim_cell(row.text))
        {
            return RowKind::Title;
        }
        if let Some(mark) = self.recurrence(row, keys) {
            return mark;
        }
        let first = String::from_utf8_lossy(first);
        let words: Vec<_> =
            first.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(fold).collect();
        let words = words.join(" ");
        if TOTALS.split('|').any(|total| total == words) {
            RowKind::Total(column)
        } else if first.starts_with("# ") || FOOTERS.split('|').any(|start| words.starts_with(start)) {
            RowKind::Footer(column)
        } else {
            RowKind::Data
        }
    }

    /// The kind of header that `row` is, if it has the names of all the columns `keys`.
    pub fn recurrence(&self, row: &Row<'_>, keys: &[usize]) -> Option<RowKind> {
        let is_name = |cell: &[u8], column: usize| {
            let name = self.cells.get(column).map_or("", String::as_str);
            folded(&String::from_utf8_lossy(trim_cell(cell))).eq(folded(name))
        };
        let has_name = |&key: &usize| row.cells().any(|cell| !cell.is_empty() && is_name(cell, key));
        if !self.is_written || keys.is_empty() || !keys.iter().all(has_name) {
            return None;
        }
        let repeats_header = (0..row.filled().max(self.cells.len())).all(|column| is_name(row.cell(column), column));
        // In a sheet, a header of two rows repeats its merged cells in the second.
        let is_second_row = matches!(self.dialect, Dialect::Sheet)
            && row.line == self.first_line()
            && keys.iter().all(|&key| is_name(row.cell(key), key));
        Some(if repeats_header || is_second_row { RowKind::Header } else { RowKind::OtherHeader })
    }
}

/// Without quotes and blanks, and without the byte-order mark that joined files have at each seam.
fn trim_cell(text: &[u8]) -> &[u8] {
    text::trim(text, |c| text::is_blank(c) || c == '"')
}
