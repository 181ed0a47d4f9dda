//! One row of a table with the result for its number, and the warnings that the rows earn.

use super::checked::Checked;
use super::header::NumberColumns;
use super::options::Options;
use super::summary::Summary;
use crate::app::findings::Findings;
use crate::app::table;
use crate::diagnostic::{Code, Diagnostic, Severity, quote};
use crate::phone::{Country, Number, Parser};
use crate::text;

const FORMAT_AS_TEXT: &str = "format the column as text, and enter the number again";

/// A row of a table, and what became of its number.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// The line on which it begins, or its number in a sheet.
    pub line: u64,
    /// A cell for each name of the header, as it was written.
    pub cells: Vec<String>,
    /// The cells that the header has no place for, each with its key or as `column N`.
    pub extra: Vec<(String, String)>,
    /// `None` if the number is blank.
    pub result: Option<Result<Number, Diagnostic>>,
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

    pub(super) fn blank(line: u64, width: usize) -> Self {
        Self { line, cells: vec![String::new(); width], extra: Vec::new(), result: None }
    }

    /// Checks the number in a row, and adds what is doubtful about it to `warnings`.
    pub(super) fn read(
        row: &table::Row<'_>,
        columns: &NumberColumns<'_>,
        options: &Options,
        warnings: &mut Warnings,
    ) -> Self {
        let text = |index| String::from_utf8_lossy(row.untrimmed(index)).into_owned();
        let width = columns.names.len();
        // A nested JSON key is printed within the cell of its outer key.
        let beyond = (width.max(columns.header.cells.len())..row.filled())
            .map(|index| (format!("column {}", index + 1), text(index)));
        let extra = beyond.chain(row.unlisted().map(|key| (text(key), text(key + 1)))).collect();
        let result = check_number(row, columns, options, warnings).transpose();
        Self { line: row.line, cells: (0..width).map(text).collect(), extra, result }
    }
}

/// The row's number, or `None` if its cell is blank.
fn check_number(
    row: &table::Row<'_>,
    columns: &NumberColumns<'_>,
    options: &Options,
    warnings: &mut Warnings,
) -> Result<Option<Number>, Diagnostic> {
    // With a cell too many the columns may have shifted. Blank cells at the end are often left out.
    let width = columns.names.len();
    if let Some(error) = row.wrong_width(width, &columns.header.spot).filter(|_| row.len() > width) {
        return Err(error);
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
    let checked = Checked::new(cell, phones, options.possible, &locate);
    // With an exit prefix, a valid number can have more digits than a workbook keeps.
    if checked.valid.is_some() && row.is_rounded(columns.number) {
        return Err(Code::DestroyedNumber
            .at(row.spot(columns.number))
            .with_message("a spreadsheet has rounded this number")
            .with_note("a workbook keeps only 15 digits of a cell that is not text")
            .with_help(FORMAT_AS_TEXT));
    }
    warnings.summary.add(&checked);
    if let Some(warning) = checked.warning() {
        warnings.each.add(Severity::Warning, || warning);
    }
    checked.number().map(Some)
}

/// The parser for a `number` in a row whose country stands in `column`.
fn parser_for(row: &table::Row<'_>, column: usize, number: &[u8], default: Parser) -> Result<Parser, Diagnostic> {
    let cell = row.cell(column);
    let name: String = text::plain(&String::from_utf8_lossy(cell)).collect();
    // A column of calling codes has them as `+44`, `0044` or, from a spreadsheet, `'+44` or `44.0`.
    let code = name.trim_start_matches(['\'', '+', '0']);
    if let Ok(country) = code.strip_suffix(".0").unwrap_or(code).parse::<Country>() {
        let mut parser = default.with_country(country.code());
        if country.code() != default.country() {
            parser.area = None;
        }
        return Ok(parser);
    }
    // A number with a sign needs no country.
    if cell.is_empty() || default.call(number).is_some_and(|call| call.has_sign()) {
        return Ok(default);
    }
    Err(Code::UnknownCountry
        .at(row.spot(column))
        .with_message(format!("{} is neither a calling code nor a region", quote(cell)))
        .with_help("write the country as in `44` or `GB`, or the number with `+` and its code"))
}

/// The warnings about some rows.
#[derive(Default)]
pub(super) struct Warnings {
    /// Those about a single row, of which the first few are kept.
    pub each: Findings,
    summary: Summary,
    /// The first of each kind that is given only once.
    once: Vec<Diagnostic>,
}

impl Warnings {
    /// Looks for cells that were not read as they were written. `row` is what became of `written`.
    pub fn check_cells(&mut self, written: &table::Row<'_>, row: &Row, columns: &NumberColumns<'_>, phones: Parser) {
        if let Some(index) = (0..written.len()).find(|&index| str::from_utf8(written.untrimmed(index)).is_err()) {
            let warning = Code::NotUtf8
                .at(written.spot(index))
                .with_note("such bytes are kept only as U+FFFD")
                .with_help("pass --encoding with the file's encoding, such as windows-1252");
            self.add_once(warning);
        }
        if !row.extra.is_empty() {
            let warning = Code::RowWidth
                .at(written.whole())
                .with_message("some rows have cells that the header has no place for")
                .with_label("the first of them")
                .with_note("those cells are kept, after all others");
            self.add_once(warning);
        }
        let is_number = |cell: &[u8]| phones.number(cell).is_some();
        if let Some(warning) = written.rows_in_cell(columns.names.len(), columns.number, is_number) {
            self.add_once(warning.with_help("if the quotes are stray ones, remove them"));
        }
    }

    fn add_once(&mut self, warning: Diagnostic) {
        if self.once.iter().all(|earlier| earlier.code() != warning.code()) {
            self.once.push(warning);
        }
    }

    /// Adds those of the rows that follow.
    pub fn merge(&mut self, later: Self) {
        self.each.merge(later.each);
        self.summary.merge(later.summary);
        for warning in later.once {
            self.add_once(warning);
        }
    }

    pub fn report(self, findings: &mut Findings) {
        findings.merge(self.each);
        for warning in self.once {
            findings.warn_once(warning);
        }
        self.summary.report(Some("pass --country or --country-column"), findings);
    }
}
