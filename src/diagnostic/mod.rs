//! What is wrong with an input, as data. Only the CLI draws it.

mod code;
#[cfg(feature = "files")]
mod findings;
#[cfg(feature = "files")]
pub(crate) mod message;
#[cfg(feature = "files")]
mod spot;
#[cfg(feature = "files")]
pub(crate) mod words;

pub use code::Code;
#[cfg(feature = "files")]
pub use {
    findings::Findings,
    message::{Diagnostic, Severity, Wording},
    spot::Spot,
    words::{counted, escape, quote},
};
