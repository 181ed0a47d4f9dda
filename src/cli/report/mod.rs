//! What the subcommands share of each output format. Fields are only ever added to.

pub(crate) mod chart;
pub(crate) mod csv;
pub(crate) mod diagnostic;
pub(crate) mod json;
pub(crate) mod man;
pub(crate) mod text;
