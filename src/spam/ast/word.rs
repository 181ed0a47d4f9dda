//! The leaves: words and numbers, each with the white space after it.

use std::fmt;
use std::ops::Range;

use crate::text;

/// A name, an attribute, or any other run of characters between white space.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub(in crate::spam) text: &'a [u8],
    /// The white space after it; `None` if it was built in code.
    pub(in crate::spam) gap: Option<&'a [u8]>,
}

impl<'a> Word<'a> {
    /// `text` as a word, unless it is empty, holds white space, or begins with an invisible mark.
    #[must_use]
    pub fn new(text: &'a str) -> Option<Self> {
        let is_word = text.starts_with(|c| !text::is_blank(c)) && !text.contains(char::is_whitespace);
        is_word.then_some(Self { text: text.as_bytes(), gap: None })
    }

    /// The word as it was written. Only validation says whether that is UTF-8.
    #[must_use]
    pub fn text(&self) -> &'a [u8] {
        self.text
    }

    /// The white space that was written after it.
    #[must_use]
    pub fn gap(&self) -> &'a [u8] {
        self.gap.unwrap_or_default()
    }

    /// Its bytes in `source`, if it was parsed from there.
    #[must_use]
    pub fn span(&self, source: impl AsRef<[u8]>) -> Option<Range<usize>> {
        span(self.text, source.as_ref())
    }

    /// Whether the input ends right after it, without a line end.
    pub(in crate::spam) fn ends_input(&self) -> bool {
        self.gap.is_some_and(<[u8]>::is_empty)
    }

    /// Whether no other word was written after it on its line.
    pub(in crate::spam) fn ends_line(&self) -> bool {
        self.gap().is_empty() || self.gap().iter().any(|byte| b"\n\r".contains(byte))
    }

    /// The empty place just after its text.
    pub(in crate::spam) fn end(&self) -> &'a [u8] {
        &self.text[self.text.len()..]
    }
}

impl PartialEq for Word<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Word<'_> {}

impl fmt::Debug for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        String::from_utf8_lossy(self.text).fmt(f)
    }
}

/// A count, a person's number or a threshold. Build one with `from`.
#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub(in crate::spam) value: Option<i64>,
    /// Empty if it was built in code.
    pub(in crate::spam) word: Word<'a>,
}

impl<'a> Number<'a> {
    /// What it stands for, unless that does not fit in 64 bits.
    #[must_use]
    pub fn value(&self) -> Option<i64> {
        self.value
    }

    /// How it was written, if it was parsed.
    #[must_use]
    pub fn written(&self) -> Option<Word<'a>> {
        self.word.gap.map(|_| self.word)
    }

    /// Its bytes in `source`, if it was parsed from there.
    #[must_use]
    pub fn span(&self, source: impl AsRef<[u8]>) -> Option<Range<usize>> {
        self.written()?.span(source)
    }

    /// Whether it is `0`, which ends a list.
    #[must_use]
    pub fn is_zero(&self) -> bool {
        self.value == Some(0)
    }

    /// How many it counts; none if it is negative or too large.
    pub(in crate::spam) fn size(&self) -> usize {
        self.value.and_then(|value| value.try_into().ok()).unwrap_or(0)
    }
}

impl From<i64> for Number<'_> {
    fn from(value: i64) -> Self {
        Self { value: Some(value), word: Word { text: b"", gap: None } }
    }
}

impl PartialEq for Number<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value && (self.value.is_some() || self.word == other.word)
    }
}

impl Eq for Number<'_> {}

impl fmt::Debug for Number<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value {
            Some(value) => value.fmt(f),
            None => self.word.fmt(f),
        }
    }
}

/// Where `part` lies in `source`, if it is a slice of it.
pub(in crate::spam) fn span(part: &[u8], source: &[u8]) -> Option<Range<usize>> {
    let start = part.as_ptr().addr().checked_sub(source.as_ptr().addr())?;
    Some(start..start + part.len()).filter(|span| span.end <= source.len())
}
