//! The options for reading chain mail.

use std::num::NonZeroUsize;

use crate::app::table::Column;
use crate::spam::validate;

/// How to read groups and networks. Start from [`Options::default`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whether contest files must keep to the contest's limits and layout.
    pub strict: bool,
    /// Whether each edge of an edge list goes both ways, whatever the file says.
    pub undirected: bool,
    /// Whether each edge goes one way, whatever the file says. A file that does not say is read so anyway.
    pub directed: bool,
    /// The column of those who forward; by default `source` or its like, or else the first.
    pub source_column: Column,
    /// The column of their friends; by default `target` or its like, or else the second.
    pub target_column: Column,
    /// The one sheet of a workbook to read; by default each whose header names the two ends.
    pub sheet: Option<String>,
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
            sheet: None,
            threads: NonZeroUsize::MIN,
        }
    }
}

impl From<&Options> for validate::Options {
    fn from(options: &Options) -> Self {
        Self { strict: options.strict }
    }
}
