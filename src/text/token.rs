//! nom's `one_of`, `take_while` and `take_while1`, for a [`Class`] of characters.

use std::marker::PhantomData;

use nom::error::{ErrorKind, ParseError};
use nom::{Mode, OutputMode, PResult, Parser};

use super::class::{Class, one, skip, skip_digits};

/// One character.
pub(crate) fn one_of<E>(class: Class) -> Token<E, true, false> {
    Token(class, PhantomData)
}

/// Any number of characters.
pub(crate) fn run0<E>(class: Class) -> Token<E, false, true> {
    Token(class, PhantomData)
}

/// One character or more.
pub(crate) fn run1<E>(class: Class) -> Token<E, true, true> {
    Token(class, PhantomData)
}

/// A parser that gives the text of the characters it takes.
pub(crate) struct Token<E, const REQUIRED: bool, const REPEATED: bool>(Class, PhantomData<E>);

impl<'a, E: ParseError<&'a [u8]>, const REQUIRED: bool, const REPEATED: bool> Parser<&'a [u8]>
    for Token<E, REQUIRED, REPEATED>
{
    type Output = &'a [u8];
    type Error = E;

    // nom never inlines a parser that is a closure. As a type of its own, this saves a tenth of reading a number.
    #[inline(always)]
    fn process<M: OutputMode>(&mut self, input: &'a [u8]) -> PResult<M, &'a [u8], &'a [u8], E> {
        let rest = match one::<()>(self.0, input) {
            Ok((rest, _)) if REPEATED && self.0 == Class::DIGIT => skip_digits(rest),
            Ok((rest, _)) if REPEATED => skip(self.0, rest),
            Ok((rest, _)) => rest,
            Err(_) if REQUIRED => {
                return Err(nom::Err::Error(M::Error::bind(|| E::from_error_kind(input, ErrorKind::Satisfy))));
            }
            Err(_) => input,
        };
        Ok((rest, M::Output::bind(|| &input[..input.len() - rest.len()])))
    }
}
