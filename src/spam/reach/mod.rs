//! Who is reached: graph algorithms, which know nothing of thresholds, attributes or text.

mod census;
mod circles;
mod components;
mod search;
mod table;

pub(super) use census::Census;
pub(super) use circles::Circles;
pub(super) use search::Search;
pub(super) use table::Table;
