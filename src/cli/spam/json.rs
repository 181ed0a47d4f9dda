//! One JSON object for each group, message summary or explanation.

use std::io;

use crate::cli::console::Out;
use crate::cli::report::json::{Array, line, object};
use crate::spam::{Explanation, Person, Reason, Spread};

pub fn people(out: &mut Out, number: u64, spread: &Spread<'_>) -> io::Result<()> {
    let people = spread.people().enumerate().map(|(index, (name, acquired))| {
        let messages = (1_u64..)
            .zip(acquired)
            .map(|(message, got)| object!(message: message, reached: got.reached, t: got.t, attribute: got.attribute));
        object!(person: index + 1, name: name, messages: Array(messages))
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

pub fn explanation(out: &mut Out, group: u64, explanation: &Explanation<'_, '_>) -> io::Result<()> {
    let messages = (1_u64..).zip(explanation.reasons()).map(|(number, Reason { message, chain, acquired })| {
        object!(
            message: number,
            origin: message.origin.name(),
            reached: acquired.reached,
            chain: Array(chain.into_iter().map(Person::name)),
            t: acquired.t,
            thresholds: message.thresholds,
            attribute: acquired.attribute,
        )
    });
    let person = explanation.person();
    let (number, name, friends) = (person.number(), person.name(), person.friends().len());
    line(out, &object!(group: group, person: number, name: name, friends: friends, messages: Array(messages)))
}
