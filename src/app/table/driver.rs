//! The one loop over an input's tables, and the one loop over a table's rows.

use std::thread;

use super::chunks::{Head, Table};
use super::header::Header;
use super::open::{Opened, Selection};
use super::profile::has_phone_number;
use super::row::Row;
use super::rows::{Chunk, Unmatched};
use super::tables::{Omissions, Tables};
use crate::app::error::ReadError;
use crate::app::findings::Findings;
use crate::app::parallel::Threads;
use crate::diagnostic::{Code, Diagnostic};

/// What became of a table.
#[must_use]
pub(crate) enum TableOutcome {
    /// It was read, but for the lines that its pattern did not match.
    Read(Unmatched),
    /// It has neither a header nor a row, and the caller accepts it as a table without rows.
    AcceptedEmpty,
    /// It does not count as a table, and needs no mention.
    Skipped,
    /// It was not read, for this reason, and so many of its rows may hold data.
    PassedOver { why: Diagnostic, rows: u64 },
}

/// Hands each table of `opened` to `read`. It is an error if none was read.
pub(crate) fn read_tables(
    opened: Opened<'_>,
    selection: Selection<'_>,
    findings: &mut Findings,
    mut read: impl FnMut(Table<'_>, &mut Findings) -> Result<TableOutcome, ReadError>,
) -> Result<Omissions, ReadError> {
    thread::scope(|scope| {
        let mut tables = Tables::open(scope, opened, selection)?;
        while let Some(table) = tables.next().transpose()? {
            match read(table, findings)? {
                TableOutcome::Read(unmatched) => tables.note_unmatched(unmatched)?,
                TableOutcome::AcceptedEmpty => {}
                TableOutcome::Skipped => tables.skip_empty(),
                TableOutcome::PassedOver { why, rows } => tables.note_passed_over(why, rows),
            }
        }
        tables.finish()
    })
}

/// Shows the beginning of each table of `opened` to `visit`. An input without a table is no error here.
pub(crate) fn for_each_head(
    opened: Opened<'_>,
    selection: Selection<'_>,
    mut visit: impl FnMut(&Head),
) -> Result<(), ReadError> {
    thread::scope(|scope| {
        Tables::open(scope, opened, selection)?.try_for_each(|table| table.map(|table| visit(&table.head)))
    })
}

impl Table<'_> {
    /// Reads the rows below `header`, blank ones too, in chunks that `threads` share.
    ///
    /// `begin` makes a chunk's state from an upper bound on its rows, `add_row` adds each row to that, and `take` gets
    /// the states in the order of the input. A fault ends the table, after the rows before it have been taken.
    pub fn read_chunks<S: Send>(
        self,
        header: &Header,
        threads: &Threads,
        begin: impl Fn(usize) -> S + Sync,
        add_row: impl Fn(&mut S, &Row<'_>) -> Result<(), Diagnostic> + Sync,
        mut take: impl FnMut(S) -> Result<(), ReadError>,
    ) -> Result<TableOutcome, ReadError> {
        let read_chunk = |chunk: Chunk| {
            let mut state = begin(chunk.most_rows());
            let ending = header.rows(&chunk).try_for_each(|row| add_row(&mut state, row));
            (state, ending)
        };
        let mut unmatched = Unmatched::default();
        threads.stream(header.chunks(self), read_chunk, |(state, ending)| {
            take(state)?;
            unmatched.merge(ending?);
            Ok(())
        })?;
        Ok(TableOutcome::Read(unmatched))
    }

    /// Hands each row below `header`, blank ones too, to `visit`, on the caller's thread.
    pub fn read_rows(
        self,
        header: &Header,
        mut visit: impl FnMut(&Row<'_>) -> Result<(), Diagnostic>,
    ) -> Result<TableOutcome, ReadError> {
        let mut unmatched = Unmatched::default();
        for chunk in header.chunks(self) {
            unmatched.merge(header.rows(&chunk?).try_for_each(&mut visit)?);
        }
        Ok(TableOutcome::Read(unmatched))
    }

    /// Ends a table whose columns were not found, for the reason `why`. An empty table is skipped, one that lacks a
    /// column is passed over, and any other fault is an error. Its rows that have a phone number count as unread.
    pub fn reject(self, header: &Header, why: Diagnostic) -> Result<TableOutcome, ReadError> {
        self.reject_with(header, why, has_phone_number)
    }

    /// The same, where the rows that count as unread are those that `may_be_data`.
    pub fn reject_with(
        self,
        header: &Header,
        why: Diagnostic,
        may_be_data: impl Fn(&Row<'_>) -> bool,
    ) -> Result<TableOutcome, ReadError> {
        if self.head.is_empty() {
            Ok(TableOutcome::Skipped)
        } else if why.code() == Code::MissingColumn {
            Ok(self.pass_over(header, why, may_be_data))
        } else {
            Err(why.into())
        }
    }

    /// Leaves the table unread, for the reason `why`. That becomes an error unless the input has another table.
    pub fn pass_over(self, header: &Header, why: Diagnostic, may_be_data: impl Fn(&Row<'_>) -> bool) -> TableOutcome {
        let above = header.sample_rows().take_while(|row| row.line < header.first_line());
        let mut rows = above.filter(&may_be_data).count() as u64;
        if !self.is_whole_input {
            let read = self.read_rows(header, |row| {
                rows += u64::from(may_be_data(row));
                Ok(())
            });
            // What is damaged may hold anything.
            rows += u64::from(read.is_err());
        }
        TableOutcome::PassedOver { why, rows }
    }
}
