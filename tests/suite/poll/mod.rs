//! The contest's poll.

mod count;
mod grammar;
