//! From a table's rows to messages.

use super::columns::Role;
use super::dates::Evidence;
use super::rows::{Row, Rows};
use super::{Column, Layout, fault, known};
use crate::diagnostic::{Code, Diagnostic, Findings, Spot};
use crate::error::Halt;
use crate::input::{Block, LIMIT, Reader};
use crate::phone::{self, CompleteForm};
use crate::poll::ast::Message;
use crate::poll::count::{Batch, Dates, Detail, Urn};
use crate::poll::time::{self, Clock};
use crate::poll::{self, Options};
use crate::text;

/// The reader of all the tables of one poll.
pub(in crate::poll) struct Tables<'a> {
    options: &'a Options,
    clock: Clock,
    /// The first sender that is a name or is empty, and how many there are.
    names: Option<(Spot, u64)>,
}

/// The reader's state within one table.
struct Table<'a> {
    layout: &'a Layout,
    phones: phone::Parser,
    /// Columns without a role, and the role that their values could yet show them to have.
    watched: Vec<(usize, Role)>,
    evidence: Evidence,
    batch: Batch,
    messages: u64,
    findings: &'a mut Findings,
}

/// A row, and where it stands.
#[derive(Clone, Copy)]
struct Placed<'a> {
    row: Row<'a>,
    block: &'a Block,
    line: u64,
}

impl Placed<'_> {
    fn spot(self, column: usize) -> Spot {
        self.block.spot(self.row.written(column))
    }
}

impl<'a> Tables<'a> {
    pub fn new(options: &'a Options, clock: Clock) -> Self {
        Self { options, clock, names: None }
    }

    pub fn table(
        &mut self,
        reader: &mut Reader<'_>,
        layout: &Layout,
        urn: &mut Urn<'_>,
        findings: &mut Findings,
    ) -> Result<Dates, Halt> {
        let mut phones = self.options.phones;
        phones = phones.with_always_international(layout.always_international);
        let mut table = Table {
            layout,
            phones,
            watched: self.watched(layout),
            evidence: Evidence::default(),
            batch: urn.batch(),
            messages: 0,
            findings,
        };

        let mut rows = Rows::new(layout.separator);
        let mut block = reader.next_block()?.unwrap_or_default();
        block.advance(layout.start);
        loop {
            let (mut at, mut line) = (0, block.first_line);
            while let Some(row) = rows.row(&block.bytes, at).filter(|row| row.end - at <= LIMIT + 1) {
                self.row(&mut table, Placed { row, block: &block, line })?;
                line += memchr::memchr_iter(b'\n', &block.bytes[at..row.end]).count() as u64;
                at = row.end;
            }
            if table.batch.is_full() {
                urn.empty(&mut table.batch)?;
            }
            // What is left is a row whose quotes are still open.
            block.advance(at);
            if block.bytes.len() > LIMIT + 1 {
                return Err(fault::row_too_long(block.spot(&block.bytes)).into());
            }
            match reader.next_block()? {
                Some(next) => block.append(&next),
                None if block.bytes.is_empty() => break,
                None => return Err(fault::unclosed_quote(block.spot(&block.bytes)).into()),
            }
        }

        urn.empty(&mut table.batch)?;
        let empty = (table.messages == 0).then(|| Diagnostic::new(Code::NoMessages, layout.header.clone()));
        empty.into_iter().chain(table.evidence.too_coarse()).for_each(|warning| table.findings.summarise(warning));
        Ok(table.evidence.dates()?)
    }

    /// Adds the warnings that are about all tables together.
    pub fn finish(self, findings: &mut Findings) {
        let names = self.names.map(|(first, count)| fault::names_set_aside(first, count));
        names.into_iter().chain(self.clock.assumed_utc()).for_each(|warning| findings.summarise(warning));
    }

    fn watched(&self, layout: &Layout) -> Vec<(usize, Role)> {
        let used = [Some(layout.sender), Some(layout.content), layout.time, layout.direction];
        let sought = |role: Role| used[role as usize].is_none() && *self.options.columns.of(role) == Column::Detect;
        let could_be = |column: usize, role| {
            role == Role::Time || known::is_name_for(role, &known::fold(layout.names[column].as_bytes()))
        };
        let spare = (0..layout.names.len()).filter(|&column| !used.contains(&Some(column)));
        let pairs = spare.flat_map(|column| [(column, Role::Time), (column, Role::Direction)]);
        pairs.filter(|&(column, role)| sought(role) && could_be(column, role)).collect()
    }

    fn row(&mut self, table: &mut Table<'_>, placed: Placed<'_>) -> Result<(), Diagnostic> {
        let (Placed { row, block, line }, layout) = (placed, table.layout);
        let (filled, width) = (row.filled(), layout.names.len());
        if filled == 0 {
            return Ok(());
        }
        table.messages += 1;
        if let Some(cell) = row.runaway() {
            return Err(Diagnostic::new(Code::BrokenQuote, block.spot(&cell[..1])));
        }
        if filled > width || row.len() < width {
            let cells = if filled > width { filled } else { row.len() };
            table.findings.error(|| fault::row_width(placed.spot(width), cells, width, layout.header.clone()));
            return Ok(());
        }
        for &(column, role) in &table.watched {
            let cell = row.cell(column);
            if if role == Role::Time { time::is_time_like(cell) } else { known::is_received(cell).is_some() } {
                return Err(fault::unnamed(role, column, &layout.names[column], placed.spot(column)));
            }
        }

        let received = layout.direction.is_none_or(|column| is_received(table, placed, column));
        let is_name = is_name(row.cell(layout.sender));
        let time = layout.time.map_or(&b""[..], |column| self.time(table, placed, column, received && !is_name));
        if received && is_name {
            self.names.get_or_insert_with(|| (placed.spot(layout.sender), 0)).1 += 1;
        }
        let sender = self.sender(table, placed, received && !is_name);
        let choice = self.options.choices.vote(row.cell(layout.content), false);
        let detail =
            Detail { line, time, sender: row.untrimmed(layout.sender), content: row.untrimmed(layout.content) };
        table.batch.push(Message::new(sender, choice).with_received(received), detail);
        Ok(())
    }

    /// Adds the row's time to the batch, and gives it as written. Only a possible vote needs one.
    fn time<'r>(&mut self, table: &mut Table<'_>, placed: Placed<'r>, column: usize, needed: bool) -> &'r [u8] {
        let (cell, spot) = (placed.row.cell(column), || placed.spot(column));
        let read = self.clock.read(cell, spot);
        match read {
            Ok(read) => table.evidence.add(read.instants, read.has_clock, spot),
            Err(code) if needed => table.findings.error(|| self.clock.fault(code, cell, spot())),
            Err(_) => {}
        }
        table.batch.push_times(read.map(|read| read.instants).unwrap_or_default());
        cell
    }

    fn sender(&self, table: &mut Table<'_>, placed: Placed<'_>, needed: bool) -> Option<CompleteForm> {
        let column = table.layout.sender;
        let cell = placed.row.cell(column);
        if let Some(number) = table.phones.number(cell) {
            return Some(number.complete());
        }
        if needed {
            let written = placed.row.written(column);
            let locate = |part: &[u8]| match memchr::memmem::find(written, cell) {
                Some(at) => placed.block.spot(&written[at..][text::span_of(cell, part)]),
                None => placed.spot(column),
            };
            poll::fault::invalid_sender(self.options, table.findings, || {
                phone::fault::invalid(&table.phones, cell, locate)
            });
        }
        None
    }
}

/// A row without sender and direction, such as a total or a remark, is left to be set aside.
fn is_received(table: &mut Table<'_>, placed: Placed<'_>, column: usize) -> bool {
    let cell = placed.row.cell(column);
    known::is_received(cell).unwrap_or_else(|| {
        if !(cell.is_empty() && placed.row.cell(table.layout.sender).is_empty()) {
            table.findings.error(|| fault::unknown_direction(cell, placed.spot(column)));
        }
        cell.is_empty()
    })
}

/// Whether a sender is empty, or a name such as `Irancell`.
fn is_name(cell: &[u8]) -> bool {
    text::first_char(cell).map_or(cell.is_empty(), char::is_alphabetic) && !has_three_digits(cell)
}

pub(super) fn has_three_digits(cell: &[u8]) -> bool {
    let mut run = 0;
    text::chars(cell).any(|(_, c)| {
        run = if text::is_digit(c) { run + 1 } else { 0 };
        run == 3
    })
}
