//! One file for each output format. The fields are listed in `docs/output.md`, and only ever added to.

pub mod chart;
mod checked;
pub mod csv;
pub mod diagnostic;
pub mod dot;
pub mod json;
pub mod man;
pub mod text;

pub use checked::Checked;
