//! The rules of a count, in words.

use tallygram::poll::{Keep, Matching};

use super::phrase::{amount, listed, theirs_within};
use crate::cli::review::case::Case;

pub fn sentences(case: &Case) -> Vec<String> {
    let rules = &case.rules;
    let barred = (!rules.barred.is_empty())
        .then(|| format!("Messages from {} do not count.", amount(rules.barred.len() as u64, "barred number")));
    let overlap = rules
        .merge_overlap
        .then(|| "A message with the same time, sender and text as one in an earlier file counts once.".into());
    let mut sentences = vec![window(case)];
    sentences.extend(choices(case));
    sentences.extend([matching(case), caps(case), "A sender is a phone number, however it is written.".into()]);
    let invalid = rules.skip_invalid.then(|| "A message whose sender is not a valid number is set aside.".into());
    sentences.extend([invalid, barred, overlap].into_iter().flatten());
    sentences.extend(case.conditions.iter().cloned());
    sentences.push("The choice with the most votes wins. A tie has no winner.".into());
    sentences
}

fn window(case: &Case) -> String {
    let [from, until] = [case.rules.from, case.rules.until].map(|time| time.map(|time| case.clock.full(time)));
    match (from, until) {
        (Some(from), Some(until)) => format!("A message counts from {from}, and before {until}."),
        (Some(from), None) => format!("A message counts from {from}. No closing time is set."),
        (None, Some(until)) => format!("A message counts before {until}. No opening time is set."),
        (None, None) if case.ledger.is_timed() => "No opening or closing time is set.".into(),
        (None, None) => "The messages have no times, and are taken in the order of the files.".into(),
    }
}

fn quoted(text: &str) -> String {
    format!("“{}”", theirs_within(text, 40))
}

fn choices(case: &Case) -> Vec<String> {
    let choices = &case.rules.choices;
    let labels: Vec<_> = choices.labels().iter().map(|label| quoted(label)).collect();
    let aliases = (0..labels.len()).filter(|&choice| !choices.aliases()[choice].is_empty()).map(|choice| {
        format!("A vote for {} may also be sent as {}.", case.name(choice), either(&choices.aliases()[choice]))
    });
    let keywords = (!choices.keywords().is_empty())
        .then(|| format!("{} may stand before the answer.", either(choices.keywords())));
    [format!("A vote is one of these texts: {}.", labels.join(", "))]
        .into_iter()
        .chain(aliases)
        .chain(keywords)
        .collect()
}

fn either(texts: &[String]) -> String {
    listed(texts.iter().map(|text| quoted(text)), "or")
}

fn matching(case: &Case) -> String {
    match case.rules.choices.matching() {
        Matching::Tidy => {
            "Capitals, extra spaces and punctuation at the ends make no difference. Extra words spoil a vote."
        }
        Matching::FirstWord => {
            "Capitals, extra spaces and punctuation at the ends make no difference, and more words may follow."
        }
        _ => "Capitals make no difference. Extra words or punctuation spoil a vote.",
    }
    .into()
}

fn caps(case: &Case) -> String {
    let rules = &case.rules;
    let [all, each] =
        [rules.votes_per_sender, rules.votes_per_choice].map(|cap| cap.get().map(|cap| amount(cap.into(), "vote")));
    let cap = match (all, each) {
        (Some(all), Some(each)) => format!("{all}, and at most {each} for any one choice"),
        (Some(all), None) => all,
        (None, Some(each)) => format!("{each} for each choice"),
        (None, None) => return "A sender may vote any number of times.".into(),
    };
    let kept = if rules.keep == Keep::Last { "latest" } else { "earliest" };
    format!("A sender has {cap}. Where a sender sent more, the count keeps the {kept}.")
}
