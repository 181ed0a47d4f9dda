//! The test for numbers that start voting in numerical order. The JSON calls such a sequence a *march*.
//!
//! Among one choice's voters, sorted by number, it counts the *rises*: the adjacent pairs in which the higher number
//! began later. In a random order, about half of the pairs are rises.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use super::voter::{Segment, Voter, overlapping, union};

/// Every 1st, 4th, 16th and 64th voter is compared, since delays in the network shuffle those who send close together.
const STEPS: [usize; 4] = [1, 4, 16, 64];
/// How many of those voters are in one window of the test.
const WINDOW_SIZES: [usize; 2] = [32, 128];
/// By how many rises an end of a march must fall short before it is cut off.
const LEEWAY: f64 = 2.0;

/// Voters for one choice who began in order of number.
pub(super) struct March {
    choice: u8,
    pub upwards: bool,
    /// Their indices in the list of all voters.
    members: Vec<usize>,
    ln_p: f64,
}

impl March {
    /// Its members, split wherever a voter for the same choice is not a member.
    pub fn segments(&self, voters: &[Voter]) -> Vec<Segment> {
        let are_adjacent =
            |&one: &usize, &next: &usize| voters[one + 1..next].iter().all(|voter| voter.choice != self.choice);
        let segment =
            |run: &[usize]| Segment { indices: run[0]..run[run.len() - 1] + 1, choice: self.choice, ln_p: self.ln_p };
        self.members.chunk_by(are_adjacent).map(segment).collect()
    }

    /// When it went on: the middle half of its members' times, stretched to twice its length. The very first and last
    /// times are not used, because they may be those of bystanders.
    fn period(&self, voters: &[Voter]) -> RangeInclusive<i64> {
        let (early, late) = quartiles(self.members.iter().map(|&index| voters[index].microsecond).collect());
        let quarter = (late - early) / 2;
        early - quarter..=late + quarter
    }
}

/// The voters for one choice, or some of them, in order of number.
pub(super) struct Supporters<'a> {
    voters: &'a [Voter],
    choice: u8,
    /// Their indices in `voters`. The methods below address a supporter by position in this list.
    indices: Vec<usize>,
}

impl<'a> Supporters<'a> {
    pub fn of_each_choice(voters: &'a [Voter], choices: usize) -> Vec<Self> {
        let mut all: Vec<_> =
            (0..=u8::MAX).take(choices).map(|choice| Self { voters, choice, indices: Vec::new() }).collect();
        for (index, voter) in voters.iter().enumerate() {
            all[usize::from(voter.choice)].indices.push(index);
        }
        all
    }

    /// The supporters whose index is in `range` and passes `keep`.
    fn subset(&self, range: RangeInclusive<usize>, keep: impl Fn(usize) -> bool) -> Self {
        let onwards = &self.indices[self.indices.partition_point(|index| index < range.start())..];
        let within = onwards.iter().copied().take_while(|index| range.contains(index));
        Self { indices: within.filter(|&index| keep(index)).collect(), ..*self }
    }

    /// How many tests are made: each window is tested upwards and downwards.
    pub fn tests(&self) -> usize {
        2 * STEPS.iter().map(|&step| windows(self.indices.len().div_ceil(step)).count()).sum::<usize>()
    }

    /// The marches in one direction whose p-value has a logarithm of at most `ln_level`.
    pub fn marches(&self, upwards: bool, ln_level: f64) -> Vec<March> {
        let mut found = Vec::new();
        for step in STEPS {
            let rises = self.rises(step, upwards);
            let mut significant = Vec::new();
            for (start, size) in windows(self.indices.len().div_ceil(step)) {
                let last = start + size - 1;
                let ln_p = ln_p_bound(count(&rises[start..last]), size);
                if ln_p <= ln_level {
                    significant.push(Segment { indices: start * step..last * step + 1, choice: self.choice, ln_p });
                }
            }
            // A coarse window reaches far past a march's ends, so it is ignored where a finer one was significant.
            let new = significant.iter().filter(|window| overlapping(&found, window).is_empty()).cloned().collect();
            found.extend(union(new).into_iter().map(|march| without_unordered_ends(&march, &rises, step)));
            found = self.joined(union(found), &union(significant), upwards);
        }
        let march = |Segment { indices, choice, ln_p }| {
            let members = self.indices[self.without_bystanders(indices)].to_vec();
            March { choice, upwards, members, ln_p }
        };
        found.into_iter().map(march).collect()
    }

    /// For every `step`th supporter, whether the next such supporter began later.
    fn rises(&self, step: usize, upwards: bool) -> Vec<bool> {
        let keys: Vec<_> = (0..self.indices.len()).step_by(step).map(|at| self.time_key(at, upwards)).collect();
        keys.windows(2).map(|pair| pair[0] < pair[1]).collect()
    }

    /// Joins the `parts` of a march across each gap that a `coarse` window spans and in which the order goes on.
    fn joined(&self, mut parts: Vec<Segment>, coarse: &[Segment], upwards: bool) -> Vec<Segment> {
        parts.dedup_by(|next, kept| {
            let gap = Segment { indices: kept.indices.end - 1..next.indices.start + 1, ..*kept };
            let spans = |one: &Segment| one.indices.start <= kept.indices.end && next.indices.start <= one.indices.end;
            let joins =
                overlapping(coarse, &gap).iter().any(spans) && self.continues(&kept.indices, &next.indices, upwards);
            if joins {
                kept.extend(next);
            }
            joins
        });
        parts
    }

    /// Whether most supporters between two parts also began between them in time.
    fn continues(&self, lower: &Range<usize>, higher: &Range<usize>, upwards: bool) -> bool {
        let median = |part: &Range<usize>| {
            let mut keys: Vec<_> = part.clone().map(|at| self.time_key(at, upwards)).collect();
            *keys.select_nth_unstable(part.len() / 2).1
        };
        let times = median(lower)..median(higher);
        let between = lower.end..higher.start;
        2 * between.clone().filter(|&at| times.contains(&self.time_key(at, upwards))).count() >= between.len()
    }

    /// A march without the supporters at its ends who began far in time from the next supporter.
    fn without_bystanders(&self, march: Range<usize>) -> Range<usize> {
        let times: Vec<_> = self.indices[march.clone()].iter().map(|&index| self.voters[index].microsecond).collect();
        let (early, late) = quartiles(times.clone());
        let is_close: Vec<_> =
            times.windows(2).map(|pair| pair[0].abs_diff(pair[1]) <= late.abs_diff(early) / 4).collect();
        let (below, above) = weak_ends(&is_close, 0.7 * rate(&is_close), 0.0);
        march.start + below..march.end - above
    }

    /// Orders supporters by when they began, or in reverse. A hash of the number breaks ties, because files are often
    /// sorted by number within a second.
    fn time_key(&self, at: usize, upwards: bool) -> (i64, u64) {
        let voter = &self.voters[self.indices[at]];
        let hash = split_mix(voter.number);
        if upwards { (voter.microsecond, hash) } else { (!voter.microsecond, !hash) }
    }
}

/// Adds the decoys of each march: its senders who vote for other choices, and hide among the honest voters for those.
///
/// From the largest march down, the other choices are tested again within its range and period. A smaller march is
/// dropped if most of its members are then accounted for, since the rest are bystanders.
///
/// Voters are picked by range and by time, never by how the two go together, so honest ones stay in a random order.
/// Without a march there is no further test, so the chance of any sign at all does not grow.
pub(super) fn with_decoys(
    mut marches: Vec<March>,
    all: &[Supporters<'_>],
    voters: &[Voter],
    ln_level: f64,
) -> Vec<March> {
    marches.sort_by_key(|march| Reverse(march.members.len()));
    let mut found = Vec::new();
    let mut is_taken = vec![false; voters.len()];
    for march in marches {
        let [first, .., last] = march.members[..] else { continue };
        if 2 * march.members.iter().filter(|&&index| is_taken[index]).count() > march.members.len() {
            continue;
        }
        let period = march.period(voters);
        let is_candidate = |index: usize| !is_taken[index] && period.contains(&voters[index].microsecond);
        let others = all.iter().filter(|supporters| supporters.choice != march.choice);
        let decoys: Vec<_> = others
            .flat_map(|supporters| supporters.subset(first..=last, is_candidate).marches(march.upwards, ln_level))
            .collect();
        for march in [march].into_iter().chain(decoys) {
            for &index in &march.members {
                is_taken[index] = true;
            }
            found.push(march);
        }
    }
    found
}

/// A window overhangs a march, so this cuts off the ends whose order is nearer to chance than to the march's own.
fn without_unordered_ends(march: &Segment, rises: &[bool], step: usize) -> Segment {
    let start = march.indices.start / step;
    let end = (march.indices.end - 1) / step;
    let rises = &rises[start..end];
    let (below, above) = weak_ends(rises, f64::midpoint(0.5, rate(rises)), LEEWAY);
    Segment { indices: (start + below) * step..(end - above) * step + 1, ..*march }
}

/// How many trials to cut from each end, so that what is cut falls furthest short of `min_rate` successes.
/// An end is cut only if it falls short by more than `leeway`.
fn weak_ends(trials: &[bool], min_rate: f64, leeway: f64) -> (usize, usize) {
    let below = weak_prefix(trials.iter(), min_rate, leeway);
    (below, weak_prefix(trials[below..].iter().rev(), min_rate, leeway))
}

fn weak_prefix<'a>(trials: impl Iterator<Item = &'a bool>, min_rate: f64, leeway: f64) -> usize {
    let (mut cut, mut lowest) = (0, -leeway);
    let mut surplus = 0.0;
    for (length, &success) in (1..).zip(trials) {
        surplus += f64::from(success) - min_rate;
        if surplus < lowest {
            (cut, lowest) = (length, surplus);
        }
    }
    cut
}

fn rate(trials: &[bool]) -> f64 {
    count(trials) as f64 / trials.len().max(1) as f64
}

fn count(trials: &[bool]) -> usize {
    trials.iter().filter(|&&success| success).count()
}

/// The lower and upper quartile of at least one time.
fn quartiles(mut times: Vec<i64>) -> (i64, i64) {
    times.sort_unstable();
    (times[times.len() / 4], times[times.len() * 3 / 4])
}

/// The start and size of each window over `count` voters. They advance by a quarter, and the last ends at `count`.
fn windows(count: usize) -> impl Iterator<Item = (usize, usize)> {
    WINDOW_SIZES.into_iter().filter(move |&size| size <= count).flat_map(move |size| {
        let last = count - size;
        (0..last).step_by(size / 4).chain([last]).map(move |start| (start, size))
    })
}

/// One step of `SplitMix64`: a one-to-one hash that is the same on every machine and in every release.
pub(super) fn split_mix(number: u64) -> u64 {
    let mixed = number.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ (mixed >> 31)
}

/// The logarithm of an upper bound on the probability of so many rises among `size` things in a random order.
fn ln_p_bound(rises: usize, size: usize) -> f64 {
    let excess = rises.saturating_sub(size / 2) as f64;
    -6.0 * excess * excess / size as f64
}
