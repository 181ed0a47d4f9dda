//! Made-up votes for the tests of `review`, the same on every run.

use std::collections::BTreeSet;
use std::fmt::Write;

use serde_json::Value;
use tallygram::Source;
use tallygram::diagnostic::Findings;
use tallygram::poll::{Ledger, Rules, Run};

use crate::support::{Ran, run};

/// 19:00 UTC on 13 March 2026.
pub const START: u64 = 1_773_428_400;
/// The lowest number that is used.
pub const BASE: u64 = 989_120_000_000;

/// `SplitMix64`.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        (mixed ^ (mixed >> 31)) % limit
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64).try_into().unwrap()
    }
}

/// Messages: the second after [`START`], the sender and the text.
#[derive(Clone, Debug, Default)]
pub struct Vote(pub Vec<(u64, u64, String)>);

impl Vote {
    /// An hour's honest vote on four choices, with much that a careless test takes for an attack: a region that gives
    /// one choice 80%, families and firms on consecutive numbers, and a surge for each choice.
    /// Nobody has a number from `BASE + 5_000_000` to `BASE + 6_000_000`.
    pub fn honest(seed: u64) -> Self {
        let (mut dice, mut vote) = (Dice(seed), Self::default());
        // How many groups there are, how large, how far they are spread, and what percentage goes with its group.
        let kinds = [(3000, 1, 1, 0), (100, 4, 4, 85), (6, 40, 120, 60), (1, 1500, 25_000, 73)];
        for (groups, size, spread, loyalty) in kinds {
            for _ in 0..groups {
                let (first, liked) = (BASE + dice.below(4_000_000) + 6_000_000 * dice.below(2), dice.below(4));
                let numbers: BTreeSet<_> = (0..size).map(|_| first + dice.below(spread)).collect();
                for number in numbers {
                    let choice = if dice.below(100) < loyalty { liked } else { dice.below(4) };
                    let second = if dice.below(2) == 0 { 600 * choice + dice.below(90) } else { dice.below(3600) };
                    vote.add(second, number, choice + 1);
                }
            }
        }
        vote
    }

    /// A sender and a second for each text, in turn.
    pub fn of(texts: &[&str]) -> Self {
        Self((0..).zip(texts).map(|(turn, text)| (turn, BASE + 1000 * turn, (*text).into())).collect())
    }

    /// So many votes for `a`, `b`, `c` and so on, each from a sender of its own.
    pub fn counting(votes: &[usize]) -> Self {
        let texts = ["a", "b", "c", "d"].into_iter().zip(votes).flat_map(|(text, &votes)| vec![text; votes]);
        Self::of(&texts.collect::<Vec<_>>())
    }

    /// Whether the `announced` winner among these choices is the `same` as the count's, `differs`, or is `unsaid`.
    pub fn winner(&self, choices: &str, announced: &str) -> &'static str {
        let flags = format!("--choices {choices} --announced '{announced}'");
        let is_unsaid = self.run(&format!("review {flags}")).out.contains(", with the most votes.");
        match (self.review(&flags)["announced"]["winner_differs"].as_bool().unwrap(), is_unsaid) {
            (false, false) => "same",
            (false, true) => "unsaid",
            (true, false) => "differs",
            (true, true) => "differs and is unsaid",
        }
    }

    pub fn add(&mut self, second: u64, number: u64, text: impl ToString + Copy) {
        self.0.push((second, number, text.to_string()));
    }

    /// In order of time and, within a second, of number, as a database would export it.
    pub fn csv(&self) -> String {
        let mut messages = self.0.clone();
        messages.sort_by_key(|&(second, number, _)| (second, number));
        messages.iter().fold("time,from,text\n".into(), |mut csv, (second, number, text)| {
            writeln!(csv, "{},+{number},\"{}\"", START + second, text.replace('"', "\"\"")).unwrap();
            csv
        })
    }

    pub fn run(&self, arguments: &str) -> Ran {
        run(arguments, self.csv())
    }

    pub fn review(&self, flags: &str) -> Value {
        json(&self.run(&format!("review --format json {flags}")))
    }
}

/// Reads a log of `number:text` lines under the default rules.
pub fn ledger(log: &str) -> Ledger {
    let inputs = vec![Source::new("vote.log", log.as_bytes()).into()];
    Ledger::read(inputs, &Rules::default(), Run::default(), &mut Findings::default()).unwrap()
}

#[track_caller]
pub fn json(ran: &Ran) -> Value {
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"))
}

/// The votes in the JSON of `poll` or `review`.
pub fn votes(result: &Value) -> Value {
    result["choices"].as_array().unwrap().iter().map(|choice| choice["votes"].clone()).collect()
}

#[track_caller]
pub fn assert_says(text: &str, phrases: &[&str]) {
    phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "{phrase:?} is not in:\n{text}"));
}
