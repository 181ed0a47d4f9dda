//! The nodes of the tree. Fields stand in the order of the text.

use super::leaf::{Closing, Digits, Domain, Opening, Scheme, Separator, Sign, TextMark};

/// All of a cell, line or argument that holds one number: the number, and what surrounds it.
///
/// To build one, start [`from`](From) a [`Number`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field<'a> {
    /// What stands before all else.
    pub before: Separator<'a>,
    /// A spreadsheet's marks around the rest.
    pub quoting: Option<Quoting<'a>>,
    /// The channel's prefix.
    pub scheme: Option<Scheme<'a>>,
    /// The number itself.
    pub number: Number<'a>,
    /// The end of a chat address.
    pub domain: Option<Domain<'a>>,
    /// What stands after the number, and before a formula's closing quote.
    pub after: Separator<'a>,
}

/// How a spreadsheet marks a cell as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quoting<'a> {
    /// `'` or `="`.
    pub opening: TextMark<'a>,
    /// The `"` that ends a formula.
    pub closing: Option<TextMark<'a>>,
}

/// A phone number, by how it begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number<'a> {
    /// `021-555-0101`, `(21)5550101`, or a gateway's `98215550101`.
    Unsigned(Parts<'a>),
    /// `+98(21)5550101`, `0098 21 5550101`.
    Signed {
        /// `+` or `00`.
        sign: Sign<'a>,
        /// The country code and all after it.
        parts: Parts<'a>,
    },
    /// `(+98) 21 5550101`.
    CountryInParentheses {
        /// `(`.
        opening: Opening<'a>,
        /// `+` or `00`.
        sign: Sign<'a>,
        /// The country code; some people put the whole number here.
        country: Digits<'a>,
        /// `)`.
        closing: Closing<'a>,
        /// All after the country code.
        parts: Option<Parts<'a>>,
    },
}

/// Country, area and local number, as far as the syntax tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parts<'a> {
    /// `021-555-0101`: a separator may stand between two parts or inside the local number, so
    /// only lengths can tell where a part ends.
    Joined(Digits<'a>),
    /// `98(21)555-0101`: parentheses set the area apart.
    Divided {
        /// What stands before the parentheses.
        country: Option<Country<'a>>,
        /// The area code.
        area: Area<'a>,
        /// The local number.
        local: Digits<'a>,
    },
}

/// The digits before an area in parentheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Country<'a> {
    /// The country code; in a loose spelling such as `0(21)…`, a trunk prefix.
    pub digits: Digits<'a>,
    /// What stands between it and the parenthesis.
    pub separator: Separator<'a>,
}

/// An area code in parentheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area<'a> {
    /// `(`.
    pub opening: Opening<'a>,
    /// The area code; in a loose spelling such as `(021)` or `(0)`, with a trunk prefix.
    pub digits: Digits<'a>,
    /// `)`.
    pub closing: Closing<'a>,
}

impl<'a> From<Number<'a>> for Field<'a> {
    fn from(number: Number<'a>) -> Self {
        Self {
            before: Separator::default(),
            quoting: None,
            scheme: None,
            number,
            domain: None,
            after: Separator::default(),
        }
    }
}
