//! Which column of a table has which role: by the user's option, by a product's layout, or by a known name.

use std::ops::RangeInclusive;

use super::known::{Export, Names, Role, words};
use crate::app::recount::layout::{Columns, Filter, Layout};
use crate::app::recount::sender::SenderKind;
use crate::app::recount::vote::fold;
use crate::app::table::{self, CellKind, Column, ColumnKind, Head, Header, Keys, Profile, Wanted};
use crate::app::time::{Likeness, Zone};
use crate::diagnostic::{Code, Diagnostic};

/// How the header of an audit file begins.
const AUDIT: [&str; 9] = ["poll", "file", "line", "time", "sender", "complete", "content", "choice", "fate"];

/// The header of a table of messages, which names the sender and the content.
pub(crate) fn find_header(head: &Head, layout: &Layout) -> Header {
    let has_senders = layout.sender_kind != SenderKind::None;
    let columns = [if has_senders { &layout.columns.sender } else { &Column::Detect }, &layout.columns.content];
    let is_header = |cells: &[String]| {
        let has = |role: Role| match role.given_in(&layout.columns) {
            Column::Detect => !Names::new(cells).known(role).is_empty(),
            // The other column's name shows the header, so this one may have none.
            Column::At(_) if has_senders => true,
            given => given.find_in(cells).iter().any(|&index| !cells[index].is_empty()),
        };
        !matches!(columns, [Column::At(_), Column::At(_)]) && (!has_senders || has(Role::Sender)) && has(Role::Content)
    };
    let keys = if layout.sender_kind.is_phone() { Keys::Numbers } else { Keys::Labels };
    let mut header = Header::find(head, Wanted { columns: &columns, is_header: &is_header, keys });
    let given = Role::ALL.iter().map(|role| role.given_in(&layout.columns)).chain([&layout.columns.clock]);
    header.widen(given.filter_map(Column::index).max().map_or(0, |last| last + 1));
    // Above ids, which can be any word, one known name is enough to show a header.
    let known = Names::new(&header.cells);
    header.is_written |= keys == Keys::Labels
        && (!matches!(columns, [Column::At(_), Column::At(_)])
            || Role::ALL.iter().any(|&role| !known.known(role).is_empty()));
    header
}

/// Where a table's rows have the parts of a message.
#[derive(Debug)]
pub(super) struct MessageColumns {
    /// How many cells a row may have.
    pub widths: RangeInclusive<usize>,
    /// If the table has no senders, this is the column of contents.
    pub sender: usize,
    pub content: usize,
    /// The columns whose cells, joined, are the time.
    pub time: Vec<usize>,
    /// UTC, if the name of such a column says so, as `Time (UTC)` does and `Time (UTC+2)` does not.
    pub zone: Option<Zone>,
    pub direction: Option<usize>,
    /// Whether directions are Android's numbers.
    pub numbered_directions: bool,
    pub id: Option<usize>,
    /// The column that says what kind of address the sender is.
    pub scheme: Option<usize>,
    pub always_international: bool,
    pub filters: Vec<ColumnFilter>,
}

/// A row counts only if a column has one of these folded values; or only if it has none.
#[derive(Debug)]
pub(super) struct ColumnFilter {
    pub column: usize,
    values: Vec<String>,
    wanted: bool,
}

impl ColumnFilter {
    pub fn passes(&self, cell: &[u8]) -> bool {
        self.values.contains(&fold(&String::from_utf8_lossy(cell))) == self.wanted
    }
}

impl MessageColumns {
    /// The columns of the sender and the content, without which a table holds no messages.
    pub fn keys(header: &Header, layout: &Layout) -> Result<[usize; 2], Diagnostic> {
        let roles = Roles::new(header, None, &layout.columns);
        if layout.sender_kind == SenderKind::None {
            return Ok([roles.required(Role::Content)?; 2]);
        }
        Ok([roles.required(Role::Sender)?, roles.required(Role::Content)?])
    }

    pub fn new(
        header: &Header,
        profile: &Profile<'_>,
        [sender, content]: [usize; 2],
        layout: &Layout,
    ) -> Result<Self, Diagnostic> {
        if header.cells.iter().take(AUDIT.len()).eq(AUDIT) {
            return Err(Code::AuditAsInput.at(header.spot.clone()).with_help("count the files that it was made from"));
        }
        let roles = Roles::new(header, Some(profile), &layout.columns);
        let (time, direction, id) = (roles.time()?, roles.optional(Role::Direction)?, roles.optional(Role::Id)?);
        if sender == content && layout.sender_kind != SenderKind::None {
            return Err(Code::AmbiguousColumn
                .at(header.spot.clone())
                .with_message("sender and content are given the same column"));
        }
        let is_type = |index: usize| !header.is_written || table::fold(&roles.names[index]) == "type";
        // A product's traits describe its own column of senders, and no other.
        let export = roles.export.filter(|export| roles.known.in_export(export, Role::Sender) == [sender]);
        let scheme = export.and_then(|export| export.traits("scheme").find_map(|name| roles.named(name)));
        let says_utc = |&index: &usize| {
            let name = &roles.names[index];
            words(name).any(|word| word.eq_ignore_ascii_case("utc")) && !name.contains(char::is_numeric)
        };
        let mut columns = Self {
            widths: 0..=0,
            sender,
            content,
            zone: if time.iter().any(says_utc) { "UTC".parse().ok() } else { None },
            time,
            direction,
            numbered_directions: direction.is_some_and(is_type)
                && (roles.has_trait("numbered directions") || layout.columns.direction != Column::Detect),
            id,
            scheme: scheme.or(roles.named("URN Scheme").filter(|_| roles.named("URN Value") == Some(sender))),
            always_international: export.is_some() && roles.has_trait("international"),
            filters: roles.filters(&layout.filters)?,
        };
        let last_named = roles.names.iter().rposition(|name| !header.is_written || !name.is_empty());
        let least = columns.used().chain(last_named).max().unwrap_or(0) + 1;
        // A position beyond the header shows that the header does not describe the rows.
        let written =
            header.titles().last().filter(|title| !header.is_written && title.filled() > 1).or(header.first_row());
        let is_open = written.is_some_and(|header| header.len() < least);
        let most = if header.is_written { header.cells.len() } else { least };
        columns.widths =
            if is_open { columns.used().max().unwrap_or(0) + 1..=usize::MAX } else { least..=most.max(least) };
        Ok(columns)
    }

    /// The columns that have a role.
    pub fn used(&self) -> impl Iterator<Item = usize> {
        [self.sender, self.content].into_iter().chain(self.time.iter().copied()).chain(self.direction).chain(self.id)
    }

    pub fn is_filtered_by(&self, column: usize) -> bool {
        self.filters.iter().any(|filter| filter.column == column)
    }
}

/// The columns that the options and the known names settle, for a caller that goes on to guess the others.
pub(crate) struct KnownColumns {
    pub sender: Option<usize>,
    pub content: Option<usize>,
    pub time: Vec<usize>,
    pub direction: Option<usize>,
    pub id: Option<usize>,
}

impl KnownColumns {
    pub fn of(header: &Header, profile: &Profile<'_>, layout: &Layout) -> Self {
        let roles = Roles::new(header, Some(profile), &layout.columns);
        let [sender, content, _, direction, id] = Role::ALL.map(|role| roles.optional(role).ok().flatten());
        Self { sender, content, time: roles.time().unwrap_or_default(), direction, id }
    }
}

/// A header's names, matched against the options and the known names.
struct Roles<'a> {
    header: &'a Header,
    /// There is none until the column of senders is known.
    profile: Option<&'a Profile<'a>>,
    given: &'a Columns,
    names: Vec<String>,
    /// Only an option picks a nested JSON key, since `message.text` and `sender.name` both resemble known names.
    known: Names,
    export: Option<&'static Export>,
}

impl<'a> Roles<'a> {
    fn new(header: &'a Header, profile: Option<&'a Profile<'a>>, given: &'a Columns) -> Self {
        let names = header.names();
        let known = Names::new(&names[..header.outer_width()]);
        Self { header, profile, given, names, export: known.export(), known }
    }

    fn named(&self, name: &str) -> Option<usize> {
        Column::Named(name.into()).find_in(&self.names).first().copied()
    }

    fn has_trait(&self, word: &'static str) -> bool {
        self.export.is_some_and(|export| export.traits(word).next().is_some())
    }

    fn holds(&self, index: usize) -> ColumnKind {
        self.profile.map_or(ColumnKind::Nothing, |profile| profile.column(index).kind())
    }

    fn has_any(&self, index: usize, wanted: impl Fn(CellKind) -> bool) -> bool {
        self.profile.is_some_and(|profile| profile.column(index).count(wanted) > 0)
    }

    fn has_rows(&self) -> bool {
        self.profile.is_some_and(|profile| !profile.rows.is_empty())
    }

    fn required(&self, role: Role) -> Result<usize, Diagnostic> {
        self.optional(role)?.ok_or_else(|| self.fault(role, role.given_in(self.given), &[]))
    }

    fn optional(&self, role: Role) -> Result<Option<usize>, Diagnostic> {
        let given = role.given_in(self.given);
        match self.fitting(role)[..] {
            // Any one of a gateway's ids will do.
            [first, ..] if role == Role::Id && *given == Column::Detect => Ok(Some(first)),
            ref fitting => self.only(role, given, fitting),
        }
    }

    fn only(&self, role: Role, given: &Column, fitting: &[usize]) -> Result<Option<usize>, Diagnostic> {
        match (fitting, given) {
            ([only], _) => Ok(Some(*only)),
            ([], Column::Detect | Column::Absent) => Ok(None),
            _ => Err(self.fault(role, given, fitting)),
        }
    }

    fn fault(&self, role: Role, wanted: &Column, fitting: &[usize]) -> Diagnostic {
        let header = self.header;
        let fault = header.column_fault(wanted, fitting, role.noun(), role.flag());
        let is_ragged = header.sample_rows().any(|row| row.len() != header.cells.len());
        let more = match role {
            Role::Time if fitting.len() > 1 => "; twice if date and time stand apart",
            _ if is_ragged && header.separator().is_some() => "; if this is a log, pass --pattern",
            Role::Sender if fitting.is_empty() => {
                "; if each row is a voter, pass --sender-kind none; `tallygram inspect` suggests the columns"
            }
            _ => "; `tallygram inspect` suggests the columns",
        };
        let help = format!("{}{more}", fault.help().unwrap_or_default());
        fault.with_help(help)
    }

    /// The columns of the time: none, one, or the date's, the clock's and any that the user has named after those.
    fn time(&self) -> Result<Vec<usize>, Diagnostic> {
        let Columns { time, clock, after_clock, .. } = self.given;
        let holds = |index, likeness| self.holds(index) == ColumnKind::Times(likeness);
        if let Some(second) = self.only(Role::Time, clock, &clock.find_in(&self.names))? {
            let first = self.required(Role::Time)?;
            let is_reversed = holds(first, Likeness::Clock) || holds(second, Likeness::Date);
            let mut columns = if is_reversed { vec![second, first] } else { vec![first, second] };
            for column in after_clock {
                columns.extend(self.only(Role::Time, column, &column.find_in(&self.names))?);
            }
            return Ok(columns);
        }
        if *time == Column::Detect {
            let halves = self.known.known(Role::Time).into_iter().filter(|&index| !holds(index, Likeness::DateAndTime));
            let (clocks, dates): (Vec<_>, Vec<_>) = halves.partition(|&index| holds(index, Likeness::Clock));
            match (&dates[..], &clocks[..]) {
                (&[date], &[clock]) if self.fitting(Role::Time).iter().all(|index| [date, clock].contains(index)) => {
                    return Ok(vec![date, clock]);
                }
                // With no row to judge by, it does not matter.
                (&[one, other], []) if !self.has_rows() => return Ok(vec![one, other]),
                _ => {}
            }
        }
        Ok(self.optional(Role::Time)?.into_iter().collect())
    }

    /// The columns that could have `role`: those of the option, else of the product, else of the best rank of names.
    fn fitting(&self, role: Role) -> Vec<usize> {
        if *role.given_in(self.given) != Column::Detect {
            return role.given_in(self.given).find_in(&self.names);
        }
        // What the user gave one role is not a candidate for another.
        let taken: Vec<_> =
            Role::ALL.iter().flat_map(|other| other.given_in(self.given).find_in(&self.names)).collect();
        // A column called `Type` may hold anything.
        let is_direction = |index: usize| {
            table::fold(&self.names[index]) == "direction" || self.has_any(index, |kind| kind == CellKind::Direction)
        };
        let free = |mut columns: Vec<usize>, is_sure: bool| {
            columns.retain(|&index| {
                !taken.contains(&index) && (is_sure || role != Role::Direction || is_direction(index))
            });
            columns
        };
        let of_product = self.export.map(|export| self.known.in_export(export, role)).unwrap_or_default();
        if !of_product.is_empty() {
            return free(of_product, self.has_trait("numbered directions"));
        }
        let first = free(self.known.of_rank(role, 1), false);
        if !first.is_empty() {
            return first;
        }
        let mut second = free(self.known.of_rank(role, 2), false);
        if role == Role::Time && self.has_rows() {
            // A column whose times cannot be read is taken if there is no better, so that it is an error.
            let has_times = |index: &usize| self.has_any(*index, |kind| matches!(kind, CellKind::Time(_)));
            let any_has_times = second.iter().any(has_times);
            second.retain(|index| has_times(index) || !(any_has_times || self.holds(*index) == ColumnKind::Nothing));
        }
        second
    }

    /// The user's filters, and the product's own.
    fn filters(&self, given: &[Filter]) -> Result<Vec<ColumnFilter>, Diagnostic> {
        let mut filters = Vec::<ColumnFilter>::new();
        for filter in given {
            let Ok(wanted) = filter.column.parse::<Column>();
            let fitting = wanted.find_in(&self.names);
            let [column] = fitting[..] else {
                let fault = self.header.column_fault(&wanted, &fitting, "one to filter by", "--where");
                return Err(fault.with_help(
                    "--where needs its column in every table; in a rules file, give it to one [[source]] alone",
                ));
            };
            let values = filter.values.iter().map(|value| fold(value));
            match filters.iter_mut().find(|filter| filter.column == column) {
                Some(filter) => filter.values.extend(values),
                None => filters.push(ColumnFilter { column, values: values.collect(), wanted: true }),
            }
        }
        let dropped = self.export.into_iter().flat_map(|export| export.traits("drop"));
        for (name, values) in dropped.filter_map(|rule| rule.split_once('=')) {
            // The user's filter on a column replaces the product's.
            if let Some(column) = self.named(name).filter(|&column| filters.iter().all(|given| given.column != column))
            {
                filters.push(ColumnFilter { column, values: values.split(',').map(fold).collect(), wanted: false });
            }
        }
        Ok(filters)
    }
}
