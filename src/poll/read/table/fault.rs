//! The particulars of what can be wrong with a table of messages.

use super::known::Role;
use crate::diagnostic::{Code, Diagnostic, Spot, quote};
use crate::records::Column;

/// How many columns a message lists at most.
const LISTED: usize = 40;

/// No column, or several (`fitting`), can have `role`.
pub(super) fn column(role: Role, wanted: &Column, fitting: &[usize], names: &[String], header: &Spot) -> Diagnostic {
    let garbled = names.iter().any(|name| name.contains(char::REPLACEMENT_CHARACTER));
    let or = if garbled { ", or --encoding, since the header is not UTF-8" } else { "" };
    let twice = if role == Role::Time && fitting.len() > 1 { "; twice if date and time stand apart" } else { "" };
    unfit(role.noun(), wanted, fitting, names, header)
        .with_optional_help(format!("pass {} with a name or a position{twice}{or}", role.flag()))
}

/// The same for the column of a filter.
pub(super) fn filter(wanted: &Column, fitting: &[usize], names: &[String], header: &Spot) -> Diagnostic {
    unfit("one to filter by", wanted, fitting, names, header)
        .with_help("--where needs its column in every table; in a rules file, give it to one [[source]] alone")
}

fn unfit(noun: &str, wanted: &Column, fitting: &[usize], names: &[String], header: &Spot) -> Diagnostic {
    let list = |columns: &mut dyn Iterator<Item = usize>| {
        columns.take(LISTED).map(|at| format!("{} {}", at + 1, quote(&names[at]))).collect::<Vec<_>>().join(", ")
    };
    let (code, message) = match wanted {
        _ if fitting.len() > 1 => (
            Code::AmbiguousColumn,
            format!("several columns could be the {noun}: {}", list(&mut fitting.iter().copied())),
        ),
        Column::Named(name) => (Code::MissingColumn, format!("no column is named {}", quote(name))),
        Column::At(position) => (Code::MissingColumn, format!("there is no column {position}")),
        Column::Detect | Column::Absent => (Code::MissingColumn, format!("no column has a known name for the {noun}")),
    };
    Diagnostic::new(code, header.clone())
        .with_message(message)
        .with_note(format!("the columns are {}", list(&mut (0..names.len()))))
}

pub(super) fn same_column(header: Spot) -> Diagnostic {
    Diagnostic::new(Code::AmbiguousColumn, header).with_message("sender and content are given the same column")
}

pub(super) fn unnamed_times(column: usize, name: &str, spot: Spot) -> Diagnostic {
    unnamed(Diagnostic::new(Code::UnnamedTimes, spot), Role::Time, column, name)
}

/// The times are dates alone, and their clock stands in a column that has no role.
pub(super) fn unnamed_clock(date: usize, column: usize, name: &str, spot: Spot) -> Diagnostic {
    let (date, clock) = (date + 1, column + 1);
    unnamed_times(column, name, spot).with_optional_help(format!(
        "pass --time-column {date} --time-column {clock} to join date and time, or the first alone"
    ))
}

pub(super) fn unnamed_directions(column: usize, name: &str, spot: Spot, throughout: bool) -> Diagnostic {
    let message = if throughout {
        "a column holds directions, but its header does not say so"
    } else {
        "a column holds directions, but not in its first rows"
    };
    let fault = Diagnostic::new(Code::UnknownDirection, spot).with_message(message).with_label("a direction");
    unnamed(fault, Role::Direction, column, name)
}

fn unnamed(fault: Diagnostic, role: Role, column: usize, name: &str) -> Diagnostic {
    let (flag, position) = (role.flag(), column + 1);
    fault
        .with_note(format!("it is column {position}, {}", quote(name)))
        .with_optional_help(format!("pass {flag} {position} to use it, or {flag} none to ignore it"))
}

pub(super) fn late_key(role: Role, name: &str, spot: Spot) -> Diagnostic {
    let code = match role {
        Role::Time => Code::UnnamedTimes,
        Role::Direction => Code::UnknownDirection,
        _ => Code::RepeatedHeader,
    };
    Diagnostic::new(code, spot)
        .with_message(format!("the key {} holds a {}, but the first objects do not have it", quote(name), role.noun()))
        .with_optional_help(match role {
            Role::Time | Role::Direction => {
                format!("give every object that key, or pass {} none to ignore it", role.flag())
            }
            _ => "give each export as a file of its own, and do not join them".into(),
        })
}

pub(super) fn unknown_direction(cell: &[u8], spot: Spot) -> Diagnostic {
    Diagnostic::new(Code::UnknownDirection, spot)
        .with_message(format!("{} is not a known direction", quote(cell)))
        .with_note("received is inbound, incoming, in or received; not received is outbound, outgoing, out, sent or notification")
        .with_help("correct the cell, or pass --direction-column with another column or none")
}

/// No sender of a table is a number. `likely` is a column that holds some, with its name.
pub(super) fn names_only(first: Spot, likely: Option<(usize, &str)>) -> Diagnostic {
    Diagnostic::new(Code::NamesOnly, first)
        .with_message("no sender in this table is a phone number")
        .with_optional_help(other_column(likely))
}

/// The senders are one number, or all short, and `likely` holds whole numbers that differ.
pub(super) fn doubtful_senders(first: Spot, likely: Option<(usize, &str)>) -> Diagnostic {
    Diagnostic::new(Code::DoubtfulSenders, first)
        .with_message("these senders may be the poll's own number, or a count of rows")
        .with_optional_help(other_column(likely))
}

fn other_column(likely: Option<(usize, &str)>) -> String {
    match likely {
        Some((column, name)) => {
            format!("column {0}, {1}, holds numbers: pass --phone-column {0}", column + 1, quote(name))
        }
        None => "pass --phone-column with a column of phone numbers".into(),
    }
}

/// A column without a role `seems` to bear on the count.
pub(super) fn unread(name: &str, seems: &str, help: &str, spot: Spot) -> Diagnostic {
    Diagnostic::new(Code::UnreadColumn, spot)
        .with_message(format!("the column {} seems to {seems}, and is not read", quote(name)))
        .with_help(help)
}

/// A sheet or member is called `Sent`, or the like.
pub(super) fn sent_part(header: Spot) -> Diagnostic {
    Diagnostic::new(Code::UnknownDirection, header)
        .with_message("by its name this part holds messages that were sent, yet they count")
        .with_label("no column of directions")
        .with_help("pass --sheet with the sheet of received messages, or name only that file")
}
