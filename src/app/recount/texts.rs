//! How often each text was sent, in a bounded amount of memory.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem;

use super::vote::fold;
use crate::app::interner::Interner;
use crate::text;

/// Nothing is published of fewer people than this: neither their votes, nor a name or a text that only they have.
pub(crate) const MIN_PEOPLE: usize = 5;

/// How many distinct texts are followed at a time, and how long one may be.
const MAX_TEXTS: usize = 1 << 14;
const MAX_TEXT_LEN: usize = 60;

#[derive(Clone, Debug, Default)]
pub(crate) struct TextCounts(Interner<TextCount>);

#[derive(Clone, Debug, Default)]
pub(crate) struct TextCount {
    pub messages: u64,
    /// The first few distinct senders.
    senders: Vec<u64>,
}

impl TextCount {
    pub fn is_common(&self) -> bool {
        self.senders.len() == MIN_PEOPLE
    }

    fn add(&mut self, messages: u64, senders: &[u64]) {
        self.messages += messages;
        for sender in senders {
            if !self.is_common() && !self.senders.contains(sender) {
                self.senders.push(*sender);
            }
        }
    }
}

impl TextCounts {
    /// Adds a message, and tells whether its text may be new.
    pub fn add(&mut self, text: &[u8], sender: u64) -> bool {
        let text = text::trim(text, text::is_blank);
        if text.len() > MAX_TEXT_LEN {
            return true;
        }
        let (_, count) = self.0.intern(text, TextCount::default);
        count.add(1, &[sender]);
        count.messages == 1
    }

    /// Where every text differs, most are forgotten. One that many send stays, or soon comes back.
    pub fn merge(&mut self, other: &Self) {
        for (text, count) in other.0.iter() {
            self.0.intern(text, TextCount::default).1.add(count.messages, &count.senders);
        }
        let mut least = 1;
        while self.0.len() > MAX_TEXTS {
            for (text, count) in mem::take(&mut self.0).iter().filter(|(_, count)| count.messages > least) {
                self.0.intern(text, || count.clone());
            }
            least *= 2;
        }
    }

    /// The texts, the commonest first. Those that differ only in case are one, which is capitalised if some write it so.
    pub fn commonest(&self) -> Vec<(&str, TextCount)> {
        let mut by_fold = BTreeMap::new();
        for (text, count) in self.0.iter() {
            // Bytes that are not UTF-8 are no votes, and would all look alike.
            let Ok(text) = str::from_utf8(text) else { continue };
            let (spelling, total) = by_fold.entry(fold(text)).or_insert((text, TextCount::default()));
            total.add(count.messages, &count.senders);
            *spelling = better_spelling(spelling, text);
        }
        let mut texts: Vec<_> = by_fold.into_values().collect();
        texts.sort_by_key(|(_, count)| Reverse(count.messages));
        texts
    }
}

/// Of two spellings of one text, the first, unless only the second is capitalised as a name is.
pub(crate) fn better_spelling<'a>(first: &'a str, second: &'a str) -> &'a str {
    let is_capitalised = |text: &str| text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
    if is_capitalised(second) && !is_capitalised(first) { second } else { first }
}
