//! One error or warning about the input.

use std::fmt;

use super::{Code, Spot};

/// Whether a diagnostic makes the input invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The input is invalid.
    Error,
    /// The input was read, but deserves a look.
    Warning,
}

/// An error or a warning: what is wrong, where, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(pub(crate) Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Parts {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub spot: Spot,
    pub label: String,
    /// A second place that takes part in the fault, with its label.
    pub related: Option<(Spot, String)>,
    pub note: Option<String>,
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error in the catalogue's words.
    pub(crate) fn new(code: Code, spot: Spot) -> Self {
        Self(Box::new(Parts {
            severity: Severity::Error,
            code,
            message: code.rule().into(),
            spot,
            label: code.label().into(),
            related: None,
            note: None,
            help: None,
        }))
    }

    /// Puts the particulars in the headline, and the rule in a note.
    pub(crate) fn saying(mut self, message: impl Into<String>) -> Self {
        self.0.message = message.into();
        let rule = self.0.code.rule();
        self.noting(rule)
    }

    pub(crate) fn labelled(mut self, label: impl Into<String>) -> Self {
        self.0.label = label.into();
        self
    }

    pub(crate) fn relating(mut self, spot: Spot, label: impl Into<String>) -> Self {
        self.0.related = Some((spot, label.into()));
        self
    }

    pub(crate) fn noting(mut self, note: impl Into<String>) -> Self {
        self.0.note = Some(note.into());
        self
    }

    pub(crate) fn helping(mut self, help: impl Into<Option<String>>) -> Self {
        self.0.help = help.into();
        self
    }

    pub(crate) fn advising(self, help: &str) -> Self {
        self.helping(help.to_owned())
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// Whether this makes the input invalid.
    #[must_use]
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The kind of fault.
    #[must_use]
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// What is wrong, in one line.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where the fault is.
    #[must_use]
    pub fn spot(&self) -> &Spot {
        &self.0.spot
    }

    /// What to do about it, where that is known.
    #[must_use]
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parts { spot, message, code, .. } = &*self.0;
        write!(f, "{}:{}:{}: {message} [{code}]", spot.file, spot.line, spot.column)
    }
}

impl std::error::Error for Diagnostic {}

/// `1 message`, `2 messages`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
