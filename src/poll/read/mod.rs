//! From inputs of every kind to polls. Each kind has a module, and `inputs` says which reads what.

mod chunk;
mod contest;
mod inputs;
mod kind;
mod list;
mod log;
mod reader;
mod table;
mod timeline;

pub(super) use inputs::polls;
pub(super) use kind::{Recognised, recognise};
pub use list::ListLayout;
pub(super) use reader::{Messages, ReadPoll};
pub(super) use table::{KnownColumns, find_header};
pub(super) use timeline::AmbiguousDates;
