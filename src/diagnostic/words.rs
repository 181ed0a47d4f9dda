//! How messages show users' text and counts.

use std::fmt::Write;

use crate::text;

/// How many bytes of a long text are shown; of a line, that many on each side of the fault too.
pub(super) const SHOWN: usize = 60;

/// `text` with all that is invisible or could steer a terminal spelled out.
#[must_use]
pub fn escape(text: &[u8]) -> String {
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
pub fn quote(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    let end = text::chars(text).map(|(at, _)| at).find(|&at| at >= SHOWN);
    let end = end.unwrap_or(text.len()).min(SHOWN + 3);
    format!("`{}{}`", escape(&text[..end]), if end < text.len() { "..." } else { "" })
}

/// `1 message`, `2 messages`.
#[must_use]
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
