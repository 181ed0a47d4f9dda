//! Times as exports write them: `grammar-notes/time.md`.

mod ast;
mod grammar;
mod likeness;
mod memo;
mod resolve;
mod settings;

pub(crate) use likeness::{Likeness, likeness};
pub(crate) use memo::TimeMemo;
pub(crate) use resolve::{Fault, Instant, Resolved, Resolver, instant, timestamp, zone_by_name};
pub use settings::{Moment, TimeFormat, Zone};
