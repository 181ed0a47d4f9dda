//! The result for one number, and what is gathered from many for the warnings about a whole input.

use std::fmt;

use super::fault::{CheckFault, NAMES_A_FILE};
use crate::app::findings::Findings;
use crate::app::occurrences::Occurrences;
use crate::app::time::{Likeness, likeness};
use crate::diagnostic::{Diagnostic, Spot};
use crate::phone::fault::{self, AmbiguousCountries, PhoneFault};
use crate::phone::{Number, Parser, Prefix, Reading};

/// One number of an input. Its diagnostics are made only when they are asked for.
pub struct Checked<'a> {
    written: &'a [u8],
    phones: Parser,
    /// What the reading makes of the text.
    number: Option<Number>,
    /// Whether there is a number, and it is possible where that is required.
    is_valid: bool,
    /// Whether the text is invalid, and is the name of a file.
    pub(super) names_file: bool,
    /// Finds the place of a slice of `written`.
    locate: &'a dyn Fn(&[u8]) -> Spot,
}

impl<'a> Checked<'a> {
    pub(super) fn new(written: &'a [u8], phones: Parser, possible: bool, locate: &'a dyn Fn(&[u8]) -> Spot) -> Self {
        let number = phones.number(written);
        let is_valid = number.as_ref().is_some_and(|number| !possible || number.is_possible());
        Self { written, phones, number, is_valid, names_file: false, locate }
    }

    /// The text, without the spaces around it.
    #[must_use]
    pub fn written(&self) -> &'a [u8] {
        self.written
    }

    /// Whether it is a valid number.
    #[must_use]
    pub fn is_valid(&self) -> bool {
        self.is_valid
    }

    /// The number.
    ///
    /// # Errors
    ///
    /// Why it is invalid, where, and what to write instead.
    pub fn number(&self) -> Result<Number, Diagnostic> {
        self.number.filter(|_| self.is_valid).ok_or_else(|| self.error())
    }

    #[cold]
    fn error(&self) -> Diagnostic {
        let error = match self.number {
            Some(number) => PhoneFault::impossible(&self.phones, self.written, number).diagnostic(self.spot()),
            None => fault::invalid(&self.phones, self.written, self.locate),
        };
        if self.names_file { error.with_help(NAMES_A_FILE) } else { error }
    }

    /// Why the number may not be the one that was meant.
    ///
    /// | reading | warns if |
    /// |---|---|
    /// | strict | the country code could also end elsewhere; the input's findings count all such numbers |
    /// | default | the loose reading gives another number |
    /// | loose | the country is a guess, the area is missing, or the text looks like a date |
    #[must_use]
    pub fn warning(&self) -> Option<Diagnostic> {
        if self.phones.reading() == Reading::Strict {
            return fault::ambiguous(&self.phones, self.written, self.locate);
        }
        let number = self.number.filter(|_| self.is_valid)?;
        if self.phones.reading() == Reading::Loose && is_date(self.written) {
            return Some(CheckFault::LooksLikeDate.warning(self.spot()));
        }
        PhoneFault::doubt(&self.phones, self.written, number).map(|doubt| doubt.warning(self.spot()))
    }

    fn spot(&self) -> Spot {
        (self.locate)(self.written)
    }
}

impl fmt::Debug for Checked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = String::from_utf8_lossy(self.written);
        f.debug_struct("Checked").field("written", &written).field("valid", &self.is_valid).finish_non_exhaustive()
    }
}

/// Whether `text` is a date with its year in full. That earns only a warning, since eight digits can be grouped so.
fn is_date(text: &[u8]) -> bool {
    let groups = || text.split(|byte| b"/.-".contains(byte)).map(<[u8]>::len);
    text.len() <= "2026-05-12".len()
        && groups().count() == 3
        && groups().any(|length| length == 4)
        && likeness(text) == Likeness::Date
}

/// What many numbers show together.
#[derive(Debug, Default)]
pub(super) struct Summary {
    /// The country that numbers without one are given, if nobody named it and that deserves a warning.
    assumed_country: Option<Prefix>,
    in_table: bool,
    pub numbers: u64,
    pub invalid: u64,
    ambiguous: AmbiguousCountries,
    /// The numbers that were completed with the assumed country.
    assumed: Occurrences,
    /// How many of the others are from that country, and how many from another.
    at_home: u64,
    abroad: u64,
}

impl Summary {
    /// For a list. Under the contest's readings its country 98 is a rule, and not an assumption.
    pub fn of_list(phones: Parser) -> Self {
        let is_assumed = phones.country_is_assumed() && phones.reading() == Reading::Loose;
        Self { assumed_country: is_assumed.then(|| phones.country()), ..Self::default() }
    }

    /// For a table, whose rows may each name a country in place of that of `phones`.
    pub fn of_table(phones: Parser) -> Self {
        Self {
            assumed_country: phones.country_is_assumed().then(|| phones.country()),
            in_table: true,
            ..Self::default()
        }
    }

    pub fn add(&mut self, checked: &Checked<'_>) {
        self.numbers += 1;
        self.invalid += u64::from(!checked.is_valid);
        self.ambiguous.check(&checked.phones, checked.written, checked.locate);
        let Some(country) = self.assumed_country else { return };
        match checked.number.filter(|_| checked.is_valid) {
            Some(number) if number.country_filled_in() && checked.phones.country_is_assumed() => {
                self.assumed.add(|| checked.spot());
            }
            Some(number) if number.complete().starts_with(country) => self.at_home += 1,
            Some(_) => self.abroad += 1,
            None => {}
        }
    }

    /// Adds the summary of a later piece of the input.
    pub fn merge(&mut self, later: Self) {
        self.numbers += later.numbers;
        self.invalid += later.invalid;
        self.ambiguous.merge(later.ambiguous);
        self.assumed.merge(later.assumed);
        self.at_home += later.at_home;
        self.abroad += later.abroad;
    }

    /// Gives the warnings to `findings`. The assumed country is not doubted if most numbers that state one agree with it.
    pub fn report(self, findings: &mut Findings) {
        if let Some(warning) = self.ambiguous.warning() {
            findings.warn_once(warning);
        }
        if let (Some(country), Some((count, spot))) = (self.assumed_country, self.assumed.found())
            && self.abroad >= self.at_home
        {
            findings.warn_once(CheckFault::AssumedCountry { count, country, in_table: self.in_table }.warning(spot));
        }
    }
}
