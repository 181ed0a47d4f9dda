//! The tables of one input, and an account of all in it that was not read.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::thread::{self, Scope};

use super::archive;
use super::chunks::Table;
use super::open::{Opened, Selection};
use super::paging::{self, Page};
use super::rows::Unmatched;
use super::sink::{Event, Sink};
use crate::app::error::{Error, ReadError};
use crate::app::findings::Findings;
use crate::diagnostic::{Code, Diagnostic, Spot, pluralize, quote};

/// How the names of pictures, films and documents end, which hold no table.
const MEDIA: [&str; 12] =
    [".png", ".jpg", ".jpeg", ".gif", ".heic", ".webp", ".svg", ".mp4", ".pdf", ".docx", ".pptx", "thumbs.db"];

/// An iterator over the tables of one input. Call [`Tables::finish`] after the last.
pub(crate) struct Tables<'a> {
    file: Arc<str>,
    sheet: Option<&'a String>,
    /// Plain text is one table, and needs no decoder.
    text: Option<Table<'a>>,
    events: Option<Receiver<Event>>,
    has_workbook: bool,
    /// How many tables were handed out and not passed over.
    taken: usize,
    /// Why each other part was not read.
    passed_over: Vec<Diagnostic>,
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
            sheet: selection.sheets.first(),
            text,
            events,
            has_workbook: false,
            taken: 0,
            passed_over: Vec::new(),
            omissions: Omissions::default(),
        })
    }

    /// Notes that the last table is [empty](super::Head::is_empty), and so not taken.
    pub fn skip_empty(&mut self) {
        self.taken -= 1;
    }

    /// Notes that a table is not read, for the reason `why`, and that so many of its `rows` may hold data.
    pub(super) fn note_passed_over(&mut self, why: Diagnostic, rows: u64) {
        self.taken -= 1;
        self.pass_over(why, Some(rows));
    }

    /// Notes a part that is no table. Unless it is empty or its name says what it is, it may hold anything.
    fn note_no_table(&mut self, why: Diagnostic) {
        let name = why.spot().file().to_lowercase();
        let is_harmless = why.code() == Code::EmptyInput || MEDIA.iter().any(|ending| name.ends_with(ending));
        self.pass_over(why, is_harmless.then_some(0));
    }

    fn pass_over(&mut self, why: Diagnostic, rows: Option<u64>) {
        let unread = Code::PassedOver
            .at(why.spot().clone())
            .with_message(format!("`{}` may hold data, and was not read", why.spot().file()))
            .with_note(why.message())
            .with_help(
                "read it by itself, unpacked or with --sheet, and name its columns; or leave a sheet out with --sheet",
            );
        self.omissions.add(unread, rows);
        self.passed_over.push(why);
    }

    /// Notes the lines of a table that its pattern did not match. If it matched none, that is an error.
    pub(super) fn note_unmatched(&mut self, unmatched: Unmatched) -> Result<(), Diagnostic> {
        let fault = |(spot, expected)| {
            Code::UnmatchedLines
                .at(spot)
                .with_label(format!("expected {expected}"))
                .with_help("correct --pattern, in which `{}` skips any text")
        };
        if let Some(first) = unmatched.first.filter(|_| !unmatched.any_matched) {
            let rule = "a pattern matches a whole line, and a field ends where the next literal first appears";
            return Err(fault(first).with_message("no line matches the pattern").with_note(rule));
        }
        if let Some((lines, first)) = unmatched.near.found() {
            let message = format!("the pattern only nearly matches {}", pluralize(lines, "line"));
            self.omissions.add(fault(first).with_message(message), Some(lines));
        }
        Ok(())
    }

    /// Ends the input. It is an error if no table was taken.
    pub fn finish(self) -> Result<Omissions, ReadError> {
        if let Some(sheet) = self.sheet.filter(|_| !self.has_workbook) {
            let file = self.file;
            return Err(Error::Usage(format!("--sheet {} needs a workbook, and {file} is none", quote(sheet))).into());
        }
        if self.taken == 0 {
            // A table that lacks a column says more than a picture beside it does.
            let why = self.passed_over.into_iter().min_by_key(|why| why.code() != Code::MissingColumn);
            return Err(why.unwrap_or_else(|| Code::EmptyInput.at(Spot::of_line(&self.file, 1))).into());
        }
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
                    Event::NoTable(why) => self.note_no_table(why),
                    Event::Workbook => self.has_workbook = true,
                    Event::Page(page) => self.omissions.pages.push((page, 0)),
                    Event::Unread(why, rows) => self.omissions.add(why, Some(rows)),
                    Event::Failure(failure) => return Some(Err(failure)),
                }
            },
        };
        self.taken += 1;
        Some(Ok(table))
    }
}

/// Rows that may hold data, and were not read.
#[derive(Debug)]
pub(crate) struct Unread {
    pub why: Diagnostic,
    /// The index of the input that they are in.
    pub input: usize,
    /// How many they are, if that can be known.
    pub rows: Option<u64>,
}

/// What the inputs of one run have left unread.
#[derive(Debug, Default)]
pub(crate) struct Omissions {
    unread: Vec<Unread>,
    /// Each page, with the index of its input.
    pages: Vec<(Page, usize)>,
}

impl Omissions {
    pub fn add(&mut self, why: Diagnostic, rows: Option<u64>) {
        if rows != Some(0) {
            self.unread.push(Unread { why, input: 0, rows });
        }
    }

    /// Adds those of the input with this index.
    pub fn merge(&mut self, input: usize, later: Self) {
        self.unread.extend(later.unread.into_iter().map(|unread| Unread { input, ..unread }));
        self.pages.extend(later.pages.into_iter().map(|(page, _)| (page, input)));
    }

    /// Takes the pages out, so that they can be judged together with others.
    pub fn take_pages(&mut self) -> Self {
        Self { unread: Vec::new(), pages: std::mem::take(&mut self.pages) }
    }

    /// All that was not read, with the pages that are missing.
    pub fn into_unread(mut self) -> Vec<Unread> {
        let pages = paging::missing(&self.pages).into_iter().map(|(why, input)| Unread { why, input, rows: None });
        self.unread.extend(pages);
        self.unread
    }

    /// Makes an error of all that was not read, for a reader that has no way to go on without it.
    pub fn finish(self, findings: &mut Findings) {
        self.into_unread().into_iter().for_each(|unread| findings.error(|| unread.why));
    }
}
