//! The rules of a count, in words.

use std::ops::Range;

use jiff::Timestamp;
use tallygram::poll::{Keep, Matching};

use super::outcome::question;
use super::phrase::{amount, at_most, listed};
use super::view::View;
use crate::cli::review::case::Condition;
use crate::cli::review::user_text::UserText;

/// How many windows, and how many conditions, are spelt out.
const MAX_LISTED: usize = 30;

pub fn sentences(view: &View<'_>) -> Vec<String> {
    let case = view.case;
    let rules = &case.rules;
    let barred = amount(rules.barred.len() as u64, "barred sender");
    let optional = [
        (rules.skip_invalid, "A message whose sender is not valid is set aside.".into()),
        (!rules.barred.is_empty(), format!("Messages from {barred} do not count.")),
        (
            rules.merge_overlap,
            "A message with the same time, sender and text as one in an earlier file counts once.".into(),
        ),
    ];

    let mut sentences = at_most(MAX_LISTED, case.open.iter().map(|span| window(view, span)), "window", "the rules");
    sentences.extend(choices(view));
    sentences.extend([matching(view).into(), caps(view), "A sender is a phone number, however it is written.".into()]);
    sentences.extend(optional.into_iter().filter_map(|(applies, sentence)| applies.then_some(sentence)));
    let conditions = case.conditions.iter().map(|filter| condition(view, filter));
    sentences.extend(at_most(MAX_LISTED, conditions, "condition", "the rules"));
    sentences.push(format!("The vote decides {}. A tie across that line leaves it undecided.", question(view)));
    sentences
}

fn window(view: &View<'_>, span: &Range<Timestamp>) -> String {
    let from = (span.start != Timestamp::MIN).then(|| view.clock.full(span.start));
    let until = (span.end != Timestamp::MAX).then(|| view.clock.full(span.end));
    match (from, until) {
        (Some(from), Some(until)) => format!("A message counts from {from}, and before {until}."),
        (Some(from), None) => format!("A message counts from {from}. No closing time is set."),
        (None, Some(until)) => format!("A message counts before {until}. No opening time is set."),
        (None, None) if view.case.ledger.is_timed() => "No opening or closing time is set.".into(),
        (None, None) => "The messages have no times, and are taken in the order of the files.".into(),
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
    format!("A sender has {cap}. Where a sender sent more, the count keeps the {kept}.")
}

fn condition(view: &View<'_>, condition: &Condition) -> String {
    let files = if condition.inputs.len() == view.case.ledger.inputs().len() {
        "every file".into()
    } else {
        listed(condition.inputs.iter().map(|&input| view.files[input].clone()), "and")
    };
    let values = if condition.names_senders {
        format!("on a list of {}", amount(condition.values.len() as u64, "sender"))
    } else {
        any_of(view, &condition.values)
    };
    format!("In {files}, a row counts only if its {} is {values}.", view.quote(&condition.column))
}
