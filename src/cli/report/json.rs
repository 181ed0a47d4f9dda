//! JSON Lines: one object for each poll, group, message summary or number.

#![expect(non_camel_case_types, reason = "`object!` names each type parameter after its field")]

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::Checked;
use crate::cli::console::Out;
use crate::poll::{Choices, Fate, Outcome};
use crate::spam::{Chains, Person, Spread};

/// An object with these fields, in this order.
macro_rules! object {
    ($($field:ident: $value:expr),* $(,)?) => {{
        #[derive(Serialize)]
        struct Object<$($field),*> { $($field: $field),* }
        Object { $($field: $value),* }
    }};
}

/// An array that is written as it is made: a group's may not fit in memory.
struct Array<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Array<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

struct Fates<'a>(&'a Outcome);

impl Serialize for Fates<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Fate::ALL.iter().map(|&fate| (fate.name(), self.0.messages(fate))))
    }
}

fn line(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    out.write_all(b"\n")
}

pub fn number(out: &mut Vec<u8>, checked: &Checked<'_>) -> io::Result<()> {
    line(out, checked)
}

pub fn poll(out: &mut Out, number: u64, choices: &Choices, outcome: &Outcome) -> io::Result<()> {
    let shares = choices.labels().iter().zip(outcome.votes()).zip(outcome.percentages());
    let choices: Vec<_> =
        shares.map(|((label, votes), percent)| object!(choice: label, votes: votes, percent: percent)).collect();
    let (participants, messages) = (outcome.participants(), outcome.total());
    line(
        out,
        &object!(poll: number, choices: choices, participants: participants, messages: messages, fates: Fates(outcome)),
    )
}

pub fn people(out: &mut Out, number: u64, spread: &Spread<'_>) -> io::Result<()> {
    let group = spread.group;
    let people = group.friends.people().map(|person| {
        let acquired = (1_u64..).zip(spread.acquired(person));
        let messages = acquired
            .map(|(message, got)| object!(message: message, reached: got.reached, t: got.t, attribute: got.attribute));
        object!(person: person + 1, name: group.name(person), messages: Array(messages))
    });
    line(out, &object!(group: number, people: Array(people)))
}

pub fn summary(out: &mut Out, group: u64, spread: &Spread<'_>) -> io::Result<()> {
    (1_u64..).zip(spread.summaries()).try_for_each(|(message, summary)| {
        let attributes = summary.attributes.map(|(attribute, people)| object!(attribute: attribute, people: people));
        let (origin, reached, mails) = (summary.origin, summary.reached, summary.mails);
        line(out, &object!(group: group, message: message, origin: origin, reached: reached, mails: mails, attributes: attributes))
    })
}

pub fn explanation(out: &mut Out, number: u64, spread: &Spread<'_>, person: Person, chains: &Chains) -> io::Result<()> {
    let group = spread.group;
    let messages = (1_u64..).zip(&group.messages).zip(spread.acquired(person)).map(|((index, message), got)| {
        object!(
            message: index,
            origin: group.name(message.origin),
            reached: got.reached,
            chain: Array(chains.from(message.origin).map(|link| group.name(link))),
            t: got.t,
            thresholds: message.thresholds,
            attribute: got.attribute,
        )
    });
    let friends = group.friends.of(person).len();
    line(
        out,
        &object!(group: number, person: person + 1, name: group.name(person), friends: friends, messages: Array(messages)),
    )
}
