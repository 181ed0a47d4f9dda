//! The people of a network, numbered in order of first appearance.

use crate::app::chain_mail::diagnose::describe;
use crate::app::findings::Findings;
use crate::app::interner::Interner;
use crate::diagnostic::Spot;
use crate::spam::graph::{Index, MAX_PEOPLE};
use crate::spam::group::Words;
use crate::spam::validate;

/// Plain numbers below this are looked up in an array, which is several times faster than hashing.
const SMALL: u32 = 1 << 23;
const NOBODY: Index = Index::MAX;

#[derive(Debug, Default)]
pub(super) struct Labels {
    texts: Interner,
    /// The person whose label is each [`small_number`], once it has been looked up.
    by_number: Vec<Index>,
}

impl Labels {
    /// The person with this label, who may be new; `None` if there are too many people.
    pub fn intern(&mut self, label: &str) -> Option<Index> {
        let (person, ()) = self.texts.intern(label.as_bytes(), || ());
        if person < MAX_PEOPLE { Some(person) } else { None }
    }

    /// The same for a label that is a [`small_number`].
    pub fn intern_number(&mut self, number: u32) -> Option<Index> {
        let at = number as usize;
        if at >= self.by_number.len() {
            self.by_number.resize(at + 1, NOBODY);
        }
        if self.by_number[at] == NOBODY {
            self.by_number[at] = self.intern(&number.to_string())?;
        }
        Some(self.by_number[at])
    }

    pub fn len(&self) -> usize {
        self.texts.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> + Clone {
        (0..).take(self.len()).map(|person| self.texts.text(person))
    }
}

/// The value of a label that is a small number without leading zeros: `007` is not `7`.
pub(super) fn small_number(label: &[u8]) -> Option<u32> {
    if !matches!(label, [_] | [b'1'..=b'9', ..]) || label.len() > 7 {
        return None;
    }
    let mut value = 0;
    for &byte in label {
        value = value * 10 + char::from(byte).to_digit(10)?;
    }
    if value < SMALL { Some(value) } else { None }
}

/// `word` as text; or an error in `findings`, and no text.
pub(super) fn text<'a>(word: &'a [u8], spot: impl FnOnce() -> Spot, findings: &mut Findings) -> &'a str {
    validate::text(word).unwrap_or_else(|fault| {
        findings.error(|| describe(&fault, spot()));
        ""
    })
}

/// A network's words come one at a time.
impl Words {
    pub(super) fn push(&mut self, word: &str) {
        self.text.push_str(word);
        self.ends.push(self.text.len());
    }
}
