//! `tallygram check`

mod arguments;
mod numbers;
mod table;
mod tree;

use std::io::{self, BufWriter, Seek, Write};

pub use self::arguments::Arguments;
use self::numbers::{CheckFormat, Printout, Style};
use self::table::TableWriter;
use super::console::Console;
use crate::app::check::{self, Checked, Columns, Event, Options};
use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::diagnostic::{Code, Severity, pluralize};

/// How many bytes of a cleaned table wait in memory. A larger one waits in a temporary file.
const TABLE_IN_MEMORY: usize = 1 << 23;

/// Reads numbers from the arguments, from lines or from a column, checks each, and prints the results.
pub fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Error> {
    let options = arguments.options()?;
    let mut findings = Findings::default();
    let result = match arguments.columns() {
        Some(columns) => clean_table(arguments, &columns, &options, &mut findings, console),
        None => check_numbers(arguments, &options, &mut findings, console),
    };
    if arguments.format().is_some() {
        return console.conclude(result, &findings);
    }
    result.and(if console.deny_warnings && findings.has_warnings() { Err(Error::Invalid) } else { Ok(()) })
}

/// Prints each result as it comes.
fn check_numbers(
    arguments: &Arguments,
    options: &Options,
    findings: &mut Findings,
    console: &mut Console,
) -> Result<(), Error> {
    let reads_lines = arguments.numbers.is_empty() || arguments.numbers == ["-"];
    let sources = if reads_lines { arguments.sources(console)? } else { Vec::new() };
    let is_single = !reads_lines && arguments.numbers.len() == 1;
    let style = Style { format: arguments.format(), may_name_files: !reads_lines, is_single, painter: console.painter };
    let mut needs_header = style.format == Some(CheckFormat::Csv);
    let add = |printout: &mut Printout, checked: &Checked<'_>| printout.add(checked, style);
    let print = |printout: Printout| printout.print(&mut needs_header, console);
    if reads_lines {
        check::lines(sources, options, findings, add, print)
    } else {
        check::arguments(&arguments.numbers, options, findings, add, print)
    }
}

/// Prints the table once all of it has been read, since a part of it would look like the whole.
fn clean_table(
    arguments: &Arguments,
    columns: &Columns,
    options: &Options,
    findings: &mut Findings,
    console: &mut Console,
) -> Result<(), Error> {
    let sources = arguments.sources(console)?;
    let Some(format) = arguments.format() else {
        return check::column(sources, columns, options, findings, |_| Ok(()));
    };
    let (mut writer, mut spool) =
        (TableWriter::new(format), BufWriter::new(tempfile::spooled_tempfile(TABLE_IN_MEMORY)));
    let (mut invalid, mut without_country) = (0, None);
    let result = check::column(sources, columns, options, findings, |event| {
        if let Event::Row(row) = event
            && let Some(error) = row.error()
        {
            invalid += 1;
            if format == CheckFormat::E164 {
                console.tell(&console.painter.diagnostic(error));
            } else if error.code() == Code::AssumedCountry && without_country.is_none() {
                without_country = Some(error.clone());
            }
        }
        writer.write(&mut spool, event)
    });
    match result {
        Err(Error::Report(cause)) => return Err(Error::Spool(cause)),
        Ok(()) | Err(Error::Invalid) if !findings.has_errors() => {}
        _ => return result,
    }
    spool.rewind().map_err(Error::Spool)?;
    io::copy(spool.get_mut(), &mut console.out).and_then(|_| console.out.flush()).map_err(Error::Report)?;

    // The table mostly goes to a file, where nobody would see why the status is 1.
    if let Some(error) = without_country {
        console.tell(&console.painter.diagnostic(&error));
    }
    if invalid > 0 && format != CheckFormat::E164 {
        let message = format!("no valid number in {}; the `error` column says why", pluralize(invalid, "row"));
        console.tell(&console.painter.headline(Severity::Error, &message));
    }
    result
}
