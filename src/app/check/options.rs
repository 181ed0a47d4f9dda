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
    /// Whether a number is invalid unless it is [possible](crate::phone::Number::is_possible).
    pub possible: bool,
    /// How many threads may work on a large input. Results do not depend on it.
    pub threads: NonZeroUsize,
}

impl Default for Options {
    fn default() -> Self {
        Self { phones: Parser::default(), possible: false, threads: NonZeroUsize::MIN }
    }
}

/// Where the numbers stand in a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Columns {
    /// The column of numbers, by name or position.
    pub number: Column,
    /// The column that gives each row's default country, as a calling code or a region.
    pub country: Option<Column>,
    /// The one sheet of a workbook to read; otherwise, each that has the columns.
    pub sheet: Option<String>,
    /// What each line of a log looks like. It makes the log a table.
    pub pattern: Option<Pattern>,
}

impl Columns {
    /// This column of numbers, and no more.
    #[must_use]
    pub fn new(number: Column) -> Self {
        Self { number, country: None, sheet: None, pattern: None }
    }
}
