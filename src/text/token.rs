//! The nom parsers that the grammars build their tokens from, and the adapter for parsers over `&str`.

use std::marker::PhantomData;

use nom::error::{Error, ErrorKind, ParseError};
use nom::{IResult, Mode, OutputMode, PResult, Parser};

use super::chars::taken;
use super::class::{Class, one, skip};

/// One character of a class, as text.
pub(crate) fn one_of<E>(class: Class) -> Token<E, true, false> {
    Token(class, PhantomData)
}

/// Any number of characters of a class, as text.
pub(crate) fn run0<E>(class: Class) -> Token<E, false, true> {
    Token(class, PhantomData)
}

/// One or more characters of a class, as text.
pub(crate) fn run1<E>(class: Class) -> Token<E, true, true> {
    Token(class, PhantomData)
}

/// From 1 to 16 digits of any script: their values, four bits each, and how many they are. It may stop before a
/// further digit, so it belongs in a repetition.
pub(crate) fn packed_digits<E>() -> PackedDigits<E> {
    PackedDigits(PhantomData)
}

// These parsers are types and not closures, because nom does not inline the call of a closure. That call would cost
// more than most tokens do.

/// The parser that [`one_of`], [`run0`] and [`run1`] give.
pub(crate) struct Token<E, const REQUIRED: bool, const REPEATED: bool>(Class, PhantomData<E>);

impl<'a, E: ParseError<&'a [u8]>, const REQUIRED: bool, const REPEATED: bool> Parser<&'a [u8]>
    for Token<E, REQUIRED, REPEATED>
{
    type Output = &'a [u8];
    type Error = E;

    #[inline(always)]
    fn process<M: OutputMode>(&mut self, input: &'a [u8]) -> PResult<M, &'a [u8], &'a [u8], E> {
        let rest = match one::<()>(self.0, input) {
            Ok((rest, _)) if REPEATED => skip(self.0, rest),
            Ok((rest, _)) => rest,
            Err(_) if REQUIRED => {
                return Err(nom::Err::Error(M::Error::bind(|| E::from_error_kind(input, ErrorKind::Satisfy))));
            }
            Err(_) => return Ok((input, M::Output::bind(|| &input[..0]))),
        };
        Ok((rest, M::Output::bind(|| taken(input, rest))))
    }
}

/// The parser that [`packed_digits`] gives.
pub(crate) struct PackedDigits<E>(PhantomData<E>);

impl<'a, E: ParseError<&'a [u8]>> Parser<&'a [u8]> for PackedDigits<E> {
    type Output = (u64, usize);
    type Error = E;

    #[inline(always)]
    fn process<M: OutputMode>(&mut self, input: &'a [u8]) -> PResult<M, &'a [u8], (u64, usize), E> {
        let ascii = input
            .iter()
            .take(16)
            .map(|&byte| u64::from(byte).wrapping_sub(b'0'.into()))
            .take_while(|&digit| digit < 10);
        let (packed, count) = ascii.fold((0, 0), |(packed, count), digit| (packed << 4 | digit, count + 1));
        if count > 0 {
            return Ok((&input[count..], M::Output::bind(|| (packed, count))));
        }
        match one::<()>(Class::DIGIT, input) {
            Ok((rest, class)) => Ok((rest, M::Output::bind(|| (class.digit().into(), 1)))),
            Err(_) => Err(nom::Err::Error(M::Error::bind(|| E::from_error_kind(input, ErrorKind::Digit)))),
        }
    }
}

/// Turns a parser of this crate's grammars, which read bytes, into a nom parser over `&str`.
///
/// The error may be of any nom error type. It keeps its place, and whether it is an `Error` or a `Failure`.
/// `docs/library-phone.md` has an example.
pub fn over_str<'a, P, E>(mut parser: P) -> impl FnMut(&'a str) -> IResult<&'a str, P::Output, E>
where
    P: Parser<&'a [u8], Error: Into<Error<&'a [u8]>>>,
    E: ParseError<&'a str>,
{
    move |input| {
        let as_str = |rest: &[u8]| input.get(input.len().checked_sub(rest.len())?..);
        let (rest, output) = parser.parse(input.as_bytes()).map_err(|failure| {
            failure.map(Into::into).map(|error| E::from_error_kind(as_str(error.input).unwrap_or(input), error.code))
        })?;
        // Our grammars take whole characters only, but a caller's own parser could stop inside one.
        Ok((as_str(rest).ok_or_else(|| nom::Err::Error(E::from_error_kind(input, ErrorKind::Char)))?, output))
    }
}
