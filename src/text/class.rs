//! Classes of characters, and the two nom parsers that every grammar builds its tokens from.
//!
//! nom's own character parsers misread bytes above 0x7F. These do not, and cost one table look-up
//! for an ASCII character; anything else is decoded out of line. They are the body of `Token`, and are
//! inlined for the reason given there.

use nom::IResult;
use nom::error::{ErrorKind, ParseError};

use super::chars::{first_char, is_mark, to_ascii};

/// A set of kinds of character; or the kind of one character, and its value if it is a digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Class(u16);

/// The class of each byte that is a whole character. The others have none, so loops stop at them.
static ASCII: [Class; 256] = {
    let mut table = [Class::NONE; 256];
    let mut byte = 0_u8;
    while byte.is_ascii() {
        table[byte as usize] = Class::of(byte as char);
        byte += 1;
    }
    table
};

impl Class {
    pub const NONE: Self = Self(0);
    pub const DIGIT: Self = Self(1 << 4);
    /// White space other than LF.
    pub const SPACE: Self = Self(1 << 5);
    pub const LINE_END: Self = Self(1 << 6);
    pub const MARK: Self = Self(1 << 7);
    pub const DASH: Self = Self(1 << 8);
    pub const DOT_OR_SLASH: Self = Self(1 << 9);
    pub const PLUS: Self = Self(1 << 10);
    pub const OPENING: Self = Self(1 << 11);
    pub const CLOSING: Self = Self(1 << 12);
    /// The digit 0, which is a [`Class::DIGIT`] too.
    pub const ZERO: Self = Self(1 << 13);
    /// Anything but white space, and so in addition to most other kinds.
    pub const SOLID: Self = Self(1 << 14);
    pub const BLANK: Self = Self::SPACE.or(Self::MARK);
    /// What may stand between the digits of a phone number.
    pub const SEPARATOR: Self = Self::BLANK.or(Self::DASH).or(Self::DOT_OR_SLASH);

    pub const fn of(c: char) -> Self {
        let kind = match to_ascii(c) {
            '\n' => return Self::LINE_END,
            c if c.is_whitespace() => return Self::SPACE,
            '0' => Self::DIGIT.or(Self::ZERO),
            c @ '1'..='9' => Self::DIGIT.or(Self(c as u16 - '0' as u16)),
            '-' => Self::DASH,
            '.' | '/' => Self::DOT_OR_SLASH,
            '+' => Self::PLUS,
            '(' => Self::OPENING,
            ')' => Self::CLOSING,
            c if is_mark(c) => Self::MARK,
            _ => Self::NONE,
        };
        kind.or(Self::SOLID)
    }

    #[inline]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the two have a kind in common.
    #[inline]
    pub const fn is(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub const fn digit(self) -> u8 {
        self.0.to_le_bytes()[0] & 0xF
    }
}

/// The class and length of the character that is not ASCII at the start of `input`. A byte that
/// begins no character is solid, and nothing else.
#[cold]
#[inline(never)]
fn wide(input: &[u8]) -> (Class, usize) {
    first_char(input).map_or((Class::SOLID, 1), |c| (Class::of(c), c.len_utf8()))
}

/// One character of a `wanted` kind.
#[inline(always)]
pub(crate) fn one<'a, E: ParseError<&'a [u8]>>(wanted: Class, input: &'a [u8]) -> IResult<&'a [u8], Class, E> {
    if let [byte, rest @ ..] = input {
        let class = ASCII[usize::from(*byte)];
        if class.is(wanted) {
            return Ok((rest, class));
        }
        if !byte.is_ascii()
            && let (class, length) = wide(input)
            && class.is(wanted)
        {
            return Ok((&input[length..], class));
        }
    }
    Err(nom::Err::Error(E::from_error_kind(input, ErrorKind::Satisfy)))
}

/// Any number of characters of a `wanted` kind: nom's `fold_many0` of [`one`], which cannot fail.
#[inline(always)]
pub(crate) fn many<T>(wanted: Class, mut folded: T, fold: impl Fn(T, Class) -> T, mut input: &[u8]) -> (&[u8], T) {
    while let Ok((rest, class)) = one::<()>(wanted, input) {
        (input, folded) = (rest, fold(folded, class));
    }
    (input, folded)
}

/// What follows any number of characters of a `wanted` kind.
#[inline(always)]
pub(crate) fn skip(wanted: Class, input: &[u8]) -> &[u8] {
    many(wanted, (), |(), _| (), input).0
}

/// The class and the text of each character.
pub(crate) fn classes(mut text: &[u8]) -> impl Iterator<Item = (Class, &[u8])> {
    std::iter::from_fn(move || {
        let byte = *text.first()?;
        let (class, length) = if byte.is_ascii() { (ASCII[usize::from(byte)], 1) } else { wide(text) };
        Some((class, text.split_off(..length)?))
    })
}

/// A one in each byte of a word.
const EACH: u64 = u64::MAX / 0xFF;

/// How many of the next eight bytes lie in `first..=last`, up to one that does not; and the eight
/// as a word. `None` if fewer are left.
///
/// It does the work of [`many`] without a branch for each byte, which is most of what tokens cost.
#[inline(always)]
fn eight_in(first: u8, last: u8, input: &[u8]) -> Option<(u32, u64)> {
    let word = u64::from_le_bytes(*input.first_chunk()?);
    // Each sum carries into a byte's high bit exactly if its low bits are past the limit.
    let past = |limit: u8| (word & (EACH * 0x7F)) + EACH * u64::from(0x7F - limit);
    let outside = (word | past(last) | !past(first - 1)) & (EACH * 0x80);
    Some((outside.trailing_zeros() / 8, word))
}

/// What follows any number of digits.
#[inline(always)]
pub(crate) fn skip_digits(input: &[u8]) -> &[u8] {
    let plain = eight_in(b'0', b'9', input).map_or(0, |(count, _)| count as usize);
    skip(Class::DIGIT, &input[plain..])
}

/// What follows any number of solid characters.
#[inline(always)]
pub(crate) fn skip_solid(input: &[u8]) -> &[u8] {
    let plain = eight_in(b'!', b'~', input).map_or(0, |(count, _)| count as usize);
    skip(Class::SOLID, &input[plain..])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The callers fall back on [`many`], so from outside a fast path that never runs looks right.
    #[test]
    fn eight_at_a_time_stops_where_one_at_a_time_does() {
        for (at, byte) in (0..8).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte))) {
            let mut input = *b"90817263x";
            input[at] = byte;
            let run = |class: fn(&u8) -> bool| input[..8].iter().take_while(|byte| class(byte)).count();
            assert_eq!(eight_in(b'!', b'~', &input).map(|(count, _)| count as usize), Some(run(u8::is_ascii_graphic)));
        }
    }
}
