//! The options that several subcommands share.

use std::num::NonZeroUsize;

use clap::Args;

#[derive(Debug, Args)]
#[command(next_help_heading = "Reading files")]
pub(crate) struct Files {
    /// The encoding of files that are not UTF-8 and have no byte-order mark, such as windows-1256
    #[arg(long, value_name = "LABEL", hide_short_help = true)]
    pub encoding: Option<String>,

    /// How many threads may work on a large file; results do not depend on it [default: all cores]
    #[arg(long, value_name = "N", hide_short_help = true)]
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
