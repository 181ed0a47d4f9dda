//! What is printed for single numbers: results on standard output, and diagnostics between them.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use clap::ValueEnum;
use serde::Serialize;

use super::tree;
use crate::app::check::{Checked, NumberRange};
use crate::cli::console::Console;
use crate::cli::report::csv::Text;
use crate::cli::report::diagnostic::Painter;
use crate::cli::report::json;
use crate::cli::report::text::is_printable_ascii;
use crate::diagnostic::{Code, Diagnostic, escape_controls};
use crate::phone::Number;

const NAMES_A_FILE: &str =
    "this names a file: pass --file to check its numbers, or run `poll --strict` to validate a contest file";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum CheckFormat {
    Text,
    Json,
    Csv,
    E164,
    // This is `--explain`.
    #[value(skip)]
    Tree,
}

/// How results are written. It is shared by the threads.
#[derive(Clone, Copy)]
pub struct Style {
    /// `None` under `--quiet`.
    pub format: Option<CheckFormat>,
    /// Whether the numbers are arguments, of which one may be a file's name by mistake.
    pub may_name_files: bool,
    /// Whether there is just one number, so that no empty line needs to follow its tree.
    pub is_single: bool,
    pub painter: Painter,
}

/// What is to be printed for a batch of numbers.
#[derive(Default)]
pub struct Printout {
    out: Vec<u8>,
    /// Each diagnostic, and how many bytes of `out` come before it.
    diagnostics: Vec<(usize, String)>,
}

impl Printout {
    #[inline]
    pub fn add(&mut self, checked: &Checked<'_>, style: Style) -> io::Result<()> {
        let Some(format) = style.format else { return Ok(()) };
        let (written, extension) = (checked.written, checked.extension());
        let result = checked.number().map_err(|error| {
            let names_file = style.may_name_files && Path::new(&*String::from_utf8_lossy(written)).is_file();
            if names_file { error.with_help(NAMES_A_FILE) } else { error }
        });
        let record =
            || Record::new(written, &result, Details::new(checked.range, extension.as_deref(), result.as_ref().err()));
        match (format, &result) {
            (CheckFormat::Json, _) => json::line(&mut self.out, &record())?,
            (CheckFormat::Csv, _) => write_csv(&mut self.out, &record()),
            (CheckFormat::Text, Ok(number)) => write_text(&mut self.out, written, number, extension.as_deref()),
            (CheckFormat::E164, Ok(number)) => writeln!(self.out, "+{number}")?,
            (CheckFormat::Tree, Ok(number)) => {
                tree::write(&mut self.out, &checked.phones, written, *number)?;
                if !style.is_single {
                    self.out.push(b'\n');
                }
            }
            (_, Err(error)) => {
                self.diagnostics.push((self.out.len(), style.painter.diagnostic(error)));
                if format == CheckFormat::E164 {
                    self.out.push(b'\n');
                }
            }
        }
        Ok(())
    }

    /// Prints the batch, after the CSV header if that is still needed.
    pub fn print(&self, needs_header: &mut bool, console: &mut Console) -> io::Result<()> {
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

#[inline]
fn write_text(out: &mut Vec<u8>, written: &[u8], number: &Number, extension: Option<&str>) {
    // Most numbers have 8 to 16 bytes, and two checks of a fixed length cost less than one loop.
    let is_printable = match (written.first_chunk::<8>(), written.last_chunk::<8>()) {
        (Some(first), Some(last)) if written.len() <= 16 => is_printable_ascii(first) && is_printable_ascii(last),
        _ => is_printable_ascii(written),
    };
    if is_printable {
        out.extend_from_slice(written);
    } else {
        out.extend_from_slice(escape_controls(&String::from_utf8_lossy(written)).as_bytes());
    }
    out.push(b'\t');
    out.extend_from_slice(itoa::Buffer::new().format(u64::from(number.complete())).as_bytes());
    if let Some(extension) = extension {
        out.push(b'\t');
        out.extend_from_slice(extension.as_bytes());
    }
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
    #[serde(flatten)]
    details: Details<'a>,
}

/// The last fields of a number's record, and of a table's row. An invalid number has at most `assigned`.
#[derive(Debug, Default, Serialize)]
pub struct Details<'a> {
    region: Option<&'static str>,
    extension: Option<&'a str>,
    assigned: Option<bool>,
    r#type: Option<&'static str>,
}

impl<'a> Details<'a> {
    pub fn new(range: Option<NumberRange>, extension: Option<&'a str>, error: Option<&Diagnostic>) -> Self {
        let range = range.or(error.is_some_and(is_unassigned).then(NumberRange::default));
        let NumberRange { region, kind } = range.unwrap_or_default();
        Self { region, extension, assigned: range.map(NumberRange::is_assigned), r#type: kind }
    }

    pub fn cells(&self) -> [&'a str; 4] {
        [self.region, self.extension, self.assigned.map(word_for), self.r#type].map(Option::unwrap_or_default)
    }
}

/// Whether a number is possible, and only `--assigned` has refused it.
pub fn is_unassigned(error: &Diagnostic) -> bool {
    error.code() == Code::UnassignedRange
}

pub fn word_for(truth: bool) -> &'static str {
    if truth { "true" } else { "false" }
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
    fn new(written: &'a [u8], result: &'a Result<Number, Diagnostic>, details: Details<'a>) -> Self {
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
                    details,
                }
            }
            Err(error) => {
                Self { input, error: Some(error.into()), possible: is_unassigned(error), details, ..Self::default() }
            }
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
    error_code,error_message,error_column,error_help,possible,region,extension,assigned,type\n";

/// Writes a record with its error in four columns, since CSV cannot nest.
fn write_csv(out: &mut Vec<u8>, record: &Record<'_>) {
    let error = record.error.as_ref();
    let cells: [&str; 13] = [
        &record.input,
        word_for(record.valid),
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
        word_for(record.possible),
    ];
    write_cells(out, cells.into_iter().chain(record.details.cells()));
}

/// Writes one line of CSV.
pub fn write_cells<'a>(out: &mut Vec<u8>, cells: impl Iterator<Item = &'a str>) {
    for cell in cells {
        if !cell.is_empty() {
            Text::from(cell).write_to(out);
        }
        out.push(b',');
    }
    out.pop();
    out.push(b'\n');
}
