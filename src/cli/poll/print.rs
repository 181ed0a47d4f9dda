//! A poll's result in each format. Fields and columns are only ever added, at the end.

use std::io::{self, Write};

use crate::app::recount::{Counted, Dimension, Doubts, Fate, Group, Outcome, Rules, SenderList};
use crate::diagnostic::pluralize;
use clap::ValueEnum;
use serde::{Serialize, Serializer};

use crate::app::review::json::object;
use crate::cli::console::Out;
use crate::cli::report::chart::bars;
use crate::cli::report::csv::{self, Text};
use crate::cli::report::json;
use crate::diagnostic::escape_controls;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum PollFormat {
    Text,
    Json,
    Csv,
    Chart,
}

impl PollFormat {
    /// Prints the poll with this number, from 1.
    pub fn print(self, out: &mut Out, poll: u64, rules: &Rules, counted: Counted<'_>) -> io::Result<()> {
        let Counted { outcome, doubts, .. } = counted;
        match self {
            Self::Text => text(out, rules, outcome),
            Self::Json => {
                let fields = doubts.fields(|_, name| name.into());
                json::line(
                    out,
                    &object! { #[serde(flatten)] poll: Json::new(poll, rules, outcome, doubts), doubts: fields },
                )
            }
            Self::Csv => csv(out, poll, rules, outcome),
            Self::Chart => chart(out, poll, rules, outcome),
        }
    }
}

fn text(out: &mut Out, rules: &Rules, outcome: &Outcome) -> io::Result<()> {
    let figures = |out: &mut Out, outcome: &Outcome| {
        outcome.percentages().try_for_each(|percent| writeln!(out, "{percent}%"))?;
        writeln!(out, "Participants:{}", outcome.participants())?;
        decision(out, "", rules, outcome)
    };
    figures(out, outcome)?;
    outcome.groups().iter().try_for_each(|group| {
        writeln!(out, "\n{}", heading(&rules.by, group))?;
        figures(out, &group.outcome)
    })
}

fn chart(out: &mut Out, poll: u64, rules: &Rules, outcome: &Outcome) -> io::Result<()> {
    let figures = |out: &mut Out, heading: &str, outcome: &Outcome| {
        let (votes, participants) = (outcome.messages(Fate::Counted), outcome.participants());
        writeln!(out, "{heading}: {}, {}", pluralize(votes, "vote"), pluralize(participants, "participant"))?;
        let labels = rules.choices.labels().iter().map(String::as_str);
        bars(out, &labels.zip(outcome.votes().iter().copied()).collect::<Vec<_>>())?;

        writeln!(out, "\nWhere the {} went", pluralize(outcome.total(), "message"))?;
        let is_rare = |fate| matches!(fate, Fate::Filtered | Fate::Duplicate | Fate::Barred | Fate::NotOnRoll);
        let fates = Fate::TRIED.iter().rev().filter(|&&fate| outcome.messages(fate) > 0 || !is_rare(fate));
        bars(out, &fates.map(|&fate| (fate.name(), outcome.messages(fate))).collect::<Vec<_>>())?;
        decision(out, "\n", rules, outcome)
    };
    figures(out, &format!("{}Poll {poll}", if poll > 1 { "\n" } else { "" }), outcome)?;
    outcome
        .groups()
        .iter()
        .try_for_each(|group| figures(out, &format!("\n{}", heading(&rules.by, group)), &group.outcome))
}

/// The line that says what the vote decides, if the rules state that.
fn decision(out: &mut Out, before: &str, rules: &Rules, outcome: &Outcome) -> io::Result<()> {
    let Some(cutoff) = rules.outcome else { return Ok(()) };
    let Decision { choices, margin, .. } = Decision::new(rules, outcome.votes());
    match choices {
        Some(choices) => {
            writeln!(
                out,
                "{before}Outcome {cutoff}: {}, by {}",
                escape_controls(&choices.join(", ")),
                pluralize(margin, "vote")
            )
        }
        None => writeln!(out, "{before}Outcome {cutoff}: undecided, with a tie across the line"),
    }
}

/// Such as `source=app, window=first`.
fn heading(dimensions: &[Dimension], group: &Group) -> String {
    let value = |(dimension, value): (_, &Option<String>)| match value {
        Some(value) => format!("{dimension}={value}"),
        None => format!("no {dimension}"),
    };
    escape_controls(&dimensions.iter().zip(&group.key).map(value).collect::<Vec<_>>().join(", ")).into()
}

/// A poll as JSON has it.
#[derive(Serialize)]
pub struct Json<'a> {
    poll: u64,
    #[serde(flatten)]
    figures: Figures<'a>,
    outcome: Decision<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    roll: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Vec<JsonGroup<'a>>>,
}

impl<'a> Json<'a> {
    pub fn new(poll: u64, rules: &'a Rules, outcome: &'a Outcome, doubts: &Doubts) -> Self {
        let group = |group: &'a Group| JsonGroup {
            key: Map(rules.by.iter().map(Dimension::to_string).zip(group.key.iter().map(Option::as_deref)).collect()),
            figures: Figures::new(rules, &group.outcome),
            outcome: Decision::new(rules, group.outcome.votes()),
        };
        Self {
            poll,
            figures: Figures::new(rules, outcome),
            outcome: Decision { settled: Some(doubts.are_immaterial()), ..Decision::new(rules, outcome.votes()) },
            roll: rules.roll.as_ref().map(SenderList::len),
            groups: (!rules.by.is_empty()).then(|| outcome.groups().iter().map(group).collect()),
        }
    }
}

/// What the vote decides, with the choices by their labels.
#[derive(Serialize)]
pub struct Decision<'a> {
    choices: Option<Vec<&'a str>>,
    margin: u64,
    /// Whether the doubts are too small to change it. Only the whole poll has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    settled: Option<bool>,
}

impl<'a> Decision<'a> {
    pub fn new(rules: &'a Rules, votes: &[u64]) -> Self {
        let decision = rules.outcome.unwrap_or_default().decide(votes);
        let labels = |choices: Vec<usize>| choices.into_iter().map(|choice| &*rules.choices.labels()[choice]).collect();
        Self { choices: decision.choices.map(labels), margin: decision.margin, settled: None }
    }
}

#[derive(Serialize)]
struct JsonGroup<'a> {
    key: Map<String, Option<&'a str>>,
    #[serde(flatten)]
    figures: Figures<'a>,
    outcome: Decision<'a>,
}

#[derive(Serialize)]
struct Figures<'a> {
    choices: Vec<Share<'a>>,
    participants: u64,
    messages: u64,
    fates: Map<&'static str, u64>,
}

#[derive(Serialize)]
struct Share<'a> {
    choice: &'a str,
    votes: u64,
    percent: u64,
    fates: Map<&'static str, u64>,
}

impl<'a> Figures<'a> {
    fn new(rules: &'a Rules, outcome: &Outcome) -> Self {
        let share = |(index, percent): (usize, _)| Share {
            choice: &rules.choices.labels()[index],
            votes: outcome.votes()[index],
            percent,
            fates: fates(|fate| outcome.messages_for(index, fate)),
        };
        Self {
            choices: outcome.percentages().enumerate().map(share).collect(),
            participants: outcome.participants(),
            messages: outcome.total(),
            fates: fates(|fate| outcome.messages(fate)),
        }
    }
}

fn fates(count: impl Fn(Fate) -> u64) -> Map<&'static str, u64> {
    Map(Fate::ALL.iter().map(|&fate| (fate.name(), count(fate))).collect())
}

/// An object whose keys keep their order.
struct Map<K, V>(Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Map<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// One row for each choice. Under `--by` the groups' rows follow, with the group's number and its key;
/// under `--outcome`, a column says whether the poll, or the group, selects the choice.
fn csv(out: &mut Out, poll: u64, rules: &Rules, outcome: &Outcome) -> io::Result<()> {
    let mut rows = csv::writer(Vec::new());
    let has_groups = !rules.by.is_empty();
    if poll == 1 {
        let fixed = ["poll", "choice", "votes", "percent", "participants", "messages"];
        let fates: Vec<_> = Fate::ALL.iter().map(|fate| fate.name()).collect();
        let dimensions: Vec<_> = rules.by.iter().map(|dimension| format!("by:{dimension}")).collect();
        let dimensions: Vec<_> = dimensions.iter().map(|name| Text::from(&**name)).collect();
        let optional = [rules.outcome.map(|_| "selected"), has_groups.then_some("group")];
        rows.serialize((fixed, fates, optional.into_iter().flatten().collect::<Vec<_>>(), dimensions))?;
    }
    let no_key = vec![None; rules.by.len()];
    let groups = outcome.groups().iter().zip(1_u64..).map(|(group, number)| (Some(number), &group.key, &group.outcome));
    for (group, key, outcome) in [(None, &no_key, outcome)].into_iter().chain(groups) {
        let selected = rules.outcome.map(|cutoff| cutoff.decide(outcome.votes()).choices);
        let Figures { choices, participants, messages, fates } = Figures::new(rules, outcome);
        let fates: Vec<_> = fates.0.into_iter().map(|(_, count)| count).collect();
        let key: Vec<_> = key.iter().map(|value| value.as_deref().map(Text::from)).collect();
        for (index, Share { choice, votes, percent, .. }) in choices.into_iter().enumerate() {
            let is_selected = |all: &Option<Vec<_>>| Some(all.as_ref()?.contains(&index));
            let (selected, group) = (selected.as_ref().map(is_selected), has_groups.then_some(group));
            let figures = (poll, Text::from(choice), votes, percent, participants, messages);
            rows.serialize((figures, &fates, selected.as_slice(), group.as_slice(), &key))?;
        }
    }
    out.write_all(&rows.into_inner().map_err(::csv::IntoInnerError::into_error)?)
}
