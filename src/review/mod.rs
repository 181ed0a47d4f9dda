//! The answers to a committee that doubts a result, each a function of a poll's [`Ledger`](crate::poll::Ledger).
//!
//! | question | answer |
//! |---|---|
//! | Who won, and by how many? | [`Standing`] |
//! | Is the announced result right? If not, was it right at some moment? | [`announced`] |
//! | Would another reading of the rules change the winner? | [`readings()`] |
//! | Was the vote coordinated? | [`signs`], and the [`facts`] that carry no verdict |
//!
//! [`Review::of`] gives them all.
//!
//! ```
//! use tallygram::Source;
//! use tallygram::diagnostic::Findings;
//! use tallygram::poll::{Keep, Ledger, Rules, Run};
//! use tallygram::review::announced::{Announcement, Winner};
//! use tallygram::review::{Change, Review};
//!
//! let log = Source::new("votes.log", &b"6616:1\n7070:1\n8080:2\n7070:2\n"[..]);
//! let rules = Rules::default();
//! let ledger = Ledger::read(vec![log.into()], &rules, Run::default(), &mut Findings::default())?;
//! let review = Review::of(&ledger, &rules, Some(Announcement::parse("2>1")?.resolve(&rules.choices)?));
//!
//! assert_eq!((review.standing.winner(), review.standing.margin()), (Some(0), 1));
//! assert_eq!(review.announced.as_ref().map(|comparison| comparison.winner), Some(Winner::Differs));
//! let last = review.readings.iter().find(|reading| reading.change == Change::Keep(Keep::Last));
//! assert_eq!(last.and_then(|reading| reading.standing.winner()), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod announced;
mod answers;
pub mod facts;
mod readings;
pub mod signs;
mod standing;

pub use answers::Review;
pub use readings::{Change, Reading, readings};
pub use standing::{Share, Standing};

/// What the program needs beyond the API.
pub(crate) mod for_cli {}
