//! A valid number, and the key that tells senders apart.

use std::fmt;

use super::plans::Plan;
use super::prefix::Prefix;

/// Ten to the power of each index.
const POWERS: [u64; 16] = {
    let (mut powers, mut index) = ([1; 16], 1);
    while index < powers.len() {
        powers[index] = 10 * powers[index - 1];
        index += 1;
    }
    powers
};

/// Country, area and local number, joined: at most 15 digits, the first not `0`.
///
/// Two numbers are the same sender exactly when their complete forms are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CompleteForm(pub(crate) u64);

impl CompleteForm {
    pub(super) fn starting(country: Prefix) -> Self {
        Self(country.0.into())
    }

    pub(super) fn of(digits: &[u8]) -> Self {
        Self(0).then(digits)
    }

    /// With these ASCII digits after it.
    pub(super) fn then(self, digits: &[u8]) -> Self {
        Self(digits.iter().fold(self.0, |form, digit| form * 10 + u64::from(digit - b'0')))
    }

    /// How many digits it has.
    pub(super) fn len(self) -> usize {
        self.0.checked_ilog10().unwrap_or(0) as usize + 1
    }

    /// Whether its first digits are those of `code`.
    #[inline]
    pub(crate) fn starts_with(self, code: Prefix) -> bool {
        let scale = POWERS[self.len().saturating_sub(code.len()) % POWERS.len()];
        self.0.wrapping_sub(u64::from(code.0) * scale) < scale
    }

    pub(super) fn then_area(self, area: Prefix) -> Self {
        Self(self.0 * 10_u64.pow(area.0.ilog10() + 1) + u64::from(area.0))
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

/// A valid phone number. It knows a border between two parts only if the text fixes it.
///
/// ```
/// let parser = tallygram::phone::Parser::default();
/// assert_eq!(parser.parse("(21)66166600")?.area().as_deref(), Some("21"));
/// assert_eq!(parser.parse("02166166600")?.area(), None); // 21 or 216
/// # Ok::<(), tallygram::phone::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub(super) complete: CompleteForm,
    /// How many digits the country code has, if that is fixed.
    pub(super) country: Option<usize>,
    /// How many digits the area code has, if that is fixed once the country's are.
    pub(super) area: Option<usize>,
    pub(super) origin: Origin,
    /// How many digits of an exit prefix the text has between its sign, if any, and the country code.
    pub(super) exit_prefix: usize,
    /// Whether the contest's rules dropped a zero after the country code.
    pub(super) lost_zero: bool,
}

/// The first part that the text gives; those before it are filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Country,
    Area,
    Local,
}

impl Number {
    pub(super) fn new(complete: CompleteForm, country: usize, area: Option<usize>, origin: Origin) -> Self {
        Self { complete, country: Some(country), area, origin, exit_prefix: 0, lost_zero: false }
    }

    /// The complete form.
    #[must_use]
    pub fn complete(&self) -> CompleteForm {
        self.complete
    }

    /// The assigned calling code that the complete form begins with. That is its
    /// [`country`](Self::country), unless the contest's rules put the border elsewhere.
    #[must_use]
    pub fn calling_code(&self) -> Option<Prefix> {
        self.plan().map(|plan| plan.code)
    }

    /// The main region of its calling code, such as `GB`. All of +1 is `US`, since only the code is looked at.
    #[must_use]
    pub fn region(&self) -> Option<&'static str> {
        self.plan()?.regions.first().copied()
    }

    /// Whether its calling code is assigned, and has numbers of this length.
    #[must_use]
    pub fn is_possible(&self) -> bool {
        self.plan().is_some_and(|plan| plan.lengths.has(self.complete.len() - plan.code.len()))
    }

    fn plan(&self) -> Option<&'static Plan> {
        let after_start = self.complete.0.checked_ilog10()?.checked_sub(2)?;
        Plan::of_start((self.complete.0 / POWERS.get(after_start as usize)?).try_into().ok()?)
    }

    /// How many digits follow the country code.
    pub(super) fn national_length(&self) -> usize {
        self.complete.len() - self.country.unwrap_or(0)
    }

    /// The country code, unless the text leaves its end open.
    #[must_use]
    pub fn country(&self) -> Option<String> {
        Some(self.complete.to_string()[..self.country?].to_owned())
    }

    /// The area code, unless the text leaves its borders open.
    #[must_use]
    pub fn area(&self) -> Option<String> {
        Some(self.complete.to_string()[self.country?..][..self.area?].to_owned())
    }

    /// The local number, unless the text leaves its start open.
    #[must_use]
    pub fn local(&self) -> Option<String> {
        Some(self.complete.to_string()[self.country? + self.area?..].to_owned())
    }

    /// Whether the country code is the default one, because none was written.
    #[must_use]
    pub fn country_filled_in(&self) -> bool {
        self.origin != Origin::Country
    }

    /// Whether the area code is the default one, because none was written.
    #[must_use]
    pub fn area_filled_in(&self) -> bool {
        self.origin == Origin::Local
    }
}
