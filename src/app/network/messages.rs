//! Reads the messages of a network: `grammar-notes/message-list.md`.

use super::grammar::{MessageLine, comment, message_line};
use super::labels::{Labels, text};
use crate::app::chain_mail::diagnose::describe;
use crate::app::chain_mail::names::{canonical, nearest, unknown_person};
use crate::app::error::ReadError;
use crate::app::findings::Findings;
use crate::app::input::{Block, Reader, Source, Unit};
use crate::diagnostic::{Code, Spot, quote};
use crate::spam::grammar::as_number;
use crate::spam::graph::Index;
use crate::spam::group::{Group, Person};
use crate::spam::validate;
use crate::text::{is_blank, trim};

/// Adds messages to a `group`, whose people have these `labels`.
pub(super) struct MessageReader {
    pub group: Group,
    pub labels: Labels,
}

impl MessageReader {
    pub fn read(&mut self, source: Source<'_>, findings: &mut Findings) -> Result<(), ReadError> {
        let mut reader = Reader::open(source, Unit::Line, false)?;
        let mut is_empty = true;
        while let Some(block) = reader.next_block()? {
            for line in block.lines() {
                let is_comment = comment(line).is_ok();
                match message_line(line) {
                    Ok((_, message)) if !is_comment || self.is_from_hashtag(&message) => {
                        self.add(&message, &block, findings);
                    }
                    _ if is_comment || trim(line, is_blank).is_empty() => continue,
                    _ => findings.error(|| Code::IncompleteMessage.at(block.spot(line))),
                }
                is_empty = false;
            }
        }
        if is_empty {
            findings.warn_once(Code::NoMessages.at(Spot::of_line(reader.file(), 1)));
        }
        Ok(())
    }

    /// Whether a line that looks like a comment is a message from someone like `#vote`.
    fn is_from_hashtag(&mut self, message: &MessageLine<'_>) -> bool {
        let label = String::from_utf8_lossy(trim(message.originator, is_blank));
        message.thresholds.iter().all(|word| as_number(word.text).is_some()) && self.find(&canonical(&label)).is_some()
    }

    /// The person with this label. A label that no edge has gets a number beyond the group's people.
    fn find(&mut self, label: &str) -> Option<Index> {
        self.labels.intern(label).filter(|person| self.group.friends.people().contains(person))
    }

    fn add(&mut self, message: &MessageLine<'_>, block: &Block, findings: &mut Findings) {
        let [t1, t2] = message.thresholds.map(|word| as_number(word.text).ok_or(word.text));
        let thresholds = match (t1, t2) {
            (Ok(t1), Ok(t2)) => validate::thresholds(&[t1, t2]),
            (Err(word), _) | (_, Err(word)) => {
                return findings.error(|| {
                    Code::ExpectedNumber
                        .at(block.spot(word))
                        .with_message(format!("expected a threshold, found {}", quote(word)))
                        .with_help("the last five words of a message are `T1 T2 A1 A2 A3`")
                });
            }
        };
        let originator = trim(message.originator, is_blank);
        let label = canonical(text(originator, || block.spot(originator), findings));
        let origin = self.find(&label);
        if origin.is_none() && !label.is_empty() {
            let names = self.group.people().map(Person::name);
            findings.error(|| unknown_person(&label, nearest(&label, names), block.spot(originator)));
        }
        if let Err(fault) = &thresholds {
            findings.error(|| describe(fault, block.spot(fault.at)));
        }
        self.group.messages.push((origin.unwrap_or_default(), thresholds.unwrap_or_default()));
        for word in message.attributes {
            self.group.attributes.push(text(word.text, || block.spot(word.text), findings));
        }
    }
}
