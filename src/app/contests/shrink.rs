//! The search for a simpler file that still fails. It knows nothing of either format.
//!
//! An edit, such as "drop a message", can be made at many places. It is tried at all of them at once, then at each half
//! of them, and so on down to each single place. The edits are tried in turn until none of them helps.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::time::Instant;

/// Parses a file, changes its tree at the chosen places, and prints it. The result need not be valid.
pub(super) type Edit = fn(&str, &mut Places) -> Option<String>;

/// Counts the places that an edit passes, and tells it which to change.
#[derive(Default)]
pub(super) struct Places {
    chosen: Range<usize>,
    passed: usize,
}

impl Places {
    pub fn next_is_chosen(&mut self) -> bool {
        self.passed += 1;
        self.chosen.contains(&(self.passed - 1))
    }
}

pub(super) fn shrink<E>(
    text: &str,
    edits: &[Edit],
    deadline: Instant,
    mut still_fails: impl FnMut(&str) -> Result<bool, E>,
) -> Result<(), E> {
    // The trees have LF. Each candidate gets CRLF back only if the failure depends on it.
    let mut best = text.replace("\r\n", "\n");
    let line_end = if best == text || still_fails(&best)? { "\n" } else { "\r\n" };
    let (hasher, mut tried) = (RandomState::new(), HashSet::new());
    let mut is_better = |candidate: &str, best: &str| {
        // Each step makes the file shorter or earlier in the alphabet, so the search cannot go in a circle.
        if (candidate.len(), candidate) >= (best.len(), best) || !tried.insert(hasher.hash_one(candidate)) {
            return Ok(false);
        }
        still_fails(&candidate.replace('\n', line_end))
    };
    loop {
        let before = best.clone();
        for &edit in edits {
            try_everywhere(edit, &mut best, deadline, &mut is_better)?;
        }
        if best == before {
            return Ok(());
        }
    }
}

fn try_everywhere<E>(
    edit: Edit,
    best: &mut String,
    deadline: Instant,
    is_better: &mut impl FnMut(&str, &str) -> Result<bool, E>,
) -> Result<(), E> {
    let mut all = Places::default();
    edit(best, &mut all);
    let (mut start, mut length) = (0, all.passed);
    while length > 0 && Instant::now() < deadline {
        let mut places = Places { chosen: start..start + length, passed: 0 };
        match edit(best, &mut places) {
            _ if start >= places.passed => (start, length) = (0, length.min(places.passed) / 2),
            Some(candidate) if is_better(&candidate, best)? => *best = candidate,
            _ => start += length,
        }
    }
    Ok(())
}
