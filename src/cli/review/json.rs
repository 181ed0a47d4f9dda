//! The review as one JSON object: the fields of `poll`, and more. Fields are only ever added to.

use crate::app::review::announced::{Closings, Comparison, Winner};
use crate::app::review::signs::Untested;
use crate::app::review::{Cause, Doubt, Share, Standing};
use jiff::Timestamp;
use serde::Serialize;

use super::case::{Case, Role};
use super::user_text::UserText;
use crate::cli::poll::print;
use crate::cli::report::json::object;

/// The fields of two objects as one object.
#[derive(Serialize)]
struct Joined<A, B> {
    #[serde(flatten)]
    first: A,
    #[serde(flatten)]
    second: B,
}

pub fn of(case: &Case) -> impl Serialize {
    let review = &case.review;
    let signs = &review.signs;
    let readings = review.readings.iter().map(|reading| Joined {
        first: object! { change: case.flags(reading.change) },
        second: recount(case, &reading.standing),
    });
    let without = signs
        .without
        .as_ref()
        .map(|without| Joined { first: recount(case, without), second: object! { senders: signs.flagged } });
    let inputs = case.files.iter().filter_map(|file| {
        let Role::Input { messages, .. } = file.role else { return None };
        Some(object! { file: &file.path, sha256: file.digest.to_string(), messages: messages, bytes: file.digest.size() })
    });
    let file = |role: Role| {
        let file = case.files.iter().find(|file| file.role == role)?;
        Some(object! { file: &file.path, sha256: file.digest.to_string(), bytes: file.digest.size() })
    };
    let turnout = case.rules.roll.as_ref().map(|roll| Share::of(review.outcome.participants(), roll.len() as u64));
    let fields = object! {
        title: &case.title,
        winner: winner(case, &review.standing),
        margin: review.standing.margin(),
        turnout: turnout.map(|share| f64::from(share.tenths()) / 10.0),
        doubts: review.doubts.iter().map(|doubt| DoubtFields::new(case, doubt)).collect::<Vec<_>>(),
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
        roll_file: file(Role::Roll),
        version: env!("CARGO_PKG_VERSION"),
    };
    Joined { first: print::Json::new(1, &case.rules, case.ledger.outcome()), second: fields }
}

fn label(case: &Case, choice: usize) -> &UserText {
    &case.choices[choice].label
}

fn winner<'a>(case: &'a Case, standing: &Standing) -> Option<&'a UserText> {
    standing.winner().map(|winner| label(case, winner))
}

/// A count that might have been.
fn recount(case: &Case, standing: &Standing) -> impl Serialize {
    object! {
        votes: standing.votes(),
        winner: winner(case, standing),
        margin: standing.margin(),
        winner_differs: case.review.winner_changes(standing),
        outcome: print::Decision::new(&case.rules, standing.votes()),
        outcome_differs: case.review.outcome_changes(standing),
    }
}

/// A doubt has only the optional fields that apply to its cause.
#[derive(Default, Serialize)]
struct DoubtFields {
    doubt: &'static str,
    messages: Option<u64>,
    material: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<UserText>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    files: Vec<UserText>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<String>,
}

impl DoubtFields {
    fn new(case: &Case, doubt: &Doubt) -> Self {
        let common = Self {
            doubt: doubt.cause.name(),
            messages: doubt.messages,
            material: doubt.is_material,
            ..Self::default()
        };
        let names = |parts: &[usize]| parts.iter().map(|&part| case.parts[part].clone()).collect();
        match &doubt.cause {
            Cause::UnmatchedText(text) => Self { text: Some(text.clone()), ..common },
            Cause::SilentSource { parts, times, .. } => common.located(names(parts), *times),
            Cause::Gap { parts, times, .. } => common.located(names(parts), Some([times.start, times.end])),
            Cause::UnreadInput { input, name, .. } => common.located(vec![case.table_name(*input, name)], None),
            _ => common,
        }
    }

    fn located(self, files: Vec<UserText>, times: Option<[Timestamp; 2]>) -> Self {
        let [from, until] = times.map(|times| times.map(|time| Some(time.to_string()))).unwrap_or_default();
        Self { file: files.first().cloned(), files, from, until, ..self }
    }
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
        outcome_differs: comparison.outcome_differs,
        participants_differ: comparison.participants_differ,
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

/// Rounds to one part in `parts`. Further digits would differ from one machine to the next, and say nothing.
fn rounded(value: f64, parts: f64) -> f64 {
    (value * parts).round() / parts
}
