//! The options that several subcommands share.

use std::num::NonZeroUsize;

use clap::Args;

use crate::phone::{self, Country, Prefix, Reading};

#[derive(Debug, Args)]
#[command(next_help_heading = "Phone numbers")]
pub(crate) struct Phones {
    /// The country of numbers that have none: a calling code such as 44, or a region such as GB [default: 98]
    #[arg(long, value_name = "CODE")]
    pub country: Option<Country>,

    /// The area code of numbers that have none [default: 21 in country 98, else none]
    #[arg(long, value_name = "CODE")]
    pub area: Option<Prefix>,

    /// Accept only what the contest promises: ASCII, no spaces, its limits
    #[arg(long, conflicts_with_all = ["loose", "encoding"])]
    pub strict: bool,

    /// Accept numbers as people and gateways write them: 00, tel:, dots, no `+`
    #[arg(long)]
    pub loose: bool,
}

impl Phones {
    pub fn parser(&self) -> phone::Parser {
        let reading = match (self.strict, self.loose) {
            (true, _) => Reading::Strict,
            (_, true) => Reading::Loose,
            _ => Reading::Default,
        };
        let parser = phone::Parser::default().with_reading(reading);
        let parser = self.country.map_or(parser, |country| parser.with_country(country.code()));
        self.area.map_or(parser, |area| parser.with_area(area))
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Reading files")]
pub(crate) struct Files {
    /// The encoding of files that are not UTF-8 and have no byte-order mark, such as windows-1256
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<String>,

    /// How many threads may work on a large file; results do not depend on it [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Files {
    pub fn threads(&self) -> NonZeroUsize {
        // A poll has no more shards than this.
        const MAX_THREADS: NonZeroUsize = NonZeroUsize::new(256).unwrap();
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(NonZeroUsize::MIN, |threads| threads.min(MAX_THREADS))
    }
}
