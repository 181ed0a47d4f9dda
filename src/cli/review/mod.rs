//! `tallygram review`

mod case;
mod command;
mod json;
mod paths;
mod read;
mod report;
mod run;
mod text;
mod words;

pub use run::{Arguments, run};
