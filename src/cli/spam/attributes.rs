//! The attributes of a group, ready to be joined into the contest's lines.

use std::borrow::Cow;

use tallygram::spam::{Band, Message};

use crate::cli::report::text::{inert, is_printable_ascii};

/// A copy of a fixed size is one instruction, and what it takes too much is overwritten by the next.
/// Against a copy of each word's own size, that saves an eighth of a run on contest groups.
const COPY: usize = 16;

pub struct Attributes {
    /// Each attribute and a space, and room for a last copy.
    text: Vec<u8>,
    /// For each message, where its three attributes begin and the last one ends.
    bounds: Vec<[usize; 4]>,
}

impl Attributes {
    pub fn new(messages: &[Message<'_>]) -> Self {
        let mut attributes = Self::spelt(messages, |word| word.into());
        if !is_printable_ascii(&attributes.text) {
            attributes = Self::spelt(messages, inert);
        }
        attributes.text.extend([0; COPY]);
        attributes
    }

    fn spelt(messages: &[Message<'_>], spell: impl Fn(&str) -> Cow<'_, str>) -> Self {
        let mut text = Vec::with_capacity(COPY * (3 * messages.len() + 1));
        let bounds = messages.iter().map(|message| {
            let mut bounds = [text.len(); 4];
            for (word, end) in message.attributes.iter().zip(&mut bounds[1..]) {
                text.extend_from_slice(spell(word).as_bytes());
                text.push(b' ');
                *end = text.len();
            }
            bounds
        });
        Self { bounds: bounds.collect(), text }
    }

    /// Room for any line.
    pub fn line(&self) -> Vec<u8> {
        vec![0; self.text.len()]
    }

    /// The attribute in each message's band, each followed by a space.
    pub fn join<'l>(&self, bands: impl Iterator<Item = Band>, line: &'l mut [u8]) -> &'l [u8] {
        let mut length = 0;
        for (bounds, band) in self.bounds.iter().zip(bands) {
            let (start, end) = (bounds[band as usize], bounds[band as usize + 1]);
            if end - start <= COPY {
                line[length..][..COPY].copy_from_slice(&self.text[start..][..COPY]);
            } else {
                line[length..][..end - start].copy_from_slice(&self.text[start..end]);
            }
            length += end - start;
        }
        &line[..length]
    }
}
