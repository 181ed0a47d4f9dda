//! One CSV row for each person and message, or for each message.

use std::io;

use serde::Serialize;

use crate::cli::console::Out;
use crate::cli::report::csv::{self, Text};
use crate::spam::Spread;

#[derive(Default, Serialize)]
struct PersonRow<'a> {
    group: u64,
    person: u64,
    name: Text<'a>,
    message: u64,
    reached: bool,
    t: u64,
    attribute: Text<'a>,
}

#[derive(Default, Serialize)]
struct SummaryRow<'a> {
    group: u64,
    message: u64,
    origin: Text<'a>,
    reached: u64,
    mails: u64,
    attribute_1: Text<'a>,
    people_1: u64,
    attribute_2: Text<'a>,
    people_2: u64,
    attribute_3: Text<'a>,
    people_3: u64,
}

pub fn people(out: &mut Out, group: u64, spread: &Spread<'_>) -> io::Result<()> {
    let rows = (1..).zip(spread.people()).flat_map(|(person, (name, acquired))| {
        (1..).zip(acquired).map(move |(message, got)| {
            let (name, attribute) = (name.into(), got.attribute.into());
            PersonRow { group, person, name, message, reached: got.reached, t: got.t, attribute }
        })
    });
    csv::write(out, group == 1, rows)
}

pub fn summary(out: &mut Out, group: u64, spread: &Spread<'_>) -> io::Result<()> {
    let rows = (1..).zip(spread.summaries()).map(|(message, summary)| {
        let [attribute_1, attribute_2, attribute_3] = summary.attributes.map(|(attribute, _)| attribute.into());
        let [people_1, people_2, people_3] = summary.attributes.map(|(_, people)| people);
        let (origin, reached, mails) = (summary.origin.into(), summary.reached, summary.mails);
        SummaryRow {
            group,
            message,
            origin,
            reached,
            mails,
            attribute_1,
            people_1,
            attribute_2,
            people_2,
            attribute_3,
            people_3,
        }
    });
    csv::write(out, group == 1, rows)
}
