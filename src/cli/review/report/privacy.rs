//! No sender's number may stand on a page that is published.

use std::collections::{BTreeMap, BTreeSet};

use tallygram::poll::Fate;
use tallygram::review::signs::NumberRange;

use crate::cli::review::case::Case;

const MASK: &str = "•";
/// So many last digits are hidden, at the least.
const HIDDEN: u32 = 4;
/// So many last digits tell a number however it is written; fewer could as well be a date.
const TELLING: u32 = 9;
/// No fewer digits are taken for a number.
const FEWEST: u32 = 7;
/// The most digits of a country's code.
const COUNTRY: u32 = 3;
/// The most characters between two digits of a number, as in `(0) - 77`.
const GAP: usize = 4;

/// Where a range lies, by digits that all its numbers share. Two ends that differ would give away the numbers at the
/// round one between them, and a range that fills most of what is shown those in the middle: it fills a tenth at most.
pub fn whereabouts(range: NumberRange) -> String {
    let (mut hidden, mut room) = (HIDDEN as usize, 10_u64.pow(HIDDEN));
    while range.first / room != range.last / room || range.last - range.first >= room / 10 {
        (hidden, room) = (hidden + 1, room * 10);
    }
    match range.first / room {
        0 => "among numbers that are too far apart to name".into(),
        shared => format!("among the numbers +{shared}{}", MASK.repeat(hidden)),
    }
}

/// The senders' numbers that stand in the names of files, the title or the command, as a phone's backup has its own.
/// Each has what follows its mask: `~1`, `~2` where the names of files would otherwise look alike.
pub struct Mentioned(BTreeMap<u64, String>);

impl Mentioned {
    pub fn among<'a>(texts: impl Iterator<Item = &'a String>, case: &Case) -> Self {
        let written: BTreeSet<_> = texts.flat_map(|text| spellings(text)).map(|spelling| spelling.key).collect();
        if written.is_empty() {
            return Self(BTreeMap::new());
        }
        let shards = case.ledger.fold(&case.rules, Vec::new, |found, messages| {
            let sender =
                messages.iter().find(|message| message.fate != Fate::NotReceived).and_then(|message| message.sender);
            found.extend(sender.into_iter().flat_map(|sender| keys(sender.into())).filter(|key| written.contains(key)));
        });
        let mut mentioned: BTreeMap<_, _> = shards.into_iter().flatten().map(|key| (key, String::new())).collect();

        let in_names = case.parts.iter().chain(case.files.iter().map(|file| &file.name));
        let in_names = in_names.flat_map(|name| spellings(name)).map(|spelling| spelling.key);
        let in_names = Vec::from_iter(in_names.filter(|key| mentioned.contains_key(key)).collect::<BTreeSet<_>>());
        let shown = |key: &u64| key / 10_u64.pow(HIDDEN);
        for alike in in_names.chunk_by(|one, next| shown(one) == shown(next)).filter(|alike| alike.len() > 1) {
            mentioned.extend(alike.iter().zip(1..).map(|(&key, place)| (key, format!("~{place}"))));
        }
        Self(mentioned)
    }

    /// `text` without the last four digits of each.
    pub fn hide(&self, text: &str) -> String {
        let mut characters: Vec<_> = text.chars().map(String::from).collect();
        for Spelling { key, last } in spellings(text) {
            let Some(tag) = self.0.get(&key) else { continue };
            for (back, place) in last.into_iter().enumerate() {
                characters[place] = if back == 0 { format!("{MASK}{tag}") } else { MASK.into() };
            }
        }
        characters.concat()
    }
}

/// Digits of a text that could be a number.
struct Spelling {
    /// The value of the telling ones.
    key: u64,
    /// The places of those to hide, among the text's characters and from the last backwards.
    last: Vec<usize>,
}

/// Every series of whole groups of digits that only a few spaces or signs part.
fn spellings(text: &str) -> Vec<Spelling> {
    let characters: Vec<_> = text.chars().collect();
    let digits: Vec<_> = (0..characters.len()).filter(|&place| characters[place].is_numeric()).collect();
    let is_joined = |&one: &usize, &next: &usize| {
        next - one <= GAP + 1 && !characters[one + 1..next].iter().any(|c| c.is_alphabetic())
    };
    let is_digit = |place: Option<usize>| place.and_then(|place| characters.get(place)).is_some_and(|c| c.is_numeric());
    let mut found = Vec::new();
    for series in digits.chunk_by(is_joined) {
        for end in (0..series.len()).filter(|&end| !is_digit(Some(series[end] + 1))) {
            let (backwards, mut key) = (series[..=end].iter().rev().copied(), 0);
            for (count, place) in (1..=TELLING).zip(backwards.clone()) {
                key += value(characters[place]) * 10_u64.pow(count - 1);
                if count == TELLING || (count >= FEWEST && !is_digit(place.checked_sub(1))) {
                    found.push(Spelling { key, last: backwards.clone().take(HIDDEN as usize).collect() });
                }
            }
        }
    }
    found
}

/// Unicode has the digits of every script in a row, from zero to nine.
fn value(digit: char) -> u64 {
    ('\0'..digit).rev().take_while(|before| before.is_numeric()).count() as u64 % 10
}

/// What tells a sender: their last digits, or fewer if those could be all of the number within its country.
fn keys(number: u64) -> impl Iterator<Item = u64> {
    let lengths = (FEWEST..=TELLING).filter(move |&length| length == TELLING || number < 10_u64.pow(length + COUNTRY));
    lengths.map(move |length| number % 10_u64.pow(length))
}
