//! The rule applied to all the people and messages of a group.

use std::sync::OnceLock;

use super::graph::Index;
use super::group::{Group, Message};
use super::reach::{Census, Circles, Table};
use super::rule::Acquired;

/// How the messages of a group spread.
///
/// [`people`](Self::people) holds at most one bit for each person and message, and
/// [`summaries`](Self::summaries) a few words for each person and for each message.
#[derive(Debug)]
pub struct Spread<'g> {
    group: &'g Group,
    messages: Vec<Message<'g>>,
    circles: Circles,
    table: OnceLock<Table>,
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
        let (messages, circles) = (group.messages().collect(), Circles::new(&group.friends));
        Self { group, messages, circles, table: OnceLock::new() }
    }

    /// The group's messages, in order.
    #[must_use]
    pub fn messages(&self) -> &[Message<'g>] {
        &self.messages
    }

    /// Each person's name, and what each message does to them.
    pub fn people(&self) -> impl Iterator<Item = (&'g str, impl Iterator<Item = Acquired<'g>> + Clone)> + Clone {
        let table = self.table.get_or_init(|| Table::new(&self.circles, &self.origins()));
        self.group.people().map(|person| {
            let (reached, friends) = (table.row(self.circles.of(person.index)), person.friends().len());
            let messages = self.messages.iter().enumerate();
            (person.name(), messages.map(move |(at, message)| message.acquired(reached(at), friends)))
        })
    }

    /// What each message does to the whole group.
    #[must_use]
    pub fn summaries(&self) -> Vec<Summary<'g>> {
        let mut summaries: Vec<_> = self.messages.iter().map(Summary::of_nobody).collect();
        let census = Census::new(&self.circles, &self.group.friends);
        self.circles.follow(&self.origins(), |circle, batch| {
            for at in batch.messages() {
                for &(friends, people) in census.of(circle) {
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
    fn of_nobody(message: &Message<'g>) -> Self {
        let attributes = message.attributes.map(|attribute| (attribute, 0));
        Self { origin: message.origin.name(), reached: 0, mails: 0, attributes }
    }

    /// Counts this many people, who all fare alike.
    fn add(&mut self, each: Acquired<'g>, people: u64) {
        self.reached += u64::from(each.reached) * people;
        self.mails += each.t * people;
        self.attributes[each.band as usize].1 += people;
    }
}
