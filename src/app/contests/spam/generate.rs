//! One random case of chain mail, aimed at what solutions get wrong.

use crate::app::contests::random::Random;
use crate::spam::ast::{FriendList, Group, Message, Number, Word};
use crate::spam::validate::strict::{MAX_MESSAGES, MAX_WORD_LEN, PEOPLE};
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The text of one case.
pub(in crate::app::contests) fn generate(random: &mut Random, is_large: bool) -> String {
    let (people, count) =
        if is_large { (*PEOPLE.end(), MAX_MESSAGES) } else { (random.within(2..=6), random.within(0..=4)) };
    let friends = friendships(random, people, count > 0);
    let texts: Vec<_> = (0..people + 3 * count).map(|_| word(random)).collect();
    let words: Vec<_> = texts.iter().filter_map(|text| Word::new(text)).collect();
    let (names, attributes) = words.split_at(people);

    let originators: Vec<_> = (1..=people).filter(|person| !friends[person - 1].is_empty()).collect();
    let mut messages = Vec::new();
    for &attributes in attributes.as_chunks().0 {
        let originator = number(random.pick(&originators));
        let mut thresholds = [threshold(random, &friends), threshold(random, &friends)];
        thresholds.sort_unstable();
        let message = Message { originator, thresholds: thresholds.map(number), attributes };
        if !messages.contains(&message) {
            messages.push(message);
        }
    }
    let mut lists = vec![FriendList::new([]); people];
    for (list, friends) in lists.iter_mut().zip(friends) {
        list.friends.extend(friends.into_iter().map(number));
    }
    Group::new(lists, messages, names.to_vec()).to_string()
}

/// Each person's friends, numbered from 1: a one-way chain through some of the people, and further friends by chance.
/// Those may be none at all, or everyone.
fn friendships(random: &mut Random, people: usize, needs_originator: bool) -> Vec<Vec<usize>> {
    let mut chain: Vec<_> = (1..=people).collect();
    random.shuffle(&mut chain);
    if random.one_in(2) {
        chain.truncate(random.within(if needs_originator { 2 } else { 0 }..=people));
    }
    let rarity = random.pick(&[1, 2, people, people, 2 * people, people * people]);
    let mut lists = Vec::new();
    for person in 1..=people {
        let next = chain.iter().skip_while(|&&link| link != person).nth(1);
        let others = (1..=people).filter(|&other| other != person);
        let mut friends: Vec<_> = others.filter(|other| next == Some(other) || random.one_in(rarity)).collect();
        random.shuffle(&mut friends);
        lists.push(friends);
    }
    lists
}

/// A threshold at or just above some person's `T`, which is 0 if they are not reached.
fn threshold(random: &mut Random, friends: &[Vec<usize>]) -> usize {
    let t = if random.one_in(4) { 0 } else { random.pick(friends).len() };
    t + usize::from(random.one_in(3))
}

fn word(random: &mut Random) -> String {
    let length = if random.one_in(8) { MAX_WORD_LEN } else { random.within(1..=6) };
    random.text(LETTERS, length)
}

pub(super) fn number(value: usize) -> Number<'static> {
    i64::try_from(value).unwrap_or(i64::MAX).into()
}
