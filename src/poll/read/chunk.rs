//! What reading some lines or rows gives: messages, and notes that merge in input order.

use super::lost::Replies;
use super::notes::Notes;
use crate::diagnostic::{Diagnostic, Findings, Severity, Spot};
use crate::phone::{self, Number};
use crate::poll::decide::Criteria;
use crate::poll::message::{Message, Status};
use crate::poll::rules::Rules;
use crate::poll::store::Batch;

/// The messages of some lines or rows, and all that was noticed in them.
pub(super) struct ReadChunk<'a> {
    rules: &'a Rules,
    criteria: Criteria<'a>,
    pub batch: Batch,
    pub findings: Findings,
    pub notes: Notes,
    pub replies: Replies,
}

impl<'a> ReadChunk<'a> {
    pub fn new(rules: &'a Rules, batch: Batch) -> Self {
        let (findings, notes, replies) = Default::default();
        Self { rules, criteria: rules.criteria(), batch, findings, notes, replies }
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

    /// An error, or with `--skip-invalid` a warning that the message was set aside.
    pub fn invalid_sender(&mut self, explain: impl FnOnce() -> Diagnostic) {
        if self.rules.skip_invalid {
            self.findings
                .add(Severity::Warning, || explain().with_note("this message is set aside as `invalid-sender`"));
        } else {
            self.findings.error(explain);
        }
    }

    /// Adds a message, whose content stands at `spot`.
    #[inline]
    pub fn push(&mut self, message: &Message<'_>, spot: impl Fn() -> Spot) {
        let choice = self.batch.push(message, &self.rules.choices);
        let in_window = |time: &Option<_>| time.is_some_and(|time| self.criteria.window.contains(&time));
        if message.status == Status::Received
            && message.number.is_some()
            && message.time.is_none_or(|time| time.readings.iter().any(in_window))
        {
            self.replies.all += 1;
            if choice.is_none() {
                self.lose(message.content, &spot);
            }
        }
    }

    fn lose(&mut self, content: &[u8], spot: &dyn Fn() -> Spot) {
        self.replies.lose(content, spot);
        if str::from_utf8(content).is_err() {
            self.notes.not_utf8.add(spot);
        }
    }
}
