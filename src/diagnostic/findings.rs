//! The diagnostics of one run.

use super::message::{Diagnostic, Severity};
use crate::error::{Error, ReadError};

/// How many errors, and how many warnings, are kept; the rest are only counted.
const KEPT: u64 = 20;

/// The errors and warnings of a run: the first 20 of each, and how many there were.
#[derive(Debug, Default)]
pub struct Findings {
    kept: Vec<Diagnostic>,
    /// Warnings about a whole input. They are few, and never crowded out.
    summaries: Vec<Diagnostic>,
    errors: u64,
    warnings: u64,
}

impl Findings {
    /// The diagnostics that were kept, in the order found, and then the summary warnings.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.kept.iter().chain(&self.summaries)
    }

    /// How many diagnostics of this severity were found but not kept.
    #[must_use]
    pub fn omitted(&self, severity: Severity) -> u64 {
        match severity {
            Severity::Error => self.errors.saturating_sub(KEPT),
            Severity::Warning => self.warnings.saturating_sub(KEPT),
        }
    }

    /// Whether any input was invalid.
    #[must_use]
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether there was any warning.
    #[must_use]
    pub fn has_warnings(&self) -> bool {
        self.warnings > 0 || !self.summaries.is_empty()
    }

    /// Counts a fault, and calls `explain` only if it will be kept.
    pub(crate) fn add(&mut self, severity: Severity, explain: impl FnOnce() -> Diagnostic) {
        let count = match severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        *count += 1;
        if *count <= KEPT {
            self.kept.push(explain().with_severity(severity));
        }
    }

    pub(crate) fn error(&mut self, explain: impl FnOnce() -> Diagnostic) {
        self.add(Severity::Error, explain);
    }

    /// Adds a warning about a whole input, which is always kept.
    pub(crate) fn warn_once(&mut self, warning: Diagnostic) {
        self.summaries.push(warning.with_severity(Severity::Warning));
    }

    /// Appends the findings of a later piece of the input, as if they had been added here.
    pub(crate) fn merge(&mut self, later: Self) {
        let omitted = (later.omitted(Severity::Error), later.omitted(Severity::Warning));
        for diagnostic in later.kept {
            self.add(diagnostic.severity(), || diagnostic);
        }
        self.summaries.extend(later.summaries);
        self.errors += omitted.0;
        self.warnings += omitted.1;
    }

    /// The same, leaving `later` empty.
    #[inline]
    pub(crate) fn take_from(&mut self, later: &mut Self) {
        if !later.kept.is_empty() {
            self.merge(std::mem::take(later));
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
