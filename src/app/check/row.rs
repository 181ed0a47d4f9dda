//! One row of a table, with the result for its number.

use std::sync::Arc;

use super::checked::Checked;
use super::header::NumberColumns;
use super::options::Options;
use super::range::NumberRange;
use super::summary::Summary;
use crate::app::country::parse_country;
use crate::app::table;
use crate::diagnostic::{Code, Diagnostic, quote};
use crate::phone::{Number, Parser};
use crate::text;

const FORMAT_AS_TEXT: &str = "format the column as text, and enter the number again";

/// A row of a table, and what became of its number.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Row {
    /// The name of its table: `file`, `file#sheet` or `file#member`.
    pub(crate) table: Arc<str>,
    /// The line on which it begins, or its number in a sheet.
    pub line: u64,
    /// A cell for each name of the header, as it was written.
    pub cells: Vec<String>,
    /// The cells that the header has no place for, each with its key or as `column N`.
    pub extra: Vec<(String, String)>,
    /// `None` if the number is blank.
    pub result: Option<Result<Number, Diagnostic>>,
    /// The digits of a valid number's extension, if it has one.
    pub extension: Option<String>,
    /// The range of a valid number, if the options [ask for it](Options::ranges).
    pub range: Option<NumberRange>,
}

impl Row {
    /// The number, if it is valid.
    #[must_use]
    pub fn number(&self) -> Option<Number> {
        self.result.as_ref()?.as_ref().ok().copied()
    }

    /// Why the number is invalid, if it is.
    #[must_use]
    pub fn error(&self) -> Option<&Diagnostic> {
        self.result.as_ref()?.as_ref().err()
    }
}

/// A row without its blank cells. Many rows wait to be handed on, and their header may be far wider than they are.
pub(super) struct SparseRow {
    pub line: u64,
    /// Each cell that is not empty, with its index.
    pub cells: Vec<(usize, String)>,
    pub extra: Vec<(String, String)>,
    pub result: Option<Result<Valid, Diagnostic>>,
}

/// A valid number, with its extension and its range.
pub(super) type Valid = (Number, Option<String>, Option<NumberRange>);

impl SparseRow {
    pub fn blank(line: u64) -> Self {
        Self { line, cells: Vec::new(), extra: Vec::new(), result: None }
    }

    /// Checks the number in a row, and counts it in `summary`.
    pub fn read(row: &table::Row<'_>, columns: &NumberColumns<'_>, options: &Options, summary: &mut Summary) -> Self {
        let result = check_number(row, columns, options, summary).transpose();
        if !columns.keeps_cells {
            return Self { result, ..Self::blank(row.line) };
        }
        let text = |index| String::from_utf8_lossy(row.untrimmed(index)).into_owned();
        let width = columns.names.len();
        let filled = (0..width.min(row.len())).filter(|&index| !row.untrimmed(index).is_empty());
        // A nested JSON key is printed within the cell of its outer key.
        let beyond = (width.max(columns.header.cells.len())..row.filled())
            .map(|index| (format!("column {}", index + 1), text(index)));
        let extra = beyond.chain(row.unlisted().map(|key| (text(key), text(key + 1)))).collect();
        Self { line: row.line, cells: filled.map(|index| (index, text(index))).collect(), extra, result }
    }

    /// Writes itself over `row`, which has a cell for each name of the header.
    pub fn fill(self, row: &mut Row) {
        row.cells.iter_mut().for_each(String::clear);
        for (index, cell) in self.cells {
            row.cells[index] = cell;
        }
        (row.line, row.extra) = (self.line, self.extra);
        (row.result, row.extension, row.range) = match self.result {
            Some(Ok((number, extension, range))) => (Some(Ok(number)), extension, range),
            Some(Err(error)) => (Some(Err(error)), None, None),
            None => (None, None, None),
        };
    }
}

/// Refuses a row that could be handed on only with U+FFFD in place of some letters.
pub(super) fn check_encoding(row: &table::Row<'_>) -> Result<(), Diagnostic> {
    let mut indices = (0..row.len()).chain(row.unlisted().flat_map(|key| [key, key + 1]));
    let Some(index) = indices.find(|&index| str::from_utf8(row.untrimmed(index)).is_err()) else { return Ok(()) };
    let help = "pass --encoding with the file's encoding, such as windows-1252; with utf-8, such bytes become U+FFFD";
    Err(Code::NotUtf8.at(row.spot(index)).with_help(help))
}

/// The row's number, or `None` if its cell is blank.
fn check_number(
    row: &table::Row<'_>,
    columns: &NumberColumns<'_>,
    options: &Options,
    summary: &mut Summary,
) -> Result<Option<Valid>, Diagnostic> {
    // With a cell too many the columns may have shifted. Blank cells at the end are often left out.
    let width = columns.names.len();
    if row.len() > width
        && let Some(error) = row.wrong_width(width, &columns.header.spot)
    {
        return Err(error);
    }
    let is_number = |cell: &[u8]| options.phones.number(cell).is_some();
    if let Some(error) = row.rows_in_cell(width, columns.number, is_number) {
        return Err(error.with_help("if the quotes are stray ones, remove them"));
    }
    let cell = row.cell(columns.number);
    if cell.is_empty() {
        return Ok(None);
    }
    if row.is_time(columns.number) {
        return Err(Code::OtherFormat
            .at(row.spot(columns.number))
            .with_message("this cell holds a date or a time, not a phone number")
            .with_label("a date or a time")
            .with_note("a spreadsheet can turn what is typed into a date")
            .with_help(FORMAT_AS_TEXT));
    }
    let phones = match columns.country {
        Some(column) => parser_for(row, column, cell, options.phones)?,
        None => options.phones,
    };
    let locate = |part: &[u8]| row.spot_within(columns.number, part);
    let checked =
        Checked::new(cell, phones.with_extensions(true).number(cell), &Options { phones, ..*options }, &locate);
    // With an exit prefix, a valid number can have more digits than a workbook keeps.
    if checked.verdict.is_ok() && row.is_rounded(columns.number) {
        return Err(Code::DestroyedNumber
            .at(row.spot(columns.number))
            .with_message("a spreadsheet has rounded this number")
            .with_note("a workbook keeps only 15 digits of a cell that is not text")
            .with_help(FORMAT_AS_TEXT));
    }
    summary.add(&checked);
    Ok(Some((checked.number()?, checked.extension(), checked.range)))
}

/// The parser for a `number` in a row whose country stands in `column`.
fn parser_for(row: &table::Row<'_>, column: usize, number: &[u8], default: Parser) -> Result<Parser, Diagnostic> {
    let cell = row.cell(column);
    let name: String = text::plain(&String::from_utf8_lossy(cell)).collect();
    // A column of calling codes has them as `+44`, `0044` or, from a spreadsheet, `'+44` or `44.0`.
    let code = name.trim_start_matches(['\'', '+', '0']);
    if let Ok(country) = parse_country(code.strip_suffix(".0").unwrap_or(code)) {
        let mut parser = default.with_country(country.code());
        if country.code() != default.country() {
            parser.area = None;
        }
        return Ok(parser);
    }
    // A number with a sign needs no country.
    if cell.is_empty() || default.with_extensions(true).call(number).is_some_and(|call| call.has_sign()) {
        return Ok(default);
    }
    Err(Code::UnknownCountry
        .at(row.spot(column))
        .with_message(format!("{} is not a known country", quote(cell)))
        .with_help("write the country as in `44`, `GB` or `United Kingdom`, or the number with `+` and its code"))
}
