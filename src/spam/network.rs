//! A real network: an edge list, and message-list = { message-line }.

use super::ast::{Group, Message};
use super::grammar::{self, MessageLine};
use super::labels::{Labels, canonical, nearest};
use super::{Options, edges, fault};
use crate::diagnostic::{Code, Diagnostic, Findings, quote};
use crate::error::Halt;
use crate::input::{Block, Reader, Unit};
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
        let read = message_list(source, &labels, &mut group, findings);
        findings.settle(read)?;
    }
    findings.verdict()?;
    Ok(Group { names: labels.names, ..group })
}

fn message_list(source: Source<'_>, labels: &Labels, group: &mut Group, findings: &mut Findings) -> Result<(), Halt> {
    let mut reader = Reader::open(source, Unit::Line, false)?;
    let mut is_empty = true;
    while let Some(block) = reader.next_block()? {
        for line in block.lines() {
            match grammar::message_line(line) {
                MessageLine::Nothing => continue,
                MessageLine::Incomplete => {
                    findings.error(|| Diagnostic::new(Code::IncompleteMessage, block.spot(line)));
                }
                MessageLine::Message(originator, words) => message(&block, originator, words, labels, group, findings),
            }
            is_empty = false;
        }
    }
    if is_empty {
        findings.summarise(Diagnostic::new(Code::NoMessages, reader.empty().spot().clone()));
    }
    Ok(())
}

fn message(
    block: &Block,
    originator: &[u8],
    words: [&[u8]; 5],
    labels: &Labels,
    group: &mut Group,
    findings: &mut Findings,
) {
    let numbers = [0, 1].map(|which| grammar::integer(words[which]));
    let [Some(first), Some(second)] = numbers else {
        let word = words[usize::from(numbers[0].is_some())];
        let fault = || {
            Diagnostic::new(Code::ExpectedNumber, block.spot(word))
                .saying(format!("expected a threshold, found {}", quote(word)))
        };
        return findings.error(|| fault().advising("the last five words of a message are `T1 T2 A1 A2 A3`"));
    };
    let label = canonical(fault::text(originator, || block.spot(originator), findings));
    let origin = labels.find(&label);
    if origin.is_none() && !label.is_empty() {
        findings.error(|| fault::unknown_person(&label, nearest(&label, labels.names.iter()), block.spot(originator)));
    }
    let thresholds = fault::thresholds([first, second], |which| block.spot(words[which]), findings);
    group.messages.push(Message { origin: origin.unwrap_or(0), thresholds });
    for word in &words[2..] {
        group.attributes.push(fault::text(word, || block.spot(word), findings));
    }
}
