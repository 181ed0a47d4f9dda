//! How messages show users' text, counts and options.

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

/// A message for a caller without a command line: "pass --loose" becomes "set `loose`". `None` if
/// it names no flag. What stands in backticks is the user's text, and stays.
pub(crate) fn without_flags(message: &str) -> Option<String> {
    let reword = |prose: &str| {
        let words = prose.replace("pass --", "set --").replace("drop --", "unset --");
        let mut pieces = words.split("--");
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |reworded, piece| {
            let end = piece.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(piece.len());
            if end == 0 { reworded + "--" + piece } else { format!("{reworded}`{}`{}", &piece[..end], &piece[end..]) }
        })
    };
    let pieces =
        message.split('`').enumerate().map(|(at, piece)| if at % 2 == 0 { reword(piece) } else { piece.into() });
    message.contains("--").then(|| pieces.collect::<Vec<_>>().join("`"))
}
