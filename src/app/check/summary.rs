//! What many numbers show together, for the warnings about a whole input.

use super::checked::Checked;
use super::explain::AmbiguousCountries;
use crate::app::findings::Findings;
use crate::app::occurrences::Occurrences;
use crate::diagnostic::{Code, pluralize};
use crate::phone::{CompleteForm, Parser, Prefix};

#[derive(Debug, Default)]
pub(super) struct Summary {
    pub numbers: u64,
    pub invalid: u64,
    ambiguous: AmbiguousCountries,
    /// The numbers that were completed with a country that nobody named.
    assumed: Occurrences,
    /// How many of the other valid ones are from that country.
    at_home: u64,
}

impl Summary {
    pub fn add(&mut self, checked: &Checked<'_>) {
        self.numbers += 1;
        self.ambiguous.check(&checked.phones, checked.written, checked.locate);
        match checked.valid {
            None => self.invalid += 1,
            Some(number) if number.country_filled_in() && checked.phones.country_is_assumed() => {
                self.assumed.add(|| checked.spot());
            }
            Some(number) => self.at_home += u64::from(number.complete().starts_with(Parser::default().country())),
        }
    }

    /// Adds the summary of a later piece of the input.
    pub fn merge(&mut self, later: Self) {
        self.numbers += later.numbers;
        self.invalid += later.invalid;
        self.ambiguous.merge(later.ambiguous);
        self.assumed.merge(later.assumed);
        self.at_home += later.at_home;
    }

    /// Gives the warnings to `findings`. The assumed country earns one only if there is a `country_help` for it, and
    /// not if most numbers that state a country agree with it.
    pub fn report(self, country_help: Option<&str>, findings: &mut Findings) {
        if let Some(warning) = self.ambiguous.warning() {
            findings.warn_once(warning);
        }
        let (Some(help), Some((count, spot))) = (country_help, self.assumed.found()) else { return };
        let abroad = self.numbers - self.invalid - count - self.at_home;
        if abroad >= self.at_home {
            let (numbers, country) = (pluralize(count, "number"), Parser::default().country());
            let warning = Code::AssumedCountry
                .at(spot)
                .with_message(format!("{numbers} had no country, and got {country}"))
                .with_note("numbers without a country are taken as Iranian")
                .with_help(help);
            findings.warn_once(warning);
        }
    }
}

impl CompleteForm {
    /// Whether its first digits are those of `code`.
    pub(crate) fn starts_with(self, code: Prefix) -> bool {
        self.first_digits(code.len()) == u64::from(u16::from(code))
    }
}
