//! What is wrong with an input, as data. Only the CLI draws it.

mod code;
#[cfg(feature = "files")]
mod findings;
#[cfg(feature = "files")]
mod message;
#[cfg(feature = "files")]
mod spot;

pub use code::Code;
#[cfg(feature = "files")]
pub use {
    findings::Findings,
    message::{Diagnostic, Severity},
    spot::Spot,
};
#[cfg(feature = "files")]
pub(crate) use {
    message::counted,
    spot::{escape, quote},
};
