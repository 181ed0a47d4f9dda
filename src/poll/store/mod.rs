//! Where a poll's messages go until they can be decided in the order in which they count.
//!
//! [`Retention`] chooses between the stores, once, before anything is read:
//!
//! | store | takes | memory |
//! |---|---|---|
//! | [`Tally`] | logs of phone numbers, under rules that need only each sender's number of votes | for each sender |
//! | [`MessageStore`] | everything else, to be sorted by sender and time | for each message |
//! | [`Summary`] | what `inspect` reads, of which nothing is decided | fixed |
//!
//! Senders do not affect each other, so the first two partition them into shards, which any thread can count.

mod batch;
mod interner;
mod messages;
mod part;
mod shards;
mod spool;
mod summary;
mod tally;

pub(super) use batch::{Batch, Entry, Retention, SenderKey, fingerprint};
pub(super) use interner::Interner;
pub(super) use messages::{MessageStore, NO_VALUE, SortBuffer, StoredColumn};
pub use part::Part;
pub(super) use part::PartTimes;
pub(super) use spool::Spooled;
pub(super) use summary::COMMON_FROM;
pub use summary::Summary;
pub(super) use tally::Tally;
