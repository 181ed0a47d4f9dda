//! `tallygram stress`

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail};
use clap::{Args, value_parser};
use indicatif::{ProgressDrawTarget, ProgressStyle};

use super::generate::DEFAULT_CASES;
use super::solution::{self, Failure, Ran};
use super::{judge, report};
use crate::app::contests::{Problem, Size};
use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::input::Source;
use crate::cli::console::{Console, is_closed_pipe};
use crate::cli::inputs::{is_stdin, shown};
use crate::diagnostic::{Severity, pluralize, quote};

/// The exit status if the solution fails.
const FAILS: u8 = 3;
const SHRINKING_TIME: Duration = Duration::from_secs(60);
const MAX_INPUT_BYTES: u64 = 64 << 20;
const HOW_TO_NAME_IT: &str =
    "write ./NAME for a file here, put a script's interpreter before it, and do not quote the whole command";

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  tallygram stress poll -- python3 poll.py
  tallygram stress spam --input judge.in -- ./a.out > small.in

Exit status: 0 if all runs agree, 3 if the solution fails, 2 if it cannot be started,
1 if the --input is invalid.")]
pub struct Arguments {
    /// The contest problem
    problem: Problem,

    /// The solution and its arguments, which are run without a shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,

    /// How many generated files to try; the last tenth are large
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    runs: u32,

    /// The seed of the first file; each further file has the next seed
    #[arg(long, value_name = "N", default_value_t = 0, hide_short_help = true)]
    seed: u64,

    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,

    /// Try this file in place of generated ones
    #[arg(long, value_name = "FILE", conflicts_with_all = ["runs", "seed"])]
    input: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("give a number of seconds above 0, such as 2.5")
}

/// A valid file, and the right output for it.
struct Test {
    input: String,
    expected: Vec<u8>,
    has_warnings: bool,
}

pub fn run(arguments: &Arguments, console: &mut Console) -> anyhow::Result<ExitCode> {
    let mut given = arguments.input.as_deref().map(|path| arguments.read(path, console)).transpose()?;
    let runs = if given.is_some() { 1 } else { arguments.runs };
    show_progress(console);
    let mut has_warned_of_spaces = false;
    for run in 1..=runs {
        console.progress.bar.set_message(format!("run {run} of {runs}"));
        let (origin, test) = given.take().map_or_else(|| arguments.generate(run), Ok)?;
        let ran = arguments.try_on(&test, arguments.timeout)?;
        if let Some(failure) = ran.failure {
            let what = report::what_it_did(failure, arguments.timeout);
            console.tell(&format!("In run {run}, on {origin}, the solution {what}.\n"));
            arguments.shrink_and_report(test, ran, failure, console)?;
            return Ok(FAILS.into());
        }
        if ran.out != test.expected && !has_warned_of_spaces {
            (has_warned_of_spaces, console.warned) = (true, true);
            let warning = format!("on {origin}, the output differs only in white space, which some judges refuse");
            console.tell(&console.painter.headline(Severity::Warning, &warning));
        }
    }
    console.tell(&format!("The solution passed {}.\n", pluralize(runs, "run")));
    console.conclude(Ok(()), &Findings::default())?;
    Ok(ExitCode::SUCCESS)
}

impl Arguments {
    /// The user's own file, and its name. Its faults are shown.
    fn read(&self, path: &Path, console: &mut Console) -> anyhow::Result<(String, Test)> {
        let name = if is_stdin(path) { "<stdin>".into() } else { shown(path) };
        let unreadable = |error| Error::Read(name.clone(), error);
        let file: Box<dyn Read> =
            if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(unreadable)?) };
        let mut bytes = Vec::new();
        if file.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > MAX_INPUT_BYTES {
            bail!("{name} is too large: --input takes at most {} MiB", MAX_INPUT_BYTES >> 20);
        }
        let mut findings = Findings::default();
        let expected = judge::answer(self.problem, Source::new(&name, &bytes[..]), &mut findings);
        console.show(&findings);
        let expected = expected?;
        // A file that is valid under `--strict` is ASCII.
        let input = String::from_utf8(bytes)?;
        Ok((name, Test { input, expected, has_warnings: findings.has_warnings() }))
    }

    /// The file of this run, and the command that prints it.
    fn generate(&self, run: u32) -> anyhow::Result<(String, Test)> {
        let seed = self.seed.wrapping_add((run - 1).into());
        let (size, flag) =
            if run > self.runs - self.runs / 10 { (Size::Max, " --size max") } else { (Size::Small, "") };
        let origin = format!("`tallygram generate {:?} --seed {seed}{flag}`", self.problem).to_lowercase();
        let test = self.test(self.problem.generate(seed, DEFAULT_CASES, size).collect());
        let test = test.with_context(|| format!("{origin} is not valid, which is a fault of tallygram"))?;
        Ok((origin, test))
    }

    /// The test of this input, if it is valid.
    fn test(&self, input: String) -> Option<Test> {
        let mut findings = Findings::default();
        let expected = judge::answer(self.problem, Source::new("input", input.as_bytes()), &mut findings).ok()?;
        Some(Test { input, expected, has_warnings: findings.has_warnings() })
    }

    fn try_on(&self, test: &Test, timeout: Duration) -> anyhow::Result<Ran> {
        let ran = solution::run(&self.command, &test.input, &test.expected, timeout);
        let program = quote(self.command[0].as_encoded_bytes());
        ran.map_err(|error| anyhow!("cannot run {program}: {error}; {HOW_TO_NAME_IT}"))
    }

    fn shrink_and_report(
        &self,
        mut test: Test,
        mut ran: Ran,
        failure: Failure,
        console: &mut Console,
    ) -> anyhow::Result<()> {
        let deadline = Instant::now() + SHRINKING_TIME;
        let lines = |test: &Test| pluralize(test.input.lines().count(), "line");
        self.problem.shrink(&test.input.clone(), deadline, |input| -> anyhow::Result<bool> {
            console.progress.bar.set_message(format!("shrinking, {} so far", lines(&test)));
            // On a file with a warning, two right solutions may disagree.
            let smaller = self.test(input.into()).filter(|smaller| test.has_warnings || !smaller.has_warnings);
            let Some(smaller) = smaller else { return Ok(false) };
            let again = self.try_on(&smaller, self.timeout.min(deadline.saturating_duration_since(Instant::now())))?;
            let still_fails = again.failure == Some(failure) && Instant::now() < deadline;
            if still_fails {
                (test, ran) = (smaller, again);
            }
            Ok(still_fails)
        })?;
        console.progress.bar.finish_and_clear();
        let when = if Instant::now() < deadline { "" } else { " within a minute" };
        console.tell(&format!("The smallest failing input found{when} has {}.\n", lines(&test)));

        let printed = console.out.write_all(test.input.as_bytes()).and_then(|()| console.out.flush());
        let reasons = judge::reasons(self.problem, Source::new("input", test.input.as_bytes()))?;
        console.tell(&report::comparison(&test.expected, &ran, &reasons));
        match printed.map_err(Error::Report) {
            // The exit status must tell of the failure even if nobody reads the input.
            Err(error) if !is_closed_pipe(&error) => Err(error.into()),
            _ => Ok(()),
        }
    }
}

fn show_progress(console: &Console) {
    if io::stderr().is_terminal() {
        let bar = &console.progress.bar;
        bar.set_style(ProgressStyle::default_spinner());
        bar.set_draw_target(ProgressDrawTarget::stderr());
        bar.enable_steady_tick(Duration::from_millis(100));
    }
}
