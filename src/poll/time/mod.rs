//! Times as exports write them.

mod ast;
mod clock;
mod grammar;
mod settings;

pub(super) use clock::{Clock, is_time_like, rfc3339};
pub use settings::{Moment, TimeFormat, Zone};
