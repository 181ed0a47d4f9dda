//! What a text means: `grammar-notes/vote.md`.

mod choices;
mod fold;
mod grammar;

pub use choices::{Alias, Choices};
pub use fold::Matching;
pub(crate) use fold::fold;
