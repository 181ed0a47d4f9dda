//! From a valid tree to a number, by the digits alone.
//!
//! The strict and default readings follow the [`contest`]'s rules. The [`loose`] reading follows the real numbering
//! plans: it takes the tree as a [`call`], and decides which way of reading that call applies.

pub(crate) mod call;
pub(crate) mod contest;
pub(super) mod loose;
