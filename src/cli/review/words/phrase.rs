//! The pieces that sentences are made of.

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
pub fn figure(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `1 vote`, `14,437 votes`
pub fn amount(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", figure(count), if count == 1 { "" } else { "s" })
}

/// The form of a word that agrees with `count`.
pub fn agreeing<'a>(count: u64, singular: &'a str, plural: &'a str) -> &'a str {
    if count == 1 { singular } else { plural }
}

/// `a, b and c`, where `conjunction` is `and`. A long list ends in `and 7 others`.
pub fn listed(items: impl ExactSizeIterator<Item = String>, conjunction: &str) -> String {
    const MAX_ITEMS: usize = 6;
    let all = items.len();
    let mut items: Vec<_> = items.take(if all > MAX_ITEMS { MAX_ITEMS - 1 } else { all }).collect();
    if all > items.len() {
        items.push(amount((all - items.len()) as u64, "other"));
    }
    match items.split_last() {
        Some((last, before @ [_, ..])) => format!("{} {conjunction} {last}", before.join(", ")),
        _ => items.concat(),
    }
}

/// The first `limit` sentences. If there are more, a last one says how many, and `where_else` to find them.
pub fn at_most(
    limit: usize,
    sentences: impl ExactSizeIterator<Item = String>,
    noun: &str,
    where_else: &str,
) -> Vec<String> {
    let left_out = sentences.len().saturating_sub(limit) as u64;
    let note = (left_out > 0).then(|| format!("That leaves out {}; see {where_else}.", amount(left_out, noun)));
    sentences.take(limit).chain(note).collect()
}

/// Makes the first letter a capital. A user's text begins with a mark, and so stays as it is.
pub fn capitalised(phrase: &str) -> String {
    let mut phrase = phrase.to_owned();
    if let Some(first) = phrase.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    phrase
}
