//! From a table's rows to messages.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::mem;

use super::columns::{ColumnFilter, MessageColumns};
use super::dates::Evidence;
use super::guards::{self, GuardState, Guards};
use super::known::{self, Names, Role};
use crate::app::check;
use crate::app::occurrences::Occurrences;
use crate::app::recount::layout::Layout;
use crate::app::recount::message::{Message, Time};
use crate::app::recount::read::chunk::Chunk;
use crate::app::recount::read::senders::with_ids_help;
use crate::app::recount::sender::{Sender, SenderKind, as_number, is_id};
use crate::app::recount::store::Interner;
use crate::app::table::{self, Dialect, Header, LONGEST_TOTAL, Row, RowKind, has_three_digits, is_phone_number};
use crate::app::time::{Fault, Instant, Resolver};
use crate::diagnostic::{Code, Diagnostic, quote};
use crate::phone::{self, Number};
use crate::poll::decide::Status;

/// What some rows show of their table.
#[derive(Debug, Default)]
pub(super) struct TableNotes {
    pub seen: GuardState,
    pub dates: Evidence,
    /// The rows in which something was not read, by the name of the error's code.
    pub unread: BTreeMap<&'static str, Occurrences<Diagnostic>>,
}

impl TableNotes {
    pub fn merge(&mut self, later: Self) {
        self.seen.merge(later.seen);
        self.dates.merge(later.dates);
        for (code, rows) in later.unread {
            self.unread.entry(code).or_default().merge(rows);
        }
    }

    #[cold]
    fn add_unread(&mut self, why: Diagnostic) {
        self.unread.entry(why.code().name()).or_default().add(|| why);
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
    sender_kind: SenderKind,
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
            sender_kind: layout.sender_kind,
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
        if matches!(self.header.dialect, Dialect::Sheet) {
            self.check_sheet_row(row);
        }
        let phones = self.phones_of(row).filter(|_| self.sender_kind.is_phone());
        let sender = row.cell(columns.sender);
        let number = phones.and_then(|phones| phones.number(sender));
        let has_id = self.sender_kind == SenderKind::Id && !row.is_rounded(columns.sender);
        let mut sender_id = if has_id { self.chunk.part.rules.sender_id(sender) } else { None };
        let is_plainly_sender =
            (number.is_some() && sender.len() > LONGEST_TOTAL) || (sender_id.is_some() && self.is_plainly_id(sender));
        if (!is_plainly_sender || row.is_blank(columns.content)) && !self.is_message(row)? {
            return Ok(());
        }
        self.notes.seen.messages += 1;
        let width = row.len().clamp(*columns.widths.start(), *columns.widths.end());
        if let Some(fault) = row.wrong_width(width, &self.header.spot) {
            self.chunk.findings.error(|| fault);
            return Ok(());
        }
        let is_sender = |cell: &[u8]| {
            let cell = cell.strip_prefix(b"\"").unwrap_or(cell);
            (has_three_digits(cell) && self.phones.number(cell).is_some()) || (has_id && self.is_plainly_id(cell))
        };
        if let Some(why) = row.rows_in_cell(*columns.widths.start(), columns.sender, is_sender) {
            self.notes.add_unread(why);
        }
        self.guards.watch(row, &mut self.notes.seen)?;

        let status = self.status(row);
        let is_anonymous = self.sender_kind == SenderKind::None;
        let needs_time = status == Status::Received && (number.is_some() || sender_id.is_some() || is_anonymous);
        let time = if columns.time.is_empty() { None } else { Some(self.time(row, needs_time, joined)) };
        let id = columns.id.filter(|&column| !row.is_rounded(column)).map(|column| row.cell(column));
        let id = id.filter(|id| is_id(id)).unwrap_or_default();
        match (status, &sender_id) {
            _ if is_anonymous => sender_id = Some(self.anonymous_key(row, id, time)),
            (Status::Received, Some(sender)) => self.chunk.note_id(sender, || row.spot(columns.sender)),
            (Status::Received, None) => {
                let lacks_time = time.is_some_and(|time| time.readings == [None; 2]);
                if let Some(phones) = phones {
                    self.sender(row, number.as_ref(), phones, lacks_time);
                }
            }
            _ => {}
        }
        let message = Message {
            line: row.line,
            status,
            written_sender: if is_anonymous { b"" } else { row.untrimmed(columns.sender) },
            sender: number.map(|number| Sender::Number(number.complete())).or(sender_id.as_deref().map(Sender::Id)),
            content: row.untrimmed(columns.content),
            time,
            id,
        };
        self.chunk.push(&message, || row.spot(columns.sender), || row.spot(columns.content));
        if !self.dimensions.is_empty() {
            self.chunk.batch.push_cells(self.dimensions.iter().map(|&column| row.cell(column)));
        }
        Ok(())
    }

    /// Notes what only a sheet can leave unread: a formula that is not calculated, and senders beside the table.
    fn check_sheet_row(&mut self, row: &Row<'_>) {
        let filtered = self.columns.filters.iter().map(|filter| filter.column);
        let mut read = self.columns.used().chain(filtered).chain(self.dimensions.iter().copied());
        if let Some(column) = read.find(|&column| row.is_stale(column)) {
            self.notes.add_unread(row.stale_fault(column));
        }
        if let Some(column) = (self.header.cells.len()..row.len()).find(|&column| is_phone_number(row.cell(column))) {
            let why = Code::UnreadColumn.at(row.spot(column)).with_message("a phone number stands beside the table");
            self.notes.add_unread(why.with_help("if these are more messages, move them below the others"));
        }
    }

    /// What a row without a sender is stored under: all that a duplicate of it must have too. No sender's id is like it.
    fn anonymous_key(&self, row: &Row<'_>, id: &[u8], time: Option<Time<'_>>) -> Cow<'static, [u8]> {
        match time.and_then(|time| time.instant()) {
            _ if !id.is_empty() => [b" ", as_number(id)].concat(),
            Some(instant) => [b" ", &instant.to_le_bytes()[..], row.cell(self.columns.content)].concat(),
            None => format!(" {}:{}", self.header.table, row.line).into_bytes(),
        }
        .into()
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
        let MessageColumns { sender, content, ref time, .. } = *self.columns;
        let has_ids = self.sender_kind == SenderKind::Id;
        let lacking =
            [(Role::Sender, sender), (Role::Content, content)].into_iter().filter(|&(_, at)| row.is_blank(at));
        guards::reject_late_keys(row, &lacking.map(|(role, _)| role).collect::<Vec<_>>())?;

        // A firm may be called Total, and a voter may text it; but then there is a time, or a sender.
        let has_time = |column| time.first().is_some_and(|&time| time != column && row.cell(time).len() > 7);
        let has_known_names = || {
            let names = Names::new(&row.names());
            !names.known(Role::Sender).is_empty() && !names.known(Role::Content).is_empty()
        };
        let other_header = || Err(self.header.other_header_fault(row));
        match self.header.row_kind(row, &[sender, content]) {
            RowKind::Blank | RowKind::Title => Ok(false),
            RowKind::Header => {
                self.chunk.batch.push_seam();
                Ok(false)
            }
            RowKind::Total(column) | RowKind::Footer(column) if sender == content => Ok(has_time(column)
                || (column == content && self.chunk.part.rules.choices.vote(row.cell(content)).is_some())),
            // An account may be called anything, so a row that votes is left out only as a total, and not in silence.
            RowKind::Footer(_) if has_ids && !row.is_blank(content) => Ok(true),
            RowKind::Total(column) if has_ids && column == sender && !has_time(column) => {
                if self.chunk.part.rules.choices.vote(row.cell(content)).is_some() {
                    let why = Code::PassedOver
                        .at(row.spot(sender))
                        .with_message("this row is taken for a total, but could be the vote of an account");
                    self.notes.add_unread(
                        why.with_label("a total, or an id?").with_help("if it is an account, give it another name"),
                    );
                }
                Ok(false)
            }
            RowKind::Total(column) | RowKind::Footer(column) if column == sender => Ok(has_time(column)),
            RowKind::Total(column) if row.is_blank(sender) || row.is_blank(content) => Ok(has_time(column)),
            RowKind::Total(column) if column != content && !has_ids => Ok(has_time(column)),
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
    fn sender(&mut self, row: &Row<'_>, number: Option<&Number>, phones: phone::Parser, lacks_time: bool) {
        let column = self.columns.sender;
        let (cell, spot) = (row.cell(column), || row.spot(column));
        let needs_country = self.chunk.needs_country(cell, number, &phones, spot);
        match number {
            Some(number) => {
                self.chunk.notes.numbers += 1;
                self.notes.seen.add_sender(number.complete(), spot);
                if !number.is_possible() && !needs_country {
                    self.chunk.notes.impossible.add(spot);
                }
            }
            None if needs_country => {}
            None if phones.is_no_subscriber(cell) => self.notes.seen.names.add(spot),
            None => {
                let may_be_no_message = lacks_time && !self.chunk.part.rules.skip_invalid;
                self.chunk.invalid_sender(|| {
                    let fault = check::explain::invalid(&phones, cell, |part| row.spot_within(column, part));
                    if may_be_no_message {
                        fault.with_help("this row has no time either; if it is no message, such as a further header row, pass --skip-invalid")
                    } else {
                        with_ids_help(fault, cell)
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
                self.chunk.findings.error(|| {
                    Code::UnknownDirection
                        .at(row.spot(column))
                        .with_message(format!("{} is not a known direction", quote(cell)))
                        .with_note("received is inbound, incoming, in or received; not received is outbound, outgoing, out, sent or notification")
                        .with_help("correct the cell, or pass --direction-column with another column or none")
                });
            }
            cell.is_empty()
        })
    }

    /// The row's time. Only a possible vote `needs` one. Several cells are written to `joined`.
    #[inline]
    fn time<'t>(&mut self, row: &Row<'t>, needs: bool, joined: &'t mut Vec<u8>) -> Time<'t> {
        let columns = &self.columns.time;
        let spot = || row.spot(columns[0]);
        let mut written = row.cell(columns[0]);
        if columns.len() > 1 {
            joined.clear();
            joined.extend(
                written.iter().chain(columns[1..].iter().flat_map(|&column| b" ".iter().chain(row.cell(column)))),
            );
            written = joined;
        }
        let (_, faultless) = self.times.intern(written, || None);
        if let Some(readings) = *faultless {
            self.notes.dates.add_again();
            return Time { written, readings };
        }

        let is_typed = columns.iter().any(|&column| row.is_time(column));
        let resolver = if is_typed { self.resolver.without_pattern() } else { self.resolver };
        let time = resolver.read(&columns.iter().map(|&column| row.cell(column)).collect::<Vec<_>>());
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
        self.chunk.notes.missing.zones.add(&time, spot);
        if !time.has_clock && readings.iter().flatten().any(|&start| self.splits_day(start)) {
            self.notes.dates.split_day.get_or_insert_with(spot);
        }
        Time { written, readings }
    }

    /// Whether voting opens or closes within the day that begins at `start`.
    fn splits_day(&self, start: Instant) -> bool {
        let (part, day) = (self.chunk.part, start + 1..self.resolver.end_of_day(start).unwrap_or(start));
        part.open_times.ends().chain([part.source_span.start, part.source_span.end]).any(|end| day.contains(&end))
    }
}
