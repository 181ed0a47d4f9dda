//! A sign of coordination.

use std::f64::consts::LN_10;

use super::voter::{Segment, Voter};

/// A pattern among the voters for one choice that chance does not explain. It shows coordination, not fraud.
#[derive(Debug)]
pub struct Sign {
    pub pattern: Pattern,
    pub choice: usize,
    /// Where it lies, in order of number. There are several ranges if nearby runs belong to a block, or if voters who
    /// began at other times stand between numbers that voted in order.
    pub ranges: Vec<NumberRange>,
    /// The common logarithm of the p-value of its strongest part, not corrected for the number of tests.
    pub log10_p: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Close numbers agree more than their neighbours do.
    Block,
    /// Numbers start voting in numerical order.
    March { upwards: bool },
}

/// A range of numbers. The senders in it are flagged if their commonest choice is that of the sign.
#[derive(Clone, Copy, Debug)]
pub struct NumberRange {
    /// The lowest and the highest flagged number.
    pub first: u64,
    pub last: u64,
    /// How many senders are flagged.
    pub senders: u64,
    /// All their counted votes.
    pub votes: u64,
    /// How many senders in the range voted, for any choice.
    pub voters: u64,
}

impl Pattern {
    pub fn name(self) -> &'static str {
        match self {
            Self::Block => "block",
            Self::March { .. } => "march",
        }
    }
}

impl Sign {
    pub(super) fn new(pattern: Pattern, segments: &[Segment], voters: &[Voter]) -> Option<Self> {
        let range = |segment: &Segment| {
            let members = &voters[segment.indices.clone()];
            let is_flagged = |voter: &Voter| voter.choice == segment.choice;
            let members = &members[members.iter().position(is_flagged)?..=members.iter().rposition(is_flagged)?];
            let flagged = members.iter().filter(|voter| is_flagged(voter));
            Some(NumberRange {
                first: members.first()?.number,
                last: members.last()?.number,
                senders: flagged.clone().count() as u64,
                votes: flagged.map(|voter| u64::from(voter.votes)).sum(),
                voters: members.len() as u64,
            })
        };
        Some(Self {
            pattern,
            choice: segments.first()?.choice.into(),
            ranges: segments.iter().filter_map(range).collect(),
            log10_p: segments.iter().map(|segment| segment.ln_p).fold(0.0, f64::min) / LN_10,
        })
    }

    /// All its ranges as one: from the first number of the first to the last of the last, with their counts added.
    pub fn whole(&self) -> NumberRange {
        let sum = |count: fn(&NumberRange) -> u64| self.ranges.iter().map(count).sum();
        NumberRange {
            first: self.ranges.first().map_or(0, |range| range.first),
            last: self.ranges.last().map_or(0, |range| range.last),
            senders: sum(|range| range.senders),
            votes: sum(|range| range.votes),
            voters: sum(|range| range.voters),
        }
    }
}
