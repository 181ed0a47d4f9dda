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

pub(crate) use inputs::polls;
pub(crate) use kind::{Recognised, recognise};
pub(crate) use list::ListLayout;
pub(crate) use reader::{Messages, ReadPoll};
pub(crate) use table::{KnownColumns, find_header};
pub(crate) use timeline::AmbiguousDates;
