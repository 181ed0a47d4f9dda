//! `tallygram poll`

pub mod arguments;
pub mod audit;
pub mod print;
pub mod resolve;
mod run;

pub use run::{Arguments, run};
