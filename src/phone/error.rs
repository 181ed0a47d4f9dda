//! Why a text is not a phone number.

use std::fmt;
use std::ops::Range;

use crate::diagnostic::Code;

/// Why a text is not a phone number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: Code,
    span: Range<usize>,
}

impl Error {
    pub(super) fn new(code: Code, span: Range<usize>) -> Self {
        Self { code, span }
    }

    /// The rule that is broken.
    #[must_use]
    pub fn code(&self) -> Code {
        self.code
    }

    /// The bytes of the text that break it; empty where something is missing.
    #[must_use]
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code.rule())
    }
}

impl std::error::Error for Error {}
