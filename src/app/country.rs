//! The setting `--country`, and the names of countries.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::phone::{self, Country, InvalidValue};

/// The country of numbers that have none: parsed by [`parse_country`], or from `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DefaultCountry {
    /// Every number begins with its calling code.
    None,
    Named(Country),
}

impl DefaultCountry {
    pub fn apply(self, phones: phone::Parser) -> phone::Parser {
        match self {
            Self::None => phones.without_country(),
            Self::Named(country) => phones.with_country(country.code()),
        }
    }
}

impl FromStr for DefaultCountry {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        if text.eq_ignore_ascii_case("none") { Ok(Self::None) } else { parse_country(text).map(Self::Named) }
    }
}

impl fmt::Display for DefaultCountry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Named(country) => country.fmt(f),
        }
    }
}

/// The country with this calling code, ISO 3166 code of two or three letters, or English name.
pub(crate) fn parse_country(text: &str) -> Result<Country, InvalidValue> {
    const EXPECTED: &str = "a country is a calling code such as 44, an ISO code such as GB or GBR, or an English name";
    text.parse().or_else(|_| region_named(text).unwrap_or_default().parse()).map_err(|_| InvalidValue(EXPECTED))
}

/// The two-letter code for a name or a three-letter code. Letter case, accents and punctuation do not matter.
fn region_named(name: &str) -> Option<&'static str> {
    // Lists that are sorted by name have `Korea, Republic of`.
    let (last, first) = name.split_once(',').unwrap_or((name, ""));
    let key: String = [first, last].concat().replace('&', "and").nfd().filter(|c| c.is_alphanumeric()).collect();
    // The name comes first, because the list has `Samoa` as an alias of American Samoa too.
    let country = celes::Country::from_name(&key)
        .or_else(|_| celes::Country::from_alias(&key))
        .or_else(|_| celes::Country::from_alpha3(&key));
    Some(country.ok()?.alpha2)
}
