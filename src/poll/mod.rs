//! Recounts an SMS vote from contest files, logs or gateway exports.
//!
#![doc = include_str!("../../docs/library-poll.md")]
#![cfg(feature = "files")]

pub mod ast;
mod audit;
mod barred;
mod copies;
mod count;
mod cutoff;
mod decide;
mod evaluate;
pub mod grammar;
mod layout;
mod ledger;
mod message;
mod options;
mod outcome;
mod read;
mod rules;
mod run;
mod settings;
mod store;
mod validate;
mod vote;

pub use audit::{Audit, Page, Record};
pub use barred::Barred;
pub use count::count;
pub use cutoff::{Cutoff, Decision};
#[allow(unused_imports, reason = "the review is about to use it")]
pub(crate) use decide::{Effect, RunningBallot};
pub use evaluate::{InvalidPoll, evaluate, evaluate_log};
pub use layout::{Columns, Filter, Input, Kind, Layout};
pub use ledger::{Decided, Ledger, Receipt};
pub use options::{Event, Options, recount};
pub use outcome::{Fate, Outcome};
pub use rules::{Keep, Rules, VoteLimit};
pub use run::Run;
pub use settings::{LayoutSettings, Settings};
pub use store::Part;
pub use vote::{Alias, Choices, Matching};

pub use crate::records::Column;
pub use crate::time::{Moment, TimeFormat, Zone};

/// What the program needs beyond the API.
pub(crate) mod for_cli {}
