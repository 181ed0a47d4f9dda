//! From a table's rows to messages.

use std::mem;

use super::columns::{ColumnFilter, MessageColumns};
use super::dates::Evidence;
use super::fault::ExportFault;
use super::guards::{self, GuardState, Guards};
use super::known::{self, Names, Role};
use crate::app::check;
use crate::app::recount::fault::with_ids_help;
use crate::app::recount::layout::Layout;
use crate::app::recount::message::{Message, Time};
use crate::app::recount::read::chunk::Chunk;
use crate::app::recount::sender::{Sender, SenderKind, canonical_id, is_id};
use crate::app::recount::store::Interner;
use crate::app::table::{self, Header, LONGEST_TOTAL, Row, RowKind, has_three_digits, is_phone_number};
use crate::app::time::{Fault, Instant, Resolver};
use crate::diagnostic::{Diagnostic, Severity};
use crate::phone::{self, Number};
use crate::poll::decide::Status;

/// What some rows show of their table.
#[derive(Debug, Default)]
pub(super) struct TableNotes {
    pub seen: GuardState,
    pub dates: Evidence,
}

impl TableNotes {
    pub fn merge(&mut self, later: Self) {
        self.seen.merge(later.seen);
        self.dates.merge(later.dates);
    }
}

/// All that is known of a table before its rows are read.
#[derive(Clone, Copy)]
pub(super) struct TableLayout<'a> {
    pub header: &'a Header,
    pub columns: &'a MessageColumns,
    pub guards: &'a Guards<'a>,
    /// The columns that the dimensions name.
    pub dimensions: &'a [usize],
    pub layout: &'a Layout,
}

/// The reader of one chunk's rows.
pub(super) struct RowReader<'a, 'r> {
    header: &'a Header,
    columns: &'a MessageColumns,
    guards: &'a Guards<'a>,
    dimensions: &'a [usize],
    has_ids: bool,
    phones: phone::Parser,
    resolver: Resolver<'a>,
    pub chunk: Chunk<'r>,
    pub notes: TableNotes,
    /// Room for a time that stands in several cells.
    joined: Vec<u8>,
    /// Many rows have one time, and many have one value to be filtered by.
    times: Interner<Option<[Option<Instant>; 2]>>,
    tested: Vec<Interner<bool>>,
}

impl<'a, 'r> RowReader<'a, 'r> {
    pub fn new(TableLayout { header, columns, guards, dimensions, layout }: TableLayout<'a>, chunk: Chunk<'r>) -> Self {
        Self {
            header,
            columns,
            guards,
            dimensions,
            has_ids: layout.sender_kind == SenderKind::Id,
            phones: layout.phones.with_always_international(columns.always_international),
            resolver: Resolver::new(layout.time_format.as_ref(), layout.time_zone.as_ref()),
            chunk,
            notes: TableNotes::default(),
            joined: Vec::new(),
            times: Interner::default(),
            tested: columns.filters.iter().map(|_| Interner::default()).collect(),
        }
    }

    #[inline]
    pub fn add(&mut self, row: &Row<'_>) -> Result<(), Diagnostic> {
        let mut joined = mem::take(&mut self.joined);
        let result = self.row(row, &mut joined);
        self.joined = joined;
        result
    }

    #[inline]
    fn row(&mut self, row: &Row<'_>, joined: &mut Vec<u8>) -> Result<(), Diagnostic> {
        let columns = self.columns;
        let phones = self.phones_of(row).filter(|_| !self.has_ids);
        let sender = row.cell(columns.sender);
        let number = phones.and_then(|phones| phones.number(sender));
        let sender_id = (self.has_ids && !row.is_rounded(columns.sender)).then(|| canonical_id(sender)).flatten();
        let is_plainly_sender =
            (number.is_some() && sender.len() > LONGEST_TOTAL) || (sender_id.is_some() && self.is_plainly_id(sender));
        if (!is_plainly_sender || row.is_blank(columns.content)) && !self.is_message(row)? {
            return Ok(());
        }
        self.notes.seen.messages += 1;
        if let Some(fault) = row.wrong_width(columns.width, &self.header.spot) {
            self.chunk.findings.error(|| fault);
            return Ok(());
        }
        let is_sender = |cell: &[u8]| {
            has_three_digits(cell) && self.phones.number(cell.strip_prefix(b"\"").unwrap_or(cell)).is_some()
        };
        if let Some(warning) = row.rows_in_cell(columns.width, columns.sender, is_sender) {
            self.chunk.findings.add(Severity::Warning, || warning);
        }
        self.guards.watch(row, &mut self.notes.seen)?;

        let status = self.status(row);
        let needs_time = status == Status::Received && (number.is_some() || sender_id.is_some());
        let time = columns.time.map(|columns| self.time(row, columns, needs_time, joined));
        if status == Status::Received && self.has_ids {
            self.chunk.note_id(sender_id.is_some(), || row.spot(columns.sender));
        } else if status == Status::Received {
            let lacks_time = time.is_some_and(|time| time.readings == [None; 2]);
            self.sender(row, number.as_ref(), phones, lacks_time);
        }
        let id = columns.id.filter(|&column| !row.is_rounded(column)).map(|column| row.cell(column));
        let message = Message {
            line: row.line,
            status,
            written_sender: row.untrimmed(columns.sender),
            sender: number.map(|number| Sender::Number(number.complete())).or(sender_id.as_deref().map(Sender::Id)),
            content: row.untrimmed(columns.content),
            time,
            id: id.filter(|id| is_id(id)).unwrap_or_default(),
        };
        self.chunk.push(&message, || row.spot(columns.content));
        if !self.dimensions.is_empty() {
            self.chunk.batch.push_cells(self.dimensions.iter().map(|&column| row.cell(column)));
        }
        Ok(())
    }

    /// Whether an id is no word of a total or a header: it is one word with a digit or an `@`, and not the column's name.
    fn is_plainly_id(&self, id: &[u8]) -> bool {
        id.iter().any(|byte| byte.is_ascii_digit() || *byte == b'@')
            && !id.iter().any(|byte| b" \":".contains(byte))
            && !id.eq_ignore_ascii_case(self.header.cells[self.columns.sender].as_bytes())
    }

    /// Whether a row without a valid sender or without a content is a message all the same. A header with other
    /// columns is an error.
    #[cold]
    fn is_message(&mut self, row: &Row<'_>) -> Result<bool, Diagnostic> {
        let MessageColumns { sender, content, time, .. } = *self.columns;
        let lacking =
            [(Role::Sender, sender), (Role::Content, content)].into_iter().filter(|&(_, at)| row.is_blank(at));
        guards::reject_late_keys(row, &lacking.map(|(role, _)| role).collect::<Vec<_>>())?;

        // A firm may be called Total, and a voter may text it; but then there is a time, or a sender.
        let has_time = |column| time.is_some_and(|(time, _)| time != column && row.cell(time).len() > 7);
        let has_known_names = || {
            let names = Names::new(&row.names());
            !names.known(Role::Sender).is_empty() && !names.known(Role::Content).is_empty()
        };
        let other_header = || Err(self.header.other_header_fault(row));
        match self.header.row_kind(row, &[sender, content]) {
            RowKind::Blank | RowKind::Title | RowKind::Header => Ok(false),
            // An account may be called anything, so a row that votes is left out only as a total, and not in silence.
            RowKind::Footer(_) if self.has_ids && !row.is_blank(content) => Ok(true),
            RowKind::Total(column) if self.has_ids && column == sender && !has_time(column) => {
                if self.chunk.rules().choices.vote(row.cell(content)).is_some() {
                    self.chunk.findings.add(Severity::Warning, || ExportFault::TotalOrId.at(row.spot(sender)));
                }
                Ok(false)
            }
            RowKind::Total(column) | RowKind::Footer(column) if column == sender => Ok(has_time(column)),
            RowKind::Total(column) if row.is_blank(sender) || row.is_blank(content) => Ok(has_time(column)),
            RowKind::Total(column) if column != content && !self.has_ids => Ok(has_time(column)),
            RowKind::OtherHeader => other_header(),
            _ if !row.cells().any(is_phone_number) && has_known_names() => other_header(),
            _ => Ok(true),
        }
    }

    /// How to read the row's sender, unless it is on a channel whose addresses only look like numbers.
    #[inline]
    fn phones_of(&self, row: &Row<'_>) -> Option<phone::Parser> {
        match self.columns.scheme.map(|column| row.cell(column)) {
            None | Some(b"") => Some(self.phones),
            Some(scheme) if scheme.eq_ignore_ascii_case(b"whatsapp") => {
                Some(self.phones.with_always_international(true))
            }
            Some(scheme) => scheme.eq_ignore_ascii_case(b"tel").then_some(self.phones),
        }
    }

    /// Notes the sender of a message that could count, or what is wrong with it.
    #[inline]
    fn sender(&mut self, row: &Row<'_>, number: Option<&Number>, phones: Option<phone::Parser>, lacks_time: bool) {
        let column = self.columns.sender;
        let spot = || row.spot(column);
        match (number, phones) {
            (Some(number), Some(phones)) => {
                self.chunk.note_number(number, &phones, spot);
                self.notes.seen.add_sender(number.complete(), spot);
                if !number.is_possible() {
                    self.chunk.notes.impossible.add(spot);
                }
            }
            (_, None) => self.chunk.notes.set_aside(row.cell(column), spot),
            (_, Some(phones)) if phones.is_no_subscriber(row.cell(column)) => {
                self.chunk.notes.set_aside(row.cell(column), spot);
                self.notes.seen.names.add(spot);
            }
            (_, Some(phones)) => {
                let is_error = !self.chunk.rules().skip_invalid;
                self.chunk.invalid_sender(|| {
                    let fault =
                        check::explain::invalid(&phones, row.cell(column), |part| row.spot_within(column, part));
                    if lacks_time && is_error {
                        ExportFault::NoMessage(fault).at(spot())
                    } else {
                        with_ids_help(fault, row.cell(column))
                    }
                });
            }
        }
    }

    #[inline]
    fn status(&mut self, row: &Row<'_>) -> Status {
        if self.columns.direction.is_some_and(|column| !self.is_received(row, column)) {
            return Status::NotReceived;
        }
        self.notes.seen.received += 1;
        let passes = |(test, tested): (&ColumnFilter, &mut Interner<bool>)| {
            let cell = row.cell(test.column);
            *tested.intern(cell, || test.passes(cell)).1
        };
        let is_selected = self.tested.is_empty() || self.columns.filters.iter().zip(&mut self.tested).all(passes);
        self.notes.seen.selected += u64::from(is_selected);
        if is_selected { Status::Received } else { Status::Filtered }
    }

    /// A row without sender and direction, such as a remark, is left to be set aside.
    #[inline]
    fn is_received(&mut self, row: &Row<'_>, column: usize) -> bool {
        let cell = row.cell(column);
        let numbered = || known::is_received_type(cell).filter(|_| self.columns.numbered_directions);
        table::is_received(cell).or_else(numbered).unwrap_or_else(|| {
            if !(cell.is_empty() && row.cell(self.columns.sender).is_empty()) {
                self.chunk.findings.error(|| ExportFault::UnknownDirection(cell).at(row.spot(column)));
            }
            cell.is_empty()
        })
    }

    /// The row's time. Only a possible vote `needs` one. Two cells are written to `joined`.
    #[inline]
    fn time<'t>(
        &mut self,
        row: &Row<'t>,
        (column, clock): (usize, Option<usize>),
        needs: bool,
        joined: &'t mut Vec<u8>,
    ) -> Time<'t> {
        let (cell, spot) = (row.cell(column), || row.spot(column));
        let written = clock.map_or(cell, |clock| {
            joined.clear();
            joined.extend(cell.iter().chain(b" ").chain(row.cell(clock)));
            joined
        });
        let (_, faultless) = self.times.intern(written, || None);
        if let Some(readings) = *faultless {
            self.notes.dates.add_again();
            return Time { written, readings };
        }

        let is_typed = row.is_time(column) || clock.is_some_and(|clock| row.is_time(clock));
        let resolver = if is_typed { self.resolver.without_pattern() } else { self.resolver };
        let time = resolver.read(cell, clock.map(|clock| row.cell(clock)));
        let readings = time.readings.map(Result::ok);
        if let Some(fault) = time.fault() {
            if needs {
                self.chunk.findings.error(|| resolver.explain(fault, written, spot()));
            }
            return Time { written, readings };
        }
        *faultless = Some(readings);
        self.notes.dates.add(&time, spot);
        for (faults, reading) in self.notes.dates.faults.iter_mut().zip(time.readings) {
            if let Err(fault @ (Fault::AmbiguousClock | Fault::UnknownZone)) = reading {
                *faultless = None;
                if needs {
                    faults.error(|| resolver.explain(fault, written, spot()));
                }
            }
        }
        self.chunk.notes.zones.add(time.assumes_utc, spot);
        Time { written, readings }
    }
}
