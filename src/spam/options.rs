//! All that can be chosen about reading chain mail.

use std::num::NonZeroUsize;

/// How to read groups and networks. Start from [`Options::default`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whether contest files must keep the contest's promises.
    pub strict: bool,
    /// Whether each edge of an edge list goes both ways.
    pub undirected: bool,
    /// How many threads may read an edge list; by default one. The results do not depend on it.
    pub threads: NonZeroUsize,
}

impl Default for Options {
    fn default() -> Self {
        Self { strict: false, undirected: false, threads: NonZeroUsize::MIN }
    }
}
