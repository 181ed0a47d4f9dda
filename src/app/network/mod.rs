//! A real network: an edge list, and the messages that start in it.

mod edges;
mod grammar;
mod labels;
mod layout;
mod messages;
mod other_formats;
mod preamble;
mod rows;

use self::messages::MessageReader;
use crate::app::chain_mail::Options;
use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::input::Source;
use crate::app::table::Column;
use crate::spam::group::{Group, Words};

/// Reads an edge list and message lists into one group. Errors and warnings are added to `findings`.
///
/// # Errors
///
/// [`Error::Invalid`] if `findings` has errors, [`Error::Usage`] if the options contradict each other,
/// and any failure to read.
pub fn read_network(
    edges: Source<'_>,
    messages: Vec<Source<'_>>,
    options: &Options,
    findings: &mut Findings,
) -> Result<Group, Error> {
    if options.directed && options.undirected {
        return Err(Error::Usage("a network cannot be both directed and undirected".into()));
    }
    if [&options.source_column, &options.target_column].contains(&&Column::Absent) {
        return Err(Error::Usage("an edge list needs a column of sources and a column of targets".into()));
    }
    let read = edges::read(edges, options, findings);
    let (labels, friends) = findings.record_fault(read)?.ok_or(Error::Invalid)?;
    // With edges missing, originators would be called unknown who are not.
    findings.to_result()?;

    let group = Group { names: Words::new(labels.iter()), friends, ..Group::default() };
    let mut reader = MessageReader { group, labels };
    for source in messages {
        let read = reader.read(source, findings);
        findings.record_fault(read)?;
    }
    findings.to_result()?;
    Ok(reader.group)
}
