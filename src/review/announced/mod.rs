//! Is the announced result right? If not, was it right at some moment?
//!
//! The [`grammar`] reads an [`Announcement`], a poll's choices resolve it to a [`Claim`], and a claim is held against
//! any [`Standing`](super::Standing).
//!
//! ```
//! use tallygram::review::Standing;
//! use tallygram::review::announced::{Announcement, Winner};
//!
//! let claim = Announcement::parse("yes=67%, no=33%")?.resolve(&"yes,no".parse()?)?;
//! assert!(claim.matches(&Standing::from(vec![2, 1])));
//! assert_eq!(claim.winner(&Standing::from(vec![2, 3])), Winner::Differs);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ast;
mod claim;
mod comparison;
mod fault;
pub mod grammar;
mod held;
mod percentage;
mod resolve;

pub use ast::{Announcement, Decimal, Digits, Name};
pub use claim::{Claim, Winner};
pub use comparison::Comparison;
pub use fault::Fault;
pub use held::{Closings, held};
pub use percentage::Percentage;
