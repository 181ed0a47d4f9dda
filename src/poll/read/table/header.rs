//! What a table's header says of its rows.

use std::cmp::Reverse;

use super::fault;
use super::filter::{self, Test};
use super::find::is_whole_number;
use super::known::Role;
use super::roles::Roles;
use super::unused::Unused;
use crate::diagnostic::{Code, Diagnostic, Spot};
use crate::poll::fault::PollFault;
use crate::poll::layout::Layout;
use crate::poll::vote::Choices;
use crate::records::{self, Column, Row};
use crate::time::{Likeness, likeness};

/// How an audit file's header begins.
const AUDIT: [&str; 9] = ["poll", "file", "line", "time", "sender", "complete", "content", "choice", "fate"];

/// How to read a table's rows.
#[derive(Debug)]
pub(super) struct Header {
    pub spot: Spot,
    /// Its cells, up to the last that is not blank. Blank ones if the table has no header.
    pub names: Vec<String>,
    /// The rows above it, as they are written.
    pub titles: Vec<Vec<u8>>,
    pub first_line: u64,
    pub sender: usize,
    pub content: usize,
    /// The time's column; or the date's, and the clock's.
    pub time: Option<(usize, Option<usize>)>,
    pub direction: Option<usize>,
    /// Whether directions are Android's numbers.
    pub numbered_directions: bool,
    pub id: Option<usize>,
    /// The column that says what kind of address the sender is.
    pub scheme: Option<usize>,
    pub always_international: bool,
    pub tests: Vec<Test>,
    pub unused: Unused,
    /// Another column that holds phone numbers, and whether they differ, as senders do.
    pub numbers: Option<(usize, bool)>,
    /// Whether the senders' own column does, in the sample.
    pub has_whole_senders: bool,
}

impl Header {
    /// The header of a table whose senders and contents are in these columns.
    pub fn new(
        mut roles: Roles<'_>,
        [sender, content]: [usize; 2],
        layout: &Layout,
        choices: &Choices,
    ) -> Result<Self, Diagnostic> {
        if roles.shown.iter().take(AUDIT.len()).eq(AUDIT) {
            return Err(
                Diagnostic::new(Code::AuditAsInput, roles.spot).with_help("count the files that it was made from")
            );
        }
        let others = (0..roles.names.len()).filter(|at| ![sender, content].contains(at));
        let numbers =
            others.filter_map(|at| holds_numbers(&roles.below, at)).max_by_key(|&(at, differ)| (differ, Reverse(at)));
        roles.keep_messages(sender);
        let (time, direction, id) = (roles.time()?, roles.optional(Role::Direction)?, roles.optional(Role::Id)?);
        if sender == content {
            return Err(fault::same_column(roles.spot));
        }
        if let Some(first) = roles.below.first().filter(|_| holds_dates(&roles, sender)) {
            return Err(PollFault::DateAsSender
                .at(first.spot(sender))
                .with_help("pass --phone-column with the column of senders"));
        }
        let is_vote = |row: &Row<'_>| choices.vote(row.cell(content)).is_some();
        if let Some(message) = message_above(&roles.above, roles.shown.len(), sender, is_vote) {
            return Err(Diagnostic::new(Code::RowAboveHeader, message.whole()).with_related(roles.spot, "the header"));
        }

        let used = [Some(sender), Some(content), time.map(|time| time.0), time.and_then(|time| time.1), direction, id];
        let last_named = roles.names.iter().rposition(|name| roles.is_headless || !name.is_empty());
        let width = used.into_iter().chain([last_named]).flatten().max().unwrap_or(0) + 1;
        let has_whole_senders = roles.cells(sender).any(is_whole_number);
        let is_type = |at: usize| roles.is_headless || records::fold(&roles.names[at]) == "type";
        Ok(Self {
            names: roles.names[..width].to_vec(),
            titles: roles.above.iter().map(|row| row.text.to_vec()).collect(),
            first_line: roles.first_line,
            sender,
            content,
            time,
            direction,
            numbered_directions: direction.is_some_and(is_type)
                && (roles.has_trait("numbered directions") || layout.columns.direction != Column::Detect),
            id,
            scheme: roles.scheme(sender),
            always_international: roles.is_exports_own(sender) && roles.has_trait("international"),
            tests: filter::tests(&layout.filters, &roles)?,
            unused: Unused::new(&roles, &used, time, direction.is_some())?,
            numbers,
            has_whole_senders,
            spot: roles.spot,
        })
    }
}

/// Whether most of a column is dates, and none of it digits that are as likely a number.
fn holds_dates(roles: &Roles<'_>, column: usize) -> bool {
    let is_like_number =
        |cell: &[u8]| !cell.contains(&b' ') && (cell.iter().all(u8::is_ascii_digit) || is_whole_number(cell));
    (roles.holds(column, Likeness::Date) || roles.holds(column, Likeness::DateAndTime))
        && !roles.cells(column).any(is_like_number)
}

/// The column, if most of it holds phone numbers, and whether they differ.
fn holds_numbers(rows: &[Row<'_>], column: usize) -> Option<(usize, bool)> {
    let is_number = |cell: &&[u8]| is_whole_number(cell) && likeness(cell) == Likeness::Other;
    let numbers: Vec<_> = rows.iter().map(|row| row.cell(column)).filter(is_number).collect();
    (2 * numbers.len() > rows.len()).then(|| (column, numbers.iter().any(|number| *number != numbers[0])))
}

/// A row above the header that is no title. One title may well give the show's own number.
fn message_above<'a>(
    above: &'a [Row<'a>],
    width: usize,
    sender: usize,
    is_vote: impl Fn(&Row<'_>) -> bool,
) -> Option<&'a Row<'a>> {
    let fits = |row: &&Row<'_>| (row.len() >= width || is_vote(row)) && is_whole_number(row.cell(sender));
    let has_number = |row: &&Row<'_>| {
        (0..row.len()).flat_map(|at| row.cell(at).split(|byte| b",;\t\"".contains(byte))).any(is_whole_number)
    };
    above.iter().find(fits).or_else(|| above.iter().filter(has_number).nth(1))
}
