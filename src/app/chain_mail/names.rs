//! Finds people by their names, or else the nearest name, to suggest it.

use std::borrow::Cow;
use std::collections::BinaryHeap;

use unicode_normalization::UnicodeNormalization;

use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::diagnostic::Spot;
use crate::spam::fault::SpamFault;
use crate::spam::group::{Group, Person};

/// Looks for everyone of one name, in one group after another.
#[derive(Clone, Debug)]
pub struct NameSearch {
    name: String,
    is_found: bool,
    /// The nearest name so far, while nobody has been found.
    nearest: Option<String>,
}

impl NameSearch {
    /// A search for `name`. How accents and spaces are stored makes no difference.
    #[must_use]
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), is_found: false, nearest: None }
    }

    /// The people of `group` who have the name.
    pub fn find<'g>(&mut self, group: &'g Group) -> Vec<Person<'g>> {
        let name = canonical(&self.name);
        let people: Vec<_> = group.people().filter(|person| canonical(person.name()) == name).collect();
        self.is_found |= !people.is_empty();
        if !self.is_found {
            let names = self.nearest.as_deref().into_iter().chain(group.names.iter());
            self.nearest = nearest(&name, names).map(String::from);
        }
        people
    }

    /// Ends the search. `spot` is where the name was given.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if nobody had the name. The error, with the nearest name, is added to `findings`.
    pub fn finish(self, spot: Spot, findings: &mut Findings) -> Result<(), Error> {
        if self.is_found {
            return Ok(());
        }
        findings
            .error(|| SpamFault::UnknownPerson { name: &self.name, nearest: self.nearest.as_deref() }.diagnostic(spot));
        Err(Error::Invalid)
    }
}

/// A name with composed accents and plain spaces, so that it is the same however they were stored.
pub(crate) fn canonical(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        name.into()
    } else {
        name.nfc().map(|c| if c.is_whitespace() && !c.is_ascii() { ' ' } else { c }).collect()
    }
}

/// The name that is fewest edits away from `wanted`, not counting case; of several, the first.
///
/// An edit distance costs the product of the two lengths. So it is computed on the first 64 characters, and only
/// for the thousand names that differ from `wanted` over the shortest stretch.
pub(crate) fn nearest<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const CANDIDATES: usize = 1000;
    let mut candidates = BinaryHeap::new();
    for (order, name) in names.enumerate() {
        let candidate = (differing_stretch(wanted.as_bytes(), name.as_bytes()), order, name);
        if candidates.len() < CANDIDATES {
            candidates.push(candidate);
        } else if let Some(mut worst) = candidates.peek_mut().filter(|worst| candidate.0 < worst.0) {
            *worst = candidate;
        }
    }
    let short = |name: &str| name.chars().take(64).flat_map(char::to_lowercase).collect::<String>();
    let wanted = short(wanted);
    let distance = |&(_, order, name): &(usize, usize, &str)| (strsim::osa_distance(&wanted, &short(name)), order);
    candidates.into_iter().min_by_key(distance).map(|(.., name)| name)
}

/// How many bytes of the longer text are left between the beginning and the end that both share.
fn differing_stretch(one: &[u8], other: &[u8]) -> usize {
    let is_same = |(one, other): &(&u8, &u8)| one == other || one.eq_ignore_ascii_case(other);
    let start = one.iter().zip(other).take_while(is_same).count();
    let end = one[start..].iter().rev().zip(other[start..].iter().rev()).take_while(is_same).count();
    one.len().max(other.len()) - start - end
}
