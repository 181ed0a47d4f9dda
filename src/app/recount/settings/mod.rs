//! Rules and layouts as a rules file or a command line gives them: `grammar-notes/rules-file.md`.

mod file;
mod keys;
mod resolve;
mod values;

pub use keys::{LayoutSettings, Settings};
pub use resolve::Plan;
pub(crate) use resolve::file_identity;
