//! Test data for "SMS Poll".

mod edits;
mod generate;
mod print;
mod sender;

pub(super) use edits::EDITS;
pub(super) use generate::generate;
