//! Columns without a role that turn out to hold times or directions: ignoring them could reverse the vote.

use super::known::{self, Names, Role};
use super::roles::Roles;
use super::{fault, hints};
use crate::diagnostic::{Diagnostic, Spot};
use crate::records::{self, Column, Row};
use crate::time::{Likeness, likeness};

/// The columns that the sample did not clear, each with its name.
#[derive(Debug, Default)]
pub(super) struct Unused {
    /// Those that have been blank, and may yet hold a time.
    times: Vec<(usize, String)>,
    directions: Vec<Suspect>,
    /// The roles that no column has, and that the user has not waived.
    sought: Vec<Role>,
    /// Of columns that may change the meaning of others.
    pub warnings: Vec<Diagnostic>,
}

#[derive(Debug)]
struct Suspect {
    column: usize,
    name: String,
    /// Whether its name is one for directions, so that a single one is too many.
    is_named: bool,
    /// Whether it may be Android's `type`.
    is_type: bool,
}

/// What some rows show of each suspect: a received message, another direction, and anything else.
#[derive(Debug, Default)]
pub(super) struct Directions(Vec<(bool, Option<Spot>, bool)>);

impl Unused {
    /// Judges the columns by the sample. `used` are those with a role.
    pub fn new(
        roles: &Roles<'_>,
        used: &[Option<usize>],
        time: Option<(usize, Option<usize>)>,
        has_direction: bool,
    ) -> Result<Self, Diagnostic> {
        let width = roles.below.iter().map(Row::len).chain([roles.names.len()]).max().unwrap_or(0);
        let name = |column: usize| roles.names.get(column).cloned().unwrap_or_default();
        let spare = || (0..width).filter(|&column| !used.contains(&Some(column)));
        let first = |column, is_telling: &dyn Fn(Likeness) -> bool| {
            roles.below.iter().find(|row| is_telling(likeness(row.cell(column))))
        };
        let mut unused = Self::default();

        match time {
            _ if roles.columns.time != Column::Detect => {}
            None => {
                unused.sought.push(Role::Time);
                for column in spare() {
                    let cells: Vec<_> = roles.cells(column).collect();
                    let alike = cells.iter().filter(|cell| likeness(cell) != Likeness::Other).count();
                    // One number throughout is the poll's own line, whatever it looks like.
                    let is_one_number = cells.len() > 1
                        && cells.iter().all(|cell| *cell == cells[0] && cell.iter().all(u8::is_ascii_digit));
                    let is_telling = |likeness| {
                        likeness != Likeness::Other
                            && (likeness != Likeness::Perhaps || (2 * alike >= cells.len() && !is_one_number))
                    };
                    if let Some(row) = first(column, &is_telling) {
                        return Err(fault::unnamed_times(column, &name(column), row.spot(column)));
                    }
                    unused.times.extend(cells.is_empty().then(|| (column, name(column))));
                }
            }
            Some((date, None)) if roles.holds(date, Likeness::Date) => {
                let column = spare().find(|&column| roles.holds(column, Likeness::Clock));
                if let Some((column, row)) =
                    column.and_then(|column| Some((column, first(column, &|likeness| likeness == Likeness::Clock)?)))
                {
                    return Err(fault::unnamed_clock(date, column, &name(column), row.spot(column)));
                }
            }
            Some(_) => {}
        }

        if !has_direction && roles.columns.direction == Column::Detect {
            unused.sought.push(Role::Direction);
            let named = roles.known.of_rank(Role::Direction, 1);
            let suspects = spare().map(|column| Suspect {
                column,
                is_named: named.contains(&column),
                is_type: records::fold(&name(column)) == "type",
                name: name(column),
            });
            let is_open = |suspect: &Suspect| {
                let directions = roles.cells(suspect.column).filter(|cell| suspect.is_received(cell).is_some());
                suspect.is_named || 4 * directions.count() >= roles.cells(suspect.column).count()
            };
            unused.directions = suspects.filter(is_open).collect();
        }
        let doubt = |column| hints::warning(roles, column, time.is_some(), unused.sought.contains(&Role::Direction));
        unused.warnings = spare().filter_map(doubt).collect();
        Ok(unused)
    }

    /// Looks at one more row.
    #[inline]
    pub fn watch(&self, row: &Row<'_>, seen: &mut Directions) -> Result<(), Diagnostic> {
        if self.sought.is_empty() {
            return Ok(());
        }
        let filled = |column: usize| Some(row.cell(column)).filter(|cell| !cell.is_empty());
        for (column, name) in self.times.iter().take_while(|(column, _)| *column < row.len()) {
            if filled(*column).is_some_and(|cell| !matches!(likeness(cell), Likeness::Other | Likeness::Perhaps)) {
                return Err(fault::unnamed_times(*column, name, row.spot(*column)));
            }
        }
        seen.0.resize(self.directions.len(), Default::default());
        for (suspect, (received, sent, other)) in
            self.directions.iter().take_while(|suspect| suspect.column < row.len()).zip(&mut seen.0)
        {
            let Some(cell) = filled(suspect.column) else { continue };
            if suspect.is_named && known::is_received(cell).is_some() {
                return Err(fault::unnamed_directions(suspect.column, &suspect.name, row.spot(suspect.column), false));
            }
            match suspect.is_received(cell) {
                Some(true) => *received = true,
                Some(false) => _ = sent.get_or_insert_with(|| row.spot(suspect.column)),
                None => *other = true,
            }
        }
        row.unlisted().try_for_each(|key| self.late_key(row, key))
    }

    /// The error for a column that holds only directions, and both kinds; or the warning if it holds more.
    pub fn verdict(&self, seen: Directions) -> Result<Option<Diagnostic>, Diagnostic> {
        self.directions.iter().zip(seen.0).try_fold(None, |warning, (suspect, seen)| match seen {
            (true, Some(sent), false) => Err(fault::unnamed_directions(suspect.column, &suspect.name, sent, true)),
            (true, Some(sent), true) if !suspect.is_type => Ok(warning.or(Some(hints::sent_rows(&suspect.name, sent)))),
            _ => Ok(warning),
        })
    }

    /// A key that the first objects lack is no column, so it must not be one that is sought.
    fn late_key(&self, row: &Row<'_>, key: usize) -> Result<(), Diagnostic> {
        let (name, value) = (String::from_utf8_lossy(row.cell(key)).into_owned(), row.cell(key + 1));
        let is_it = |role: &&Role| match role {
            Role::Time => !matches!(likeness(value), Likeness::Other | Likeness::Perhaps),
            _ => {
                known::is_received(value).is_some() && !Names::new(std::slice::from_ref(&name)).known(**role).is_empty()
            }
        };
        self.sought.iter().find(is_it).map_or(Ok(()), |&role| Err(fault::late_key(role, &name, row.spot(key))))
    }
}

impl Suspect {
    fn is_received(&self, cell: &[u8]) -> Option<bool> {
        known::is_received(cell).or_else(|| known::is_received_type(cell).filter(|_| self.is_type))
    }
}

impl Directions {
    pub fn append(&mut self, later: Self) {
        self.0.resize(self.0.len().max(later.0.len()), Default::default());
        for (seen, (received, sent, other)) in self.0.iter_mut().zip(later.0) {
            *seen = (seen.0 || received, seen.1.take().or(sent), seen.2 || other);
        }
    }
}
