//! Recounts an SMS vote from contest files, logs or gateway exports.
//!
//! Three things have three types: the poll's [`Rules`], each input's [`Layout`], and how to [`Run`].
//! [`count()`] streams where it can; a [`Ledger`] keeps the messages, to be counted under any rules;
//! and [`evaluate()`] takes a tree from the [`grammar`]. [`Settings`] are rules and layouts as a rules
//! file or a command line gives them.
//!
//! ```
//! use tallygram::Source;
//! use tallygram::diagnostic::Findings;
//! use tallygram::poll::{self, Fate, Rules, Run};
//!
//! let log = "6616:1\n+98(21)6616:2\n0912-555-0101:3\n7070:hello\n";
//! let inputs = vec![Source::new("votes.log", log.as_bytes()).into()];
//! let mut outcomes = Vec::new();
//! poll::count(inputs, &Rules::default(), Run::default(), &mut Findings::default(), |outcome, _| {
//!     outcomes.push(outcome.clone());
//!     Ok(())
//! })?;
//! assert_eq!(outcomes[0].percentages().collect::<Vec<_>>(), [50, 0, 50, 0]);
//! assert_eq!(outcomes[0].participants(), 3);
//! assert_eq!(outcomes[0].messages(Fate::Repeat), 1);
//! # Ok::<(), tallygram::Error>(())
//! ```

pub mod ast;
mod audit;
mod barred;
mod count;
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
