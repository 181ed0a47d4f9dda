//! Test data for chain mail.

mod edits;
mod generate;

pub(super) use edits::EDITS;
pub(super) use generate::generate;
