//! The contest's poll, counted without the library.

use std::collections::{BTreeMap, BTreeSet};

/// The rules as a person would apply them: votes, percentages and participants.
pub fn by_hand(messages: &[(u32, Option<usize>)], limit: usize, last: bool) -> (Vec<u64>, Vec<u64>, u64) {
    let mut valid: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &(sender, choice) in messages {
        valid.entry(sender).or_default().extend(choice);
    }
    let mut votes = vec![0; 4];
    for choices in valid.values() {
        let kept =
            if last { &choices[choices.len().saturating_sub(limit)..] } else { &choices[..limit.min(choices.len())] };
        kept.iter().for_each(|choice| votes[choice - 1] += 1);
    }
    let total: u64 = votes.iter().sum();
    let percentages = votes.iter().map(|votes| 100 * votes / total.max(1)).collect();
    (votes, percentages, messages.iter().map(|message| message.0).collect::<BTreeSet<_>>().len() as u64)
}

/// Each content, and the choice that it is.
pub const CONTENTS: [(&str, Option<usize>); 12] = [
    ("1", Some(1)),
    ("2", Some(2)),
    ("3", Some(3)),
    ("4", Some(4)),
    (" ۲ ", Some(2)),
    ("\u{200F}3", Some(3)),
    ("", None),
    ("5", None),
    ("01", None),
    ("+1", None),
    ("1:", None),
    ("11", None),
];
