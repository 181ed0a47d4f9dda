//! Reads a list of senders: the barred list or the roll.

use super::missing::country_question;
use crate::app::check;
use crate::app::error::{Error, ReadError};
use crate::app::findings::Findings;
use crate::app::input::{Reader, Source, Unit};
use crate::app::recount::sender::{Sender, SenderList, canonical_id, is_destroyed};
use crate::app::table::{
    Column, ColumnKind, Header, Keys, Opened, Row, RowKind, Selection, Wanted, is_figure, read_tables,
};
use crate::diagnostic::{Code, Diagnostic, Spot};
use crate::phone::{self, Reading};
use crate::text;

/// How a list of senders is written. Without a column it has one sender a line, and `#` begins a comment.
#[derive(Clone, Debug)]
pub(crate) struct ListLayout {
    /// The defaults for numbers, which are read loosely; or `None` if the poll's senders are all ids.
    pub phones: Option<phone::Parser>,
    /// Whether the poll has ids, so that an entry also matches the same id and need not be a number.
    pub has_ids: bool,
    pub is_roll: bool,
    /// The column of senders, if the list is a table.
    pub column: Option<Column>,
}

impl SenderList {
    pub(crate) fn read(source: Source<'_>, layout: &ListLayout, findings: &mut Findings) -> Result<Self, Error> {
        let mut list = Self::default();
        let start = Spot::of_line(&source.name, 1);
        let read = match &layout.column {
            None => read_lines(source, layout, &mut list, findings),
            Some(column) => read_column(source, column, layout, &mut list, findings),
        };
        let is_empty = match read {
            Err(ReadError::Fault(fault)) if fault.code() == Code::EmptyInput => true,
            read => findings.record_fault(read)?.is_some() && layout.column.is_some() && list.is_empty(),
        };
        // An empty file or table is likelier a failed export than a list of nobody.
        if is_empty && !layout.is_roll && !findings.has_errors() {
            findings.warn_once(Code::EmptyInput.at(start).with_message("this list is empty, so it names nobody"));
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
                findings.error(|| row_in_list(block.spot(number)));
            } else {
                layout.add(list, [number, id], |part| block.spot(part), findings);
            }
        }
    }
    Ok(())
}

/// Reads `column` of every table in `source` that has it.
fn read_column(
    mut source: Source<'_>,
    column: &Column,
    layout: &ListLayout,
    list: &mut SenderList,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    let is_header = |names: &[String]| matches!(column, Column::Named(_)) && !column.find_in(names).is_empty();
    let keys = if layout.has_ids { Keys::Labels } else { Keys::Numbers };
    let wanted = Wanted { columns: &[column], is_header: &is_header, keys };
    let selection = Selection { encoding: source.encoding, ..Selection::default() };
    let opened = Opened::new(&mut source, None)?;
    let omissions = read_tables(opened, selection, findings, |table, findings| {
        let header = Header::find(&table.head, wanted);
        match header.column(column, "roll's senders", "--roll-column") {
            Ok(position) => table.read_rows(&header, |row| read_row(row, &header, position, layout, list, findings)),
            Err(why) if holds_senders(&header, layout) => Err(why.into()),
            Err(why) => table.reject(&header, why),
        }
    })?;
    omissions.finish(findings);
    Ok(())
}

/// To pass over such a table could leave half of the members out.
fn holds_senders(header: &Header, layout: &ListLayout) -> bool {
    let profile = header.profile(None);
    profile
        .holding(ColumnKind::PhoneNumbers)
        .chain(profile.holding(ColumnKind::Ids).filter(|_| layout.has_ids))
        .next()
        .is_some()
}

fn read_row(
    row: &Row<'_>,
    header: &Header,
    column: usize,
    layout: &ListLayout,
    list: &mut SenderList,
    findings: &mut Findings,
) -> Result<(), Diagnostic> {
    let entry = row.cell(column);
    // An account may be called anything, so one word is left out only as a total.
    let may_be_id = layout.has_ids && !entry.is_empty() && !entry.contains(&b' ');
    match header.row_kind(row, &[column]) {
        RowKind::OtherHeader => {
            return Err(header.other_header_fault(row));
        }
        RowKind::Total(word) if word == column || is_figure(entry) => return Ok(()),
        RowKind::Total(_) | RowKind::Footer(_) if may_be_id => {}
        RowKind::Data => {}
        _ => return Ok(()),
    }
    if let Some(fault) = row.wrong_width(header.cells.len(), &header.spot) {
        findings.error(|| fault);
    } else if row.is_rounded(column) {
        findings.error(|| destroyed_entry(row.spot(column)));
    } else if row.is_stale(column) {
        findings.error(|| row.stale_fault(column));
    } else if !entry.is_empty() {
        layout.add(list, [entry; 2], |part| row.spot_within(column, part), findings);
    }
    Ok(())
}

impl ListLayout {
    /// The list whose only entry is `sender`; an empty one if that names nobody.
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

    /// Adds an entry, given by its text as a number and as an id, or reports what is wrong with it.
    fn add(
        &self,
        list: &mut SenderList,
        [number, id]: [&[u8]; 2],
        locate: impl Fn(&[u8]) -> Spot,
        findings: &mut Findings,
    ) {
        let is_valid = self.insert(list, number, id);
        let spot = || locate(text::trim(number, text::is_blank));
        match self.loose() {
            Some(phones) if phones.needs_country(number) && !is_valid => findings.ask(country_question(spot(), None)),
            Some(phones) if phones.needs_country(number) => _ = list.faults_mut().unsigned.get_or_insert_with(spot),
            _ if !is_valid => findings.error(|| self.explain(number, locate)),
            Some(phones) if !self.has_ids && phones.number(number).is_some_and(|number| !number.is_possible()) => {
                list.faults_mut().impossible.get_or_insert_with(|| {
                    let fault = Code::ImpossibleLength
                        .at(spot())
                        .with_message("no phone has this number, so it matches nobody");
                    fault.with_help("correct its digits, or remove it from the list")
                });
            }
            _ => {}
        }
    }

    /// The error for an entry that is not valid.
    fn explain(&self, entry: &[u8], locate: impl FnOnce(&[u8]) -> Spot) -> Diagnostic {
        match self.loose().filter(|_| !self.has_ids) {
            Some(phones) => check::explain::invalid(&phones, entry, locate),
            None if is_destroyed(entry.trim_ascii()) => destroyed_entry(locate(entry)),
            None => Code::NotUtf8.at(locate(entry)).with_help("save the list as UTF-8"),
        }
    }

    fn loose(&self) -> Option<phone::Parser> {
        Some(self.phones?.with_reading(Reading::Loose).with_mobile_senders(true))
    }
}

fn row_in_list(spot: Spot) -> Diagnostic {
    Code::OtherFormat
        .at(spot)
        .with_message("this line is a row of a table, not one sender")
        .with_label("several cells, or quotes")
        .with_note("as an id, the whole line would match nobody")
        .with_help("write one sender a line; or, for a roll, pass --roll-column")
}

fn destroyed_entry(spot: Spot) -> Diagnostic {
    Code::DestroyedNumber
        .at(spot)
        .with_message("a spreadsheet has lost the last digits of this entry")
        .with_help("export the list again, and import this column as text")
}
