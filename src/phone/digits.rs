//! A short string of decimal digits in one machine word.

use std::fmt;

/// Decimal digits, four bits each, so that leading zeros survive and cutting is a shift.
///
/// All digits are counted, but only [`Digits::MOST`] are held: no valid number has more, even
/// with a trunk prefix, and the resolver looks at the count first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digits {
    nibbles: u64,
    len: u32,
}

impl Digits {
    pub const MOST: u32 = 16;

    /// The ASCII digits of a literal.
    pub const fn literal(mut text: &[u8]) -> Self {
        let mut digits = Self { nibbles: 0, len: 0 };
        while let [digit, rest @ ..] = text {
            digits = digits.push(*digit & 0xF);
            text = rest;
        }
        digits
    }

    /// `len` digits, one to a byte of `values` with the last lowest.
    #[inline(always)]
    pub const fn from_bytes(len: u32, values: u64) -> Self {
        let pairs = (values + (values >> 4)) & 0x00FF_00FF_00FF_00FF;
        let fours = (pairs + (pairs >> 8)) & 0x0000_FFFF_0000_FFFF;
        Self { nibbles: (fours + (fours >> 16)) & 0xFFFF_FFFF, len }
    }

    #[inline(always)]
    pub const fn push(self, digit: u8) -> Self {
        Self { nibbles: (self.nibbles << 4) + digit as u64, len: self.len.wrapping_add(1) }
    }

    #[inline(always)]
    pub fn join(self, tail: Self) -> Self {
        let nibbles = self.nibbles.wrapping_shl(tail.len.wrapping_mul(4)) | tail.nibbles;
        Self { nibbles, len: self.len.wrapping_add(tail.len) }
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.len
    }

    /// The first `count` digits, or all if there are fewer. `count` is not 0.
    #[inline(always)]
    pub fn take(self, count: u32) -> Self {
        let len = count.min(self.len);
        Self { nibbles: self.nibbles.wrapping_shr((self.len - len).wrapping_mul(4)), len }
    }

    /// All but the first `count` digits.
    #[inline(always)]
    pub fn skip(self, count: u32) -> Self {
        let len = self.len.saturating_sub(count);
        Self { nibbles: self.nibbles & !u64::MAX.unbounded_shl(len.wrapping_mul(4)), len }
    }

    /// Whether there is a digit at `index`, and it is `0`.
    #[inline(always)]
    pub fn is_zero_at(self, index: u32) -> bool {
        index < self.len && self.nibbles.wrapping_shr((self.len - 1 - index).wrapping_mul(4)).trailing_zeros() >= 4
    }

    /// The digits as a number. Neighbouring fields are merged pairwise, without a loop.
    #[inline(always)]
    pub const fn value(self) -> u64 {
        const fn merge(fields: u64, width: u32, low: u64, base: u64) -> u64 {
            ((fields >> width) & low) * base + (fields & low)
        }
        let pairs = merge(self.nibbles, 4, 0x0F0F_0F0F_0F0F_0F0F, 10);
        let fours = merge(pairs, 8, 0x00FF_00FF_00FF_00FF, 100);
        let eights = merge(fours, 16, 0x0000_FFFF_0000_FFFF, 10_000);
        merge(eights, 32, 0xFFFF_FFFF, 100_000_000)
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:01$x}", self.nibbles, self.len as usize)
    }
}
