//! Users' text on a terminal.

use std::borrow::Cow;

/// A user's text with anything that could steer a terminal spelled out.
pub fn inert(text: &str) -> Cow<'_, str> {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202D}' | '\u{202E}' | '\u{2028}' | '\u{2029}');
    if is_printable_ascii(text.as_bytes()) || !text.contains(steers) {
        return text.into();
    }
    text.chars().map(|c| if steers(c) { c.escape_default().to_string() } else { c.into() }).collect()
}

/// Without an early exit, so that it is vectorised.
pub fn is_printable_ascii(text: &[u8]) -> bool {
    text.iter().fold(true, |all, byte| all & (b' '..=b'~').contains(byte))
}
