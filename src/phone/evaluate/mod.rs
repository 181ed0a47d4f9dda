//! From a valid tree to a number, by the digits alone.
//!
//! The strict and default readings follow the [`contest`]'s rules. The [`loose`] reading follows the real numbering
//! plans, and falls back on those rules.

pub(super) mod contest;
pub(super) mod loose;
