//! `tallygram poll`

mod audit;
pub mod print;

use std::convert::Infallible;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::console::{Console, Out};
use super::inputs::{self, Inputs};
use super::options::{Files, Phones};
use super::output::Output;
use super::report::{csv, json};
use crate::diagnostic::Findings;
use crate::poll::{
    self, Choices, Column, Columns, Event, Keep, Kind, Moment, Options, Outcome, TimeFormat, VoteLimit, Zone,
};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  tallygram poll votes.txt
  tallygram poll export.csv --format chart --audit audit.csv
  tallygram poll a.csv b.csv --from 2026-03-13T19:40Z --until 2026-03-13T20:00Z
  tallygram poll song.log --choices 01,02,07 --votes-per-sender 20
  tallygram poll --strict judge.in")]
pub struct Arguments {
    /// Contest files, or the logs and tables of one poll; none or `-` is standard input
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,

    /// The kind of input [default: the first lines decide]
    #[arg(long, value_name = "KIND", value_parser = named(&[("contest", Kind::Contest), ("log", Kind::Log), ("table", Kind::Table)]))]
    input: Option<Kind>,

    /// How to print the result; all but `text` also say where every message went
    #[arg(long, default_value = "text")]
    format: Format,

    /// Write a CSV row with the fate of every message. It ties people to their votes: keep it private
    #[arg(long, value_name = "FILE")]
    audit: Option<PathBuf>,

    /// Set a message with an invalid sender aside, with a warning, instead of failing
    #[arg(long)]
    skip_invalid: bool,

    /// How many choices there are (1 to 99), or their labels, such as yes,no
    #[arg(long, value_name = "N|LABELS", default_value = "4", help_heading = "Rules")]
    choices: Choices,

    /// How many valid messages of one sender count
    #[arg(long, value_name = "N|all", default_value = "1", help_heading = "Rules")]
    votes_per_sender: VoteLimit,

    /// Whether a sender's earliest or latest valid messages count
    #[arg(long, value_name = "WHICH", default_value = "first", help_heading = "Rules")]
    #[arg(value_parser = named(&[("first", Keep::First), ("last", Keep::Last)]))]
    keep: Keep,

    /// The first moment of the voting window
    #[arg(long, value_name = "TIME", help_heading = "Rules")]
    from: Option<Moment>,

    /// The first moment after the voting window
    #[arg(long, value_name = "TIME", help_heading = "Rules")]
    until: Option<Moment>,

    /// The column of senders: a name, or a position from 1
    #[arg(long, value_name = "COLUMN", value_parser = column, help_heading = "Tables")]
    phone_column: Option<Column>,

    /// The column of contents
    #[arg(long, value_name = "COLUMN", value_parser = column, help_heading = "Tables")]
    content_column: Option<Column>,

    /// The column of times, or `none` to let the order of the rows stand
    #[arg(long, value_name = "COLUMN", value_parser = column_or_none, help_heading = "Tables")]
    time_column: Option<Column>,

    /// The column that says whether a message was received or sent, or `none`
    #[arg(long, value_name = "COLUMN", value_parser = column_or_none, help_heading = "Tables")]
    direction_column: Option<Column>,

    /// dmy, mdy, or a strftime pattern such as '%d/%m/%y %H:%M'
    #[arg(long, value_name = "FORMAT", help_heading = "Tables")]
    time_format: Option<TimeFormat>,

    /// The zone of times without an offset, such as Asia/Tehran or +03:30 [default: UTC]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true, help_heading = "Tables")]
    time_zone: Option<Zone>,

    #[command(flatten)]
    phones: Phones,

    #[command(flatten)]
    files: Files,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Chart,
}

/// A parser for one of the library's enums, which know nothing of clap.
fn named<T: Copy + Send + Sync>(values: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    let value =
        |given: String| values.iter().find(|(name, _)| *name == given).map(|&(_, value)| value).ok_or("no such value");
    PossibleValuesParser::new(values.iter().map(|(name, _)| *name)).try_map(value)
}

#[expect(clippy::unnecessary_wraps, reason = "clap wants a parser that can fail")]
fn column(text: &str) -> Result<Column, Infallible> {
    Ok(text.parse().map_or_else(|_| Column::Named(text.into()), Column::At))
}

fn column_or_none(text: &str) -> Result<Column, Infallible> {
    if text == "none" { Ok(Column::Absent) } else { column(text) }
}

pub fn run(arguments: Arguments, console: &mut Console) -> anyhow::Result<()> {
    let paths = inputs::or_stdin(&arguments.paths);
    let mut audit = arguments.audit.as_deref().map(|path| Output::create(path, audit::FILE, &paths)).transpose()?;
    let mut rows = csv::header::<audit::Row<'_>>()?;
    let Inputs { sources, interactive } = inputs::open(&paths, &arguments.files, console, false)?;
    let (format, options) = (arguments.format, options(arguments));

    let (mut number, mut findings, mut audit_error) = (1, Findings::default(), None);
    let result = poll::recount(sources, &options, &mut findings, |event| match (event, &mut audit) {
        (Event::Message(record), Some(audit)) => {
            csv::write(&mut rows, false, [audit::Row::new(number, &record)])?;
            audit.write(&std::mem::take(&mut rows)).map_err(|error| {
                audit_error = Some(error);
                io::ErrorKind::Other.into()
            })
        }
        (Event::Poll(outcome), audit) => {
            let printed = print(&mut console.out, format, number, &options.choices, outcome);
            number += 1;
            match printed.and_then(|()| if interactive || audit.is_some() { console.out.flush() } else { Ok(()) }) {
                // Whoever reads the results has seen enough, but the audit is still wanted.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe && audit.is_some() => Ok(()),
                printed => printed,
            }
        }
        _ => Ok(()),
    });
    let result = console.conclude(result, &findings);
    audit_error.map_or(Ok(()), Err)?;
    result?;
    audit.map_or(Ok(()), |mut audit| audit.write(&rows).and_then(|()| audit.commit()))
}

fn options(arguments: Arguments) -> Options {
    let columns = Columns {
        sender: arguments.phone_column.unwrap_or_default(),
        content: arguments.content_column.unwrap_or_default(),
        time: arguments.time_column.unwrap_or_default(),
        direction: arguments.direction_column.unwrap_or_default(),
    };
    Options {
        phones: arguments.phones.parser(),
        kind: arguments.input,
        choices: arguments.choices,
        votes_per_sender: arguments.votes_per_sender,
        keep: arguments.keep,
        skip_invalid: arguments.skip_invalid,
        columns,
        time_format: arguments.time_format,
        time_zone: arguments.time_zone,
        from: arguments.from,
        until: arguments.until,
        audit: arguments.audit.is_some(),
        threads: arguments.files.threads(),
    }
}

fn print(out: &mut Out, format: Format, number: u64, choices: &Choices, outcome: &Outcome) -> io::Result<()> {
    match format {
        Format::Text => print::text(out, outcome),
        Format::Json => json::line(out, &print::Json::new(number, choices, outcome)),
        Format::Csv => print::csv(out, number, choices, outcome),
        Format::Chart => print::chart(out, number, choices, outcome),
    }
}
