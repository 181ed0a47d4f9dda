//! Finds a table's header, and the wanted columns in it.

use super::options::Columns;
use crate::diagnostic::{Code, Diagnostic, Spot, quote};
use crate::phone::{Parser, Reading};
use crate::records::{Column, OwnedRow, Row, Sample, Table, fold};
use crate::text;

/// How one table is laid out.
pub(super) struct Header {
    /// How its rows are split.
    pub sample: Sample,
    pub names: Vec<String>,
    pub spot: Spot,
    /// Whether the table has these names, and they were not made up for it.
    pub is_written: bool,
    /// The warning, if the names could as well be a row whose number is missing.
    pub doubt: Option<Diagnostic>,
    /// The line on which the rows begin.
    pub first_line: u64,
    pub number: usize,
    pub country: Option<usize>,
}

impl Header {
    /// The header of `table`, or why it has none with these `columns`.
    pub fn of(table: &Table<'_>, columns: &Columns) -> Result<Self, Diagnostic> {
        let found = table.samples.iter().filter_map(|sample| Some((sample, candidate(sample, &columns.number)?)));
        let Some((sample, row)) = widest(found) else {
            let all = table.samples.iter().flat_map(|sample| rows(sample).map(move |row| (sample, row)));
            let nowhere = || Diagnostic::new(Code::EmptyInput, Spot::new(&table.name, 1, b"", 0..0));
            return Err(widest(all).map_or_else(nowhere, |(_, row)| missing(&columns.number, "--column", &row)));
        };
        let number = only(&columns.number, "--column", &row)?;
        let country = columns.country.as_ref().map(|column| only(column, "--country-column", &row)).transpose()?;

        // A column that is picked by position needs no header.
        let is_certain = sample.is_keyed() || matches!(columns.number, Column::Named(_));
        let is_written = is_certain || !has_digits(row.cell(number));
        let doubt = (is_written && !is_certain && !names_numbers(row.cell(number))).then(|| doubt(&row, number));
        let mut names =
            if is_written { row.names() } else { (1..=row.len()).map(|at| format!("column {at}")).collect() };
        if sample.is_sheet() {
            // A sheet does not store the blank cells at the end of its header.
            names.resize(rows(sample).map(|row| row.len()).max().unwrap_or(0), String::new());
        }
        if let Some(above) =
            rows(sample).take_while(|above| above.line < row.line).find(|above| is_number(above.cell(number)))
        {
            let fault = Diagnostic::new(Code::RowAboveHeader, above.spot(number));
            let fault = fault
                .with_message("a number stands above the header")
                .with_label("a number")
                .with_note("rows stand below the header");
            return Err(fault.with_related(row.whole(), "the header"));
        }
        let first_line = if is_written { sample.below(&row) } else { row.line };
        Ok(Self { sample: sample.clone(), names, spot: row.whole(), is_written, doubt, first_line, number, country })
    }
}

fn rows(sample: &Sample) -> impl Iterator<Item = Row<'_>> {
    sample.rows.iter().take(if sample.is_keyed() { 1 } else { usize::MAX }).map(OwnedRow::row)
}

/// The first of the rows that have the most cells.
fn widest<'a, T>(rows: impl Iterator<Item = (T, Row<'a>)>) -> Option<(T, Row<'a>)> {
    rows.min_by_key(|(_, row)| std::cmp::Reverse(row.filled()))
}

/// The row of `sample` that could be the header, below any title.
fn candidate<'a>(sample: &'a Sample, column: &Column) -> Option<Row<'a>> {
    let mut has_column = rows(sample).filter_map(|row| Some((*column.among(&row.names()).first()?, row)));
    if matches!(column, Column::Named(_)) {
        return widest(has_column).map(|(_, row)| row);
    }
    // A title is one cell that is no number, above wider rows.
    let is_wide = rows(sample).filter(|row| row.filled() > 1).count() * 2 > rows(sample).count();
    let is_title = |index, row: &Row<'_>| is_wide && row.filled() == 1 && !is_number(row.cell(index));
    has_column.find(|(index, row)| !is_title(*index, row)).map(|(_, row)| row)
}

fn only(column: &Column, flag: &str, header: &Row<'_>) -> Result<usize, Diagnostic> {
    match column.among(&header.names())[..] {
        [] => Err(missing(column, flag, header)),
        [index] => Ok(index),
        [first, second, ..] => Err(Diagnostic::new(Code::AmbiguousColumn, header.spot(second))
            .with_message(format!("two columns are named {}", quote(header.cell(first))))
            .with_label("the second")
            .with_optional_help(format!("pass {flag} with a position, {} or {}", first + 1, second + 1))),
    }
}

fn missing(column: &Column, flag: &str, header: &Row<'_>) -> Diagnostic {
    let message = match column {
        Column::Named(name) => format!("no column is named {}", quote(name)),
        Column::At(position) => format!("there is no column {position}"),
        _ => "no column was picked".to_owned(),
    };
    let names: Vec<_> = header.names().iter().filter(|name| !name.is_empty()).take(20).map(quote).collect();
    Diagnostic::new(Code::MissingColumn, header.whole())
        .with_message(message)
        .with_note(format!("the columns are {}", names.join(", ")))
        .with_optional_help(format!("pass {flag} with a column's name, or its position from 1"))
}

fn doubt(header: &Row<'_>, number: usize) -> Diagnostic {
    Diagnostic::new(Code::UnknownHeader, header.whole())
        .with_message(format!("this row is taken as the header, so its cell in column {} is not checked", number + 1))
        .with_label("a header, or a row?")
        .with_note("a first row with no number in that column is the header")
        .with_help("if it is the header, pass --column with the column's name; if not, put a header above it")
}

/// Whether a cell is a usual name for a column of phone numbers, and no remark such as `no phone`.
fn names_numbers(cell: &[u8]) -> bool {
    const WORDS: [&str; 8] = ["phone", "tel", "mobile", "cell", "number", "msisdn", "sender", "from"];
    let name = fold(&String::from_utf8_lossy(cell));
    !name.starts_with("no") && WORDS.iter().any(|word| name.starts_with(word) || name.ends_with(word))
}

/// Whether a cell has more digits than a column's name would.
fn has_digits(cell: &[u8]) -> bool {
    text::chars(cell).filter(|&(_, c)| text::is_digit(c)).count() >= 3
}

/// Whether a cell is a whole number, and not a year or a date in a title.
fn is_number(cell: &[u8]) -> bool {
    let number = Parser::default().with_reading(Reading::Loose).number(cell);
    number.is_some_and(|number| number.is_possible() && number.complete().to_string().len() > 9)
}
