//! The rules of a count, in words.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::app::recount::{Keep, Matching, Part, SenderKind};
use jiff::Timestamp;

use super::outcome::question;
use super::phrase::{amount, at_most, listed};
use super::view::View;
use crate::cli::review::case::{Condition, distinct};
use crate::cli::review::user_text::UserText;

/// How many windows, and how many conditions, are spelt out.
const MAX_LISTED: usize = 30;

pub fn sentences(view: &View<'_>) -> Vec<String> {
    let case = view.case;
    let rules = &case.rules;
    let barred = amount(rules.barred.len() as u64, "barred sender");
    let roll = rules.roll.as_ref().map(|roll| amount(roll.len() as u64, "sender"));
    let optional = [
        (rules.skip_invalid, "A message whose sender is not valid is set aside.".into()),
        (!rules.barred.is_empty(), format!("Messages from {barred} do not count.")),
        (
            rules.merge_overlap,
            "A message with the same time, sender and text as one in an earlier file counts once.".into(),
        ),
    ];

    let mut sentences =
        at_most(MAX_LISTED, case.open.iter().map(|span| format!("{}.", window(view, span))), "window", "the rules");
    sentences.extend(case.open.is_empty().then(|| "No window lies between the opening and the closing time.".into()));
    sentences.extend(narrowed_sources(view));
    sentences.extend(choices(view));
    sentences.extend([matching(view).into(), caps(view), senders(view)]);
    sentences.extend(roll.map(|roll| format!("Only the {roll} on the roll may vote.")));
    sentences.extend(optional.into_iter().filter_map(|(applies, sentence)| applies.then_some(sentence)));
    let conditions = case.conditions.iter().map(|filter| condition(view, filter));
    sentences.extend(at_most(MAX_LISTED, conditions, "condition", "the rules"));
    sentences.push(format!("The vote decides {}. A tie across that line leaves it undecided.", question(view)));
    sentences
}

fn window(view: &View<'_>, span: &Range<Timestamp>) -> String {
    match (ends(view, span), span.start == Timestamp::MIN, span.end == Timestamp::MAX) {
        (Some(ends), true, _) => format!("A message counts {ends}. No opening time is set"),
        (Some(ends), _, true) => format!("A message counts {ends}. No closing time is set"),
        (Some(ends), ..) => format!("A message counts {ends}"),
        (None, ..) if view.case.ledger.is_timed() => "No opening or closing time is set".into(),
        (None, ..) => "The messages have no times, and are taken in the order of the files".into(),
    }
}

/// `from 19:00, and before 21:00`, or `None` if neither end is set.
fn ends(view: &View<'_>, span: &Range<Timestamp>) -> Option<String> {
    let from = (span.start != Timestamp::MIN).then(|| format!("from {}", view.clock.full(span.start)));
    let until = (span.end != Timestamp::MAX).then(|| format!("before {}", view.clock.full(span.end)));
    from.into_iter().chain(until).reduce(|from, until| format!("{from}, and {until}"))
}

/// A sentence for each source that has an opening or closing time of its own.
fn narrowed_sources(view: &View<'_>) -> Vec<String> {
    let parts = view.case.ledger.parts();
    let sentence = |span: &Range<Timestamp>| {
        Some(format!(
            "In {}, a message counts only {}.",
            files_where(view, |part| part.span() == *span),
            ends(view, span)?
        ))
    };
    let sentences: Vec<_> = distinct(parts.iter().map(Part::span)).iter().filter_map(sentence).collect();
    at_most(MAX_LISTED, sentences.into_iter(), "source", "the rules")
}

/// The names of the files that have such a part.
fn files_where(view: &View<'_>, test: impl Fn(&Part) -> bool) -> String {
    files(view, &view.case.ledger.parts().iter().filter(|part| test(part)).map(Part::input).collect())
}

fn files(view: &View<'_>, inputs: &BTreeSet<usize>) -> String {
    if inputs.len() == view.case.ledger.inputs().len() {
        return "every file".into();
    }
    listed(inputs.iter().map(|&input| view.files[input].clone()), "and")
}

fn senders(view: &View<'_>) -> String {
    const NUMBER: &str = "a phone number, however it is written";
    let has_ids = |part: &Part| part.sender_kind() == SenderKind::Id;
    match distinct(view.case.ledger.parts().iter().map(has_ids))[..] {
        [true] => "A sender is an id.".into(),
        [_, _] => format!("In {}, a sender is an id. Elsewhere it is {NUMBER}.", files_where(view, has_ids)),
        _ => format!("A sender is {NUMBER}."),
    }
}

fn choices(view: &View<'_>) -> Vec<String> {
    let case = view.case;
    let labels: Vec<_> = case.choices.iter().map(|choice| view.quote(&choice.label)).collect();
    let aliases = case.choices.iter().enumerate().filter(|(_, choice)| !choice.aliases.is_empty());
    let aliases = aliases.map(|(index, choice)| {
        format!("A vote for {} may also be sent as {}.", view.name(index), any_of(view, &choice.aliases))
    });
    let keywords =
        (!case.keywords.is_empty()).then(|| format!("{} may stand before the answer.", any_of(view, &case.keywords)));
    [format!("A vote is one of these texts: {}.", labels.join(", "))]
        .into_iter()
        .chain(aliases)
        .chain(keywords)
        .collect()
}

fn any_of(view: &View<'_>, texts: &[UserText]) -> String {
    listed(texts.iter().map(|text| view.quote(text)), "or")
}

fn matching(view: &View<'_>) -> &'static str {
    match view.case.rules.choices.matching() {
        Matching::Tidy => {
            "Capitals, extra spaces and punctuation at the ends make no difference. Extra words spoil a vote."
        }
        Matching::FirstWord => {
            "Capitals, extra spaces and punctuation at the ends make no difference, and more words may follow."
        }
        _ => "Capitals make no difference. Extra words or punctuation spoil a vote.",
    }
}

fn caps(view: &View<'_>) -> String {
    let rules = &view.case.rules;
    let caps =
        [rules.votes_per_sender, rules.votes_per_choice].map(|cap| cap.get().map(|cap| amount(cap.into(), "vote")));
    let cap = match caps {
        [Some(all), Some(each)] => format!("{all}, and at most {each} for any one choice"),
        [Some(all), None] => all,
        [None, Some(each)] => format!("{each} for each choice"),
        [None, None] => return "A sender may vote any number of times.".into(),
    };
    let kept = if rules.keep == Keep::Last { "latest" } else { "earliest" };
    let dimensions = listed(view.case.cap_per.iter().map(|dimension| view.quote(dimension)), "and");
    let afresh = if dimensions.is_empty() { String::new() } else { format!(", afresh for each {dimensions}") };
    format!("A sender has {cap}{afresh}. Where a sender sent more, the count keeps the {kept}.")
}

fn condition(view: &View<'_>, condition: &Condition) -> String {
    let files = files(view, &condition.inputs);
    let values = if condition.names_senders {
        format!("on a list of {}", amount(condition.values.len() as u64, "sender"))
    } else {
        any_of(view, &condition.values)
    };
    format!("In {files}, a row counts only if its {} is {values}.", view.quote(&condition.column))
}
