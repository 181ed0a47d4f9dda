//! The evaluator: whom each message reaches, and what they acquire.

use super::ast::{Group, Message, Person};
use super::components::components;

/// How the messages of a group spread. It holds at most one bit for each person and message.
#[derive(Debug)]
pub struct Spread<'g> {
    pub(crate) group: &'g Group,
    component: Vec<u32>,
    /// For each component a row of `width` words, with a bit for each message that reaches it.
    reached: Vec<u64>,
    width: usize,
}

/// What one message does to one person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Acquired<'g> {
    /// Whether the message reaches them.
    pub reached: bool,
    /// How many mails they send: their number of friends if it does, else 0.
    pub t: u64,
    /// The attribute that they acquire.
    pub attribute: &'g str,
}

/// What one message does to the whole group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary<'g> {
    /// The originator's name.
    pub origin: &'g str,
    /// How many people it reaches, the originator included.
    pub reached: u64,
    /// How many mails it causes.
    pub mails: u64,
    /// Its three attributes, and how many people acquire each.
    pub attributes: [(&'g str, u64); 3],
}

impl Message {
    /// Which attribute `t` earns: 0 if `t < T1`, 1 if `T1 <= t < T2`, 2 if `t >= T2`.
    #[inline]
    pub(crate) fn band(&self, t: u64) -> usize {
        self.thresholds.iter().filter(|&&threshold| t.cast_signed() >= threshold).count()
    }
}

impl<'g> Spread<'g> {
    /// Follows all messages at once, 64 to a word, in one pass from upstream to downstream.
    #[must_use]
    pub fn new(group: &'g Group) -> Self {
        let circles = components(&group.friends);
        let width = group.messages.len().div_ceil(64);
        let row = |person: Person| circles.of[person as usize] as usize * width;
        let mut reached = vec![0_u64; circles.count as usize * width];
        for (index, message) in group.messages.iter().enumerate() {
            reached[row(message.origin) + index / 64] |= 1 << (index % 64);
        }
        for &person in circles.downstream_first.iter().rev() {
            let from = row(person);
            for to in group.friends.of(person).iter().map(|&friend| row(friend)).filter(|&to| to != from) {
                (0..width).for_each(|word| reached[to + word] |= reached[from + word]);
            }
        }
        Self { group, component: circles.of, reached, width }
    }

    /// For each message in turn, whether it reaches `person`, their `T`, and the band of that.
    #[inline]
    pub(crate) fn bands(&self, person: Person) -> impl Iterator<Item = (bool, u64, usize)> + Clone {
        let friends = self.group.friends.of(person).len() as u64;
        let row = &self.reached[self.component[person as usize] as usize * self.width..][..self.width];
        self.group.messages.iter().enumerate().map(move |(index, message)| {
            let reached = row[index / 64] >> (index % 64) & 1 == 1;
            let t = if reached { friends } else { 0 };
            (reached, t, message.band(t))
        })
    }

    pub(crate) fn acquired(&self, person: Person) -> impl Iterator<Item = Acquired<'g>> + Clone {
        let attributes = &self.group.attributes;
        let bands = self.bands(person).enumerate();
        bands.map(move |(message, (reached, t, band))| Acquired {
            reached,
            t,
            attribute: attributes.get(3 * message + band),
        })
    }

    /// Each person's name, and what each message does to them.
    pub fn people(&self) -> impl Iterator<Item = (&'g str, impl Iterator<Item = Acquired<'g>>)> {
        self.group.friends.people().map(|person| (self.group.name(person), self.acquired(person)))
    }

    /// What each message does to the whole group.
    #[must_use]
    pub fn summaries(&self) -> Vec<Summary<'g>> {
        let group = self.group;
        let empty = |(index, message): (usize, &Message)| {
            let attributes = group.attributes_of(index).map(|attribute| (attribute, 0));
            Summary { origin: group.name(message.origin), reached: 0, mails: 0, attributes }
        };
        let mut summaries: Vec<_> = group.messages.iter().enumerate().map(empty).collect();
        for person in group.friends.people() {
            for (summary, (reached, t, band)) in summaries.iter_mut().zip(self.bands(person)) {
                summary.reached += u64::from(reached);
                summary.mails += t;
                summary.attributes[band].1 += 1;
            }
        }
        summaries
    }
}
