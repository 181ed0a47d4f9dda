//! The command line: arguments in, reports out. Nothing else in the crate prints.

mod args;
mod check;
mod console;
mod contests;
mod inputs;
mod inspect;
mod interrupt;
mod options;
mod output;
mod poll;
mod progress;
mod redact;
mod report;
mod review;
mod spam;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Arguments, Command};
use self::console::{Console, is_closed_pipe};
use crate::app::error::Error;
use crate::diagnostic::escape_controls;

const EXIT_INVALID: u8 = 1;
const EXIT_TROUBLE: u8 = 2;

/// Runs the program on the process's arguments and streams.
#[must_use]
pub fn run() -> ExitCode {
    silence_workbook_panics();
    let (mut console, result) = match Arguments::try_parse_from(wild::args_os()) {
        Ok(arguments) => {
            let mut console = Console::new(arguments.color);
            console.deny_warnings = arguments.deny_warnings;
            let result = dispatch(arguments.command, &mut console);
            (console, result)
        }
        Err(usage) if usage.use_stderr() => {
            // clap quotes the argument, which may be a file's name with anything in it.
            let lines: Vec<_> = usage.to_string().split('\n').map(|line| escape_controls(line).into_owned()).collect();
            Console::new(clap::ColorChoice::Auto).tell(&lines.join("\n"));
            return EXIT_TROUBLE.into();
        }
        Err(help) => (
            Console::new(clap::ColorChoice::Auto),
            help.print().map(|()| ExitCode::SUCCESS).map_err(|error| Error::Report(error).into()),
        ),
    };
    let flushed = console.out.flush().map_err(Error::Report);
    // Output that was lost matters more than invalid input, and less than any other error. A closed pipe loses nothing.
    let error = match (result, flushed) {
        (Ok(status), Ok(())) => return status,
        (Ok(status), Err(lost)) if is_closed_pipe(&lost) => return status,
        (Err(error), Err(lost)) if is_invalid(&error) && !is_closed_pipe(&lost) => lost.into(),
        (Err(error), _) => error,
        (_, Err(lost)) => lost.into(),
    };
    if is_invalid(&error) {
        EXIT_INVALID.into()
    } else if error.downcast_ref().is_some_and(is_closed_pipe) {
        ExitCode::SUCCESS
    } else {
        console.complain(&error);
        EXIT_TROUBLE.into()
    }
}

/// calamine may panic at a damaged workbook. The reader makes a diagnostic of that, so the panic itself is not printed.
fn silence_workbook_panics() {
    let default_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().contains("calamine")) {
            default_hook(panic);
        }
    }));
}

fn dispatch(command: Command, console: &mut Console) -> anyhow::Result<ExitCode> {
    // Both generators would panic on a failed write, so they write to memory.
    let mut generated = Vec::new();
    match command {
        Command::Poll(arguments) => poll::run(&arguments, console)?,
        Command::Review(arguments) => return review::run(&arguments, console),
        Command::Inspect(arguments) => inspect::run(&arguments, console)?,
        Command::Spam(arguments) => spam::run(&arguments, console)?,
        Command::Check(arguments) => check::run(&arguments, console)?,
        Command::Generate(arguments) => contests::generate::run(&arguments, console)?,
        Command::Stress(arguments) => return contests::stress::run(&arguments, console),
        Command::Completions { shell } => {
            clap_complete::generate(shell, &mut Arguments::command(), "tallygram", &mut generated);
        }
        Command::Man => report::man::write(&mut generated, Arguments::command())?,
    }
    console.out.write_all(&generated).map_err(Error::Report)?;
    Ok(ExitCode::SUCCESS)
}

fn is_invalid(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Error::Invalid))
}
