//! A log. No line depends on another, so its blocks are read on all threads.

use std::borrow::Cow;

use super::chunk::Chunk;
use super::reader::{CurrentInput, PollReader, check_without_columns};
use super::senders::{date_as_sender, with_ids_help};
use super::timeline::DateOrder;
use crate::app::check;
use crate::app::error::ReadError;
use crate::app::findings::Findings;
use crate::app::input::{Block, Reader};
use crate::app::number_memo::{NumberMemo, NumberMemos};
use crate::app::recount::layout::Layout;
use crate::app::recount::message::Message;
use crate::app::recount::rules::is_time;
use crate::app::recount::sender::Sender;
use crate::diagnostic::{Code, Spot};
use crate::phone::CompleteForm;
use crate::poll::ast::{Count, Entry, Line, MessageLine};
use crate::poll::grammar;
use crate::poll::validate::{self, Unusable};
use crate::text;

pub(super) fn read(
    reader: &mut Reader<'_>,
    input: CurrentInput<'_>,
    poll: &mut PollReader<'_>,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    check_without_columns(poll.context.rules, input.layout, input.name)?;
    let chunks = poll.begin_part(input, reader.file(), false)?;
    let memos = NumberMemos::new(input.layout.phones);
    let read = |block: Block| read_block(&block, input.layout, &mut memos.borrow(), chunks.chunk(block.lines));
    poll.context.threads.stream(reader.blocks(), read, |chunk| Ok(poll.add(chunk, findings)?))?;
    poll.end_part(DateOrder::default());
    Ok(())
}

fn read_block<'a>(block: &Block, layout: &Layout, memo: &mut NumberMemo<'_>, mut chunk: Chunk<'a>) -> Chunk<'a> {
    let mut text = &block.bytes[..];
    let mut number = block.first_line;
    while let Ok((rest, line)) = grammar::line(text) {
        let locate = |part: &[u8]| block.spot_on(number, part);
        match line {
            Line::Entry(Entry::Blank(_)) => {}
            Line::Entry(Entry::Message(written @ MessageLine { sender, content })) => {
                let id;
                let from = if layout.sender_kind.is_phone() {
                    read_number(written, memo, &mut chunk, locate).map(Sender::Number)
                } else {
                    id = read_id(written, &mut chunk, &locate);
                    id.as_deref().map(Sender::Id)
                };
                chunk.push(&Message::of_line(number, sender, from, content), || locate(sender), || locate(content));
            }
            Line::Count(Count { text, .. }) | Line::Other(text) => {
                chunk.invalid_sender(|| Code::MissingColon.at(locate(text)));
                let message = Message::of_line(number, text::trim(text, char::is_whitespace), None, b"");
                chunk.push(&message, || locate(text), || locate(text));
            }
        }
        text = rest;
        number += 1;
    }
    chunk
}

#[inline]
fn read_number(
    message: MessageLine<'_>,
    memo: &mut NumberMemo<'_>,
    chunk: &mut Chunk<'_>,
    locate: impl Fn(&[u8]) -> Spot,
) -> Option<CompleteForm> {
    let (sender, phones) = (message.sender, memo.phones());
    let number = validate::sender(message, memo.number(sender), phones, chunk.part.rules);
    let needs_country = !matches!(number, Err(Unusable::Date))
        && chunk.needs_country(sender, number.as_ref().ok(), phones, || locate(sender));
    match number {
        Ok(number) => {
            if !needs_country {
                chunk.check_length(&number, || locate(sender));
            }
            return Some(number.complete());
        }
        Err(Unusable::Date) => chunk.invalid_sender(|| date_as_sender(locate(sender))),
        Err(Unusable::InvalidNumber | Unusable::MissingColon) if !needs_country => {
            chunk.invalid_sender(|| with_ids_help(check::explain::invalid_in_log(phones, sender, locate), sender));
        }
        Err(_) => {}
    }
    None
}

fn read_id<'t>(
    message: MessageLine<'t>,
    chunk: &mut Chunk<'_>,
    locate: &dyn Fn(&[u8]) -> Spot,
) -> Option<Cow<'t, [u8]>> {
    // Any text could be an id, so only this check keeps the lines of a timed log from being misread.
    if is_time(message) {
        chunk.invalid_sender(|| date_as_sender(locate(message.sender)));
        return None;
    }
    let id = chunk.part.rules.sender_id(message.sender)?;
    chunk.note_id(&id, || locate(message.sender));
    Some(id)
}
