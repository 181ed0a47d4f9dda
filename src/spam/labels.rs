//! The people of a network, numbered in order of first appearance.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use unicode_normalization::UnicodeNormalization;

use super::ast::{MOST_PEOPLE, Person};
use super::words::Words;

/// Plain numbers below this are looked up in an array, which is several times faster than hashing.
const SMALL: u32 = 1 << 23;
const NOBODY: Person = Person::MAX;

#[derive(Debug, Default)]
pub(super) struct Labels {
    pub names: Words,
    by_number: Vec<Person>,
    by_text: HashTable<Person>,
    hasher: foldhash::fast::RandomState,
}

/// The value of a label that is a small number without leading zeros: `007` is not `7`.
#[inline(always)]
pub(super) fn small_number(label: &[u8]) -> Option<u32> {
    if !matches!(label, [_] | [b'1'..=b'9', ..]) || label.len() > 7 {
        return None;
    }
    let value =
        label.iter().try_fold(0, |value, byte| byte.is_ascii_digit().then(|| value * 10 + u32::from(byte - b'0')));
    value.filter(|&value| value < SMALL)
}

/// A label with composed accents and plain spaces, so that it is the same however they were stored.
pub(crate) fn canonical(label: &str) -> Cow<'_, str> {
    if label.is_ascii() {
        label.into()
    } else {
        label.nfc().map(|c| if c.is_whitespace() && !c.is_ascii() { ' ' } else { c }).collect()
    }
}

/// The label that is fewest edits away from `wanted`, not counting case; of several, the first.
pub(crate) fn nearest<'a>(wanted: &str, labels: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    // The distance costs the product of the lengths, and a label can be very long.
    let short = |label: &str| label.chars().take(64).flat_map(char::to_lowercase).collect::<String>();
    let wanted = short(wanted);
    labels.min_by_key(|label| strsim::osa_distance(&wanted, &short(label)))
}

impl Labels {
    pub fn find(&self, label: &str) -> Option<Person> {
        match small_number(label.as_bytes()) {
            Some(number) => self.by_number.get(number as usize).copied().filter(|&person| person != NOBODY),
            None => self
                .by_text
                .find(self.hasher.hash_one(label), |&person| self.names.get(person as usize) == label)
                .copied(),
        }
    }

    /// The person whose label is this [`small_number`]; `None` if there are too many people.
    #[inline(always)]
    pub fn enrol_number(&mut self, number: u32) -> Option<Person> {
        match self.by_number.get(number as usize) {
            Some(&person) if person != NOBODY => Some(person),
            _ => self.add(&number.to_string()),
        }
    }

    pub fn enrol(&mut self, label: &str) -> Option<Person> {
        self.find(label).or_else(|| self.add(label))
    }

    fn add(&mut self, label: &str) -> Option<Person> {
        let person = Person::try_from(self.names.len()).ok().filter(|&person| person < MOST_PEOPLE)?;
        self.names.push(label);
        if let Some(number) = small_number(label.as_bytes()) {
            self.by_number.resize(self.by_number.len().max(number as usize + 1), NOBODY);
            self.by_number[number as usize] = person;
        } else {
            let hash = |&person: &Person| self.hasher.hash_one(self.names.get(person as usize));
            self.by_text.insert_unique(hash(&person), person, hash);
        }
        Some(person)
    }
}
