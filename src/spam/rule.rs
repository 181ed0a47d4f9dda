//! The rule of the problem. All else in the evaluator only finds out, for many at once, who is reached.

use super::group::{Message, Person};
use super::reach::Search;

/// What one message does to one person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Acquired<'g> {
    /// Whether the message reaches them.
    pub reached: bool,
    /// How many mails they send: their number of friends if it does, else 0.
    pub t: u64,
    /// Where that lies among the thresholds.
    pub band: Band,
    /// The attribute that they acquire.
    pub attribute: &'g str,
}

/// Where `T` lies among a message's thresholds. As a number, it is the index of the attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Band {
    /// `T < T1`
    Low,
    /// `T1 <= T < T2`
    Middle,
    /// `T >= T2`
    High,
}

impl<'g> Message<'g> {
    /// What someone with this many friends acquires.
    #[must_use]
    pub fn acquired(&self, reached: bool, friends: usize) -> Acquired<'g> {
        let t = if reached { friends as u64 } else { 0 };
        let band = match self.thresholds.map(|threshold| i128::from(t) >= threshold.into()) {
            [false, _] => Band::Low,
            [true, false] => Band::Middle,
            [true, true] => Band::High,
        };
        Acquired { reached, t, band, attribute: self.attributes[band as usize] }
    }

    /// What this message does to each person. Everyone who has it, the originator included, forwards
    /// it once to all their friends.
    pub fn follow(self) -> impl Iterator<Item = (Person<'g>, Acquired<'g>)> {
        let Person { group, index } = self.origin;
        let search = Search::new(&group.friends, index);
        group.people().map(move |person| (person, self.acquired(search.reaches(person.index), person.friends().len())))
    }
}
