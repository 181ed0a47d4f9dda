//! What the subcommands share of each output format. Fields are only ever added to.

pub mod chart;
pub mod csv;
pub mod diagnostic;
pub mod json;
pub mod man;
pub mod text;
