//! What may be published of a review, so that nobody's vote shows.
//!
//! There is one rule. Every set of voters whose votes are shown by choice is empty, or has five or more who did not all
//! choose alike. The groups and the race are pooled until they obey it, and what cannot be pooled is withheld.

mod census;
mod crowd;
mod race;
mod withheld;

pub use self::census::Census;
pub use self::race::{Race, Stretch};
pub use self::withheld::Withheld;
