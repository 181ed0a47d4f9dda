//! `tallygram check`

mod checked;
mod print;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};

use self::checked::Checked;
use super::console::Console;
use super::inputs;
use super::options::{Files, Phones};
use super::report::csv;
use super::report::diagnostic::Painter;
use super::report::json;
use crate::diagnostic::{Findings, Spot};
use crate::error::Halt;
use crate::input::{Block, Reader, Unit};
use crate::parallel::{self, Round};
use crate::phone::{self, Reading};
use crate::{Error, Source};

/// A record or diagnostic is many times the size of its line, so rounds are short.
const ROUND: Round = Round { lines: 1 << 17, bytes: 1 << 22, prompt: true };

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  tallygram check '(21)6616' 0912-555-0101
  tallygram check --loose --file contacts.txt --format csv
  tallygram check -q --country 44 --loose '020 7946 0123' && echo valid")]
pub struct Arguments {
    /// The numbers; with none, or `-`, they are read from standard input, one a line
    #[arg(value_name = "NUMBER", allow_negative_numbers = true)]
    numbers: Vec<OsString>,

    /// Read the numbers from this file, one a line
    #[arg(long, value_name = "FILE", conflicts_with = "numbers")]
    file: Vec<PathBuf>,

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

pub fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Error> {
    let format = (!arguments.quiet).then_some(arguments.format);
    let checker = Checker { phones: arguments.phones.parser(), format, painter: console.painter };
    let (mut printer, mut findings) =
        (Printer { header: format == Some(Format::Csv), invalid: false }, Findings::default());

    let result = if arguments.numbers.is_empty() || arguments.numbers == ["-"] {
        let sources =
            inputs::open(&inputs::or_stdin(&arguments.file), &arguments.files, console, arguments.quiet)?.sources;
        sources.into_iter().try_for_each(|source| {
            let read = checker.file(source, &arguments.files, |sheet| printer.print(sheet, console));
            findings.settle(read).map(drop)
        })
    } else {
        let (file, mut sheet) = (Arc::from("<arguments>"), Sheet::default());
        let written = (1..).zip(&arguments.numbers).try_for_each(|(line, number)| {
            let number = number.as_encoded_bytes();
            checker.number(
                number,
                |part| Spot::new(&file, line, number, crate::text::span_of(number, part)),
                &mut sheet,
            )
        });
        written.and_then(|()| printer.print(&sheet, console)).map_err(Error::Report)
    };
    let result = result.and(if printer.invalid { Err(Error::Invalid) } else { findings.verdict() });
    if arguments.quiet { result } else { console.conclude(result, &findings) }
}

struct Checker {
    phones: phone::Parser,
    /// `None` if nothing is to be printed.
    format: Option<Format>,
    painter: Painter,
}

/// What is to be printed for some numbers.
#[derive(Default)]
struct Sheet {
    out: Vec<u8>,
    /// Each diagnostic, and how much of `out` comes before it.
    diagnostics: Vec<(usize, String)>,
    numbers: u64,
    invalid: bool,
}

impl Checker {
    fn file(
        &self,
        source: Source<'_>,
        files: &Files,
        mut print: impl FnMut(&Sheet) -> io::Result<()>,
    ) -> Result<(), Halt> {
        let mut reader = Reader::open(source, Unit::Line, self.phones.reading() == Reading::Strict)?;
        let mut numbers = 0;
        let check = |block| self.block(&block);
        parallel::in_rounds(files.threads(), &mut reader, ROUND, check, |sheets| {
            for sheet in sheets {
                let sheet = sheet.map_err(Error::Report)?;
                numbers += sheet.numbers;
                print(&sheet).map_err(Error::Report)?;
            }
            Ok(())
        })?;
        if numbers == 0 { Err(reader.empty().into()) } else { Ok(()) }
    }

    fn block(&self, block: &Block) -> io::Result<Sheet> {
        let mut sheet = Sheet { out: Vec::with_capacity(2 * block.bytes.len()), ..Sheet::default() };
        let strict = self.phones.reading() == Reading::Strict;
        for (line, text) in (block.first_line..).zip(block.lines()) {
            let number = if strict { text } else { crate::text::trim(text, char::is_whitespace) };
            if strict || !crate::text::trim(number, crate::text::is_blank).is_empty() {
                self.number(number, |part| block.spot_on(line, part), &mut sheet)?;
            }
        }
        Ok(sheet)
    }

    /// `locate` finds the place of a slice of `written`.
    #[inline]
    fn number(&self, written: &[u8], locate: impl Fn(&[u8]) -> Spot, sheet: &mut Sheet) -> io::Result<()> {
        let number = self.phones.number(written);
        sheet.numbers += 1;
        sheet.invalid |= number.is_none();
        let Some(format) = self.format else { return Ok(()) };

        let result = number.ok_or_else(|| phone::fault::invalid(&self.phones, written, &locate));
        let warning = phone::fault::ambiguous(&self.phones, written, &locate);
        if let Some(diagnostic) = warning.as_ref().or(result.as_ref().err().filter(|_| format == Format::Text)) {
            sheet.diagnostics.push((sheet.out.len(), self.painter.diagnostic(diagnostic)));
        }
        match (format, &result) {
            (Format::Text, Ok(number)) => print::text(&mut sheet.out, written, number),
            (Format::Text, Err(_)) => Ok(()),
            (Format::Json, _) => json::line(&mut sheet.out, &Checked::new(written, &result)),
            (Format::Csv, _) => print::csv(&mut sheet.out, &Checked::new(written, &result)),
        }
    }
}

struct Printer {
    /// Whether a CSV header is still to be printed.
    header: bool,
    invalid: bool,
}

impl Printer {
    fn print(&mut self, sheet: &Sheet, console: &mut Console) -> io::Result<()> {
        self.invalid |= sheet.invalid;
        if sheet.numbers > 0 && std::mem::take(&mut self.header) {
            console.out.write_all(&csv::header::<print::Row<'_>>()?)?;
        }
        // Results and diagnostics keep their order where both go to one place.
        let mut printed = 0;
        for (before, diagnostic) in &sheet.diagnostics {
            console.out.write_all(&sheet.out[std::mem::replace(&mut printed, *before)..*before])?;
            console.out.flush()?;
            console.tell(diagnostic);
        }
        console.out.write_all(&sheet.out[printed..])?;
        console.out.flush()
    }
}
