//! Reads chain mail's contest files, one group at a time.
//!
#![doc = include_str!("../../../docs/library-spam.md")]

pub(crate) mod diagnose;
pub(crate) mod names;
mod options;
mod read;

pub use names::NameSearch;
pub use options::Options;
pub use read::{read_groups, take_groups};
