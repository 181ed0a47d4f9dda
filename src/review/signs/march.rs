//! The test for a march: numbers that start voting in numerical order.

use std::ops::{Range, RangeInclusive};

use super::stretch::{Stretch, overlapping, union};
use super::voter::Voter;

/// Every so-manieth voter is taken, since delays in the network shuffle those who send in the same second.
const STEPS: [usize; 4] = [1, 4, 16, 64];
/// How many of them are in a window.
const SIZES: [usize; 2] = [32, 128];
/// By how many rises an end of a march must fall short before it is cut off.
const LEEWAY: f64 = 2.0;

/// Voters for one choice who began in order of number.
pub(super) struct March {
    pub choice: u8,
    pub upwards: bool,
    /// Their places among all the voters.
    pub members: Vec<usize>,
    ln_p: f64,
}

impl March {
    /// Its members, parted wherever a voter for the same choice is not one.
    pub fn stretches(&self, voters: &[Voter]) -> Vec<Stretch> {
        let adjoin =
            |&one: &usize, &next: &usize| voters[one + 1..next].iter().all(|voter| voter.choice != self.choice);
        let stretch =
            |run: &[usize]| Stretch { places: run[0]..run[run.len() - 1] + 1, choice: self.choice, ln_p: self.ln_p };
        self.members.chunk_by(adjoin).map(stretch).collect()
    }
}

/// The voters of one choice, or some of them.
pub(super) struct Queue<'a> {
    voters: &'a [Voter],
    pub choice: u8,
    /// Their places among all the voters.
    places: Vec<usize>,
}

impl<'a> Queue<'a> {
    pub fn for_each_choice(voters: &'a [Voter], choices: usize) -> Vec<Self> {
        let mut queues: Vec<_> =
            (0..=u8::MAX).take(choices).map(|choice| Self { voters, choice, places: Vec::new() }).collect();
        for (place, voter) in voters.iter().enumerate() {
            queues[usize::from(voter.choice)].places.push(place);
        }
        queues
    }

    /// Those of its voters at these `places` that are to be kept.
    pub fn part(&self, places: RangeInclusive<usize>, keep: impl Fn(usize) -> bool) -> Self {
        let onwards = self.places[self.places.partition_point(|place| place < places.start())..].iter().copied();
        let within = onwards.take_while(|place| places.contains(place));
        Self { places: within.filter(|&place| keep(place)).collect(), ..*self }
    }

    /// Each window is tested upwards and downwards.
    pub fn tests(&self) -> usize {
        2 * STEPS.iter().map(|&step| windows(self.places.len().div_ceil(step)).count()).sum::<usize>()
    }

    /// The marches in one direction whose chance is at most `ln_limit`.
    pub fn marches(&self, upwards: bool, ln_limit: f64) -> Vec<March> {
        // A stretch's places are here those in this queue.
        let mut found = Vec::new();
        for step in STEPS {
            let rises = self.rises(step, upwards);
            let test = |(start, size): (usize, usize)| {
                let ln_p = ln_bound(count(&rises[start..start + size - 1]), size);
                let places = start * step..(start + size - 1) * step + 1;
                (ln_p <= ln_limit).then_some(Stretch { places, choice: self.choice, ln_p })
            };
            let significant: Vec<_> = windows(self.places.len().div_ceil(step)).filter_map(test).collect();
            // A coarse window reaches far past a march's ends, so it adds nothing where a finer one has spoken.
            let new = significant.iter().filter(|window| overlapping(&found, window).is_empty()).cloned().collect();
            found.extend(union(new).into_iter().map(|march| trimmed(&march, &rises, step)));
            found = self.joined(union(found), &union(significant), upwards);
        }
        let march = |Stretch { places, choice, ln_p }| March {
            choice,
            upwards,
            members: self.places[self.in_step(places)].to_vec(),
            ln_p,
        };
        found.into_iter().map(march).collect()
    }

    /// For every `step`th voter, whether the next such began later.
    fn rises(&self, step: usize, upwards: bool) -> Vec<bool> {
        let turns: Vec<_> = (0..self.places.len()).step_by(step).map(|place| self.turn(place, upwards)).collect();
        turns.windows(2).map(|pair| pair[0] < pair[1]).collect()
    }

    /// Closes the gaps that a `coarse` step sees the march cross: one that a finer step sees in parts is still one.
    fn joined(&self, mut parts: Vec<Stretch>, coarse: &[Stretch], upwards: bool) -> Vec<Stretch> {
        parts.dedup_by(|next, kept| {
            let gap = Stretch { places: kept.places.end - 1..next.places.start + 1, ..*kept };
            let crosses = |one: &Stretch| one.places.start <= kept.places.end && next.places.start <= one.places.end;
            let joins =
                overlapping(coarse, &gap).iter().any(crosses) && self.marches_on(&kept.places, &next.places, upwards);
            if joins {
                kept.absorb(next);
            }
            joins
        });
        parts
    }

    /// Whether most voters between two stretches also began between them.
    fn marches_on(&self, lower: &Range<usize>, higher: &Range<usize>, upwards: bool) -> bool {
        let median = |places: &Range<usize>| {
            let mut turns: Vec<_> = places.clone().map(|place| self.turn(place, upwards)).collect();
            *turns.select_nth_unstable(places.len() / 2).1
        };
        let (times, between) = (median(lower)..median(higher), lower.end..higher.start);
        2 * between.clone().filter(|&place| times.contains(&self.turn(place, upwards))).count() >= between.len()
    }

    /// A march without the bystanders at its ends, who began at times that have nothing to do with the next voter's.
    fn in_step(&self, places: Range<usize>) -> Range<usize> {
        let mut times: Vec<_> = self.places[places.clone()].iter().map(|&place| self.voters[place].time).collect();
        let pauses: Vec<_> = times.windows(2).map(|pair| pair[0].abs_diff(pair[1])).collect();
        times.sort_unstable();
        let middle_half = times[times.len() * 3 / 4].abs_diff(times[times.len() / 4]);
        let close: Vec<_> = pauses.iter().map(|&pause| pause <= middle_half / 4).collect();
        let (below, above) = idle_ends(&close, 0.7 * rate(&close), 0.0);
        places.start + below..places.end - above
    }

    /// When a voter began, or its opposite. A hash breaks ties, because files are often sorted by number within a second.
    fn turn(&self, place: usize, upwards: bool) -> (i64, u64) {
        let voter = &self.voters[self.places[place]];
        let hash = scramble(voter.number);
        if upwards { (voter.time, hash) } else { (!voter.time, !hash) }
    }
}

/// A stretch without the ends at which the order is nearer to chance than to its own: a window overhangs a march.
fn trimmed(stretch: &Stretch, rises: &[bool], step: usize) -> Stretch {
    let (start, end) = (stretch.places.start / step, (stretch.places.end - 1) / step);
    let rises = &rises[start..end];
    let (below, above) = idle_ends(rises, f64::midpoint(0.5, rate(rises)), LEEWAY);
    Stretch { places: (start + below) * step..(end - above) * step + 1, ..*stretch }
}

/// How many to cut from each end, so that what is cut falls furthest short of the `least` rate of `true`.
/// An end must fall short by more than the `leeway`.
fn idle_ends(outcomes: &[bool], least: f64, leeway: f64) -> (usize, usize) {
    let idle = |outcomes: &mut dyn Iterator<Item = &bool>| {
        let sums = outcomes.scan(0.0, |sum, &outcome| {
            *sum += f64::from(outcome) - least;
            Some(*sum)
        });
        (1..).zip(sums).fold((0, -leeway), |lowest, sum| if sum.1 < lowest.1 { sum } else { lowest }).0
    };
    let below = idle(&mut outcomes.iter());
    (below, idle(&mut outcomes[below..].iter().rev()))
}

fn rate(outcomes: &[bool]) -> f64 {
    count(outcomes) as f64 / outcomes.len().max(1) as f64
}

fn count(outcomes: &[bool]) -> usize {
    outcomes.iter().filter(|&&outcome| outcome).count()
}

/// The start and size of each window among `count` voters. They advance by a quarter, and the last ends with the voters.
fn windows(count: usize) -> impl Iterator<Item = (usize, usize)> {
    SIZES.into_iter().filter(move |&size| size <= count).flat_map(move |size| {
        let last = count - size;
        (0..last).step_by(size / 4).chain([last]).map(move |start| (start, size))
    })
}

/// The step of `SplitMix64`: one to one, and the same on every machine and in every release.
fn scramble(number: u64) -> u64 {
    let mixed = number.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ (mixed >> 31)
}

/// The logarithm of a bound on the chance of so many rises among `size` things in a random order.
fn ln_bound(rises: usize, size: usize) -> f64 {
    let excess = rises.saturating_sub(size / 2) as f64;
    -6.0 * excess * excess / size as f64
}
