//! What an announcement claims about a poll's choices, and whether a count bears it out.

use std::fmt;

use crate::app::recount::Cutoff;
use crate::app::review::standing::{Share, Standing};

/// An announcement whose names have been found among a poll's choices.
pub struct Announced {
    pub claim: Claim,
    pub participants: Option<u64>,
}

impl Announced {
    pub fn matches(&self, standing: &Standing, participants: u64) -> bool {
        self.participants.is_none_or(|announced| announced == participants) && self.claim.matches(standing)
    }
}

/// What it claims of the votes. A choice is given as its index among the poll's labels, and any may be left out.
#[derive(Debug)]
pub enum Claim {
    /// These choices have exactly so many votes.
    Counts(Vec<(usize, u64)>),
    /// Rounding the shares of all these choices, or truncating them all, gives these figures.
    Percentages(Vec<(usize, Percentage)>),
    /// Each of these choices has more votes than the next.
    Ranking(Vec<usize>),
    /// This choice has more votes than any other.
    Winner(usize),
    /// The cutoff selects just these choices.
    Selection(Cutoff, Vec<usize>),
}

/// How the winner of an announcement compares with the winner of the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    Same,
    /// They differ, or only one of the two is a tie.
    Differs,
    /// The announcement does not say whether the choice with the most votes is first.
    Unsaid,
}

impl Claim {
    pub fn matches(&self, standing: &Standing) -> bool {
        self.differing(standing).is_empty()
    }

    /// The choices about which it claims something false. Percentages are taken as rounded or as truncated, whichever
    /// fits more of them.
    pub fn differing(&self, standing: &Standing) -> Vec<usize> {
        let votes = |choice: usize| standing.votes[choice];
        match self {
            Self::Counts(counts) => choices(counts.iter().filter(|&&(choice, count)| votes(choice) != count)),
            Self::Percentages(shares) => {
                let total = standing.total();
                let [rounded, truncated] = [Rounding::Nearest, Rounding::Down].map(|rounding| {
                    choices(shares.iter().filter(|&&(choice, share)| !share.is_of(votes(choice), total, rounding)))
                });
                if truncated.len() < rounded.len() { truncated } else { rounded }
            }
            Self::Ranking(ranking) => {
                let out_of_order = ranking.windows(2).filter(|pair| votes(pair[0]) <= votes(pair[1]));
                let mut differing: Vec<_> = out_of_order.flatten().copied().collect();
                differing.dedup();
                differing
            }
            Self::Winner(winner) if standing.winner() == Some(*winner) => Vec::new(),
            Self::Winner(winner) => vec![*winner],
            Self::Selection(cutoff, selected) => {
                // A choice is surely selected if no more choices than are selected, itself included, do as well as it does.
                let as_good = |choice: usize| {
                    let does_as_well =
                        |&&other: &&u64| if is_top(*cutoff) { other >= votes(choice) } else { other <= votes(choice) };
                    standing.votes.iter().filter(does_as_well).count()
                };
                selected.iter().copied().filter(|&choice| as_good(choice) > cutoff.count()).collect()
            }
        }
    }

    /// Whether it gives percentages of which each is the true share rounded up or down. That is less than a match:
    /// figures that were made to add up to 100% are often rounded in different ways.
    pub fn is_within_rounding(&self, standing: &Standing) -> bool {
        let Self::Percentages(shares) = self else { return false };
        shares.iter().all(|&(choice, share)| share.is_next_to(standing.votes[choice], standing.total()))
    }

    /// What its counts would claim if each had a percent sign. `None` if it has no counts, or one over 100.
    pub fn as_percentages(&self) -> Option<Self> {
        let Self::Counts(counts) = self else { return None };
        let shares = counts.iter().map(|&(choice, count)| Some((choice, Percentage::new(count, 0)?)));
        shares.collect::<Option<_>>().map(Self::Percentages)
    }

    /// The choices that it names, in its own order.
    pub fn named(&self) -> Vec<usize> {
        match self {
            Self::Counts(counts) => choices(counts),
            Self::Percentages(shares) => choices(shares),
            Self::Ranking(choices) | Self::Selection(_, choices) => choices.clone(),
            Self::Winner(winner) => vec![*winner],
        }
    }

    /// The choices that it puts ahead of the others that it names. There are several if their figures are equal.
    pub fn leaders(&self) -> Vec<usize> {
        let scores = self.scores();
        let highest = scores.iter().map(|&(_, score)| score).max().filter(|&highest| highest > 0);
        choices(scores.iter().filter(|&&(_, score)| Some(score) == highest))
    }

    /// Whether it has the count's winner. In doubt, it is not said to differ.
    pub fn winner(&self, standing: &Standing) -> Winner {
        let leaders = standing.leaders();
        let named = self.named();
        if let Self::Selection(cutoff, _) = self {
            let above_line: Vec<_> =
                (0..standing.votes.len()).filter(|choice| named.contains(choice) == is_top(*cutoff)).collect();
            return match above_line[..] {
                _ if above_line == leaders => Winner::Same,
                [_, _, ..] if leaders.iter().any(|leader| above_line.contains(leader)) => Winner::Unsaid,
                _ => Winner::Differs,
            };
        }
        let announced = self.leaders();
        let named_leaders: Vec<_> = leaders.iter().filter(|leader| named.contains(leader)).collect();
        let is_same = if self.implies_a_winner() {
            announced == leaders
        } else if named_leaders.is_empty() && !leaders.is_empty() {
            return Winner::Unsaid;
        } else {
            // Equal percentages may hide a small lead, but equal counts are a tie.
            let may_hide_a_lead = self.is_approximate() && !leaders.is_empty();
            named_leaders.iter().all(|leader| announced.contains(leader))
                && (may_hide_a_lead || announced.len() == named_leaders.len())
        };
        if is_same || self.matches(standing) { Winner::Same } else { Winner::Differs }
    }

    /// Whether it contradicts what the count decides under `cutoff`. In doubt, it is not said to.
    pub fn outcome_differs(&self, standing: &Standing, cutoff: Cutoff) -> bool {
        if cutoff == Cutoff::default() {
            return self.winner(standing) == Winner::Differs;
        }
        if self.matches(standing) {
            return false;
        }
        if let Self::Selection(..) = self {
            return true;
        }
        let mut scores = self.scores();
        let Some(selected) = cutoff.decide(&standing.votes).choices else {
            // The count is undecided, which only a claim about every choice can contradict.
            scores.sort_unstable();
            let scores: Vec<_> = scores.into_iter().map(|(_, score)| score).collect();
            return scores.len() == standing.votes.len() && cutoff.decide(&scores).choices.is_some();
        };
        let (above, below): (Vec<_>, Vec<_>) =
            scores.into_iter().partition(|(choice, _)| selected.contains(choice) == is_top(cutoff));
        let Some(lowest_above) = above.into_iter().map(|(_, score)| score).min() else { return false };
        let Some(highest_below) = below.into_iter().map(|(_, score)| score).max() else { return false };
        lowest_above < highest_below || (lowest_above == highest_below && !self.is_approximate())
    }

    fn is_approximate(&self) -> bool {
        matches!(self, Self::Percentages(_))
    }

    /// The choices that it puts in an order, each with a number that is higher for a better place.
    fn scores(&self) -> Vec<(usize, u64)> {
        match self {
            Self::Counts(counts) => counts.clone(),
            Self::Percentages(shares) => shares.iter().map(|&(choice, share)| (choice, share.billionths())).collect(),
            Self::Ranking(ranking) => ranking.iter().copied().zip((1..=ranking.len() as u64).rev()).collect(),
            Self::Winner(winner) => vec![(*winner, 1)],
            Self::Selection(..) => Vec::new(),
        }
    }

    /// Whether it has one winner, however many votes the choices that it leaves out may have.
    fn implies_a_winner(&self) -> bool {
        match self {
            Self::Percentages(shares) => {
                let least = shares.iter().map(|(_, share)| share.billionths().saturating_sub(share.last_place() / 2));
                let left_over = Percentage::WHOLE.saturating_sub(least.clone().sum());
                self.leaders().len() == 1 && least.max() > Some(left_over)
            }
            _ => matches!(self, Self::Winner(_)),
        }
    }
}

fn is_top(cutoff: Cutoff) -> bool {
    matches!(cutoff, Cutoff::Top(_))
}

fn choices<'a, T: 'a>(figures: impl IntoIterator<Item = &'a (usize, T)>) -> Vec<usize> {
    figures.into_iter().map(|&(choice, _)| choice).collect()
}

/// A percentage from 0 to 100, with the decimals that were announced. It prints as `31.60%`.
#[derive(Clone, Copy, Debug)]
pub struct Percentage {
    /// The figure without its point.
    digits: u64,
    decimals: u32,
}

/// How an exact share is brought to the decimals that were announced.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rounding {
    /// A half goes up.
    Nearest,
    Down,
}

impl Percentage {
    const MAX_DECIMALS: u32 = 9;
    /// 100%, in billionths of a percent.
    const WHOLE: u64 = 100 * 10_u64.pow(Self::MAX_DECIMALS);

    /// `31.6%` is `new(316, 1)`. `None` if that is over 100, or has more than nine decimals.
    pub fn new(digits: u64, decimals: u32) -> Option<Self> {
        if decimals > Self::MAX_DECIMALS || digits > 100 * 10_u64.pow(decimals) {
            return None;
        }
        Some(Self { digits, decimals })
    }

    pub fn share(self) -> Share {
        Share::of(self.billionths(), Self::WHOLE)
    }

    /// The figure in billionths of a percent, so that figures with different decimals can be compared.
    fn billionths(self) -> u64 {
        self.digits * self.last_place()
    }

    /// What one in the last decimal place is worth, in billionths of a percent.
    fn last_place(self) -> u64 {
        10_u64.pow(Self::MAX_DECIMALS - self.decimals)
    }

    /// Whether `votes` out of `total` give this figure. Out of no votes, every choice has 0%.
    fn is_of(self, votes: u64, total: u64, rounding: Rounding) -> bool {
        let total = u128::from(total.max(1));
        // Both sides of the division are doubled, so that a half is a whole number.
        let half = if rounding == Rounding::Nearest { total } else { 0 };
        (2 * self.scale(votes) + half) / (2 * total) == u128::from(self.digits)
    }

    /// Whether this figure is the share of `votes` in `total`, rounded up or down.
    fn is_next_to(self, votes: u64, total: u64) -> bool {
        let total = u128::from(total.max(1));
        self.scale(votes).abs_diff(u128::from(self.digits) * total) < total
    }

    /// The number that, divided by the total, gives the share of `votes` in the unit of this figure's last place.
    fn scale(self, votes: u64) -> u128 {
        u128::from(votes) * u128::from(100 * 10_u64.pow(self.decimals))
    }
}

impl fmt::Display for Percentage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let one = 10_u64.pow(self.decimals);
        match self.decimals as usize {
            0 => write!(f, "{}%", self.digits),
            decimals => write!(f, "{}.{:0decimals$}%", self.digits / one, self.digits % one),
        }
    }
}
