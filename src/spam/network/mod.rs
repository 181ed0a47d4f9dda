//! A real network: an edge list, and the messages that start in it.

mod edges;
mod grammar;
mod labels;
mod messages;

use super::group::Group;
use super::options::Options;
use crate::diagnostic::Findings;
use crate::input::{Reader, Unit};
use crate::{Error, Source};

/// Reads an edge list and message lists into one group. Errors and warnings are added to `findings`.
///
/// # Errors
///
/// [`Error::Invalid`] if `findings` has errors, and any failure to read.
pub fn read_network(
    edges: Source<'_>,
    messages: Vec<Source<'_>>,
    options: &Options,
    findings: &mut Findings,
) -> Result<Group, Error> {
    let read =
        Reader::open(edges, Unit::Line, false).and_then(|mut reader| edges::edge_list(&mut reader, options, findings));
    let (labels, friends) = findings.settle(read)?.ok_or(Error::Invalid)?;
    // With edges missing, originators would be called unknown who are not.
    findings.verdict()?;

    let mut group = Group { friends, ..Group::default() };
    for source in messages {
        let read = messages::read(source, &labels, &mut group, findings);
        findings.settle(read)?;
    }
    findings.verdict()?;
    Ok(Group { names: labels.names, ..group })
}
