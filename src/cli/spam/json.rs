//! One JSON object for each group, message summary or explanation.

use std::io;

use crate::cli::console::Out;
use crate::cli::report::json::{Array, line, object};
use crate::spam::{Chains, Person, Spread};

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
