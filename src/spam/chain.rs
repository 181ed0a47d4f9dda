//! Why someone has their attributes: a shortest chain of forwarding for each message.

use foldhash::HashMap;

use super::graph::{Graph, Index};
use super::group::{Group, Message, Person};
use super::reach::Search;
use super::rule::Acquired;

/// So many searches of the whole graph are still cheap, and can be held at once.
const FEW: usize = 100;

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
    /// One for each person who is explained, against the edges. It serves every originator.
    Backward { senders: Graph },
    /// One for each originator. It serves every person.
    Forward(HashMap<Index, Search>),
}

/// The [`Reason`]s for one person's attributes.
#[derive(Debug)]
pub struct Explanation<'e, 'g> {
    person: Person<'g>,
    ways: Ways<'e>,
}

#[derive(Debug)]
enum Ways<'e> {
    ToPerson(Search),
    FromOrigins(&'e HashMap<Index, Search>),
}

impl<'g> Explainer<'g> {
    /// Prepares to explain about this many `people` of `group`, which decides from which end it searches.
    #[must_use]
    pub fn new(group: &'g Group, people: usize) -> Self {
        let mut origins: Vec<_> = group.messages().map(|message| message.origin.index).collect();
        origins.sort_unstable();
        origins.dedup();
        let searches = if people > FEW && origins.len() <= FEW {
            Searches::Forward(origins.into_iter().map(|origin| (origin, Search::new(&group.friends, origin))).collect())
        } else {
            Searches::Backward { senders: group.friends.reversed() }
        };
        Self { group, searches }
    }

    /// The explanation for `person`, unless they are of another group.
    #[must_use]
    pub fn explain(&self, person: Person<'g>) -> Option<Explanation<'_, 'g>> {
        std::ptr::eq(person.group, self.group).then(|| Explanation {
            person,
            ways: match &self.searches {
                Searches::Backward { senders } => Ways::ToPerson(Search::new(senders, person.index)),
                Searches::Forward(searches) => Ways::FromOrigins(searches),
            },
        })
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
        let person = |index| Person { index, ..self.person };
        match &self.ways {
            Ways::ToPerson(search) => search.way_back(origin).map(person).collect(),
            Ways::FromOrigins(searches) => {
                let mut chain: Vec<_> = searches[&origin].way_back(self.person.index).map(person).collect();
                chain.reverse();
                chain
            }
        }
    }
}
