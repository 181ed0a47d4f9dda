//! What must hold for a group to mean anything: its people exist, its thresholds are in order, and
//! its words are text.

use std::collections::HashSet;

use super::fault::{Detail, Fault};
use crate::diagnostic::Code;
use crate::spam::ast::{FriendList, Group, Number};
use crate::spam::graph::Index;

/// The faults in the numbers of a group of `people`, of which it may hold only the first.
pub(super) fn numbers<'a>(group: &Group<'a>, people: usize, strict: bool, faults: &mut Vec<Fault<'a>>) {
    for (owner, list) in (0..).zip(&group.friend_lists) {
        for (number, friend) in friends(list, owner, people) {
            match friend {
                Friend::New(_) => {}
                Friend::Nobody => faults.push(no_such_person(number, people)),
                Friend::Owner => faults.push(Fault::forbidden(strict, Code::OwnFriend, number.word.text)),
                Friend::Repeated => faults.push(Fault::forbidden(strict, Code::RepeatedFriend, number.word.text)),
            }
        }
    }
    for message in &group.messages {
        if person(&message.originator, people).is_none() {
            faults.push(no_such_person(&message.originator, people));
        }
        if let Err(fault) = thresholds(&message.thresholds) {
            faults.push(fault);
        }
    }
}

/// The words that are not text.
pub(in crate::spam) fn words<'a>(group: &Group<'a>) -> impl Iterator<Item = Fault<'a>> {
    let words = group.messages.iter().flat_map(|message| &message.attributes).chain(&group.names);
    words.filter(|word| text(word.text).is_none()).map(|word| Fault::error(Code::NotUtf8, word.text))
}

/// The person with this number, counted from 0.
pub(in crate::spam) fn person(number: &Number<'_>, people: usize) -> Option<Index> {
    number.size().checked_sub(1).filter(|&index| index < people)?.try_into().ok()
}

fn no_such_person<'a>(number: &Number<'a>, people: usize) -> Fault<'a> {
    Fault::error(Code::PersonOutOfRange, number.word.text).with(Detail::NoSuchPerson { number: *number, people })
}

/// Whom a number in a friend list stands for.
pub(in crate::spam) enum Friend {
    New(Index),
    Repeated,
    Owner,
    Nobody,
}

/// Each number in the list of `owner`, and whom it stands for.
pub(in crate::spam) fn friends<'l, 'a>(
    list: &'l FriendList<'a>,
    owner: Index,
    people: usize,
) -> impl Iterator<Item = (&'l Number<'a>, Friend)> {
    let mut listed = Listed::default();
    list.friends.iter().map(move |number| match person(number, people) {
        None => (number, Friend::Nobody),
        Some(friend) if friend == owner => (number, Friend::Owner),
        Some(friend) if listed.insert(friend) => (number, Friend::New(friend)),
        Some(_) => (number, Friend::Repeated),
    })
}

/// The friends in one list so far. Nothing here is sized by the group's count.
#[derive(Default)]
struct Listed {
    first_64: u64,
    others: Option<HashSet<Index>>,
}

impl Listed {
    fn insert(&mut self, friend: Index) -> bool {
        let Some(bit) = 1_u64.checked_shl(friend) else { return self.others.get_or_insert_default().insert(friend) };
        let is_new = self.first_64 & bit == 0;
        self.first_64 |= bit;
        is_new
    }
}

/// `T1` and `T2`, if they fit and are in order.
pub(in crate::spam) fn thresholds<'a>([t1, t2]: &[Number<'a>; 2]) -> Result<[i64; 2], Fault<'a>> {
    let fault = match (t1.value, t2.value) {
        (Some(t1), Some(t2)) if t1 <= t2 => return Ok([t1, t2]),
        (Some(first), Some(second)) => {
            Fault::error(Code::ThresholdOrder, t1.word.text).with(Detail::Thresholds(first, second))
        }
        (None, _) => Fault::error(Code::ThresholdTooLarge, t1.word.text),
        (_, None) => Fault::error(Code::ThresholdTooLarge, t2.word.text),
    };
    Err(fault.seen_after(&t2.word))
}

/// `bytes` as text. What decoding has already replaced is refused too: two names could become one.
pub(in crate::spam) fn text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|text| !text.contains(char::REPLACEMENT_CHARACTER))
}
