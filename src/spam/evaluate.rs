//! The evaluator: which attribute each message gives each person.
//!
//! [`Message::acquired`] is the whole rule of the problem. [`Message::follow`] applies it after one
//! search of the graph, and [`Spread`] does so for many messages at once.

use std::sync::OnceLock;

use super::graph::{Index, ShortestPaths};
use super::group::{Group, Message, Person};
use super::reachability::{Condensation, DegreeHistogram, ReachTable};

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
        let [t1, t2] = self.thresholds.map(i128::from);
        let band = match i128::from(t) {
            t if t < t1 => Band::Low,
            t if t < t2 => Band::Middle,
            _ => Band::High,
        };
        Acquired { reached, t, band, attribute: self.attributes[band as usize] }
    }

    /// What this message does to each person. Everyone who has it, the originator included, forwards
    /// it once to all their friends.
    pub fn follow(self) -> impl Iterator<Item = (Person<'g>, Acquired<'g>)> {
        let Person { group, index } = self.origin;
        let paths = ShortestPaths::new(&group.friends, index);
        group.people().map(move |person| (person, self.acquired(paths.reaches(person.index), person.friends().len())))
    }
}

/// How the messages of a group spread.
///
/// [`people`](Self::people) holds at most one bit for each person and message, and
/// [`summaries`](Self::summaries) a few words for each person and for each message.
#[derive(Debug)]
pub struct Spread<'g> {
    group: &'g Group,
    messages: Vec<Message<'g>>,
    condensation: Condensation,
    table: OnceLock<ReachTable>,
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

impl<'g> Spread<'g> {
    /// Prepares to follow all messages at once. For one alone, [`Message::follow`] is less work.
    #[must_use]
    pub fn new(group: &'g Group) -> Self {
        let condensation = Condensation::new(&group.friends);
        Self { group, messages: group.messages().collect(), condensation, table: OnceLock::new() }
    }

    /// The group's messages, in order.
    #[must_use]
    pub fn messages(&self) -> &[Message<'g>] {
        &self.messages
    }

    /// Each person's name, and what each message does to them.
    pub fn people(&self) -> impl Iterator<Item = (&'g str, impl Iterator<Item = Acquired<'g>> + Clone)> + Clone {
        let table = self.table.get_or_init(|| ReachTable::new(&self.condensation, &self.origins()));
        self.group.people().map(|person| {
            let reached = table.row(self.condensation.component_of(person.index));
            let friends = person.friends().len();
            let messages = self.messages.iter().enumerate();
            (person.name(), messages.map(move |(at, message)| message.acquired(reached(at), friends)))
        })
    }

    /// What each message does to the whole group.
    #[must_use]
    pub fn summaries(&self) -> Vec<Summary<'g>> {
        let mut summaries: Vec<_> = self.messages.iter().map(Summary::empty).collect();
        let degrees = DegreeHistogram::new(&self.condensation, &self.group.friends);
        self.condensation.propagate(&self.origins(), |component, batch| {
            for at in batch {
                for &(friends, people) in degrees.of(component) {
                    summaries[at].add(self.messages[at].acquired(true, friends as usize), people.into());
                }
            }
        });
        for (summary, message) in summaries.iter_mut().zip(&self.messages) {
            summary.add(message.acquired(false, 0), self.group.people().len() as u64 - summary.reached);
        }
        summaries
    }

    fn origins(&self) -> Vec<Index> {
        self.messages.iter().map(|message| message.origin.index).collect()
    }
}

impl<'g> Summary<'g> {
    fn empty(message: &Message<'g>) -> Self {
        let attributes = message.attributes.map(|attribute| (attribute, 0));
        Self { origin: message.origin.name(), reached: 0, mails: 0, attributes }
    }

    /// Counts this many `people`, who all acquire the same.
    fn add(&mut self, each: Acquired<'g>, people: u64) {
        self.reached += u64::from(each.reached) * people;
        self.mails += each.t * people;
        self.attributes[each.band as usize].1 += people;
    }
}
