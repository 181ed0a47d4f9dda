//! Which of one sender's messages are second records of others.

use std::collections::HashMap;

use super::held::Held;
use super::packed::Entry;
use crate::poll::message::Status;

/// Only a message that could count can be the original: a pending row does not undo the billed one.
fn is_candidate(entry: &Entry) -> bool {
    entry.packed.facts().status == Status::Received
}

/// Gives `copy` the position of each message that has the id of an earlier one, and that one's.
pub(super) fn by_id(entries: &[Entry], ids: &mut Vec<(u64, usize)>, mut copy: impl FnMut(usize, usize)) {
    // Nearly always the ids differ in their first six bits already, and need no sorting.
    let with_id = entries.iter().filter(|entry| entry.id != 0);
    let (bits, count) = with_id.fold((0_u64, 0), |(bits, count), entry| (bits | 1 << (entry.id >> 58), count + 1));
    if bits.count_ones() as usize == count {
        return;
    }
    ids.clear();
    ids.extend(
        entries
            .iter()
            .zip(0..)
            .filter(|(entry, _)| entry.id != 0 && is_candidate(entry))
            .map(|(entry, at)| (entry.id, at)),
    );
    ids.sort_unstable();
    for alike in ids.chunk_by(|one, other| one.0 == other.0) {
        alike[1..].iter().for_each(|&(_, at)| copy(at, alike[0].1));
    }
}

/// The same for files that overlap: the k-th message with one time and text in a part repeats the k-th
/// of earlier parts. If both have ids it is given too, yet is an original itself. Those that are `known` to be copies take no part.
pub(super) fn by_overlap(entries: &[Entry], held: &Held, known: impl Fn(usize) -> bool) -> Vec<[usize; 2]> {
    let (mut copies, mut start) = (Vec::new(), 0);
    for at_once in entries.chunk_by(|one, other| one.time == other.time) {
        let positions = start..start + at_once.len();
        start = positions.end;
        let [first, .., last] = at_once else { continue };
        if first.facts().time.is_none() || held.part_of(first.place) == held.part_of(last.place) {
            continue;
        }
        // For each text: the originals, the part that is being read, and how many it has had.
        let mut texts = HashMap::<u32, (Vec<usize>, usize, usize)>::new();
        for at in positions.filter(|&at| is_candidate(&entries[at])) {
            let (originals, part, had) = texts.entry(entries[at].text).or_default();
            let own = held.part_of(entries[at].place);
            let k = if std::mem::replace(part, own) == own { *had } else { 0 };
            *had = k + 1;
            match originals.get(k).filter(|&&original| held.part_of(entries[original].place) != own) {
                _ if known(at) => {}
                Some(&original) if entries[original].id == 0 || entries[at].id == 0 => copies.push([at, original]),
                original => {
                    copies.extend(original.map(|&original| [at, original]));
                    originals.push(at);
                }
            }
        }
    }
    copies
}
