//! What is shown without a verdict: as tests, these would raise alarms on honest votes.

mod gather;
mod race;
mod support;
mod texts;

pub use gather::{Facts, Minute, PartFates};
pub use race::Race;
pub use support::Support;
pub use texts::UncountedText;
