//! What a poll's tree must satisfy beyond its syntax: valid senders, and under `--strict` the contest's limits.

use super::fault::PollFault;
use crate::app::time::{Likeness, likeness};
use crate::phone::{self, CompleteForm, Number, Reading};
use crate::poll::ast::{Count, Entry, Log, MessageLine};
use crate::text;

const MAX_MESSAGES: u64 = 10_000;
const MAX_CONTENT_LEN: usize = 30;

/// A message whose sender has been read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ValidMessage<'a> {
    pub written: MessageLine<'a>,
    /// `None` if the sender is unusable, which has been reported.
    pub sender: Option<CompleteForm>,
}

/// Why what stands before a line's colon is no sender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unusable {
    /// It breaks a rule of phone numbers.
    InvalidNumber,
    /// It is a date, and the colon is that of its clock.
    Date,
    /// It is a short code or an address. Such messages are set aside, and are no error.
    NoSubscriber,
}

/// Something wrong with a line.
#[derive(Clone, Debug)]
pub(crate) enum Violation<'a> {
    /// The message with this index has an unusable sender.
    Sender(usize, Unusable, &'a [u8]),
    /// This text breaks a limit that only the strict reading enforces.
    Strict(PollFault, &'a [u8]),
}

/// The messages of `log`. Every violation goes to `report`, so the caller chooses whether to stop at the first.
pub(crate) fn log<'a>(
    log: &Log<'a>,
    phones: &phone::Parser,
    mut report: impl FnMut(Violation<'a>),
) -> Vec<ValidMessage<'a>> {
    let is_strict = phones.reading() == Reading::Strict;
    let mut messages = Vec::with_capacity(log.entries.len());
    for &entry in &log.entries {
        match entry {
            Entry::Blank(blank) if is_strict => report(Violation::Strict(PollFault::BlankLine, blank.0)),
            Entry::Blank(_) => {}
            Entry::Message(written) => {
                let number = sender(written, phones);
                if let Err(why) = number {
                    report(Violation::Sender(messages.len(), why, written.sender));
                }
                if is_strict && let Err(violation) = strict_content(written.content) {
                    report(violation);
                }
                messages.push(ValidMessage { written, sender: number.ok().map(|number| number.complete()) });
            }
        }
    }
    messages
}

/// The number that sent a message.
#[inline]
pub(crate) fn sender(message: MessageLine<'_>, phones: &phone::Parser) -> Result<Number, Unusable> {
    let is_loose = phones.reading() == Reading::Loose;
    match phones.number(message.sender) {
        _ if is_loose && is_time(message) => Err(Unusable::Date),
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

/// Whether a line's first colon is that of a clock after a date, which the loose reading would take for a number.
#[inline]
pub(crate) fn is_time(message: MessageLine<'_>) -> bool {
    let ends_in_hour = matches!(message.sender, [.., b' ' | b'T', _, _] | [.., b' ', _]);
    let &[tens @ b'0'..=b'5', ones @ b'0'..=b'9', ..] = message.content else { return false };
    ends_in_hour
        && matches!(likeness(&[message.sender, &[b':', tens, ones]].concat()), Likeness::Date | Likeness::DateAndTime)
}

/// The contest's limits on a count.
pub(crate) fn strict_count(count: Count<'_>) -> Result<(), PollFault> {
    if !crate::text::is_canonical(count.text) {
        Err(PollFault::CountNotPlain)
    } else if count.value > MAX_MESSAGES {
        Err(PollFault::CountOutOfRange { max: MAX_MESSAGES })
    } else {
        Ok(())
    }
}

/// The contest's limits on a content.
fn strict_content(content: &[u8]) -> Result<(), Violation<'_>> {
    if let Some(at) = content.iter().position(|byte| !byte.is_ascii_alphanumeric() && !b":+-()".contains(byte)) {
        let length = text::first_char(&content[at..]).map_or(1, char::len_utf8);
        Err(Violation::Strict(PollFault::ContentCharacter, &content[at..at + length]))
    } else if content.len() > MAX_CONTENT_LEN {
        Err(Violation::Strict(PollFault::ContentTooLong, &content[MAX_CONTENT_LEN..]))
    } else {
        Ok(())
    }
}
