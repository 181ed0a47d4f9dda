//! How messages show users' text and counts.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use crate::text;

/// How many bytes of a long text are shown; of a line, that many on each side of the fault too.
pub(super) const SHOWN: usize = 60;

/// `text` as a diagnostic shows it: all that is invisible or could steer a terminal is spelled out.
pub(crate) fn escape(text: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in text.utf8_chunks() {
        shown += &spell_out(chunk.valid(), |c| steers_terminal(c) || text::is_mark(c));
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

/// `text` as a result shows it. Invisible marks stay, since some scripts need them.
pub(crate) fn escape_controls(text: &str) -> Cow<'_, str> {
    spell_out(text, steers_terminal)
}

pub(crate) fn steers_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202D}' | '\u{202E}' | '\u{2028}' | '\u{2029}')
}

fn spell_out(text: &str, is_spelled: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&is_spelled) {
        return text.into();
    }
    text.chars().map(|c| if is_spelled(c) { c.escape_default().to_string() } else { c.into() }).collect()
}

/// A user's text as a message quotes it: escaped, shortened and in backticks.
pub(crate) fn quote(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    let end = text::chars(text).map(|(at, _)| at).find(|&at| at >= SHOWN);
    let end = end.unwrap_or(text.len()).min(SHOWN + 3);
    format!("`{}{}`", escape(&text[..end]), if end < text.len() { "..." } else { "" })
}

/// `1 message`, `2 messages`.
pub(crate) fn pluralize(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `a, b and c`, where `conjunction` is `and`. A list of more than `limit` items ends in `and 7 others`.
pub(crate) fn join_list(items: impl IntoIterator<Item = String>, conjunction: &str, limit: usize) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    if items.len() > limit {
        let others = items.split_off(limit.saturating_sub(1));
        items.push(pluralize(others.len(), "other"));
    }
    match items.split_last() {
        Some((last, before @ [_, ..])) => format!("{} {conjunction} {last}", before.join(", ")),
        _ => items.concat(),
    }
}
