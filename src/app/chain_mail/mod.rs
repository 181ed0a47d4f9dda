//! Reads chain mail's contest files, one group at a time.

mod buffer;
pub(crate) mod diagnose;
pub(crate) mod names;
mod read;

pub use names::NameSearch;
pub use read::{read_groups, take_groups};
