//! A string of digits that fits in registers, which is all that the evaluator sees of a number's text.

use std::cell::Cell;

/// How many digits at the end of a number are its *tail*. Most numbers are evaluated without a look at these.
pub(crate) const TAIL_LEN: usize = 6;

/// The digits that are being evaluated. If they have a flag, it is set as soon as the value of a digit in their tail is
/// looked at. Otherwise any other tail would have been evaluated in the same way, which a caller's cache can rely on.
pub(crate) type Dialled<'a> = DigitString<TailFlag<'a>>;
pub(crate) type TailFlag<'a> = Option<&'a Cell<bool>>;

/// Is told when a digit of the tail is looked at.
pub(crate) trait Watcher: Copy {
    fn tail_is_read(self) {}
}

impl Watcher for () {}

impl Watcher for TailFlag<'_> {
    fn tail_is_read(self) {
        if let Some(flag) = self {
            flag.set(true);
        }
    }
}

/// Decimal digits, and the places at which a separator stands between them.
///
/// The digits are binary-coded decimal: `0912` is held as `0x0912` with a length of 4. So taking a string apart or
/// joining two costs a shift, and leading zeros are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(Rust, packed(8))] // The alignment of `u128` would pad every token of the tree.
pub(crate) struct DigitString<W: Watcher = ()> {
    nibbles: u128,
    len: usize,
    /// Bit `i` is set if a separator stands before digit `i`.
    separators: u32,
    watcher: W,
}

impl DigitString {
    /// The most digits that are held, which is far more than any number has. Of a longer string only the length is
    /// right, so the evaluator refuses it first.
    pub const CAPACITY: usize = 31;

    pub const ZERO: Self = Self::new(0, 1);

    /// The `len` digits that are packed into `nibbles`.
    pub const fn new(nibbles: u64, len: usize) -> Self {
        Self { nibbles: nibbles as u128, len, separators: 0, watcher: () }
    }

    /// The digits of a text of at most 16 ASCII digits.
    pub fn from_ascii(text: &str) -> Self {
        Self::new(text.bytes().fold(0, |nibbles, byte| nibbles << 4 | u64::from(byte & 0xF)), text.len())
    }

    /// With the digits of `later` at the end.
    pub fn then<W: Watcher>(self, later: DigitString<W>) -> DigitString<W> {
        DigitString {
            nibbles: self.nibbles << nibble_shift(later.len) | later.nibbles,
            len: self.len + later.len,
            separators: self.separators | later.separators << (self.len & Self::CAPACITY),
            watcher: later.watcher,
        }
    }

    /// The last 16 digits as a number.
    #[expect(clippy::cast_possible_truncation, reason = "the lower half holds the last 16 digits")]
    pub fn value(self) -> u64 {
        // Each step joins neighbouring fields into one of twice the width: 2 digits, then 4, 8 and 16.
        let join = |fields: u64, width: u32, mask: u64, base: u64| (fields >> width & mask) * base + (fields & mask);
        let pairs = join(self.nibbles as u64, 4, 0x0F0F_0F0F_0F0F_0F0F, 10);
        let fours = join(pairs, 8, 0x00FF_00FF_00FF_00FF, 100);
        let eights = join(fours, 16, 0x0000_FFFF_0000_FFFF, 10_000);
        join(eights, 32, 0xFFFF_FFFF, 100_000_000)
    }
}

impl<W: Watcher> DigitString<W> {
    pub fn watched_by<V: Watcher>(self, watcher: V) -> DigitString<V> {
        DigitString { nibbles: self.nibbles, len: self.len, separators: self.separators, watcher }
    }

    /// Notes that the values of the first `count` digits are looked at.
    fn note_reading(self, count: usize) {
        if count + TAIL_LEN > self.len {
            self.watcher.tail_is_read();
        }
    }

    /// With a separator before its first digit.
    pub fn after_separator(self) -> Self {
        Self { separators: self.separators | 1, ..self }
    }

    pub fn without_separators(self) -> Self {
        Self { separators: 0, ..self }
    }

    pub fn len(self) -> usize {
        self.len
    }

    /// The first `count` digits, or all if there are fewer.
    pub fn take(self, count: usize) -> DigitString {
        self.note_reading(count);
        let len = count.min(self.len);
        let separators = self.separators & !(u32::MAX << (len & DigitString::CAPACITY));
        DigitString { nibbles: self.nibbles >> nibble_shift(self.len - len), len, separators, watcher: () }
    }

    /// The digits after the first `count`.
    pub fn skip(self, count: usize) -> Self {
        let len = self.len.saturating_sub(count);
        let separators = self.separators >> (count & DigitString::CAPACITY);
        Self { nibbles: self.nibbles & !(u128::MAX << nibble_shift(len)), len, separators, ..self }
    }

    /// The digit at `index`, if there is one.
    pub fn get(self, index: usize) -> Option<u8> {
        let after = self.len.checked_sub(index + 1)?;
        self.note_reading(index + 1);
        Some((self.nibbles >> nibble_shift(after) & 0xF) as u8)
    }

    pub fn is_zero_at(self, index: usize) -> bool {
        self.get(index) == Some(0)
    }

    pub fn is_all_zeros(self) -> bool {
        self.take(self.len).nibbles == 0
    }

    pub fn starts_with(self, prefix: DigitString) -> bool {
        prefix.len <= self.len && self.take(prefix.len).nibbles == prefix.nibbles
    }

    /// The digits after `prefix`, if they begin with it.
    pub fn strip_prefix(self, prefix: DigitString) -> Option<Self> {
        if self.starts_with(prefix) { Some(self.skip(prefix.len)) } else { None }
    }

    pub fn has_separator_before(self, index: usize) -> bool {
        self.separators >> index & 1 == 1
    }

    pub fn separator_count(self) -> u32 {
        self.separators.count_ones()
    }

    /// The index at which the group that holds digit `index` ends.
    pub fn group_end(self, index: usize) -> usize {
        self.len.min(index + 1 + (self.separators >> (index + 1)).trailing_zeros() as usize)
    }
}

/// How many bits `count` digits fill. It wraps past the capacity, so that a shift by it cannot overflow.
fn nibble_shift(count: usize) -> usize {
    4 * (count & DigitString::CAPACITY)
}
