//! The setting `--country`.

use std::fmt;
use std::str::FromStr;

use crate::phone::{self, Country, InvalidValue};

/// The country of numbers that have none: parsed as a [`Country`] is, or from `none`.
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
        if text.eq_ignore_ascii_case("none") { Ok(Self::None) } else { text.parse().map(Self::Named) }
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
