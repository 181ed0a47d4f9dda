//! The tables of one input, and an account of all in it that was not read.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::thread::{self, Scope};

use super::archive;
use super::chunks::Table;
use super::open::{Opened, Selection};
use super::rows::Unmatched;
use super::sink::{Event, Paging, Sink};
use crate::app::error::{Error, ReadError};
use crate::app::findings::Findings;
use crate::diagnostic::{Code, Diagnostic, Spot, pluralize, quote};

/// An iterator over the tables of one input. Call [`Tables::finish`] after the last.
pub(crate) struct Tables<'a> {
    file: Arc<str>,
    sheet: Option<&'a str>,
    /// Plain text is one table, and needs no decoder.
    text: Option<Table<'a>>,
    events: Option<Receiver<Event>>,
    has_workbook: bool,
    /// How many tables were handed out and not passed over.
    taken: usize,
    /// The names of all tables, and those that several share, as the joined pages of one JSON file do.
    names: HashSet<Arc<str>>,
    shared_names: HashSet<Arc<str>>,
    /// Why each other part was not read.
    passed_over: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    omissions: Omissions,
}

impl<'a> Tables<'a> {
    /// The tables of `opened`. A format that needs a decoder gets a thread in `scope`.
    pub fn open(scope: &'a Scope<'a, '_>, opened: Opened<'a>, selection: Selection<'a>) -> Result<Self, ReadError> {
        let file = Arc::clone(opened.name());
        let (text, events) = match opened.selected(selection) {
            Opened::Lines(reader) => {
                (Some(Table { is_whole_input: true, ..Table::of_text(*reader, selection.pattern)? }), None)
            }
            other => {
                let (sink, events) = Sink::new();
                let decode = move || {
                    archive::decode(other, selection, 0, &sink).or_else(|failure| sink.send(Event::Failure(failure)))
                };
                let started = thread::Builder::new().spawn_scoped(scope, decode);
                started.map_err(|cause| Error::Read(file.to_string(), cause))?;
                (None, Some(events))
            }
        };
        Ok(Self {
            file,
            sheet: selection.sheet,
            text,
            events,
            has_workbook: false,
            taken: 0,
            names: HashSet::new(),
            shared_names: HashSet::new(),
            passed_over: Vec::new(),
            warnings: Vec::new(),
            omissions: Omissions::default(),
        })
    }

    /// Notes that the last table is [empty](super::Head::is_empty), and so not taken.
    pub fn skip_empty(&mut self) {
        self.taken -= 1;
    }

    /// Notes that a table is not read, for the reason `why`. That is an error unless the input has another table.
    pub(super) fn note_passed_over(&mut self, name: &Arc<str>, why: Diagnostic, rows: u64) {
        self.taken -= 1;
        self.passed_over.push(why);
        self.omissions.add(name, UnreadKind::PassedOver, rows);
    }

    /// Notes the lines of a table that its pattern did not match. If it matched none, that is an error.
    pub(super) fn note_unmatched(&mut self, name: &Arc<str>, unmatched: Unmatched) -> Result<(), Diagnostic> {
        let Some((count, (spot, expected))) = unmatched.lines.found() else { return Ok(()) };
        if !unmatched.any_matched {
            return Err(Code::UnmatchedLines
                .at(spot)
                .with_message("no line matches the pattern")
                .with_label(format!("expected {expected}"))
                .with_note("a pattern matches a whole line, and a field ends where the next literal first appears")
                .with_help("correct --pattern, in which `{}` skips any text"));
        }
        let message = format!("passed over {} that the pattern does not match", pluralize(count, "line"));
        let label = format!("the first of them; expected {expected}");
        self.warnings.push(Code::UnmatchedLines.at(spot).with_message(message).with_label(label));
        self.omissions.add(name, UnreadKind::UnmatchedLines, unmatched.alike);
        Ok(())
    }

    /// Ends the input. It is an error if no table was taken; if some were, one warning names the rest.
    pub fn finish(mut self, findings: &mut Findings) -> Result<Omissions, ReadError> {
        if let Some(sheet) = self.sheet.filter(|_| !self.has_workbook) {
            let file = self.file;
            return Err(Error::Usage(format!("--sheet {} needs a workbook, and {file} is none", quote(sheet))).into());
        }
        if self.taken == 0 {
            // A table that lacks a column says more than a picture beside it does.
            let why = self.passed_over.into_iter().min_by_key(|why| why.code() != Code::MissingColumn);
            return Err(why.unwrap_or_else(|| Code::EmptyInput.at(Spot::of_line(&self.file, 1))).into());
        }
        // A warning could not say which of the pages in a file is left out.
        if let Some(why) = self.passed_over.iter().find(|why| self.shared_names.contains(why.spot().file())) {
            return Err(why.clone().into());
        }
        if let Some(why) = self.passed_over.first() {
            let names: Vec<_> =
                self.passed_over.iter().take(20).map(|why| format!("`{}`", why.spot().file())).collect();
            let more = self.passed_over.len() - names.len();
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            let message = format!("passed over {}{more}", names.join(", "));
            let help = "if that holds data, read it by itself with --sheet, or unpacked, and name its columns";
            let warning = Code::PassedOver.at(why.spot().clone()).with_message(message);
            self.warnings.push(warning.with_note(why.message()).with_help(help));
        }
        self.warnings.into_iter().for_each(|warning| findings.warn_once(warning));
        Ok(self.omissions)
    }
}

impl<'a> Iterator for Tables<'a> {
    type Item = Result<Table<'a>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let table = match self.text.take() {
            Some(table) => table,
            None => loop {
                match self.events.as_ref()?.recv().ok()? {
                    Event::Table(head, chunks) => {
                        break Table::new(head, chunks.into_iter());
                    }
                    Event::NoTable(why) => self.passed_over.push(why),
                    Event::Workbook => self.has_workbook = true,
                    Event::Paging(page) => self.omissions.pages.push((page, 0)),
                    Event::Warning(warning) => self.warnings.push(warning),
                    Event::Failure(failure) => return Some(Err(failure)),
                }
            },
        };
        self.taken += 1;
        self.shared_names.extend(self.names.replace(Arc::clone(&table.head.name)));
        Some(Ok(table))
    }
}

/// Rows that may hold data, and were not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unread {
    /// The file, sheet or member.
    pub name: Arc<str>,
    /// The index of the input that it is, or is in.
    pub input: usize,
    pub kind: UnreadKind,
    /// Nobody knows how many rows missing pages have.
    pub rows: Option<u64>,
}

/// Why some rows of an input were not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnreadKind {
    /// A sheet, or a member of an archive, has no columns of messages.
    PassedOver,
    /// Lines that hold the longest literal of a pattern, but do not match it.
    UnmatchedLines,
    /// Every page of an API's export says that more follow.
    MissingPages,
}

/// What the inputs of one run have left unread.
#[derive(Debug, Default)]
pub(crate) struct Omissions {
    unread: Vec<Unread>,
    /// Each page, with the index of its input.
    pages: Vec<(Paging, usize)>,
}

impl Omissions {
    fn add(&mut self, name: &Arc<str>, kind: UnreadKind, rows: u64) {
        if rows > 0 {
            self.unread.push(Unread { name: Arc::clone(name), input: 0, kind, rows: Some(rows) });
        }
    }

    /// Adds those of the input with this index.
    pub fn merge(&mut self, input: usize, later: Self) {
        self.unread.extend(later.unread.into_iter().map(|unread| Unread { input, ..unread }));
        self.pages.extend(later.pages.into_iter().map(|(page, _)| (page, input)));
    }

    /// Warns of each API all of whose pages say that more follow, and gives all that was not read.
    pub fn finish(mut self, findings: &mut Findings) -> Vec<Unread> {
        let mut settled: HashSet<_> =
            self.pages.iter().filter(|(page, _)| !page.more_follow).map(|(page, _)| page.key).collect();
        for (page, input) in self.pages.into_iter().rev() {
            if settled.insert(page.key) {
                let name = Arc::clone(&page.spot.file);
                self.unread.push(Unread { name, input, kind: UnreadKind::MissingPages, rows: None });
                let message =
                    format!("every page says by its `{}` that more follow, so the last page is missing", page.key);
                let warning = Code::MissingPages.at(page.spot).with_message(message);
                findings.warn_once(warning.with_help("fetch the remaining pages, and name them too"));
            }
        }
        self.unread
    }
}
