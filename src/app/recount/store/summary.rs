//! What a poll's messages look like, in a fixed amount of memory.

use std::cmp::Reverse;
use std::collections::HashMap;

use jiff::Timestamp;

use super::batch::{Batch, fingerprint};
use crate::app::time::{self, Instant};
use crate::poll::decide::Status;
use crate::text;

/// A text is common if it has this many senders. A rarer one could reveal who sent it.
pub(crate) const COMMON_FROM: usize = 5;

/// How many distinct texts are followed at a time, and how long one may be.
const MAX_TEXTS: usize = 1 << 14;
const MAX_TEXT_LEN: usize = 60;

/// A summary of some inputs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Summary {
    /// How many messages they have.
    pub messages: u64,
    /// How many of those have a sender that only `--skip-invalid` lets pass.
    pub invalid_senders: u64,
    /// The first and the last time.
    pub times: Option<[Timestamp; 2]>,
    /// Whether any time is in a known zone.
    pub has_zoned_times: bool,
    /// Whether any time is in none, and was taken as UTC.
    pub has_unzoned_times: bool,
    /// Whether day and month could be swapped.
    pub has_ambiguous_dates: bool,
    texts: HashMap<String, TextCount>,
}

#[derive(Clone, Debug, Default)]
struct TextCount {
    messages: u64,
    /// The first few distinct senders.
    senders: Vec<u64>,
}

impl TextCount {
    fn add(&mut self, messages: u64, senders: impl IntoIterator<Item = u64>) {
        self.messages += messages;
        for sender in senders {
            if self.senders.len() < COMMON_FROM && !self.senders.contains(&sender) {
                self.senders.push(sender);
            }
        }
    }
}

impl Summary {
    /// Adds a batch that has retained its messages and their texts.
    pub(crate) fn add(&mut self, batch: &Batch) {
        self.messages += batch.entries.len() as u64;
        let mut counts = vec![TextCount::default(); batch.texts.len()];
        for entry in batch.entries.iter().filter(|entry| entry.packed.status() == Status::Received) {
            let key = entry.packed.sender();
            counts[entry.text as usize].add(1, [key.id().map_or(key.0, |id| fingerprint(batch.ids.text(id)))]);
        }
        for ((text, _), count) in batch.texts.iter().zip(counts).filter(|((text, _), _)| text.len() <= MAX_TEXT_LEN) {
            // Bytes that are not UTF-8 are no votes, and would all look alike.
            if let Ok(text) = str::from_utf8(text::trim(text, text::is_blank)) {
                self.add_text(text.into(), count);
            }
        }
        self.forget_rare_texts();
    }

    pub(crate) fn add_times(&mut self, extent: Option<[Instant; 2]>) {
        self.extend_times(extent.map(|ends| ends.map(time::timestamp)));
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.messages += other.messages;
        self.invalid_senders += other.invalid_senders;
        self.extend_times(other.times);
        self.has_zoned_times |= other.has_zoned_times;
        self.has_unzoned_times |= other.has_unzoned_times;
        self.has_ambiguous_dates |= other.has_ambiguous_dates;
        other.texts.iter().for_each(|(text, count)| self.add_text(text.clone(), count.clone()));
        self.forget_rare_texts();
    }

    /// The texts that several people sent, the commonest first, each with its number of received messages.
    pub fn common_texts(&self) -> Vec<(&str, u64)> {
        let common = self.texts.iter().filter(|(_, count)| count.senders.len() == COMMON_FROM);
        let mut texts: Vec<_> = common.map(|(text, count)| (text.as_str(), count.messages)).collect();
        texts.sort_unstable_by_key(|&(text, messages)| (Reverse(messages), text));
        texts
    }

    fn add_text(&mut self, text: String, count: TextCount) {
        self.texts.entry(text).or_default().add(count.messages, count.senders);
    }

    fn extend_times(&mut self, more: Option<[Timestamp; 2]>) {
        let ends = || self.times.into_iter().chain(more).flatten();
        self.times = ends().min().zip(ends().max()).map(Into::into);
    }

    /// Where every text differs, most are forgotten. One that many send stays, or soon comes back.
    fn forget_rare_texts(&mut self) {
        let mut least = 1;
        while self.texts.len() > MAX_TEXTS {
            self.texts.retain(|_, count| count.messages > least);
            least *= 2;
        }
    }
}
