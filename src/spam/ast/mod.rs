//! A contest file as it was written: what [`grammar`](super::grammar) gives and
//! [`validate`](super::validate) judges.
//!
//! A node borrows its text, and knows its span in it. Any node can also be built in code, and put
//! in the place of a parsed one. Printing gives what was parsed byte for byte, and what was built
//! in the contest's own layout. Two nodes are equal if they mean the same, however they are spelt.

pub(super) mod fields;
mod nodes;
mod print;
pub(super) mod word;

pub use nodes::{Contest, End, FriendList, Group, Message};
pub use word::{Number, Word};
