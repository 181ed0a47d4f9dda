//! The subcommand itself.

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use tallygram::Error;
use tallygram::diagnostic::Findings;
use tallygram::poll::{self, Choices, Outcome};

use super::arguments::PollOptions;
use super::audit::AuditFile;
use super::print;
use super::resolve::Resolved;
use crate::cli::console::{Console, Out};
use crate::cli::report::json;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  tallygram poll votes.txt
  tallygram poll export.xlsx --choices yes,no --match first-word --format chart --audit audit.csv
  tallygram poll a.csv b.csv --from 2026-03-13T19:40Z --until 2026-03-13T20:00Z
  tallygram poll --rules final.toml
  tallygram poll --strict judge.in")]
pub struct Arguments {
    /// How to print the result; all but `text` also say where every message went
    #[arg(long, default_value = "text")]
    format: Format,

    #[command(flatten)]
    poll: PollOptions,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Chart,
}

pub fn run(arguments: &Arguments, console: &mut Console) -> anyhow::Result<()> {
    let resolved = arguments.poll.resolve(console)?;
    let mut file =
        arguments.poll.audit.as_deref().map(|path| AuditFile::create(path, &resolved.paths())).transpose()?;
    let Resolved { rules, run, inputs, interactive, .. } = resolved;

    let (mut number, mut findings, mut unwritten) = (0, Findings::default(), None);
    let result = poll::count(inputs, &rules, run, &mut findings, |outcome, audit| {
        number += 1;
        if let Some(Err(error)) = file.as_mut().zip(audit).map(|(file, audit)| file.add(number, audit)) {
            unwritten = Some(error);
            return Err(Error::Report(io::ErrorKind::Other.into()));
        }
        let printed = print(&mut console.out, arguments.format, number, &rules.choices, outcome);
        match printed.and_then(|()| if interactive || run.audit { console.out.flush() } else { Ok(()) }) {
            // Whoever reads the results has seen enough, but the audit is still wanted.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && run.audit => Ok(()),
            printed => printed.map_err(Error::Report),
        }
    });
    let result = console.conclude(result, &findings);
    unwritten.map_or(Ok(()), Err)?;
    result?;
    file.map_or(Ok(()), AuditFile::commit)
}

fn print(out: &mut Out, format: Format, number: u64, choices: &Choices, outcome: &Outcome) -> io::Result<()> {
    match format {
        Format::Text => print::text(out, outcome),
        Format::Json => json::line(out, &print::Json::new(number, choices, outcome)),
        Format::Csv => print::csv(out, number, choices, outcome),
        Format::Chart => print::chart(out, number, choices, outcome),
    }
}
