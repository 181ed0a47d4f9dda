//! What is printed for single numbers: results on standard output, diagnostics between them.

use std::io::{self, Write};
use std::mem;

use clap::ValueEnum;
use tallygram::check::Checked;

use super::print;
use super::record::Record;
use crate::cli::console::Console;
use crate::cli::report::diagnostic::Painter;
use crate::cli::report::{csv, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

/// What is to be printed for some numbers.
#[derive(Default)]
pub struct Printout {
    out: Vec<u8>,
    /// Each diagnostic, and how much of `out` comes before it.
    diagnostics: Vec<(usize, String)>,
}

impl Printout {
    pub fn add(&mut self, checked: &Checked<'_>, format: Format, painter: Painter) -> io::Result<()> {
        let (written, result, warning) = (checked.written(), checked.number(), checked.warning());
        let error = result.as_ref().err().filter(|_| format == Format::Text);
        for diagnostic in warning.iter().chain(error) {
            self.diagnostics.push((self.out.len(), painter.diagnostic(diagnostic)));
        }
        match (format, &result) {
            (Format::Text, Ok(number)) => print::text(&mut self.out, written, number),
            (Format::Text, Err(_)) => Ok(()),
            (Format::Json, _) => json::line(&mut self.out, &Record::new(written, &result)),
            (Format::Csv, _) => print::csv(&mut self.out, &Record::new(written, &result)),
        }
    }

    /// Prints it, after the CSV header if that is still needed.
    pub fn print(&self, needs_header: &mut bool, console: &mut Console) -> io::Result<()> {
        if mem::take(needs_header) {
            console.out.write_all(&csv::header::<print::Row<'_>>()?)?;
        }
        // Results and diagnostics keep their order where both go to one place.
        let mut printed = 0;
        for (before, diagnostic) in &self.diagnostics {
            console.out.write_all(&self.out[mem::replace(&mut printed, *before)..*before])?;
            console.out.flush()?;
            console.tell(diagnostic);
        }
        console.out.write_all(&self.out[printed..])?;
        console.out.flush()
    }
}
