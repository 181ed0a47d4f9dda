//! Reads the messages of a network: `grammar-notes/message-list.md`.

use super::grammar::{MessageLine, message_line};
use super::labels::{Labels, text};
use crate::Source;
use crate::diagnostic::{Code, Diagnostic, Findings, quote};
use crate::error::Halt;
use crate::input::{Block, Reader, Unit};
use crate::spam::diagnose::diagnostic;
use crate::spam::grammar::token::whole;
use crate::spam::group::Group;
use crate::spam::names::{canonical, nearest, unknown_person};
use crate::spam::validate::meaning::thresholds;

/// Adds the messages of `source` to `group`, whose people have these `labels`.
pub(super) fn read(
    source: Source<'_>,
    labels: &Labels,
    group: &mut Group,
    findings: &mut Findings,
) -> Result<(), Halt> {
    let mut reader = Reader::open(source, Unit::Line, false)?;
    let mut is_empty = true;
    while let Some(block) = reader.next_block()? {
        for line in block.lines() {
            match message_line(line) {
                MessageLine::Nothing => continue,
                MessageLine::Incomplete => {
                    findings.error(|| Diagnostic::new(Code::IncompleteMessage, block.spot(line)));
                }
                MessageLine::Message(originator, words) => add(&block, originator, words, labels, group, findings),
            }
            is_empty = false;
        }
    }
    if is_empty {
        findings.summarise(Diagnostic::new(Code::NoMessages, reader.empty().spot().clone()));
    }
    Ok(())
}

fn add(
    block: &Block,
    originator: &[u8],
    words: [&[u8]; 5],
    labels: &Labels,
    group: &mut Group,
    findings: &mut Findings,
) {
    let numbers = [whole(words[0]), whole(words[1])];
    let [Some(t1), Some(t2)] = numbers else {
        let word = words[usize::from(numbers[0].is_some())];
        return findings.error(|| {
            Diagnostic::new(Code::ExpectedNumber, block.spot(word))
                .saying(format!("expected a threshold, found {}", quote(word)))
                .advising("the last five words of a message are `T1 T2 A1 A2 A3`")
        });
    };
    let label = canonical(text(originator, || block.spot(originator), findings));
    let origin = labels.find(&label);
    if origin.is_none() && !label.is_empty() {
        findings.error(|| unknown_person(&label, nearest(&label, labels.names.iter()), block.spot(originator)));
    }
    let thresholds = thresholds(&[t1, t2]).map_err(|fault| findings.error(|| diagnostic(&fault, block.spot(fault.at))));
    group.messages.push((origin.unwrap_or_default(), thresholds.unwrap_or_default()));
    for word in &words[2..] {
        group.attributes.push(text(word, || block.spot(word), findings));
    }
}
