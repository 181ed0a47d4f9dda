//! A valid number, and the key that tells senders apart.

use std::fmt;

use super::digits::Digits;

/// Country, area and local number, joined: at most 15 digits, the first not `0`.
///
/// Two numbers are the same sender exactly when their complete forms are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CompleteForm(pub(crate) u64);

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
    pub(super) digits: Digits,
    /// How many digits the country code has, if that is fixed.
    pub(super) country: Option<u32>,
    /// How many digits the area code has, if that is fixed once the country's are.
    pub(super) area: Option<u32>,
    pub(super) written: Written,
}

/// The first part that the text gives; those before it are filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Written {
    Country,
    Area,
    Local,
}

impl Number {
    /// The complete form.
    #[must_use]
    #[inline(always)]
    pub fn complete(&self) -> CompleteForm {
        CompleteForm(self.digits.value())
    }

    /// The country code, unless the text leaves its end open.
    #[must_use]
    pub fn country(&self) -> Option<String> {
        Some(self.digits.take(self.country?).to_string())
    }

    /// The area code, unless the text leaves its borders open.
    #[must_use]
    pub fn area(&self) -> Option<String> {
        Some(self.digits.skip(self.country?).take(self.area?).to_string())
    }

    /// The local number, unless the text leaves its start open.
    #[must_use]
    pub fn local(&self) -> Option<String> {
        Some(self.digits.skip(self.country? + self.area?).to_string())
    }

    /// Whether the country code is the default one, because none was written.
    #[must_use]
    pub fn country_filled_in(&self) -> bool {
        self.written != Written::Country
    }

    /// Whether the area code is the default one, because none was written.
    #[must_use]
    pub fn area_filled_in(&self) -> bool {
        self.written == Written::Local
    }
}
