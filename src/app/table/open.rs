//! Tells which kind of table an input is.

use std::sync::Arc;

use encoding_rs::Encoding;

use super::fault;
use super::pattern::Pattern;
use crate::app::error::ReadError;
use crate::app::input::{Content, Package, Reader, Source, Stream, Unit};
use crate::diagnostic::Spot;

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
    fn of_text(head: &[u8]) -> Self {
        let line = head.trim_ascii_start().split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
        let compact: Vec<u8> =
            line.iter().filter(|byte| !byte.is_ascii_whitespace()).map(u8::to_ascii_lowercase).collect();
        match &compact[..] {
            [b'{' | b'['] | [b'{', b'"' | b'}', ..] | [b'[', b'{' | b'[' | b']', ..] => Self::Json,
            _ if ["<?", "<!", "<smses", "<html", "<table"]
                .iter()
                .any(|start| compact.starts_with(start.as_bytes())) =>
            {
                Self::Xml
            }
            _ => Self::Csv,
        }
    }
}

/// Which of an input's tables are wanted, and how its texts are read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Selection<'a> {
    /// The sheets to read; if there are none, all are.
    pub sheets: &'a [String],
    /// The encoding of an archive's members, which is the source's own.
    pub encoding: Option<&'static Encoding>,
    /// The pattern of every text's lines, whatever they look like.
    pub pattern: Option<&'a Pattern>,
}

/// An input whose first bytes have been looked at.
pub(crate) enum Opened<'a> {
    /// Text other than JSON and XML, which need not be a table.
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
            let fault = fault::no_table("this is text, not a workbook or archive", Spot::of_line(&text.name, 1));
            return Err(fault.with_help("drop --input").into());
        }
        let head = text.peek(512, |head| head.trim_ascii_start().contains(&b'\n'))?;
        Ok(match format.unwrap_or_else(|| Format::of_text(&head)) {
            Format::Json => Self::Json(text),
            Format::Xml => Self::Xml(text),
            Format::Csv | Format::Workbook | Format::Zip => Self::lines(text),
        })
    }

    fn lines(text: Stream<'a>) -> Self {
        Self::Lines(Box::new(Reader::new(text, Unit::Line, false)))
    }

    /// The same input as `selection` reads it: under a pattern, JSON and XML are lines like any others.
    pub(super) fn selected(self, selection: Selection<'_>) -> Self {
        match self {
            Self::Json(text) | Self::Xml(text) if selection.pattern.is_some() => Self::lines(text),
            other => other,
        }
    }

    pub fn name(&self) -> &Arc<str> {
        match self {
            Self::Lines(reader) => reader.file(),
            Self::Json(bytes) | Self::Xml(bytes) | Self::Package(_, bytes) => &bytes.name,
        }
    }
}
