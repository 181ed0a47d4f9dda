//! Where a table has its numbers.

use super::options::Columns;
use crate::app::table::{Column, Dialect, Head, Header, Keys, Wanted, fold};
use crate::diagnostic::{Code, Diagnostic};
use crate::phone::{Parser, Reading};

/// The header of a table of numbers.
pub(super) fn find_header(head: &Head, columns: &Columns) -> Header {
    let is_header =
        |cells: &[String]| matches!(columns.number, Column::Named(_)) && !columns.number.find_in(cells).is_empty();
    Header::find(head, Wanted { columns: &[&columns.number], is_header: &is_header, keys: Keys::Numbers })
}

/// The columns of one table.
pub(super) struct NumberColumns<'a> {
    pub header: &'a Header,
    /// The names of those that are printed, which are made up if the table has no header.
    pub names: Vec<String>,
    pub number: usize,
    pub country: Option<usize>,
    /// Whether the rows come with their cells.
    pub keeps_cells: bool,
}

impl<'a> NumberColumns<'a> {
    pub fn new(header: &'a Header, columns: &Columns) -> Result<Self, Diagnostic> {
        let number = header.column(&columns.number, "number", "--column")?;
        let country = columns.country.as_ref().map(|column| header.column(column, "country", "--country-column"));
        if let Some(above) = header.titles().find(|row| is_whole_number(row.cell(number))) {
            return Err(header.row_above_fault(above.spot(number)));
        }
        check_is_header(header, number)?;
        let name = |index: usize| {
            if header.is_written { header.cells[index].clone() } else { format!("column {}", index + 1) }
        };
        let mut names: Vec<_> = (0..header.outer_width()).map(name).collect();
        if matches!(header.dialect, Dialect::Sheet) {
            // A sheet does not store the blank cells at the end of its header.
            names.resize(header.sample_rows().map(|row| row.len()).max().unwrap_or(0), String::new());
        }
        Ok(Self { header, names, number, country: country.transpose()?, keeps_cells: columns.keeps_cells })
    }
}

/// Refuses a header that could as well be a row with a remark in place of its number.
fn check_is_header(header: &Header, number: usize) -> Result<(), Diagnostic> {
    const WORDS: [&str; 8] = ["phone", "tel", "mobile", "cell", "number", "msisdn", "sender", "from"];
    let name = fold(header.cells.get(number).map_or("", String::as_str));
    // `no phone` is a remark.
    let is_usual = !name.starts_with("no") && WORDS.iter().any(|word| name.starts_with(word) || name.ends_with(word));
    if !header.is_written || header.is_named || is_usual || header.cells.get(number).is_none_or(String::is_empty) {
        return Ok(());
    }
    Err(Code::UnknownHeader
        .at(header.spot.clone())
        .with_message(format!("this row could be the header, or have no valid number in column {}", number + 1))
        .with_label("a header, or a row?")
        .with_help("if it is the header, pass --column with the column's name; if not, put a header above it"))
}

/// Whether a cell is a whole number, and not a year or a date in a title.
fn is_whole_number(cell: &[u8]) -> bool {
    let number = Parser::default().with_reading(Reading::Loose).number(cell);
    number.is_some_and(|number| number.is_possible() && number.complete().to_string().len() > 9)
}
