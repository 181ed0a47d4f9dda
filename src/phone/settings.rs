//! What a number's meaning depends on, besides its text.

use super::prefix::Prefix;

pub(super) const IRAN: Prefix = Prefix(98);
const TEHRAN: Prefix = Prefix(21);

/// How much a spelling may depart from the rules. Each reading accepts all that the one before does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reading {
    /// The rules, in ASCII, with no spaces.
    Strict,
    /// The rules, with spaces, other scripts' digits and invisible marks.
    #[default]
    Default,
    /// Numbers as people and gateways write them.
    Loose,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Settings {
    pub reading: Reading,
    pub named_country: Option<Prefix>,
    pub named_area: Option<Prefix>,
    /// Whether bare digits begin with a calling code, as in some gateways' exports.
    pub always_international: bool,
    /// Whether every number is known to be a mobile phone's.
    pub mobile_senders: bool,
}

impl Settings {
    pub fn country(self) -> Prefix {
        self.named_country.unwrap_or(IRAN)
    }

    pub fn area(self) -> Option<Prefix> {
        self.named_area.or((self.country() == IRAN).then_some(TEHRAN))
    }

    pub fn with_reading(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }
}
