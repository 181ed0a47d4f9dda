//! Uses the lines to find a word too many or too few.
//!
//! Words are read without regard to lines, so one slip shifts all that follows. But most files do
//! have one record a line, and the first place where that stops is the slip.

use super::fault::{Detail, Fault};
use crate::diagnostic::Code;
use crate::spam::ast::fields::{Field, Record};
use crate::spam::ast::{Group, Word};
use crate::spam::grammar::token::whole;

/// One slip puts at most this many line ends out of place before it leads to an error.
const MOST_FROM_ONE_SLIP: usize = 4;

/// The first word that is out of line. What is found after it may be no more than its echo.
pub(in crate::spam) fn first<'a>(group: &Group<'a>) -> Option<Field<'a>> {
    group.fields().find(Field::is_out_of_line)
}

/// The first word that is out of line, unless so many are that the lines are just broken freely.
pub(in crate::spam) fn likely<'a>(group: &Group<'a>) -> Option<Field<'a>> {
    let first = first(group)?;
    let most = if first.record == Record::Count { 1 } else { MOST_FROM_ONE_SLIP };
    let mut before_names = group.fields().filter(|field| field.record != Record::Name && field.is_out_of_line());
    before_names.nth(most).is_none().then_some(first)
}

/// What a slip at this word would be.
pub(in crate::spam) fn fault(slip: Field<'_>) -> Fault<'_> {
    Fault::error(Code::LikelySlip, slip.word.text).with(wording(slip))
}

fn wording(slip: Field<'_>) -> Detail<'static> {
    let (message, label) = match (slip.record, slip.ends_record) {
        (Record::FriendList, false) => ("this list of friends seems to lack its `0`", "expected `0` after this"),
        (Record::FriendList, true) => ("this list of friends seems to end too early", "this `0` ends it"),
        (Record::Message, false) => (
            "this line is read as a message, and has fewer than six words",
            "is a word missing, or is the count too small?",
        ),
        (Record::Message, true) => ("this message seems to have more than six words", "the sixth word"),
        (Record::Name, _) => ("this line is read as more than one name", "a name cannot have a space in it"),
        (Record::Count, _) => ("this is read as a count, though its line goes on", "is the count missing?"),
        (Record::Zero, _) => ("this `0` ends the messages, but not its line", "the end of the messages"),
    };
    Detail::Labelled(message, label)
}

/// The slips after which a group can still parse: a name with a space in it, and a missing count,
/// whose place the first friend takes.
pub(in crate::spam) fn warning<'a>(group: &Group<'a>) -> Option<Fault<'a>> {
    if group.count.word.ends_line() && group.names.iter().all(Word::ends_line) {
        return None;
    }
    likely(group).and_then(|slip| match slip.record {
        Record::Name => Some(Fault::warning(Code::NamesShareLine, slip.word.text)),
        Record::Count => Some(Fault::warning(Code::LikelySlip, slip.word.text).with(wording(slip))),
        _ => None,
    })
}

/// A missing name makes the next count the last name; and a last name that ends the input may have
/// been cut. `next` is the number after the group.
pub(in crate::spam) fn last_name<'a>(group: &Group<'a>, next: Option<Word<'_>>) -> Option<Fault<'a>> {
    let name = group.names.last().filter(|name| name.gap.is_some())?;
    let is_number = |name: &Word<'_>| whole(name.text).is_some();
    if is_number(name) && (name.text == b"0" || !group.names.iter().all(is_number)) {
        let could_be_meant = name.text != b"0" && name.ends_line() && next.is_some_and(|next| next.ends_line());
        return Some(Fault::forbidden(!could_be_meant, Code::MissingName, name.text));
    }
    (next.is_none() && name.ends_input()).then(|| {
        Fault::error(Code::CutShort, name.end()).with(Detail::Advised(
            "the last line has no line end and the final `0` is missing, so the file may be cut short",
            "if the file is whole, end it with a line `0`",
        ))
    })
}

/// Whether the records stand on their own lines, up to a slip that leaves the last name on the line
/// of the next count. A doubled `0` can turn the start of a message into names and a count.
pub(in crate::spam) fn runs_into_next_count(group: &Group<'_>) -> bool {
    group.names.last().is_some_and(|name| !name.ends_line())
        && likely(group).is_some_and(|slip| slip.record != Record::Count)
}
