//! The strict reading: the limits and the layout that the contest's statement guarantees.

use std::ops::RangeInclusive;

use crate::spam::ast::{End, Group, Number, Word};
use crate::spam::fault::{Fault, SpamFault};
use crate::spam::resolve::{Friend, friends, person};
use crate::text::is_canonical;

const PEOPLE: RangeInclusive<usize> = 2..=20;
const MAX_MESSAGES: usize = 100;
const MAX_WORD_LEN: usize = 20;

/// The count is within the limits, and all numbers are in plain digits.
pub(super) fn count_and_spelling<'a>(group: &Group<'a>, faults: &mut Vec<Fault<'a>>) {
    if !PEOPLE.contains(&group.friend_lists.len()) {
        faults.push(Fault::error(SpamFault::CountOutOfRange, group.count.word.text).seen_after(&group.count.word));
    }
    faults.extend(group.fields().filter_map(|field| spelling(field.number?)));
}

/// Messages are few enough, differ, and start at someone who has a friend. Words are short, and of letters.
pub(super) fn messages_and_words<'a>(group: &Group<'a>, faults: &mut Vec<Fault<'a>>) {
    let people = group.friend_lists.len();
    let has_friend = |(owner, list)| friends(list, owner, people).any(|(_, friend)| matches!(friend, Friend::New(_)));
    let has_friend: Vec<_> = (0..).zip(&group.friend_lists).map(has_friend).collect();
    for (index, message) in group.messages.iter().enumerate() {
        let originator = message.originator.word.text;
        if person(&message.originator, people).is_some_and(|person| !has_friend[person as usize]) {
            faults.push(Fault::error(SpamFault::FriendlessOriginator, originator));
        }
        if index == MAX_MESSAGES {
            faults.push(Fault::error(SpamFault::TooManyMessages, originator));
        }
        // Past the limit the group is invalid anyway, and comparing each pair would take quadratic time.
        if index < MAX_MESSAGES && group.messages[..index].contains(message) {
            faults.push(Fault::warning(SpamFault::RepeatedMessage, originator).seen_after(&message.attributes[2]));
        }
    }

    let is_valid = |word: &Word<'_>| word.text.len() <= MAX_WORD_LEN && word.text.iter().all(u8::is_ascii_alphabetic);
    let invalid = group.words().filter(|word| !is_valid(word));
    faults.extend(invalid.map(|word| Fault::error(SpamFault::InvalidWord, word.text)));
}

/// One space follows each word, or one line end if it is the last of its record.
pub(super) fn spacing<'a>(group: &Group<'a>, faults: &mut Vec<Fault<'a>>) {
    faults.extend(group.fields().filter_map(|field| match (field.is_misaligned(), field.ends_record) {
        (true, true) => Some(Fault::error(SpamFault::LineGoesOn, field.word.end())),
        (true, false) => Some(Fault::error(SpamFault::RecordGoesOn, field.word.end())),
        _ if field.word.gap() == b" " => None,
        _ => beyond_line_end(&field.word).map(|extra| Fault::error(SpamFault::ExtraSpace, extra)),
    }));
}

/// The file ends with a plain `0` and one line end.
pub(super) fn end<'a>(end: &End<'a>) -> Vec<Fault<'a>> {
    let mut faults = Vec::from_iter(spelling(end.zero));
    let zero = end.zero.word;
    if let Some(extra) = end.ignored.first().map(Word::text).or(beyond_line_end(&zero)) {
        faults.push(Fault::error(SpamFault::TextAfterEnd, extra));
    } else if zero.ends_input() {
        faults.push(Fault::error(SpamFault::NoLastLineEnd, zero.end()));
    }
    faults
}

/// A number is in ASCII digits, with no `+` or needless zero.
fn spelling(number: Number<'_>) -> Option<Fault<'_>> {
    let written = number.written()?.text;
    (!is_canonical(written)).then(|| Fault::error(SpamFault::NumberNotPlain, written))
}

/// The first line of what a word's gap has beyond one line end, if it has more than that.
fn beyond_line_end<'a>(word: &Word<'a>) -> Option<&'a [u8]> {
    let gap = word.gap();
    let extra = gap.strip_prefix(b"\n").or(gap.strip_prefix(b"\r\n")).unwrap_or(gap);
    extra.split(|&byte| byte == b'\n').next().filter(|_| !extra.is_empty())
}
