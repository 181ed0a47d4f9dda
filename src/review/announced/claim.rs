//! What an announcement says of a poll's choices, and whether some votes bear it out.

use super::percentage::{Percentage, Shortening};
use crate::review::standing::Standing;

/// What an announcement says. A choice is its place among the poll's labels, and any may be left out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// These choices have exactly so many votes.
    Counts(Vec<(usize, u64)>),
    /// Rounding the shares of all these choices, or cutting them all, gives these figures.
    Percentages(Vec<(usize, Percentage)>),
    /// Each of these choices has more votes than the next.
    Ranking(Vec<usize>),
    /// This choice has more votes than any other.
    Winner(usize),
}

/// How the winner by an announcement compares with the winner by the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Winner {
    /// They are the same.
    Same,
    /// They differ, or only one of the two is a tie.
    Differs,
    /// The announcement leaves out the choice with the most votes, and does not say that another won.
    Unsaid,
}

impl Claim {
    /// Whether all that it says is so.
    #[must_use]
    pub fn matches(&self, standing: &Standing) -> bool {
        self.differing(standing).is_empty()
    }

    /// The choices of which it says something that is not so. Percentages are taken as rounded or as cut,
    /// whichever fits more of them.
    #[must_use]
    pub fn differing(&self, standing: &Standing) -> Vec<usize> {
        let (votes, total) = (|choice| standing.votes_for(choice), standing.total());
        match self {
            Self::Counts(counts) => choices(counts.iter().filter(|&&(choice, count)| votes(choice) != count)),
            Self::Percentages(shares) => {
                let [rounded, cut] = [Shortening::Round, Shortening::Cut].map(|way| {
                    choices(shares.iter().filter(|&&(choice, share)| !share.is_of(votes(choice), total, way)))
                });
                if cut.len() < rounded.len() { cut } else { rounded }
            }
            Self::Ranking(ranking) => {
                let mut swapped: Vec<_> =
                    ranking.windows(2).filter(|pair| votes(pair[0]) <= votes(pair[1])).flatten().copied().collect();
                swapped.dedup();
                swapped
            }
            Self::Winner(winner) => [*winner].into_iter().filter(|&winner| standing.winner() != Some(winner)).collect(),
        }
    }

    /// Whether it gives percentages of which each is the true share rounded up or down. That is less than a match:
    /// figures that were made to add up to 100% are often rounded in different ways.
    #[must_use]
    pub fn is_within_rounding(&self, standing: &Standing) -> bool {
        let Self::Percentages(shares) = self else { return false };
        shares.iter().all(|&(choice, share)| share.is_next_to(standing.votes_for(choice), standing.total()))
    }

    /// What its counts would say with a percent sign each. `None` if it has no counts, or one over 100.
    #[must_use]
    pub fn as_percentages(&self) -> Option<Self> {
        let Self::Counts(counts) = self else { return None };
        let shares = counts.iter().map(|&(choice, count)| Some((choice, Percentage::new(count, 0)?)));
        shares.collect::<Option<_>>().map(Self::Percentages)
    }

    /// The choices that it names, in its own order.
    #[must_use]
    pub fn named(&self) -> Vec<usize> {
        match self {
            Self::Counts(counts) => choices(counts),
            Self::Percentages(shares) => choices(shares),
            Self::Ranking(ranking) => ranking.clone(),
            Self::Winner(winner) => vec![*winner],
        }
    }

    /// The choices that it puts first: several, if their figures are equal.
    #[must_use]
    pub fn leaders(&self) -> Vec<usize> {
        let highest = |figures: &[(usize, u64)]| {
            let most = figures.iter().map(|&(_, figure)| figure).max().filter(|&most| most > 0);
            choices(figures.iter().filter(|&&(_, figure)| Some(figure) == most))
        };
        match self {
            Self::Counts(counts) => highest(counts),
            Self::Percentages(shares) => {
                highest(&shares.iter().map(|&(choice, share)| (choice, share.fine())).collect::<Vec<_>>())
            }
            Self::Ranking(_) | Self::Winner(_) => self.named().into_iter().take(1).collect(),
        }
    }

    /// Whether it has the count's winner. In doubt, it is not said to differ.
    #[must_use]
    pub fn winner(&self, standing: &Standing) -> Winner {
        let (announced, named, leaders) = (self.leaders(), self.named(), standing.leaders());
        let named_leaders: Vec<_> = leaders.iter().filter(|leader| named.contains(leader)).collect();
        let same = if self.names_the_winner() {
            announced == leaders
        } else if named_leaders.is_empty() && !leaders.is_empty() {
            return Winner::Unsaid;
        } else {
            // Equal percentages may hide a small lead, but equal counts are a tie.
            let may_hide = matches!(self, Self::Percentages(_)) && !leaders.is_empty();
            named_leaders.iter().all(|leader| announced.contains(leader))
                && (may_hide || announced.len() == named_leaders.len())
        };
        if same || self.matches(standing) { Winner::Same } else { Winner::Differs }
    }

    /// Whether it has one winner whatever the choices that it leaves out may have.
    fn names_the_winner(&self) -> bool {
        match self {
            Self::Percentages(shares) => {
                let least = |share: Percentage| share.fine().saturating_sub(share.last_place() / 2);
                let least = shares.iter().map(|&(_, share)| least(share));
                let rest = Percentage::WHOLE.saturating_sub(least.clone().sum());
                self.leaders().len() == 1 && least.max() > Some(rest)
            }
            Self::Counts(_) | Self::Ranking(_) => false,
            Self::Winner(_) => true,
        }
    }
}

fn choices<'a, T: 'a>(figures: impl IntoIterator<Item = &'a (usize, T)>) -> Vec<usize> {
    figures.into_iter().map(|&(choice, _)| choice).collect()
}
