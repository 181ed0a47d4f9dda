//! Recounts an SMS vote from contest files, logs or gateway exports.
//!
//! [`grammar`] and [`ast`] need no feature. All else needs `files`.
//!
#![cfg_attr(feature = "files", doc = include_str!("../../docs/library-poll.md"))]

pub mod ast;
pub mod grammar;

#[cfg(feature = "files")]
pub use crate::app::recount::*;
