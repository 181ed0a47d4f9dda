//! The answers to a committee that doubts a poll's result. `docs/review.md` describes them.

// Who has the most votes, and by how many?
pub(crate) mod standing;
// Is a stretch of an export missing?
mod gaps;
// Is the announced result right? If not, was it right at some moment?
pub(crate) mod announced;
// Would a variant of the rules change the outcome?
pub(crate) mod variants;
// Was the vote coordinated?
pub(crate) mod signs;
// Which of these figures may be published?
pub(crate) mod public;

mod answers;
pub(crate) mod facts;
pub(crate) mod json;

pub use self::answers::Review;
