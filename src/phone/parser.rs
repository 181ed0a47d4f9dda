//! The way in: a reading and the defaults, applied to text.

use std::fmt;
use std::str::FromStr;

use super::ast::Shape;
use super::digits::Digits;
use super::resolve::Miss;
use super::stop::Stop;
use super::{Error, Number, correct, explain, grammar, loose, resolve};
use crate::diagnostic::Code;

/// The longest text that is looked at, so that counts of digits cannot overflow.
const LONGEST: usize = 1 << 24;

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

/// A country or area code: 1 to 3 digits, the first not `0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prefix(Digits);

/// The text is not a country or area code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidPrefix;

impl FromStr for Prefix {
    type Err = InvalidPrefix;

    fn from_str(text: &str) -> Result<Self, InvalidPrefix> {
        match text.as_bytes() {
            digits @ [b'1'..=b'9', ..] if digits.len() <= 3 && digits.iter().all(u8::is_ascii_digit) => {
                Ok(Self(Digits::literal(digits)))
            }
            _ => Err(InvalidPrefix),
        }
    }
}

impl fmt::Display for InvalidPrefix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a country or area code is 1 to 3 digits, with no `+` or `0` before them")
    }
}

impl std::error::Error for InvalidPrefix {}

/// Reads phone numbers. By default: the default reading, country 98 and area 21.
#[derive(Clone, Copy, Debug)]
pub struct Parser {
    pub(super) reading: Reading,
    pub(super) country: Digits,
    area: Option<Digits>,
    /// Whether bare digits begin with a calling code, as in some gateways' exports.
    pub(crate) always_international: bool,
}

const HOME_COUNTRY: Digits = Digits::literal(b"98");
const HOME_AREA: Digits = Digits::literal(b"21");

impl Default for Parser {
    fn default() -> Self {
        Self { reading: Reading::Default, country: HOME_COUNTRY, area: None, always_international: false }
    }
}

impl Parser {
    /// With another reading.
    #[must_use]
    pub fn with_reading(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }

    /// With another default country. Only country 98 comes with a default area.
    #[must_use]
    pub fn with_country(self, country: Prefix) -> Self {
        Self { country: country.0, ..self }
    }

    /// With this default area.
    #[must_use]
    pub fn with_area(self, area: Prefix) -> Self {
        Self { area: Some(area.0), ..self }
    }

    /// The reading in force.
    #[must_use]
    #[inline(always)]
    pub fn reading(&self) -> Reading {
        self.reading
    }

    /// Reads one number. A valid one costs no allocation.
    ///
    /// # Errors
    ///
    /// The rule that `text` breaks, and where.
    pub fn parse(&self, text: impl AsRef<[u8]>) -> Result<Number, Error> {
        let text = text.as_ref();
        self.read(text).map_err(|stop| explain::explain(self, text, stop))
    }

    /// A valid spelling of the invalid `text`, where there is just one thing it can mean.
    #[must_use]
    pub fn correction(&self, text: impl AsRef<[u8]>) -> Option<String> {
        correct::correction(self, text.as_ref())
    }

    /// The number, at no cost for explaining if there is none.
    pub(crate) fn number(&self, text: &[u8]) -> Option<Number> {
        self.resolve(&self.shape(text).ok()?).ok()
    }

    fn read<'a>(&self, text: &'a [u8]) -> Result<Number, Stop<'a>> {
        let shape = self.shape(text)?;
        self.resolve(&shape).map_err(|miss| miss.locate(&shape))
    }

    /// The shape of a text that is one number and nothing else.
    #[inline(always)]
    pub(super) fn shape<'a>(&self, text: &'a [u8]) -> Result<Shape<'a>, Stop<'a>> {
        if text.len() > LONGEST {
            return Err(Stop { code: Code::NumberTooLong, at: text });
        }
        match grammar::number(self.reading, text) {
            Ok(([], shape)) => Ok(shape),
            Ok((rest, _)) => Err(Stop { code: Code::UnexpectedCharacter, at: &rest[..0] }),
            Err(nom::Err::Error(stop) | nom::Err::Failure(stop)) => Err(stop),
            Err(nom::Err::Incomplete(_)) => Err(Stop { code: Code::EmptyNumber, at: text }),
        }
    }

    #[inline(always)]
    pub(crate) fn resolve(&self, shape: &Shape<'_>) -> Result<Number, Miss> {
        match self.reading {
            Reading::Strict | Reading::Default => resolve::by_rules(self, shape),
            Reading::Loose => loose::by_table(self, shape),
        }
    }

    #[inline(always)]
    pub(super) fn area(&self) -> Option<Digits> {
        self.area.or((self.country == HOME_COUNTRY).then_some(HOME_AREA))
    }
}
