//! What the contest promises of a poll's lines beyond their syntax, which `--strict` enforces.

use super::ast::{Count, MessageLine};
use crate::diagnostic::{Code, Diagnostic, Spot, counted};
use crate::{contest, phone, text};

const MOST_MESSAGES: u64 = 10_000;
const LONGEST_CONTENT: usize = 30;

/// The promise that a count breaks.
pub(super) fn count(count: Count<'_>, spot: &Spot) -> Option<Diagnostic> {
    if contest::is_canonical(count.text) {
        (count.value > MOST_MESSAGES).then(|| contest::count_out_of_range(spot.clone(), "messages", 1, MOST_MESSAGES))
    } else {
        Some(contest::layout(spot.clone(), "a count is plain digits, alone on its line"))
    }
}

/// A warning if the sender could be read in two ways, and the promise that the content breaks.
pub(super) fn message(
    message: MessageLine<'_>,
    phones: &phone::Parser,
    locate: impl Fn(&[u8]) -> Spot,
) -> impl Iterator<Item = Diagnostic> {
    let content = message.content;
    let foreign = content.iter().position(|byte| !byte.is_ascii_alphanumeric() && !b":+-()".contains(byte));
    let fault = match foreign {
        Some(at) => {
            let length = text::first_char(&content[at..]).map_or(1, char::len_utf8);
            Some(Diagnostic::new(Code::ContentCharacter, locate(&content[at..at + length])))
        }
        None => (content.len() > LONGEST_CONTENT)
            .then(|| Diagnostic::new(Code::ContentTooLong, locate(&content[LONGEST_CONTENT..]))),
    };
    phone::fault::ambiguous(phones, message.sender, &locate).into_iter().chain(fault)
}

/// The error for a poll that has `found` messages. `other` is the first one too many, or its end.
pub(super) fn count_mismatch(count: u64, spot: Spot, found: u64, other: Spot, at_end: bool) -> Diagnostic {
    let label = match (found > count, at_end) {
        (true, _) => format!("this is message {}", count + 1),
        (_, true) => "the input ends here".to_owned(),
        _ => "the poll ends at this count".to_owned(),
    };
    let message = format!("the count is {count}, but the poll has {}", counted(found, "message"));
    Diagnostic::new(Code::CountMismatch, spot).with_message(message).with_related(other, label)
}
