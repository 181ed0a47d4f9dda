//! What is left of a well-spelt number without its text: all that the evaluator sees.

use std::ops::Range;

use crate::diagnostic::Code;
use crate::text::{self, Class};

/// More digits than any number has with all its prefixes, so those past it need not be kept.
const KEPT: usize = 24;

/// The digits of a number after its sign, and where the punctuation stands among them.
#[derive(Clone, Debug, Default)]
pub(super) struct Shape {
    pub sign: Sign,
    /// Which digits stand in the area's parentheses.
    pub parentheses: Option<Range<usize>>,
    /// Whether its only separator is a dot, which could be a decimal point.
    pub has_point: bool,
    /// In ASCII.
    digits: [u8; KEPT],
    len: usize,
    /// Bit `i` is set if a separator stands before digit `i`.
    separators: u32,
}

/// What stands before the digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Sign {
    #[default]
    None,
    /// `+`, or something else that leaves no doubt that a calling code follows.
    Plus,
    /// `00`, which could also be the beginning of a longer exit prefix.
    Zeros,
}

impl Shape {
    pub fn is_signed(&self) -> bool {
        self.sign != Sign::None
    }

    /// Adds the digits that `text` begins with, and gives the rest of it.
    pub fn push_group<'a>(&mut self, text: &'a [u8]) -> &'a [u8] {
        // Copying ASCII as it is saves a twentieth of reading a number.
        let mut ascii = 0;
        for (slot, &byte) in self.digits[self.len..].iter_mut().zip(text).take_while(|(_, byte)| byte.is_ascii_digit())
        {
            *slot = byte;
            ascii += 1;
        }
        self.len += ascii;
        let mut text = &text[ascii..];
        while let Ok((rest, class)) = text::one::<()>(Class::DIGIT, text) {
            if let Some(slot) = self.digits.get_mut(self.len) {
                *slot = b'0' + class.digit();
                self.len += 1;
            }
            text = rest;
        }
        text
    }

    pub fn push_separator(&mut self) {
        self.separators |= 1 << self.len;
    }

    pub fn digits(&self) -> &[u8] {
        &self.digits[..self.len]
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is a digit at `index`, and it is `0`.
    pub fn is_zero_at(&self, index: usize) -> bool {
        self.digits().get(index) == Some(&b'0')
    }

    pub fn has_separator_before(&self, index: usize) -> bool {
        self.separators >> index & 1 == 1
    }

    /// Where the group that holds digit `index` ends.
    pub fn group_end(&self, index: usize) -> usize {
        self.len.min(index + 1 + (self.separators >> (index + 1)).trailing_zeros() as usize)
    }

    /// The first `len` digits, with no separators.
    pub fn joined(&self, len: usize) -> Self {
        Self { len, separators: 0, has_point: false, ..self.clone() }
    }
}

/// A rule that a [`Shape`] breaks, placed by counting digits.
#[derive(Clone, Debug)]
pub(super) struct BrokenRule {
    pub code: Code,
    /// The digits at fault; if there are none, it is the separator before that digit.
    pub digits: Range<usize>,
}

impl BrokenRule {
    pub fn new(code: Code, digits: Range<usize>) -> Self {
        Self { code, digits }
    }
}

/// The rule `code` `holds`, or else these digits break it.
pub(super) fn ensure(holds: bool, code: Code, digits: Range<usize>) -> Result<(), BrokenRule> {
    if holds { Ok(()) } else { Err(BrokenRule { code, digits }) }
}

/// The place of the separator before digit `index`.
pub(super) fn separator_before(index: usize) -> Range<usize> {
    index..index
}

/// The place of one digit.
pub(super) fn digit(index: usize) -> Range<usize> {
    index..index + 1
}
