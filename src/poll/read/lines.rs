//! From a line of a contest file or log to a message.

use super::chunk::ReadChunk;
use crate::diagnostic::{Code, Diagnostic, Spot};
use crate::input::Block;
use crate::phone::{self, Reading};
use crate::poll::ast;
use crate::poll::message::Message;
use crate::text;
use crate::time::{Likeness, likeness};

/// The lines of one block.
#[derive(Clone, Copy)]
pub(super) struct LineReader<'a> {
    pub block: &'a Block,
    pub phones: &'a phone::Parser,
}

impl LineReader<'_> {
    /// Adds the message on `line` to `chunk`, and reports what is wrong with it.
    #[inline]
    pub fn message(self, line: u64, written: ast::MessageLine<'_>, chunk: &mut ReadChunk<'_>) {
        let ast::MessageLine { sender, content } = written;
        let is_loose = self.phones.reading() == Reading::Loose;
        let number = self.phones.number(sender).filter(|_| !(is_loose && is_time(written)));
        match &number {
            Some(number) => chunk.note_number(number, self.phones, || self.block.spot_on(line, sender)),
            None => self.refuse(line, written, chunk),
        }
        let message = Message::of_line(line, sender, number.map(|number| number.complete()), content);
        chunk.push(&message, || self.block.spot_on(line, content));
    }

    /// The same for a line without a colon.
    pub fn other(self, line: u64, text: &[u8], chunk: &mut ReadChunk<'_>) {
        let spot = || self.block.spot_on(line, text);
        chunk.invalid_sender(|| Diagnostic::new(Code::MissingColon, spot()));
        chunk.push(&Message::of_line(line, text::trim(text, char::is_whitespace), None, b""), spot);
    }

    #[cold]
    fn refuse(self, line: u64, written: ast::MessageLine<'_>, chunk: &mut ReadChunk<'_>) {
        let (sender, locate) = (written.sender, |part: &[u8]| self.block.spot_on(line, part));
        let is_loose = self.phones.reading() == Reading::Loose;
        // A name may be the second line of some message's text, so only a table's are set aside.
        let is_short_code =
            text::chars(sender).any(|(_, c)| text::is_digit(c)) && !text::chars(sender).any(|(_, c)| c.is_alphabetic());
        if is_loose && is_time(written) {
            chunk.invalid_sender(|| date_as_sender(locate(sender)));
        } else if is_loose
            && (is_short_code || sender.contains(&b'@'))
            && self.phones.is_no_subscriber(text::trim(sender, text::is_blank))
        {
            chunk.notes.set_aside.add(|| locate(sender));
        } else {
            chunk.invalid_sender(|| phone::fault::invalid(self.phones, sender, locate));
        }
    }
}

/// Whether a line's first colon is that of a clock after a date, which the loose reading would take
/// for a number.
#[inline]
pub(super) fn is_time(written: ast::MessageLine<'_>) -> bool {
    let ([.., b' ' | b'T', _, _] | [.., b' ', _], [b'0'..=b'5', b'0'..=b'9', ..]) = (written.sender, written.content)
    else {
        return false;
    };
    matches!(likeness(&[written.sender, b":", &written.content[..2]].concat()), Likeness::Date | Likeness::DateAndTime)
}

pub(super) fn date_as_sender(spot: Spot) -> Diagnostic {
    Diagnostic::new(Code::OtherFormat, spot)
        .with_message("a date stands where the sender should")
        .with_label("a date")
        .with_note("a log's line is a phone number, a `:` and the content; a table's senders are numbers")
}
