//! What the `tallygram` program needs beyond the API. This is no part of the API, and may change in any release.

pub use crate::check::for_cli::*;
pub use crate::input::UnchangedFile;
pub use crate::parallel::Threads;
pub use crate::poll::for_cli::*;
pub use crate::text::to_ascii;
