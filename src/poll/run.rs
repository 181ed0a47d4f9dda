//! How a count is carried out, which never changes its result.

use std::num::NonZeroUsize;

/// How a count is carried out. By default on one thread, without an audit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Run {
    /// How many threads may work.
    pub threads: NonZeroUsize,
    /// Whether every message is kept as it was written, for an [`Audit`](super::Audit).
    pub audit: bool,
}

impl Default for Run {
    fn default() -> Self {
        Self { threads: NonZeroUsize::MIN, audit: false }
    }
}
