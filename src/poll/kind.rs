//! The three kinds of input, and how their first lines tell them apart.

use super::ast::Line;
use super::{Options, grammar, table};
use crate::error::Halt;
use crate::input::{Block, Reader};
use crate::phone::Reading;
use crate::text;

/// How much of a table is looked at to find its header.
const HEAD: usize = 1 << 16;

/// A kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Several polls, each a count and as many `phone:content` lines; then `0`.
    Contest,
    /// `phone:content` lines: one poll.
    Log,
    /// A CSV or TSV export: one poll.
    Table,
}

/// An input's kind, and for a table what its header says.
pub(super) enum Found {
    Contest,
    Log,
    Table(Box<table::Layout>),
}

/// Looks at the first lines of an input, and leaves them to be read.
pub(super) fn find(reader: &mut Reader<'_>, options: &Options) -> Result<Found, Halt> {
    if options.phones.reading() == Reading::Strict {
        return Ok(Found::Contest);
    }
    let mut head = loop {
        let block = reader.next_block()?.ok_or_else(|| reader.empty())?;
        if first_line(&block).is_some() {
            break block;
        }
    };
    let named = options.kind.or(options.columns.any_named().then_some(Kind::Table));
    let found = match named.or_else(|| obvious(&head)) {
        Some(Kind::Contest) => Found::Contest,
        Some(Kind::Log) => Found::Log,
        _ => {
            while head.bytes.len() < HEAD
                && let Some(next) = reader.next_block()?
            {
                head.append(&next);
            }
            let header = table::Header::find(&head, &options.columns);
            if named.is_none() && !header.is_known() && !has_columns(&head) {
                Found::Log
            } else {
                Found::Table(Box::new(header.layout(&head, &options.columns)?))
            }
        }
    };
    reader.put_back(head);
    Ok(found)
}

fn first_line(block: &Block) -> Option<&[u8]> {
    block.lines().find(|line| !text::trim(line, text::is_blank).is_empty())
}

/// The kind, where the first line alone shows it.
fn obvious(block: &Block) -> Option<Kind> {
    let line = [first_line(block)?, b"\n"].concat();
    match grammar::line(&line).ok()?.1.1 {
        Line::Count(_) => Some(Kind::Contest),
        // Four digits and a colon may still be a title, such as `2026: the final`.
        Line::Message(message) if message.field?.to_string().chars().filter(|&c| text::is_digit(c)).count() > 4 => {
            Some(Kind::Log)
        }
        _ => None,
    }
}

/// Whether, in the first line that has any of them, a separator comes before the first colon.
fn has_columns(block: &Block) -> bool {
    let fields = block.lines().map(|line| (line.split(|&byte| byte == b':').next().unwrap_or(line), line));
    let mut telling = fields.filter_map(|(field, line)| {
        let columns = text::trim(field, text::is_blank).iter().any(|byte| b",;\t".contains(byte));
        (columns || field.len() < line.len()).then_some(columns)
    });
    telling.next().unwrap_or(false)
}
