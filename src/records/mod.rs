//! Rows of cells with their places, from every kind of table: `grammar-notes/table.md`.
//!
//! [`read`] hands over each [`Table`] of an input. Its [`Sample`]s show where the header is, and
//! [`Table::rows`] then visits the [`Row`]s, a chunk at a time on any thread.

mod column;
mod csv;
mod document;
mod extent;
mod fault;
mod format;
mod grid;
mod json;
mod meter;
mod open;
mod row;
mod rows;
mod table;
mod workbook;
mod xml;

pub use column::Column;
pub(crate) use column::fold;
pub(crate) use csv::Splitter;
pub(crate) use format::{Format, Opened};
pub(crate) use open::{Selection, read};
pub(crate) use row::{OwnedRow, Row};
pub(crate) use rows::Rows;
pub(crate) use table::{HEAD, Sample, Table, Verdict};
