//! The errors that several formats share. Any other is built where it is found.

use std::fmt::Display;

use super::column::Column;
use crate::diagnostic::{Code, Diagnostic, Spot, escape, join_list, pluralize, quote};

/// How many columns or sheets a message lists at most.
pub(super) const MAX_LISTED: usize = 40;

/// `what`, such as "this workbook", cannot be read, for a `cause` that may quote the input.
pub(super) fn damaged(what: &str, cause: impl Display, spot: Spot) -> Diagnostic {
    Code::BrokenFile
        .at(spot)
        .with_message(format!("{what} is damaged or cut short"))
        .with_note(escape(cause.to_string().as_bytes()))
        .with_help("get a new copy of the file")
}

pub(super) fn no_table(message: impl Into<String>, spot: Spot) -> Diagnostic {
    let kinds = "a table is CSV, a workbook, JSON objects, or the XML of SMS Backup & Restore, perhaps in gzip or zip";
    Code::OtherFormat.at(spot).with_message(message).with_label("no table").with_note(kinds)
}

pub(super) fn not_utf8(spot: Spot) -> Diagnostic {
    Code::NotUtf8.at(spot).with_help("pass --encoding, such as --encoding windows-1256")
}

pub(super) fn row_too_long(spot: Spot) -> Diagnostic {
    Code::LineTooLong.at(spot).with_message("this row is too long")
}

pub(super) fn quoted_row_too_long(spot: Spot) -> Diagnostic {
    row_too_long(spot).with_help("look for a quote that is never closed")
}

pub(super) fn backslash_escape(spot: Spot) -> Diagnostic {
    Code::BackslashEscape
        .at(spot)
        .with_help("export the table again as standard CSV, with quotes doubled and no escape character")
}

/// The row at `spot` has so many `cells`, and the header has `width` of them.
pub(super) fn row_width(cells: usize, width: usize, header: &Spot, spot: Spot) -> Diagnostic {
    let (label, help) = if cells > width {
        ("one cell too many", "put a cell that holds the separator in quotes")
    } else {
        ("the row ends here", "remove the row if it is no data, and put a cell with a line break in quotes")
    };
    Code::RowWidth
        .at(spot)
        .with_message(format!("this row has {}, but the header has {width}", pluralize(cells, "cell")))
        .with_label(label)
        .with_related(header.clone(), "the header")
        .with_help(help)
}

/// No column with these `names` fits `wanted`, or several do. The option `flag` picks the column of the `noun`.
pub(super) fn column(
    wanted: &Column,
    fitting: &[usize],
    names: &[String],
    noun: &str,
    flag: &str,
    spot: Spot,
) -> Diagnostic {
    let describe = |index: usize| format!("{} {}", index + 1, quote(&names[index]));
    let (code, message) = match wanted {
        _ if fitting.len() > 1 => {
            let candidates = join_list(fitting.iter().copied().map(describe), "or", MAX_LISTED);
            (Code::AmbiguousColumn, format!("several columns could be the {noun}: {candidates}"))
        }
        Column::Named(name) => (Code::MissingColumn, format!("no column is named {}", quote(name))),
        Column::At(position) => (Code::MissingColumn, format!("there is no column {position}")),
        Column::Detect | Column::Absent => (Code::MissingColumn, format!("no column has a known name for the {noun}")),
    };
    let is_garbled = names.iter().any(|name| name.contains(char::REPLACEMENT_CHARACTER));
    let encoding = if is_garbled { ", or --encoding, since the header is not UTF-8" } else { "" };
    code.at(spot)
        .with_message(message)
        .with_note(format!("the columns are {}", join_list((0..names.len()).map(describe), "and", MAX_LISTED)))
        .with_help(format!("pass {flag} with a name or a position{encoding}"))
}

pub(super) fn row_above(header: &Spot, spot: Spot) -> Diagnostic {
    Code::RowAboveHeader
        .at(spot)
        .with_message("this row stands above the header")
        .with_label("a title, or data?")
        .with_note("data stands below the header")
        .with_related(header.clone(), "the header")
        .with_help("move the header to the top, or remove this row if it is a title")
}

pub(super) fn other_header(first: &Spot, spot: Spot) -> Diagnostic {
    Code::RepeatedHeader
        .at(spot)
        .with_related(first.clone(), "the first header")
        .with_help("give each export as a file of its own, and do not join them")
}
