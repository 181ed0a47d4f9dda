//! Why someone has their attributes: a shortest chain of forwarding for each message.

use std::collections::{HashMap, HashSet};

use super::evaluate::Acquired;
use super::graph::{Graph, Index, ShortestPaths};
use super::group::{Group, Message, Person};

/// Up to this many searches of the whole graph are quick enough, and fit in memory together.
const MAX_SEARCHES: usize = 100;

/// What one message does to one person, and how it comes to them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason<'g> {
    /// The message.
    pub message: Message<'g>,
    /// A shortest chain from the originator to the person, both included; empty if there is none.
    pub chain: Vec<Person<'g>>,
    /// What they acquire.
    pub acquired: Acquired<'g>,
}

/// Explains the attributes of some people, without working out those of the others.
#[derive(Debug)]
pub struct Explainer<'g> {
    group: &'g Group,
    searches: Searches,
}

#[derive(Debug)]
enum Searches {
    /// One search of the reversed graph for each person who is explained, which finds all the originators.
    Backward { senders: Graph },
    /// One search from each originator, which finds all the people.
    Forward(HashMap<Index, ShortestPaths>),
}

/// The [`Reason`]s for one person's attributes.
#[derive(Debug)]
pub struct Explanation<'e, 'g> {
    person: Person<'g>,
    paths: Paths<'e>,
}

#[derive(Debug)]
enum Paths<'e> {
    ToPerson(ShortestPaths),
    FromOrigins(&'e HashMap<Index, ShortestPaths>),
}

impl<'g> Explainer<'g> {
    /// Prepares to explain about this many `people` of `group`, which decides from which end it searches.
    #[must_use]
    pub fn new(group: &'g Group, people: usize) -> Self {
        let origins: HashSet<_> = group.messages().map(|message| message.origin.index).collect();
        let searches = if people > MAX_SEARCHES && origins.len() <= MAX_SEARCHES {
            Searches::Forward(
                origins.into_iter().map(|origin| (origin, ShortestPaths::new(&group.friends, origin))).collect(),
            )
        } else {
            Searches::Backward { senders: group.friends.reversed() }
        };
        Self { group, searches }
    }

    /// The explanation for `person`, unless they are of another group.
    #[must_use]
    pub fn explain(&self, person: Person<'g>) -> Option<Explanation<'_, 'g>> {
        if !std::ptr::eq(person.group, self.group) {
            return None;
        }
        let paths = match &self.searches {
            Searches::Backward { senders } => Paths::ToPerson(ShortestPaths::new(senders, person.index)),
            Searches::Forward(searches) => Paths::FromOrigins(searches),
        };
        Some(Explanation { person, paths })
    }
}

impl<'g> Explanation<'_, 'g> {
    /// The person who is explained.
    #[must_use]
    pub fn person(&self) -> Person<'g> {
        self.person
    }

    /// One reason for each message, in order.
    pub fn reasons(&self) -> impl Iterator<Item = Reason<'g>> + Clone {
        self.person.group.messages().map(|message| {
            let chain = self.chain(message.origin.index);
            Reason { message, acquired: message.acquired(!chain.is_empty(), self.person.friends().len()), chain }
        })
    }

    fn chain(&self, origin: Index) -> Vec<Person<'g>> {
        let mut path;
        match &self.paths {
            Paths::ToPerson(search) => path = search.path_to_root(origin),
            Paths::FromOrigins(searches) => {
                path = searches[&origin].path_to_root(self.person.index);
                path.reverse();
            }
        }
        path.into_iter().map(|index| Person { index, ..self.person }).collect()
    }
}
