//! Recounts an SMS vote from contest files, logs or gateway exports.
//!
//! ```
//! use tallygram::Source;
//! use tallygram::diagnostic::Findings;
//! use tallygram::poll::{self, Event, Fate, Options};
//!
//! let log = "6616:1\n+98(21)6616:2\n0912-555-0101:3\n7070:hello\n";
//! let sources = vec![Source::new("votes.log", log.as_bytes())];
//! let mut outcomes = Vec::new();
//! poll::recount(sources, &Options::default(), &mut Findings::default(), |event| {
//!     if let Event::Poll(outcome) = event {
//!         outcomes.push(outcome.clone());
//!     }
//!     Ok(())
//! })?;
//! assert_eq!(outcomes[0].percentages().collect::<Vec<_>>(), [50, 0, 50, 0]);
//! assert_eq!(outcomes[0].participants(), 3);
//! assert_eq!(outcomes[0].messages(Fate::Repeat), 1);
//! # Ok::<(), tallygram::Error>(())
//! ```

mod ast;
mod choices;
mod contest;
mod count;
mod fault;
mod grammar;
mod kind;
mod lines;
mod log;
mod options;
mod outcome;
mod recount;
mod table;
mod tally;
mod time;

pub use choices::Choices;
pub use kind::Kind;
pub use options::{Keep, Options, VoteLimit};
pub use outcome::{Event, Fate, Outcome, Record};
pub use recount::recount;
pub use table::{Column, Columns};
pub use time::{Moment, TimeFormat, Zone};
