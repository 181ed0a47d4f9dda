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
    pub fn join(self, separated: bool, tail: Self) -> Self {
        let breaks = (tail.breaks | u32::from(separated)).unbounded_shl(self.digits.len());
        Self { digits: self.digits.join(tail.digits), breaks: self.breaks | breaks }
    }

    /// Where the group that holds digit `index` ends.
    #[inline(always)]
    pub fn group_end(self, index: u32) -> u32 {
        let to_next = self.breaks.unbounded_shr(index + 1).trailing_zeros();
        self.digits.len().min(index + 1 + to_next)
    }
}

/// A number as written.
#[derive(Clone, Debug)]
pub(crate) struct Shape<'a> {
    /// The input from just after the sign, for finding the places of digits.
    pub text: &'a [u8],
    /// Whether it begins with `+`, or what stands for one.
    pub signed: bool,
    pub run: Run,
    /// Which digits stand in parentheses.
    pub parentheses: Option<Range<u32>>,
}

impl<'a> Shape<'a> {
    fn digit_places(&self) -> impl Iterator<Item = Range<usize>> {
        let digits = text::chars(self.text).filter(|&(_, c)| text::digit_value(c).is_some());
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
