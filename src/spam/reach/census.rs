//! How many friends the members of each circle have. Those with equally many fare alike.

use super::circles::{Circle, Circles};
use crate::spam::graph::Graph;

pub(in crate::spam) struct Census {
    /// A number of friends, and how many members have it.
    counts: Vec<(u32, u32)>,
    /// Where each circle's counts begin, and where the last one's end.
    bounds: Vec<usize>,
}

impl Census {
    #[expect(clippy::cast_possible_truncation, reason = "no group has more than `MOST_PEOPLE`")]
    pub fn new(circles: &Circles, friends: &Graph) -> Self {
        let (members, mut sizes) = (&circles.components.members, Vec::new());
        let mut census = Self { counts: Vec::new(), bounds: vec![0] };
        for circle in members.people() {
            sizes.clear();
            sizes.extend(members.of(circle).iter().map(|&member| friends.of(member).len() as u32));
            sizes.sort_unstable();
            census.counts.extend(sizes.chunk_by(u32::eq).map(|equal| (equal[0], equal.len() as u32)));
            census.bounds.push(census.counts.len());
        }
        census
    }

    pub fn of(&self, circle: Circle) -> &[(u32, u32)] {
        &self.counts[self.bounds[circle as usize]..self.bounds[circle as usize + 1]]
    }
}
