//! Where the messages went, and the facts that carry no verdict.

use std::cmp::Reverse;

use tallygram::poll::Fate;
use tallygram::review::Share;
use tallygram::review::facts::UncountedText;

use super::phrase::{amount, capitalised, figure, theirs_within};
use super::table::{Bar, Cell, Column, Note, Row, Table};
use crate::cli::review::case::Case;

pub const INTRODUCTION: &str = "These carry no verdict: honest votes have bursts, keen fans and odd texts too.";

/// A fate in a few words, and what it means.
pub fn fate(fate: Fate) -> (&'static str, &'static str) {
    match fate {
        Fate::Counted => ("counted", "a vote"),
        Fate::Repeat => ("over the cap", "the sender's votes were used up"),
        Fate::InvalidContent => ("naming no choice", "the text is not a vote"),
        Fate::Barred => ("barred", "the sender is on the barred list"),
        Fate::InvalidSender => ("without a number", "the sender is not a phone number"),
        Fate::OutsideWindow => ("outside the window", "it came before voting opened or after it closed"),
        Fate::Duplicate => ("duplicate", "a second copy of one message"),
        Fate::Filtered => ("filtered out", "the rules leave out such rows"),
        Fate::NotReceived => ("not received", "the show sent it, or it never arrived"),
        #[allow(unreachable_patterns, reason = "the library may add fates")]
        _ => (fate.name(), ""),
    }
}

pub fn messages(case: &Case) -> String {
    let outcome = &case.review.outcome;
    let (messages, senders) = (amount(outcome.total(), "message"), amount(outcome.participants(), "sender"));
    format!("Of {messages} read, {} counted. {senders} took part.", figure(outcome.messages(Fate::Counted)))
}

/// The fates that some message met.
pub fn fates(case: &Case) -> Table {
    let outcome = &case.review.outcome;
    let row = |&met: &Fate| {
        let ((name, meaning), messages) = (fate(met), outcome.messages(met));
        let share = Share::of(messages, outcome.total());
        let name = Cell { text: capitalised(name), note: Some(Note::Plain(meaning.into())) };
        let row = Row::of([name, figure(messages).into(), share.to_string().into()]);
        Row { is_marked: met == Fate::Counted, bar: Some(Bar { length: share, mark: None }), ..row }
    };
    Table {
        columns: vec![Column::words("Fate"), Column::figures("Messages"), Column::figures("Share")],
        rows: Fate::TRIED
            .iter()
            .rev()
            .filter(|&&met| met == Fate::Counted || outcome.messages(met) > 0)
            .map(row)
            .collect(),
    }
}

/// Each choice's voters.
pub fn support(case: &Case) -> Table {
    let is_capped = case.rules.votes_per_sender.get().or(case.rules.votes_per_choice.get()).is_some();
    let row = |choice: usize| {
        let support = case.review.facts.support[choice];
        let at_cap = is_capped.then(|| Share::of(support.at_cap, support.voters).to_string());
        let figures = [Some(format!("{:.2}", support.votes_per_voter())), at_cap].into_iter().flatten();
        let figures = figures.map(|figure| if support.voters == 0 { "–".into() } else { figure });
        Row::of([case.name(choice), figure(support.voters)].into_iter().chain(figures))
    };
    let mut columns = vec![Column::words("Choice"), Column::figures("Voters"), Column::figures("Votes each")];
    columns.extend(is_capped.then(|| Column::figures("At the cap")));
    Table { columns, rows: case.review.standing.ranking().into_iter().map(row).collect() }
}

/// The busiest minute beside a usual one.
pub fn traffic(case: &Case) -> Option<String> {
    let minutes = &case.review.facts.minutes;
    let busiest = minutes.iter().min_by_key(|minute| Reverse(minute.messages))?;
    let mut counts: Vec<_> = minutes.iter().map(|minute| minute.messages).collect();
    let median = *counts.select_nth_unstable((minutes.len() - 1) / 2).1;
    Some(format!(
        "The busiest minute began at {} and had {}. Of those with any, a typical one had {}.",
        case.clock.zoned(busiest.start),
        amount(busiest.messages, "message"),
        figure(median)
    ))
}

/// What the masks mean, if `texts` have any.
pub fn masking(texts: &Table) -> &'static str {
    if texts.rows.iter().any(|row| row.cells[0].text.contains('#')) { "Digits are masked with #." } else { "" }
}

/// The commonest uncounted texts that at least so many `senders` sent, if there are any.
pub fn texts(case: &Case, senders: u64) -> Option<Table> {
    let row = |text: &UncountedText| {
        let shown = if text.masked.is_empty() { "(empty)".into() } else { theirs_within(&text.masked, 70) };
        Row::of([shown, figure(text.senders), figure(text.messages)])
    };
    let rows: Vec<_> = case.review.facts.texts.iter().filter(|text| text.senders >= senders).map(row).collect();
    let columns = vec![Column::words("Text"), Column::figures("Senders"), Column::figures("Messages")];
    (!rows.is_empty()).then_some(Table { columns, rows })
}
