//! The grammar's error type. It is small and `Copy`, since nom makes one for each branch it tries.

use std::fmt;

use nom::error::{ErrorKind, FromExternalError, ParseError};
use nom::{IResult, Parser};

use crate::diagnostic::Code;

/// What a parser of the phone grammar gives: the rest of the input and a `T`, or a [`SyntaxError`].
pub type Parsed<'a, T> = IResult<&'a [u8], T, SyntaxError<'a>>;

/// Where the grammar could not go on, and what was missing there.
///
/// [`Parser::parse`](crate::phone::Parser::parse) looks at the whole text, and can say more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyntaxError<'a> {
    /// The rule that is broken.
    pub code: Code,
    /// The input from that place on.
    pub rest: &'a [u8],
}

/// A nom parser that gives a `T`. Most rules are values of this kind, and not functions of the input,
/// so that nom can see into them and skip building what `recognize` would throw away.
pub(super) trait Rule<'a, T>: Parser<&'a [u8], Output = T, Error = SyntaxError<'a>> {}

impl<'a, T, P: Parser<&'a [u8], Output = T, Error = SyntaxError<'a>>> Rule<'a, T> for P {}

/// nom's `cut`, with a name for the fault: `rule` must match here, and no other branch is tried.
pub(super) fn expect<'a, T>(rule: impl Rule<'a, T>, code: Code) -> impl Rule<'a, T> {
    rule.or(move |rest| Err(nom::Err::Failure(SyntaxError { code, rest })))
}

impl<'a> ParseError<&'a [u8]> for SyntaxError<'a> {
    fn from_error_kind(rest: &'a [u8], _: ErrorKind) -> Self {
        Self { code: Code::UnexpectedCharacter, rest }
    }

    fn append(_: &'a [u8], _: ErrorKind, inner: Self) -> Self {
        inner
    }
}

/// For `map_res` in a parser that shares this error type.
impl<'a, E> FromExternalError<&'a [u8], E> for SyntaxError<'a> {
    fn from_external_error(rest: &'a [u8], kind: ErrorKind, _: E) -> Self {
        Self::from_error_kind(rest, kind)
    }
}

/// For `nom::combinator::into` in a parser that has nom's own error type.
impl<'a> From<SyntaxError<'a>> for nom::error::Error<&'a [u8]> {
    fn from(error: SyntaxError<'a>) -> Self {
        Self::new(error.rest, ErrorKind::Fail)
    }
}

impl fmt::Display for SyntaxError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code.rule())
    }
}

impl std::error::Error for SyntaxError<'_> {}
