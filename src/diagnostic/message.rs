//! One error or warning about the input.

use std::fmt;

use super::code::Code;
use super::spot::Spot;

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
pub struct Diagnostic(Box<Inner>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Inner {
    severity: Severity,
    code: Code,
    spot: Spot,
    wording: Wording,
}

/// All the words of a diagnostic, for drawing it. An option is spelt as its flag: `--time-zone`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wording {
    /// What is wrong, in one line.
    pub message: String,
    /// What to write under the fault.
    pub label: String,
    /// A second place that takes part in the fault, with its label.
    pub related: Option<(Spot, String)>,
    /// The rule, or more particulars.
    pub note: Option<String>,
    /// What to do about it.
    pub help: Option<String>,
}

impl Code {
    /// An error of this kind at `spot`, in the catalogue's words.
    pub(crate) fn at(self, spot: Spot) -> Diagnostic {
        Diagnostic::new(self, spot)
    }
}

impl Diagnostic {
    /// An error in the catalogue's words.
    pub(crate) fn new(code: Code, spot: Spot) -> Self {
        let wording = Wording { message: code.rule().into(), label: code.label().into(), ..Wording::default() };
        Self(Box::new(Inner { severity: Severity::Error, code, spot, wording }))
    }

    /// Puts the particulars in the headline, and the rule in a note.
    pub(crate) fn with_message(mut self, message: impl Into<String>) -> Self {
        self.0.wording.message = message.into();
        let rule = self.0.code.rule();
        self.with_note(rule)
    }

    pub(crate) fn with_label(mut self, label: impl Into<String>) -> Self {
        self.0.wording.label = label.into();
        self
    }

    pub(crate) fn with_related(mut self, spot: Spot, label: impl Into<String>) -> Self {
        self.0.wording.related = Some((spot, label.into()));
        self
    }

    pub(crate) fn with_note(mut self, note: impl Into<String>) -> Self {
        self.0.wording.note = Some(note.into());
        self
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        self.with_optional_help(help.into())
    }

    pub(crate) fn with_optional_help(mut self, help: impl Into<Option<String>>) -> Self {
        self.0.wording.help = help.into();
        self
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
        &self.0.wording.message
    }

    /// Where the fault is.
    #[must_use]
    pub fn spot(&self) -> &Spot {
        &self.0.spot
    }

    /// What to do about it, where that is known.
    #[must_use]
    pub fn help(&self) -> Option<&str> {
        self.0.wording.help.as_deref()
    }

    /// All its words, as a command line shows them.
    #[must_use]
    pub fn wording(&self) -> &Wording {
        &self.0.wording
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Inner { spot, code, .. } = &*self.0;
        write!(f, "{}:{}:{}: {} [{code}]", spot.file, spot.line, spot.column, self.message())
    }
}

impl std::error::Error for Diagnostic {}
