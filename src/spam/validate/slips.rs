//! Uses the lines to find a slip: a word too many or too few.
//!
//! The grammar takes no notice of lines, so a slip shifts all that follows, and an error shows only
//! far away. But most files do have one record a line, so the slip is at the first misaligned word:
//! the one whose line ends though its record does not, or the other way round.

use super::fault::{Fault, Kind};
use crate::spam::ast::{Group, Number, Word};
use crate::spam::grammar::as_number;
use crate::spam::layout::{Field, Record};

/// After its own word, one slip misaligns at most this many more before it leads to an error.
const MAX_FURTHER_MISALIGNED: usize = 3;

/// The first misaligned field, unless there are so many that the lines must have been broken freely.
pub(crate) fn likely_slip<'a>(fields: impl Iterator<Item = Field<'a>>) -> Option<Field<'a>> {
    let mut misaligned = fields.filter(Field::is_misaligned);
    let first = misaligned.next()?;
    let allowed = if first.record == Record::Count { 0 } else { MAX_FURTHER_MISALIGNED };
    let mut further = misaligned.filter(|field| field.record != Record::Name);
    if further.nth(allowed).is_some() { None } else { Some(first) }
}

/// The slips after which a group can still parse: a name with a space in it, and a missing count,
/// whose place the first friend takes.
pub(super) fn warning<'a>(group: &Group<'a>) -> Option<Fault<'a>> {
    if group.count.word.ends_line() && group.names.iter().all(Word::ends_line) {
        return None;
    }
    let slip = likely_slip(group.fields())?;
    let kind = match slip.record {
        Record::Name => Kind::NamesShareLine,
        Record::Count => Kind::Misaligned { record: slip.record, ends_record: slip.ends_record },
        _ => return None,
    };
    Some(Fault::warning(kind, slip.word.text).seen_after(&slip.word))
}

/// The fault of a group that seems to end in the wrong place. `next` is the count or final `0` after it.
///
/// After an error here, it is not known where the next group begins.
pub(crate) fn at_boundary<'a>(group: &Group<'a>, next: Option<Number<'a>>) -> Option<Fault<'a>> {
    let name = group.names.last().filter(|name| !name.is_built())?;
    let is_number = |name: &Word<'_>| as_number(name.text).is_some();
    // A missing name makes the next count the last name.
    if is_number(name) && (name.text == b"0" || !group.names.iter().all(is_number)) {
        let could_be_meant = name.text != b"0" && name.ends_line() && next.is_some_and(|next| next.word.ends_line());
        return Some(Fault::error_if(!could_be_meant, Kind::NumberForName, name.text));
    }
    match next {
        None if name.ends_input() => Some(Fault::error(Kind::LastNameMayBeCut, name.end())),
        // The `0` is in the middle of a line, so it is more likely a word of the group than the end of the file.
        Some(zero) if zero.is_zero() && !zero.word.ends_line() && runs_into_next_count(group) => {
            Some(Fault::error(Kind::TextAfterEnd, zero.word.text))
        }
        _ => None,
    }
}

/// Whether the group has a likely slip, and its last name shares a line with the next count. A
/// doubled `0` does that, when it turns the start of a message into names and a count.
pub(crate) fn runs_into_next_count(group: &Group<'_>) -> bool {
    group.names.last().is_some_and(|name| !name.ends_line())
        && likely_slip(group.fields()).is_some_and(|slip| slip.record != Record::Count)
}
