//! Was the vote coordinated? `docs/method.md` has the method, and what it does not find.
//!
//! A sign shows coordination, not fraud: a contestant's workmates on one range of numbers look just like a block.

#![expect(clippy::cast_precision_loss, reason = "counts of voters are far below 2^53")]

mod block;
mod order;
mod sign;
mod voter;

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashSet;
use serde::Serialize;

use self::block::{Chains, MIN_CHAIN};
use self::order::{Supporters, with_decoys};
pub use self::sign::{NumberRange, Pattern, Sign};
pub use self::voter::Voter;
use super::standing::{Standing, add_each};
use crate::app::recount::{Fate, Ledger, Rules};

/// The highest probability of any sign among voters who act as the tests take honest voters to act.
/// It is divided equally over every test that is made (Bonferroni's correction).
const ERROR_RATE: f64 = 0.001;

/// What the two tests found. No sign changes the count.
#[derive(Debug, Default)]
pub struct Signs {
    /// The signs, those with most votes first. Two may flag the same senders.
    pub found: Vec<Sign>,
    /// How many senders some sign flags.
    pub flagged: u64,
    /// The result without any of their votes, if there is a sign.
    pub without: Option<Standing>,
    pub blocks_untested: Option<Untested>,
    pub marches_untested: Option<Untested>,
    /// How many voters the tests leave out, because they have an id and no phone number.
    pub voters_with_ids: u64,
    /// In order of number.
    voters: Vec<Voter>,
}

/// Why a test was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Untested {
    NoTimes,
    NoSeconds,
    FewVoters,
    /// Nearly all the numbers are close together, so there are no others to compare them with.
    NoNeighbours,
    /// The voters have ids, and none has a phone number.
    NoNumbers,
}

impl Signs {
    /// Runs both tests on the phone numbers whose votes count under `rules`.
    pub fn of(ledger: &Ledger, rules: &Rules) -> Self {
        let (voters, voters_with_ids) = voters(ledger, rules);
        let mut signs = Self { voters_with_ids, voters, ..Self::default() };
        if signs.voters.is_empty() && voters_with_ids > 0 {
            signs.blocks_untested = Some(Untested::NoNumbers);
            signs.marches_untested = Some(Untested::NoNumbers);
            return signs;
        }

        let chains = Chains::find(&signs.voters, ledger);
        let mut supporters = Supporters::of_each_choice(&signs.voters, rules.choices.labels().len());
        signs.marches_untested = why_no_marches(ledger, &signs.voters, &supporters);
        if signs.marches_untested.is_some() {
            supporters.clear();
        }
        signs.found = significant(&signs.voters, &chains, &supporters, ledger);
        signs.blocks_untested = why_no_blocks(&signs.voters, &chains, &signs.found);

        if !signs.found.is_empty() {
            let flagged = signs.found.iter().flat_map(|sign| signs.flagged_by(sign));
            let numbers: HashSet<_> = flagged.map(|voter| voter.number).collect();
            signs.flagged = numbers.len() as u64;
            signs.without = Some(count_without(&numbers, ledger, rules));
        }
        signs
    }

    /// The voters with these numbers, flagged or not, in order of number.
    pub fn voters(&self, numbers: Range<u64>) -> &[Voter] {
        let onwards = &self.voters[self.voters.partition_point(|voter| voter.number < numbers.start)..];
        &onwards[..onwards.partition_point(|voter| voter.number < numbers.end)]
    }

    /// The voters that `sign` flags, in order of number.
    pub fn flagged_by<'a>(&'a self, sign: &'a Sign) -> impl Iterator<Item = &'a Voter> {
        let members = sign.ranges.iter().flat_map(|range| self.voters(range.first..range.last + 1));
        members.filter(|voter| usize::from(voter.choice) == sign.choice)
    }
}

/// The voters who have a phone number, in order of number, and how many others there are.
fn voters(ledger: &Ledger, rules: &Rules) -> (Vec<Voter>, u64) {
    let shards =
        ledger.fold(rules, <(Vec<_>, u64)>::default, |(voters, with_ids), messages| match Voter::of(messages) {
            Some(voter) => voters.push(voter),
            None => *with_ids += u64::from(messages.iter().any(|message| message.fate == Fate::Counted)),
        });
    let with_ids = shards.iter().map(|(_, with_ids)| with_ids).sum();
    let mut voters: Vec<_> = shards.into_iter().flat_map(|(voters, _)| voters).collect();
    voters.sort_unstable_by_key(|voter| voter.number);
    (voters, with_ids)
}

fn why_no_blocks(voters: &[Voter], chains: &Chains<'_>, found: &[Sign]) -> Option<Untested> {
    if voters.len() < MIN_CHAIN {
        Some(Untested::FewVoters)
    } else if chains.lack_neighbours() && !found.iter().any(|sign| sign.pattern == Pattern::Block) {
        Some(Untested::NoNeighbours)
    } else {
        None
    }
}

fn why_no_marches(ledger: &Ledger, voters: &[Voter], supporters: &[Supporters<'_>]) -> Option<Untested> {
    const MICROSECONDS_A_MINUTE: i64 = 60_000_000;
    if !ledger.is_timed() {
        Some(Untested::NoTimes)
    } else if supporters.iter().all(|supporters| supporters.tests() == 0) {
        Some(Untested::FewVoters)
    } else if voters.iter().all(|voter| voter.microsecond % MICROSECONDS_A_MINUTE == 0) {
        Some(Untested::NoSeconds)
    } else {
        None
    }
}

fn significant(voters: &[Voter], chains: &Chains<'_>, supporters: &[Supporters<'_>], ledger: &Ledger) -> Vec<Sign> {
    let tests = chains.tests() + supporters.iter().map(Supporters::tests).sum::<usize>();
    let ln_level = (ERROR_RATE / tests.max(1) as f64).ln();

    let blocks = chains.blocks(ln_level).into_iter().filter_map(|block| Sign::new(Pattern::Block, &block, voters));
    let directions = supporters.iter().flat_map(|supporters| [(supporters, true), (supporters, false)]);
    let marches = ledger.in_parallel(directions, |(supporters, upwards)| supporters.marches(upwards, ln_level));
    let marches = with_decoys(marches.into_iter().flatten().collect(), supporters, voters, ln_level)
        .into_iter()
        .filter_map(|march| Sign::new(Pattern::March { upwards: march.upwards }, &march.segments(voters), voters));
    let mut found: Vec<_> = blocks.chain(marches).collect();
    found.sort_by_cached_key(|sign| Reverse(sign.whole().votes));
    found
}

/// The count without any vote of the `flagged` numbers.
fn count_without(flagged: &HashSet<u64>, ledger: &Ledger, rules: &Rules) -> Standing {
    let no_votes = || Standing::empty(rules);
    let shards = ledger.fold(rules, no_votes, |standing, messages| {
        let number = messages.first().and_then(|message| message.sender);
        if number.is_some_and(|number| flagged.contains(&number.into())) {
            return;
        }
        for choice in messages.iter().filter(|message| message.fate == Fate::Counted).filter_map(|vote| vote.choice) {
            standing.votes[choice] += 1;
        }
    });
    let mut standing = no_votes();
    for shard in shards {
        add_each(&mut standing.votes, &shard.votes);
    }
    standing
}

#[cfg(test)]
#[allow(clippy::unwrap_used, reason = "a test fails by panicking")]
mod tests {
    use super::*;
    use crate::app::findings::Findings;
    use crate::app::recount::Run;

    /// Each poll has a chain and scattered neighbours, who all vote for the first choice with the same probability.
    /// The error rate is 0.001, so more than 2 signs among 1,000 such polls would be unlikely.
    #[test]
    fn electorates_that_draw_from_one_distribution_keep_to_the_error_rate() {
        const FIRST: u64 = 989_125_200_000;
        let inputs = vec![crate::Source::new("vote.log", &b"6616:1\n"[..]).into()];
        let ledger = Ledger::read(inputs, &Rules::default(), Run::default(), &mut Findings::default()).unwrap();
        let mut dice = (0..).map(order::split_mix);
        let mut signs = 0;
        for percent in [55, 80, 90, 93, 98] {
            for neighbours in [10, 20, 50, 200, 1000] {
                for chain in [&[30; 10][..], &[100; 12], &[500; 12], &[3000; 4], &[5000; 2]].concat() {
                    let below = dice.next().unwrap() % (neighbours + 1);
                    let numbers = (0..below).map(|n| FIRST - 1000 * (below - n)).chain(FIRST..FIRST + chain);
                    let mut voters = Vec::new();
                    for number in numbers.chain((below..neighbours).map(|n| FIRST + 10_000 + 1000 * n)) {
                        let choice = u8::from(dice.next().unwrap() % 100 >= percent);
                        voters.push(Voter { number, microsecond: 0, votes: 1, choice, is_timed: false });
                    }
                    let chains = Chains::find(&voters, &ledger);
                    let found = significant(&voters, &chains, &[], &ledger);
                    assert_eq!(why_no_blocks(&voters, &chains, &found), None);
                    signs += usize::from(!found.is_empty());
                }
            }
        }
        assert!(signs <= 2, "{signs} of 1,000");
    }
}
