//! Where a text stops fitting the grammar, and what should have stood there.

use std::fmt;
use std::ops::Range;

use nom::error::{ErrorKind, ParseError};
use nom::{IResult, Parser};

use super::ast::span;
use crate::diagnostic::quote;
use crate::text::{self, Class};

/// The result of every parser here.
pub type Parsed<'a, T> = IResult<&'a [u8], T, SyntaxError<'a>>;

/// What the grammar wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u64)] // As a single byte it makes every parser's result slow to copy, and a run takes 50% longer.
pub enum Expected {
    /// The count that begins a group, or the final `0`.
    Count,
    /// A friend, or the `0` that ends a list.
    Friend,
    /// A message's originator, or the `0` that ends the messages.
    Originator,
    /// A threshold.
    Threshold,
    /// An attribute.
    Attribute,
    /// A name.
    Name,
    /// The production does not begin here at all, so another one may be tried.
    Other,
}

/// A word that does not fit the grammar, or an end that comes too soon.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SyntaxError<'a> {
    /// The input from here on.
    pub(crate) rest: &'a [u8],
    pub(crate) expected: Expected,
}

impl<'a> SyntaxError<'a> {
    /// What should have stood here.
    #[must_use]
    pub fn expected(&self) -> Expected {
        self.expected
    }

    /// The word that stands here instead; empty at the end of the input.
    #[must_use]
    pub fn found(&self) -> &'a [u8] {
        text::taken(self.rest, text::skip(Class::SOLID, self.rest))
    }

    /// The bytes of that word in `source`, if that is the text which was parsed.
    #[must_use]
    pub fn span(&self, source: impl AsRef<[u8]>) -> Option<Range<usize>> {
        span(self.found(), source.as_ref())
    }
}

/// `parser`, in a place where nothing else may stand: nom's `cut`, with a name for what is missing.
pub(crate) fn expect<'a, T>(
    expected: Expected,
    mut parser: impl Parser<&'a [u8], Output = T, Error = SyntaxError<'a>>,
) -> impl FnMut(&'a [u8]) -> Parsed<'a, T> {
    move |rest| match parser.parse(rest) {
        Err(nom::Err::Error(_)) => Err(nom::Err::Failure(SyntaxError { rest, expected })),
        parsed => parsed,
    }
}

impl<'a> ParseError<&'a [u8]> for SyntaxError<'a> {
    fn from_error_kind(rest: &'a [u8], _: ErrorKind) -> Self {
        Self { rest, expected: Expected::Other }
    }

    fn append(_: &'a [u8], _: ErrorKind, inner: Self) -> Self {
        inner
    }
}

impl From<nom::Err<Self>> for SyntaxError<'_> {
    fn from(error: nom::Err<Self>) -> Self {
        match error {
            nom::Err::Error(error) | nom::Err::Failure(error) => error,
            nom::Err::Incomplete(_) => Self { rest: b"", expected: Expected::Other },
        }
    }
}

/// Lets these parsers be used among others that have nom's own error type.
impl<'a> From<SyntaxError<'a>> for nom::error::Error<&'a [u8]> {
    fn from(error: SyntaxError<'a>) -> Self {
        Self::new(error.rest, ErrorKind::Verify)
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Count => "a count of people",
            Self::Friend => "a friend or `0`",
            Self::Originator => "an originator or `0`",
            Self::Threshold => "a threshold",
            Self::Attribute => "an attribute",
            Self::Name => "a name",
            Self::Other => "something else",
        })
    }
}

impl fmt::Display for SyntaxError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rest {
            [] => write!(f, "the input ends inside a case, before {}", self.expected),
            _ => write!(f, "expected {}, found {}", self.expected, quote(self.found())),
        }
    }
}

impl fmt::Debug for SyntaxError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let found = String::from_utf8_lossy(self.found());
        f.debug_struct("SyntaxError").field("expected", &self.expected).field("found", &found).finish()
    }
}

impl std::error::Error for SyntaxError<'_> {}
