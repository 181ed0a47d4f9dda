//! The shape of a number as it was written. It says nothing of where the parts begin.

use std::ops::Range;

use super::digits::Digits;
use crate::text;

/// Groups of digits, and where separators stand between them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Run {
    pub digits: Digits,
    /// Bit `i` is set if a separator stands before digit `i`.
    pub breaks: u32,
}

impl Run {
    #[inline(always)]
    pub fn push(self, separated: bool, group: Digits) -> Self {
        Self {
            digits: self.digits.join(group),
            breaks: self.breaks | u32::from(separated).wrapping_shl(self.digits.len()),
        }
    }

    /// Where the group that holds digit `index` ends.
    #[inline(always)]
    pub fn group_end(self, index: u32) -> u32 {
        let to_next = self.breaks.wrapping_shr(index + 1).trailing_zeros();
        self.digits.len().min(index + 1 + to_next)
    }
}

/// A number as written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape<'a> {
    /// The input from just after the sign, for finding the places of digits.
    pub text: &'a [u8],
    /// Whether it begins with `+`, or what stands for one.
    pub signed: bool,
    pub run: Run,
    /// How many digits stand before each parenthesis; both 0 if there are none.
    pub opening: u32,
    pub closing: u32,
}

impl<'a> Shape<'a> {
    /// Which digits stand in parentheses.
    #[inline(always)]
    pub fn parentheses(&self) -> Option<Range<u32>> {
        (self.closing > 0).then_some(self.opening..self.closing)
    }

    fn digit_places(&self) -> impl Iterator<Item = Range<usize>> {
        let digits = text::chars(self.text).filter(|&(_, c)| text::is_digit(c));
        digits.map(|(at, c)| at..at + c.len_utf8())
    }

    /// The text from the first of these digits to the last.
    pub fn digits_text(&self, digits: Range<u32>) -> &'a [u8] {
        let places = self.digit_places().take(digits.end as usize).skip(digits.start as usize);
        &self.text[places.reduce(|first, last| first.start..last.end).unwrap_or_default()]
    }

    /// The text between digit `index` and the one before it.
    pub fn separator_text(&self, index: u32) -> &'a [u8] {
        let places = self.digit_places().take(index as usize + 1).skip(index.saturating_sub(1) as usize);
        &self.text[places.reduce(|before, after| before.end..after.start).unwrap_or_default()]
    }
}
