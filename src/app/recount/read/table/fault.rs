//! What can be wrong with a table of messages, and the words for it.

use super::known::Role;
use crate::app::recount::fault::date_as_sender;
use crate::app::table::{Column, Header};
use crate::diagnostic::{Code, Diagnostic, Spot, pluralize, quote};

/// A column's index and name.
pub(super) type Named<'a> = (usize, &'a str);

/// A fault of an export, or a reason to doubt that it is read rightly.
pub(super) enum ExportFault<'a> {
    // Columns
    /// No column can have `role`, or several can.
    Column {
        role: Role,
        wanted: &'a Column,
        fitting: &'a [usize],
        header: &'a Header,
    },
    FilterColumn {
        wanted: &'a Column,
        fitting: &'a [usize],
        header: &'a Header,
    },
    SameColumn,
    Audit,
    /// The table has messages but no header. These columns seem to have these roles.
    NoHeader {
        table: &'a str,
        columns: &'a [(Role, usize)],
    },
    DatesAsSenders,

    // Columns without a role
    UnnamedTimes(Named<'a>),
    /// The times are the dates alone in column `date`.
    UnnamedClock {
        date: usize,
        clock: Named<'a>,
    },
    UnnamedDirections(Named<'a>),
    LateDirections(Named<'a>),
    /// A JSON key that the first objects lack has a `role`.
    LateKey {
        role: Role,
        name: &'a str,
    },
    UnreadHalves(&'a str),
    UnreadZones(&'a str),
    UnreadDirections(&'a str),
    NumbersBeside {
        rows: u64,
    },
    SentPart,

    // Rows
    UnknownDirection(&'a [u8]),
    /// Neither the sender nor the time can be read. The diagnostic is about the sender.
    NoMessage(Diagnostic),
    TotalOrId,
    NoMessages,
    NothingSelected,
    /// The column that holds numbers, if there is one.
    NamesOnly(Option<Named<'a>>),
    DoubtfulSenders(Option<Named<'a>>),

    // Times
    CoarseTimes,
    MixedDates {
        day_first: Spot,
    },
    AmbiguousDate,
}

impl ExportFault<'_> {
    /// The diagnostic for this fault at `spot`.
    #[allow(clippy::too_many_lines, reason = "all of the module's wording stands in one place")]
    pub fn at(self, spot: Spot) -> Diagnostic {
        let new = |code| Diagnostic::new(code, spot.clone());
        let directions = |message| new(Code::UnknownDirection).with_message(message).with_label("a direction");
        let unread = |name: &str, seems: &str| {
            new(Code::UnreadColumn)
                .with_message(format!("the column {} seems to {seems}, and is not read", quote(name)))
        };
        match self {
            Self::Column { role, wanted, fitting, header } => {
                let (noun, flag) = (role.noun(), role.flag());
                let fault = header.column_fault(wanted, fitting, noun, flag);
                let is_ragged = header.sample_rows().any(|row| row.len() != header.cells.len());
                let more = match role {
                    Role::Time if fitting.len() > 1 => "; twice if date and time stand apart",
                    _ if is_ragged && header.separator().is_some() => "; if this is a log, pass --pattern",
                    _ => "; `tallygram inspect` suggests the columns",
                };
                let help = format!("{}{more}", fault.help().unwrap_or_default());
                fault.with_help(help)
            }
            Self::FilterColumn { wanted, fitting, header } => header
                .column_fault(wanted, fitting, "one to filter by", "--where")
                .with_help("--where needs its column in every table; in a rules file, give it to one [[source]] alone"),
            Self::SameColumn => new(Code::AmbiguousColumn).with_message("sender and content are given the same column"),
            Self::Audit => new(Code::AuditAsInput).with_help("count the files that it was made from"),
            Self::NoHeader { table, columns } => {
                let options: Vec<_> = columns.iter().map(|(role, at)| format!("{} {}", role.flag(), at + 1)).collect();
                new(Code::MissingColumn)
                    .with_message(format!("`{table}` holds messages, but has no header"))
                    .with_label("a message")
                    .with_help(format!("pass {} to count them, or give it a header", options.join(" ")))
            }
            Self::DatesAsSenders => date_as_sender(spot).with_help("pass --phone-column with the column of senders"),

            Self::UnnamedTimes(column) => offering(new(Code::UnnamedTimes), Role::Time, column),
            Self::UnnamedClock { date, clock } => {
                offering(new(Code::UnnamedTimes), Role::Time, clock).with_help(format!(
                    "pass --time-column {} --time-column {} to join date and time, or the first alone",
                    date + 1,
                    clock.0 + 1
                ))
            }
            Self::UnnamedDirections(column) => offering(
                directions("a column holds directions, but its header does not say so"),
                Role::Direction,
                column,
            ),
            Self::LateDirections(column) => {
                offering(directions("a column holds directions, but not in its first rows"), Role::Direction, column)
            }
            Self::LateKey { role, name } => {
                let waive = format!("give every object that key, or pass {} none to ignore it", role.flag());
                let (code, help) = match role {
                    Role::Time => (Code::UnnamedTimes, &*waive),
                    Role::Direction => (Code::UnknownDirection, &*waive),
                    _ => (Code::RepeatedHeader, "give each export as a file of its own, and do not join them"),
                };
                let (name, noun) = (quote(name), role.noun());
                new(code)
                    .with_message(format!("the key {name} holds a {noun}, but the first objects do not have it"))
                    .with_help(help)
            }
            Self::UnreadHalves(name) => unread(name, "say AM or PM")
                .with_help("export the times with a 24-hour clock, or with AM and PM in their own cells"),
            Self::UnreadZones(name) => {
                unread(name, "hold time zones").with_help("pass --time-zone, or export the times with their offsets")
            }
            Self::UnreadDirections(name) => unread(name, "mark some messages as sent").with_help(
                "if it does, pass --where with the values that mean received; and pass --direction-column none",
            ),
            Self::NumbersBeside { rows } => new(Code::UnreadColumn)
                .with_message(format!(
                    "a phone number stands beside the table in {}, and is not read",
                    pluralize(rows, "row")
                ))
                .with_help("if these are more messages, move them below the others"),
            Self::SentPart => new(Code::UnknownDirection)
                .with_message("by its name this part holds messages that were sent, yet they count")
                .with_label("no column of directions")
                .with_help("pass --sheet with the sheet of received messages, or name only that file"),

            Self::UnknownDirection(cell) => new(Code::UnknownDirection)
                .with_message(format!("{} is not a known direction", quote(cell)))
                .with_note(
                    "received is inbound, incoming, in or received; not received is outbound, outgoing, out, sent or \
                     notification",
                )
                .with_help("correct the cell, or pass --direction-column with another column or none"),
            Self::NoMessage(sender) => sender.with_help(
                "this row has no time either; if it is no message, such as a further header row, pass --skip-invalid",
            ),
            Self::TotalOrId => new(Code::SetAside)
                .with_message("this row is taken for a total, but could be the vote of an account")
                .with_label("a total, or an id?")
                .with_note("a row that begins with such a word and has no time is no message")
                .with_help("if it is a total, remove it; if it is an account, give it another name"),
            Self::NoMessages => new(Code::NoMessages),
            Self::NothingSelected => new(Code::NoMessages)
                .with_message("--where lets no row of this table count")
                .with_label("the header")
                .with_note("a value must be the whole cell, in any case"),
            Self::NamesOnly(numbers) => new(Code::NamesOnly)
                .with_message("no sender in this table is a phone number")
                .with_help(other_column(numbers)),
            Self::DoubtfulSenders(numbers) => new(Code::DoubtfulSenders)
                .with_message("these senders may be the poll's own number, or a count of rows")
                .with_help(other_column(numbers)),

            Self::CoarseTimes => new(Code::CoarseTimes),
            Self::MixedDates { day_first } => new(Code::MixedDates)
                .with_label("the month is first here")
                .with_related(day_first, "the day is first here")
                .with_help("a spreadsheet may have swapped some of them; go back to the original export"),
            Self::AmbiguousDate => new(Code::AmbiguousDate).with_help("pass --time-format dmy or --time-format mdy"),
        }
    }
}

/// Offers to give `role` to a column that has none.
fn offering(fault: Diagnostic, role: Role, (index, name): Named<'_>) -> Diagnostic {
    let (flag, position) = (role.flag(), index + 1);
    fault
        .with_note(format!("it is column {position}, {}", quote(name)))
        .with_help(format!("pass {flag} {position} to use it, or {flag} none to ignore it"))
}

fn other_column(numbers: Option<Named<'_>>) -> String {
    match numbers {
        Some((index, name)) => {
            format!("column {0}, {1}, holds numbers: pass --phone-column {0}", index + 1, quote(name))
        }
        None => "pass --phone-column with a column of phone numbers".into(),
    }
}
