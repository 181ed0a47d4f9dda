//! One row of a table, with the verdict on its number.

use super::checked::Checked;
use super::fault::CheckFault;
use super::header::NumberColumns;
use super::options::Options;
use crate::diagnostic::{Code, Diagnostic, Spot, quote};
use crate::phone::{Country, Number, Parser};
use crate::table;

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

    /// The row, and the warning about its number if there is one.
    pub(super) fn read(
        row: &table::Row<'_>,
        columns: &NumberColumns<'_>,
        options: &Options,
    ) -> (Self, Option<Diagnostic>) {
        let text = |index| String::from_utf8_lossy(row.untrimmed(index)).into_owned();
        let width = columns.names.len();
        // A nested JSON key is printed within the cell of its outer key.
        let beyond = (width.max(columns.header.cells.len())..row.filled())
            .map(|index| (format!("column {}", index + 1), text(index)));
        let extra = beyond.chain(row.unlisted().map(|key| (text(key), text(key + 1)))).collect();
        let (result, warning) = match check(row, columns, options) {
            Ok(Some((number, warning))) => (Some(Ok(number)), warning),
            Ok(None) => (None, None),
            Err(fault) => (Some(Err(fault)), None),
        };
        (Self { line: row.line, cells: (0..width).map(text).collect(), extra, result }, warning)
    }
}

fn check(
    row: &table::Row<'_>,
    columns: &NumberColumns<'_>,
    options: &Options,
) -> Result<Option<(Number, Option<Diagnostic>)>, Diagnostic> {
    // With a cell too many the columns may have shifted. Blank cells at the end are often left out.
    if let Some(misfit) =
        row.wrong_width(columns.names.len(), &columns.header.spot).filter(|_| row.len() > columns.names.len())
    {
        return Err(misfit);
    }
    let cell = row.cell(columns.number);
    if cell.is_empty() {
        return Ok(None);
    }
    if row.is_time(columns.number) {
        return Err(CheckFault::DateCell.diagnostic(row.spot(columns.number)));
    }
    let phones = match columns.country {
        Some(column) => parser_for(row.cell(column), cell, options.phones, || row.spot(column))?,
        None => options.phones,
    };
    let locate = |part: &[u8]| row.spot_within(columns.number, part);
    let checked = Checked::new(cell, phones, options.possible, &locate);
    Ok(Some((checked.number()?, checked.warning())))
}

/// The parser for a `number` in a row of this `country`. One that is unknown is no fault if the
/// number has a sign, and so needs none.
fn parser_for(country: &[u8], number: &[u8], phones: Parser, spot: impl Fn() -> Spot) -> Result<Parser, Diagnostic> {
    let name: String = crate::text::plain(&String::from_utf8_lossy(country)).collect();
    // A column of calling codes has them as `+44`, `0044` or, from a spreadsheet, `'+44` or `44.0`.
    let code = name.trim_start_matches(['\'', '+', '0']);
    match code.strip_suffix(".0").unwrap_or(code).parse::<Country>() {
        Ok(country) => Ok(phones.for_country(country.code())),
        Err(_) if country.is_empty() || phones.states_country(number) => Ok(phones),
        Err(_) => Err(Diagnostic::new(Code::UnknownCountry, spot())
            .with_message(format!("{} is neither a calling code nor a region", quote(country)))
            .with_help("write the country as in `44` or `GB`, or the number with `+` and its code")),
    }
}
