//! What either test finds.

use std::ops::Range;

/// Voters who are neighbours in order of number, and the choice that they are flagged for.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Stretch {
    /// Their places among all the voters.
    pub places: Range<usize>,
    pub choice: u8,
    /// The natural logarithm of the chance of a pattern so strong.
    pub ln_p: f64,
}

impl Stretch {
    /// Grows to the end of a `later` one, and keeps the lesser chance.
    pub fn absorb(&mut self, later: &Self) {
        self.places.end = self.places.end.max(later.places.end);
        self.ln_p = self.ln_p.min(later.ln_p);
    }
}

/// Joins the stretches of one choice that overlap. The result is in order of choice and place.
pub(super) fn union(mut stretches: Vec<Stretch>) -> Vec<Stretch> {
    stretches.sort_by_key(|stretch| (stretch.choice, stretch.places.start));
    stretches.dedup_by(|next, kept| {
        let overlaps = next.choice == kept.choice && next.places.start < kept.places.end;
        if overlaps {
            kept.absorb(next);
        }
        overlaps
    });
    stretches
}

/// Those of `sorted`, a result of [`union`], that share a choice and a place with `other`.
pub(super) fn overlapping<'a>(sorted: &'a [Stretch], other: &Stretch) -> &'a [Stretch] {
    let start = sorted.partition_point(|one| (one.choice, one.places.end) <= (other.choice, other.places.start));
    let end = sorted.partition_point(|one| (one.choice, one.places.start) < (other.choice, other.places.end));
    &sorted[start..end]
}
