//! The ways of matching, and the differences between texts that each one ignores.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::app::error::Error;
use crate::text;

/// How closely a text must match a choice: parsed from `exact`, `tidy` or `first-word`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Matching {
    /// The whole text, without regard to case or to the script of digits.
    #[default]
    Exact,
    /// Also without punctuation at the ends, repeated spaces, compatibility forms, keycap and
    /// skin-tone marks, or a `.0` after digits.
    Tidy,
    /// As tidy, and more words may follow.
    FirstWord,
}

impl Matching {
    /// Every way, narrowest first.
    pub const ALL: &[Self] = &[Self::Exact, Self::Tidy, Self::FirstWord];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Tidy => "tidy",
            Self::FirstWord => "first-word",
        }
    }

    /// `text` as the grammar of votes reads it.
    pub(super) fn fold(self, text: &str) -> String {
        if self == Self::Exact {
            return fold(text);
        }
        let is_ornament = |c: &char| matches!(c, '\u{20E3}' | '\u{1F3FB}'..='\u{1F3FF}');
        let folded = if text.is_ascii() {
            fold(text)
        } else {
            fold(&text.nfkc().filter(|c| !is_ornament(c)).collect::<String>())
        };
        folded.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// Without case, marks and surrounding space, with ASCII digits and composed accents.
pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.trim().to_ascii_lowercase();
    }
    let caseless = text::plain(text).flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    // The Turkish capital İ keeps its dot as a mark.
    caseless.map(text::to_persian).collect::<String>().replace("i\u{307}", "i").trim().nfc().collect()
}

impl FromStr for Matching {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().copied().find(|matching| matching.name() == text);
        found.ok_or_else(|| Error::Usage("give exact, tidy or first-word".into()))
    }
}

impl fmt::Display for Matching {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
