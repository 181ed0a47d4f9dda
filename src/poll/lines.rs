//! From a line of a contest file or log to a message.

use super::Options;
use super::ast::{Line, Message, Written};
use super::count::{Batch, Detail};
use super::fault;
use crate::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::input::Block;
use crate::phone::{self, Reading};
use crate::text;

const LONGEST_CONTENT: usize = 30;

/// The lines of one block, as they are taken.
pub(super) struct Intake<'a> {
    pub options: &'a Options,
    pub block: &'a Block,
    pub findings: &'a mut Findings,
}

impl Intake<'_> {
    /// Adds line `number` to `batch` as a message, and reports what is wrong with it.
    #[inline(always)]
    pub fn take(&mut self, number: u64, text: &[u8], line: &Line<'_>, batch: &mut Batch) {
        let Line::Message(Written { sender, shape, content }) = line else {
            self.missing_colon(number, text);
            let sender = text::trim(text, char::is_whitespace);
            return batch.push(Message::new(None, None), Detail { line: number, time: b"", sender, content: b"" });
        };
        let phones = &self.options.phones;
        let strict = phones.reading() == Reading::Strict;
        let complete = shape.as_ref().and_then(|shape| Some(phones.resolve(shape).ok()?.complete()));
        if complete.is_none() {
            self.invalid_sender(number, sender);
        }
        if strict {
            self.check_promises(number, sender, content);
        }
        let message = Message::new(complete, self.options.choices.vote(content, strict));
        batch.push(message, Detail { line: number, time: b"", sender, content });
    }

    #[cold]
    fn invalid_sender(&mut self, number: u64, sender: &[u8]) {
        let locate = |part: &[u8]| self.block.spot_on(number, part);
        fault::invalid_sender(self.options, self.findings, || {
            phone::fault::invalid(&self.options.phones, sender, locate)
        });
    }

    #[cold]
    fn missing_colon(&mut self, number: u64, text: &[u8]) {
        fault::invalid_sender(self.options, self.findings, || {
            Diagnostic::new(Code::MissingColon, self.block.spot_on(number, text))
        });
    }

    fn check_promises(&mut self, number: u64, sender: &[u8], content: &[u8]) {
        let locate = |part: &[u8]| self.block.spot_on(number, part);
        if let Some(warning) = phone::fault::ambiguous(&self.options.phones, sender, locate) {
            self.findings.add(Severity::Warning, || warning);
        }
        if let Some(at) = content.iter().position(|byte| !byte.is_ascii_alphanumeric() && !b":+-()".contains(byte)) {
            let length = text::first_char(&content[at..]).map_or(1, char::len_utf8);
            self.findings.error(|| Diagnostic::new(Code::ContentCharacter, locate(&content[at..at + length])));
        } else if content.len() > LONGEST_CONTENT {
            self.findings.error(|| Diagnostic::new(Code::ContentTooLong, locate(&content[LONGEST_CONTENT..])));
        }
    }
}
