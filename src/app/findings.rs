//! The diagnostics of one run.

use crate::app::error::{Error, ReadError};
use crate::diagnostic::{Code, Diagnostic, Severity, pluralize};

/// How many errors, and how many warnings, are kept; the rest are only counted.
const KEPT: u64 = 20;

/// The errors and warnings of a run: the first 20 of each, and how many there were. A poll also keeps the first
/// error of each input.
#[derive(Debug, Default)]
pub struct Findings {
    kept: Vec<Diagnostic>,
    /// The errors that ask for a setting, one of each code. Reading goes on after them, so that one run names them all.
    questions: Vec<Diagnostic>,
    /// Warnings about a whole input, which are never crowded out, each with the number of tables that share it.
    summaries: Vec<(Diagnostic, u64)>,
    errors: Count,
    warnings: Count,
    /// Whether the next error is the first of its input.
    keeps_next_error: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Count {
    found: u64,
    omitted: u64,
}

impl Findings {
    /// The diagnostics that were kept, in the order found, then those that ask for a setting, and then the summary warnings.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        // A fault that has a question's code says the same, and knows more.
        let is_fault = |code| self.kept.iter().any(|kept| kept.code() == code && kept.severity() == Severity::Error);
        let questions = self.questions.iter().filter(move |question| !is_fault(question.code()));
        self.kept.iter().chain(questions).chain(self.summaries.iter().map(|(warning, _)| warning))
    }

    /// How many diagnostics of this severity were found but not kept.
    #[must_use]
    pub fn omitted(&self, severity: Severity) -> u64 {
        match severity {
            Severity::Error => self.errors.omitted,
            Severity::Warning => self.warnings.omitted,
        }
    }

    /// Whether any input was invalid, or a setting is missing.
    #[must_use]
    pub fn has_errors(&self) -> bool {
        self.has_faults() || !self.questions.is_empty()
    }

    /// Whether any input was invalid, so that no setting would give a result.
    pub(crate) fn has_faults(&self) -> bool {
        self.errors.found > 0
    }

    /// Adds an error that asks for a setting, unless one with its code is there.
    pub(crate) fn ask(&mut self, question: Diagnostic) {
        if !self.has_asked(question.code()) {
            self.questions.push(question);
        }
    }

    pub(crate) fn first_fault(&self) -> Option<&Diagnostic> {
        self.kept.iter().find(|found| found.severity() == Severity::Error)
    }

    pub(crate) fn has_asked(&self, code: Code) -> bool {
        self.questions.iter().any(|question| question.code() == code)
    }

    /// Whether there was any warning.
    #[must_use]
    pub fn has_warnings(&self) -> bool {
        self.warnings.found > 0 || !self.summaries.is_empty()
    }

    /// Keeps the next error even if the limit has been reached, so that each input shows its first.
    pub(crate) fn begin_input(&mut self) {
        self.keeps_next_error = true;
    }

    /// Counts a fault, and calls `explain` only if it will be kept.
    pub(crate) fn add(&mut self, severity: Severity, explain: impl FnOnce() -> Diagnostic) {
        let (count, is_first) = match severity {
            Severity::Error => (&mut self.errors, std::mem::take(&mut self.keeps_next_error)),
            Severity::Warning => (&mut self.warnings, false),
        };
        count.found += 1;
        if count.found <= KEPT || is_first {
            self.kept.push(explain().with_severity(severity));
        } else {
            count.omitted += 1;
        }
    }

    pub(crate) fn error(&mut self, explain: impl FnOnce() -> Diagnostic) {
        self.add(Severity::Error, explain);
    }

    /// Adds a warning about a whole input or table. The sheets and members of one file share one warning of each
    /// kind, since an archive can have thousands.
    pub(crate) fn warn_once(&mut self, warning: Diagnostic) {
        fn container(warning: &Diagnostic) -> Option<&str> {
            Some(warning.spot().file().split_once('#')?.0)
        }
        let is_shared = |first: &Diagnostic| {
            first.code() == warning.code()
                && first.spot().file() != warning.spot().file()
                && container(first).is_some_and(|file| Some(file) == container(&warning))
        };
        match self.summaries.iter_mut().find(|(first, _)| is_shared(first)) {
            Some((first, others)) => {
                *others += 1;
                let note =
                    format!("the same kind of warning applies to {} of this file", pluralize(*others, "more part"));
                *first = first.clone().with_note(note);
            }
            None => self.summaries.push((warning.with_severity(Severity::Warning), 0)),
        }
    }

    /// Appends the findings of a later piece of the input, as if they had been added here.
    pub(crate) fn merge(&mut self, later: Self) {
        for diagnostic in later.kept {
            self.add(diagnostic.severity(), || diagnostic);
        }
        later.questions.into_iter().for_each(|question| self.ask(question));
        self.summaries.extend(later.summaries);
        for (count, later) in [(&mut self.errors, later.errors), (&mut self.warnings, later.warnings)] {
            count.found += later.omitted;
            count.omitted += later.omitted;
        }
    }

    /// Records the fault that stopped a reader, so that the next input can still be read.
    pub(crate) fn record_fault<T>(&mut self, result: Result<T, ReadError>) -> Result<Option<T>, Error> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(ReadError::Fault(fault)) => {
                self.error(|| fault);
                Ok(None)
            }
            Err(ReadError::Error(error)) => Err(error),
        }
    }

    /// [`Error::Invalid`] if there are errors.
    pub(crate) fn to_result(&self) -> Result<(), Error> {
        if self.has_errors() { Err(Error::Invalid) } else { Ok(()) }
    }
}
