//! Which of one sender's messages are second records of others. The messages are in the order of time.

use std::collections::HashMap;

use super::store::{Entry, MessageStore};
use crate::poll::decide::Status;

/// The positions of a message and of an earlier one that it is like.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    pub copy: usize,
    pub original: usize,
}

/// Only a message that could count can be an original, so that a pending row does not undo the billed one.
fn is_candidate(entry: &Entry) -> bool {
    entry.packed.status() == Status::Received
}

/// Calls `found` for each message that has the id of an earlier one. `positions` is room to sort in.
#[inline]
pub(crate) fn by_id(entries: &[Entry], positions: &mut Vec<u32>, mut found: impl FnMut(Pair)) {
    // The ids nearly always differ in their first six bits already, and then need no sorting.
    let ids = || entries.iter().map(|entry| entry.id).filter(|&id| id != 0);
    if ids().fold(0_u64, |seen, id| seen | 1 << (id >> 58)).count_ones() as usize == ids().count() {
        return;
    }
    let candidates = entries.iter().zip(0..).filter(|(entry, _)| entry.id != 0 && is_candidate(entry));
    positions.clear();
    positions.extend(candidates.map(|(_, position)| position));
    let id = |position: &u32| entries[*position as usize].id;
    positions.sort_unstable_by_key(|position| (id(position), *position));
    for alike in positions.chunk_by(|one, other| id(one) == id(other)) {
        for &copy in &alike[1..] {
            found(Pair { copy: copy as usize, original: alike[0] as usize });
        }
    }
}

/// The messages with one time and text, as the parts are gone through.
#[derive(Default)]
struct Alike {
    originals: Vec<usize>,
    /// How many of the originals the earlier parts gave.
    from_earlier_parts: usize,
    /// The part at hand, and how many such messages it has had.
    part: usize,
    seen_in_part: usize,
}

/// The messages that stand in two overlapping parts: the k-th with one time and text in a part repeats the
/// k-th of the earlier parts.
///
/// If both have ids the pair is given too, but the later message stays an original for further parts. A
/// duplicate by its id, which has a `known_original`, is in no pair, but takes its place as the k-th in its part.
pub(crate) fn by_overlap(
    entries: &[Entry],
    store: &MessageStore,
    known_original: impl Fn(usize) -> Option<usize>,
) -> Vec<Pair> {
    let part_of = |position: usize| store.export_index(entries[position].index);
    let mut pairs = Vec::new();
    let mut start = 0;
    for simultaneous in entries.chunk_by(|one, other| one.time() == other.time()) {
        let positions = start..start + simultaneous.len();
        start = positions.end;
        if positions.len() < 2 || simultaneous[0].time().is_none() || part_of(positions.start) == part_of(start - 1) {
            continue;
        }
        let mut by_text = HashMap::<u32, Alike>::new();
        for copy in positions.filter(|&position| is_candidate(&entries[position])) {
            let alike = by_text.entry(entries[copy].text).or_default();
            if alike.part != part_of(copy) {
                alike.part = part_of(copy);
                alike.seen_in_part = 0;
                alike.from_earlier_parts = alike.originals.len();
            }
            let original = alike.originals[..alike.from_earlier_parts].get(alike.seen_in_part).copied();
            alike.seen_in_part += 1;
            match (original, known_original(copy)) {
                (None, known) => alike.originals.push(known.unwrap_or(copy)),
                (Some(_), Some(_)) => {}
                (Some(original), None) => {
                    pairs.push(Pair { copy, original });
                    if entries[original].id != 0 && entries[copy].id != 0 {
                        alike.originals.push(copy);
                    }
                }
            }
        }
    }
    pairs
}
