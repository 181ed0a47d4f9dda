//! A country as a user names it.

use std::fmt;
use std::str::FromStr;

use super::plans::Plan;
use super::prefix::Prefix;

/// A country, named by its calling code (`44`, `+44`) or by its ISO 3166 region in any letter case (`GB`).
///
/// ```
/// use tallygram::phone::{Country, Parser};
///
/// let britain: Country = "gb".parse()?;
/// let number = Parser::default().with_country(britain.code()).parse("020 7946 0123")?;
/// assert_eq!(number.complete().to_string(), "442079460123");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Country {
    code: Prefix,
    region: Option<&'static str>,
}

/// The text is neither a calling code nor a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidCountry;

impl Country {
    /// Its calling code. Regions that share one are read alike.
    #[must_use]
    pub fn code(self) -> Prefix {
        self.code
    }
}

impl From<Prefix> for Country {
    fn from(code: Prefix) -> Self {
        Self { code, region: None }
    }
}

impl FromStr for Country {
    type Err = InvalidCountry;

    fn from_str(text: &str) -> Result<Self, InvalidCountry> {
        let code = text.strip_prefix('+').unwrap_or(text);
        code.parse::<Prefix>().map(Self::from).or_else(|_| {
            // ISO 3166 reserves `UK` for the country that it calls `GB`.
            let name = if text.eq_ignore_ascii_case("UK") { "GB" } else { text };
            let (plan, region) = Plan::of_region(name).ok_or(InvalidCountry)?;
            Ok(Self { code: plan.code, region: Some(region) })
        })
    }
}

/// As it was named: `44` or `GB`.
impl fmt::Display for Country {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.region {
            Some(region) => f.pad(region),
            None => self.code.fmt(f),
        }
    }
}

impl fmt::Display for InvalidCountry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a country is a calling code such as 44 or +44, or a region such as GB")
    }
}

impl std::error::Error for InvalidCountry {}
