//! The table layer: rows of cells with their places, from every kind of table. `poll`, `review`, `check --column`,
//! edge lists, rolls and `inspect` all read tables through it. See `grammar-notes/table.md`.
//!
//! | step | call | gives |
//! |---|---|---|
//! | open an input | [`Tables::open`] | each [`Table`] in it: a text, a sheet, a member of an archive |
//! | find the header | [`Header::find`] | the separator, the columns' names, and a sample of the rows |
//! | look at the columns | [`Profile::of`] | what each column of the sample holds |
//! | read the rows | [`Table::chunks`], [`Header::rows`] | chunks that any thread can split into [`Row`]s |
//! | tell data from the rest | [`Header::mark`] | whether a row is a title, a total, or the header again |

// From an input to chunks of rows.
mod archive;
mod chunks;
mod open;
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
mod rows;

pub(crate) use chunks::{HEAD, Head, Table};
pub use column::Column;
pub(crate) use column::fold;
pub(crate) use csv::{Delimited, separator_line};
pub(crate) use fault::TableFault;
pub(crate) use header::{Header, Keys, LONGEST_TOTAL, Mark, Wanted};
pub(crate) use open::{Format, Opened, Selection};
pub use pattern::Pattern;
pub(crate) use profile::{
    CellKind, ColumnProfile, Holds, Profile, has_three_digits, is_figure, is_phone_number, is_received,
};
pub(crate) use row::{Cells, Row};
pub(crate) use rows::{Chunk, Dialect, Unmatched};
pub use tables::UnreadKind;
pub(crate) use tables::{Omissions, Tables, Unread};
