//! Many short strings in one allocation.

use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub(super) struct Words {
    text: String,
    spans: Vec<Range<usize>>,
}

impl Words {
    /// The words at these `spans` of `text`.
    pub fn within(text: &str, spans: Vec<Range<usize>>) -> Self {
        Self { text: text.into(), spans }
    }

    pub fn push(&mut self, word: &str) {
        self.spans.push(self.text.len()..self.text.len() + word.len());
        self.text.push_str(word);
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn get(&self, index: usize) -> &str {
        &self.text[self.spans[index].clone()]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.spans.iter().map(|span| &self.text[span.clone()])
    }

    /// About how many bytes it holds.
    pub fn size(&self) -> usize {
        self.text.len() + size_of_val(&self.spans[..])
    }
}
