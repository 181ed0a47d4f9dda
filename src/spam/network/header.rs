//! Tells a header from an edge, and finds the two ends of the edges in it.

use super::cells::{is_figure, is_integer};
use super::sample::{Sample, Separator};
use crate::records::{Column, fold};
use crate::spam::options::Options;

/// The names of the two ends that are known in any position. The first pair that is there counts.
const KNOWN: [[&str; 2]; 9] = [
    ["source", "target"],
    ["from", "to"],
    ["source", "destination"],
    ["src", "dst"],
    ["sender", "receiver"],
    ["sender", "recipient"],
    ["fromnodeid", "tonodeid"],
    ["node1", "node2"],
    ["person", "friend"],
];

/// Words that name a column more often than a person.
const ROLES: [&str; 30] = [
    "person",
    "friend",
    "user",
    "member",
    "name",
    "id",
    "node",
    "vertex",
    "v",
    "col",
    "column",
    "ego",
    "alter",
    "follower",
    "followee",
    "followed",
    "following",
    "contact",
    "parent",
    "child",
    "manager",
    "employee",
    "caller",
    "callee",
    "sender",
    "receiver",
    "recipient",
    "origin",
    "destination",
    "actor",
];

/// The columns that each end's name fits, if the row with these `names` is a known or a named header.
pub(super) fn ends(names: &[String], options: &Options) -> Option<[Vec<usize>; 2]> {
    let among = |name: &str| Column::Named(name.into()).among(names);
    let known = KNOWN.iter().map(|pair| pair.map(among)).find(|ends| ends.iter().all(|end| !end.is_empty()));
    let columns = [&options.source_column, &options.target_column];
    let by_name = || columns.iter().filter(|column| matches!(column, Column::Named(_)));
    if (known.is_none() && by_name().count() == 0) || by_name().any(|column| column.among(names).is_empty()) {
        return None;
    }
    let alone = |end: usize| KNOWN.iter().map(|pair| among(pair[end])).find(|found| !found.is_empty());
    Some([0, 1].map(|end| match columns[end] {
        Column::Detect => known.as_ref().map(|known| known[end].clone()).or_else(|| alone(end)).unwrap_or(vec![end]),
        Column::At(position) => vec![position.get() - 1],
        column => column.among(names),
    }))
}

/// What the first row is, where no known names show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FirstRow {
    Edge,
    /// Words above a column of figures, or `u` and `v`.
    Header,
    /// Three or more words, or two that could name columns, which nothing below bears out as people or as names of columns.
    Doubtful,
}

/// Judges the first row of `sample`, whose edges are in the columns `ends`.
pub(super) fn first_row(sample: &Sample, ends: [usize; 2]) -> FirstRow {
    let Some((first, below)) = sample.rows.split_first() else { return FirstRow::Edge };
    if first.iter().filter(|name| !name.is_empty()).take(2).map(|name| fold(name)).eq(["u", "v"]) {
        return FirstRow::Header;
    }
    let is_word = |cell: &String| !is_figure(cell.as_bytes());
    let labels = || ends.iter().filter_map(|&end| first.get(end));
    if below.is_empty() || labels().filter(|label| !label.is_empty() && is_word(label)).count() < 2 {
        return FirstRow::Edge;
    }
    // Joined files repeat their header.
    let below: Vec<_> = below.iter().filter(|row| *row != first).collect();
    let column = |at: usize| below.iter().filter_map(move |row| row.get(at)).filter(|cell| !cell.is_empty());
    let holds_figures = |at: usize| column(at).next().is_some() && !column(at).any(is_word);
    let holds_numbers = |&at: &usize| holds_figures(at) && !column(at).any(|cell| cell.contains(char::is_alphabetic));
    if ends.iter().all(holds_numbers) {
        return FirstRow::Header;
    }
    let names_one_end = first.iter().any(|name| KNOWN[..2].as_flattened().contains(&&*fold(name)));
    let are_roles =
        |end: &usize| first.get(*end).is_some_and(|name| is_role(name)) && !column(*end).any(|cell| is_role(cell));
    if first.len() == 2 && !below.is_empty() && ends.iter().all(are_roles) {
        return FirstRow::Doubtful;
    }
    if (first.len() < 3 && !names_one_end) || !first.iter().all(is_word) || below.is_empty() {
        return FirstRow::Edge;
    }
    let labels_recur = ends.iter().flat_map(|&end| column(end)).any(|cell| labels().any(|label| label == cell));
    let kind_recurs = || column(2).any(|cell| *cell == first[2]);
    match (labels_recur, (0..first.len()).any(holds_figures)) {
        (false, true) if first.len() > 2 => FirstRow::Header,
        (false, _) if names_one_end => FirstRow::Doubtful,
        (_, false) if first.len() > 2 && sample.separator != Separator::Space && !kind_recurs() => FirstRow::Doubtful,
        _ => FirstRow::Edge,
    }
}

/// Whether `name` is one of the [`ROLES`], perhaps as `user_id`, `Person A` or `V1`.
fn is_role(name: &str) -> bool {
    let name = fold(name);
    let mut endings = ROLES.iter().filter_map(|role| name.strip_prefix(role));
    endings.any(|ending| ["", "s", "id", "name", "a", "b", "1", "2", "id1", "id2", "1id", "2id"].contains(&ending))
}

/// The names of the columns, if the rows have a number before their cells and the header has no
/// name for it. R writes a table so, with the header in quotes.
pub(super) fn with_row_numbers(sample: &Sample) -> Option<Vec<String>> {
    let (names, below) = sample.rows.split_first()?;
    let is_numbered = |row: &Vec<String>| row.len() == names.len() + 1 && is_integer(row[0].as_bytes());
    let are_names = names.len() > 1 && !names.iter().any(|name| is_figure(name.as_bytes()));
    (are_names && !below.is_empty() && below.iter().all(is_numbered)).then(|| [&[String::new()], &names[..]].concat())
}
