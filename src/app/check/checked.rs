//! The result for one number.

use super::explain;
use super::options::Options;
use super::range::NumberRange;
use super::verdict::{Objection, range, verdict};
use crate::diagnostic::{Diagnostic, Spot};
use crate::phone::{Number, Parser, grammar};

/// One number of an input. Its diagnostic is made only when it is asked for.
pub struct Checked<'a> {
    /// The text, without the spaces around it.
    pub written: &'a [u8],
    /// The range of a valid number, if the options [ask for it](Options::ranges).
    pub range: Option<NumberRange>,
    pub(crate) phones: Parser,
    pub(super) verdict: Result<Number, Objection>,
    /// Finds the place of a slice of `written`.
    pub(super) locate: &'a dyn Fn(&[u8]) -> Spot,
}

impl<'a> Checked<'a> {
    /// `number` is what the parser of the options, taking extensions, makes of the text.
    #[inline(always)] // With the verdict, this saves copying the result twice.
    pub(super) fn new(
        written: &'a [u8],
        number: Option<Number>,
        options: &Options,
        locate: &'a dyn Fn(&[u8]) -> Spot,
    ) -> Self {
        let phones = options.phones.with_extensions(true);
        let verdict = verdict(&phones, written, number, options.possible || options.assigned);
        let mut checked = Self { written, range: None, phones, verdict, locate };
        if (options.ranges || options.assigned)
            && let Ok(number) = checked.verdict
        {
            match range(number, options.assigned) {
                Ok(range) => checked.range = Some(range),
                Err(objection) => checked.verdict = Err(objection),
            }
        }
        checked
    }

    /// The number.
    ///
    /// # Errors
    ///
    /// Why it is invalid, where, and what to write instead.
    #[inline]
    pub fn number(&self) -> Result<Number, Diagnostic> {
        self.verdict.map_err(|objection| explain::objection(objection, &self.phones, self.written, self.locate))
    }

    /// The digits of a valid number's extension, if it has one.
    #[inline(always)] // Most numbers have none, and need no call.
    #[must_use]
    pub fn extension(&self) -> Option<String> {
        if !self.verdict.is_ok_and(|number| number.has_extension) {
            return None;
        }
        Some(grammar::field(self.written).ok()?.1.extension?.digits())
    }
}
