//! `tallygram review`

mod case;
mod command;
mod json;
mod report;
mod text;
mod user_text;
mod words;

use std::env;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use crate::app::error::Error;
use crate::app::review::announced::{Announcement, AnnouncementFault, Claim};
use anyhow::bail;
use clap::{Args, ValueEnum};

use self::case::Case;
use self::command::CommandLine;
use crate::cli::console::Console;
use crate::cli::output::Output;
use crate::cli::poll::arguments::PollOptions;
use crate::cli::poll::arguments::Resolved;
use crate::cli::poll::audit::AuditFile;
use crate::cli::report::json::line;

/// The exit status if the announced result does not match the count.
const DIFFERS: u8 = 3;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  tallygram review export.csv --choices yes,no --announced yes
  tallygram review --rules final.toml --announced Amira=31.6%,Ben=37.5% --report final.html
  tallygram review --rules week-4.toml --outcome bottom-2 --announced Cy,Dee --format json

Exit status: 3 if the announced result does not match the count. Doubts and signs of coordination do not change it.")]
pub struct Arguments {
    /// The result to check: counts (Amira=4561,Ben=5417), percentages (Amira=31.6% or 31%,37%), a ranking (Ben>Amira),
    /// a winner (Ben), or the choices that --outcome selects (Cy,Dee). Figures may end with participants=N
    #[arg(long, value_name = "RESULT")]
    announced: Option<String>,

    /// Write the review as one HTML page, without phone numbers, to read, print and publish
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// How to print the review
    #[arg(long, default_value = "text")]
    format: Format,

    #[command(flatten)]
    poll: PollOptions,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(arguments: &Arguments, console: &mut Console) -> anyhow::Result<ExitCode> {
    // Whatever can be wrong with the command is found before the inputs are read.
    let resolved = arguments.poll.resolve(console)?;
    let claim = arguments.claim(&resolved)?;
    let paths = resolved.paths();
    let (mut report, mut audit) = arguments.create_files(&paths)?;

    let case = Case::read(resolved, claim, console)?;
    if let Some((file, audit)) = audit.as_mut().zip(case.ledger.audit(&case.rules)) {
        file.add(1, &audit)?;
    }
    if let Some(file) = &mut report {
        file.write(report::render(&case, &command_line(&paths, &case))?.as_bytes())?;
    }
    print(&case, arguments.format, console)?;

    // The files get their names last, so that a run that fails leaves none.
    audit.map_or(Ok(()), AuditFile::commit)?;
    report.map_or(Ok(()), Output::commit)?;
    let differs = case.review.announced.is_some_and(|comparison| !comparison.matches());
    Ok(if differs { DIFFERS.into() } else { ExitCode::SUCCESS })
}

impl Arguments {
    /// What the flag, or else the rules file, says was announced.
    fn claim(&self, resolved: &Resolved) -> Result<Option<Claim>, Error> {
        let Resolved { settings, rules, .. } = resolved;
        let Some(text) = self.announced.as_ref().or(settings.announced.as_ref()) else { return Ok(None) };
        let cutoff = rules.outcome.unwrap_or_default();
        let claim = Announcement::parse(text).and_then(|announcement| announcement.resolve_for(&rules.choices, cutoff));
        claim.map(Some).map_err(|fault| {
            let message = format!("{fault}; {}", AnnouncementFault::FORMS);
            if self.announced.is_some() { Error::Usage(message) } else { settings.blame("announced", message) }
        })
    }

    /// The report and the audit that were asked for, neither of which may be one of the `inputs`.
    fn create_files(&self, inputs: &[PathBuf]) -> anyhow::Result<(Option<Output>, Option<AuditFile>)> {
        let report = self.report.as_deref();
        let audit = self.poll.audit.as_deref();
        if report.zip(audit).is_some_and(|(report, audit)| location(report) == location(audit)) {
            bail!("--report and --audit need a file each");
        }
        let report = report.map(|path| Output::create(path, report::FILE, inputs)).transpose()?;
        Ok((report, audit.map(|path| AuditFile::create(path, inputs)).transpose()?))
    }
}

/// The canonical path of a file that need not exist yet.
fn location(path: &Path) -> Option<PathBuf> {
    let path = path.canonicalize().or_else(|_| path::absolute(path)).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

fn command_line(read: &[PathBuf], case: &Case) -> CommandLine {
    let typed = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    CommandLine::new(typed, &Arguments::augment_args(clap::Command::new("review")), read, &case.ledger)
}

fn print(case: &Case, format: Format, console: &mut Console) -> Result<(), Error> {
    let printed = match format {
        Format::Text => text::write(&mut console.out, case),
        Format::Json => line(&mut console.out, &json::of(case)),
    };
    match printed.and_then(|()| console.out.flush()) {
        // A reader who has seen enough must neither lose the files nor turn a mismatch into a success.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        printed => printed.map_err(Error::Report),
    }
}
