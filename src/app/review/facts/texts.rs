//! The commonest texts that name no choice.
//!
//! Every text of a poll may differ, so texts are handled by their index in the ledger, and never copied.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::app::recount::{Decided, Fate, Ledger};
use crate::text;

/// Texts that name no choice, and are the same once their digits are masked.
#[derive(Debug)]
pub struct UncountedText {
    /// The text as [`UncountedText::mask`] gives it.
    pub masked: String,
    /// How many messages had it.
    pub messages: u64,
    /// How many senders sent it.
    pub senders: u64,
}

impl UncountedText {
    /// How many texts are kept.
    const KEPT: usize = 10;

    /// `text` with `##` for each run of two or more digits, so that the texts of a script are counted together.
    /// If more than four single digits are left, which could spell a phone number, each of those becomes `#`.
    pub fn mask(text: &str) -> String {
        let text = text.trim_matches(text::is_blank);
        if !text.contains(char::is_numeric) {
            return text.into();
        }
        let characters: Vec<_> = text.chars().collect();
        let runs = || characters.chunk_by(|one, next| one.is_numeric() && next.is_numeric());
        let single_digits = runs().filter(|run| matches!(run, [c] if c.is_numeric())).count();
        let masked = runs().flat_map(|run| match run {
            [c] if single_digits > 4 && c.is_numeric() => &['#'],
            [_] => run,
            _ => &['#', '#'],
        });
        masked.collect()
    }
}

/// The messages that name no choice, sender after sender.
#[derive(Default)]
pub(super) struct UncountedMessages(Vec<Uncounted>);

struct Uncounted {
    text: u32,
    is_first_of_sender: bool,
}

/// How often the texts with one masked form were sent.
#[derive(Clone, Copy, Default)]
struct Frequency {
    senders: u32,
    messages: u32,
}

impl UncountedMessages {
    pub fn add_sender(&mut self, messages: &[Decided]) {
        let uncounted = messages.iter().filter(|message| message.fate == Fate::InvalidContent);
        let texts = uncounted.filter_map(|message| message.text.try_into().ok()).enumerate();
        self.0.extend(texts.map(|(index, text)| Uncounted { text, is_first_of_sender: index == 0 }));
    }

    pub fn merge(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// The texts with most senders, so that one sender's flood does not hide what many wrote.
    pub fn commonest(mut self, ledger: &Ledger) -> Vec<UncountedText> {
        let masked = |text: u32| UncountedText::mask(&String::from_utf8_lossy(ledger.text(text as usize)));
        self.unify(ledger.texts().len(), masked);

        let mut frequencies = vec![Frequency::default(); ledger.texts().len()];
        for sender in self.0.chunk_by_mut(|_, next| !next.is_first_of_sender) {
            sender.sort_unstable_by_key(|message| message.text);
            for same in sender.chunk_by(|one, next| one.text == next.text) {
                let frequency = &mut frequencies[same[0].text as usize];
                frequency.senders += 1;
                frequency.messages += u32::try_from(same.len()).unwrap_or(u32::MAX);
            }
        }

        // The heap's top is the rarest text that is still kept.
        let mut kept = BinaryHeap::new();
        for (text, frequency) in (0..).zip(frequencies).filter(|(_, frequency)| frequency.senders > 0) {
            kept.push((Reverse(frequency.senders), Reverse(frequency.messages), masked(text)));
            if kept.len() > UncountedText::KEPT {
                kept.pop();
            }
        }
        let commonest = kept.into_sorted_vec().into_iter().map(|(Reverse(senders), Reverse(messages), masked)| {
            UncountedText { masked, messages: messages.into(), senders: senders.into() }
        });
        commonest.collect()
    }

    /// Replaces each message's text, of which the ledger has so many, with the first one that has the same masked form.
    fn unify(&mut self, texts: usize, masked: impl Fn(u32) -> String) {
        let hasher = RandomState::default();
        let mut first_of_form = HashTable::with_capacity(texts.min(self.0.len()));
        let mut replacements = vec![None; texts];
        for Uncounted { text, .. } in &mut self.0 {
            *text = *replacements[*text as usize].get_or_insert_with(|| {
                let form = masked(*text);
                let rehash = |&other: &u32| hasher.hash_one(masked(other));
                let entry = first_of_form.entry(hasher.hash_one(&form), |&other| masked(other) == form, rehash);
                *entry.or_insert(*text).get()
            });
        }
    }
}
