//! A place in the input, with enough of its line to show it.

use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

use crate::text;

/// How many bytes of a long line are shown on each side of a fault, and of the fault itself.
const SHOWN: usize = 60;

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

    /// The value of an option.
    pub(crate) fn on_command_line(flag: &str, value: &str) -> Self {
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
}

/// `text` with all that is invisible or could steer a terminal spelled out.
pub(crate) fn escape(text: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in text.utf8_chunks() {
        for c in chunk.valid().chars() {
            if c.is_control() || text::is_mark(c) || matches!(c, '\u{2028}' | '\u{2029}') {
                shown.extend(c.escape_default());
            } else {
                shown.push(c);
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

/// A user's text as a message quotes it: escaped, shortened and in backticks.
pub(crate) fn quote(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    let end = text::chars(text).map(|(at, _)| at).find(|&at| at >= SHOWN);
    let end = end.unwrap_or(text.len()).min(SHOWN + 3);
    format!("`{}{}`", escape(&text[..end]), if end < text.len() { "..." } else { "" })
}
