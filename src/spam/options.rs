//! All that can be chosen about reading chain mail.

use std::num::NonZeroUsize;

use crate::records::Column;

/// How to read groups and networks. Start from [`Options::default`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whether contest files must keep the contest's promises.
    pub strict: bool,
    /// Whether each edge of an edge list goes both ways, whatever the file says.
    pub undirected: bool,
    /// Whether each edge goes one way, whatever the file says. A file that does not say is read so anyway.
    pub directed: bool,
    /// The column of those who forward; by default `source` or its like, or else the first.
    pub source_column: Column,
    /// The column of their friends; by default `target` or its like, or else the second.
    pub target_column: Column,
    /// How many threads may read an edge list; by default one. The results do not depend on it.
    pub threads: NonZeroUsize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            strict: false,
            undirected: false,
            directed: false,
            source_column: Column::Detect,
            target_column: Column::Detect,
            threads: NonZeroUsize::MIN,
        }
    }
}
