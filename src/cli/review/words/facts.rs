//! Where the messages went, and the facts that carry no verdict.

use super::phrase::{capitalised, figure};
use super::table::{Bar, Cell, Note, Row, Table};
use super::view::View;
use crate::app::recount::Fate;
use crate::app::review::facts::PartFates;
use crate::app::review::standing::Share;
use crate::cli::review::audience::Audience;
use crate::diagnostic::pluralize;

pub const INTRODUCTION: &str = "These carry no verdict: honest votes have bursts, keen fans and odd texts too.";

/// A fate in a few words, and what it means.
fn describe(fate: Fate) -> (&'static str, &'static str) {
    match fate {
        Fate::Counted => ("counted", "a vote"),
        Fate::Repeat => ("over the cap", "the sender's other votes count instead"),
        Fate::InvalidContent => ("naming no choice", "the text is not a vote"),
        Fate::Barred => ("barred", "the sender is on the barred list"),
        Fate::NotOnRoll => ("not on the roll", "the sender may not vote"),
        Fate::InvalidSender => ("without a usable sender", "the sender is blank or not a phone number"),
        Fate::OutsideWindow => ("outside the window", "it came while voting was closed"),
        Fate::Duplicate => ("duplicate", "a second copy of one message"),
        Fate::Filtered => ("filtered out", "the rules leave out such rows"),
        Fate::NotReceived => ("not received", "the show sent it, or it never arrived"),
    }
}

/// The fates that some message met, beginning with the votes.
fn met(messages: impl Fn(Fate) -> u64) -> Vec<Fate> {
    Fate::TRIED.iter().rev().copied().filter(|&fate| fate == Fate::Counted || messages(fate) > 0).collect()
}

/// `12 over the cap`, and so on for each fate but the votes.
pub fn uncounted(messages: impl Fn(Fate) -> u64) -> impl Iterator<Item = String> {
    let fates = met(&messages).into_iter().filter(|&fate| fate != Fate::Counted);
    fates.map(move |fate| format!("{}\u{A0}{}", figure(messages(fate)), describe(fate).0))
}

pub fn messages(view: &View<'_>) -> String {
    let outcome = &view.review.outcome;
    format!(
        "Of {} read, {} counted. {} took part.",
        pluralize(figure(outcome.total()), "message"),
        figure(outcome.messages(Fate::Counted)),
        pluralize(figure(outcome.participants()), "sender")
    )
}

pub fn fates(view: &View<'_>) -> Table {
    let outcome = &view.review.outcome;
    let row = |fate: Fate| {
        let (name, meaning) = describe(fate);
        let share = Share::of(outcome.messages(fate), outcome.total());
        let name = Cell::with_note(capitalised(name), Note::Plain(meaning.into()));
        let row = Row::new(name, [figure(outcome.messages(fate)), share.to_string()]);
        Row { is_highlighted: fate == Fate::Counted, bar: Some(Bar { length: share, mark: None }), ..row }
    };
    Table::new("Fate", ["Messages", "Share"], met(|fate| outcome.messages(fate)).into_iter().map(row))
}

/// A row that says what became of some messages.
fn fates_row(name: String, messages: impl Fn(Fate) -> u64 + Copy) -> Row {
    let total = Fate::ALL.iter().copied().map(messages).sum();
    let uncounted: Vec<_> = uncounted(messages).collect();
    let name =
        if uncounted.is_empty() { name.into() } else { Cell::with_note(name, Note::Plain(uncounted.join(", "))) };
    let share = Note::Plain(Share::of(messages(Fate::Counted), total).to_string());
    Row::new(name, [figure(total).into(), Cell::with_note(figure(messages(Fate::Counted)), share)])
}

/// The fates of the messages that name each choice, unless they were all counted.
pub fn fates_by_choice(view: &View<'_>) -> Option<Table> {
    let outcome = &view.review.outcome;
    let row = |choice: usize| fates_row(view.labels[choice].clone(), |fate| outcome.messages_for(choice, fate));
    let table = Table::new("Choice", ["Messages", "Counted"], view.review.standing.ranking().into_iter().map(row));
    if table.rows.iter().any(|row| row.cells[0].note.is_some()) { Some(table) } else { None }
}

/// The fates of each file or sheet, if there are several. Past fifty, the rest share a row.
pub fn fates_by_source(view: &View<'_>) -> Option<Table> {
    const MAX_ROWS: usize = 50;
    let row = |name, parts: &[PartFates]| fates_row(name, |fate| parts.iter().map(|part| part[fate as usize]).sum());
    let parts = &view.review.facts.parts;
    if parts.len() <= 1 {
        return None;
    }
    let (named, rest) = parts.split_at(if parts.len() > MAX_ROWS { MAX_ROWS - 1 } else { parts.len() });
    let mut rows: Vec<_> = view.parts.iter().zip(named).map(|(name, part)| row(name.clone(), &[*part])).collect();
    if !rest.is_empty() {
        rows.push(row(pluralize(figure(rest.len()), "other source"), rest));
    }
    Some(Table::new("Source", ["Messages", "Counted"], rows))
}

/// Each choice's voters. If each has one vote for it, that would only repeat the result, and there is no table.
pub fn support(view: &View<'_>) -> Option<Table> {
    let all = &view.review.facts.support;
    if all.iter().all(|support| support.votes <= support.voters) {
        return None;
    }
    let mut columns = vec!["Voters", "Votes each", "At the cap"];
    if view.review.rules.votes_per_sender.get().is_none() && view.review.rules.votes_per_choice.get().is_none() {
        columns.pop();
    }
    let row = |choice: usize| {
        let support = all[choice];
        let (mean, at_cap) = match support.voters {
            0 => ("–".into(), "–".into()),
            voters => (format!("{:.2}", support.votes_per_voter()), Share::of(support.at_cap, voters).to_string()),
        };
        Row::new(view.labels[choice].clone(), [figure(support.voters), mean, at_cap].into_iter().take(columns.len()))
    };
    Some(Table::new("Choice", columns.clone(), view.review.standing.ranking().into_iter().map(row)))
}

/// The busiest minute beside a usual one, if it stands out at all.
pub fn busiest_minute(view: &View<'_>) -> Option<String> {
    let peak = view.review.facts.peak.filter(|peak| peak.messages > peak.median)?;
    Some(format!(
        "The busiest minute began at {} and had {}. Of those with any, a typical one had {}.",
        view.clock.zoned(peak.start),
        pluralize(figure(peak.messages), "message"),
        figure(peak.median)
    ))
}

/// The commonest texts that name no choice, if the audience may see any.
pub fn texts(view: &View<'_>) -> Option<Table> {
    const TEXT_COLUMNS: usize = 70;
    let mut texts: Vec<_> = view.review.facts.texts.iter().collect();
    texts.retain(|text| view.may_quote(text.senders));
    if texts.is_empty() {
        return None;
    }
    let rows = texts.iter().map(|text| {
        let shown =
            if text.masked.is_empty() { "(empty)".into() } else { view.audience.show(&text.masked, TEXT_COLUMNS) };
        Row::new(shown, [text.senders, text.messages].map(figure))
    });
    let mut table = Table::new("Text", ["Senders", "Messages"], rows);
    if view.audience == Audience::Public {
        table.notes.push("A text is shown only if five or more senders sent it.".into());
    }
    if texts.iter().any(|text| text.masked.contains('#')) {
        table.notes.push("Digits are masked with #.".into());
    }
    Some(table)
}
