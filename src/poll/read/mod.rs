//! From inputs of every kind to messages. Each kind has a file; reading a chunk of any is pure.

mod chunk;
mod contest;
mod inputs;
mod kind;
mod lines;
mod log;
mod lost;
mod notes;
mod reader;
mod table;

pub(super) use inputs::polls;
