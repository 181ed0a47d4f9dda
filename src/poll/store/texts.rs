//! Distinct texts, each stored once and with what was worked out for it: most texts repeat.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// Texts numbered in the order in which they were first met, each with a value.
#[derive(Debug)]
pub(in crate::poll) struct Memo<V> {
    bytes: Vec<u8>,
    /// Where each text begins and ends, and its value.
    entries: Vec<(usize, usize, V)>,
    numbers: HashTable<usize>,
    hasher: RandomState,
}

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Self { bytes: Vec::new(), entries: Vec::new(), numbers: HashTable::new(), hasher: RandomState::default() }
    }
}

impl<V> Memo<V> {
    /// The number and value of `text`; `make` gives the value if the text is new.
    #[inline]
    pub fn get(&mut self, text: &[u8], make: impl FnOnce() -> V) -> (usize, &mut V) {
        let hash = self.hasher.hash_one(text);
        let number = match self.numbers.find(hash, |&number| self.text(number) == text) {
            Some(&number) => number,
            None => self.add(hash, text, make()),
        };
        (number, &mut self.entries[number].2)
    }

    #[inline]
    pub fn text(&self, number: usize) -> &[u8] {
        let (start, end, _) = self.entries[number];
        &self.bytes[start..end]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&[u8], &V)> {
        self.entries.iter().map(|(start, end, value)| (&self.bytes[*start..*end], value))
    }

    /// How many bytes the texts have.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    fn add(&mut self, hash: u64, text: &[u8], value: V) -> usize {
        let Self { bytes, entries, numbers, hasher } = self;
        entries.push((bytes.len(), bytes.len() + text.len(), value));
        bytes.extend_from_slice(text);
        let rehash = |&number: &usize| hasher.hash_one(&bytes[entries[number].0..entries[number].1]);
        *numbers.insert_unique(hash, entries.len() - 1, rehash).get()
    }
}
