//! The facts of a poll, gathered in one pass over its ledger.

use foldhash::HashMap;
use jiff::Timestamp;

use super::support::{Support, Supporters};
use super::texts::{Texts, UncountedText};
use crate::poll::{Decided, Fate, Ledger, Rules};

/// What is shown of a poll without a verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Facts {
    /// For each choice, its voters.
    pub support: Vec<Support>,
    /// The minutes in which a message came, in order.
    pub minutes: Vec<Minute>,
    /// Up to ten texts that name no choice: those that most senders sent.
    pub texts: Vec<UncountedText>,
    /// For each of the ledger's parts, what became of its messages.
    pub parts: Vec<PartFates>,
}

/// The messages of one minute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minute {
    /// When it begins.
    pub start: Timestamp,
    /// All of them, whatever their fate.
    pub messages: u64,
    /// Those that are votes.
    pub counted: u64,
}

/// What became of the messages of one file, sheet or member.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PartFates([u64; Fate::ALL.len()]);

impl PartFates {
    /// How many met this fate.
    #[must_use]
    pub fn messages(&self, fate: Fate) -> u64 {
        self.0[fate as usize]
    }

    /// How many there are.
    #[must_use]
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

impl Facts {
    /// The facts of `ledger` under `rules`.
    #[must_use]
    pub fn of(ledger: &Ledger, rules: &Rules) -> Self {
        let start = || Gathered {
            supporters: Supporters::new(rules),
            texts: Texts::default(),
            minutes: HashMap::default(),
            parts: vec![PartFates::default(); ledger.parts().len()],
        };
        let shards = ledger.fold(rules, start, |gathered, messages| gathered.add(messages, ledger, rules));
        let Gathered { supporters, texts, minutes, parts } = shards.into_iter().fold(start(), Gathered::merged);

        let minute = |(minute, (messages, counted)): (i64, _)| {
            Some(Minute { start: Timestamp::from_second(60 * minute).ok()?, messages, counted })
        };
        let mut minutes: Vec<_> = minutes.into_iter().filter_map(minute).collect();
        minutes.sort_unstable_by_key(|minute| minute.start);
        Self { support: supporters.support, minutes, texts: texts.commonest(), parts }
    }
}

/// The facts of some of the senders.
struct Gathered {
    supporters: Supporters,
    texts: Texts,
    /// Messages and votes, by the minute since 1970.
    minutes: HashMap<i64, (u64, u64)>,
    parts: Vec<PartFates>,
}

impl Gathered {
    fn add(&mut self, messages: &[Decided], ledger: &Ledger, rules: &Rules) {
        self.supporters.add(messages, rules);
        self.texts.add(messages, ledger);
        for message in messages {
            self.parts[message.part].0[message.fate as usize] += 1;
            if let Some(time) = message.time {
                self.count(time.as_second().div_euclid(60), (1, (message.fate == Fate::Counted).into()));
            }
        }
    }

    fn merged(mut self, other: Self) -> Self {
        self.supporters.merge(&other.supporters);
        self.texts.merge(other.texts);
        other.minutes.into_iter().for_each(|(minute, counts)| self.count(minute, counts));
        let counts = self.parts.iter_mut().flat_map(|part| &mut part.0);
        counts.zip(other.parts.iter().flat_map(|part| part.0)).for_each(|(count, more)| *count += more);
        self
    }

    fn count(&mut self, minute: i64, (messages, counted): (u64, u64)) {
        let counts = self.minutes.entry(minute).or_default();
        *counts = (counts.0 + messages, counts.1 + counted);
    }
}
