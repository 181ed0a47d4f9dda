//! The pieces that sentences are made of.

use std::fmt::Display;

use crate::diagnostic::{join_list, pluralize};

/// The answer to one of the committee's questions.
pub struct Answer {
    pub topic: &'static str,
    /// The answer in one sentence.
    pub gist: String,
    pub details: Vec<String>,
    /// Whether the committee has something to look into.
    pub is_notable: bool,
}

/// `14,437`
pub fn figure(count: impl Display) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// The form of a word that agrees with `count`.
pub fn agreeing<'a>(count: u64, singular: &'a str, plural: &'a str) -> &'a str {
    if count == 1 { singular } else { plural }
}

/// A list of at most six items. Unlike in a diagnostic, a number of others has separators: `and 1,200 others`.
pub fn listed(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    const MAX_ITEMS: usize = 6;
    let mut items: Vec<_> = items.collect();
    if items.len() > MAX_ITEMS {
        let others = items.split_off(MAX_ITEMS - 1);
        items.push(pluralize(figure(others.len()), "other"));
    }
    join_list(items, conjunction, MAX_ITEMS)
}

/// The first `limit` sentences. If there are more, a last one says how many, and `where_else` to find them.
pub fn at_most(limit: usize, sentences: impl Iterator<Item = String>, noun: &str, where_else: &str) -> Vec<String> {
    let mut sentences: Vec<_> = sentences.collect();
    if sentences.len() > limit {
        let left_out = pluralize(figure(sentences.split_off(limit).len()), noun);
        sentences.push(format!("That leaves out {left_out}; see {where_else}."));
    }
    sentences
}

/// The items in the order in which they first occur.
pub fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct
}

/// Makes the first letter a capital. A user's text begins with a mark, and so stays as it is.
pub fn capitalised(phrase: &str) -> String {
    let mut phrase = phrase.to_owned();
    if let Some(first) = phrase.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    phrase
}
