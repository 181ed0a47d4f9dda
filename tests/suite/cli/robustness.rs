//! No bytes cause a panic, or break an invariant.

use std::fs;

use proptest::prelude::*;

use crate::support::invariants;
use crate::support::{files, for_all, run};

fn samples(target: &str) -> Vec<Vec<u8>> {
    files(&format!("fixtures/fuzz/{target}")).iter().map(|path| fs::read(path).unwrap()).collect()
}

/// A sample of `target` with a few bytes put in, changed or taken out.
fn damaged(target: &str) -> impl Strategy<Value = Vec<u8>> + use<> {
    let byte = prop_oneof![any::<u8>(), prop::sample::select(&b"0019 \n\r\t:,;\"+-()"[..])];
    let edits = prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, prop::option::of(byte)), 1..4);
    (prop::sample::select(samples(target)), edits).prop_map(|(mut bytes, edits)| {
        for (place, removed, inserted) in edits {
            let at = place.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), inserted);
        }
        bytes
    })
}

#[test]
fn the_fuzzers_seeds_and_finds_keep_the_invariants() {
    for (target, invariant) in invariants::ALL {
        samples(target).iter().for_each(|sample| invariant(sample));
    }
}

#[test]
fn damaged_and_random_inputs_keep_the_invariants() {
    for (target, invariant) in invariants::ALL {
        for_all(100, &damaged(target), |bytes| invariant(&bytes));
        for_all(20, &any::<Vec<u8>>(), |bytes| invariant(&bytes));
    }
}

#[test]
fn every_diagnostic_can_be_drawn_and_holds_no_control_character() {
    for (target, subcommand) in
        [("phone", "check"), ("poll_contest", "poll"), ("table", "poll"), ("spam_contest", "spam --strict")]
    {
        for_all(40, &damaged(target), |bytes| {
            let ran = run(subcommand, bytes);
            assert!(ran.status < 2 && !ran.err.contains(|c: char| c.is_control() && c != '\n'), "{ran:?}");
        });
    }
}
