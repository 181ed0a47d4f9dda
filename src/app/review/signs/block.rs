//! The test for a block: close numbers that agree more than their neighbours do.
//!
//! A *chain* is a run of voters whose numbers are at most some gap apart. Chains are found without looking at any
//! choice, so that testing their choices afterwards is a fair test. A chain that passes it is a block.

use std::ops::{Range, RangeInclusive};

use statrs::distribution::{Binomial, Discrete, Hypergeometric};

use super::voter::{Segment, Voter, commonest, overlapping, union};
use crate::app::recount::Ledger;

/// The largest distance between adjacent numbers of a chain. Each is tried in turn.
const GAPS: [u64; 9] = [1, 2, 4, 8, 16, 32, 64, 128, 256];
/// The fewest voters in a chain.
pub(super) const MIN_CHAIN: usize = 20;
/// In a chain, at least one number in so many voted.
const MAX_SPARSITY: u64 = 20;
/// Honest neighbours may agree this often, as a contestant's home region does.
const HONEST_AGREEMENT: f64 = 0.8;
/// How many voters on each side a chain is compared with.
const NEIGHBOURS: usize = 200;
/// The fewest voters that a chain can be compared with.
const MIN_NEIGHBOURS: usize = 10;
/// The fewest consecutive numbers that are added to a nearby block.
const MIN_RUN: usize = 10;
/// How far from a block such a run may be.
const MAX_RUN_DISTANCE: u64 = 100_000;

/// The chains among a poll's voters, as ranges of indices.
pub(super) struct Chains<'a> {
    voters: &'a [Voter],
    /// For each gap, the chains that no smaller gap gave.
    by_gap: Vec<Vec<Range<usize>>>,
    /// The indices of the voters who are in no chain and whose adjacent numbers did not vote. They show what an area
    /// likes without the weight of its families and firms.
    isolated: Vec<usize>,
}

impl<'a> Chains<'a> {
    pub fn find(voters: &'a [Voter], ledger: &Ledger) -> Self {
        let by_gap = ledger.in_parallel(GAPS, |gap| {
            let is_chain = |members: &[Voter]| {
                members.len() >= MIN_CHAIN
                    && is_dense(members.len() as u64, width(members))
                    && members.windows(2).any(|pair| distance(&pair[0], &pair[1]) > gap / 2)
            };
            runs(voters, gap).filter(|run| is_chain(&voters[run.clone()])).collect::<Vec<_>>()
        });
        let mut is_chained = vec![false; voters.len()];
        for chain in by_gap.iter().flatten() {
            is_chained[chain.clone()].fill(true);
        }
        let isolated = runs(voters, 1).filter(|run| run.len() == 1 && !is_chained[run.start]).map(|run| run.start);
        Self { voters, isolated: isolated.collect(), by_gap }
    }

    /// How many tests [`Self::blocks`] makes.
    pub fn tests(&self) -> usize {
        self.by_gap.iter().map(Vec::len).sum()
    }

    /// Whether some chain is nearly all the voters, as in a firm's poll of its own staff. Its agreement is then the
    /// poll's result, and no sign.
    pub fn lack_neighbours(&self) -> bool {
        self.by_gap.iter().flatten().any(|chain| self.is_nearly_all(chain))
    }

    fn is_nearly_all(&self, chain: &Range<usize>) -> bool {
        self.voters.len() - chain.len() < MIN_NEIGHBOURS
    }

    /// The blocks whose p-value has a logarithm of at most `ln_level`, each as its segments in order of number.
    pub fn blocks(&self, ln_level: f64) -> Vec<Vec<Segment>> {
        let mut found = Vec::new();
        for chains in &self.by_gap {
            let tested = chains.iter().filter(|chain| !self.is_nearly_all(chain)).filter_map(|chain| self.test(chain));
            let significant = tested.filter(|chain| chain.ln_p <= ln_level);
            let wider: Vec<_> = significant.filter(|chain| self.adds_to(&found, chain)).collect();
            found = union([found, wider].concat());
        }
        self.with_nearby_runs(found)
    }

    /// Tests the chain's commonest choice, if that has nine tenths of it.
    ///
    /// The chain must agree more than honest neighbours may (a binomial test), and more than its own neighbours on each
    /// side do (Fisher's exact test, since they are only a sample). All must hold, so the p-value is the largest.
    fn test(&self, chain: &Range<usize>) -> Option<Segment> {
        let members = &self.voters[chain.clone()];
        let (choice, agreeing) = commonest(members.iter().map(|voter| voter.choice))?;
        let nearest = self.nearest(chain);
        let nearest_sides = sides(&nearest, chain);
        let sides = if self.isolated.len() < MIN_NEIGHBOURS { nearest_sides } else { sides(&self.isolated, chain) };

        // In a busy range, some dissenters would be in the chain anyway. They are not held against the nine tenths.
        let expected_dissent =
            |side: &&[usize]| self.bystanders(members, side) * (1.0 - self.sample(side, choice).share());
        let excused = sides.iter().chain(&nearest_sides).map(expected_dissent).fold(0.0, f64::max).floor();
        if !is_nine_tenths(agreeing as f64, members.len() as f64 - excused) {
            return None;
        }

        let sample = Sample { agreeing: agreeing as u64, size: members.len() as u64 };
        let [below, above] = sides.map(|side| sample.ln_fisher(self.sample(side, choice)));
        let ln_p = sample.ln_binomial(HONEST_AGREEMENT)?.max(below?).max(above?);
        Some(Segment { indices: chain.clone(), choice, ln_p })
    }

    /// The indices of the voters just below and just above a chain, whether or not they are isolated.
    fn nearest(&self, chain: &Range<usize>) -> Vec<usize> {
        let below = chain.start.saturating_sub(NEIGHBOURS)..chain.start;
        below.chain(chain.end..self.voters.len().min(chain.end + NEIGHBOURS)).collect()
    }

    fn sample(&self, side: &[usize], choice: u8) -> Sample {
        let agreeing = side.iter().filter(|&&index| self.voters[index].choice == choice).count();
        Sample { agreeing: agreeing as u64, size: side.len() as u64 }
    }

    /// How many of a chain's members would be there anyway, if its numbers voted as often as those of this side.
    /// If they are over a third, the chain is hardly denser than its side, and none is allowed for.
    fn bystanders(&self, members: &[Voter], side: &[usize]) -> f64 {
        let [lowest, .., highest] = *side else { return 0.0 };
        let density = (side.len() - 1) as f64 / distance(&self.voters[lowest], &self.voters[highest]) as f64;
        let expected = density * (width(members) - 1) as f64;
        if 3.0 * expected <= members.len() as f64 { expected } else { 0.0 }
    }

    /// Whether a chain is more than the tighter blocks inside it and the bystanders that its wider gap lets in.
    ///
    /// The voters that it adds must be dense themselves, and mostly agree. If they are far sparser than those blocks,
    /// they need nine tenths of their own. Fewer voters than make a chain are added only to join two blocks.
    fn adds_to(&self, found: &[Segment], chain: &Segment) -> bool {
        let inner = overlapping(found, chain);
        let added = |measure: &dyn Fn(&[Voter]) -> u64| {
            let of = |segment: &Segment| measure(&self.voters[segment.indices.clone()]);
            of(chain) - inner.iter().map(of).sum::<u64>()
        };
        let voters = added(&|voters| voters.len() as u64);
        if voters < MIN_CHAIN as u64 {
            return inner.len() != 1;
        }
        let agreeing = added(&|voters| voters.iter().filter(|voter| voter.choice == chain.choice).count() as u64);
        let numbers = added(&width);
        let members = &self.voters[chain.indices.clone()];
        let inner_voters = members.len() as u64 - voters;
        let inner_numbers = width(members) - numbers;
        let is_as_dense = 4.0 * voters as f64 * inner_numbers as f64 >= inner_voters as f64 * numbers as f64;
        let agrees =
            if is_as_dense { 3 * agreeing >= 2 * voters } else { is_nine_tenths(agreeing as f64, voters as f64) };
        is_dense(voters, numbers) && agrees
    }

    /// Groups each block with the nearby blocks and runs of consecutive numbers that have the same choice.
    fn with_nearby_runs(&self, mut segments: Vec<Segment>) -> Vec<Vec<Segment>> {
        for indices in runs(self.voters, 1).filter(|run| run.len() >= MIN_RUN) {
            if let Some((choice, agreeing)) = commonest(self.voters[indices.clone()].iter().map(|voter| voter.choice))
                && is_nine_tenths(agreeing as f64, indices.len() as f64)
            {
                segments.push(Segment { indices, choice, ln_p: 0.0 });
            }
        }
        let segments = union(segments);
        let is_near = |one: &Segment, next: &Segment| {
            one.choice == next.choice
                && distance(&self.voters[one.indices.end - 1], &self.voters[next.indices.start]) <= MAX_RUN_DISTANCE
        };
        let has_block = |group: &&[Segment]| group.iter().any(|segment| segment.ln_p < 0.0);
        segments.chunk_by(is_near).filter(has_block).map(<[_]>::to_vec).collect()
    }
}

/// The `candidates` that are nearest below a chain, and those that are nearest above it. A side with only a handful
/// says too little by itself, so both sides together take its place.
fn sides<'a>(candidates: &'a [usize], chain: &Range<usize>) -> [&'a [usize]; 2] {
    let middle = candidates.partition_point(|&index| index < chain.start);
    let start = middle.saturating_sub(NEIGHBOURS);
    let end = candidates.len().min(middle + NEIGHBOURS);
    [start..middle, middle..end].map(|side| &candidates[if side.len() < MIN_CHAIN { start..end } else { side }])
}

fn distance(lower: &Voter, higher: &Voter) -> u64 {
    higher.number - lower.number
}

/// How many numbers there are from the first voter's to the last's.
fn width(voters: &[Voter]) -> u64 {
    voters.first().zip(voters.last()).map_or(0, |(first, last)| distance(first, last) + 1)
}

fn is_dense(voters: u64, numbers: u64) -> bool {
    voters * MAX_SPARSITY >= numbers
}

fn is_nine_tenths(agreeing: f64, voters: f64) -> bool {
    10.0 * agreeing >= 9.0 * voters
}

/// The maximal runs in which adjacent voters' numbers are at most `gap` apart.
fn runs(voters: &[Voter], gap: u64) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    voters.chunk_by(move |lower, higher| distance(lower, higher) <= gap).map(move |run| {
        end += run.len();
        end - run.len()..end
    })
}

/// Some voters, and how many of them have the choice that is being tested.
#[derive(Clone, Copy)]
struct Sample {
    agreeing: u64,
    size: u64,
}

impl Sample {
    fn share(self) -> f64 {
        self.agreeing as f64 / self.size.max(1) as f64
    }

    /// The one-sided binomial test against `rate`. `None` if the share is not above that.
    fn ln_binomial(self, rate: f64) -> Option<f64> {
        let binomial = Binomial::new(rate, self.size).ok()?;
        if self.share() > rate { Some(ln_upper_tail(&binomial, self.agreeing..=self.size)) } else { None }
    }

    /// Fisher's one-sided exact test against `other`. `None` if the share is not above that of `other`.
    fn ln_fisher(self, other: Self) -> Option<f64> {
        let agreeing = self.agreeing + other.agreeing;
        let hypergeometric = Hypergeometric::new(self.size + other.size, agreeing, self.size).ok()?;
        let as_many_or_more = self.agreeing..=agreeing.min(self.size);
        if self.share() > other.share() { Some(ln_upper_tail(&hypergeometric, as_many_or_more)) } else { None }
    }
}

/// The logarithm of the probability of these counts, which lie above the mean. The terms are summed relative to the
/// first, because the probability itself is too small for a float from about 3,300 voters on.
fn ln_upper_tail(distribution: &impl Discrete<u64, f64>, counts: RangeInclusive<u64>) -> f64 {
    let first = distribution.ln_pmf(*counts.start());
    first + counts.map(|count| (distribution.ln_pmf(count) - first).exp()).sum::<f64>().ln()
}
