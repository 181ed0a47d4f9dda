//! A country or area code.

use std::fmt;
use std::str::FromStr;

/// A country or area code: 1 to 3 digits, the first not `0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Prefix(pub(super) u16);

/// The text is not a country or area code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidPrefix;

impl Prefix {
    /// How many digits it has.
    pub(super) fn len(self) -> usize {
        1 + usize::from(self.0 >= 10) + usize::from(self.0 >= 100)
    }
}

impl FromStr for Prefix {
    type Err = InvalidPrefix;

    fn from_str(text: &str) -> Result<Self, InvalidPrefix> {
        match text.as_bytes() {
            [b'1'..=b'9', ..] if text.len() <= 3 => text.parse().map(Self).map_err(|_| InvalidPrefix),
            _ => Err(InvalidPrefix),
        }
    }
}

impl From<Prefix> for u16 {
    fn from(prefix: Prefix) -> Self {
        prefix.0
    }
}

impl fmt::Display for Prefix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for InvalidPrefix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a country or area code is 1 to 3 digits, with no `+` or `0` before them")
    }
}

impl std::error::Error for InvalidPrefix {}
