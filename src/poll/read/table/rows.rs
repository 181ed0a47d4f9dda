//! From a table's rows to messages.

use super::dates::Evidence;
use super::extra::is_extra;
use super::filter::Test;
use super::find::has_three_digits;
use super::header::Header;
use super::unused::Directions;
use super::{fault, known};
use crate::diagnostic::Occurrences;
use crate::diagnostic::{Diagnostic, Severity, Spot};
use crate::phone::{self, CompleteForm, Number};
use crate::poll::fault::with_ids_help;
use crate::poll::layout::Layout;
use crate::poll::message::{Message, Status, Time};
use crate::poll::read::chunk::Chunk;
use crate::poll::sender::{Sender, SenderKind, canonical_id, is_id};
use crate::poll::store::Interner;
use crate::records::{Row, Rows};
use crate::time::{Fault, Instant, Resolver};

/// What some rows show of their table.
#[derive(Debug, Default)]
pub(super) struct TableNotes {
    pub messages: u64,
    /// How many messages were received, and how many of those passed the filters.
    pub received: u64,
    pub selected: u64,
    /// Those of the selected whose sender is a name, or the like.
    pub names: Occurrences,
    /// The first valid sender, and whether there is another.
    pub sender: Option<(CompleteForm, Spot)>,
    pub several_senders: bool,
    pub dates: Evidence,
    pub directions: Directions,
    /// Why no more rows can be read reliably.
    pub fault: Option<Diagnostic>,
}

impl TableNotes {
    pub fn append(&mut self, later: Self) -> Result<(), Diagnostic> {
        self.messages += later.messages;
        self.received += later.received;
        self.selected += later.selected;
        self.names.merge(later.names);
        let differ = self.sender.as_ref().zip(later.sender.as_ref()).is_some_and(|(one, other)| one.0 != other.0);
        self.several_senders |= later.several_senders || differ;
        self.sender = self.sender.take().or(later.sender);
        self.dates.append(later.dates);
        self.directions.append(later.directions);
        later.fault.map_or(Ok(()), Err)
    }
}

/// The reader of one chunk's rows.
pub(super) struct RowReader<'a, 'r> {
    header: &'a Header,
    phones: phone::Parser,
    has_ids: bool,
    /// The columns that the dimensions name.
    dimensions: &'a [usize],
    resolver: Resolver<'a>,
    chunk: Chunk<'r>,
    shown: TableNotes,
    /// Many rows have one time, and many have one value to be tested.
    times: Interner<Option<[Option<Instant>; 2]>>,
    tested: Vec<Interner<bool>>,
}

impl<'a, 'r> RowReader<'a, 'r> {
    pub fn new(
        header: &'a Header,
        layout: &Layout,
        dimensions: &'a [usize],
        resolver: Resolver<'a>,
        chunk: Chunk<'r>,
    ) -> Self {
        let (phones, tested) = (
            layout.phones.with_always_international(header.always_international),
            header.tests.iter().map(|_| Interner::default()),
        );
        Self {
            header,
            phones,
            has_ids: layout.sender_kind == SenderKind::Id,
            dimensions,
            resolver,
            chunk,
            shown: TableNotes::default(),
            times: Interner::default(),
            tested: tested.collect(),
        }
    }

    pub fn read(mut self, rows: &mut Rows<'_>) -> (Chunk<'r>, TableNotes) {
        let mut joined = Vec::new();
        while self.shown.fault.is_none()
            && let Some(row) = rows.next()
        {
            self.shown.fault = self.row(&row, &mut joined).err();
        }
        (self.chunk, self.shown)
    }

    #[inline]
    fn row(&mut self, row: &Row<'_>, joined: &mut Vec<u8>) -> Result<(), Diagnostic> {
        let header = self.header;
        let phones = self.phones_of(row).filter(|_| !self.has_ids);
        let sender = row.cell(header.sender);
        let number = phones.and_then(|phones| phones.number(sender));
        if (number.is_none() || row.is_blank(header.content)) && is_extra(row, header)? {
            return Ok(());
        }
        self.shown.messages += 1;
        if let Some(fault) = row.misfit(header.names.len(), &header.spot) {
            self.chunk.findings.error(|| fault);
            return Ok(());
        }
        let is_sender = |cell: &[u8]| {
            has_three_digits(cell) && self.phones.number(cell.strip_prefix(b"\"").unwrap_or(cell)).is_some()
        };
        if let Some(warning) = row.holds_rows(header.names.len(), header.sender, is_sender) {
            self.chunk.findings.add(Severity::Warning, || warning);
        }
        header.unused.watch(row, &mut self.shown.directions)?;

        let status = self.status(row);
        let id = self.has_ids.then(|| canonical_id(sender)).flatten();
        let is_set_aside =
            number.is_none() && id.is_none() && phones.is_none_or(|phones| phones.is_no_subscriber(sender));
        let needs_time = status == Status::Received && !is_set_aside;
        let time = header.time.map(|columns| self.time(row, columns, needs_time, joined));
        if status == Status::Received && self.has_ids {
            self.chunk.note_id(id.is_some(), || row.spot(header.sender));
        } else if status == Status::Received {
            self.sender(row, number.as_ref(), is_set_aside, phones);
        }
        let message = Message {
            line: row.line,
            status,
            written_sender: row.untrimmed(header.sender),
            sender: number.map(|number| Sender::Number(number.complete())).or(id.as_deref().map(Sender::Id)),
            content: row.untrimmed(header.content),
            time,
            id: header.id.map(|column| row.cell(column)).filter(|id| is_id(id)).unwrap_or_default(),
        };
        self.chunk.push(&message, || row.spot(header.content));
        self.chunk.batch.push_cells(self.dimensions.iter().map(|&column| row.cell(column)));
        Ok(())
    }

    /// How to read the row's sender, unless it is on a channel whose addresses only look like numbers.
    #[inline]
    fn phones_of(&self, row: &Row<'_>) -> Option<phone::Parser> {
        match self.header.scheme.map(|column| row.cell(column)) {
            None | Some(b"") => Some(self.phones),
            Some(scheme) if scheme.eq_ignore_ascii_case(b"whatsapp") => {
                Some(self.phones.with_always_international(true))
            }
            Some(scheme) => scheme.eq_ignore_ascii_case(b"tel").then_some(self.phones),
        }
    }

    /// Notes the sender of a message that could count, or what is wrong with it.
    #[inline]
    fn sender(&mut self, row: &Row<'_>, number: Option<&Number>, is_set_aside: bool, phones: Option<phone::Parser>) {
        let (column, is_phone) = (self.header.sender, phones.is_some());
        let (phones, spot) = (phones.unwrap_or(self.phones), || row.spot(column));
        match number {
            Some(number) => {
                self.chunk.note_number(number, &phones, spot);
                self.shown.several_senders |=
                    self.shown.sender.get_or_insert_with(|| (number.complete(), spot())).0 != number.complete();
                if !number.is_possible() {
                    self.chunk.notes.impossible.add(spot);
                }
            }
            None if is_set_aside => {
                self.chunk.notes.set_aside(row.cell(column), spot);
                if is_phone {
                    self.shown.names.add(spot);
                }
            }
            None => self.chunk.invalid_sender(|| {
                let sender = row.cell(column);
                with_ids_help(phone::fault::invalid(&phones, sender, |part| row.spot_within(column, part)), sender)
            }),
        }
    }

    #[inline]
    fn status(&mut self, row: &Row<'_>) -> Status {
        if self.header.direction.is_some_and(|column| !self.is_received(row, column)) {
            return Status::NotReceived;
        }
        self.shown.received += 1;
        let passes = |(test, tested): (&Test, &mut Interner<bool>)| {
            let cell = row.cell(test.column);
            *tested.intern(cell, || test.passes(cell)).1
        };
        let is_selected = self.header.tests.iter().zip(&mut self.tested).all(passes);
        self.shown.selected += u64::from(is_selected);
        if is_selected { Status::Received } else { Status::Filtered }
    }

    /// A row without sender and direction, such as a remark, is left to be set aside.
    #[inline]
    fn is_received(&mut self, row: &Row<'_>, column: usize) -> bool {
        let cell = row.cell(column);
        let numbered = || known::is_received_type(cell).filter(|_| self.header.numbered_directions);
        known::is_received(cell).or_else(numbered).unwrap_or_else(|| {
            if !(cell.is_empty() && row.cell(self.header.sender).is_empty()) {
                self.chunk.findings.error(|| fault::unknown_direction(cell, row.spot(column)));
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
            self.shown.dates.add_again();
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
        self.shown.dates.add(&time, spot);
        for (faults, reading) in self.shown.dates.faults.iter_mut().zip(time.readings) {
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
