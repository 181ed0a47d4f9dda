//! The options of `check`, and what they ask of the library.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

use super::numbers::CheckFormat;
use crate::app::check::{Column, Columns, Options, Pattern};
use crate::app::country::DefaultCountry;
use crate::app::error::Error;
use crate::app::input::Source;
use crate::cli::console::Console;
use crate::cli::inputs;
use crate::cli::options::Files;
use crate::phone::{Parser, Prefix, Reading};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  tallygram check --country US '(202) 555-0143 x204'
  tallygram check --country GB --file numbers.txt --format e164
  tallygram check contacts.xlsx --column Phone --country-column Country")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Arguments {
    /// The numbers, or with --column the tables [default: standard input]
    #[arg(value_name = "NUMBER", allow_negative_numbers = true)]
    pub(super) numbers: Vec<OsString>,

    /// Read real numbers of this country: GB, GBR, 44, France or none
    ///
    /// A number with a `+` keeps its own country. With `none`, every number begins with its calling code, with or
    /// without a `+`. Without --country, --loose or --column, numbers follow the contest's rules, in country 98.
    #[arg(long, value_name = "COUNTRY")]
    country: Option<DefaultCountry>,

    /// The area code of numbers that have none [default: 21 in country 98, else none]
    #[arg(long, value_name = "CODE", hide_short_help = true)]
    area: Option<Prefix>,

    /// Read real numbers that begin with `+` or 00; the others need --country
    #[arg(long, hide_short_help = true)]
    loose: bool,

    /// Accept only what the contest promises: its rules, in ASCII, with no spaces
    #[arg(long, conflicts_with = "loose", hide_short_help = true)]
    strict: bool,

    /// Refuse a number unless its calling code is assigned and has numbers of that length; the loose reading always does
    #[arg(long, hide_short_help = true)]
    possible: bool,

    /// Refuse a number unless it lies in a range that is in use
    #[arg(long)]
    assigned: bool,

    /// Read this file: one number a line, or with --column a table
    #[arg(long, value_name = "FILE", conflicts_with = "numbers")]
    file: Vec<PathBuf>,

    /// Clean this column of a CSV file, workbook, JSON or XML
    #[arg(long, value_name = "NAME|N")]
    column: Option<Column>,

    /// The column that gives each row's country
    #[arg(long, value_name = "NAME|N", requires = "column")]
    country_column: Option<Column>,

    /// The sheet of a workbook to read [default: each that has the column]
    #[arg(long, value_name = "NAME", requires = "column", hide_short_help = true)]
    sheet: Option<String>,

    /// Read a log as a table whose lines look like this, such as '{time} from={phone} {}'
    #[arg(long, requires = "column", hide_short_help = true)]
    pattern: Option<Pattern>,

    /// Print text (the default), json, csv, or e164 for the numbers alone
    #[arg(long, default_value = "text", hide_default_value = true, hide_possible_values = true)]
    format: CheckFormat,

    /// Show the parts that the grammar finds in each number
    #[arg(long, conflicts_with_all = ["format", "column", "quiet"])]
    explain: bool,

    /// Print nothing; the exit status says whether every number is valid
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    files: Files,
}

impl Arguments {
    /// `None` if nothing is printed.
    pub(super) fn format(&self) -> Option<CheckFormat> {
        match (self.quiet, self.explain) {
            (true, _) => None,
            (_, true) => Some(CheckFormat::Tree),
            _ => Some(self.format),
        }
    }

    pub(super) fn options(&self) -> Result<Options, Error> {
        if self.country == Some(DefaultCountry::None) && (self.strict || self.area.is_some()) {
            return Err(Error::Usage("--country none cannot be used with --strict or --area".into()));
        }
        if self.strict && self.files.encoding.is_some() && self.column.is_none() {
            return Err(Error::Usage("--strict reads lines as ASCII, and cannot be used with --encoding".into()));
        }
        let is_real = self.loose || self.country.is_some() || self.column.is_some();
        let reading = match (self.strict, is_real) {
            (true, _) => Reading::Strict,
            (_, true) => Reading::Loose,
            _ => Reading::Default,
        };
        let phones = Parser::default().with_reading(reading);
        let phones = self.country.map_or(phones, |country| country.apply(phones));
        Ok(Options {
            phones: self.area.map_or(phones, |area| phones.with_area(area)),
            possible: self.possible,
            assigned: self.assigned,
            ranges: self.prints_records(),
            threads: self.files.threads(),
        })
    }

    pub(super) fn columns(&self) -> Option<Columns> {
        Some(Columns {
            number: self.column.clone()?,
            country: self.country_column.clone(),
            sheet: self.sheet.clone(),
            pattern: self.pattern.clone(),
            keeps_cells: self.prints_records(),
        })
    }

    /// Whether all that is known of a number is printed. A table's text is CSV.
    fn prints_records(&self) -> bool {
        match self.format() {
            Some(CheckFormat::Json | CheckFormat::Csv) => true,
            Some(CheckFormat::Text) => self.column.is_some(),
            Some(CheckFormat::E164 | CheckFormat::Tree) | None => false,
        }
    }

    /// The files to read. The positional arguments count as files here, since they are `-` or the tables of `--column`.
    pub(super) fn sources(&self, console: &mut Console) -> Result<Vec<Source<'static>>, Error> {
        let paths: Vec<_> = self.numbers.iter().map(PathBuf::from).chain(self.file.iter().cloned()).collect();
        Ok(inputs::open(&inputs::or_stdin(&paths), &self.files, console, self.quiet)?.sources)
    }
}
