//! What the two contest formats have in common: whole numbers.

use nom::IResult;

use super::class::{Class, many, one};

/// natural = digit { digit }
///
/// A number too large for the type is [`u64::MAX`], which no range of ours includes.
#[inline]
pub(crate) fn natural(input: &[u8]) -> IResult<&[u8], u64, ()> {
    let (rest, first) = one(Class::DIGIT, input)?;
    let push =
        |value: u64, next: Class| if value < u64::MAX / 10 { value * 10 + u64::from(next.digit()) } else { u64::MAX };
    Ok(many(Class::DIGIT, first.digit().into(), push, rest))
}

/// Whether a number is spelt as `--strict` wants: in ASCII, with no `+` or needless zero.
pub(crate) fn is_canonical(number: &[u8]) -> bool {
    let digits = number.strip_prefix(b"-").unwrap_or(number);
    number == b"0" || (digits.first().is_some_and(|&first| first != b'0') && digits.iter().all(u8::is_ascii_digit))
}
