//! How an input's first lines tell a contest file, a log and a table apart.

use super::table;
use crate::app::error::{Error, ReadError};
use crate::app::input::{Block, Reader, Unit};
use crate::app::recount::layout::{Input, Kind};
use crate::app::recount::rules::is_time;
use crate::app::recount::sender::SenderKind;
use crate::app::recount::vote::Choices;
use crate::app::table::{Column, HEAD, Head, Header, Opened};
use crate::diagnostic::{Code, Diagnostic};
use crate::phone::{self, Reading};
use crate::poll::ast::{Entry, Line};
use crate::poll::grammar;
use crate::text;

/// An input whose kind is known, and of which nothing has been taken.
pub(crate) enum Recognised<'a> {
    Contest(Box<Reader<'a>>),
    Log(Box<Reader<'a>>),
    /// With its header, if that is what told its kind.
    Table(Opened<'a>, Option<Box<Header>>),
}

pub(crate) fn recognise<'a>(input: &mut Input<'a>, choices: &Choices) -> Result<Recognised<'a>, ReadError> {
    let Input { source, layout } = input;
    if layout.phones.reading() == Reading::Strict {
        return Ok(Recognised::Contest(Box::new(Reader::new(source.open(true)?.text()?, Unit::Line, true))));
    }
    if layout.pattern.is_some() && !matches!(layout.kind, None | Some(Kind::Table | Kind::Zip)) {
        return Err(Error::Usage("--pattern says how the lines are read, so --input cannot".into()).into());
    }
    let mut reader = match Opened::new(source, layout.kind.and_then(Kind::format))? {
        Opened::Lines(reader) => reader,
        other => return Ok(Recognised::Table(other, None)),
    };
    let has_columns = layout.sender_kind == SenderKind::None
        || layout.pattern.is_some()
        || [&layout.columns.sender, &layout.columns.content] != [&Column::Detect; 2];
    let (mut head, mut header) = (reader.head(1)?, None);
    let kind = match layout.kind.or(has_columns.then_some(Kind::Table)) {
        Some(kind) => kind,
        None if begins_contest(&mut head, &mut reader, &layout.phones)? => Kind::Contest,
        None => {
            reader.put_back(head);
            head = reader.head(HEAD)?;
            kind_of(&head, header.insert(Box::new(table::find_header(&Head::of_text(head.clone()), layout))), choices)?
        }
    };
    reader.put_back(head);
    Ok(match kind {
        Kind::Contest => Recognised::Contest(reader),
        Kind::Log => Recognised::Log(reader),
        _ => Recognised::Table(Opened::Lines(reader), header),
    })
}

/// The lines of `text` that are not blank.
fn lines(mut text: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let lines = std::iter::from_fn(move || {
        let (rest, line) = grammar::line(text).ok()?;
        text = rest;
        Some(line)
    });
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
fn kind_of(head: &Block, header: &Header, choices: &Choices) -> Result<Kind, Diagnostic> {
    let text = head.beginning(HEAD);
    // The content of a log's line could be anything, even a header.
    if header.is_named && !header.cells[0].contains(':') {
        let above = head.lines().zip(head.first_line..header.spot.line()).map(|(line, _)| line.len() + 1).sum();
        let contents: Vec<_> = lines(&text[..above]).filter_map(content_of).collect();
        if contents.len() < 2 && contents.iter().all(|content| choices.vote(content).is_none()) {
            return Ok(Kind::Table);
        }
    }
    match lines(text).next() {
        Some(Line::Count(_)) => Ok(Kind::Contest),
        first if first.and_then(content_of).is_none() && has_columns(text) => Ok(Kind::Table),
        _ if lines(text).any(could_be_message) => Ok(Kind::Log),
        _ => Err(Code::OtherFormat
            .at(head.spot(head.lines().next().unwrap_or_default()))
            .with_message("this text is neither a log of `phone:content` lines nor a table")
            .with_label("no such line")
            .with_note("for a table without a header, `tallygram inspect` suggests the columns")
            .with_help("pass --sender-kind none for a form with one column, or --pattern with the form of a line, such as '{time} from={sender} text={text}'")),
    }
}

/// Whether a line has the form of a message, even if its sender is mistyped: no time, and no sentence.
fn could_be_message(line: Line<'_>) -> bool {
    let Line::Entry(Entry::Message(message)) = line else { return false };
    let sender = text::trim(message.sender, text::is_blank);
    let has_words = sender.contains(&b' ') && text::chars(sender).filter(|(_, c)| c.is_alphabetic()).count() > 3;
    let is_clock = sender.len() <= 3 && matches!(message.content, [b'0'..=b'5', b'0'..=b'9', b':' | b' ', ..]);
    let is_bracketed = sender.starts_with(b"[") || sender.starts_with(b"{");
    !(has_words || is_clock || is_bracketed || is_time(message))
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
