//! What a table's header says of its rows.

use super::fault;
use super::find::{self, Candidate, has_three_digits, is_whole_number};
use super::known::{Names, Role};
use super::roles::Roles;
use super::unused::Unused;
use crate::diagnostic::{Code, Diagnostic, Spot};
use crate::poll::layout::Layout;
use crate::poll::read::lines::date_as_sender;
use crate::poll::vote::{Choices, fold};
use crate::records::{self, Column, Row};
use crate::time::Likeness;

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
}

/// A row counts only if a column has one of these folded values; or only if it has none.
#[derive(Debug)]
pub(super) struct Test {
    pub column: usize,
    pub values: Vec<String>,
    pub wanted: bool,
}

impl Header {
    /// The header that `candidate` is. The inner error says that it is none of messages.
    pub fn new(
        candidate: Candidate<'_>,
        layout: &Layout,
        choices: &Choices,
    ) -> Result<Result<Self, Diagnostic>, Diagnostic> {
        let Candidate { sample, index, row, .. } = candidate;
        let (shown, spot, columns) = (row.names(), row.whole(), &layout.columns);
        if shown.len() >= AUDIT.len() && shown.iter().zip(AUDIT).all(|(name, audit)| name == audit) {
            return Err(Diagnostic::new(Code::AuditAsInput, spot).advising("count the files that it was made from"));
        }
        let headless = !sample.is_keyed() && find::is_message(&row, columns);
        let mut names = if headless { vec![String::new(); shown.len()] } else { shown.clone() };
        let (above, below) = sample.rows.split_at(index);
        let mut below: Vec<_> = below[usize::from(!headless)..].iter().map(|row| row.row()).collect();
        let known = Names::new(&names);
        let roles =
            Roles { columns, names: &names, export: known.export(), known, below: &[], shown: &shown, spot: &spot };
        let (sender, content) =
            match roles.required(Role::Sender).and_then(|sender| Ok((sender, roles.required(Role::Content)?))) {
                Err(fault) if fault.code() == Code::MissingColumn => return Ok(Err(fault)),
                found => found?,
            };
        let numbers = (0..names.len())
            .filter(|&at| at != sender && at != content)
            .filter_map(|at| holds_numbers(&below, at))
            .max_by_key(|&(at, differ)| (differ, std::cmp::Reverse(at)));
        // Totals, remarks and a header that comes again say nothing of the columns.
        if below.iter().any(|row| has_three_digits(row.cell(sender))) {
            below.retain(|row| has_three_digits(row.cell(sender)));
        }
        let roles = Roles { below: &below, ..roles };
        let (time, direction, id) = (roles.time()?, roles.optional(Role::Direction)?, roles.optional(Role::Id)?);
        if sender == content {
            return Err(fault::same_column(spot));
        }
        let is_date = |likeness| {
            roles.holds(sender, likeness)
                && roles
                    .cells(sender)
                    .all(|cell| !cell.iter().all(u8::is_ascii_digit) && !is_whole_number(cell) || cell.contains(&b' '))
        };
        if let Some(first) = below.first().filter(|_| is_date(Likeness::Date) || is_date(Likeness::DateAndTime)) {
            return Err(date_as_sender(first.spot(sender)).advising("pass --phone-column with the column of senders"));
        }
        let above: Vec<_> = above.iter().map(|row| row.row()).collect();
        if let Some(message) =
            message_above(&above, shown.len(), sender, |row| choices.vote(row.cell(content)).is_some())
        {
            return Err(Diagnostic::new(Code::RowAboveHeader, message.whole()).relating(spot, "the header"));
        }

        let column = |name: &str| Column::Named(name.into()).among(&names).first().copied();
        let is_own_sender = roles.export.is_some_and(|export| roles.known.in_export(export, Role::Sender) == [sender]);
        let scheme = roles.export.filter(|_| is_own_sender).and_then(|export| export.traits("scheme").find_map(column));
        let scheme = scheme.or_else(|| column("URN Scheme").filter(|_| column("URN Value") == Some(sender)));
        let tests = tests(layout, &roles)?;
        let used = [Some(sender), Some(content), time.map(|time| time.0), time.and_then(|time| time.1), direction, id];
        let unused = Unused::new(&roles, &used, time, direction.is_some())?;
        let always_international = is_own_sender && roles.has_trait("international");
        let numbered_directions = direction
            .is_some_and(|at| records::fold(&names[at]) == "type" || names[at].is_empty())
            && (roles.has_trait("numbered directions") || columns.direction != Column::Detect);

        let last_named = names.iter().rposition(|name| headless || !name.is_empty());
        names.truncate(used.into_iter().chain([last_named]).flatten().max().unwrap_or(0) + 1);
        Ok(Ok(Self {
            spot,
            names,
            titles: above.iter().map(|row| row.text.to_vec()).collect(),
            first_line: if headless { row.line } else { sample.below(&row) },
            sender,
            content,
            time,
            direction,
            numbered_directions,
            id,
            scheme,
            always_international,
            tests,
            unused,
            numbers,
        }))
    }
}

/// The user's filters, and the product's own.
fn tests(layout: &Layout, roles: &Roles<'_>) -> Result<Vec<Test>, Diagnostic> {
    let mut tests = Vec::<Test>::new();
    for filter in &layout.filters {
        let Ok(wanted) = filter.column().parse::<Column>();
        let fitting = wanted.among(roles.names);
        let [column] = fitting[..] else { return Err(fault::filter(&wanted, &fitting, roles.shown, roles.spot)) };
        let values = filter.values().iter().map(|value| fold(value));
        match tests.iter_mut().find(|test| test.column == column) {
            Some(test) => test.values.extend(values),
            None => tests.push(Test { column, values: values.collect(), wanted: true }),
        }
    }
    for (name, values) in
        roles.export.into_iter().flat_map(|export| export.traits("drop")).filter_map(|one| one.split_once('='))
    {
        // What the user says of a column goes before.
        let mut free = Column::Named(name.into()).among(roles.names);
        free.retain(|&column| tests.iter().all(|test| test.column != column));
        tests.extend(free.into_iter().map(|column| Test {
            column,
            values: values.split(',').map(String::from).collect(),
            wanted: false,
        }));
    }
    Ok(tests)
}

/// The column, if most of it holds phone numbers, and whether they differ.
fn holds_numbers(rows: &[Row<'_>], column: usize) -> Option<(usize, bool)> {
    let is_number = |cell: &&[u8]| is_whole_number(cell) && crate::time::likeness(cell) == Likeness::Other;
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
