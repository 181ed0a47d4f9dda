//! Messages on their way from a reader to the urn. Any thread can fill a batch.

use super::shards::Dealt;
use super::spool;
use crate::poll::ast::{Instant, Message};

/// What an audit wants to know of a message, beyond what decides its fate.
#[derive(Clone, Copy, Debug)]
pub(in crate::poll) struct Detail<'a> {
    pub line: u64,
    pub time: &'a [u8],
    pub sender: &'a [u8],
    pub content: &'a [u8],
}

#[derive(Clone, Debug, Default)]
pub(in crate::poll) struct Batch {
    pub(super) messages: Vec<Message>,
    /// In a timed poll, each message's time if the day stands first, and if the month does.
    pub(super) times: Vec<[Option<Instant>; 2]>,
    pub(super) audit: bool,
    pub(super) lines: Vec<u64>,
    pub(super) texts: Vec<u8>,
    /// How many shards to deal the messages to, if they will be counted as they come.
    pub(super) shards: Option<usize>,
    pub(super) dealt: Option<Dealt>,
}

impl Batch {
    /// Whether a reader that works alone should hand this batch in.
    pub fn is_full(&self) -> bool {
        self.messages.len() >= 1 << 17 || self.texts.len() >= 1 << 22
    }

    pub fn reserve(&mut self, messages: usize) {
        self.messages.reserve(messages);
    }

    #[inline(always)]
    pub fn push(&mut self, message: Message, detail: Detail<'_>) {
        self.messages.push(message);
        if self.audit {
            self.lines.push(detail.line);
            spool::pack(&mut self.texts, [detail.time, detail.sender, detail.content]);
        }
    }

    pub fn push_times(&mut self, times: [Option<Instant>; 2]) {
        self.times.push(times);
    }

    /// Does the part of the urn's work that needs no other batch.
    pub fn seal(&mut self) {
        if let Some(shards) = self.shards.take() {
            self.dealt = Some(Dealt::new(&std::mem::take(&mut self.messages), shards));
        }
    }
}
