//! Many short strings in one allocation.

#[derive(Clone, Debug)]
pub(super) struct Words {
    text: String,
    /// Where each word begins, and where the last one ends.
    bounds: Vec<usize>,
}

impl Default for Words {
    fn default() -> Self {
        Self { text: String::new(), bounds: vec![0] }
    }
}

impl Words {
    /// These words, each of which was found to be UTF-8.
    pub fn from_checked<'a>(words: impl Iterator<Item = &'a [u8]>) -> Self {
        let count = words.size_hint().0;
        let (mut text, mut bounds) = (Vec::with_capacity(8 * count), Vec::with_capacity(count + 1));
        bounds.push(0);
        words.for_each(|word| {
            text.extend_from_slice(word);
            bounds.push(text.len());
        });
        Self { text: String::from_utf8(text).unwrap_or_default(), bounds }
    }

    pub fn push(&mut self, word: &str) {
        self.text.push_str(word);
        self.bounds.push(self.text.len());
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn get(&self, index: usize) -> &str {
        &self.text[self.bounds[index]..self.bounds[index + 1]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// About how many bytes it holds.
    pub fn size(&self) -> usize {
        self.text.len() + size_of_val(&self.bounds[..])
    }
}
