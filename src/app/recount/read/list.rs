//! Reads a list of senders: the barred list or the roll.

use std::thread;

use crate::app::error::{Error, ReadError};
use crate::app::findings::Findings;
use crate::app::input::{Reader, Source, Unit};
use crate::app::recount::fault::PollFault;
use crate::app::recount::sender::{Sender, SenderList, canonical_id, is_destroyed};
use crate::app::table::{
    Column, Header, Holds, Keys, Mark, Omissions, Opened, Selection, Table, TableFault, Tables, Wanted, is_figure,
};
use crate::diagnostic::{Code, Diagnostic, Severity, Spot};
use crate::phone::{self, Reading};
use crate::text;

/// How a list of senders is written. By default it has one phone number a line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListLayout {
    /// The defaults for numbers, which are read loosely; or `None` if the poll's senders are all ids.
    pub phones: Option<phone::Parser>,
    /// Whether the poll has ids, so that an entry also matches the same id and need not be a number.
    pub has_ids: bool,
    /// The column of senders, if the list is a table.
    pub column: Option<Column>,
}

impl Default for ListLayout {
    fn default() -> Self {
        Self { phones: Some(phone::Parser::default()), has_ids: false, column: None }
    }
}

impl SenderList {
    /// Reads a list with one number a line, loosely and with the defaults of `phones`. A `#` begins a comment.
    ///
    /// # Errors
    ///
    /// As [`SenderList::read_as`].
    pub fn read(source: Source<'_>, phones: &phone::Parser, findings: &mut Findings) -> Result<Self, Error> {
        Self::read_as(source, &ListLayout { phones: Some(*phones), ..ListLayout::default() }, findings)
    }

    /// Reads a list in this layout.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if an entry is faulty, which `findings` then show; or a failure to read.
    pub fn read_as(source: Source<'_>, layout: &ListLayout, findings: &mut Findings) -> Result<Self, Error> {
        let mut list = Self::default();
        let start = Spot::of_line(&source.name, 1);
        let read = match &layout.column {
            None => read_lines(source, layout, &mut list, findings),
            Some(column) => read_tables(source, column, layout, &mut list, findings),
        };
        let is_empty = match read {
            Err(ReadError::Fault(fault)) if fault.code() == Code::EmptyInput => true,
            read => findings.record_fault(read)?.is_some() && layout.column.is_some() && list.is_empty(),
        };
        // An empty file or table is likelier a failed export than a list of nobody.
        if is_empty && !findings.has_errors() {
            findings.warn_once(PollFault::EmptyList.at(start));
        }
        findings.to_result().map(|()| list)
    }
}

fn read_lines(
    source: Source<'_>,
    layout: &ListLayout,
    list: &mut SenderList,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    let mut reader = Reader::open(source, Unit::Line, false)?;
    let head = reader.head(1)?;
    reader.put_back(head);
    for block in reader.blocks() {
        let block = block?;
        for line in block.lines() {
            let before = |end: Option<usize>| &line[..end.unwrap_or(line.len())];
            let number = before(line.iter().position(|&byte| byte == b'#'));
            // An id may hold a `#`, as in `ann#1234`, so there a comment must follow a space.
            let id = before(line.windows(2).position(|pair| pair[0].is_ascii_whitespace() && pair[1] == b'#'));
            if text::trim(number, text::is_blank).is_empty() {
                continue;
            }
            if layout.is_row(number) {
                findings.error(|| PollFault::RowInList.at(block.spot(number)));
            } else if layout.insert(list, number, id) {
                layout.note_country(list, number, || block.spot(number));
            } else {
                findings.error(|| layout.explain(number, |part| block.spot(part)));
            }
        }
    }
    Ok(())
}

/// Reads `column` of every table in `source` that has it.
fn read_tables(
    mut source: Source<'_>,
    column: &Column,
    layout: &ListLayout,
    list: &mut SenderList,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    let is_header = |names: &[String]| matches!(column, Column::Named(_)) && !column.among(names).is_empty();
    let keys = if layout.has_ids { Keys::Labels } else { Keys::Numbers };
    let wanted = Wanted { columns: &[column], is_header: &is_header, keys };
    let selection = Selection { encoding: source.encoding, ..Selection::default() };
    let opened = Opened::new(&mut source, None)?;
    thread::scope(|scope| {
        let mut tables = Tables::open(scope, opened, selection)?;
        while let Some(table) = tables.next().transpose()? {
            let header = Header::find(&table.head, wanted);
            match header.column(column, "roll's senders", "--roll-column") {
                Ok(position) => read_table(table, &header, position, layout, list, findings)?,
                Err(_) if table.head.is_empty() => tables.skip_empty(),
                Err(why) if why.code() == Code::MissingColumn && !holds_senders(&header, layout) => {
                    tables.pass_over(table, &header, why);
                }
                Err(fault) => return Err(fault.into()),
            }
        }
        let mut omissions = Omissions::default();
        omissions.merge(0, tables.finish(findings)?);
        omissions.finish(findings);
        Ok(())
    })
}

/// To pass over such a table could leave half of the members out.
fn holds_senders(header: &Header, layout: &ListLayout) -> bool {
    let profile = header.profile(None);
    profile.holding(Holds::PhoneNumbers).chain(profile.holding(Holds::Ids).filter(|_| layout.has_ids)).next().is_some()
}

fn read_table(
    table: Table<'_>,
    header: &Header,
    column: usize,
    layout: &ListLayout,
    list: &mut SenderList,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    for chunk in header.chunks(table) {
        let chunk = chunk?;
        let mut rows = header.rows(&chunk);
        while let Some(row) = rows.next()? {
            let entry = row.cell(column);
            // An account may be called anything, so one word is left out only as a total, and not in silence.
            let may_be_id = layout.has_ids && !entry.is_empty() && !entry.contains(&b' ');
            match header.mark(&row, &[column]) {
                Mark::OtherHeader => {
                    return Err(TableFault::OtherHeader { first: &header.spot }.at(row.whole()).into());
                }
                Mark::Total(word) if may_be_id && (word == column || is_figure(entry)) => {
                    findings.add(Severity::Warning, || PollFault::TotalOrEntry.at(row.spot(column)));
                    continue;
                }
                Mark::Total(_) | Mark::Footer(_) if may_be_id => {}
                Mark::Data => {}
                _ => continue,
            }
            if let Some(fault) = row.wrong_width(header.cells.len(), &header.spot) {
                findings.error(|| fault);
            } else if row.is_rounded(column) {
                findings.error(|| PollFault::DestroyedId.at(row.spot(column)));
            } else if !entry.is_empty() && !layout.insert(list, entry, entry) {
                findings.error(|| layout.explain(entry, |part| row.spot_within(column, part)));
            } else {
                layout.note_country(list, entry, || row.spot(column));
            }
        }
    }
    Ok(())
}

impl ListLayout {
    /// The list whose only entry is `sender`; an empty one if that names nobody.
    #[must_use]
    pub fn list_of(&self, sender: &str) -> SenderList {
        let mut list = SenderList::default();
        self.insert(&mut list, sender.as_bytes(), sender.as_bytes());
        list
    }

    /// Adds an entry, given by its text as a number and as an id, and tells whether it is valid.
    fn insert(&self, list: &mut SenderList, number: &[u8], id: &[u8]) -> bool {
        let read = |phones: Option<phone::Parser>| Some(Sender::Number(phones?.number(number)?.complete()));
        let loose = read(self.loose());
        // The loose reading mends a few spellings that a log's reading takes as they are.
        let as_in_logs = loose.and_then(|_| read(self.phones));
        let is_valid_id = self.has_ids && str::from_utf8(id).is_ok() && !is_destroyed(id.trim_ascii());
        let id = is_valid_id.then(|| canonical_id(id)).flatten();
        list.insert([loose, as_in_logs, id.as_deref().map(Sender::Id)].into_iter().flatten());
        loose.is_some() || is_valid_id
    }

    /// Whether a line that would pass for an id is a row of a table, or two numbers.
    fn is_row(&self, line: &[u8]) -> bool {
        let has_cells = || line.trim_ascii().iter().any(|byte| b",;\t\"".contains(byte));
        self.has_ids
            && match self.loose().map(|phones| phones.parse(line)) {
                Some(Ok(_)) => false,
                Some(Err(error)) => error.code() == Code::TwoNumbers || has_cells(),
                None => has_cells(),
            }
    }

    /// Notes the first entry that is taken as Iranian only because no country was named.
    fn note_country(&self, list: &mut SenderList, entry: &[u8], spot: impl FnOnce() -> Spot) {
        let phones = self.loose().filter(|phones| phones.country_is_assumed() && list.assumed_country().is_none());
        if phones.and_then(|phones| phones.number(entry)).is_some_and(|number| number.country_filled_in()) {
            list.set_assumed_country(spot());
        }
    }

    /// The error for an entry that is not valid.
    fn explain(&self, entry: &[u8], locate: impl FnOnce(&[u8]) -> Spot) -> Diagnostic {
        match self.loose().filter(|_| !self.has_ids) {
            Some(phones) => phone::fault::invalid(&phones, entry, locate),
            None if is_destroyed(entry.trim_ascii()) => PollFault::DestroyedId.at(locate(entry)),
            None => PollFault::IdNotUtf8.at(locate(entry)),
        }
    }

    fn loose(&self) -> Option<phone::Parser> {
        Some(self.phones?.with_reading(Reading::Loose).with_mobile_senders(true))
    }
}
