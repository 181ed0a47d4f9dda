//! The result for one number.

use super::explain;
use crate::app::time::{Likeness, likeness};
use crate::diagnostic::{Code, Diagnostic, Severity, Spot};
use crate::phone::{Number, Parser, Reading};

/// One number of an input. Its diagnostics are made only when they are asked for.
pub struct Checked<'a> {
    /// The text, without the spaces around it.
    pub written: &'a [u8],
    pub(super) phones: Parser,
    /// The number, if there is one, and it is possible where that is required.
    pub(super) valid: Option<Number>,
    /// Finds the place of a slice of `written`.
    pub(super) locate: &'a dyn Fn(&[u8]) -> Spot,
}

impl<'a> Checked<'a> {
    pub(super) fn new(written: &'a [u8], phones: Parser, possible: bool, locate: &'a dyn Fn(&[u8]) -> Spot) -> Self {
        let valid = phones.number(written).filter(|number| !possible || number.is_possible());
        Self { written, phones, valid, locate }
    }

    /// The number.
    ///
    /// # Errors
    ///
    /// Why it is invalid, where, and what to write instead.
    pub fn number(&self) -> Result<Number, Diagnostic> {
        self.valid.ok_or_else(|| match self.phones.number(self.written) {
            Some(number) => explain::impossible(&self.phones, self.written, number, self.spot()),
            None => explain::invalid(&self.phones, self.written, self.locate),
        })
    }

    /// Why the number may not be the one that was meant.
    ///
    /// | reading | warns if |
    /// |---|---|
    /// | strict | never; the input's findings count the numbers whose country code could also end elsewhere |
    /// | default | the loose reading gives another number |
    /// | loose | the country is a guess, the area is missing, or the text looks like a date |
    #[must_use]
    pub fn warning(&self) -> Option<Diagnostic> {
        let number = self.valid?;
        let doubt = if self.phones.reading() == Reading::Loose && is_date(self.written) {
            Code::OtherFormat
                .at(self.spot())
                .with_message("this is read as a phone number, but looks like a date")
                .with_label("a date?")
                .with_note("the loose reading allows dots, slashes and dashes between any digits")
        } else {
            explain::doubt(&self.phones, self.written, number, self.locate)?
        };
        Some(doubt.with_severity(Severity::Warning))
    }

    pub(super) fn spot(&self) -> Spot {
        (self.locate)(self.written)
    }
}

/// Whether `text` is a date with its year in full. That earns only a warning, since eight digits can be grouped so.
fn is_date(text: &[u8]) -> bool {
    let groups = || text.split(|byte| b"/.-".contains(byte));
    text.len() <= "2026-05-12".len()
        && groups().count() == 3
        && groups().any(|group| group.len() == 4)
        && likeness(text) == Likeness::Date
}
