//! The people of a network, numbered in order of first appearance.

use std::hash::BuildHasher;

use hashbrown::HashTable;

use crate::app::findings::Findings;
use crate::diagnostic::Spot;
use crate::spam::fault::SpamFault;
use crate::spam::graph::{Index, MAX_PEOPLE};
use crate::spam::group::Words;
use crate::spam::resolve;

/// Plain numbers below this are looked up in an array, which is several times faster than hashing.
const SMALL: u32 = 1 << 23;
const NOBODY: Index = Index::MAX;

#[derive(Debug, Default)]
pub(super) struct Labels {
    pub names: Words,
    by_number: Vec<Index>,
    by_text: HashTable<Index>,
    hasher: foldhash::fast::RandomState,
}

/// The value of a label that is a small number without leading zeros: `007` is not `7`.
pub(super) fn small_number(label: &[u8]) -> Option<u32> {
    if !matches!(label, [_] | [b'1'..=b'9', ..]) || label.len() > 7 {
        return None;
    }
    let value =
        label.iter().try_fold(0, |value, byte| byte.is_ascii_digit().then(|| value * 10 + u32::from(byte - b'0')));
    value.filter(|&value| value < SMALL)
}

/// `word` as text; or an error in `findings`, and no text.
pub(super) fn text<'a>(word: &'a [u8], spot: impl FnOnce() -> Spot, findings: &mut Findings) -> &'a str {
    resolve::text(word).unwrap_or_else(|| {
        findings.error(|| SpamFault::NotUtf8.diagnostic(spot()));
        ""
    })
}

impl Labels {
    pub fn find(&self, label: &str) -> Option<Index> {
        match small_number(label.as_bytes()) {
            Some(number) => self.by_number.get(number as usize).copied().filter(|&person| person != NOBODY),
            None => self
                .by_text
                .find(self.hasher.hash_one(label), |&person| self.names.get(person as usize) == label)
                .copied(),
        }
    }

    /// The person whose label is this [`small_number`]; `None` if there are too many people.
    pub fn intern_number(&mut self, number: u32) -> Option<Index> {
        match self.by_number.get(number as usize) {
            Some(&person) if person != NOBODY => Some(person),
            _ => self.add(&number.to_string()),
        }
    }

    pub fn intern(&mut self, label: &str) -> Option<Index> {
        self.find(label).or_else(|| self.add(label))
    }

    fn add(&mut self, label: &str) -> Option<Index> {
        let person = Index::try_from(self.names.len()).ok().filter(|&person| person < MAX_PEOPLE)?;
        self.names.push(label);
        if let Some(number) = small_number(label.as_bytes()) {
            self.by_number.resize(self.by_number.len().max(number as usize + 1), NOBODY);
            self.by_number[number as usize] = person;
        } else {
            let hash = |&person: &Index| self.hasher.hash_one(self.names.get(person as usize));
            self.by_text.insert_unique(hash(&person), person, hash);
        }
        Some(person)
    }
}
