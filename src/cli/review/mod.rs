//! `tallygram review`

mod audience;
mod report;
mod setup;
mod text;
mod words;

use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::bail;
use clap::{Args, ValueEnum};
use serde::Serialize;

use self::setup::{Role, Setup};
use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::recount::{Ledger, Plan};
use crate::app::review::Review;
use crate::app::review::announced::Announced;
use crate::app::review::json::object;
use crate::cli::console::Console;
use crate::cli::output::Output;
use crate::cli::poll::arguments::PollOptions;
use crate::cli::poll::audit::AuditFile;
use crate::cli::poll::print;
use crate::cli::report::json;

/// The exit status if the announced result does not match the count.
const DIFFERS: u8 = 3;

#[derive(Debug, Args)]
#[command(after_help = "\
Example:
  tallygram review --rules final.toml --announced Ben --report final.html")]
#[command(after_long_help = "\
Examples:
  tallygram review export.csv --choices yes,no --announced yes
  tallygram review --rules final.toml --announced Amira=31.6%,Ben=37.5% --report final.html
  tallygram review --rules week-4.toml --outcome bottom-2 --announced Cy,Dee --format json

Exit status: 3 if the announced result does not match the count. Doubts and signs of coordination do not change it.")]
pub struct Arguments {
    /// The result to check, such as Ben or Ben=37.5%
    ///
    /// Give counts (Amira=4561,Ben=5417), percentages (Amira=31.6% or 31%,37%), a ranking (Ben>Amira),
    /// a winner (Ben), or the choices that --outcome selects (Cy,Dee). Figures may end with participants=N
    #[arg(long, value_name = "RESULT")]
    announced: Option<String>,

    /// Write the review as an HTML page to publish
    ///
    /// It hides phone numbers, and the votes of fewer than five people. Read it first: a verdict such as a
    /// unanimous one can still tell a vote, and your labels and --by values are printed
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// How to print the review
    #[arg(long, default_value = "text")]
    format: ReviewFormat,

    #[command(flatten)]
    poll: PollOptions,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum ReviewFormat {
    Text,
    Json,
}

pub fn run(arguments: &Arguments, console: &mut Console) -> anyhow::Result<ExitCode> {
    // Whatever can be wrong with the command is found before the inputs are read.
    let plan = arguments.poll.plan(console)?;
    let (inputs, _) = arguments.poll.open(&plan, console)?;
    let announced = arguments.announced(&plan)?;
    let (mut report, mut audit) = arguments.create_files(&plan.paths())?;

    let rules = &plan.rules;
    let mut findings = Findings::default();
    let ledger = Ledger::read(inputs, rules, arguments.poll.run(), &mut findings);
    // The findings are shown even if the reading failed.
    let concluded = console.conclude(Ok(()), &findings);
    let ledger = ledger?;
    concluded?;

    let setup = Setup::new(&plan, &ledger);
    let mut review = Review::new(&ledger, rules, announced);
    for (name, file) in review.input_names.iter_mut().zip(&setup.files) {
        name.clone_from(&file.path);
    }
    if let Some((file, audit)) = audit.as_mut().zip(ledger.audit(rules)) {
        file.add(1, &audit)?;
    }
    if let Some(file) = &mut report {
        let options = Arguments::augment_args(clap::Command::new("review"));
        file.write(report::render(&review, &setup, &findings, &options)?.as_bytes())?;
    }
    print(&review, &setup, arguments.format, console)?;

    // The files get their names last, so that a run that fails leaves none.
    audit.map_or(Ok(()), AuditFile::commit)?;
    report.map_or(Ok(()), Output::commit)?;
    Ok(if review.announcement_differs() { DIFFERS.into() } else { ExitCode::SUCCESS })
}

impl Arguments {
    /// What the flag, or else the rules file, says was announced.
    fn announced(&self, Plan { settings, rules, .. }: &Plan) -> Result<Option<Announced>, Error> {
        let Some(text) = self.announced.as_ref().or(settings.announced.as_ref()) else { return Ok(None) };
        match Announced::read(text, rules) {
            Ok(announced) => Ok(Some(announced)),
            Err(message) if self.announced.is_some() => Err(Error::Usage(message)),
            Err(message) => Err(settings.blame("announced", message)),
        }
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

fn print(review: &Review<'_>, setup: &Setup, format: ReviewFormat, console: &mut Console) -> Result<(), Error> {
    let printed = match format {
        ReviewFormat::Text => text::write(&mut console.out, review, setup),
        ReviewFormat::Json => json::line(&mut console.out, &as_json(review, setup)),
    };
    match printed.and_then(|()| console.out.flush()) {
        // A reader who has seen enough must neither lose the files nor turn a mismatch into a success.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        printed => printed.map_err(Error::Report),
    }
}

/// The fields of `poll`, those of the review, and the files that were read.
fn as_json(review: &Review<'_>, setup: &Setup) -> impl Serialize {
    let inputs = setup.files.iter().zip(review.ledger.inputs()).map(|(file, input)| {
        object! { file: &file.path, sha256: file.digest.to_string(), messages: input.messages, bytes: file.digest.size() }
    });
    let file = |role: Role| {
        let file = setup.files.iter().find(|file| file.role == role)?;
        Some(object! { file: &file.path, sha256: file.digest.to_string(), bytes: file.digest.size() })
    };
    object! {
        #[serde(flatten)] poll: print::Json::new(1, review.rules, review.ledger.outcome(), &review.doubts),
        title: &setup.title,
        #[serde(flatten)] review: review,
        inputs: inputs.collect::<Vec<_>>(),
        rules_file: file(Role::Rules),
        barred_file: file(Role::Barred),
        roll_file: file(Role::Roll),
        version: env!("CARGO_PKG_VERSION"),
    }
}
