//! Classes of characters, and the functions that scan text by class.
//!
//! nom's own character parsers misread bytes above 0x7F. These functions do not. An ASCII character costs one table
//! look-up, and any other is decoded out of line. They are always inlined, so that the wanted class is a constant.

use nom::IResult;
use nom::error::{ErrorKind, ParseError};

use super::chars::{first_char, is_mark, to_ascii};

/// A set of kinds of character. The class of a single digit also holds its value, in the lowest four bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Class(u16);

/// The class of each ASCII byte. The other bytes have no class here, which sends them to [`decode`].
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
    /// An invisible mark, such as a direction mark.
    pub const MARK: Self = Self(1 << 7);
    pub const DASH: Self = Self(1 << 8);
    pub const DOT_OR_SLASH: Self = Self(1 << 9);
    pub const PLUS: Self = Self(1 << 10);
    pub const OPENING: Self = Self(1 << 11);
    pub const CLOSING: Self = Self(1 << 12);
    /// The digit 0, which is a [`Class::DIGIT`] too.
    pub const ZERO: Self = Self(1 << 13);
    /// Anything but white space. Most characters have this kind in addition to another.
    pub const SOLID: Self = Self(1 << 14);
    /// The Japanese long-vowel mark, which a Japanese keyboard gives for the dash key.
    pub const LONG_VOWEL: Self = Self(1 << 15);
    pub const BLANK: Self = Self::SPACE.or(Self::MARK);
    /// What divides the digits of a phone number into groups.
    pub const VISIBLE_SEPARATOR: Self = Self::SPACE.or(Self::DASH).or(Self::DOT_OR_SLASH).or(Self::LONG_VOWEL);
    /// What may stand between the digits of a phone number.
    pub const SEPARATOR: Self = Self::VISIBLE_SEPARATOR.or(Self::MARK);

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
            '\u{30FC}' | '\u{FF70}' => Self::LONG_VOWEL,
            c if is_mark(c) => Self::MARK,
            _ => Self::NONE,
        };
        kind.or(Self::SOLID)
    }

    #[inline]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Whether the two have a kind in common.
    #[inline]
    pub const fn is(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The value of a digit.
    #[inline]
    pub const fn digit(self) -> u8 {
        self.0.to_le_bytes()[0] & 0xF
    }
}

/// The class and length of the non-ASCII character at the start of `input`. A byte that is not UTF-8 is only
/// [`Class::SOLID`].
#[cold]
#[inline(never)]
fn decode(input: &[u8]) -> (Class, usize) {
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
            && let (class, length) = decode(input)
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
    loop {
        // This inner loop has no decoding in it, which keeps it short for ASCII.
        let mut ascii = 0;
        while let Some(class) = input.get(ascii).map(|&byte| ASCII[usize::from(byte)])
            && class.is(wanted)
        {
            folded = fold(folded, class);
            ascii += 1;
        }
        input = &input[ascii..];
        match input.first().filter(|byte| !byte.is_ascii()).map(|_| decode(input)) {
            Some((class, length)) if class.is(wanted) => (input, folded) = (&input[length..], fold(folded, class)),
            _ => return (input, folded),
        }
    }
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
        let (class, length) = if byte.is_ascii() { (ASCII[usize::from(byte)], 1) } else { decode(text) };
        Some((class, text.split_off(..length)?))
    })
}
