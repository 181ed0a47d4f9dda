//! `tallygram check`

mod numbers;
mod print;
mod record;
mod table;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use tallygram::Error;
use tallygram::check::{self, Column, Columns, Event, Options};
use tallygram::diagnostic::{Findings, Severity, counted};
use tallygram::phone::Reading;

use self::numbers::{Format, Printout};
use super::console::Console;
use super::inputs;
use super::options::{Files, Phones};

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

    /// Refuse a number unless its calling code is assigned and has numbers of that length
    #[arg(long)]
    possible: bool,

    /// How to print the result; json and csv give a record for invalid numbers too
    #[arg(long, default_value = "text")]
    format: Format,

    /// Print nothing; the exit status says whether every number is valid
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    phones: Phones,

    #[command(flatten)]
    files: Files,
}

pub fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Error> {
    let mut options = Options::default();
    (options.phones, options.possible) = (arguments.phones.parser(), arguments.possible);
    options.threads = arguments.files.threads();

    let mut findings = Findings::default();
    let result = match &arguments.column {
        Some(column) => column_of_numbers(arguments, column, options, &mut findings, console),
        None => single_numbers(arguments, &options, &mut findings, console),
    };
    if arguments.quiet { result } else { console.conclude(result, &findings) }
}

fn single_numbers(
    arguments: &Arguments,
    options: &Options,
    findings: &mut Findings,
    console: &mut Console,
) -> Result<(), Error> {
    let (format, painter) = ((!arguments.quiet).then_some(arguments.format), console.painter);
    let add = |printout: &mut Printout, checked: &check::Checked<'_>| {
        format.map_or(Ok(()), |format| printout.add(checked, format, painter))
    };
    let mut needs_header = format == Some(Format::Csv);
    if arguments.numbers.is_empty() || arguments.numbers == ["-"] {
        let sources = sources(arguments, console)?;
        check::lines(sources, options, findings, add, |printout| printout.print(&mut needs_header, console))
    } else {
        let (numbers, mut printout) =
            (arguments.numbers.iter().map(|number| number.as_encoded_bytes()), Printout::default());
        let result = check::list("<arguments>", numbers, options, |checked| add(&mut printout, checked));
        printout.print(&mut needs_header, console).map_err(Error::Report).and(result)
    }
}

fn column_of_numbers(
    arguments: &Arguments,
    column: &Column,
    mut options: Options,
    findings: &mut Findings,
    console: &mut Console,
) -> Result<(), Error> {
    if options.phones.reading() != Reading::Strict {
        options.phones = options.phones.with_reading(Reading::Loose);
    }
    let mut columns = Columns::new(column.clone());
    columns.country.clone_from(&arguments.country_column);
    columns.sheet.clone_from(&arguments.sheet);

    let (sources, mut json, mut invalid) = (sources(arguments, console)?, table::Json::default(), 0);
    let result = check::column(sources, &columns, &options, findings, |event| {
        invalid += u64::from(matches!(event, Event::Row(row) if row.error().is_some()));
        match arguments.format {
            _ if arguments.quiet => Ok(()),
            Format::Text | Format::Csv => table::csv(&mut console.out, event),
            Format::Json => json.write(&mut console.out, event),
        }
    });
    // The table mostly goes to a file, where nobody would see why the status is 1.
    if invalid > 0 && !arguments.quiet && matches!(result, Err(Error::Invalid)) {
        console.out.flush().map_err(Error::Report)?;
        let message = format!("no valid number in {}; the `error` column says why", counted(invalid, "row"));
        console.tell(&console.painter.headline(Severity::Error, &message));
    }
    result
}

fn sources(arguments: &Arguments, console: &mut Console) -> Result<Vec<tallygram::Source<'static>>, Error> {
    // Arguments come this far only if they are `-`, or the tables of --column.
    let paths: Vec<_> = arguments.numbers.iter().map(PathBuf::from).chain(arguments.file.iter().cloned()).collect();
    Ok(inputs::open(&inputs::or_stdin(&paths), &arguments.files, console, arguments.quiet)?.sources)
}
