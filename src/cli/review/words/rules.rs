//! The rules of a count, in words.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use jiff::Timestamp;

use super::outcome::question;
use super::phrase::{at_most, capitalised, figure, listed};
use super::view::View;
use crate::app::recount::{Keep, Matching, SenderKind};
use crate::cli::review::setup::Condition;
use crate::diagnostic::pluralize;

/// How many windows, and how many conditions, are spelt out.
const MAX_LISTED: usize = 30;

pub fn sentences(view: &View<'_>) -> Vec<String> {
    let rules = view.review.rules;
    let open = rules.spans();
    let windows = open.iter().map(|span| format!("{}.", window(view, span)));
    let mut sentences = at_most(MAX_LISTED, windows, "window", "the rules");
    if open.is_empty() {
        sentences.push("No window lies between the opening and the closing time.".into());
    }
    sentences.extend(narrowed_sources(view));
    sentences.extend(choices(view));
    sentences.extend([matching(view).into(), caps(view)]);
    sentences.extend(senders(view));
    if let Some(roll) = &rules.roll {
        sentences.push(format!("Only the {} on the roll may vote.", pluralize(figure(roll.len()), "sender")));
    }
    if rules.skip_invalid {
        sentences.push("A message whose sender is not valid is set aside.".into());
    }
    if !rules.barred.is_empty() {
        sentences
            .push(format!("Messages from {} do not count.", pluralize(figure(rules.barred.len()), "barred sender")));
    }
    if rules.merge_overlap == Some(true) {
        sentences.push("A message with the same time, sender and text as one in an earlier file counts once.".into());
    }
    let conditions = view.setup.conditions.iter().map(|filter| condition(view, filter));
    sentences.extend(at_most(MAX_LISTED, conditions, "condition", "the rules"));
    sentences.push(format!("The vote decides {}. A tie across that line leaves it undecided.", question(view)));
    sentences
}

fn window(view: &View<'_>, span: &Range<Timestamp>) -> String {
    match (ends(view, span), span.start == Timestamp::MIN, span.end == Timestamp::MAX) {
        (Some(ends), true, _) => format!("A message counts {ends}. No opening time is set"),
        (Some(ends), _, true) => format!("A message counts {ends}. No closing time is set"),
        (Some(ends), ..) => format!("A message counts {ends}"),
        (None, ..) if view.review.ledger.is_timed() => "No opening or closing time is set".into(),
        (None, ..) => "The messages have no times, and are taken in the order of the files".into(),
    }
}

/// `from 19:00, and before 21:00`, or `None` if neither end is set.
fn ends(view: &View<'_>, span: &Range<Timestamp>) -> Option<String> {
    let time = |time| view.clock.full(time);
    match (span.start == Timestamp::MIN, span.end == Timestamp::MAX) {
        (true, true) => None,
        (true, false) => Some(format!("before {}", time(span.end))),
        (false, true) => Some(format!("from {}", time(span.start))),
        (false, false) => Some(format!("from {}, and before {}", time(span.start), time(span.end))),
    }
}

/// A sentence for each source that has an opening or closing time of its own.
fn narrowed_sources(view: &View<'_>) -> Vec<String> {
    let mut narrowed = BTreeMap::<_, BTreeSet<_>>::new();
    for part in view.review.ledger.parts() {
        narrowed.entry((part.span().start, part.span().end)).or_default().insert(part.input);
    }
    let sentences = narrowed.into_iter().filter_map(|((start, end), inputs)| {
        Some(format!("In {}, a message counts only {}.", files(view, &inputs), ends(view, &(start..end))?))
    });
    at_most(MAX_LISTED, sentences, "source", "the rules")
}

fn files(view: &View<'_>, inputs: &BTreeSet<usize>) -> String {
    if inputs.len() == view.review.ledger.inputs().len() {
        return "every file".into();
    }
    listed(inputs.iter().map(|&input| view.files[input].clone()), "and")
}

/// A sentence for each kind of sender, which names its files if there are several kinds.
fn senders(view: &View<'_>) -> Vec<String> {
    let mut kinds = BTreeMap::<_, BTreeSet<_>>::new();
    for part in view.review.ledger.parts() {
        let kind = match part.sender_kind {
            SenderKind::Id => "a sender is an id",
            SenderKind::None => "no sender is recorded, so each row counts as one",
            SenderKind::Phone | SenderKind::Unstated => "a sender is a phone number, however it is written",
        };
        kinds.entry(kind).or_default().insert(part.input);
    }
    let sentence = |(kind, inputs): (&&str, _)| match kinds.len() {
        1 => format!("{}.", capitalised(kind)),
        _ => format!("In {}, {kind}.", files(view, inputs)),
    };
    kinds.iter().map(sentence).collect()
}

fn choices(view: &View<'_>) -> Vec<String> {
    let choices = &view.review.rules.choices;
    let labels: Vec<_> = choices.labels().iter().map(|label| view.quote_label(label)).collect();
    let mut sentences = vec![format!("A vote is one of these texts: {}.", labels.join(", "))];
    for (choice, aliases) in choices.aliases().iter().enumerate().filter(|(_, aliases)| !aliases.is_empty()) {
        sentences.push(format!("A vote for {} may also be sent as {}.", view.name(choice), any_of(view, aliases)));
    }
    if !choices.keywords().is_empty() {
        sentences.push(format!("{} may stand before the answer.", any_of(view, choices.keywords())));
    }
    sentences
}

fn any_of(view: &View<'_>, texts: &[String]) -> String {
    listed(texts.iter().map(|text| view.quote_label(text)), "or")
}

fn matching(view: &View<'_>) -> &'static str {
    match view.review.rules.choices.matching() {
        Matching::Tidy => {
            "Capitals, extra spaces and punctuation at the ends make no difference. Extra words spoil a vote."
        }
        Matching::FirstWord => {
            "Capitals, extra spaces and punctuation at the ends make no difference, and more words may follow."
        }
        Matching::Exact => "Capitals make no difference. Extra words or punctuation spoil a vote.",
    }
}

fn caps(view: &View<'_>) -> String {
    let rules = view.review.rules;
    let caps =
        [rules.votes_per_sender, rules.votes_per_choice].map(|cap| cap.get().map(|cap| pluralize(figure(cap), "vote")));
    let cap = match caps {
        [Some(all), Some(each)] => format!("{all}, and at most {each} for any one choice"),
        [Some(all), None] => all,
        [None, Some(each)] => format!("{each} for each choice"),
        [None, None] => return "A sender may vote any number of times.".into(),
    };
    let kept = if rules.keep == Keep::Last { "latest" } else { "earliest" };
    let dimensions = listed(rules.cap_per.iter().map(|dimension| view.quote(&dimension.to_string())), "and");
    let afresh = if dimensions.is_empty() { String::new() } else { format!(", afresh for each {dimensions}") };
    format!("A sender has {cap}{afresh}. Where a sender sent more, the count keeps the {kept}.")
}

fn condition(view: &View<'_>, condition: &Condition) -> String {
    let files = files(view, &condition.inputs);
    let values = match &condition.values[..] {
        [value] if view.names_values(condition) => view.quote(value),
        [_] => "a value that is not shown".into(),
        values => format!("one of {} values that are not shown", figure(values.len())),
    };
    format!("In {files}, a row counts only if its {} is {values}.", view.quote(&condition.column))
}
