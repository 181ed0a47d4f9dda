//! From inputs of every kind to polls. Each kind has a module, and `inputs` says which reads what.

mod chunk;
mod contest;
mod inputs;
mod kind;
mod list;
mod log;
mod missing;
mod reader;
mod senders;
mod table;
mod timeline;

pub(crate) use inputs::polls;
pub(crate) use kind::{Recognised, recognise};
pub(crate) use list::ListLayout;
pub(crate) use reader::{Messages, PollKind, ReadPoll};
pub(crate) use table::{KnownColumns, find_header, lacking_time_columns};
pub(crate) use timeline::AmbiguousDates;
