//! Turns the numbers and words of a tree into the people, thresholds and texts that they stand for.
//!
//! Validation reports where these functions fail, so the two cannot disagree about a meaning.

use std::collections::HashSet;

use super::ast::{self, FriendList, Number, Word};
use super::fault::{Fault, SpamFault};
use super::graph::{Graph, Index};
use super::group::{Group, Words};

/// The meaning of a `group` in which validation found no error. `source` may be the text it was parsed from.
pub(crate) fn group(group: &ast::Group<'_>, source: &[u8]) -> Group {
    let people = group.friend_lists.len();
    let lists = (0..).zip(&group.friend_lists).map(|(owner, list)| {
        friends(list, owner, people).filter_map(|(_, friend)| match friend {
            Friend::New(friend) => Some(friend),
            Friend::Repeated | Friend::Owner | Friend::Nobody => None,
        })
    });
    let messages = group.messages.iter().map(|message| {
        (person(&message.originator, people).unwrap_or_default(), thresholds(&message.thresholds).unwrap_or_default())
    });
    Group {
        names: words(group.names.iter(), source),
        friends: Graph::from_lists(lists, group.friend_lists.iter().map(|list| list.friends.len()).sum()),
        messages: messages.collect(),
        attributes: words(group.messages.iter().flat_map(|message| &message.attributes), source),
    }
}

/// The index of the person with this number, if a group of `people` has one.
pub(crate) fn person(number: &Number<'_>, people: usize) -> Option<Index> {
    number.size().checked_sub(1).filter(|&index| index < people)?.try_into().ok()
}

/// Whom a number in a friend list stands for.
pub(crate) enum Friend {
    New(Index),
    Repeated,
    Owner,
    Nobody,
}

/// Each number in the list of `owner`, and whom it stands for.
pub(crate) fn friends<'l, 'a>(
    list: &'l FriendList<'a>,
    owner: Index,
    people: usize,
) -> impl Iterator<Item = (&'l Number<'a>, Friend)> {
    let mut listed = PersonSet::default();
    list.friends.iter().map(move |number| match person(number, people) {
        None => (number, Friend::Nobody),
        Some(friend) if friend == owner => (number, Friend::Owner),
        Some(friend) if listed.insert(friend) => (number, Friend::New(friend)),
        Some(_) => (number, Friend::Repeated),
    })
}

/// A set that needs no allocation in a group of contest size. Its memory does not depend on the
/// group's count, which a damaged file may make huge.
#[derive(Default)]
struct PersonSet {
    first_64: u64,
    others: Option<HashSet<Index>>,
}

impl PersonSet {
    /// Adds `person`, and says whether they are new.
    fn insert(&mut self, person: Index) -> bool {
        let Some(bit) = 1_u64.checked_shl(person) else { return self.others.get_or_insert_default().insert(person) };
        let is_new = self.first_64 & bit == 0;
        self.first_64 |= bit;
        is_new
    }
}

/// `T1` and `T2`, if they fit and are in order.
pub(crate) fn thresholds<'a>([t1, t2]: &[Number<'a>; 2]) -> Result<[i64; 2], Fault<'a>> {
    let fault = match (t1.value, t2.value) {
        (Some(first), Some(second)) if first <= second => return Ok([first, second]),
        (Some(first), Some(second)) => Fault::error(SpamFault::ThresholdOrder(first, second), t1.word.text),
        (None, _) => Fault::error(SpamFault::ThresholdTooLarge, t1.word.text),
        (_, None) => Fault::error(SpamFault::ThresholdTooLarge, t2.word.text),
    };
    Err(fault.seen_after(&t2.word))
}

/// `bytes` as text. U+FFFD is refused like broken UTF-8, because two damaged names could become one.
pub(crate) fn text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|text| !text.contains(char::REPLACEMENT_CHARACTER))
}

/// The texts of `words`. If they all stand in `source`, that stretch of it is copied whole, because
/// copying each word by itself costs a twentieth of a run on contest groups.
fn words<'w>(words: impl DoubleEndedIterator<Item = &'w Word<'w>> + Clone, source: &[u8]) -> Words {
    let copy_whole = || {
        let start = words.clone().next()?.span(source)?.start;
        let end = words.clone().next_back()?.span(source)?.end;
        let stretch = source.get(start..end)?;
        let mut spans = Vec::with_capacity(words.size_hint().0);
        words.clone().try_for_each(|word| word.span(stretch).map(|span| spans.push(span)))?;
        Some(Words::within(str::from_utf8(stretch).ok()?, spans))
    };
    copy_whole().unwrap_or_else(|| {
        let mut copies = Words::default();
        words.for_each(|word| copies.push(&String::from_utf8_lossy(word.text())));
        copies
    })
}
