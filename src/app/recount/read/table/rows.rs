//! From a table's rows to messages.

use std::collections::BTreeMap;
use std::mem;

use super::columns::{ColumnFilter, MessageColumns};
use super::dates::Evidence;
use super::guards::{self, GuardState, Guards};
use super::known::{self, Names, Role};
use crate::app::check;
use crate::app::number_memo::{NumberMemo, NumberMemos};
use crate::app::occurrences::Occurrences;
use crate::app::recount::layout::Layout;
use crate::app::recount::message::{Message, Time};
use crate::app::recount::read::chunk::Chunk;
use crate::app::recount::read::senders::with_ids_help;
use crate::app::recount::sender::{Sender, SenderKind, as_number, is_id};
use crate::app::recount::store::Interner;
use crate::app::table::{self, Dialect, Header, LONGEST_TOTAL, Row, RowKind, has_three_digits, is_phone_number};
use crate::app::time::{Fault, Instant, Resolver, TimeFormat, TimeMemo};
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
    pub memos: &'a NumberMemos,
}

/// A message that was received, and passed the filters.
struct Received {
    /// Whether the table has times, and it has none that can be read.
    lacks_time: bool,
}

/// The reader of one chunk's rows.
pub(super) struct RowReader<'a, 'r> {
    header: &'a Header,
    columns: &'a MessageColumns,
    guards: &'a Guards<'a>,
    dimensions: &'a [usize],
    sender_kind: SenderKind,
    is_sheet: bool,
    /// Whether every sender is read as a phone number, and in one way.
    has_only_numbers: bool,
    numbers: NumberMemo<'a>,
    resolver: Resolver<'a>,
    pub chunk: Chunk<'r>,
    pub notes: TableNotes,
    /// Room for a time that stands in several cells.
    joined: Vec<u8>,
    /// Many rows have one time, and many have one value to be filtered by.
    times: TimeMemo,
    tested: Vec<Interner<bool>>,
}

impl<'a, 'r> RowReader<'a, 'r> {
    pub fn new(
        TableLayout { header, columns, guards, dimensions, layout, memos }: TableLayout<'a>,
        chunk: Chunk<'r>,
    ) -> Self {
        Self {
            header,
            columns,
            guards,
            dimensions,
            sender_kind: layout.sender_kind,
            is_sheet: matches!(header.dialect, Dialect::Sheet),
            has_only_numbers: layout.sender_kind.is_phone() && columns.scheme.is_none(),
            numbers: memos.borrow(),
            resolver: Resolver::new(layout.time_format.as_ref(), columns.zone.as_ref().or(layout.time_zone.as_ref())),
            chunk,
            notes: TableNotes::default(),
            joined: Vec::new(),
            times: TimeMemo::new(matches!(layout.time_format, Some(TimeFormat::Pattern(_)))),
            tested: columns.filters.iter().map(|_| Interner::default()).collect(),
        }
    }

    #[inline]
    pub fn add(&mut self, row: &Row<'_>) -> Result<(), Diagnostic> {
        if self.is_sheet {
            self.check_sheet_row(row);
        }
        let sender = row.cell(self.columns.sender);
        let number = if self.has_only_numbers { self.numbers.number(sender) } else { None };
        // A row with a whole number and a text is a message, as nearly every row is.
        let Some(number) = number.filter(|_| sender.len() > LONGEST_TOTAL && !row.is_blank(self.columns.content))
        else {
            return self.add_other(row);
        };
        if self.add_message(row, Some(Sender::Number(number.complete())))?.is_some() {
            self.note_number(row, sender, &number, self.numbers.phones());
        }
        Ok(())
    }

    /// Adds any other row: one from an id or from no usable sender, or one that may be no message at all.
    fn add_other(&mut self, row: &Row<'_>) -> Result<(), Diagnostic> {
        let column = self.columns.sender;
        let (sender, phones) = (row.cell(column), self.phones_of(row));
        let number = phones.and_then(|phones| phones.number(sender));
        let has_id = self.sender_kind == SenderKind::Id && !row.is_rounded(column);
        let mut id = if has_id { self.chunk.part.rules.sender_id(sender) } else { None };
        let is_plainly_sender =
            (number.is_some() && sender.len() > LONGEST_TOTAL) || (id.is_some() && self.is_plainly_id(sender));
        if (!is_plainly_sender || row.is_blank(self.columns.content)) && !self.is_message(row)? {
            return Ok(());
        }
        if self.sender_kind == SenderKind::None {
            id = Some(self.anonymous_key(row).into());
        }
        let from = number.map(|number| Sender::Number(number.complete())).or(id.as_deref().map(Sender::Id));
        let Some(Received { lacks_time }) = self.add_message(row, from)? else { return Ok(()) };
        match (phones, number, id) {
            (Some(phones), Some(number), _) => self.note_number(row, sender, &number, &phones),
            (Some(phones), None, _) => self.note_unusable_sender(row, &phones, lacks_time),
            (None, _, Some(id)) if has_id => self.chunk.note_id(&id, || row.spot(column)),
            (None, ..) => {}
        }
        Ok(())
    }

    /// Adds a row that is a message, and tells whether it was received and passed the filters.
    #[inline(always)] // Inlined so that the message stays in registers.
    fn add_message(&mut self, row: &Row<'_>, sender: Option<Sender<'_>>) -> Result<Option<Received>, Diagnostic> {
        let columns = self.columns;
        self.notes.seen.messages += 1;
        if (!columns.widths.contains(&row.len()) || row.has_quotes()) && !self.is_well_formed(row) {
            return Ok(None);
        }
        if self.guards.are_watching(row) {
            self.guards.watch(row, &mut self.notes.seen)?;
        }
        let status = self.status(row);
        let needs_time = status == Status::Received && sender.is_some();
        let time = match columns.time[..] {
            [] => None,
            [column] => Some(self.time(row, row.cell(column), needs_time)),
            _ => Some(Time { readings: self.joined_time(row, needs_time), written: &self.joined }),
        };
        let message = Message {
            line: row.line,
            status,
            written_sender: if self.sender_kind == SenderKind::None { b"" } else { row.untrimmed(columns.sender) },
            sender,
            content: row.untrimmed(columns.content),
            time,
            id: message_id(row, columns),
        };
        self.chunk.push(&message, || row.spot(columns.sender), || row.spot(columns.content));
        if !self.dimensions.is_empty() {
            for &column in self.dimensions.iter().filter(|&&column| !row.cell(column).is_ascii()) {
                self.chunk.check_encoding(row.cell(column), &|| row.spot(column));
            }
            self.chunk.batch.push_cells(self.dimensions.iter().map(|&column| row.cell(column)));
        }
        let lacks_time = time.is_some_and(|time| time.instant().is_none());
        Ok((status == Status::Received).then_some(Received { lacks_time }))
    }

    /// Whether a row has the right number of cells. It is also noted if a quoted one seems to have swallowed rows.
    fn is_well_formed(&mut self, row: &Row<'_>) -> bool {
        let (&least, &most) = (self.columns.widths.start(), self.columns.widths.end());
        if let Some(fault) = row.wrong_width(row.len().clamp(least, most), &self.header.spot) {
            self.chunk.findings.error(|| fault);
            return false;
        }
        let is_sender = |cell: &[u8]| {
            let cell = cell.strip_prefix(b"\"").unwrap_or(cell);
            (has_three_digits(cell) && self.numbers.phones().number(cell).is_some())
                || (self.sender_kind == SenderKind::Id && self.is_plainly_id(cell))
        };
        if let Some(why) = row.rows_in_cell(least, self.columns.sender, is_sender) {
            self.notes.add_unread(why);
        }
        true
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
    fn anonymous_key(&mut self, row: &Row<'_>) -> Vec<u8> {
        let id = message_id(row, self.columns);
        let readings = if self.columns.time.is_empty() { [None; 2] } else { self.joined_time(row, false) };
        match readings[0].or(readings[1]) {
            _ if !id.is_empty() => [b" ", as_number(id)].concat(),
            Some(instant) => [b" ", &instant.to_le_bytes()[..], row.cell(self.columns.content)].concat(),
            None => format!(" {}:{}", self.header.table, row.line).into_bytes(),
        }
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

    /// How to read the row's sender, unless it is an id, or is on a channel whose addresses only look like numbers.
    fn phones_of(&self, row: &Row<'_>) -> Option<phone::Parser> {
        let phones = Some(*self.numbers.phones()).filter(|_| self.sender_kind.is_phone())?;
        match self.columns.scheme.map(|column| row.cell(column)) {
            None | Some(b"") => Some(phones),
            Some(scheme) if scheme.eq_ignore_ascii_case(b"whatsapp") => Some(phones.with_always_international(true)),
            Some(scheme) => scheme.eq_ignore_ascii_case(b"tel").then_some(phones),
        }
    }

    /// Notes the valid `sender` of a message that could count.
    #[inline]
    fn note_number(&mut self, row: &Row<'_>, sender: &[u8], number: &Number, phones: &phone::Parser) {
        let spot = || row.spot(self.columns.sender);
        let needs_country = self.chunk.needs_country(sender, Some(number), phones, spot);
        self.chunk.notes.numbers += 1;
        self.notes.seen.add_sender(number.complete(), spot);
        if !needs_country {
            self.chunk.check_length(number, spot);
        }
    }

    /// Notes what is wrong with the sender of a message that could count.
    fn note_unusable_sender(&mut self, row: &Row<'_>, phones: &phone::Parser, lacks_time: bool) {
        let column = self.columns.sender;
        let (cell, spot) = (row.cell(column), || row.spot(column));
        if self.chunk.needs_country(cell, None, phones, spot) {
            return;
        }
        if phones.is_no_subscriber(cell) {
            return self.notes.seen.names.add(spot);
        }
        let may_be_no_message = lacks_time && !self.chunk.part.rules.skip_invalid;
        self.chunk.invalid_sender(|| {
            let fault = check::explain::invalid(phones, cell, |part| row.spot_within(column, part));
            if may_be_no_message {
                let help = "if it is no message, such as a further header row, pass --skip-invalid";
                fault.with_help(format!("this row has no time either; {help}"))
            } else {
                with_ids_help(fault, cell)
            }
        });
    }

    #[inline]
    fn status(&mut self, row: &Row<'_>) -> Status {
        if self.columns.direction.is_some_and(|column| !self.is_received(row, column)) {
            return Status::NotReceived;
        }
        self.notes.seen.received += 1;
        let passes = |(test, tested): (&ColumnFilter, &mut Interner<bool>)| {
            let cell = row.cell(test.column);
            let test_new = || {
                self.chunk.check_encoding(cell, &|| row.spot(test.column));
                test.passes(cell)
            };
            *tested.intern(cell, test_new).1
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

    /// The time that the row has as `written`. Only a possible vote `needs` one.
    #[inline]
    fn time<'t>(&mut self, row: &Row<'_>, written: &'t [u8], needs: bool) -> Time<'t> {
        let Some(readings) = self.times.get(written) else { return self.read_time(row, written, needs) };
        self.notes.dates.add_again(readings);
        Time { written, readings }
    }

    /// The same for a time in several cells, which are left in `joined`.
    fn joined_time(&mut self, row: &Row<'_>, needs: bool) -> [Option<Instant>; 2] {
        let mut joined = mem::take(&mut self.joined);
        joined.clear();
        for &column in &self.columns.time {
            joined.extend_from_slice(row.cell(column));
            joined.push(b' ');
        }
        joined.pop();
        let Time { readings, .. } = self.time(row, &joined, needs);
        self.joined = joined;
        readings
    }

    /// Reads a time that the memo does not know.
    #[cold]
    fn read_time<'t>(&mut self, row: &Row<'_>, written: &'t [u8], needs: bool) -> Time<'t> {
        let columns = &self.columns.time;
        let spot = || row.spot(columns[0]);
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
        let mut is_faultless = true;
        self.notes.dates.add(&time, spot);
        for (faults, reading) in self.notes.dates.faults.iter_mut().zip(time.readings) {
            if let Err(fault @ (Fault::AmbiguousClock | Fault::UnknownZone)) = reading {
                is_faultless = false;
                if needs {
                    faults.error(|| resolver.explain(fault, written, spot()));
                }
            }
        }
        if is_faultless {
            self.times.remember(readings);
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

/// The gateway's id for the message in `row`, or nothing.
#[inline]
fn message_id<'a>(row: &Row<'a>, columns: &MessageColumns) -> &'a [u8] {
    match columns.id.map(|column| (column, row.cell(column))) {
        Some((column, id)) if is_id(id) && !row.is_rounded(column) => id,
        _ => b"",
    }
}
