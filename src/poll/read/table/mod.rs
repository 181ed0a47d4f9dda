//! Gateways' and spreadsheets' exports, of any kind that `records` reads: `grammar-notes/table.md`.

mod dates;
mod extra;
mod fault;
mod filter;
mod find;
mod header;
mod hints;
mod known;
mod messages;
mod roles;
mod rows;
mod unused;

pub(super) use find::known_header;
pub(super) use messages::read;
