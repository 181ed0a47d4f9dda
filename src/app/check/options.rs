//! What to check, and how.

use std::num::NonZeroUsize;

use crate::app::table::{Column, Pattern};
use crate::phone::Parser;

/// How numbers are checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How a number is read.
    pub phones: Parser,
    /// Whether a number is invalid unless it is [possible](crate::phone::Number::is_possible). The loose reading
    /// always asks that.
    pub possible: bool,
    /// Whether a number is invalid unless its range is [in use](super::NumberRange::is_assigned).
    pub assigned: bool,
    /// Whether each valid number comes with its [range](super::NumberRange), which takes longer than reading it.
    pub ranges: bool,
    /// How many threads may work on a large input. Results do not depend on it.
    pub threads: NonZeroUsize,
}

impl Default for Options {
    fn default() -> Self {
        Self { phones: Parser::default(), possible: false, assigned: false, ranges: false, threads: NonZeroUsize::MIN }
    }
}

/// Where the numbers stand in a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Columns {
    /// The column of numbers, by name or position.
    pub number: Column,
    /// The column that gives each row's default country, as a calling code, an ISO 3166 code or an English name.
    pub country: Option<Column>,
    /// The one sheet of a workbook to read; otherwise, each that has the columns.
    pub sheet: Option<String>,
    /// What each line of a log looks like. It makes the log a table.
    pub pattern: Option<Pattern>,
    /// Whether the rows come with their cells, which must then be text.
    pub(crate) keeps_cells: bool,
}

impl Columns {
    /// This column of numbers, and no more.
    #[must_use]
    pub fn new(number: Column) -> Self {
        Self { number, country: None, sheet: None, pattern: None, keeps_cells: true }
    }
}
