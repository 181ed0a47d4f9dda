//! The rule, and the pooling of sets of voters until each obeys it.

use crate::app::recount::texts::MIN_PEOPLE;
use crate::app::recount::{Decided, Fate};

/// What the rule needs to know of a set of people.
#[derive(Clone, Debug)]
pub struct Crowd {
    /// The first [`MIN_PEOPLE`] of them. One person can be in two crowds, so a count would not do to join those.
    people: Vec<u32>,
    /// A bit for each choice that every one of them voted for, at any time in the poll.
    shared_choices: u128,
}

/// A sender, who is known by the index of their first message.
#[derive(Clone, Copy)]
pub struct Person {
    id: u32,
    choices: u128,
}

impl Person {
    /// The sender of these messages, with each choice for which a vote of theirs counts.
    pub fn of(messages: &[Decided]) -> Self {
        Self::choosing(messages, |message| message.fate == Fate::Counted)
    }

    /// The sender of these messages, with each choice that is named by one which passes `is_vote`.
    pub fn choosing(messages: &[Decided], is_vote: impl Fn(&&Decided) -> bool) -> Self {
        let votes = messages.iter().filter(is_vote);
        let choices = votes.filter_map(|vote| vote.choice).fold(0, |choices, choice| choices | 1 << choice);
        Self { id: messages.first().map_or(0, |first| first.index), choices }
    }

    /// The same person when they made a choice that they later gave up.
    pub fn formerly(self, choice: usize) -> Self {
        Self { choices: 1 << choice, ..self }
    }
}

impl Default for Crowd {
    fn default() -> Self {
        Self { people: Vec::new(), shared_choices: u128::MAX }
    }
}

impl Crowd {
    pub fn add(&mut self, person: Person) {
        self.add_id(person.id);
        self.shared_choices &= person.choices;
    }

    pub fn join(&mut self, other: &Self) {
        for &id in &other.people {
            self.add_id(id);
        }
        self.shared_choices &= other.shared_choices;
    }

    fn add_id(&mut self, id: u32) {
        if !self.is_many() && !self.people.contains(&id) {
            self.people.push(id);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.people.is_empty()
    }

    pub fn is_many(&self) -> bool {
        self.people.len() >= MIN_PEOPLE
    }

    /// The rule: they are five or more, and there is no choice that all of them made.
    pub fn passes(&self) -> bool {
        self.is_many() && self.shared_choices == 0
    }
}

/// Some groups, or some steps of time, whose votes are shown as one.
#[derive(Clone)]
pub struct Pool {
    /// Their indices.
    pub members: Vec<usize>,
    /// Their voters. A step of time has a crowd for each row in the table of groups.
    pub crowds: Vec<Crowd>,
}

impl Pool {
    pub fn join(&mut self, other: &Self) {
        self.members.extend(&other.members);
        for (crowd, more) in self.crowds.iter_mut().zip(&other.crowds) {
            crowd.join(more);
        }
    }

    pub fn passes(&self) -> bool {
        self.crowds.iter().any(Crowd::passes)
    }
}

/// Joins each pool that fails to the next, and the last to the one before. So all pass, unless only one is left.
pub fn pool(parts: impl IntoIterator<Item = Pool>) -> Vec<Pool> {
    let mut pools = Vec::<Pool>::new();
    for part in parts {
        match pools.last_mut() {
            Some(last) if !last.passes() => last.join(&part),
            _ => pools.push(part),
        }
    }
    if let [.., before, last] = &mut pools[..]
        && !last.passes()
    {
        before.join(last);
        pools.pop();
    }
    pools
}
