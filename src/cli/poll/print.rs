//! A poll's result in each format.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use tallygram::diagnostic::counted;
use tallygram::poll::{Choices, Fate, Outcome};

use crate::cli::console::Out;
use crate::cli::report::chart::bars;
use crate::cli::report::csv::{self, Text};

pub fn text(out: &mut Out, outcome: &Outcome) -> io::Result<()> {
    outcome.percentages().try_for_each(|percent| writeln!(out, "{percent}%"))?;
    writeln!(out, "Participants:{}", outcome.participants())
}

pub fn chart(out: &mut Out, number: u64, choices: &Choices, outcome: &Outcome) -> io::Result<()> {
    let (votes, participants) =
        (counted(outcome.messages(Fate::Counted), "vote"), counted(outcome.participants(), "participant"));
    writeln!(out, "{}Poll {number}: {votes}, {participants}", if number > 1 { "\n" } else { "" })?;
    bars(out, &choices.labels().iter().map(String::as_str).zip(outcome.votes().iter().copied()).collect::<Vec<_>>())?;
    writeln!(out, "\nWhere the {} went", counted(outcome.total(), "message"))?;
    let is_shown =
        |&&fate: &&Fate| outcome.messages(fate) > 0 || ![Fate::Filtered, Fate::Duplicate, Fate::Barred].contains(&fate);
    bars(
        out,
        &Fate::TRIED
            .iter()
            .rev()
            .filter(is_shown)
            .map(|&fate| (fate.name(), outcome.messages(fate)))
            .collect::<Vec<_>>(),
    )
}

/// A poll as JSON has it.
#[derive(Serialize)]
pub struct Json<'a> {
    poll: u64,
    choices: Vec<Share<'a>>,
    participants: u64,
    messages: u64,
    #[serde(serialize_with = "fates")]
    fates: &'a Outcome,
}

#[derive(Serialize)]
struct Share<'a> {
    choice: &'a str,
    votes: u64,
    percent: u64,
}

impl<'a> Json<'a> {
    pub fn new(poll: u64, choices: &'a Choices, outcome: &'a Outcome) -> Self {
        let (participants, messages) = (outcome.participants(), outcome.total());
        Self { poll, choices: shares(choices, outcome).collect(), participants, messages, fates: outcome }
    }
}

fn shares<'a>(choices: &'a Choices, outcome: &'a Outcome) -> impl Iterator<Item = Share<'a>> {
    let shares = choices.labels().iter().zip(outcome.votes()).zip(outcome.percentages());
    shares.map(|((choice, &votes), percent)| Share { choice, votes, percent })
}

fn fates<S: Serializer>(outcome: &Outcome, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(Fate::ALL.iter().map(|&fate| (fate.name(), outcome.messages(fate))))
}

#[derive(Default, Serialize)]
#[serde(rename_all = "kebab-case")]
struct Row<'a> {
    poll: u64,
    choice: Text<'a>,
    votes: u64,
    percent: u64,
    participants: u64,
    messages: u64,
    not_received: u64,
    outside_window: u64,
    invalid_sender: u64,
    invalid_content: u64,
    repeat: u64,
    counted: u64,
    filtered: u64,
    duplicate: u64,
    barred: u64,
}

pub fn csv(out: &mut Out, poll: u64, choices: &Choices, outcome: &Outcome) -> io::Result<()> {
    let rows = shares(choices, outcome).map(|Share { choice, votes, percent }| Row {
        poll,
        choice: choice.into(),
        votes,
        percent,
        participants: outcome.participants(),
        messages: outcome.total(),
        not_received: outcome.messages(Fate::NotReceived),
        outside_window: outcome.messages(Fate::OutsideWindow),
        invalid_sender: outcome.messages(Fate::InvalidSender),
        invalid_content: outcome.messages(Fate::InvalidContent),
        repeat: outcome.messages(Fate::Repeat),
        counted: outcome.messages(Fate::Counted),
        filtered: outcome.messages(Fate::Filtered),
        duplicate: outcome.messages(Fate::Duplicate),
        barred: outcome.messages(Fate::Barred),
    });
    csv::write(out, poll == 1, rows)
}
