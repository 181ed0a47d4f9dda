//! Brings each sender's messages to the rule in the order in which they count, as cheaply as the
//! rules allow. Senders do not affect each other, so they are dealt to shards, which any thread can count.
//!
//! | the poll has | its messages go | memory |
//! |---|---|---|
//! | none of the below | straight to a `tally` | per sender |
//! | logs alone, keeping the last | through a `spool`, backwards | per sender |
//! | times, ids, a cap for each choice, or an audit | to be `held`, and sorted for the `judge` | per message |

mod batch;
mod copies;
mod counter;
mod groups;
mod held;
mod judge;
mod line_numbers;
mod packed;
mod part;
mod senders;
mod spool;
mod tally;
mod texts;

pub(super) use batch::{Batch, Keeping};
pub(super) use counter::Counter;
pub(super) use held::Held;
pub(super) use judge::{Judge, Judgement, Pairs};
pub(super) use part::Dates;
pub use part::Part;
pub(super) use spool::Spooled;
pub(super) use texts::Memo;
