//! Follows chain mail through a friend graph.
//!
//! | step | where | gives |
//! |---|---|---|
//! | parse | [`grammar`] | an [`ast`] of a contest file, as it was written |
//! | validate | [`validate`] | its faults; without errors, `Group::try_from` gives a [`Group`] |
//! | evaluate | [`Message::acquired`] is the rule; [`Spread`] and [`Explainer`] apply it | each person's attributes |
//!
//! [`read_groups`] takes contest files of any size through the first two steps, and [`read_network`]
//! does so for an edge list and its messages.
//!
#![doc = include_str!("../../docs/library-spam.md")]
#![cfg(feature = "files")]

pub mod ast;
mod chain;
mod diagnose;
pub mod grammar;
mod graph;
mod group;
mod names;
mod network;
mod options;
mod reach;
mod read;
mod resolve;
mod rule;
mod spread;
pub mod validate;
mod words;

pub use crate::records::Column;
pub use chain::{Explainer, Explanation, Reason};
pub use group::{Group, Message, Person};
pub use names::NameSearch;
pub use network::read_network;
pub use options::Options;
pub use read::{read_groups, take_groups};
pub use rule::{Acquired, Band};
pub use spread::{Spread, Summary};

/// What the program needs beyond the API.
pub(crate) mod for_cli {}
