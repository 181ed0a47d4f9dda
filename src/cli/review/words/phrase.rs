//! The pieces of a sentence. A user's text stands between two marks, so that each output can set it apart.

use unicode_width::UnicodeWidthChar;

use crate::cli::report::text::inert;

/// Unicode's own marks for a text whose direction must not spread: "first strong isolate" and its end.
const OPEN: char = '\u{2068}';
const CLOSE: char = '\u{2069}';

/// A question's answer: a sentence that says it, and those that say more.
pub struct Answer {
    pub topic: &'static str,
    pub gist: String,
    pub details: Vec<String>,
    /// Whether the committee has something to look into.
    pub is_notable: bool,
}

/// A user's text, with all that could steer a terminal or reorder its neighbours spelled out.
pub fn theirs(text: &str) -> String {
    theirs_within(text, usize::MAX)
}

/// The same, cut to about so many columns.
pub fn theirs_within(text: &str, columns: usize) -> String {
    let reorders = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}');
    let spelled = |c: char| if reorders(c) { c.escape_default().collect() } else { String::from(c) };
    let text: String = inert(text).chars().map(spelled).collect();
    let used = text.char_indices().scan(0, |used, (at, c)| {
        *used += quarters(c);
        Some((at, *used))
    });
    let past = |columns: usize| used.clone().find(|&(_, used)| used > columns.saturating_mul(4)).map(|(at, _)| at);
    match past(columns).and(past(columns - 1)) {
        Some(end) => format!("{OPEN}{}…{CLOSE}", text[..end].trim_end()),
        None => format!("{OPEN}{text}{CLOSE}"),
    }
}

/// About how many columns a phrase fills, in type whose letters differ in width.
pub fn columns(phrase: &str) -> usize {
    unmarked(phrase).chars().map(quarters).sum::<usize>().div_ceil(4)
}

fn quarters(c: char) -> usize {
    match c {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | '\'' => 2,
        'f' | 'r' | 't' | '(' | ')' => 3,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' => 6,
        _ if c.is_uppercase() => 5,
        // A mark fills no column, but a thousand of them must be cut too.
        _ => (4 * c.width().unwrap_or(1)).max(1),
    }
}

/// Our words, each with the user's text that follows them.
pub fn pieces(phrase: &str) -> impl Iterator<Item = (&str, &str)> {
    phrase.split(CLOSE).map(|piece| piece.split_once(OPEN).unwrap_or((piece, "")))
}

/// Without the marks, which some terminals would draw, and with plain spaces.
pub fn unmarked(phrase: &str) -> String {
    phrase.replace([OPEN, CLOSE], "").replace('\u{A0}', " ")
}

/// `14,437`
pub fn figure(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `1 vote`, `14,437 votes`
pub fn amount(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", figure(count), if count == 1 { "" } else { "s" })
}

/// `a, b and c`, with `and` as the last `joint`. A long list ends in `and 7 others`.
pub fn listed(items: impl IntoIterator<Item = String>, joint: &str) -> String {
    const MOST: usize = 6;
    let mut items: Vec<_> = items.into_iter().collect();
    if items.len() > MOST {
        let others = items.split_off(MOST - 1).len();
        items.push(format!("{others} others"));
    }
    match items.split_last() {
        Some((last, before @ [_, ..])) => format!("{} {joint} {last}", before.join(", ")),
        _ => items.concat(),
    }
}

/// With its first letter a capital, if that letter is ours.
pub fn capitalised(phrase: &str) -> String {
    let mut phrase = phrase.to_owned();
    if let Some(first) = phrase.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    phrase
}
