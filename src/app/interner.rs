//! Distinct texts, each stored once with what was worked out for it, since most texts repeat.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// Texts numbered in the order in which they were first met, each with a value.
#[derive(Clone, Debug)]
pub(crate) struct Interner<V = ()> {
    bytes: Vec<u8>,
    /// Where each text begins in `bytes`, and where the last one ends.
    bounds: Vec<usize>,
    values: Vec<V>,
    numbers: HashTable<u32>,
    hasher: RandomState,
}

impl<V> Default for Interner<V> {
    fn default() -> Self {
        Self {
            bytes: Vec::new(),
            bounds: vec![0],
            values: Vec::new(),
            numbers: HashTable::new(),
            hasher: RandomState::default(),
        }
    }
}

impl<V> Interner<V> {
    /// The number and value of `text`; `make` gives the value if the text is new.
    #[inline]
    pub fn intern(&mut self, text: &[u8], make: impl FnOnce() -> V) -> (u32, &mut V) {
        let hash = self.hasher.hash_one(text);
        let number = match self.numbers.find(hash, |&number| self.text(number) == text) {
            Some(&number) => number,
            None => self.add(hash, text, make()),
        };
        (number, self.value_mut(number))
    }

    #[inline]
    pub fn text(&self, number: u32) -> &[u8] {
        slice(&self.bytes, &self.bounds, number)
    }

    pub fn get(&self, number: u32) -> Option<&[u8]> {
        ((number as usize) < self.len()).then(|| self.text(number))
    }

    pub fn value(&self, number: u32) -> &V {
        &self.values[number as usize]
    }

    #[inline]
    pub fn value_mut(&mut self, number: u32) -> &mut V {
        &mut self.values[number as usize]
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&[u8], &V)> {
        self.bounds.windows(2).map(|bounds| &self.bytes[bounds[0]..bounds[1]]).zip(&self.values)
    }

    #[expect(clippy::cast_possible_truncation, reason = "there are no more texts than messages, which fit 32 bits")]
    fn add(&mut self, hash: u64, text: &[u8], value: V) -> u32 {
        let number = self.values.len() as u32;
        self.bytes.extend_from_slice(text);
        self.bounds.push(self.bytes.len());
        self.values.push(value);
        let rehash = |&number: &u32| self.hasher.hash_one(slice(&self.bytes, &self.bounds, number));
        self.numbers.insert_unique(hash, number, rehash);
        number
    }
}

#[inline]
fn slice<'a>(bytes: &'a [u8], bounds: &[usize], number: u32) -> &'a [u8] {
    &bytes[bounds[number as usize]..bounds[number as usize + 1]]
}
