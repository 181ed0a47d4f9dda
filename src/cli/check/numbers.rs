//! What is printed for single numbers: results on standard output, and diagnostics between them.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use clap::ValueEnum;
use serde::Serialize;

use crate::app::check::Checked;
use crate::cli::console::Console;
use crate::cli::report::csv::{self, Text};
use crate::cli::report::diagnostic::Painter;
use crate::cli::report::json;
use crate::cli::report::text::is_printable_ascii;
use crate::diagnostic::{Diagnostic, escape_controls};
use crate::phone::Number;

const NAMES_A_FILE: &str =
    "this names a file: pass --file to check its numbers, or run `poll --strict` to validate a contest file";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum CheckFormat {
    Text,
    Json,
    Csv,
}

/// How results are written. It is shared by the threads.
#[derive(Clone, Copy)]
pub struct Style {
    /// `None` under `--quiet`.
    pub format: Option<CheckFormat>,
    /// Whether each number is asked for its warning.
    pub warns: bool,
    /// Whether the numbers are arguments, of which one may be a file's name by mistake.
    pub may_name_files: bool,
    pub painter: Painter,
}

/// What is to be printed for a batch of numbers.
#[derive(Default)]
pub struct Printout {
    out: Vec<u8>,
    /// Each diagnostic, and how many bytes of `out` come before it.
    diagnostics: Vec<(usize, String)>,
    warned: bool,
}

impl Printout {
    pub fn add(&mut self, checked: &Checked<'_>, style: Style) -> io::Result<()> {
        let warning = if style.warns { checked.warning() } else { None };
        self.warned |= warning.is_some();
        let Some(format) = style.format else { return Ok(()) };
        if let Some(warning) = warning {
            self.add_diagnostic(&warning, style.painter);
        }
        let (written, mut result) = (checked.written, checked.number());
        if style.may_name_files && Path::new(&*String::from_utf8_lossy(written)).is_file() {
            result = result.map_err(|error| error.with_help(NAMES_A_FILE));
        }
        match (format, &result) {
            (CheckFormat::Text, Ok(number)) => write_text(&mut self.out, written, number),
            (CheckFormat::Text, Err(error)) => self.add_diagnostic(error, style.painter),
            (CheckFormat::Json, _) => json::line(&mut self.out, &Record::new(written, &result))?,
            (CheckFormat::Csv, _) => write_csv(&mut self.out, &Record::new(written, &result))?,
        }
        Ok(())
    }

    fn add_diagnostic(&mut self, diagnostic: &Diagnostic, painter: Painter) {
        self.diagnostics.push((self.out.len(), painter.diagnostic(diagnostic)));
    }

    /// Prints the batch, after the CSV header if that is still needed.
    pub fn print(&self, needs_header: &mut bool, console: &mut Console) -> io::Result<()> {
        console.warned |= self.warned;
        if std::mem::take(needs_header) {
            console.out.write_all(CSV_HEADER.as_bytes())?;
        }
        // Results and diagnostics keep their order where both go to one place.
        let mut printed = 0;
        for (before, diagnostic) in &self.diagnostics {
            console.out.write_all(&self.out[printed..*before])?;
            console.out.flush()?;
            console.tell(diagnostic);
            printed = *before;
        }
        console.out.write_all(&self.out[printed..])?;
        console.out.flush()
    }
}

fn write_text(out: &mut Vec<u8>, written: &[u8], number: &Number) {
    if is_printable_ascii(written) {
        out.extend_from_slice(written);
    } else {
        out.extend_from_slice(escape_controls(&String::from_utf8_lossy(written)).as_bytes());
    }
    out.push(b'\t');
    out.extend_from_slice(itoa::Buffer::new().format(u64::from(number.complete())).as_bytes());
    out.push(b'\n');
}

/// The record of one number, as JSON has it.
#[derive(Debug, Default, Serialize)]
struct Record<'a> {
    input: Cow<'a, str>,
    valid: bool,
    complete: Option<String>,
    e164: Option<String>,
    country: Option<String>,
    area: Option<String>,
    local: Option<String>,
    filled: Vec<&'static str>,
    error: Option<ErrorRecord<'a>>,
    possible: bool,
    region: Option<&'static str>,
}

/// Why a number is invalid.
#[derive(Debug, Serialize)]
pub struct ErrorRecord<'a> {
    pub code: &'static str,
    pub message: &'a str,
    pub column: usize,
    pub help: Option<&'a str>,
}

impl<'a> Record<'a> {
    fn new(written: &'a [u8], result: &'a Result<Number, Diagnostic>) -> Self {
        let input = String::from_utf8_lossy(written);
        match result {
            Ok(number) => {
                let filled = [("country", number.country_filled_in()), ("area", number.area_filled_in())];
                Self {
                    input,
                    valid: true,
                    complete: Some(number.to_string()),
                    e164: Some(number.e164()),
                    country: number.country(),
                    area: number.area(),
                    local: number.local(),
                    filled: filled.into_iter().filter(|(_, is_filled)| *is_filled).map(|(part, _)| part).collect(),
                    error: None,
                    possible: number.is_possible(),
                    region: number.region(),
                }
            }
            Err(error) => Self { input, error: Some(error.into()), ..Self::default() },
        }
    }
}

impl<'a> From<&'a Diagnostic> for ErrorRecord<'a> {
    fn from(error: &'a Diagnostic) -> Self {
        let (code, wording) = (error.code().name(), error.wording());
        Self { code, message: &wording.message, column: error.spot().column(), help: wording.help.as_deref() }
    }
}

const CSV_HEADER: &str = "input,valid,complete,e164,country,area,local,filled,\
    error_code,error_message,error_column,error_help,possible,region\n";

/// Writes a record with its error in four columns, since CSV cannot nest.
fn write_csv(out: &mut Vec<u8>, record: &Record<'_>) -> io::Result<()> {
    let error = record.error.as_ref();
    let cells: [&str; 14] = [
        &record.input,
        &record.valid.to_string(),
        record.complete.as_deref().unwrap_or(""),
        record.e164.as_deref().unwrap_or(""),
        record.country.as_deref().unwrap_or(""),
        record.area.as_deref().unwrap_or(""),
        record.local.as_deref().unwrap_or(""),
        &record.filled.join(" "),
        error.map_or("", |error| error.code),
        error.map_or("", |error| error.message),
        &error.map_or(String::new(), |error| error.column.to_string()),
        error.and_then(|error| error.help).unwrap_or(""),
        &record.possible.to_string(),
        record.region.unwrap_or(""),
    ];
    csv::write(out, false, [cells.map(Text::from)])
}
