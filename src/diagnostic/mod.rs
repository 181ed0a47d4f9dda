//! What is wrong with an input, as data. Only the CLI draws it.

mod code;
mod message;
mod spot;
mod words;

pub use code::Code;
pub use message::{Diagnostic, Severity, Wording};
pub use spot::Spot;
pub(crate) use words::{escape, escape_controls, join_list, pluralize, quote};

#[cfg(feature = "files")]
pub use crate::app::findings::Findings;
