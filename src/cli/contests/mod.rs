//! `tallygram generate` and `tallygram stress`

pub mod generate;
mod judge;
mod report;
mod solution;
pub mod stress;
