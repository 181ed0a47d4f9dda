//! The commonest texts that name no choice.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::poll::{Decided, Fate, Ledger};
use crate::text;

/// Texts that name no choice, and are the same once their digits are masked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UncountedText {
    /// The text, with `##` for each run of two or more digits, so that a script's texts fall together. If more than
    /// four single digits are left, which could spell a phone number, each of those is `#`.
    pub masked: String,
    /// How many messages had it.
    pub messages: u64,
    /// How many senders sent it.
    pub senders: u64,
}

impl UncountedText {
    /// A text that fewer senders sent could tell who they are, and is not for publishing.
    pub const PUBLIC_FROM: u64 = 5;
    /// How many texts are kept.
    const MOST: usize = 10;
}

/// The texts of the senders seen so far, each with its messages and senders.
#[derive(Default)]
pub(super) struct Texts(HashMap<String, (u64, u64)>);

impl Texts {
    pub fn add(&mut self, messages: &[Decided], ledger: &Ledger) {
        let uncounted = messages.iter().filter(|message| message.fate == Fate::InvalidContent);
        let mut texts: Vec<_> =
            uncounted.map(|message| masked(&String::from_utf8_lossy(ledger.text(message.text)))).collect();
        texts.sort_unstable();
        for same in texts.chunk_by_mut(|one, next| one == next) {
            self.count(std::mem::take(&mut same[0]), (same.len() as u64, 1));
        }
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(text, counts)| self.count(text, counts));
    }

    fn count(&mut self, text: String, (messages, senders): (u64, u64)) {
        let counts = self.0.entry(text).or_default();
        *counts = (counts.0 + messages, counts.1 + senders);
    }

    /// Those of most senders, so that one sender's flood does not hide what many wrote.
    pub fn commonest(self) -> Vec<UncountedText> {
        let mut texts: Vec<_> =
            self.0.into_iter().map(|(text, (messages, senders))| (Reverse(senders), Reverse(messages), text)).collect();
        texts.sort_unstable();
        let text = |(Reverse(senders), Reverse(messages), masked)| UncountedText { masked, messages, senders };
        texts.into_iter().take(UncountedText::MOST).map(text).collect()
    }
}

fn masked(text: &str) -> String {
    let text = text.trim_matches(text::is_blank);
    if !text.contains(char::is_numeric) {
        return text.into();
    }
    let characters: Vec<_> = text.chars().collect();
    let runs = || characters.chunk_by(|one, next| one.is_numeric() && next.is_numeric());
    let singles = runs().filter(|run| matches!(run, [c] if c.is_numeric())).count();
    let masked = runs().flat_map(|run| match run {
        [c] if singles > 4 && c.is_numeric() => &['#'],
        [_] => run,
        _ => &['#', '#'],
    });
    masked.collect()
}
