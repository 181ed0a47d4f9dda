//! A valid number, and its complete form, which is the key that tells senders apart.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::digits::{Dialled, DigitString};
use super::plans::{InvalidValue, Plan, Prefix};

const POWERS_OF_TEN: [u64; 20] = {
    let (mut powers, mut exponent) = ([1; 20], 1);
    while exponent < powers.len() {
        powers[exponent] = 10 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// Country, area and local number, joined: 5 to 15 digits, the first not `0`.
///
/// Two numbers are the same sender exactly when their complete forms are equal. This is the type to store. Its text
/// reads back unchanged through [`FromStr`], which applies no reading, and the feature `serde` stores it as that text.
/// Forms are ordered by their value as integers.
///
/// ```
/// use tallygram::phone::CompleteForm;
///
/// let rome: CompleteForm = "390669881234".parse()?;
/// assert_eq!(rome.to_string(), "390669881234");
/// assert_eq!(rome.e164().parse(), Ok(rome));
/// # Ok::<(), tallygram::phone::InvalidValue>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CompleteForm(pub(crate) u64);

impl CompleteForm {
    const MIN_LEN: usize = 5;
    pub(super) const MAX_LEN: usize = 15;

    /// The international form of E.164: `+` and the digits.
    #[must_use]
    pub fn e164(self) -> String {
        format!("+{self}")
    }

    /// Whether it begins with `code` twice.
    pub(super) fn repeats(self, code: Prefix) -> bool {
        let twice = u64::from(code.0) * (POWERS_OF_TEN[code.len()] + 1);
        self.0 / POWERS_OF_TEN[self.len().saturating_sub(2 * code.len())] == twice
    }

    /// The assigned calling code that it begins with.
    pub(crate) fn calling_code(self) -> Option<Prefix> {
        self.plan().map(|(plan, _)| plan.code)
    }

    /// The plan of the assigned code that it begins with, and how many digits follow that code.
    #[inline]
    pub(crate) fn plan(self) -> Option<(&'static Plan, usize)> {
        let plan = Plan::of_first_digits(self.first_three_digits())?;
        Some((plan, self.len() - plan.code.len()))
    }

    fn first_three_digits(self) -> u64 {
        match self.len() {
            // Dividing by a constant first leaves a division of 32 bits, which is several times as fast.
            len @ 9.. => self.0 / POWERS_OF_TEN[6] / POWERS_OF_TEN[len - 9],
            len => self.0 / POWERS_OF_TEN[len.saturating_sub(3)],
        }
    }

    fn len(self) -> usize {
        // Each bit is worth a little more than 3/10 of a digit, which leaves two lengths to choose from.
        let least = (u64::BITS - self.0.leading_zeros()) as usize * 3 / 10;
        least + usize::from(self.0 >= POWERS_OF_TEN[least])
    }
}

/// Takes the digits as they stand, with or without the `+` of [`e164`](CompleteForm::e164).
impl FromStr for CompleteForm {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let digits = text.strip_prefix('+').unwrap_or(text);
        let fits = (Self::MIN_LEN..=Self::MAX_LEN).contains(&digits.len()) && !digits.starts_with(['0', '+']);
        match digits.parse() {
            Ok(value) if fits => Ok(Self(value)),
            _ => Err(InvalidValue("a complete form is 5 to 15 digits, the first not `0`, with or without a `+`")),
        }
    }
}

impl From<CompleteForm> for u64 {
    fn from(form: CompleteForm) -> Self {
        form.0
    }
}

impl fmt::Display for CompleteForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for CompleteForm {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for CompleteForm {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// A valid phone number. It knows a border between two parts only if the text fixes it.
///
/// It displays, compares and hashes as its [`CompleteForm`] does, however it was written.
///
/// ```
/// let parser = tallygram::phone::Parser::default();
/// let (divided, joined) = (parser.parse("(21)66166600")?, parser.parse("02166166600")?);
/// assert_eq!(divided, joined);
/// assert_eq!(divided.area().as_deref(), Some("21"));
/// assert_eq!(joined.area(), None); // 21 or 216
/// # Ok::<(), tallygram::phone::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub(crate) complete: CompleteForm,
    /// How many digits the country code has, if the text fixes that.
    pub(crate) country_len: Option<u8>,
    /// How many digits the area code has, if the text fixes that for this country code.
    pub(super) area_len: Option<u8>,
    /// How many digits of an exit prefix the text has between its sign, if any, and the country code.
    pub(super) exit_prefix_len: u8,
    pub(super) origin: Origin,
    pub(crate) caveat: Option<Caveat>,
    /// Whether the text goes on with an extension, which is no part of the number.
    pub(crate) has_extension: bool,
}

/// A count of digits as a [`Number`] keeps it, so that the whole is as cheap to pass on as two integers.
#[expect(clippy::cast_possible_truncation, reason = "the evaluators take at most 31 digits")]
pub(super) fn short(count: usize) -> u8 {
    count as u8
}

/// The first part that the text gives. The parts before it are filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Country,
    Area,
    Local,
}

/// A step of the evaluation that could have given another number than the one that was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Caveat {
    /// A `0` was dropped: by the contest's rules after the country code, or by the loose reading as a trunk prefix.
    ZeroDropped,
    /// The loose reading took digits without a `+` for a foreign number.
    CountryGuessed,
    /// The loose reading took digits for a national number that have the length of a local one, and no subscriber's.
    AreaMissing,
}

impl Number {
    /// `national` is the area and the local number.
    pub(super) fn new(country: DigitString, national: Dialled<'_>, area_len: Option<usize>, origin: Origin) -> Self {
        let complete = CompleteForm(country.then(national).watched_by(()).value());
        let (country_len, area_len) = (Some(short(country.len())), area_len.map(short));
        Self { complete, country_len, area_len, exit_prefix_len: 0, origin, caveat: None, has_extension: false }
    }

    /// The complete form.
    #[must_use]
    pub fn complete(&self) -> CompleteForm {
        self.complete
    }

    /// The international form of E.164: `+` and the digits of the complete form.
    #[must_use]
    pub fn e164(&self) -> String {
        self.complete.e164()
    }

    /// The main region of its calling code, such as `GB`. All of +1 is `US`, since only the code is looked at.
    #[must_use]
    pub fn region(&self) -> Option<&'static str> {
        self.complete.plan()?.0.regions.first().copied()
    }

    /// Whether its calling code is assigned and has numbers of this length. A local number that was written without
    /// its area, such as `555-0143` in the US, is not possible, even if some service's numbers are as short.
    #[must_use]
    pub fn is_possible(&self) -> bool {
        self.caveat != Some(Caveat::AreaMissing)
            && self.complete.plan().is_some_and(|(plan, len)| plan.lengths.has(len))
    }

    /// How many digits follow the country code.
    pub(super) fn national_len(&self) -> usize {
        self.complete.len() - self.country_len.map_or(0, usize::from)
    }

    /// The country code, unless the text leaves its end open.
    #[must_use]
    pub fn country(&self) -> Option<String> {
        Some(self.complete.to_string()[..self.country_len?.into()].to_owned())
    }

    /// The area code, unless the text leaves its borders open.
    #[must_use]
    pub fn area(&self) -> Option<String> {
        Some(self.complete.to_string()[self.country_len?.into()..][..self.area_len?.into()].to_owned())
    }

    /// The local number, unless the text leaves its start open.
    #[must_use]
    pub fn local(&self) -> Option<String> {
        Some(self.complete.to_string()[(self.country_len? + self.area_len?).into()..].to_owned())
    }

    pub(crate) fn country_filled_in(&self) -> bool {
        self.origin != Origin::Country
    }

    /// Whether the loose reading took digits without a `+` for a foreign number, because they have no subscriber's
    /// length in the default country. Gateways write numbers so, but a national number with a digit too many looks the same.
    #[must_use]
    pub fn country_guessed(&self) -> bool {
        self.caveat == Some(Caveat::CountryGuessed)
    }

    pub(crate) fn area_filled_in(&self) -> bool {
        self.origin == Origin::Local
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.complete == other.complete
    }
}

impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.complete.hash(state);
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.complete.fmt(f)
    }
}
