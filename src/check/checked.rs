//! The verdict on one number.

use std::fmt;

use super::date;
use crate::diagnostic::{Diagnostic, Spot};
use crate::phone::{Number, Parser, Reading, fault};

/// One number of an input. Its diagnostics are made only when they are asked for.
pub struct Checked<'a> {
    written: &'a [u8],
    phones: Parser,
    /// What the reading makes of it, and whether that is valid.
    parsed: Option<(Number, bool)>,
    /// Finds the place of a slice of `written`.
    locate: &'a dyn Fn(&[u8]) -> Spot,
}

impl<'a> Checked<'a> {
    pub(super) fn new(written: &'a [u8], phones: Parser, possible: bool, locate: &'a dyn Fn(&[u8]) -> Spot) -> Self {
        let parsed = phones.number(written).map(|number| (number, !possible || number.is_possible()));
        Self { written, phones, parsed, locate }
    }

    /// The text, without the spaces around it.
    #[must_use]
    pub fn written(&self) -> &'a [u8] {
        self.written
    }

    /// Whether it is a valid number.
    #[must_use]
    pub fn is_valid(&self) -> bool {
        matches!(self.parsed, Some((_, true)))
    }

    /// The number.
    ///
    /// # Errors
    ///
    /// Why it is invalid, where, and what to write instead.
    pub fn number(&self) -> Result<Number, Diagnostic> {
        match self.parsed {
            Some((number, true)) => Ok(number),
            Some((number, false)) => {
                Err(fault::impossible(&self.phones, self.written, &number, (self.locate)(self.written)))
            }
            None => Err(fault::invalid(&self.phones, self.written, self.locate)),
        }
    }

    /// Why the number may not be the one that was meant. Under the strict reading, its country code could
    /// also end elsewhere; under the default one, the loose one gives another; under that, it looks like a date.
    #[must_use]
    pub fn warning(&self) -> Option<Diagnostic> {
        match (self.phones.reading(), &self.parsed) {
            (Reading::Strict, _) => fault::ambiguous(&self.phones, self.written, self.locate),
            (Reading::Default, Some((number, true))) => fault::misread(&self.phones, self.written, number, self.locate),
            (Reading::Loose, Some((_, true))) => date::lookalike(self.written, self.locate),
            _ => None,
        }
    }
}

impl fmt::Debug for Checked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = String::from_utf8_lossy(self.written);
        f.debug_struct("Checked").field("written", &written).field("valid", &self.is_valid()).finish_non_exhaustive()
    }
}
