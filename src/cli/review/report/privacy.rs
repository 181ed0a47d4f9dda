//! No sender's number may stand on a page that is published.

use std::collections::BTreeSet;

use tallygram::poll::Fate;

use crate::cli::review::case::Case;

const HIDDEN: &str = "••••";
/// So many last digits tell a number however it is written; fewer could as well be a date.
const TELLING: u32 = 9;
/// No run of fewer digits is taken for a number.
const FEWEST: usize = 7;

/// A number without its last four digits.
pub fn hidden(number: u64) -> String {
    format!("+{}{HIDDEN}", number / 10_000)
}

/// The senders' numbers that stand in the names of files, the title or the command, as a phone's backup has its own.
pub struct Mentioned(BTreeSet<u64>);

impl Mentioned {
    pub fn among<'a>(texts: impl Iterator<Item = &'a String>, case: &Case) -> Self {
        let runs: BTreeSet<_> =
            texts.flat_map(|text| text.split(|c: char| !c.is_ascii_digit())).filter_map(key).collect();
        if runs.is_empty() {
            return Self(runs);
        }
        let shards = case.ledger.fold(&case.rules, Vec::new, |found, messages| {
            let sender =
                messages.iter().find(|message| message.fate != Fate::NotReceived).and_then(|message| message.sender);
            found.extend(sender.map(|sender| last_digits(sender.into())).filter(|key| runs.contains(key)));
        });
        Self(shards.into_iter().flatten().collect())
    }

    /// `text` without the last four digits of each.
    pub fn hide(&self, text: &str) -> String {
        let runs = text.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
        let hide = |run: &str| match key(run) {
            Some(key) if self.0.contains(&key) => format!("{}{HIDDEN}", &run[..run.len() - 4]),
            _ => run.into(),
        };
        runs.map(|run| hide(&String::from_utf8_lossy(run))).collect()
    }
}

fn key(run: &str) -> Option<u64> {
    run.parse().ok().filter(|_| run.len() >= FEWEST).map(last_digits)
}

fn last_digits(number: u64) -> u64 {
    number % 10_u64.pow(TELLING)
}
