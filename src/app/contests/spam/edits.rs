//! The ways to make a file of chain mail simpler.

use super::generate::number;
use crate::app::contests::shrink::{Edit, Places};
use crate::spam::ast::{FriendList, Group, Number, Word};
use crate::spam::grammar;

pub(in crate::app::contests) const EDITS: &[Edit] = &[
    drop_cases,
    |text, places| edit(text, |group| group.messages.retain(|_| !places.next_is_chosen())),
    |text, places| edit(text, |group| drop_people(group, places)),
    |text, places| edit(text, |group| drop_friends(group, places, false)),
    |text, places| edit(text, |group| drop_friends(group, places, true)),
    |text, places| edit(text, |group| thresholds(group).filter(|_| places.next_is_chosen()).for_each(lower)),
    |text, places| edit(text, |group| shorten_words(group, places)),
];

fn drop_cases(text: &str, places: &mut Places) -> Option<String> {
    let mut contest = grammar::parse(text).ok()?;
    contest.groups.retain(|_| !places.next_is_chosen());
    if contest.groups.is_empty() { None } else { Some(contest.to_string()) }
}

/// Changes each case.
fn edit(text: &str, change: impl FnMut(&mut Group<'_>)) -> Option<String> {
    let mut contest = grammar::parse(text).ok()?;
    contest.groups.iter_mut().for_each(change);
    Some(contest.to_string())
}

/// The first friend of someone who is dropped takes their place, as a friend and as an originator. So a chain of
/// forwarding gets shorter, and does not break.
fn drop_people(group: &mut Group<'_>, places: &mut Places) {
    let kept: Vec<_> = (1..=group.names.len()).filter(|_| !places.next_is_chosen()).collect();
    let old_lists = std::mem::take(&mut group.friend_lists);
    let renumbered = |person: &Number<'_>| Some(number(kept.binary_search(&person.size()).ok()? + 1));
    let successor = |person: &Number<'_>| {
        renumbered(person).or_else(|| old_lists[person.size() - 1].friends.iter().find_map(renumbered))
    };
    for (index, person) in kept.iter().enumerate() {
        let mut list = FriendList::new([]);
        for friend in old_lists[person - 1].friends.iter().filter_map(successor) {
            if friend.size() != index + 1 && !list.friends.contains(&friend) {
                list.friends.push(friend);
            }
        }
        group.friend_lists.push(list);
    }
    group.names = kept.iter().map(|person| group.names[person - 1]).collect();
    group.messages.retain_mut(|message| successor(&message.originator).map(|new| message.originator = new).is_some());
}

/// A failure may need someone's `T` to equal a threshold. It then stays only if the thresholds fall with each friend.
fn drop_friends(group: &mut Group<'_>, places: &mut Places, lowers_thresholds: bool) {
    let mut most_dropped = 0;
    for FriendList { friends, .. } in &mut group.friend_lists {
        let before = friends.len();
        friends.retain(|_| !places.next_is_chosen());
        most_dropped = most_dropped.max(before - friends.len());
    }
    if lowers_thresholds {
        (0..most_dropped).for_each(|_| thresholds(group).for_each(lower));
    }
}

fn thresholds<'g, 'a>(group: &'g mut Group<'a>) -> impl Iterator<Item = &'g mut Number<'a>> {
    group.messages.iter_mut().flat_map(|message| &mut message.thresholds)
}

/// Lowers a threshold by one, or at once to 20, which nobody's `T` can reach.
fn lower(threshold: &mut Number<'_>) {
    *threshold = number(threshold.size().saturating_sub(1).min(20));
}

/// Names become `A`, `B`, `C` and so on, and attributes `a`, `b`, `c`.
fn shorten_words(group: &mut Group<'_>, places: &mut Places) {
    let letters = |alphabet: &'static str| alphabet.split_inclusive(|_| true).filter_map(Word::new).cycle();
    let attributes = group.messages.iter_mut().flat_map(|message| &mut message.attributes);
    let names = group.names.iter_mut().zip(letters("ABCDEFGHIJKLMNOPQRST"));
    for (word, letter) in attributes.zip(letters("abcdefghijklmnopqrstuvwxyz")).chain(names) {
        if places.next_is_chosen() {
            *word = letter;
        }
    }
}
