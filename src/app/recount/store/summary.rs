//! What a poll's messages look like, in a fixed amount of memory.

use jiff::Timestamp;

use super::batch::{Batch, fingerprint};
use crate::app::recount::rules::Zones;
use crate::app::recount::texts::TextCounts;
use crate::app::table::Omissions;
use crate::poll::decide::Status;

/// A summary of some inputs.
#[derive(Debug, Default)]
pub(crate) struct Summary {
    /// The pages of an API's export that the input holds.
    pub pages: Omissions,
    pub messages: u64,
    /// How many of those have a sender that only `--skip-invalid` lets pass.
    pub invalid_senders: u64,
    /// The first and the last time.
    pub times: Option<[Timestamp; 2]>,
    pub zones: Zones,
    /// Whether day and month could be swapped.
    pub has_ambiguous_dates: bool,
    /// The texts of the received messages.
    pub texts: TextCounts,
}

impl Summary {
    /// Adds a batch that has retained its messages and their texts.
    pub fn add(&mut self, batch: &Batch) {
        self.messages += batch.entries.len() as u64;
        let mut texts = TextCounts::default();
        for entry in batch.entries.iter().filter(|entry| entry.packed.status() == Status::Received) {
            let key = entry.packed.sender();
            texts.add(batch.texts.text(entry.text), key.id().map_or(key.0, |id| fingerprint(batch.ids.text(id))));
        }
        self.texts.merge(&texts);
    }

    pub fn add_times(&mut self, more: Option<[Timestamp; 2]>) {
        let ends = || self.times.into_iter().chain(more).flatten();
        self.times = ends().min().zip(ends().max()).map(Into::into);
    }

    pub fn merge(&mut self, other: &Self) {
        self.messages += other.messages;
        self.invalid_senders += other.invalid_senders;
        self.add_times(other.times);
        self.zones.merge(other.zones.clone());
        self.has_ambiguous_dates |= other.has_ambiguous_dates;
        self.texts.merge(&other.texts);
    }
}
