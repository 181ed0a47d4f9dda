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
pub(crate) mod evaluate;
pub(crate) mod explain;
pub(crate) mod fault;
pub mod grammar;
pub(crate) mod graph;
pub(crate) mod group;
pub(crate) mod layout;
pub(crate) mod options;
pub(crate) mod reachability;
pub(crate) mod resolve;
pub(crate) mod syntax_error;
pub mod validate;

pub use evaluate::{Acquired, Band, Spread, Summary};
pub use explain::{Explainer, Explanation, Reason};
pub use group::{Group, Message, Person};
pub use options::Options;

#[cfg(feature = "files")]
pub use crate::app::{
    chain_mail::{NameSearch, read_groups, take_groups},
    network::read_network,
    table::Column,
};
