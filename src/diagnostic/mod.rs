//! What is wrong with an input, as data. Only the CLI draws it.

mod code;
mod findings;
pub(crate) mod message;
mod occurrences;
mod spot;
mod words;

pub use code::Code;
pub use findings::Findings;
pub use message::{Diagnostic, Severity, Wording};
pub(crate) use occurrences::Occurrences;
pub use spot::Spot;
#[doc(hidden)]
pub use words::{counted, escape, quote};
