//! Gateways' and spreadsheets' exports: `grammar-notes/table.md`.

mod columns;
mod dates;
mod fault;
mod header;
mod known;
mod messages;
mod rows;

pub use columns::{Column, Columns};
pub(super) use header::{Header, Layout};
pub(super) use messages::Tables;
