//! `generate` and `stress`.

mod generate;
mod stress;
mod traps;
