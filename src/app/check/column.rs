//! Numbers that stand in a column of a table.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::header::{NumberColumns, find_header};
use super::options::{Columns, Options};
use super::row::{Row, SparseRow, check_encoding};
use super::summary::Summary;
use crate::app::error::{Error, ReadError};
use crate::app::findings::Findings;
use crate::app::input::Source;
use crate::app::parallel::Threads;
use crate::app::table::{
    self, Dialect, LONGEST_TOTAL, Omissions, Opened, RowKind, Selection, Table, TableOutcome, is_figure, read_tables,
};
use crate::diagnostic::{Code, Spot};
use crate::text;

/// What [`column()`] hands to its caller.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The names of the columns, once, before any row.
    Header(&'a [String]),
    /// The next row.
    Row(&'a Row),
}

/// Checks a column of CSV files, workbooks, JSON, XML or archives of those, and hands every row to
/// `each`, in order. All the tables must have the same header.
///
/// # Errors
///
/// [`Error::Invalid`] if a source is, or a number that is not blank; [`Error::Report`] if `each` fails.
pub fn column(
    sources: Vec<Source<'_>>,
    columns: &Columns,
    options: &Options,
    findings: &mut Findings,
    mut each: impl FnMut(Event<'_>) -> io::Result<()>,
) -> Result<(), Error> {
    let threads = Threads::start(options.threads)?;
    let mut run =
        Run { options, threads, each: &mut each, first_header: None, summary: Summary::default(), all_valid: true };
    let mut omissions = Omissions::default();
    for (index, source) in sources.into_iter().enumerate() {
        let read = run.read_source(source, columns, findings);
        // Rows after a gap would look like the whole.
        let Some(unread) = findings.record_fault(read)? else { break };
        omissions.merge(index, unread);
    }
    omissions.finish(findings);
    run.summary.report(findings);
    if run.all_valid { findings.to_result() } else { Err(Error::Invalid) }
}

/// The state that lasts from one table to the next.
struct Run<'a> {
    options: &'a Options,
    threads: Threads,
    each: &'a mut dyn FnMut(Event<'_>) -> io::Result<()>,
    /// The first table's column names, and their place.
    first_header: Option<(Vec<String>, Spot)>,
    summary: Summary,
    all_valid: bool,
}

impl Run<'_> {
    fn read_source(
        &mut self,
        mut source: Source<'_>,
        wanted: &Columns,
        findings: &mut Findings,
    ) -> Result<Omissions, ReadError> {
        let selection =
            Selection { sheets: wanted.sheet.as_slice(), encoding: source.encoding, pattern: wanted.pattern.as_ref() };
        let checks_encoding = wanted.keeps_cells && source.encoding.is_none();
        read_tables(Opened::new(&mut source, None)?, selection, findings, |table, _| {
            let header = find_header(&table.head, wanted);
            match NumberColumns::new(&header, wanted) {
                Ok(columns) => self.read_table(table, &columns, checks_encoding),
                Err(why) => table.reject(&header, why),
            }
        })
    }

    fn read_table(
        &mut self,
        table: Table<'_>,
        columns: &NumberColumns<'_>,
        checks_encoding: bool,
    ) -> Result<TableOutcome, ReadError> {
        if checks_encoding && let Some(names) = columns.header.first_row() {
            check_encoding(&names)?;
        }
        self.take_header(columns)?;
        let (header, width, options) = (columns.header, columns.names.len(), self.options);
        // An empty line is a blank number only where it could be nothing else. A sheet stores no empty rows.
        let fills_gaps = matches!(header.dialect, Dialect::Sheet) || (width == 1 && !header.is_keyed());
        let mut next_line = header.first_line();
        let mut whole = Row { table: Arc::clone(&header.table), cells: vec![String::new(); width], ..Row::default() };
        let mut hand_on = |row: SparseRow| {
            row.fill(&mut whole);
            self.all_valid &= whole.error().is_none();
            (self.each)(Event::Row(&whole)).map_err(Error::Report)
        };

        let begin = |most_rows| CheckedChunk { rows: Vec::with_capacity(most_rows), summary: Summary::default() };
        let add_row = |chunk: &mut CheckedChunk, row: &table::Row<'_>| {
            if checks_encoding {
                check_encoding(row)?;
            }
            if let Some(column) = columns.country.into_iter().chain([columns.number]).find(|&at| row.is_stale(at)) {
                return Err(row.stale_fault(column));
            }
            chunk.add(row, columns, options);
            Ok(())
        };
        table.read_chunks(header, &self.threads, begin, add_row, |chunk| {
            self.summary.merge(chunk.summary);
            for (row, lines) in chunk.rows {
                if fills_gaps {
                    (next_line..lines.start).map(SparseRow::blank).try_for_each(&mut hand_on)?;
                }
                next_line = lines.end;
                if let Some(row) = row {
                    hand_on(row)?;
                }
            }
            Ok(())
        })
    }

    /// Hands on the first table's header, and holds each later one against it.
    fn take_header(&mut self, columns: &NumberColumns<'_>) -> Result<(), ReadError> {
        match &self.first_header {
            None => {
                self.first_header = Some((columns.names.clone(), columns.header.spot.clone()));
                (self.each)(Event::Header(&columns.names)).map_err(Error::Report)?;
            }
            Some((names, _)) if *names == columns.names => {}
            Some((_, first)) => {
                let fault = Code::RepeatedHeader
                    .at(columns.header.spot.clone())
                    .with_message("this table has other columns than the first")
                    .with_related(first.clone(), "the first header")
                    .with_help("check one table at a time; in a workbook, pass --sheet");
                return Err(fault.into());
            }
        }
        Ok(())
    }
}

/// What one thread makes of a chunk of rows.
struct CheckedChunk {
    /// Each row with the lines that it takes up. A header that comes again takes up lines, but is no row.
    rows: Vec<(Option<SparseRow>, Range<u64>)>,
    summary: Summary,
}

impl CheckedChunk {
    fn add(&mut self, written: &table::Row<'_>, columns: &NumberColumns<'_>, options: &Options) {
        if matches!(text::trim(written.text, text::is_blank), b"" | b"{}") && written.filled() == 0 {
            return;
        }
        let lines = written.line..written.next_line();
        let mut row = SparseRow::read(written, columns, options, &mut self.summary);
        let cell = written.cell(columns.number);
        let may_be_count = cell.len() <= LONGEST_TOTAL && is_figure(cell);
        if !matches!(row.result, Some(Ok(_))) || may_be_count {
            match columns.header.row_kind(written, &[columns.number]) {
                RowKind::Header => return self.rows.push((None, lines)),
                // These are kept as rows, but hold no number.
                RowKind::Title => row.result = None,
                RowKind::Total(_) if may_be_count => row.result = None,
                RowKind::Total(column) | RowKind::Footer(column) if column == columns.number => row.result = None,
                _ => {}
            }
        }
        self.rows.push((Some(row), lines));
    }
}
