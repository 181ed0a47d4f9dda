//! A string that came from the user, such as a title, a label or a file's name.

use std::collections::HashMap;
use std::path::{Path, is_separator};

use serde::Serialize;
use unicode_width::UnicodeWidthChar;

use crate::cli::redact::redact;
use crate::cli::report::text::escape_controls;

/// Unicode's marks for a text whose direction must not spread to its neighbours: "first strong isolate" and its end.
const OPEN: char = '\u{2068}';
const CLOSE: char = '\u{2069}';

/// Who reads an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// The person at the terminal, who has the files.
    Private,
    /// Anyone, since the report is made to be published.
    Public,
}

/// A string from the user. It has no `Display`, so it gets into a sentence only through [`UserText::show`], which hides
/// what the audience must not see. JSON, which is private, has it unchanged.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct UserText {
    text: String,
    #[serde(skip)]
    is_public: bool,
    /// How many bytes at its start are the folders of an absolute path, which may name their owner.
    #[serde(skip)]
    folders: usize,
}

impl UserText {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_public: false, folders: 0 }
    }

    /// A text whose long numbers are known to identify nobody, as announced figures do not.
    pub fn public(text: impl Into<String>) -> Self {
        Self { is_public: true, ..Self::new(text) }
    }

    /// A path. If it is absolute, the public sees only the file's name.
    pub fn path(path: &Path) -> Self {
        let text = path.to_string_lossy();
        let folders = text.rfind(is_separator).filter(|_| path.has_root()).map_or(0, |last| last + 1);
        Self { folders, ..Self::new(text) }
    }

    /// This text with `more` of the user's text after it.
    pub fn followed_by(&self, more: &str) -> Self {
        Self { folders: self.folders, ..Self::new(format!("{}{more}", self.text)) }
    }

    /// Whether it has a number or an address that the public does not see.
    pub fn has_secret(&self) -> bool {
        self.seen_by(Audience::Public) != self.text[self.folders..]
    }

    /// Whether it has a character that [`UserText::show`] must spell out, or that stands for bytes which were no text.
    pub fn is_unprintable(&self) -> bool {
        self.text.contains(char::REPLACEMENT_CHARACTER) || escape(&self.text) != self.text
    }

    /// The text for a sentence: redacted for the public, escaped, cut to about so many columns, and between two marks
    /// by which each output can isolate its direction.
    pub fn show(&self, audience: Audience, columns: usize) -> String {
        format!("{OPEN}{}{CLOSE}", abridge(&escape(&self.seen_by(audience)), columns))
    }

    fn seen_by(&self, audience: Audience) -> String {
        if audience == Audience::Private || self.is_public {
            self.text.clone()
        } else {
            redact(&self.text[self.folders..])
        }
    }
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

/// `word` as a POSIX shell must be given it.
pub fn shell_quoted(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "%+,-./:=@_".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// Spells out the characters that could steer a terminal or reorder the words around them.
fn escape(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}');
    escape_controls(text)
        .chars()
        .map(|c| if reorders(c) { c.escape_default().collect() } else { String::from(c) })
        .collect()
}

/// Cuts the middle out of a long text, since names that begin alike often differ at the end.
fn abridge(text: &str, columns: usize) -> String {
    // A combining mark fills no column, but a thousand of them must be cut too.
    let width = |c: char| c.width().unwrap_or(1).max(1);
    if text.chars().map(width).sum::<usize>() <= columns {
        return text.into();
    }
    let bytes_in = |characters: &mut dyn Iterator<Item = char>, columns: usize| {
        let fitting = characters.scan(columns, |room, c| {
            *room = room.checked_sub(width(c))?;
            Some(c.len_utf8())
        });
        fitting.sum::<usize>()
    };
    let start = &text[..bytes_in(&mut text.chars(), columns / 2)];
    let end = &text[text.len() - bytes_in(&mut text.chars().rev(), (columns - 1) / 2)..];
    format!("{}…{}", start.trim_end(), end.trim_start())
}
