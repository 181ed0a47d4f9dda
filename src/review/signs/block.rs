//! The test for a block: close numbers that agree more than their neighbours do.

use std::ops::Range;

use statrs::distribution::{Binomial, Discrete};

use super::stretch::{Stretch, overlapping, union};
use super::voter::{Voter, commonest};
use crate::poll::Ledger;

/// How far apart the neighbours in a chain may be.
const GAPS: [u64; 9] = [1, 2, 4, 8, 16, 32, 64, 128, 256];
/// The fewest voters in a chain.
pub(super) const SHORTEST_CHAIN: usize = 20;
/// In a chain, at least one number in so many voted.
const SPARSEST: u64 = 20;
/// Honest neighbours are taken to agree at least this often.
const LEAST_RATE: f64 = 0.8;
/// How many voters on each side of a chain show what its neighbourhood likes.
const NEIGHBOURS: usize = 200;
/// The fewest voters that a chain can be compared with.
const FEWEST_NEIGHBOURS: usize = 10;
/// The fewest consecutive numbers that join a block, and how far from it they may be.
const SHORTEST_RUN: usize = 10;
const REACH: u64 = 100_000;

/// The chains of close numbers, which are found without a look at any choice.
pub(super) struct Chains<'a> {
    voters: &'a [Voter],
    /// For each of the gaps, the chains that no smaller gap gave.
    by_gap: Vec<Vec<Range<usize>>>,
    /// The places of the voters who are in no chain and have no direct neighbour.
    loners: Vec<usize>,
}

impl<'a> Chains<'a> {
    pub fn among(voters: &'a [Voter], ledger: &Ledger) -> Self {
        let is_new = |chain: &[Voter], gap| chain.windows(2).any(|pair| distance(&pair[0], &pair[1]) > gap / 2);
        let by_gap = ledger.in_parallel(GAPS, |gap| {
            let long = linked(voters, gap).filter(|chain| chain.len() >= SHORTEST_CHAIN);
            long.filter(|chain| {
                is_dense(chain.len() as u64, width(&voters[chain.clone()])) && is_new(&voters[chain.clone()], gap)
            })
            .collect::<Vec<_>>()
        });
        let mut chained = vec![false; voters.len()];
        by_gap.iter().flatten().for_each(|chain| chained[chain.clone()].fill(true));
        let loners = linked(voters, 1).filter(|run| run.len() == 1 && !chained[run.start]).map(|run| run.start);
        Self { voters, loners: loners.collect(), by_gap }
    }

    pub fn tests(&self) -> usize {
        self.by_gap.iter().map(Vec::len).sum()
    }

    /// Whether some chain is nearly all the voters, as in a firm's poll of its own staff. Its agreement is then the
    /// result, and no sign.
    pub fn lack_neighbours(&self) -> bool {
        self.by_gap.iter().flatten().any(|chain| self.is_nearly_all(chain))
    }

    fn is_nearly_all(&self, chain: &Range<usize>) -> bool {
        self.voters.len() - chain.len() < FEWEST_NEIGHBOURS
    }

    /// The blocks whose chance is at most `ln_limit`, each as its stretches in order of number.
    pub fn blocks(&self, ln_limit: f64) -> Vec<Vec<Stretch>> {
        let mut found = Vec::new();
        for chains in &self.by_gap {
            let tested = chains.iter().filter(|chain| !self.is_nearly_all(chain)).filter_map(|chain| self.test(chain));
            let significant = tested.filter(|chain| chain.ln_p <= ln_limit);
            let wider: Vec<_> = significant.filter(|chain| self.adds_to(&found, chain)).collect();
            found = union([found, wider].concat());
        }
        self.with_runs(found)
    }

    /// A chain's leader and the chance of its count, if it has enough of the chain and more than is expected.
    fn test(&self, chain: &Range<usize>) -> Option<Stretch> {
        let members = &self.voters[chain.clone()];
        let (choice, agreeing) = commonest(members.iter().map(|voter| voter.choice))?;
        let nearest = self.nearest(chain);
        let nearest = nearest.each_ref().map(Vec::as_slice);
        let sides = if self.loners.len() < FEWEST_NEIGHBOURS { nearest } else { self.sides(chain) };
        let rate = sides.iter().map(|side| self.share(side, choice)).fold(LEAST_RATE, f64::max);
        let dissent = |side: &&[usize]| self.bystanders(members, side) * (1.0 - self.share(side, choice));
        // In a busy range, the dissent that was there anyway is not held against the 90%. The chance is still of all.
        let excused = sides.iter().chain(&nearest).map(dissent).fold(0.0, f64::max).floor();
        if !leads(agreeing as f64, members.len() as f64 - excused) {
            return None;
        }
        Some(Stretch { places: chain.clone(), choice, ln_p: ln_tail(rate, members.len() as u64, agreeing as u64)? })
    }

    /// The loners below a chain, and those above it. A handful is no measure of a side: both are then taken as one.
    fn sides(&self, chain: &Range<usize>) -> [&[usize]; 2] {
        let middle = self.loners.partition_point(|&place| place < chain.start);
        let (start, end) = (middle.saturating_sub(NEIGHBOURS), self.loners.len().min(middle + NEIGHBOURS));
        [start..middle, middle..end]
            .map(|side| &self.loners[if side.len() < SHORTEST_CHAIN { start..end } else { side }])
    }

    /// The voters just below a chain, and those just above it, loners or not.
    fn nearest(&self, chain: &Range<usize>) -> [Vec<usize>; 2] {
        let (start, end) = (chain.start.saturating_sub(NEIGHBOURS), self.voters.len().min(chain.end + NEIGHBOURS));
        [start..chain.start, chain.end..end].map(Vec::from_iter)
    }

    fn share(&self, side: &[usize], choice: u8) -> f64 {
        side.iter().filter(|&&place| self.voters[place].choice == choice).count() as f64 / side.len().max(1) as f64
    }

    /// How many of a chain's members would be there anyway, if its numbers voted as often as those of this side.
    /// It is none unless they are a small part: a chain that is hardly denser than its side is only more of the same.
    fn bystanders(&self, members: &[Voter], side: &[usize]) -> f64 {
        let [lowest, .., highest] = *side else { return 0.0 };
        let density = (side.len() - 1) as f64 / distance(&self.voters[lowest], &self.voters[highest]) as f64;
        let expected = density * distance(&members[0], &members[members.len() - 1]) as f64;
        if 3.0 * expected <= members.len() as f64 { expected } else { 0.0 }
    }

    /// Whether a chain is more than the tighter blocks inside it and the bystanders that its wider gap lets in: what
    /// it adds must be dense itself, and mostly agree. If that is far sparser than those blocks, it is not more of them
    /// and needs 90% of its own. A few voters are let in only to join blocks.
    fn adds_to(&self, found: &[Stretch], chain: &Stretch) -> bool {
        let inner = overlapping(found, chain);
        let added = |measure: &dyn Fn(&[Voter]) -> u64| {
            let of = |stretch: &Stretch| measure(&self.voters[stretch.places.clone()]);
            of(chain) - inner.iter().map(of).sum::<u64>()
        };
        let voters = added(&|voters| voters.len() as u64);
        let agreeing = added(&|voters| voters.iter().filter(|voter| voter.choice == chain.choice).count() as u64);
        if voters < SHORTEST_CHAIN as u64 {
            return inner.len() != 1;
        }
        let (members, numbers) = (&self.voters[chain.places.clone()], added(&width));
        let (inner_voters, inner_numbers) = (members.len() as u64 - voters, width(members) - numbers);
        let is_alike = 4.0 * voters as f64 * inner_numbers as f64 >= inner_voters as f64 * numbers as f64;
        let agrees = if is_alike { 3 * agreeing >= 2 * voters } else { leads(agreeing as f64, voters as f64) };
        is_dense(voters, numbers) && agrees
    }

    /// Gathers the blocks, and the runs of consecutive numbers for the same choice, that are in reach of each other.
    fn with_runs(&self, found: Vec<Stretch>) -> Vec<Vec<Stretch>> {
        let runs = linked(self.voters, 1).filter(|run| run.len() >= SHORTEST_RUN).filter_map(|places| {
            let (choice, agreeing) = commonest(self.voters[places.clone()].iter().map(|voter| voter.choice))?;
            leads(agreeing as f64, places.len() as f64).then_some(Stretch { places, choice, ln_p: 0.0 })
        });
        let stretches = union(found.into_iter().chain(runs).collect());
        let in_reach = |one: &Stretch, next: &Stretch| {
            one.choice == next.choice
                && distance(&self.voters[one.places.end - 1], &self.voters[next.places.start]) <= REACH
        };
        let has_block = |group: &&[Stretch]| group.iter().any(|stretch| stretch.ln_p < 0.0);
        stretches.chunk_by(in_reach).filter(has_block).map(<[_]>::to_vec).collect()
    }
}

fn distance(lower: &Voter, higher: &Voter) -> u64 {
    higher.number - lower.number
}

/// How many numbers there are from the first voter's to the last's.
fn width(voters: &[Voter]) -> u64 {
    voters.first().zip(voters.last()).map_or(0, |(first, last)| distance(first, last) + 1)
}

fn is_dense(voters: u64, numbers: u64) -> bool {
    voters * SPARSEST >= numbers
}

/// The longest stretches in which neighbours are at most `gap` apart.
fn linked(voters: &[Voter], gap: u64) -> impl Iterator<Item = Range<usize>> {
    voters.chunk_by(move |lower, higher| distance(lower, higher) <= gap).scan(0, |start, chain| {
        let places = *start..*start + chain.len();
        *start = places.end;
        Some(places)
    })
}

/// A leader needs 90%.
fn leads(agreeing: f64, voters: f64) -> bool {
    10.0 * agreeing >= 9.0 * voters
}

/// The logarithm of the chance of `least` or more successes. It is summed in logarithms, as the chance itself
/// is too small for a float from about 3,300 voters on.
fn ln_tail(rate: f64, trials: u64, least: u64) -> Option<f64> {
    if least as f64 <= rate * trials as f64 {
        return None;
    }
    let binomial = Binomial::new(rate, trials).ok()?;
    let greatest = binomial.ln_pmf(least);
    Some(greatest + (least..=trials).map(|count| (binomial.ln_pmf(count) - greatest).exp()).sum::<f64>().ln())
}
