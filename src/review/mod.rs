//! The answers to a committee that doubts a result, each a function of a poll's [`Ledger`](crate::poll::Ledger).
//!
//! | question | answer |
//! |---|---|
//! | Who won, and by how many? | [`Standing`] |
//! | Is the announced result right? If not, was it right at some moment? | [`announced`] |
//! | Would another reading of the rules change the winner? | [`readings()`] |
//! | Was the vote coordinated? | [`signs`], and the [`facts`] that carry no verdict |
//!
//! [`Review::of`] gives them all.

pub mod announced;
mod answers;
pub mod facts;
mod readings;
pub mod signs;
mod standing;

pub use answers::Review;
pub use readings::{Change, Reading, readings};
pub use standing::{Share, Standing};
