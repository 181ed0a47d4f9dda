//! Was the vote coordinated? `docs/review.md` has the method, and what it does not find.
//!
//! A sign shows coordination, not fraud: a contestant's workmates on one range of numbers look just like a block.

#![expect(clippy::cast_precision_loss, reason = "counts of voters are far below 2^53")]

mod block;
mod order;
mod sign;
mod voter;

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use foldhash::HashSet;

use self::block::{Chains, MIN_CHAIN};
use self::order::{Supporters, with_decoys};
pub use self::sign::{NumberRange, Pattern, Sign};
pub use self::voter::Voter;
use super::standing::Standing;
use crate::app::recount::{Fate, Ledger, Rules};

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
    /// Why voting in numerical order was not looked for, if it was not.
    pub marches_untested: Option<Untested>,
    /// How many voters the tests leave out, because they have an id and no phone number.
    pub voters_with_ids: u64,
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
    /// The voters have ids, and none has a phone number.
    NoNumbers,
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
            Self::NoNumbers => "no-numbers",
        }
    }
}

impl Signs {
    /// The highest probability of any sign among voters who act as the tests take honest voters to act.
    /// It is divided equally over every test that is made (Bonferroni's correction).
    pub const ERROR_RATE: f64 = 0.001;

    /// Runs both tests on the phone numbers whose votes count under `rules`.
    #[must_use]
    pub fn of(ledger: &Ledger, rules: &Rules) -> Self {
        let (voters, voters_with_ids) = voters(ledger, rules);
        let chains = Chains::among(&voters, ledger);
        let supporters = Supporters::of_each_choice(&voters, rules.choices.labels().len());

        let no_numbers = (voters.is_empty() && voters_with_ids > 0).then_some(Untested::NoNumbers);
        let marches_untested = no_numbers.or_else(|| why_no_marches(ledger, &voters, &supporters));
        let supporters = if marches_untested.is_none() { &supporters[..] } else { &[] };
        let found = significant(&voters, &chains, supporters, ledger);
        let blocks_untested = no_numbers.or_else(|| why_no_blocks(&voters, &chains, &found));

        let flagged: HashSet<_> = found.iter().flat_map(|sign| flagged_by(sign, &voters)).map(Voter::number).collect();
        let without = (!found.is_empty()).then(|| without(&flagged, ledger, rules));
        let flagged = flagged.len() as u64;
        Self { found, flagged, without, blocks_untested, marches_untested, voters_with_ids, voters }
    }

    /// The voters with these numbers, flagged or not, in order of number.
    #[must_use]
    pub fn voters(&self, numbers: RangeInclusive<u64>) -> &[Voter] {
        within(&self.voters, numbers)
    }

    /// The voters that `sign` flags, in order of number.
    pub fn flagged_by<'a>(&'a self, sign: &'a Sign) -> impl Iterator<Item = &'a Voter> {
        flagged_by(sign, &self.voters)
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
    voters.sort_unstable_by_key(Voter::number);
    (voters, with_ids)
}

fn why_no_blocks(voters: &[Voter], chains: &Chains<'_>, found: &[Sign]) -> Option<Untested> {
    if voters.len() < MIN_CHAIN {
        return Some(Untested::FewVoters);
    }
    let is_found = found.iter().any(|sign| sign.pattern == Pattern::Block);
    (!is_found && chains.lack_neighbours()).then_some(Untested::NoNeighbours)
}

fn why_no_marches(ledger: &Ledger, voters: &[Voter], supporters: &[Supporters<'_>]) -> Option<Untested> {
    const MICROSECONDS_A_MINUTE: i64 = 60_000_000;
    if !ledger.is_timed() {
        Some(Untested::NoTimes)
    } else if supporters.iter().all(|supporters| supporters.tests() == 0) {
        Some(Untested::FewVoters)
    } else {
        voters.iter().all(|voter| voter.time % MICROSECONDS_A_MINUTE == 0).then_some(Untested::NoSeconds)
    }
}

fn significant(voters: &[Voter], chains: &Chains<'_>, supporters: &[Supporters<'_>], ledger: &Ledger) -> Vec<Sign> {
    let tests = chains.tests() + supporters.iter().map(Supporters::tests).sum::<usize>();
    let ln_level = (Signs::ERROR_RATE / tests.max(1) as f64).ln();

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

fn within(voters: &[Voter], numbers: RangeInclusive<u64>) -> &[Voter] {
    let voters = &voters[voters.partition_point(|voter| voter.number < *numbers.start())..];
    &voters[..voters.partition_point(|voter| voter.number <= *numbers.end())]
}

fn flagged_by<'a>(sign: &'a Sign, voters: &'a [Voter]) -> impl Iterator<Item = &'a Voter> {
    let members = sign.ranges.iter().flat_map(|range| within(voters, range.first..=range.last));
    members.filter(|voter| voter.choice() == sign.choice)
}

/// The count without any vote of the `flagged` numbers.
fn without(flagged: &HashSet<u64>, ledger: &Ledger, rules: &Rules) -> Standing {
    let no_votes = || Standing::empty(rules);
    let shards = ledger.fold(rules, no_votes, |standing, messages| {
        let number = messages.first().and_then(|message| message.sender);
        if !number.is_some_and(|number| flagged.contains(&number.into())) {
            let counted = messages.iter().filter(|message| message.fate == Fate::Counted);
            counted.filter_map(|vote| vote.choice).for_each(|choice| standing.add_vote(choice));
        }
    });
    shards.iter().fold(no_votes(), Standing::plus)
}
