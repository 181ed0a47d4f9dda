//! Characters as people type them, shared by every grammar.
//!
//! The grammars read bytes, so that input which is not UTF-8 gets an error with a place.

mod chars;
mod class;
mod natural;
mod token;

pub(crate) use chars::{
    chars, columns, first_char, is_blank, is_digit, is_mark, plain, span_of, taken, to_ascii, to_persian, trim,
};
pub(crate) use class::{Class, classes, many, one, skip};
pub(crate) use natural::{is_canonical, natural};
pub use token::over_str;
pub(crate) use token::{one_of, packed_digits, run0, run1};
