//! A phone number as it was written.
//!
//! The tree borrows its text and keeps every character, so it prints back as it was written. It
//! records syntax only: it invents no border between the parts, and may hold a number that is not
//! valid. [`Parser::evaluate`](crate::phone::Parser::evaluate) decides that.
//!
//! ```
//! use tallygram::phone::ast::{Number, Parts};
//! use tallygram::phone::grammar;
//!
//! let text = "+98 (21) 555-0101";
//! let (_, number) = grammar::number(text.as_bytes())?;
//! let Number::Signed { parts: Parts::Divided { area, local, .. }, .. } = number else { unreachable!() };
//! assert_eq!((area.digits.as_str(), area.digits.span_in(text)), ("21", 5..7));
//! assert_eq!(local.as_str(), "555-0101");
//! assert_eq!(number.to_string(), text);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod tokens;
pub(super) mod tree;

pub use tokens::{Token, TokenKind};
pub use tree::{Area, Closing, Country, Digits, Extension, Field, Number, Opening, Parts, Separator, Sign};
