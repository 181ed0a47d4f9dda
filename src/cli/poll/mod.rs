//! `tallygram poll`

pub mod arguments;
pub mod audit;
pub mod explain;
pub mod print;

use std::io::{self, IsTerminal, Write};

use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::recount::{self, read::PollKind};
use clap::Args;

use self::arguments::PollOptions;
use self::audit::AuditFile;
use self::explain::Explanation;
use self::print::PollFormat;
use super::console::Console;

#[derive(Debug, Args)]
#[command(after_help = "\
Example:
  tallygram poll export.csv --choices yes,no --match tidy --country GB")]
#[command(after_long_help = "\
Examples:
  tallygram poll votes.txt
  tallygram poll export.xlsx --choices yes,no --match first-word --country GB --audit audit.csv
  tallygram poll a.csv b.csv --from 2026-03-13T19:40Z --until 2026-03-13T20:00Z --by source
  tallygram poll --rules final.toml
  tallygram poll --rules final.toml --explain +12025550101
  tallygram poll --strict judge.in")]
pub struct Arguments {
    /// How to print the result
    ///
    /// The default is `chart` for a real vote on a terminal, and otherwise `text`
    #[arg(long)]
    format: Option<PollFormat>,

    /// Show what became of one sender's messages
    ///
    /// They are printed in place of the result
    #[arg(long, value_name = "SENDER", conflicts_with = "format", allow_hyphen_values = true)]
    explain: Option<String>,

    #[command(flatten)]
    poll: PollOptions,
}

pub fn run(arguments: &Arguments, console: &mut Console) -> anyhow::Result<()> {
    let plan = arguments.poll.plan(console)?;
    let (inputs, interactive) = arguments.poll.open(&plan, console)?;
    let mut file = arguments.poll.audit.as_deref().map(|path| AuditFile::create(path, &plan.paths())).transpose()?;
    let mut explanation =
        arguments.explain.as_deref().map(|sender| Explanation::new(sender, &plan.list_layout, &plan.rules, &inputs));
    let (rules, mut run) = (plan.rules, arguments.poll.run());
    run.audit |= explanation.is_some();

    let mut findings = Findings::default();
    let mut number = 0;
    let mut audit_failure = None;
    let result = recount::count_each(inputs, &rules, run, &mut findings, |poll| {
        let audit = poll.audit;
        let is_for_person = poll.kind == PollKind::Real && io::stdout().is_terminal();
        let format = arguments.format.unwrap_or(if is_for_person { PollFormat::Chart } else { PollFormat::Text });
        number += 1;
        if let Some(Err(error)) = file.as_mut().zip(audit).map(|(file, audit)| file.add(number, audit)) {
            audit_failure = Some(error);
            return Err(Error::Report(io::ErrorKind::Other.into()));
        }
        let printed = match explanation.as_mut().zip(audit) {
            Some((explanation, audit)) => Ok(explanation.add(audit, &rules)?),
            None => format.print(&mut console.out, number, &rules, poll),
        };
        match printed.and_then(|()| if interactive || file.is_some() { console.out.flush() } else { Ok(()) }) {
            // Whoever reads the results has seen enough, but the audit is still wanted.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && file.is_some() => Ok(()),
            printed => printed.map_err(Error::Report),
        }
    });
    let result =
        result.and_then(|()| explanation.map_or(Ok(()), |all| all.print(&mut console.out).map_err(Error::Report)));
    let result = console.conclude(result, &findings);
    audit_failure.map_or(Ok(()), Err)?;
    result?;
    file.map_or(Ok(()), AuditFile::commit)
}
