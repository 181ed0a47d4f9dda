//! Numbers that stand in a column of a table.

use std::io;

use super::header::Header;
use super::options::{Columns, Options};
use super::row::Row;
use super::warnings::Warnings;
use crate::diagnostic::{Code, Diagnostic, Findings, Severity, Spot};
use crate::error::{Error, ReadError};
use crate::input::Source;
use crate::parallel::Threads;
use crate::records::{self, Opened, Rows, Selection, Table, Verdict};
use crate::text;

/// What [`column()`] hands to its caller.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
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
        Run { options, threads, each: &mut each, first: None, warnings: Warnings::default(), all_valid: true };
    for mut source in sources {
        let selection = Selection { sheet: columns.sheet.as_deref(), encoding: source.encoding };
        let read = Opened::new(&mut source, None).and_then(|opened| {
            records::read(opened, selection, findings, |table, _| match Header::of(&table, columns) {
                Ok(header) => run.table(table, &header).and(Ok(Verdict::Taken)),
                Err(why) if matches!(why.code(), Code::MissingColumn | Code::EmptyInput) => Ok(Verdict::Foreign(why)),
                Err(fault) => Err(fault.into()),
            })
        });
        // Rows after a gap would look like the whole.
        if findings.record_fault(read)?.is_none() {
            break;
        }
    }
    run.warnings.report(options.phones.country(), findings);
    if run.all_valid { findings.to_result() } else { Err(Error::Invalid) }
}

struct Run<'a> {
    options: &'a Options,
    threads: Threads,
    each: &'a mut dyn FnMut(Event<'_>) -> io::Result<()>,
    /// The names and the place of the first header.
    first: Option<(Vec<String>, Spot)>,
    warnings: Warnings,
    all_valid: bool,
}

impl Run<'_> {
    fn table(&mut self, table: Table<'_>, header: &Header) -> Result<(), ReadError> {
        self.header(header)?;
        if let Some(doubt) = &header.doubt {
            self.warnings.each.add(Severity::Warning, || doubt.clone());
        }
        // An empty line is a blank number only where it could be nothing else. A sheet stores no empty rows.
        let fills_gaps = header.sample.is_sheet() || (header.names.len() == 1 && !header.sample.is_keyed());
        let (options, mut next_line) = (self.options, header.first_line);
        let work = |rows: &mut Rows<'_>| chunk(rows, header, options);
        table.rows(&header.sample, header.first_line, &self.threads, work, |(rows, warnings)| {
            self.warnings.absorb(warnings);
            for (row, lines) in rows {
                for line in (next_line..lines.start).take_while(|_| fills_gaps) {
                    (self.each)(Event::Row(&Row::blank(line, header.names.len()))).map_err(Error::Report)?;
                }
                next_line = lines.end;
                if let Some(row) = row {
                    self.all_valid &= row.error().is_none();
                    (self.each)(Event::Row(&row)).map_err(Error::Report)?;
                }
            }
            Ok(())
        })
    }

    fn header(&mut self, header: &Header) -> Result<(), ReadError> {
        match &self.first {
            None => {
                self.first = Some((header.names.clone(), header.spot.clone()));
                Ok((self.each)(Event::Header(&header.names)).map_err(Error::Report)?)
            }
            Some((names, _)) if *names == header.names => Ok(()),
            Some((_, spot)) => Err(Diagnostic::new(Code::RepeatedHeader, header.spot.clone())
                .with_message("this table has other columns than the first")
                .with_related(spot.clone(), "the first header")
                .with_help("check one table at a time; in a workbook, pass --sheet")
                .into()),
        }
    }
}

/// Each row with the lines that it takes up. A header that comes again takes up lines, but is no row.
type Chunk = Vec<(Option<Row>, std::ops::Range<u64>)>;

fn chunk(rows: &mut Rows<'_>, header: &Header, options: &Options) -> (Chunk, Warnings) {
    let (mut chunk, mut warnings) = (Vec::with_capacity(rows.most()), Warnings::default());
    while let Some(written) = rows.next() {
        // A blank line of JSON is read as an object with no keys.
        if matches!(text::trim(written.text, text::is_blank), b"" | b"{}") && written.filled() == 0 {
            continue;
        }
        let lines = written.line..written.next_line();
        let is_name = |(index, name): (usize, &String)| written.cell(index) == name.as_bytes();
        if header.is_written && header.names.iter().enumerate().all(is_name) {
            chunk.push((None, lines));
            continue;
        }
        let (row, warning) = Row::read(&written, header, options);
        warnings.look_at(&written, &row, header, options.phones);
        if let Some(warning) = warning {
            warnings.each.add(Severity::Warning, || warning);
        }
        chunk.push((Some(row), lines));
    }
    (chunk, warnings)
}
