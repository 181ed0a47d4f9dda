//! Where a poll's messages go until they can be decided in the order in which they count.
//!
//! [`Retention`] chooses between the stores, once, before anything is read:
//!
//! | store | takes | memory |
//! |---|---|---|
//! | [`Tally`] | logs of phone numbers, under rules that need only each sender's number of votes | 8 bytes for each message |
//! | [`MessageStore`] | everything else, to be sorted by sender and time | 32 bytes for each message |
//! | [`Summary`] | what `inspect` reads, of which nothing is decided | fixed |
//!
//! Senders do not affect each other, so the first two partition them into shards, which any thread can count.

mod batch;
mod messages;
mod part;
mod shards;
mod spool;
mod summary;
mod tally;

pub(crate) use crate::app::interner::Interner;
pub(crate) use batch::{Batch, Entry, Retention, SenderKey, fingerprint};
pub(crate) use messages::{MessageStore, NO_VALUE, SortBuffer, StoredColumn};
pub(crate) use part::Part;
pub(crate) use part::PartTimes;
pub(crate) use spool::Spooled;
pub(crate) use summary::Summary;
pub(crate) use tally::Tally;
