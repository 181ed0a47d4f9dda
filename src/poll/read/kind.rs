//! How an input's first lines tell a contest file, a log and a table apart.

use memchr::memmem;

use super::table;
use crate::diagnostic::{Code, Diagnostic};
use crate::error::ReadError;
use crate::input::{Block, Reader, Unit};
use crate::phone::{self, Reading};
use crate::poll::ast::{Entry, Line};
use crate::poll::grammar;
use crate::poll::layout::{Input, Kind};
use crate::poll::validate::is_time;
use crate::poll::vote::Choices;
use crate::records::{Column, Format, HEAD, Opened};
use crate::text;

/// An input whose kind is known, and of which nothing has been taken.
pub(super) enum Recognised<'a> {
    Contest(Box<Reader<'a>>),
    Log(Box<Reader<'a>>),
    Table(Opened<'a>),
}

pub(super) fn recognise<'a>(input: &mut Input<'a>, choices: &Choices) -> Result<Recognised<'a>, ReadError> {
    let Input { source, layout } = input;
    if layout.phones.reading() == Reading::Strict {
        return Ok(Recognised::Contest(Box::new(Reader::new(source.open(true)?.text()?, Unit::Line, true))));
    }
    let mut reader = match Opened::new(source, layout.kind.and_then(Kind::format))? {
        Opened::Lines(reader) => reader,
        other => return Ok(Recognised::Table(other)),
    };
    let has_roles = layout.columns.sender != Column::Detect || layout.columns.content != Column::Detect;
    let mut head = reader.head(1)?;
    let kind = match layout.kind.or(has_roles.then_some(Kind::Table)) {
        Some(kind) => kind,
        None if begins_contest(&mut head, &mut reader, &layout.phones)? => Kind::Contest,
        None => {
            reader.put_back(head);
            head = reader.head(HEAD)?;
            kind_of(&head, choices)
        }
    };
    if kind != Kind::Contest {
        kannel(&head).or_else(|| json_below(&head)).map_or(Ok(()), Err)?;
    }
    reader.put_back(head);
    Ok(match kind {
        Kind::Contest => Recognised::Contest(reader),
        Kind::Log => Recognised::Log(reader),
        _ => Recognised::Table(Opened::Lines(reader)),
    })
}

/// The lines of `text` that are not blank.
fn lines(mut text: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let lines = std::iter::from_fn(move || grammar::line(text).ok().map(|(rest, line)| (text = rest, line).1));
    lines.filter(|line| !matches!(line, Line::Entry(Entry::Blank(_))))
}

/// The content of a line that is certainly a message. Four digits and a colon may still be a title,
/// such as `2026: the final`.
fn content_of(line: Line<'_>) -> Option<&[u8]> {
    let Line::Entry(Entry::Message(message)) = line else { return None };
    let is_long = text::chars(message.sender).filter(|&(_, c)| text::is_digit(c)).count() > 4;
    (is_long && message.number().is_some() && !is_time(message)).then_some(message.content)
}

/// Whether a count is followed by a message. No more is asked for, since the writer of a pipe may be
/// waiting for the first poll's answer.
fn begins_contest(head: &mut Block, reader: &mut Reader<'_>, phones: &phone::Parser) -> Result<bool, ReadError> {
    if !matches!(lines(&head.bytes).next(), Some(Line::Count(_))) {
        return Ok(false);
    }
    while head.bytes.len() < HEAD
        && lines(&head.bytes).nth(1).is_none()
        && let Some(next) = reader.next_block()?
    {
        head.append(&next);
    }
    let second = lines(head.beginning(HEAD)).nth(1);
    Ok(matches!(second, Some(Line::Entry(Entry::Message(message))) if phones.number(message.sender).is_some()))
}

/// A known header makes a table whatever its title, unless the lines above it are messages.
fn kind_of(head: &Block, choices: &Choices) -> Kind {
    let text = head.beginning(HEAD);
    if let Some(header) = table::known_header(head) {
        let above: usize =
            head.lines().take((header - head.first_line).try_into().unwrap_or(0)).map(|line| line.len() + 1).sum();
        let contents: Vec<_> = lines(&text[..above]).filter_map(content_of).collect();
        if contents.len() < 2 && contents.iter().all(|content| choices.vote(content).is_none()) {
            return Kind::Table;
        }
    }
    match lines(text).next() {
        Some(Line::Count(_)) => Kind::Contest,
        first if first.and_then(content_of).is_none() && has_columns(text) => Kind::Table,
        _ => Kind::Log,
    }
}

/// Whether, in the first line that has any of them, a separator comes before the first colon.
fn has_columns(text: &[u8]) -> bool {
    let fields =
        text.split(|&byte| byte == b'\n').map(|line| (line.split(|&byte| byte == b':').next().unwrap_or(line), line));
    let mut telling = fields.filter_map(|(field, line)| {
        let columns = text::trim(field, text::is_blank).iter().any(|byte| b",;\t|".contains(byte));
        (columns || field.len() < line.len()).then_some(columns)
    });
    telling.next().unwrap_or(false)
}

/// The error for an access log of the Kannel gateway, which may begin with a line or two of its own.
fn kannel(head: &Block) -> Option<Diagnostic> {
    let is_event = |line: &&[u8]| {
        [" [SMSC:", "[from:", "[msg:"].iter().all(|field| memmem::find(line, field.as_bytes()).is_some())
    };
    let is_start = |line: &&[u8]| line.ends_with(b" Log begins") && line.contains(&b':');
    let line = head.lines().next().filter(|line| is_event(line) || is_start(line))?;
    let fault = Diagnostic::new(Code::OtherFormat, head.spot(line))
        .with_message("this is a Kannel access log, which is not read");
    Some(fault.with_help("write its `Receive SMS` events as a table with the columns time, from and text"))
}

/// The error for JSON under a comment or a Markdown fence.
fn json_below(head: &Block) -> Option<Diagnostic> {
    let mut lines = head.lines();
    let first = lines.next().filter(|line| matches!(line, [b'`' | b'#' | b'/', ..]))?;
    let fault = || {
        Diagnostic::new(Code::OtherFormat, head.spot(first))
            .with_message("JSON follows this line, and can have none above it")
    };
    (Format::of_text(lines.next()?) == Format::Json).then(|| fault().with_label("remove this line"))
}
