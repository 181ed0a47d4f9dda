//! Was the vote coordinated? `docs/review.md` has the method, and what it does not find.
//!
//! A sign shows coordination, not fraud: a contestant's workmates on one range of numbers look just like a block.

#![expect(clippy::cast_precision_loss, reason = "counts of voters are far below 2^53")]

mod block;
mod decoys;
mod march;
mod search;
mod sign;
mod stretch;
mod voter;

pub use search::{Signs, Untested};
pub use sign::{NumberRange, Pattern, Sign};
pub use voter::Voter;
