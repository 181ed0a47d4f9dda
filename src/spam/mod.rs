//! Follows chain mail through a friend graph.
//!
//! | step | where | gives |
//! |---|---|---|
//! | parse | [`grammar`] | an [`ast`] of a contest file, as it was written |
//! | validate | [`validate`] | its faults; without errors, `Group::try_from` gives a [`Group`] |
//! | evaluate | [`Message::acquired`] is the rule; [`Spread`] and [`Explainer`] apply it | each person's attributes |
//!
//! With the feature `files`, `read_groups` takes contest files of any size through the first two
//! steps, and `read_network` does so for an edge list and its messages.
//!
#![cfg_attr(feature = "files", doc = include_str!("../../docs/library-spam.md"))]

pub mod ast;
mod evaluate;
mod explain;
mod fault;
pub mod grammar;
mod graph;
mod group;
mod layout;
mod options;
mod reachability;
mod resolve;
mod syntax_error;
pub mod validate;

pub use evaluate::{Acquired, Band, Spread, Summary};
pub use explain::{Explainer, Explanation, Reason};
pub use group::{Group, Message, Person};
pub use options::Options;

#[cfg(feature = "files")]
mod buffer;
#[cfg(feature = "files")]
mod diagnose;
#[cfg(feature = "files")]
mod names;
#[cfg(feature = "files")]
mod network;
#[cfg(feature = "files")]
mod read;

#[cfg(feature = "files")]
pub use {
    crate::table::Column,
    names::NameSearch,
    network::read_network,
    read::{read_groups, take_groups},
};
