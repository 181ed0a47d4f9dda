//! The subcommand itself.

use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::bail;
use clap::{Args, Command, ValueEnum};
use tallygram::Error;
use tallygram::poll::Choices;
use tallygram::review::announced::{Announcement, Claim, Fault};

use super::command::Typed;
use super::paths::Names;
use super::{json, read, report, text};
use crate::cli::console::Console;
use crate::cli::output::Output;
use crate::cli::poll::arguments::PollOptions;
use crate::cli::poll::audit::AuditFile;
use crate::cli::report::json::line;

/// The exit status if the announced result does not match the count.
const DIFFERS: u8 = 3;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  tallygram review export.csv --choices yes,no --announced yes
  tallygram review --rules final.toml --announced Amira=31.6%,Ben=37.5% --report final.html
  tallygram review --rules final.toml --announced 'Ben>Amira>Cy' --format json

Exit status: 3 if the announced result does not match the count. A sign of coordination does not change it.")]
pub struct Arguments {
    #[command(flatten)]
    typed: Typed,

    /// The result to check: counts (Amira=4561,Ben=5417), percentages (Amira=31.6% or 31%,37%), a ranking (Ben>Amira)
    /// or a winner (Ben)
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
    // All that can be wrong with the command is found before the inputs are read.
    let resolved = arguments.poll.resolve(console)?;
    let (settings, choices) = (&resolved.settings, &resolved.rules.choices);
    let claim = match (&arguments.announced, &settings.announced) {
        (Some(text), _) => Some(claim(text, choices).map_err(Error::Usage)?),
        (None, Some(text)) => Some(claim(text, choices).map_err(|why| settings.blame("announced", why))?),
        (None, None) => None,
    };
    let (report, audit, inputs) = (arguments.report.as_deref(), arguments.poll.audit.as_deref(), resolved.paths());
    if report.is_some_and(|report| audit.is_some_and(|audit| place(audit) == place(report))) {
        bail!("--report and --audit need a file each");
    }
    let report = report.map(|path| Output::create(path, report::FILE, &inputs)).transpose()?;
    let audit = audit.map(|path| AuditFile::create(path, &inputs)).transpose()?;

    let names = Names::new(arguments.poll.rules.as_deref(), &inputs);
    let case = read::case(resolved, claim, &names, console)?;
    if let Some((mut file, audit)) = audit.zip(case.ledger.audit(&case.rules)) {
        file.add(1, &audit)?;
        file.commit()?;
    }
    if let Some(mut file) = report {
        let words = arguments.typed.words(&Arguments::augment_args(Command::new("review")), &names, &inputs);
        file.write(report::render(&case, &words)?.as_bytes())?;
        file.commit()?;
    }

    let printed = match arguments.format {
        Format::Text => text::write(&mut console.out, &case),
        Format::Json => line(&mut console.out, &json::of(&case)),
    };
    match printed.and_then(|()| console.out.flush()) {
        // A reader who has seen enough must not turn a mismatch into a success.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::Report(error).into()),
        _ if case.review.announced.is_some_and(|comparison| !comparison.matches()) => Ok(DIFFERS.into()),
        _ => Ok(ExitCode::SUCCESS),
    }
}

fn claim(text: &str, choices: &Choices) -> Result<Claim, String> {
    let claim = Announcement::parse(text).and_then(|announcement| announcement.resolve(choices));
    claim.map_err(|fault| format!("{fault}; {}", Fault::FORMS))
}

/// The folder and name of a file that need not exist yet.
fn place(path: &Path) -> Option<PathBuf> {
    let path = path.canonicalize().or_else(|_| path::absolute(path)).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}
