//! Reads a list of senders: the barred list or the roll.

use crate::diagnostic::{Code, Diagnostic, Findings, Spot};
use crate::error::{Error, ReadError};
use crate::input::{Reader, Source, Unit};
use crate::phone::{self, Reading};
use crate::poll::fault::PollFault;
use crate::poll::sender::{Sender, SenderList, canonical_id};
use crate::table::Column;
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
        let start = Spot::new(&source.name, 1, b"", 0..0);
        let read = match &layout.column {
            None => read_lines(source, layout, &mut list, findings),
            Some(column) => read_table(source, column, layout, &mut list, findings),
        };
        match read {
            // An empty file is likelier a failed export than a list of nobody.
            Err(ReadError::Fault(fault)) if fault.code() == Code::EmptyInput => {
                findings.warn_once(PollFault::EmptyList.at(start));
            }
            read => _ = findings.record_fault(read)?,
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
            if !text::trim(number, text::is_blank).is_empty() && !layout.insert(list, number, id) {
                findings.error(|| layout.explain(number, |part| block.spot(part)));
            }
        }
    }
    Ok(())
}

fn read_table(
    source: Source<'_>,
    column: &Column,
    layout: &ListLayout,
    list: &mut SenderList,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    let _ = (source, column, layout, list, findings);
    Err(Error::Usage("ROLL-TABLE".into()).into())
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
        let is_valid_id = self.has_ids && str::from_utf8(id).is_ok();
        let id = is_valid_id.then(|| canonical_id(id)).flatten();
        list.insert([loose, as_in_logs, id.as_deref().map(Sender::Id)].into_iter().flatten());
        loose.is_some() || is_valid_id
    }

    /// The error for an entry that is not valid.
    fn explain(&self, entry: &[u8], locate: impl FnOnce(&[u8]) -> Spot) -> Diagnostic {
        match self.loose().filter(|_| !self.has_ids) {
            Some(phones) => phone::fault::invalid(&phones, entry, locate),
            None => PollFault::IdNotUtf8.at(locate(entry)),
        }
    }

    fn loose(&self) -> Option<phone::Parser> {
        Some(self.phones?.with_reading(Reading::Loose).with_mobile_senders(true))
    }
}
