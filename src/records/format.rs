//! Tells which kind of table an input is.

use super::fault::{at, no_table};
use crate::error::ReadError;
use crate::input::{Content, Package, Reader, Source, Stream, Unit};

/// A kind of table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Csv,
    Json,
    Xml,
    Workbook,
    Zip,
}

impl Format {
    /// A title may begin with a bracket too, so the first line must go on as JSON or XML does.
    pub fn of_text(head: &[u8]) -> Self {
        let line = head.trim_ascii_start().split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
        let solid: Vec<u8> =
            line.iter().filter(|byte| !byte.is_ascii_whitespace()).map(u8::to_ascii_lowercase).collect();
        match &solid[..] {
            [b'{' | b'['] | [b'{', b'"' | b'}', ..] | [b'[', b'{' | b'[' | b']', ..] => Self::Json,
            _ if ["<?", "<!", "<smses", "<html", "<table"].iter().any(|start| solid.starts_with(start.as_bytes())) => {
                Self::Xml
            }
            _ => Self::Csv,
        }
    }
}

/// An input whose first bytes have been looked at.
pub(crate) enum Opened<'a> {
    /// Any other text, which need not be a table.
    Lines(Box<Reader<'a>>),
    Json(Stream<'a>),
    Xml(Stream<'a>),
    Package(Package, Stream<'a>),
}

impl<'a> Opened<'a> {
    /// Opens `source` as `format`, or as what it seems to be.
    pub fn new(source: &mut Source<'a>, format: Option<Format>) -> Result<Self, ReadError> {
        Self::of(source.open(false)?, format)
    }

    pub(super) fn of(content: Content<'a>, format: Option<Format>) -> Result<Self, ReadError> {
        let is_package = matches!(format, Some(Format::Workbook | Format::Zip));
        let mut text = match content {
            Content::Package(package, bytes) if is_package || format.is_none() => {
                return Ok(Self::Package(package, bytes));
            }
            other => other.text()?,
        };
        if is_package {
            return Err(no_table(at(&text.name, 1), "this is text, not a workbook or archive")
                .with_help("drop --input")
                .into());
        }
        let head = text.peek(512, |head| head.trim_ascii_start().contains(&b'\n'))?;
        Ok(match format.unwrap_or_else(|| Format::of_text(&head)) {
            Format::Json => Self::Json(text),
            Format::Xml => Self::Xml(text),
            _ => Self::Lines(Box::new(Reader::new(text, Unit::Line, false))),
        })
    }
}
