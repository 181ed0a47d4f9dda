//! The particulars of what can be wrong with a table.

use super::Column;
use super::columns::Role;
use crate::diagnostic::{Code, Diagnostic, Spot, counted, quote};

/// How many columns a message lists at most.
const LISTED: usize = 40;

/// No column, or several (`fitting`), can have `role`.
pub(super) fn column(role: Role, wanted: &Column, fitting: &[usize], names: &[String], header: Spot) -> Diagnostic {
    let list = |columns: &mut dyn Iterator<Item = usize>| {
        columns.take(LISTED).map(|at| format!("{} {}", at + 1, quote(&names[at]))).collect::<Vec<_>>().join(", ")
    };
    let (noun, flag) = (role.noun(), role.flag());
    let (code, message) = match wanted {
        _ if fitting.len() > 1 => (
            Code::AmbiguousColumn,
            format!("several columns could be the {noun}: {}", list(&mut fitting.iter().copied())),
        ),
        Column::Named(name) => (Code::MissingColumn, format!("no column is named {}", quote(name))),
        Column::At(position) => (Code::MissingColumn, format!("there is no column {position}")),
        Column::Detect | Column::Absent => (Code::MissingColumn, format!("no column has a known name for the {noun}")),
    };
    let garbled = names.iter().any(|name| name.contains(char::REPLACEMENT_CHARACTER));
    let or = if garbled { ", or --encoding, since the header is not UTF-8" } else { "" };
    Diagnostic::new(code, header)
        .saying(message)
        .noting(format!("the columns are {}", list(&mut (0..names.len()))))
        .helping(format!("pass {flag} with a name or a position{or}"))
}

pub(super) fn same_column(header: Spot) -> Diagnostic {
    Diagnostic::new(Code::AmbiguousColumn, header).saying("sender and content are given the same column")
}

/// A column without a role turns out to hold times or directions.
pub(super) fn unnamed(role: Role, column: usize, name: &str, spot: Spot) -> Diagnostic {
    let (flag, position) = (role.flag(), column + 1);
    let fault = match role {
        Role::Time => Diagnostic::new(Code::UnnamedTimes, spot),
        _ => Diagnostic::new(Code::UnknownDirection, spot)
            .saying("a column holds directions, but not in its first rows")
            .labelled("a direction"),
    };
    fault
        .noting(format!("it is column {position}, {}", quote(name)))
        .helping(format!("pass {flag} {position} to use it, or {flag} none to ignore it"))
}

pub(super) fn unknown_direction(cell: &[u8], spot: Spot) -> Diagnostic {
    Diagnostic::new(Code::UnknownDirection, spot)
        .saying(format!("{} is not a known direction", quote(cell)))
        .noting("received is inbound, incoming, in or received; not received is outbound, outgoing, out, sent or notification")
        .advising("correct the cell, or pass --direction-column with another column or none")
}

pub(super) fn row_width(spot: Spot, cells: usize, width: usize, header: Spot) -> Diagnostic {
    let (label, help) = if cells > width {
        ("one cell too many", "put a cell that holds the separator in quotes")
    } else {
        ("the row ends here", "remove the row if it is no message, and put a cell with a line break in quotes")
    };
    Diagnostic::new(Code::RowWidth, spot)
        .saying(format!("this row has {}, but the header has {width}", counted(cells as u64, "cell")))
        .labelled(label)
        .relating(header, "the header")
        .advising(help)
}

pub(super) fn unclosed_quote(row: Spot) -> Diagnostic {
    Diagnostic::new(Code::BrokenQuote, row)
        .saying("the input ends inside a quoted cell")
        .labelled("a quote in this row is never closed")
}

pub(super) fn row_too_long(row: Spot) -> Diagnostic {
    Diagnostic::new(Code::LineTooLong, row)
        .saying("this row is too long")
        .advising("look for a quote that is never closed")
}

pub(super) fn names_set_aside(first: Spot, count: u64) -> Diagnostic {
    Diagnostic::new(Code::SetAside, first)
        .saying(format!("set aside {} whose sender is a name or is empty", counted(count, "message")))
}
