//! The contest format as nom parsers, one for each production of `grammar-notes/spam-contest.md`.
//!
//! They know syntax alone: whether person 7 exists is for [`validate`](super::validate) to say. Each
//! begins at a word and takes the white space after its last one, so they compose without more ado.
//!
//! ```
//! use tallygram::spam::grammar;
//!
//! let (rest, list) = grammar::friend_list(b"2 3 0\n1 0\n")?;
//! assert_eq!((list.friends, rest), (vec![2.into(), 3.into()], &b"1 0\n"[..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![expect(clippy::missing_errors_doc, reason = "a parser fails where its production does not match")]

mod contest;
mod error;
pub(super) mod partial;
pub(super) mod token;

pub use contest::{attribute, contest, count, end, friend_list, group, message, name, parse, person, threshold, zero};
pub(super) use error::expect;
pub use error::{Expected, Parsed, SyntaxError};
pub use token::{blanks, gap, integer, word};
