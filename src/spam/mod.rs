//! Follows chain mail through a friend graph.
//!
//! ```
//! use tallygram::Source;
//! use tallygram::diagnostic::Findings;
//! use tallygram::spam::{self, Options, Spread};
//!
//! let edges = Source::new("edges.txt", "Ann Bob\nAnn Cy\nBob Cy\n".as_bytes());
//! let messages = Source::new("messages.txt", "Bob 1 2 calm keen wild\n".as_bytes());
//! let group = spam::read_network(edges, vec![messages], &Options::default(), &mut Findings::default())?;
//! let spread = Spread::new(&group);
//! let first: Vec<_> = spread.people().flat_map(|(name, got)| got.map(move |got| (name, got.attribute))).collect();
//! assert_eq!(first, [("Ann", "calm"), ("Bob", "keen"), ("Cy", "calm")]);
//! # Ok::<(), tallygram::Error>(())
//! ```

mod ast;
mod chain;
mod components;
mod contest;
mod edges;
pub(crate) mod fault;
mod grammar;
mod graph;
mod labels;
mod network;
mod options;
mod spread;
mod words;

pub use ast::Group;
pub(crate) use ast::Person;
pub(crate) use chain::Chains;
pub use contest::read_groups;
pub(crate) use labels::{canonical, nearest};
pub use network::read_network;
pub use options::Options;
pub use spread::{Acquired, Spread, Summary};
