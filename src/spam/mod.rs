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

// From text to a tree, and back.
pub mod ast;
pub mod grammar;
pub(crate) mod layout;
mod syntax_error;

// From a tree to a valid group.
pub(crate) mod group;
pub mod validate;

// From a group to attributes.
mod evaluate;
mod explain;
pub(crate) mod graph;
mod reachability;

pub use evaluate::{Acquired, Band, Spread, Summary};
pub use explain::{Explainer, Explanation, Reason};
pub use group::{Group, Message, Person};

#[cfg(feature = "files")]
pub use crate::app::{
    chain_mail::{NameSearch, Options, read_groups, take_groups},
    network::read_network,
    table::Column,
};
#[cfg(not(feature = "files"))]
pub use validate::Options;
