//! The leaves of the tree: slices of text that the grammar has recognised.

use std::fmt;
use std::ops::Range;

use crate::text::{self, Class};

macro_rules! leaves {
    ($($(#[$attribute:meta])* $name:ident)*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $name<'a>(pub(in crate::phone) &'a [u8]);

        impl<'a> $name<'a> {
            /// The text, as it was written.
            #[must_use]
            pub fn as_str(&self) -> &'a str {
                // The grammar takes whole characters only.
                str::from_utf8(self.0).unwrap_or_default()
            }

            /// Its bytes within `input`, which must be the text that it was parsed from.
            #[must_use]
            pub fn span_in(&self, input: &(impl AsRef<[u8]> + ?Sized)) -> Range<usize> {
                text::span_of(input.as_ref(), self.0)
            }
        }

        impl fmt::Display for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.as_str()).finish()
            }
        }
    )*};
}

leaves! {
    /// Groups of digits in any script, and the separators between them: `555-0101`.
    Digits

    /// Spaces, invisible marks, dashes, dots and slashes; or nothing, which is the default.
    #[derive(Default)]
    Separator

    /// `+` or `00`, and the separator after it.
    Sign

    /// `(`, and the separator after it.
    Opening

    /// `)`, and the separators on both sides of it.
    Closing

    /// A channel's prefix, such as `tel:`, and the blanks after it.
    Scheme

    /// `@s.whatsapp.net`, which makes an address of an international number.
    Domain

    /// One of the marks that make a spreadsheet's cell text, and the blanks after it.
    TextMark
}

impl<'a> Sign<'a> {
    /// Whether it is `+`, and not `00`.
    #[must_use]
    pub fn is_plus(&self) -> bool {
        text::one::<()>(Class::PLUS, self.0).is_ok()
    }

    /// What stands after the sign.
    #[must_use]
    pub fn separator(&self) -> Separator<'a> {
        let rest = after_first(self.0);
        Separator(if self.is_plus() { rest } else { after_first(text::skip(Class::SEPARATOR, rest)) })
    }
}

impl<'a> Opening<'a> {
    /// What stands after the parenthesis.
    #[must_use]
    pub fn inside(&self) -> Separator<'a> {
        Separator(after_first(self.0))
    }
}

impl<'a> Closing<'a> {
    /// What stands before the parenthesis.
    #[must_use]
    pub fn inside(&self) -> Separator<'a> {
        Separator(text::taken(self.0, text::skip(Class::SEPARATOR, self.0)))
    }

    /// What stands after the parenthesis.
    #[must_use]
    pub fn outside(&self) -> Separator<'a> {
        Separator(after_first(text::skip(Class::SEPARATOR, self.0)))
    }
}

fn after_first(text: &[u8]) -> &[u8] {
    text::one::<()>(Class::SOLID, text).map_or(text, |(rest, _)| rest)
}
