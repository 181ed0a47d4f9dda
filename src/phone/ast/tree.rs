//! The nodes of the tree, and then its leaves. Fields stand in the order of the text.

use std::fmt;
use std::ops::Range;

use crate::phone::digits::DigitString;
use crate::text::{self, Class};

/// All of a cell, line or argument that holds one number: the number, and what surrounds it.
///
/// [`tokens`](Self::tokens) shows what surrounds it. To build one, start [`from`](From) a [`Number`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field<'a> {
    pub(in crate::phone) before: Separator<'a>,
    /// The `'` or `="` by which a spreadsheet marks a cell as text, and the blanks after it.
    pub(in crate::phone) text_mark: Option<&'a [u8]>,
    /// A channel's prefix, such as `tel:`, and the blanks after it.
    pub(in crate::phone) scheme: Option<&'a [u8]>,
    /// The number itself.
    pub number: Number<'a>,
    /// `@s.whatsapp.net` or `@c.us`, which make a chat address of an international number.
    pub(in crate::phone) domain: Option<&'a [u8]>,
    /// The extension that is dialled once the number answers.
    pub extension: Option<Extension<'a>>,
    pub(in crate::phone) after: Separator<'a>,
    /// The `"` that ends a formula, and the blanks after it.
    pub(in crate::phone) closing_quote: Option<&'a [u8]>,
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
        let (before, after) = (Separator::default(), Separator::default());
        Self {
            before,
            text_mark: None,
            scheme: None,
            number,
            domain: None,
            extension: None,
            after,
            closing_quote: None,
        }
    }
}

impl Number<'_> {
    /// Whether one dot, and nothing else that can be seen, stands between the digits.
    pub(in crate::phone) fn has_decimal_point(&self) -> bool {
        let (Self::Unsigned(Parts::Joined(digits))
        | Self::Signed { parts: Parts::Joined(digits), .. }
        | Self::CountryInParentheses { parts: Some(Parts::Joined(digits)), .. }) = self
        else {
            return false;
        };
        digits.separators.all.and(Class::VISIBLE_SEPARATOR) == Class::DOT_OR_SLASH
            && !digits.separators.repeated.is(Class::DOT_OR_SLASH)
            && digits.string.separator_count() == 1
            && digits.text.contains(&b'.')
    }
}

impl Parts<'_> {
    /// All the digits. What stands next to a parenthesis does not count as a separator between them.
    pub(in crate::phone) fn digits(&self) -> DigitString {
        match self {
            Self::Joined(all) => all.string,
            Self::Divided { country: None, area, local } => area.digits.string.then(local.string),
            Self::Divided { country: Some(country), area, local } => {
                country.digits.string.then(area.digits.string).then(local.string)
            }
        }
    }

    /// Which of the [`digits`](Self::digits) stand in parentheses. The range is empty if none do.
    pub(in crate::phone) fn area_range(&self) -> Range<usize> {
        let Self::Divided { country, area, .. } = self else { return 0..0 };
        let start = country.as_ref().map_or(0, |country| country.digits.string.len());
        start..start + area.digits.string.len()
    }
}

/// Groups of digits in any script, and the separators between them: `555-0101`.
///
/// Besides its text it holds what the grammar saw in it, so that no later step reads the text again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Digits<'a> {
    pub(in crate::phone) text: &'a [u8],
    pub(crate) string: DigitString,
    pub(in crate::phone) separators: SeparatorKinds,
}

/// The kinds of character that some separators are made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::phone) struct SeparatorKinds {
    /// Those that occur at all.
    pub all: Class,
    /// Those that occur twice in one separator, as the dash does in `66--16`.
    pub repeated: Class,
}

impl SeparatorKinds {
    /// With one more character in the same separator.
    pub fn push(self, class: Class) -> Self {
        Self { all: self.all.or(class), repeated: self.repeated.or(self.all.and(class)) }
    }

    /// With the kinds of another separator.
    pub fn union(self, other: Self) -> Self {
        Self { all: self.all.or(other.all), repeated: self.repeated.or(other.repeated) }
    }
}

/// Gives a leaf the methods that show its text.
macro_rules! show_text {
    ($name:ident) => {
        impl<'a> $name<'a> {
            /// The text, as it was written.
            #[must_use]
            pub fn as_str(&self) -> &'a str {
                // The grammar takes whole characters only.
                str::from_utf8(self.text).unwrap_or_default()
            }

            /// Its bytes within `input`, which must be the text that it was parsed from.
            #[must_use]
            pub fn span_in(&self, input: &(impl AsRef<[u8]> + ?Sized)) -> Range<usize> {
                text::span_of(input.as_ref(), self.text)
            }
        }

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.as_str()).finish()
            }
        }
    };
}

show_text!(Digits);

/// Declares the leaves that hold nothing but their text.
macro_rules! text_leaves {
    ($($(#[$attribute:meta])* $name:ident)*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $name<'a> {
            pub(in crate::phone) text: &'a [u8],
        }

        impl<'a> $name<'a> {
            pub(in crate::phone) fn new(text: &'a [u8]) -> Self {
                Self { text }
            }
        }

        show_text!($name);
    )*};
}

text_leaves! {
    /// Spaces, invisible marks, dashes, dots and slashes; or nothing, which is the default.
    #[derive(Default)]
    Separator

    /// `+` or `00`, and the separator after it.
    Sign

    /// `(`, and the separator after it.
    Opening

    /// `)`, and the separators on both sides of it.
    Closing

    /// ` x204`, `, ext. 204`, `;ext=204` or `#204`: all from the end of the number to the extension's last digit.
    Extension
}

impl Extension<'_> {
    /// Its digits in ASCII, with any leading zeros.
    #[must_use]
    pub fn digits(&self) -> String {
        text::plain(self.as_str()).filter(char::is_ascii_digit).collect()
    }
}

impl<'a> Sign<'a> {
    /// Whether it is `+`, and not `00`.
    #[must_use]
    pub fn is_plus(&self) -> bool {
        text::one::<()>(Class::PLUS, self.text).is_ok()
    }

    /// What stands after the sign.
    pub(in crate::phone) fn separator(&self) -> Separator<'a> {
        let rest = after_first(self.text);
        Separator::new(if self.is_plus() { rest } else { after_first(text::skip(Class::SEPARATOR, rest)) })
    }
}

impl<'a> Opening<'a> {
    /// What stands after the parenthesis.
    pub(in crate::phone) fn inside(&self) -> Separator<'a> {
        Separator::new(after_first(self.text))
    }
}

impl<'a> Closing<'a> {
    /// What stands before the parenthesis.
    pub(in crate::phone) fn inside(&self) -> Separator<'a> {
        Separator::new(text::taken(self.text, text::skip(Class::SEPARATOR, self.text)))
    }

    /// What stands after the parenthesis.
    pub(in crate::phone) fn outside(&self) -> Separator<'a> {
        Separator::new(after_first(text::skip(Class::SEPARATOR, self.text)))
    }
}

/// `text` without its first character.
fn after_first(text: &[u8]) -> &[u8] {
    text::one::<()>(Class::SOLID, text).map_or(text, |(rest, _)| rest)
}
