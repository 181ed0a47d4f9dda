//! `tallygram check`

mod numbers;
mod table;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use self::numbers::{CheckFormat, Printout, Style};
use self::table::TableWriter;
use super::console::Console;
use super::inputs;
use super::options::{Files, Phones};
use crate::app::check::{self, Checked, Column, Columns, Event, Options};
use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::input::Source;
use crate::diagnostic::{Severity, pluralize};
use crate::phone::Reading;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  tallygram check '(21)6616' 0912-555-0101
  tallygram check --loose --file contacts.txt --format csv
  tallygram check --file contacts.xlsx --column Phone --country-column Country
  tallygram check -q --possible --country GB --loose '020 7946 0123' && echo valid")]
pub struct Arguments {
    /// The numbers; with none, or `-`, they are read from standard input, one a line. With --column, the tables
    #[arg(value_name = "NUMBER", allow_negative_numbers = true)]
    numbers: Vec<OsString>,

    /// Read the numbers from this file: one a line, or with --column from a table
    #[arg(long, value_name = "FILE", conflicts_with = "numbers")]
    file: Vec<PathBuf>,

    /// Read a table (CSV, workbook, JSON, XML) loosely, and print it as CSV with this column's numbers cleaned
    #[arg(long, value_name = "NAME|N")]
    column: Option<Column>,

    /// The column that gives each row's country, as a calling code or a region
    #[arg(long, value_name = "NAME|N", requires = "column")]
    country_column: Option<Column>,

    /// The sheet of a workbook to read [default: each that has the column]
    #[arg(long, value_name = "NAME", requires = "column")]
    sheet: Option<String>,

    /// Read a log as a table whose lines look like this, such as '{time} from={phone} {}'
    #[arg(long, requires = "column")]
    pattern: Option<check::Pattern>,

    /// Refuse a number unless its calling code is assigned and has numbers of that length
    #[arg(long)]
    possible: bool,

    /// How to print the result; json and csv give a record for invalid numbers too
    #[arg(long, default_value = "text")]
    format: CheckFormat,

    /// Print nothing; the exit status says whether every number is valid
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    phones: Phones,

    #[command(flatten)]
    files: Files,
}

/// Reads numbers from the arguments, from lines or from a column, checks each, and prints the results as they come.
pub fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Error> {
    let options = arguments.options();
    let mut findings = Findings::default();
    let result = match arguments.columns() {
        Some(columns) => clean_table(arguments, &columns, &options, &mut findings, console),
        None => check_numbers(arguments, &options, &mut findings, console),
    };
    if !arguments.quiet {
        return console.conclude(result, &findings);
    }
    let is_denied = console.deny_warnings && (console.warned || findings.has_warnings());
    result.and(if is_denied { Err(Error::Invalid) } else { Ok(()) })
}

fn check_numbers(
    arguments: &Arguments,
    options: &Options,
    findings: &mut Findings,
    console: &mut Console,
) -> Result<(), Error> {
    let reads_lines = arguments.numbers.is_empty() || arguments.numbers == ["-"];
    let sources = if reads_lines { arguments.sources(console)? } else { Vec::new() };
    let style = Style {
        format: if arguments.quiet { None } else { Some(arguments.format) },
        warns: !arguments.quiet || console.deny_warnings,
        may_name_files: !reads_lines,
        painter: console.painter,
    };
    let mut needs_header = style.format == Some(CheckFormat::Csv);
    let add = |printout: &mut Printout, checked: &Checked<'_>| printout.add(checked, style);
    let print = |printout: Printout| printout.print(&mut needs_header, console);
    if reads_lines {
        check::lines(sources, options, findings, add, print)
    } else {
        check::arguments(&arguments.numbers, options, findings, add, print)
    }
}

fn clean_table(
    arguments: &Arguments,
    columns: &Columns,
    options: &Options,
    findings: &mut Findings,
    console: &mut Console,
) -> Result<(), Error> {
    let sources = arguments.sources(console)?;
    let mut writer = TableWriter::new(arguments.format);
    let mut invalid = 0;
    let result = check::column(sources, columns, options, findings, |event| {
        invalid += u64::from(matches!(event, Event::Row(row) if row.error().is_some()));
        if arguments.quiet { Ok(()) } else { writer.write(&mut console.out, event) }
    });
    // The table mostly goes to a file, where nobody would see why the status is 1.
    if invalid > 0 && !arguments.quiet && matches!(result, Err(Error::Invalid)) {
        console.out.flush().map_err(Error::Report)?;
        let message = format!("no valid number in {}; the `error` column says why", pluralize(invalid, "row"));
        console.tell(&console.painter.headline(Severity::Error, &message));
    }
    result
}

impl Arguments {
    fn options(&self) -> Options {
        let mut phones = self.phones.parser();
        if self.column.is_some() && !self.phones.strict {
            phones = phones.with_reading(Reading::Loose);
        }
        Options { phones, possible: self.possible, threads: self.files.threads() }
    }

    fn columns(&self) -> Option<Columns> {
        Some(Columns {
            number: self.column.clone()?,
            country: self.country_column.clone(),
            sheet: self.sheet.clone(),
            pattern: self.pattern.clone(),
        })
    }

    /// The files to read. The positional arguments count as files here, since they are `-` or the tables of `--column`.
    fn sources(&self, console: &mut Console) -> Result<Vec<Source<'static>>, Error> {
        let paths: Vec<_> = self.numbers.iter().map(PathBuf::from).chain(self.file.iter().cloned()).collect();
        Ok(inputs::open(&inputs::or_stdin(&paths), &self.files, console, self.quiet)?.sources)
    }
}
