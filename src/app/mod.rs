//! All that reads files. It is built on the core's grammars and evaluators, which know nothing of it.

// From bytes to lines, rows and times.
pub(crate) mod input;
pub(crate) mod table;
pub(crate) mod time;

// A folder for each job.
pub(crate) mod chain_mail;
pub mod check;
#[cfg(feature = "cli")]
pub(crate) mod contests;
pub(crate) mod inspect;
pub(crate) mod network;
pub(crate) mod recount;
pub mod review;

// What the jobs share.
pub(crate) mod country;
pub(crate) mod error;
pub(crate) mod findings;
pub(crate) mod interner;
pub(crate) mod number_memo;
pub(crate) mod occurrences;
pub(crate) mod parallel;
pub(crate) mod window;
