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
    /// The parser of `options`, by value so that its reading can be known at compile time.
    pub phones: phone::Parser,
    pub options: &'a Options,
    pub block: &'a Block,
    pub findings: &'a mut Findings,
}

impl Intake<'_> {
    /// Adds line `number` to `batch` as a message, and reports what is wrong with it.
    pub fn line(&mut self, number: u64, text: &[u8], line: &Line<'_>, batch: &mut Batch) {
        if let Line::Message(written) = line {
            return self.message(number, written, batch);
        }
        let fault = || Diagnostic::new(Code::MissingColon, self.block.spot_on(number, text));
        fault::invalid_sender(self.options, self.findings, fault);
        let sender = text::trim(text, char::is_whitespace);
        batch.push(Message::new(None, None), Detail { line: number, time: b"", sender, content: b"" });
    }

    /// [`Intake::line`], for a line that is known to have its colon.
    #[inline(always)]
    pub fn message(&mut self, number: u64, written: &Written<'_>, batch: &mut Batch) {
        let Written { sender, ref field, content } = *written;
        let phones = self.phones;
        let strict = phones.reading() == Reading::Strict;
        let complete = field.as_ref().and_then(|field| phones.number_of(field)).map(|number| number.complete());
        if complete.is_none() {
            invalid_sender(self.options, self.findings, self.block, number, sender);
        }
        if strict {
            self.check_promises(number, sender, content);
        }
        let message = Message::new(complete, self.options.choices.vote(content, strict));
        batch.push(message, Detail { line: number, time: b"", sender, content });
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

#[cold]
fn invalid_sender(options: &Options, findings: &mut Findings, block: &Block, number: u64, sender: &[u8]) {
    let locate = |part: &[u8]| block.spot_on(number, part);
    fault::invalid_sender(options, findings, || phone::fault::invalid(&options.phones, sender, locate));
}
