//! The particulars of what can be wrong with a contest file.

use super::slips::Record;
use super::tokens::{Mark, Tokens};
use crate::diagnostic::{Code, Diagnostic, Spot, quote};
use crate::{contest, text};

/// Whether a word is the start of a poll's message or of a table's row.
fn belongs_to_poll(word: &[u8]) -> bool {
    let before_colon = word.iter().position(|&byte| byte == b':').map(|colon| &word[..colon]);
    before_colon.is_some_and(|sender| text::chars(sender).any(|(_, c)| text::is_digit(c)))
}

/// The error for a word that is no number, if its line shows it to be of the other format.
fn other_format(word: &Mark) -> Option<Diagnostic> {
    let line = word.rest_of_line();
    let columns = word.spot().line() == 1 && line.iter().any(|byte| b",;\t".contains(byte));
    (belongs_to_poll(line) || columns).then(|| contest::other_format(word.spot(), "poll"))
}

pub(super) fn expected_count(word: &Mark) -> Diagnostic {
    other_format(word).map_or_else(
        || {
            Diagnostic::new(Code::ExpectedCount, word.spot())
                .saying(format!("expected a count of people, found {}", quote(word.text())))
        },
        |fault| fault.advising("if it is an edge list, pass it with --graph"),
    )
}

#[cold]
pub(super) fn expected_number(word: &Mark, record: Record, expected: &str) -> Diagnostic {
    let help = match record {
        Record::FriendList => "if this line is a message, a list of friends is missing or the count is too large",
        Record::EndOfMessages => "if this is a name, a line `0` must end the messages before it",
        _ => "a message is `P T1 T2 A1 A2 A3`",
    };
    other_format(word).unwrap_or_else(|| {
        Diagnostic::new(Code::ExpectedNumber, word.spot())
            .saying(format!("expected {expected}, found {}", quote(word.text())))
            .advising(help)
    })
}

#[cold]
pub(super) fn cut_short(end: Spot, expected: &str) -> Diagnostic {
    Diagnostic::new(Code::CutShort, end).saying(format!("the input ends inside a group, before {expected}"))
}

/// Points out the group's count too, where a wrong one could be the cause.
pub(super) fn in_group(fault: Diagnostic, count: &Mark, people: u32) -> Diagnostic {
    match fault.code() {
        Code::CutShort | Code::ExpectedNumber => {
            fault.relating(count.spot(), format!("a group of {people} begins here"))
        }
        _ => fault,
    }
}

pub(super) fn out_of_range(word: &Mark, people: u32) -> Diagnostic {
    other_format(word).unwrap_or_else(|| {
        Diagnostic::new(Code::PersonOutOfRange, word.spot())
            .saying(format!("there is no person {} in a group of {people}", quote(word.text())))
    })
}

/// What follows the current word is not the single space or line end that `--strict` wants.
pub(super) fn gap(tokens: &Tokens<'_>, record_ends: bool) -> Diagnostic {
    let (spot, message) = match (record_ends, tokens.gap.ends_line) {
        (true, false) => (tokens.mark().end(), "the record ends here, but its line goes on"),
        (false, true) => (tokens.mark().end(), "the line ends here, but its record goes on"),
        _ => (tokens.gap_spot(), "there is extra white space here"),
    };
    contest::layout(spot, message)
}
