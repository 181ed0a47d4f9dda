//! The decoys of a march: its senders who vote for other choices, and hide among the honest voters for those.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::march::{March, Queue};
use super::voter::Voter;

/// Tests the other choices again within each march's range and time, from the largest march down. A smaller march
/// gives way if most of its members are then accounted for: the rest are the bystanders that the closer look left out.
///
/// Voters are picked by range and by time, never by how the two go together, so honest ones stay in a random order.
/// And where there is no march there is no further test, so the chance of any sign at all stays what it was.
pub(super) fn with_decoys(
    mut marches: Vec<March>,
    queues: &[Queue<'_>],
    voters: &[Voter],
    ln_limit: f64,
) -> Vec<March> {
    marches.sort_by_key(|march| Reverse(march.members.len()));
    let (mut found, mut is_taken) = (Vec::new(), vec![false; voters.len()]);
    for march in marches {
        let [first, .., last] = march.members[..] else { continue };
        if 2 * march.members.iter().filter(|&&place| is_taken[place]).count() > march.members.len() {
            continue;
        }
        let times = span(march.members.iter().map(|&place| voters[place].time).collect());
        let is_suspect = |place: usize| !is_taken[place] && times.contains(&voters[place].time);
        let others = queues.iter().filter(|queue| queue.choice != march.choice);
        let decoys: Vec<_> =
            others.flat_map(|queue| queue.part(first..=last, is_suspect).marches(march.upwards, ln_limit)).collect();
        for march in [march].into_iter().chain(decoys) {
            march.members.iter().for_each(|&place| is_taken[place] = true);
            found.push(march);
        }
    }
    found
}

/// When a march went on: the middle half of its times, and as long again around that. Its very first and last times
/// may be those of bystanders.
fn span(mut times: Vec<i64>) -> RangeInclusive<i64> {
    times.sort_unstable();
    let (early, late) = (times[times.len() / 4], times[times.len() * 3 / 4]);
    let quarter = (late - early) / 2;
    early - quarter..=late + quarter
}
