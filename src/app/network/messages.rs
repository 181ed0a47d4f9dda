//! Reads the messages of a network: `grammar-notes/message-list.md`.

use super::fault::NetworkFault;
use super::grammar::{MessageLine, comment, message_line};
use super::labels::{Labels, text};
use crate::app::chain_mail::names::{canonical, nearest};
use crate::app::error::ReadError;
use crate::app::findings::Findings;
use crate::app::input::{Block, Reader, Source, Unit};
use crate::diagnostic::Spot;
use crate::spam::fault::SpamFault;
use crate::spam::grammar::as_number;
use crate::spam::group::Group;
use crate::spam::resolve::thresholds;
use crate::text::{is_blank, trim};

/// Adds the messages of `source` to `group`, whose people have these `labels`.
pub(super) fn read(
    source: Source<'_>,
    labels: &Labels,
    group: &mut Group,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    let mut reader = Reader::open(source, Unit::Line, false)?;
    let mut is_empty = true;
    while let Some(block) = reader.next_block()? {
        for line in block.lines() {
            match message_line(line) {
                Ok((_, message)) if comment(line).is_err() || is_from_hashtag(&message, labels) => {
                    add(&block, &message, labels, group, findings);
                }
                _ if comment(line).is_ok() || trim(line, is_blank).is_empty() => continue,
                _ => findings.error(|| NetworkFault::IncompleteMessage.at(block.spot(line))),
            }
            is_empty = false;
        }
    }
    if is_empty {
        findings.warn_once(NetworkFault::NoMessages.at(Spot::of_line(reader.file(), 1)));
    }
    Ok(())
}

/// Whether a line that looks like a comment is a message from someone like `#vote`.
fn is_from_hashtag(message: &MessageLine<'_>, labels: &Labels) -> bool {
    let label = String::from_utf8_lossy(trim(message.originator, is_blank));
    labels.find(&canonical(&label)).is_some() && message.thresholds.iter().all(|word| as_number(word.text()).is_some())
}

fn add(block: &Block, message: &MessageLine<'_>, labels: &Labels, group: &mut Group, findings: &mut Findings) {
    let (originator, words) = (trim(message.originator, is_blank), message.thresholds.map(|word| word.text()));
    let numbers = words.map(as_number);
    let [Some(t1), Some(t2)] = numbers else {
        let word = words[usize::from(numbers[0].is_some())];
        return findings.error(|| NetworkFault::ExpectedThreshold(word).at(block.spot(word)));
    };
    let label = canonical(text(originator, || block.spot(originator), findings));
    let origin = labels.find(&label);
    if origin.is_none() && !label.is_empty() {
        findings.error(|| {
            SpamFault::UnknownPerson { name: &label, nearest: nearest(&label, labels.names.iter()) }
                .diagnostic(block.spot(originator))
        });
    }
    let thresholds =
        thresholds(&[t1, t2]).map_err(|fault| findings.error(|| fault.kind.diagnostic(block.spot(fault.at))));
    group.messages.push((origin.unwrap_or_default(), thresholds.unwrap_or_default()));
    for word in message.attributes.map(|word| word.text()) {
        group.attributes.push(text(word, || block.spot(word), findings));
    }
}
