//! Many short strings in one allocation.

#[derive(Clone, Debug)]
pub(crate) struct Words {
    /// Each word and a space, which is how the contest prints attributes.
    text: String,
    /// Where each word begins, and where a next one would.
    bounds: Vec<usize>,
}

impl Default for Words {
    fn default() -> Self {
        Self { text: String::new(), bounds: vec![0] }
    }
}

impl Words {
    #[inline]
    pub fn push(&mut self, word: &str) {
        self.text.push_str(word);
        self.text.push(' ');
        self.bounds.push(self.text.len());
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.bounds.truncate(1);
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        &self.text[self.bounds[index]..self.bounds[index + 1] - 1]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// All the words, each followed by a space, and where each begins and a next one would.
    pub fn spaced(&self) -> (&str, &[usize]) {
        (&self.text, &self.bounds)
    }
}
