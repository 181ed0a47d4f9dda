//! A place in the input, with enough of its line to show it.

use std::ops::Range;
use std::sync::Arc;

use super::words::{SHOWN, escape};
use crate::text;

/// A place in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spot {
    pub(crate) file: Arc<str>,
    pub(crate) line: u64,
    pub(crate) column: usize,
    /// The line: escaped, and cut around the fault if it is long.
    pub(crate) excerpt: String,
    /// The fault, within `excerpt`.
    pub(crate) underline: Range<usize>,
}

impl Spot {
    /// The bytes `span` of `text`, which is line `line` of `file`.
    pub(crate) fn new(file: &Arc<str>, line: u64, text: &[u8], span: Range<usize>) -> Self {
        let boundary = |at: usize| {
            let at = at.min(text.len());
            let splits = |start: &usize| text::first_char(&text[*start..]).is_some_and(|c| start + c.len_utf8() > at);
            (at.saturating_sub(3)..at).find(splits).unwrap_or(at)
        };
        let start = boundary(span.start);
        let end = boundary(span.end.clamp(start, start + SHOWN));
        let (from, to) = (boundary(start.saturating_sub(SHOWN)), boundary(end + SHOWN));

        let mut excerpt = String::from(if from > 0 { "..." } else { "" });
        excerpt += &escape(&text[from..start]);
        let underlined_from = excerpt.len();
        excerpt += &escape(&text[start..end]);
        let underline = underlined_from..excerpt.len();
        excerpt += &escape(&text[end..to]);
        excerpt += if to < text.len() { "..." } else { "" };

        let column = text::columns(&text[..start]) + 1;
        Self { file: Arc::clone(file), line, column, excerpt, underline }
    }

    /// A line that has no text to show.
    pub(crate) fn of_line(file: &Arc<str>, line: u64) -> Self {
        Self::new(file, line, b"", 0..0)
    }

    /// The value of an option.
    #[must_use]
    pub fn on_command_line(flag: &str, value: &str) -> Self {
        let text = format!("{flag} {value}");
        Self::new(&"<command line>".into(), 1, text.as_bytes(), flag.len() + 1..text.len())
    }

    /// The name of the input.
    #[must_use]
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, from 1.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The column in characters, from 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.column
    }

    /// The line: escaped, and cut around the fault if it is long.
    #[must_use]
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }

    /// The bytes of the [`excerpt`](Self::excerpt) that are at fault.
    #[must_use]
    pub fn underline(&self) -> Range<usize> {
        self.underline.clone()
    }
}
