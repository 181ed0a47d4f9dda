//! The strict reading: the limits and the layout that the contest's statement guarantees.

use std::ops::RangeInclusive;

use super::fault::{Fault, Kind};
use crate::spam::ast::{End, Group, Number, Word};
use crate::spam::graph::Graph;
use crate::text::is_canonical;

pub(crate) const PEOPLE: RangeInclusive<usize> = 2..=20;
pub(crate) const MAX_MESSAGES: usize = 100;
pub(crate) const MAX_WORD_LEN: usize = 20;

/// The count is within the limits, and all numbers are in plain digits.
pub(super) fn count_and_spelling<'a>(group: &Group<'a>, faults: &mut Vec<Fault<'a>>) {
    if !PEOPLE.contains(&group.friend_lists.len()) {
        faults.push(Fault::error(Kind::CountOutOfRange, group.count.word.text).seen_after(&group.count.word));
    }
    faults.extend(group.fields().filter_map(|field| spelling(field.number?)));
}

/// Messages are few enough, differ, and start at someone who has a friend.
pub(super) fn messages<'a>(group: &Group<'a>, friends: &Graph, faults: &mut Vec<Fault<'a>>) {
    for (index, message) in group.messages.iter().enumerate() {
        let originator = message.originator.word.text;
        if group.person(&message.originator).is_some_and(|person| friends.neighbours(person).is_empty()) {
            faults.push(Fault::error(Kind::FriendlessOriginator, originator));
        }
        if index == MAX_MESSAGES {
            faults.push(Fault::error(Kind::TooManyMessages, originator));
        }
        // Past the limit the group is invalid anyway, and comparing each pair would take quadratic time.
        if index < MAX_MESSAGES && group.messages[..index].contains(message) {
            faults.push(Fault::warning(Kind::RepeatedMessage, originator).seen_after(&message.attributes[2]));
        }
    }
}

/// Attributes and names are short, and made of ASCII letters.
pub(super) fn words<'a>(group: &Group<'a>, faults: &mut Vec<Fault<'a>>) {
    for word in group.words() {
        if word.text.len() > MAX_WORD_LEN || !word.text.iter().all(u8::is_ascii_alphabetic) {
            faults.push(Fault::error(Kind::InvalidWord, word.text));
        }
    }
}

/// One space follows each word, or one line end if it is the last of its record.
pub(super) fn spacing<'a>(group: &Group<'a>, faults: &mut Vec<Fault<'a>>) {
    for field in group.fields() {
        if field.is_misaligned() {
            let kind = if field.ends_record { Kind::LineGoesOn } else { Kind::RecordGoesOn };
            faults.push(Fault::error(kind, field.word.end()));
        } else if field.word.gap() != b" "
            && let Some(extra) = beyond_line_end(&field.word)
        {
            faults.push(Fault::error(Kind::ExtraSpace, extra));
        }
    }
}

/// The file ends with a plain `0` and one line end.
pub(super) fn end<'a>(end: &End<'a>) -> Vec<Fault<'a>> {
    let mut faults = Vec::from_iter(spelling(end.zero));
    let zero = end.zero.word;
    if let Some(extra) = end.ignored.first().map(Word::text).or(beyond_line_end(&zero)) {
        faults.push(Fault::error(Kind::TextAfterEnd, extra));
    } else if zero.ends_input() {
        faults.push(Fault::error(Kind::NoLastLineEnd, zero.end()));
    }
    faults
}

/// A number is in ASCII digits, with no `+` or needless zero.
fn spelling(number: Number<'_>) -> Option<Fault<'_>> {
    if number.word.is_built() || is_canonical(number.word.text) {
        return None;
    }
    Some(Fault::error(Kind::NumberNotPlain, number.word.text))
}

/// The first line of what a word's gap has beyond one line end, if it has more than that.
fn beyond_line_end<'a>(word: &Word<'a>) -> Option<&'a [u8]> {
    let gap = word.gap();
    match gap.strip_prefix(b"\n").or(gap.strip_prefix(b"\r\n")).unwrap_or(gap) {
        [] => None,
        extra => extra.split(|&byte| byte == b'\n').next(),
    }
}
