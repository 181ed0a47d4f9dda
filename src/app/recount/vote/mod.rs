//! What a text means: `grammar-notes/vote.md`.

mod choices;
mod fold;
mod grammar;

pub(crate) use choices::Alias;
pub use choices::Choices;
pub use fold::Matching;
pub(crate) use fold::fold;
