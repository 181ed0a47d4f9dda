//! The review as one JSON object: the fields of `poll`, and more. Fields are only ever added to.

use serde::Serialize;
use tallygram::review::Standing;
use tallygram::review::announced::{Closings, Comparison, Winner};
use tallygram::review::signs::Untested;

use super::case::{Case, Role};
use crate::cli::poll::print;
use crate::cli::report::json::object;

#[derive(Serialize)]
struct Joined<'a, T> {
    #[serde(flatten)]
    poll: print::Json<'a>,
    #[serde(flatten)]
    review: T,
}

pub fn of(case: &Case) -> impl Serialize {
    let (review, signs) = (&case.review, &case.review.signs);
    let readings = review.readings.iter().map(|reading| {
        object! {
            change: reading.change.to_string(),
            votes: reading.standing.votes(),
            winner: winner(case, &reading.standing),
            margin: reading.standing.margin(),
            winner_differs: review.winner_changes(&reading.standing),
        }
    });
    let without = signs.without.as_ref().map(|without| {
        object! { votes: without.votes(), winner: winner(case, without), margin: without.margin(), senders: signs.flagged }
    });
    let inputs = case.files.iter().filter_map(|file| match file.role {
        Role::Input(messages) => {
            Some(object! { file: &file.path, sha256: &file.sha256, messages: messages, bytes: file.size })
        }
        Role::Rules | Role::Barred => None,
    });
    let file = |role: Role| {
        let file = case.files.iter().find(|file| file.role == role)?;
        Some(object! { file: &file.path, sha256: &file.sha256, bytes: file.size })
    };
    let fields = object! {
        title: case.title.as_deref(),
        winner: winner(case, &review.standing),
        margin: review.standing.margin(),
        announced: review.announced.as_ref().map(|comparison| announced(case, comparison)),
        readings: readings.collect::<Vec<_>>(),
        signs: ranges(case),
        without_signs: without,
        not_tested: object! {
            block: signs.blocks_untested.map(Untested::name),
            march: signs.marches_untested.map(Untested::name),
        },
        facts: facts(case),
        inputs: inputs.collect::<Vec<_>>(),
        rules_file: file(Role::Rules),
        barred_file: file(Role::Barred),
        version: env!("CARGO_PKG_VERSION"),
    };
    Joined { poll: print::Json::new(1, &case.rules.choices, &review.outcome), review: fields }
}

fn label(case: &Case, choice: usize) -> &str {
    &case.rules.choices.labels()[choice]
}

fn winner<'a>(case: &'a Case, standing: &Standing) -> Option<&'a str> {
    standing.winner().map(|winner| label(case, winner))
}

fn announced(case: &Case, comparison: &Comparison) -> impl Serialize {
    let span = |span: &Closings| {
        object! {
            from: span.from.or(span.until).map(|time| time.to_string()),
            until: span.until.or(span.from).map(|time| time.to_string()),
            or_earlier: span.from.is_none(),
            or_later: span.until.is_none(),
        }
    };
    object! {
        matches: comparison.matches(),
        winner_differs: comparison.winner == Winner::Differs,
        held: comparison.held.iter().flatten().map(span).collect::<Vec<_>>(),
        differing: comparison.differing.iter().map(|&choice| label(case, choice)).collect::<Vec<_>>(),
    }
}

/// A record for each range of numbers. Those of one sign have one `group`.
fn ranges(case: &Case) -> impl Serialize {
    let ranges = case.review.signs.found.iter().zip(1_u64..).flat_map(|(sign, group)| {
        sign.ranges.iter().map(move |range| {
            object! {
                sign: sign.pattern.name(),
                choice: label(case, sign.choice),
                first: range.first.to_string(),
                last: range.last.to_string(),
                senders: range.senders,
                votes: range.votes,
                log10_p: rounded(sign.log10_p, 10.0),
                group: group,
            }
        })
    });
    ranges.collect::<Vec<_>>()
}

fn facts(case: &Case) -> impl Serialize {
    let facts = &case.review.facts;
    let choices = facts.support.iter().enumerate().map(|(choice, support)| {
        object! {
            choice: label(case, choice),
            voters: support.voters,
            votes_per_voter: rounded(support.votes_per_voter(), 100.0),
            at_cap: support.at_cap,
        }
    });
    let minutes = facts
        .minutes
        .iter()
        .map(|minute| object! { minute: minute.start.to_string(), messages: minute.messages, counted: minute.counted });
    let texts =
        facts.texts.iter().map(|text| object! { text: &text.masked, senders: text.senders, messages: text.messages });
    object! { choices: choices.collect::<Vec<_>>(), minutes: minutes.collect::<Vec<_>>(), texts: texts.collect::<Vec<_>>() }
}

/// To one part in `parts`: further digits would differ from one machine to the next, and say nothing.
fn rounded(value: f64, parts: f64) -> f64 {
    (value * parts).round() / parts
}
