//! Both tests on one poll, and the result without the senders that they flag.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use foldhash::HashSet;

use super::block::{Chains, SHORTEST_CHAIN};
use super::decoys::with_decoys;
use super::march::Queue;
use super::sign::{Pattern, Sign};
use super::voter::Voter;
use crate::poll::{Fate, Ledger, Rules};
use crate::review::standing::Standing;

/// What the two tests found. No sign changes the count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Signs {
    /// The signs, those with most votes first. Two may flag the same senders.
    pub found: Vec<Sign>,
    /// How many senders some sign flags.
    pub flagged: u64,
    /// The result without any of their votes, if there is a sign.
    pub without: Option<Standing>,
    /// Why blocks were not looked for, if they were not.
    pub blocks_untested: Option<Untested>,
    /// Why marches were not looked for, if they were not.
    pub marches_untested: Option<Untested>,
    voters: Vec<Voter>,
}

/// Why a test was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Untested {
    /// The messages have no times.
    NoTimes,
    /// Their times have no seconds.
    NoSeconds,
    /// Too few senders voted for the test to find anything.
    FewVoters,
    /// Nearly all the numbers are close together, so there are no others to compare them with.
    NoNeighbours,
}

impl Untested {
    /// The stable name, such as `no-seconds`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::NoTimes => "no-times",
            Self::NoSeconds => "no-seconds",
            Self::FewVoters => "few-voters",
            Self::NoNeighbours => "no-neighbours",
        }
    }
}

impl Signs {
    /// The most that the chance of any sign may be, among voters who act as the tests take honest ones to.
    /// It is divided over every test that is made.
    pub const ERROR_RATE: f64 = 0.001;

    /// Looks for blocks and marches among the senders whose votes count under `rules`.
    #[must_use]
    pub fn of(ledger: &Ledger, rules: &Rules) -> Self {
        let choices = rules.choices.labels().len();
        let voters = Voter::all(ledger, rules);
        let (chains, mut queues) = (Chains::among(&voters, ledger), Queue::for_each_choice(&voters, choices));

        let marches_untested = why_no_marches(ledger, &voters, &queues);
        queues.retain(|_| marches_untested.is_none());
        let found = significant(&voters, &chains, &queues, ledger);
        let blocks_untested = why_no_blocks(&voters, &chains, &found);

        let flagged: HashSet<_> = found.iter().flat_map(|sign| flagged_by(sign, &voters)).collect();
        let without = (!found.is_empty()).then(|| without(&flagged, ledger, rules));
        Self { found, flagged: flagged.len() as u64, without, blocks_untested, marches_untested, voters }
    }

    /// The voters with these numbers, flagged or not, in order of number.
    #[must_use]
    pub fn voters(&self, numbers: RangeInclusive<u64>) -> &[Voter] {
        within(&self.voters, numbers)
    }
}

fn why_no_blocks(voters: &[Voter], chains: &Chains<'_>, found: &[Sign]) -> Option<Untested> {
    if voters.len() < SHORTEST_CHAIN {
        return Some(Untested::FewVoters);
    }
    let is_found = found.iter().any(|sign| sign.pattern == Pattern::Block);
    (!is_found && chains.lack_neighbours()).then_some(Untested::NoNeighbours)
}

fn why_no_marches(ledger: &Ledger, voters: &[Voter], queues: &[Queue<'_>]) -> Option<Untested> {
    const MINUTE: i64 = 60_000_000;
    if !ledger.is_timed() {
        Some(Untested::NoTimes)
    } else if queues.iter().all(|queue| queue.tests() == 0) {
        Some(Untested::FewVoters)
    } else {
        voters.iter().all(|voter| voter.time % MINUTE == 0).then_some(Untested::NoSeconds)
    }
}

fn significant(voters: &[Voter], chains: &Chains<'_>, queues: &[Queue<'_>], ledger: &Ledger) -> Vec<Sign> {
    let tests = chains.tests() + queues.iter().map(Queue::tests).sum::<usize>();
    let ln_limit = (Signs::ERROR_RATE / tests.max(1) as f64).ln();

    let blocks = chains.blocks(ln_limit).into_iter().filter_map(|block| Sign::new(Pattern::Block, &block, voters));
    let directions = queues.iter().flat_map(|queue| [(queue, true), (queue, false)]);
    let marches = ledger.in_parallel(directions, |(queue, upwards)| queue.marches(upwards, ln_limit));
    let marches = with_decoys(marches.into_iter().flatten().collect(), queues, voters, ln_limit)
        .into_iter()
        .filter_map(|march| Sign::new(Pattern::March { upwards: march.upwards }, &march.stretches(voters), voters));
    let mut found: Vec<_> = blocks.chain(marches).collect();
    found.sort_by_cached_key(|sign| Reverse(sign.whole().votes));
    found
}

fn within(voters: &[Voter], numbers: RangeInclusive<u64>) -> &[Voter] {
    let voters = &voters[voters.partition_point(|voter| voter.number < *numbers.start())..];
    &voters[..voters.partition_point(|voter| voter.number <= *numbers.end())]
}

fn flagged_by(sign: &Sign, voters: &[Voter]) -> impl Iterator<Item = u64> {
    let members = sign.ranges.iter().flat_map(|range| within(voters, range.first..=range.last));
    members.filter(|voter| voter.choice() == sign.choice).map(Voter::number)
}

fn without(flagged: &HashSet<u64>, ledger: &Ledger, rules: &Rules) -> Standing {
    let none = || vec![0; rules.choices.labels().len()];
    let shards = ledger.fold(rules, none, |votes, messages| {
        let sender = messages.first().and_then(|message| message.sender);
        if sender.is_some_and(|sender| !flagged.contains(&sender.into())) {
            let counted = messages.iter().filter(|message| message.fate == Fate::Counted);
            counted.filter_map(|vote| vote.choice).for_each(|choice| votes[choice] += 1);
        }
    });
    (0..none().len()).map(|choice| shards.iter().map(|votes| votes[choice]).sum()).collect::<Vec<_>>().into()
}
