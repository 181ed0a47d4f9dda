//! What the contest promises of its files, and the strict reading demands: limits and layout.

use std::ops::RangeInclusive;

use super::fault::{Detail, Fault};
use super::meaning::{Friend, friends, person};
use crate::diagnostic::Code;
use crate::spam::ast::fields::Field;
use crate::spam::ast::{Group, Word};

const PEOPLE: RangeInclusive<usize> = 2..=20;
const MOST_MESSAGES: usize = 100;
const LONGEST_WORD: usize = 20;

/// The limit on the count.
pub(super) fn size<'a>(group: &Group<'a>, people: usize) -> Option<Fault<'a>> {
    let fault = Fault::error(Code::CountOutOfRange, group.count.word.text).seen_after(&group.count.word);
    (!PEOPLE.contains(&people)).then(|| fault.with(Detail::Message("the contest allows 2 to 20 people")))
}

/// The limits on the messages and words of a group of `people`.
pub(super) fn limits<'a>(group: &Group<'a>, people: usize, faults: &mut Vec<Fault<'a>>) {
    let has_friend = |(owner, list)| friends(list, owner, people).any(|(_, friend)| matches!(friend, Friend::New(_)));
    let has_friend: Vec<_> = (0..).zip(&group.friend_lists).map(has_friend).collect();
    for (index, message) in group.messages.iter().enumerate() {
        if person(&message.originator, people).is_some_and(|person| has_friend.get(person as usize) == Some(&false)) {
            faults.push(Fault::error(Code::FriendlessOriginator, message.originator.word.text));
        }
        if index == MOST_MESSAGES {
            faults.push(Fault::error(Code::TooManyMessages, message.originator.word.text));
        }
    }
    let words = group.messages.iter().flat_map(|message| &message.attributes).chain(&group.names);
    let invalid = words.filter(|word| word.text.len() > LONGEST_WORD || !word.text.iter().all(u8::is_ascii_alphabetic));
    faults.extend(invalid.map(|word| Fault::error(Code::InvalidWord, word.text)));
}

/// A number is in ASCII digits, with no `+` or needless zero.
pub(super) fn spelling(field: Field<'_>) -> Option<Fault<'_>> {
    let written = field.number?.written()?.text;
    let digits = written.strip_prefix(b"-").unwrap_or(written);
    let is_plain = written == b"0" || (!digits.starts_with(b"0") && digits.iter().all(u8::is_ascii_digit));
    (!is_plain).then(|| layout(written, "this number is not in plain digits"))
}

/// One space follows a word, or one line end if it is the last of its record.
pub(super) fn spacing(field: Field<'_>) -> Option<Fault<'_>> {
    match (field.is_out_of_line(), field.ends_record) {
        (true, true) => Some(layout(field.word.end(), "the record ends here, but its line goes on")),
        (true, false) => Some(layout(field.word.end(), "the line ends here, but its record goes on")),
        _ if field.word.gap() == b" " => None,
        _ => beyond_line_end(&field.word).map(|extra| layout(extra, "there is extra white space here")),
    }
}

/// The first part of a word's gap that is more than one line end.
pub(super) fn beyond_line_end<'a>(word: &Word<'a>) -> Option<&'a [u8]> {
    let gap = word.gap();
    let extra = gap.strip_prefix(b"\n").or(gap.strip_prefix(b"\r\n")).unwrap_or(gap);
    extra.split(|&byte| byte == b'\n').next().filter(|_| !extra.is_empty())
}

/// The file begins with a word, and not with this `gap`.
pub(in crate::spam) fn start(gap: &[u8]) -> Option<Fault<'_>> {
    (!gap.is_empty()).then(|| layout(&gap[..0], "this line is blank, or begins with white space"))
}

fn layout<'a>(at: &'a [u8], message: &'static str) -> Fault<'a> {
    Fault::error(Code::Layout, at).with(Detail::Message(message))
}
