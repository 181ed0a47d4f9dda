//! Phone numbers: from any spelling to one complete form.
//!
//! ```
//! use tallygram::phone::{Parser, Reading};
//!
//! let parser = Parser::default(); // country 98, area 21
//! let number = parser.parse("(21)6616")?;
//! assert_eq!(number.complete().to_string(), "98216616");
//! assert_eq!(number.complete(), parser.parse("+98-21-66-16")?.complete());
//!
//! let error = parser.parse("(21)-6616").unwrap_err();
//! assert_eq!(error.code().name(), "dash-by-parenthesis");
//! assert_eq!(error.span(), 4..5);
//! assert_eq!(parser.correction("(21)-6616").as_deref(), Some("(21)6616"));
//! assert!(parser.with_reading(Reading::Loose).parse("(21)-6616").is_ok());
//! # Ok::<(), tallygram::phone::Error>(())
//! ```
//!
//! [`Parser::parse`] takes three steps. The [`grammar`] parses the widest spelling into an [`ast`]
//! that keeps what was written. `validate` asks whether the [`Reading`] allows that spelling.
//! `evaluate` applies lengths, defaults and numbering plans to the digits, and gives a [`Number`].
//! [`Parser::evaluate`] takes the last two, for a tree that you parsed or built yourself.

// The three steps, and the parser that takes them.
pub mod ast;
pub(crate) mod evaluate;
pub mod grammar;
mod parser;
mod validate;

// What the steps work with, and what they give.
mod digits;
pub(crate) mod number;
mod plans;

// What is said about a text that is refused.
mod correct;
mod error;
pub(crate) mod lookalike;

#[cfg(doctest)]
#[doc = include_str!("../../docs/library-phone.md")]
struct Manual;

pub use error::Error;
pub use number::{CompleteForm, Number};
pub use parser::{Parser, Spans};
pub use plans::{Country, InvalidValue, Prefix};
pub use validate::Reading;

#[cfg(feature = "files")]
pub(crate) use crate::app::check::explain as fault;
