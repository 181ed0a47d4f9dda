//! Standard output and standard error.

use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::AutoStream;

use super::progress::Progress;
use super::report::diagnostic;
use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::diagnostic::{Severity, escape_controls, pluralize};

pub(crate) type Out = BufWriter<Stdout>;

pub(crate) struct Console {
    pub out: Out,
    pub progress: Progress,
    pub painter: diagnostic::Painter,
    pub deny_warnings: bool,
    /// Whether the run has had a warning. [`Console::show`] sets this; so must whoever prints one in another way.
    pub warned: bool,
    err: AutoStream<io::Stderr>,
}

/// Standard output, which takes the terminal over from the progress bar.
pub(crate) struct Stdout {
    stream: io::Stdout,
    /// The bar to clear before the first write, if standard output is a terminal too.
    progress_bar: Option<indicatif::ProgressBar>,
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(bar) = self.progress_bar.take() {
            bar.finish_and_clear();
        }
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

impl Console {
    pub fn new(color: clap::ColorChoice) -> Self {
        let coloured = match color {
            clap::ColorChoice::Auto => AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never,
            choice => choice == clap::ColorChoice::Always,
        };
        let progress = Progress::new();
        let progress_bar = if io::stdout().is_terminal() { Some(progress.bar.clone()) } else { None };
        let stdout = Stdout { stream: io::stdout(), progress_bar };
        let painter = diagnostic::Painter { coloured };
        Self {
            out: BufWriter::with_capacity(1 << 16, stdout),
            progress,
            painter,
            deny_warnings: false,
            warned: false,
            err: AutoStream::always(io::stderr()),
        }
    }

    /// Writes to standard error. If that fails, there is nobody left to tell.
    pub fn tell(&mut self, text: &str) {
        let _ = self.progress.bar.suspend(|| self.err.write_all(text.as_bytes()));
    }

    pub fn complain(&mut self, error: &anyhow::Error) {
        self.progress.bar.finish_and_clear();
        self.tell(&match error.chain().next().and_then(|outermost| outermost.downcast_ref()) {
            Some(Error::Rules(fault)) => self.painter.diagnostic(fault),
            Some(Error::Usage(message)) => self.painter.headline(Severity::Error, &escape_controls(message)),
            _ => self.painter.headline(Severity::Error, &escape_controls(&format!("{error:#}"))),
        });
    }

    /// Ends a run: the results go out first, then what was found, and `result` is handed back. Under
    /// `--deny-warnings`, a run that had a warning ends as invalid.
    pub fn conclude(&mut self, result: Result<(), Error>, findings: &Findings) -> Result<(), Error> {
        self.progress.bar.finish_and_clear();
        if result.as_ref().is_err_and(is_closed_pipe) {
            return result;
        }
        // A failure to flush shows again when the program ends.
        let _ = self.out.flush();
        self.show(findings);
        if result.is_ok() && self.deny_warnings && self.warned {
            self.tell(&self.painter.headline(Severity::Error, "--deny-warnings makes a warning an error"));
            return Err(Error::Invalid);
        }
        result
    }

    pub fn show(&mut self, findings: &Findings) {
        self.warned |= findings.has_warnings();
        for diagnostic in findings.iter() {
            self.tell(&self.painter.diagnostic(diagnostic));
        }
        for (severity, noun) in [(Severity::Error, "more error"), (Severity::Warning, "more warning")] {
            if let count @ 1.. = findings.omitted(severity) {
                self.tell(&self.painter.headline(severity, &format!("{} not shown", pluralize(count, noun))));
            }
        }
    }
}

/// Whether the reader of the output has closed it early, as `head` does. That is no fault.
pub(crate) fn is_closed_pipe(error: &Error) -> bool {
    matches!(error, Error::Report(cause) if cause.kind() == io::ErrorKind::BrokenPipe)
}
