//! Which column has which role: by the user's word, by a product's layout, or by a known name.

use super::fault;
use super::find::{self, Candidate};
use super::known::{self, Export, Names, Role};
use crate::diagnostic::{Diagnostic, Spot};
use crate::poll::layout::{Columns, Layout};
use crate::records::{self, Column, OwnedRow, Row};
use crate::time::{Likeness, likeness};

/// A header, and some rows around it to judge its columns by.
pub(super) struct Roles<'a> {
    pub columns: &'a Columns,
    /// Whether the user has named a time zone.
    pub has_zone: bool,
    /// Whether the table has no header, so that its `names` are blank.
    pub is_headless: bool,
    pub names: Vec<String>,
    pub known: Names,
    pub export: Option<&'static Export>,
    pub above: Vec<Row<'a>>,
    pub below: Vec<Row<'a>>,
    /// The line from which to read messages.
    pub first_line: u64,
    /// The first row's cells and its place, for a diagnostic.
    pub shown: Vec<String>,
    pub spot: Spot,
}

impl<'a> Roles<'a> {
    pub fn new(Candidate { sample, index, row, .. }: Candidate<'a>, layout: &'a Layout) -> Self {
        let columns = &layout.columns;
        let (shown, is_headless) = (row.names(), !sample.is_keyed() && find::is_message(&row, columns));
        let names = if is_headless { vec![String::new(); shown.len()] } else { shown.clone() };
        let (known, rows) = (Names::new(&names), |rows: &'a [OwnedRow]| rows.iter().map(OwnedRow::row).collect());
        Self {
            columns,
            has_zone: layout.time_zone.is_some(),
            is_headless,
            names,
            export: known.export(),
            known,
            above: rows(&sample.rows[..index]),
            below: rows(&sample.rows[index + usize::from(!is_headless)..]),
            first_line: if is_headless { row.line } else { sample.below(&row) },
            shown,
            spot: row.whole(),
        }
    }

    /// Leaves out of the sample what has no sender: totals, remarks and the header again say nothing of
    /// the columns.
    pub fn keep_messages(&mut self, sender: usize) {
        let is_message = |row: &Row<'_>| find::has_three_digits(row.cell(sender));
        if self.below.iter().any(is_message) {
            self.below.retain(is_message);
        }
    }

    /// Whether the senders are in the column that the product has for them.
    pub fn is_exports_own(&self, sender: usize) -> bool {
        self.export.is_some_and(|export| self.known.in_export(export, Role::Sender) == [sender])
    }

    /// The column that says what kind of address the sender is.
    pub fn scheme(&self, sender: usize) -> Option<usize> {
        let column = |name: &str| Column::Named(name.into()).among(&self.names).first().copied();
        let own = self
            .export
            .filter(|_| self.is_exports_own(sender))
            .and_then(|export| export.traits("scheme").find_map(column));
        own.or_else(|| column("URN Scheme").filter(|_| column("URN Value") == Some(sender)))
    }

    pub fn required(&self, role: Role) -> Result<usize, Diagnostic> {
        self.optional(role)?.ok_or_else(|| fault::column(role, role.among(self.columns), &[], &self.shown, &self.spot))
    }

    pub fn optional(&self, role: Role) -> Result<Option<usize>, Diagnostic> {
        let given = role.among(self.columns);
        match self.fitting(role)[..] {
            // Any one of a gateway's ids will do.
            [first, ..] if role == Role::Id && *given == Column::Detect => Ok(Some(first)),
            ref fitting => self.only(role, given, fitting),
        }
    }

    /// The columns of the time: one, or the date's and the clock's.
    pub fn time(&self) -> Result<Option<(usize, Option<usize>)>, Diagnostic> {
        let Columns { time, clock, .. } = self.columns;
        let (is_date, is_clock) = (|at| self.holds(at, Likeness::Date), |at| self.holds(at, Likeness::Clock));
        if let Some(second) = self.only(Role::Time, clock, &clock.among(&self.names))? {
            let first = self.required(Role::Time)?;
            return Ok(Some(if is_clock(first) || is_date(second) {
                (second, Some(first))
            } else {
                (first, Some(second))
            }));
        }
        if *time == Column::Detect {
            let named = self.known.known(Role::Time);
            let (dates, clocks): (Vec<_>, Vec<_>) =
                named.iter().filter(|&&at| !self.holds(at, Likeness::DateAndTime)).partition(|&&at| !is_clock(at));
            let fitting = self.fitting(Role::Time);
            match (&dates[..], &clocks[..]) {
                (&[date], &[clock]) if fitting.iter().all(|at| [date, clock].contains(at)) => {
                    return Ok(Some((date, Some(clock))));
                }
                // With no row to judge by, it does not matter.
                (&[one, other], []) if self.below.is_empty() => return Ok(Some((one, Some(other)))),
                _ => {}
            }
        }
        Ok(self.optional(Role::Time)?.map(|at| (at, None)))
    }

    /// The cells of the sample in a column that are not blank.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = &[u8]> {
        self.below.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// Whether most of a column's sample is of this likeness.
    pub fn holds(&self, column: usize, wanted: Likeness) -> bool {
        2 * self.cells(column).filter(|cell| likeness(cell) == wanted).count() > self.cells(column).count()
    }

    pub fn has_trait(&self, word: &'static str) -> bool {
        self.export.is_some_and(|export| export.traits(word).next().is_some())
    }

    fn only(&self, role: Role, given: &Column, fitting: &[usize]) -> Result<Option<usize>, Diagnostic> {
        match (fitting, given) {
            ([only], _) => Ok(Some(*only)),
            ([], Column::Detect | Column::Absent) => Ok(None),
            _ => Err(fault::column(role, given, fitting, &self.shown, &self.spot)),
        }
    }

    fn fitting(&self, role: Role) -> Vec<usize> {
        if *role.among(self.columns) != Column::Detect {
            return role.among(self.columns).among(&self.names);
        }
        // What the user gave one role is not a candidate for another.
        let taken: Vec<_> = Role::ALL.iter().flat_map(|other| other.among(self.columns).among(&self.names)).collect();
        let keep = |mut fitting: Vec<usize>, is_sure: bool| {
            fitting.retain(|&at| !taken.contains(&at) && (is_sure || self.is_plausible(role, at)));
            fitting
        };
        let preset = self.export.map(|export| self.known.in_export(export, role)).unwrap_or_default();
        let is_sure = role != Role::Direction || self.has_trait("numbered directions");
        if !preset.is_empty() {
            return keep(preset, is_sure);
        }
        let first = keep(self.known.of_rank(role, 1), role != Role::Direction);
        if first.is_empty() { keep(self.known.of_rank(role, 2), false) } else { first }
    }

    /// Whether a column whose name does not settle it holds what `role` calls for.
    fn is_plausible(&self, role: Role, column: usize) -> bool {
        match role {
            Role::Direction => {
                records::fold(&self.names[column]) == "direction"
                    || self.cells(column).any(|cell| known::is_received(cell).is_some())
            }
            Role::Time => self.below.is_empty() || self.cells(column).any(|cell| likeness(cell) != Likeness::Other),
            _ => true,
        }
    }
}
