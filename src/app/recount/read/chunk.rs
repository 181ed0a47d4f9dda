//! What reading some lines or rows gives: their messages, and all that was noticed in them.
//!
//! Chunks are read on any thread and merged in input order, so nothing depends on the number of threads.

use std::ops::Range;

use super::timeline::Timeline;
use crate::app::findings::Findings;
use crate::app::occurrences::Occurrences;
use crate::app::recount::fault::PollFault;
use crate::app::recount::losses::{MessageCounts, UnmatchedChunk};
use crate::app::recount::message::Message;
use crate::app::recount::rules::{Rules, Spans, Zones};
use crate::app::recount::sender::{Sender, looks_like_id};
use crate::app::recount::store::{Batch, Retention};
use crate::app::time::Instant;
use crate::diagnostic::{Diagnostic, Severity, Spot};
use crate::phone::{self, Number};
use crate::poll::decide::Eligibility;
use crate::poll::decide::Status;

/// What all chunks of one part have in common.
pub(super) struct ChunkMaker<'a> {
    pub rules: &'a Rules,
    pub open_times: Spans,
    pub source_span: Range<Instant>,
    pub retention: Retention,
}

impl ChunkMaker<'_> {
    /// An empty chunk with room for so many messages.
    pub fn chunk(&self, capacity: usize) -> Chunk<'_> {
        Chunk {
            part: self,
            batch: Batch::new(self.retention, capacity),
            findings: Findings::default(),
            notes: Notes::default(),
            timeline: Timeline::default(),
            counts: MessageCounts::default(),
            unmatched: UnmatchedChunk::default(),
        }
    }
}

pub(super) struct Chunk<'a> {
    part: &'a ChunkMaker<'a>,
    pub batch: Batch,
    pub findings: Findings,
    pub notes: Notes,
    pub timeline: Timeline,
    pub counts: MessageCounts,
    pub unmatched: UnmatchedChunk,
}

impl Chunk<'_> {
    pub fn rules(&self) -> &Rules {
        self.part.rules
    }

    /// Adds a message, whose content stands at `spot`.
    #[inline]
    pub fn push(&mut self, message: &Message<'_>, spot: impl Fn() -> Spot) {
        let choice = self.batch.push(message, &self.part.rules.choices);
        if let Some(time) = &message.time {
            self.timeline.push(time);
        }
        if message.status != Status::Received {
            return;
        }
        self.counts.received += 1;
        let is_open_at = |time: &Instant| self.part.open_times.contains(*time) && self.part.source_span.contains(time);
        let is_in_time = message.time.is_none_or(|time| time.readings.iter().flatten().any(is_open_at));
        match (message.sender.filter(|_| is_in_time), choice) {
            (None, _) => {}
            (Some(_), Some(_)) => self.counts.texts += 1,
            (Some(sender), None) => self.note_unmatched(message, sender, &spot),
        }
    }

    fn note_unmatched(&mut self, message: &Message<'_>, sender: Sender<'_>, spot: &dyn Fn() -> Spot) {
        // The text of a sender who may not vote is no loss.
        if self.part.rules.eligibility(Some(sender)) != Eligibility::Eligible {
            return;
        }
        self.counts.texts += 1;
        self.counts.unmatched.add(spot);
        self.unmatched.add(message.content, sender, message.line, spot);
        if str::from_utf8(message.content).is_err() {
            self.notes.not_utf8.add(spot);
        }
    }

    /// Notes the valid sender of a received message.
    #[inline]
    pub fn note_number(&mut self, number: &Number, phones: &phone::Parser, spot: impl FnOnce() -> Spot) {
        self.notes.numbers += 1;
        if !phones.country_is_assumed() {
            return;
        }
        if number.country_filled_in() {
            self.notes.completed.add(spot);
        } else if number.complete().starts_with(phones.country()) {
            self.notes.at_home += 1;
        } else {
            self.notes.abroad += 1;
        }
    }

    /// Notes the sender of a received message in a source that has ids.
    pub fn note_id(&mut self, is_usable: bool, spot: impl FnOnce() -> Spot) {
        if is_usable {
            self.notes.ids += 1;
        } else {
            self.notes.blank_ids.add(spot);
        }
    }

    pub fn invalid_sender(&mut self, explain: impl FnOnce() -> Diagnostic) {
        self.notes.invalid_senders += 1;
        invalid_sender(self.part.rules, &mut self.findings, explain);
    }
}

/// Reports an invalid sender: as an error, or under `--skip-invalid` as a warning that the message was set aside.
pub(super) fn invalid_sender(rules: &Rules, findings: &mut Findings, explain: impl FnOnce() -> Diagnostic) {
    if rules.skip_invalid {
        findings.add(Severity::Warning, || explain().with_note("this message is set aside as `invalid-sender`"));
    } else {
        findings.error(explain);
    }
}

/// What may call for a warning once the whole poll is read.
#[derive(Debug, Default)]
pub(super) struct Notes {
    /// Received messages from a valid number, and from a usable id.
    pub numbers: u64,
    pub ids: u64,
    pub invalid_senders: u64,
    /// Those from what is no subscriber, and whether any such sender looks like an id.
    set_aside: Occurrences,
    pub sets_ids_aside: bool,
    /// Those of a source with ids that have none.
    blank_ids: Occurrences,
    /// A table's senders whose country has no number of that length.
    pub impossible: Occurrences,
    pub not_utf8: Occurrences,
    pub zones: Zones,
    /// Where no country was named: the numbers that got the default one, that state it, and that state another.
    completed: Occurrences,
    at_home: u64,
    abroad: u64,
}

impl Notes {
    /// Notes a received message whose sender is no subscriber.
    pub fn set_aside(&mut self, sender: &[u8], spot: impl FnOnce() -> Spot) {
        self.set_aside.add(spot);
        self.sets_ids_aside = self.sets_ids_aside || looks_like_id(sender);
    }

    pub fn merge(&mut self, later: Self) {
        self.numbers += later.numbers;
        self.ids += later.ids;
        self.invalid_senders += later.invalid_senders;
        self.set_aside.merge(later.set_aside);
        self.sets_ids_aside |= later.sets_ids_aside;
        self.blank_ids.merge(later.blank_ids);
        self.impossible.merge(later.impossible);
        self.not_utf8.merge(later.not_utf8);
        self.zones.assumed = self.zones.assumed.take().or(later.zones.assumed);
        self.zones.any_known |= later.zones.any_known;
        self.completed.merge(later.completed);
        self.at_home += later.at_home;
        self.abroad += later.abroad;
    }

    pub fn warn(self, findings: &mut Findings) {
        let Self { numbers, at_home, abroad, sets_ids_aside: look_like_ids, .. } = self;
        let mut warn = |occurrences: Occurrences, fault: &dyn Fn(u64) -> PollFault| {
            if let Some((count, first)) = occurrences.found() {
                findings.warn_once(fault(count).at(first));
            }
        };
        warn(self.set_aside, &|messages| PollFault::SetAside { messages, look_like_ids });
        warn(self.blank_ids, &|messages| PollFault::BlankIds { messages });
        // Where many numbers are impossible, they are no typing errors, but a poll of local or made-up numbers.
        if self.impossible.count * 4 <= numbers {
            warn(self.impossible, &|messages| PollFault::ImpossibleLength { messages });
        }
        if self.zones.any_known {
            warn(Occurrences { count: 1, first: self.zones.assumed }, &|_| PollFault::AssumedUtc);
        }
        warn(self.not_utf8, &|texts| PollFault::NotUtf8 { texts });
        if abroad > at_home {
            warn(self.completed, &|completed| PollFault::AssumedCountry { completed, abroad, at_home });
        }
    }
}
