//! Brings messages to the evaluator in the order in which they count, as cheaply as the options allow.
//!
//! | options | way | memory |
//! |---|---|---|
//! | none | straight to `shards` | per sender |
//! | keep the last | through a `spool`, backwards | per sender |
//! | times, or an audit | into a `ledger`, sorted at the end | per message |

mod batch;
mod ledger;
mod senders;
mod shards;
mod spool;
mod urn;

pub(super) use batch::{Batch, Detail};
pub(super) use ledger::Dates;
pub(super) use senders::Senders;
pub(super) use urn::Urn;
