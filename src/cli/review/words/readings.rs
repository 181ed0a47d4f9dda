//! Would another reading of the rules change the winner?

use tallygram::poll::{Keep, Matching};
use tallygram::review::{Change, Standing};

use super::phrase::{Answer, capitalised, figure};
use super::result::would_be;
use super::table::{Cell, Column, Note, Row, Table};
use crate::cli::review::case::Case;

pub const INTRODUCTION: &str =
    "Each line is a full recount with one rule changed. The flags repeat it with tallygram poll.";

pub fn answer(case: &Case) -> Answer {
    let readings = &case.review.readings;
    let changing: Vec<_> = readings.iter().filter(|reading| case.review.winner_changes(&reading.standing)).collect();
    let verb = |one, several| if changing.len() > 1 { several } else { one };
    let effect = if case.review.standing.winner().is_some() {
        verb("changes the winner", "change the winner")
    } else {
        verb("gives a winner", "give a winner")
    };
    let gist = match (changing.len(), readings.len()) {
        (_, 0) => "No other reading of the rules applies.".into(),
        (0, 1) => format!("No other reading of the rules that was tried {effect}."),
        (0, all) => format!("None of {all} other readings of the rules {effect}."),
        (_, 1) => format!("The one other reading of the rules {effect}."),
        (some, all) => format!("{some} of {all} other readings of the rules {effect}."),
    };
    let details = changing
        .iter()
        .map(|reading| format!("If {}, {}.", supposing(case, reading.change), would_be(case, &reading.standing)));
    Answer { topic: "Other readings", gist, details: details.collect(), is_notable: !changing.is_empty() }
}

pub fn table(case: &Case) -> Table {
    let readings = case.review.readings.iter().map(|reading| {
        let note = Some(Note::Flags(reading.change.to_string()));
        (Cell { text: capitalised(&format!("if {}", supposing(case, reading.change))), note }, &reading.standing)
    });
    compared(case, "Reading", readings.collect())
}

/// The true count above some that might have been, with the votes of the choices that matter.
pub fn compared(case: &Case, title: &str, others: Vec<(Cell, &Standing)>) -> Table {
    const LEADING: usize = 4;
    let standing = &case.review.standing;
    let wins = |choice| others.iter().any(|(_, other)| other.winner() == Some(choice));
    let ranking = standing.ranking().into_iter().enumerate();
    let shown: Vec<_> = ranking
        .filter(|&(place, choice)| place < LEADING || wins(choice))
        .map(|(_, choice)| choice)
        .take(LEADING + 2)
        .collect();

    let row = |(name, other): (Cell, &Standing)| {
        let is_marked = case.review.winner_changes(other);
        let (text, margin) = match other.winner() {
            Some(winner) => (case.short_name(winner), format!("by {}", figure(other.margin()))),
            None => ("None".into(), if other.total() == 0 { "no votes" } else { "a tie" }.into()),
        };
        let change = if other.winner().is_some() { "new winner" } else { "changed" };
        let note = if is_marked { Note::Alert(format!("{change}, {margin}")) } else { Note::Plain(margin) };
        let votes = shown.iter().map(|&choice| figure(other.votes_for(choice)).into());
        Row { is_marked, ..Row::of([name].into_iter().chain(votes).chain([Cell { text, note: Some(note) }])) }
    };
    let votes = shown
        .iter()
        .enumerate()
        .map(|(place, &choice)| Column { is_minor: place >= 2, ..Column::figures(case.short_name(choice)) });
    Table {
        columns: [Column::words(title)].into_iter().chain(votes).chain([Column::words("Winner")]).collect(),
        rows: [(String::from("As counted").into(), standing)].into_iter().chain(others).map(row).collect(),
    }
}

fn supposing(case: &Case, change: Change) -> &'static str {
    match change {
        Change::Matching(Matching::Exact) => "only exact texts counted",
        Change::Matching(Matching::Tidy) if case.rules.choices.matching() == Matching::FirstWord => {
            "extra words spoilt a vote"
        }
        Change::Matching(Matching::Tidy) => "stray punctuation were ignored",
        Change::Matching(Matching::FirstWord) => "more words could follow the answer",
        Change::OneVote => "each sender had one vote",
        Change::NoCap { .. } => "a sender's votes had no cap",
        Change::Keep(Keep::First) => "a sender's earliest votes counted",
        Change::Keep(Keep::Last) => "a sender's latest votes counted",
        Change::CloseEarlier(_) => "voting had closed a minute earlier",
        Change::CloseLater(_) => "voting had closed a minute later",
        Change::NobodyBarred => "nobody were barred",
        #[allow(unreachable_patterns, reason = "the library may add readings")]
        _ => "the rules were read otherwise",
    }
}
