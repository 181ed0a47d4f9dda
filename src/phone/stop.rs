//! Why a number was refused, at no cost: a code and a piece of the input. `explain` does the rest.

use nom::error::{ErrorKind, ParseError};

use crate::diagnostic::Code;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop<'a> {
    pub code: Code,
    /// The offending text; empty where something is missing.
    pub at: &'a [u8],
}

pub(super) type Refusal<'a> = nom::Err<Stop<'a>>;

/// A fault that no other branch of the grammar may paper over.
#[inline(always)]
pub(super) fn refuse(code: Code, at: &[u8]) -> Refusal<'_> {
    nom::Err::Failure(Stop { code, at })
}

impl<'a> ParseError<&'a [u8]> for Stop<'a> {
    #[inline(always)]
    fn from_error_kind(input: &'a [u8], _: ErrorKind) -> Self {
        Self { code: Code::UnexpectedCharacter, at: &input[..0] }
    }

    #[inline(always)]
    fn append(_: &'a [u8], _: ErrorKind, inner: Self) -> Self {
        inner
    }
}
