//! What a text means: `grammar-notes/vote.md`.

mod choices;
mod fold;
mod grammar;

pub use choices::Choices;
pub(crate) use choices::{Alias, MAX_CHOICES};
pub use fold::Matching;
pub(crate) use fold::fold;
