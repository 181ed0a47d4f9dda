//! A rule that an AST breaks, and the words for it.

use std::fmt;
use std::ops::Range;

use crate::diagnostic::{Code, Severity, quote};
use crate::spam::ast::word::{Number, Word, span};

/// A rule that an AST breaks, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault<'a> {
    code: Code,
    severity: Severity,
    /// The text at fault.
    pub(in crate::spam) at: &'a [u8],
    /// How far a reader must have come to see it.
    pub(in crate::spam) seen_at: &'a [u8],
    pub(in crate::spam) detail: Detail<'a>,
}

/// What there is to say beyond the code's own rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::spam) enum Detail<'a> {
    None,
    Message(&'static str),
    /// A message, and what to write under the place.
    Labelled(&'static str, &'static str),
    /// A message, and what to do.
    Advised(&'static str, &'static str),
    NoSuchPerson {
        number: Number<'a>,
        people: usize,
    },
    Thresholds(i64, i64),
}

impl<'a> Fault<'a> {
    pub(in crate::spam) fn error(code: Code, at: &'a [u8]) -> Self {
        Self { code, severity: Severity::Error, at, seen_at: at, detail: Detail::None }
    }

    pub(super) fn warning(code: Code, at: &'a [u8]) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, at) }
    }

    /// What the contest forbids, but people do: an error only if the reading is `strict`.
    pub(super) fn forbidden(strict: bool, code: Code, at: &'a [u8]) -> Self {
        if strict { Self::error(code, at) } else { Self::warning(code, at) }
    }

    pub(super) fn with(self, detail: Detail<'a>) -> Self {
        Self { detail, ..self }
    }

    /// The same fault, which a reader sees only when `word` and its gap are behind it.
    pub(super) fn seen_after(self, word: &Word<'a>) -> Self {
        Self { seen_at: &word.gap()[word.gap().len()..], ..self }
    }

    /// The kind of fault.
    #[must_use]
    pub fn code(&self) -> Code {
        self.code
    }

    /// Whether it makes the input invalid.
    #[must_use]
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Its bytes in `source`, if the part at fault was parsed from there.
    #[must_use]
    pub fn span(&self, source: impl AsRef<[u8]>) -> Option<Range<usize>> {
        span(self.at, source.as_ref())
    }
}

impl fmt::Display for Fault<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.detail {
            Detail::None | Detail::Thresholds(..) => f.write_str(self.code.rule()),
            Detail::Message(message) | Detail::Labelled(message, _) | Detail::Advised(message, _) => {
                f.write_str(message)
            }
            Detail::NoSuchPerson { number, people } => {
                write!(f, "there is no person {} in a group of {people}", quote(number.to_string()))
            }
        }
    }
}

impl std::error::Error for Fault<'_> {}
