//! Finds people by their names, or else the nearest name, to suggest it.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Code, Diagnostic, Spot, quote};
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
            let names = self.nearest.as_deref().into_iter().chain(group.people().map(Person::name));
            self.nearest = nearest(&name, names).map(String::from);
        }
        people
    }

    /// Ends the search, with an error if nobody had the name. `spot` is where the name was given.
    pub(crate) fn finish(self, spot: Spot) -> Result<(), Diagnostic> {
        if self.is_found { Ok(()) } else { Err(unknown_person(&self.name, self.nearest.as_deref(), spot)) }
    }
}

pub(crate) fn unknown_person(name: &str, nearest: Option<&str>, spot: Spot) -> Diagnostic {
    let error = Code::UnknownPerson.at(spot).with_message(format!("nobody is called {}", quote(name)));
    match nearest {
        Some(nearest) => error.with_help(format!("the nearest label is {}", quote(nearest))),
        None => error,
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

/// The name that differs from `wanted` over the shortest stretch; of several, the first.
pub(crate) fn nearest<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    names.min_by_key(|name| differing_stretch(wanted.as_bytes(), name.as_bytes()))
}

/// How many bytes of the longer text are left between the beginning and the end that both share.
fn differing_stretch(one: &[u8], other: &[u8]) -> usize {
    let is_same = |(one, other): &(&u8, &u8)| one.eq_ignore_ascii_case(other);
    let start = one.iter().zip(other).take_while(is_same).count();
    let end = one[start..].iter().rev().zip(other[start..].iter().rev()).take_while(is_same).count();
    one.len().max(other.len()) - start - end
}
