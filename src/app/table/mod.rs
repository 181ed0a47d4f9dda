//! The table layer: rows of cells with their places, from every kind of table. `poll`, `review`, `check --column`,
//! edge lists, rolls and `inspect` all read tables through it. See `grammar-notes/table.md`.
//!
//! [`read_tables`] is the one driver. It hands each [`Table`] of an input (a text, a sheet, a member of an archive) to
//! its caller, and keeps the account of what was not read. The caller finds the table's [`Header`], and then ends the
//! table in one of these ways, each of which gives the [`TableOutcome`] that the driver needs:
//!
//! | call | when |
//! |---|---|
//! | [`Table::read_chunks`] | the rows are read on many threads, and merged in order |
//! | [`Table::read_rows`] | the rows are read one by one |
//! | [`Table::reject`] | the columns were not found: an empty table is skipped, and one that lacks a column is passed over |
//! | [`Table::pass_over`] | the caller has its own reason not to read the table |
//!
//! ```text
//! let omissions = read_tables(opened, selection, findings, |table, findings| {
//!     let header = Header::find(&table.head, wanted);
//!     match header.column(column, "number", "--column") {
//!         Ok(index) => table.read_chunks(&header, threads, begin_chunk, add_row, take_chunk),
//!         Err(why) => table.reject(&header, why),
//!     }
//! })?;
//! omissions.finish(findings);
//! ```
//!
//! The driver stops at a row that cannot be split, once the rows before it have been taken, and reports the lines that
//! a pattern did not match. [`for_each_head`] is the same walk for a caller that needs only each table's first rows.
//!
//! A header also says what each column of the first rows holds ([`Header::profile`]) and whether a row is data
//! ([`Header::row_kind`]). It words the faults that several readers find: [`Header::column_fault`],
//! [`Header::row_above_fault`], [`Header::other_header_fault`] and [`Header::width_fault`].

// From an input to chunks of rows.
mod archive;
mod chunks;
mod driver;
mod open;
mod paging;
mod sink;
mod tables;

// The formats.
mod csv;
mod json;
mod json_document;
mod limits;
mod meter;
mod pattern;
mod workbook;
mod xml;

// What the rows mean.
mod column;
mod fault;
mod header;
mod profile;
mod row;
mod row_kind;
mod rows;

pub(crate) use chunks::{HEAD, Head, Table};
pub use column::Column;
pub(crate) use column::fold;
pub(crate) use csv::{Delimited, separator_line};
pub(crate) use driver::{TableOutcome, for_each_head, read_tables};
pub(crate) use header::{Header, Keys, Wanted};
pub(crate) use open::{Format, Opened, Selection};
pub use pattern::Pattern;
pub(crate) use profile::{
    CellKind, ColumnKind, ColumnProfile, Profile, has_phone_number, has_three_digits, is_figure, is_phone_number,
    is_received,
};
pub(crate) use row::{Cells, Row};
pub(crate) use row_kind::{LONGEST_TOTAL, RowKind};
pub(crate) use rows::Dialect;
pub(crate) use tables::Omissions;
