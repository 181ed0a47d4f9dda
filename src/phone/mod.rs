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

mod ast;
mod calling_codes;
mod correct;
mod digits;
mod explain;
#[cfg(feature = "files")]
pub(crate) mod fault;
mod gap;
pub(crate) mod grammar;
mod loose;
mod number;
mod parser;
mod resolve;
mod stop;

#[cfg(feature = "files")]
pub(crate) use ast::Shape;
pub use explain::Error;
pub use number::{CompleteForm, Number};
pub use parser::{InvalidPrefix, Parser, Prefix, Reading};
