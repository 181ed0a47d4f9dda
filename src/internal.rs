//! What the `tallygram` program needs beyond the API. This is no part of the API, and may change in any release.

#![allow(unused_imports)]

pub use crate::check::for_cli::*;
pub use crate::input::UnchangedFile;
pub use crate::parallel::Threads;
pub use crate::poll::for_cli::*;
pub use crate::review::for_cli::*;
pub use crate::spam::for_cli::*;
