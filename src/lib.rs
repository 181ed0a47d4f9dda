//! Recount SMS votes, follow chain mail and check phone numbers: exactly, and with reasons.
//!
//! Data flows one way. `input` makes lines of bytes; a nom grammar makes a typed AST of the lines;
//! a small evaluator makes an answer of the AST; and the caller, or the CLI, reports it.
//!
//! | module | from | to | feature |
//! |---|---|---|---|
//! | [`phone`] | one number, in any spelling | its complete form, or the rule it breaks | |
//! | `check` | lists, lines or a table's column of numbers | each one's verdict, with its place | `files` |
//! | [`poll`] | contest files, logs, gateway exports | votes, participants, each message's fate | `files`, but for its grammar and tree |
//! | `review` | a poll's ledger | the outcome and its doubts, the announcement checked, other readings, signs of coordination | `files` |
//! | [`spam`] | contest files, edge lists | who gets each message, and their attribute | `files` for its readers |
//! | [`diagnostic`] | | what is wrong with an input, and where | |
//!
//! The default feature `cli` adds the `tallygram` program, and `serde` lets phone numbers be stored. With
//! `default-features = false` the crate depends only on nom and memchr.
//!
//! ```
//! use tallygram::phone::Parser;
//!
//! let parser = Parser::default();
//! let (one, other) = (parser.parse("0912 555 0101")?, parser.parse("+98(912)555-0101")?);
//! assert_eq!(one.complete(), other.complete());
//! # Ok::<(), tallygram::phone::Error>(())
//! ```

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::print_stdout, clippy::print_stderr)]
// The full build, which CI lints, uses everything; the small one leaves some of it idle.
#![cfg_attr(not(feature = "files"), allow(dead_code, unused_imports))]

/// The parser library that the public grammars are written with, for composing them with your own.
pub use nom;

pub mod diagnostic;
pub mod phone;
pub mod poll;
pub mod spam;
mod text;

pub use text::over_str;

#[cfg(feature = "files")]
mod app;
#[cfg(feature = "files")]
pub use {
    app::error::Error,
    app::input::{Digest, Source},
    app::{check, review},
    jiff,
};

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
pub use cli::run;
