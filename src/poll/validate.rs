//! What a poll's tree must satisfy beyond its syntax: a true count, valid senders, and in the strict reading the
//! contest's limits.

use super::ast::{Count, Entry, Line, MessageLine};
use super::rules::Ruleset;
use crate::phone::{self, CompleteForm, Number, Reading};
use crate::text;

pub(crate) const MAX_MESSAGES: u64 = 10_000;
const MAX_CONTENT_LEN: usize = 30;

/// A message whose sender has been read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ReadMessage<'a> {
    pub written: MessageLine<'a>,
    /// `None` if the sender is unusable, which has been reported.
    pub sender: Option<CompleteForm>,
}

/// A rule that a poll breaks.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fault {
    /// The message with this index has no usable sender.
    Sender(usize, Unusable),
    CountMismatch,

    // Only the strict reading has the rest.
    BlankLine,
    CountNotPlain,
    CountOutOfRange,
    ContentCharacter,
    ContentTooLong,
}

/// Why a line has no sender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unusable {
    MissingColon,
    /// What stands before the colon breaks a rule of phone numbers.
    InvalidNumber,
    /// It is a date, and the colon is that of its clock.
    Date,
    /// It is a short code or an address. Such messages are set aside, and are no error.
    NoSubscriber,
}

/// The messages among `lines`. Each fault goes to `report` with the text that has it, so the caller chooses whether to
/// stop at the first.
pub(crate) fn messages<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    phones: &phone::Parser,
    rules: &impl Ruleset,
    mut report: impl FnMut(Fault, &'a [u8]),
) -> Vec<ReadMessage<'a>> {
    let is_strict = phones.reading() == Reading::Strict;
    let mut messages = Vec::with_capacity(lines.size_hint().0);
    for line in lines {
        match line {
            Line::Entry(Entry::Blank(blank)) if is_strict => report(Fault::BlankLine, blank.0),
            Line::Entry(Entry::Blank(_)) => {}
            Line::Entry(Entry::Message(written)) => {
                let number = sender(written, phones.number(written.sender), phones, rules);
                if let Err(why) = number {
                    report(Fault::Sender(messages.len(), why), written.sender);
                }
                if is_strict && let Err((fault, part)) = strict_content(written.content) {
                    report(fault, part);
                }
                messages.push(ReadMessage { written, sender: number.ok().map(|number| number.complete()) });
            }
            Line::Count(Count { text, .. }) | Line::Other(text) => {
                report(Fault::Sender(messages.len(), Unusable::MissingColon), text);
                let written = MessageLine { sender: text::trim(text, char::is_whitespace), content: b"" };
                messages.push(ReadMessage { written, sender: None });
            }
        }
    }
    messages
}

/// The sender of a message, of which `phones` has made this `number`.
#[inline]
pub(crate) fn sender(
    message: MessageLine<'_>,
    number: Option<Number>,
    phones: &phone::Parser,
    rules: &impl Ruleset,
) -> Result<Number, Unusable> {
    let is_loose = phones.reading() == Reading::Loose;
    if is_loose && rules.begins_with_time(message) {
        return Err(Unusable::Date);
    }
    match number {
        Some(number) => Ok(number),
        None if is_loose && is_no_subscriber(message.sender, phones) => Err(Unusable::NoSubscriber),
        None => Err(Unusable::InvalidNumber),
    }
}

/// Whether a sender is a short code or an address. Unlike in a table, a name is not set aside, because it
/// may be the second line of some message's text.
#[cold]
fn is_no_subscriber(sender: &[u8], phones: &phone::Parser) -> bool {
    let characters = || text::chars(sender).map(|(_, c)| c);
    let is_short_code = characters().any(text::is_digit) && !characters().any(char::is_alphabetic);
    (is_short_code || sender.contains(&b'@')) && phones.is_no_subscriber(text::trim(sender, text::is_blank))
}

/// A poll has as many messages as its count says.
pub(crate) fn count(count: Count<'_>, messages: usize) -> Result<(), Fault> {
    if count.value == messages as u64 { Ok(()) } else { Err(Fault::CountMismatch) }
}

/// The contest's limits on a count.
pub(crate) fn strict_count(count: Count<'_>) -> Result<(), Fault> {
    if !text::is_canonical(count.text) {
        Err(Fault::CountNotPlain)
    } else if count.value > MAX_MESSAGES {
        Err(Fault::CountOutOfRange)
    } else {
        Ok(())
    }
}

/// The contest's limits on a content.
fn strict_content(content: &[u8]) -> Result<(), (Fault, &[u8])> {
    if let Some(at) = content.iter().position(|byte| !byte.is_ascii_alphanumeric() && !b":+-()".contains(byte)) {
        let length = text::first_char(&content[at..]).map_or(1, char::len_utf8);
        Err((Fault::ContentCharacter, &content[at..at + length]))
    } else if content.len() > MAX_CONTENT_LEN {
        Err((Fault::ContentTooLong, &content[MAX_CONTENT_LEN..]))
    } else {
        Ok(())
    }
}
