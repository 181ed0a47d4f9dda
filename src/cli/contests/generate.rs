//! `tallygram generate`

use std::io::Write;

use clap::{Args, value_parser};

use crate::app::contests::{Problem, Size};
use crate::app::error::Error;
use crate::cli::console::Console;

pub(super) const DEFAULT_CASES: u32 = 10;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  tallygram generate poll --seed 7 > 7.in
  tallygram generate spam --size max --cases 3 | tallygram spam --strict")]
pub struct Arguments {
    /// The contest problem
    problem: Problem,

    /// The same arguments give the same file on every machine
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How many cases the file has
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CASES, value_parser = value_parser!(u32).range(1..))]
    cases: u32,

    /// With `max`, every other case reaches the contest's limits
    #[arg(long, default_value = "small")]
    size: Size,
}

pub fn run(&Arguments { problem, seed, cases, size }: &Arguments, console: &mut Console) -> Result<(), Error> {
    let mut pieces = problem.generate(seed, cases, size);
    pieces.try_for_each(|piece| console.out.write_all(piece.as_bytes())).map_err(Error::Report)
}
