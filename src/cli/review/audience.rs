//! Showing a text that came from the user, such as a title, a label or a file's name.
//!
//! Each such text must get into a sentence through [`Audience::show`] or [`Audience::label`], which hide what the
//! audience must not see.

use std::collections::HashMap;
use std::path::{Path, is_separator};

use unicode_width::UnicodeWidthChar;

use crate::cli::redact::{redact, redact_label};
use crate::diagnostic::escape_controls;

/// Unicode's marks for a text whose direction must not spread to its neighbours: "first strong isolate" and its end.
const OPEN: char = '\u{2068}';
const CLOSE: char = '\u{2069}';

/// Who reads an output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// The person at the terminal, who has the files.
    Private,
    /// Anyone, since the report is made to be published.
    Public,
}

impl Audience {
    /// `text` for a sentence: redacted for the public, escaped, cut to about so many columns, and between two marks
    /// by which each output can isolate its direction.
    pub fn show(self, text: &str, columns: usize) -> String {
        if self == Self::Public { isolated(&redact(text), columns) } else { isolated(text, columns) }
    }

    /// The same for a title or a label, which the user wrote for the public to read.
    pub fn label(self, text: &str, columns: usize) -> String {
        if self == Self::Public { isolated(&redact_label(text), columns) } else { isolated(text, columns) }
    }

    /// The part of `path` to show. The public does not see the folders of an absolute path, which may name their owner.
    pub fn visible_path(self, path: &str) -> &str {
        match path.rsplit_once(is_separator) {
            Some((_, name)) if self == Self::Public && Path::new(path).has_root() => name,
            _ => path,
        }
    }
}

/// As [`Audience::show`], for a text that has nothing left to hide.
pub fn isolated(text: &str, columns: usize) -> String {
    format!("{OPEN}{}{CLOSE}", abridge(&escape_reordering(text), columns))
}

/// Whether `text` has a character that must be spelled out, or that stands for bytes which were no text.
pub fn is_unprintable(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER) || escape_reordering(text) != text
}

/// Adds its position, from 1, to each of these names that looks like another, as names can once they are cut or redacted.
pub fn disambiguate(mut names: Vec<String>, noun: &str) -> Vec<String> {
    let mut counts = HashMap::<_, usize>::new();
    for name in &names {
        *counts.entry(name.clone()).or_default() += 1;
    }
    for (name, position) in names.iter_mut().zip(1..).filter(|(name, _)| counts[*name] > 1) {
        *name = format!("{name} ({noun}\u{A0}{position})");
    }
    names
}

/// The pieces of a phrase: our own words, each with the user's text that follows them.
pub fn pieces(phrase: &str) -> impl Iterator<Item = (&str, &str)> {
    phrase.split(CLOSE).map(|piece| piece.split_once(OPEN).unwrap_or((piece, "")))
}

/// A phrase without the marks, which some terminals would draw, and with plain spaces.
pub fn plain(phrase: &str) -> String {
    phrase.replace([OPEN, CLOSE], "").replace('\u{A0}', " ")
}

/// Spells out the control characters, and also those that could reorder the words around them.
fn escape_reordering(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}');
    escape_controls(text)
        .chars()
        .map(|c| if reorders(c) { c.escape_default().collect() } else { String::from(c) })
        .collect()
}

/// Cuts the middle out of a long text, since names that begin alike often differ at the end.
fn abridge(text: &str, columns: usize) -> String {
    if text.chars().map(width).sum::<usize>() <= columns {
        return text.into();
    }
    let start = &text[..bytes_that_fit(text.chars(), columns / 2)];
    let end = &text[text.len() - bytes_that_fit(text.chars().rev(), (columns - 1) / 2)..];
    format!("{}…{}", start.trim_end(), end.trim_start())
}

fn bytes_that_fit(characters: impl Iterator<Item = char>, columns: usize) -> usize {
    let (mut bytes, mut filled) = (0, 0);
    for c in characters {
        filled += width(c);
        if filled > columns {
            break;
        }
        bytes += c.len_utf8();
    }
    bytes
}

/// A combining mark fills no column, but a thousand of them must be cut too.
fn width(c: char) -> usize {
    c.width().unwrap_or(1).max(1)
}
