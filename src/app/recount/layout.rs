//! How one input holds its messages.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;

use super::sender::SenderKind;
use crate::app::error::Error;
use crate::app::input::Source;
use crate::app::table::{Column, Format, Pattern};
use crate::app::time::{TimeFormat, Zone};
use crate::diagnostic::quote;
use crate::phone;

/// A source, and how to read it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Input<'a> {
    /// The bytes.
    pub source: Source<'a>,
    /// How they hold the messages.
    pub layout: Layout,
}

impl<'a> Input<'a> {
    /// `source` in this layout.
    #[must_use]
    pub fn new(source: Source<'a>, layout: Layout) -> Self {
        Self { source, layout }
    }
}

impl<'a> From<Source<'a>> for Input<'a> {
    fn from(source: Source<'a>) -> Self {
        Self::new(source, Layout::default())
    }
}

/// How one input holds its messages. By default all is found from the input itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Layout {
    /// The kind of input; by default its first lines decide.
    pub kind: Option<Kind>,
    /// How senders are read. The strict reading also enforces the contest format's promises, and real
    /// input is otherwise read loosely.
    pub phones: phone::Parser,
    /// The sheets of a workbook to read; by default all that hold messages.
    pub sheets: Vec<String>,
    /// What each line of a log looks like. It makes the log a table.
    pub pattern: Option<Pattern>,
    /// Which columns of a table hold what.
    pub columns: Columns,
    /// What a row must hold for its message to count.
    pub filters: Vec<Filter>,
    /// How to read times that do not speak for themselves.
    pub time_format: Option<TimeFormat>,
    /// The zone of times without an offset.
    pub time_zone: Option<Zone>,
    /// Whether the senders are phone numbers or ids, or there are none.
    pub sender_kind: SenderKind,
    /// The source that the input belongs to.
    pub origin: Origin,
}

/// The source of an input, such as one operator or one method of voting.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Origin {
    /// Its value in [`Dimension::Source`](super::Dimension::Source); by default the input's own name.
    pub name: Option<String>,
    /// The first moment at which it takes votes, if that is later than for the whole poll.
    pub from: Option<Timestamp>,
    /// The first moment at which it no longer does.
    pub until: Option<Timestamp>,
    /// The index of the `[[source]]` in a rules file.
    pub(crate) source: Option<usize>,
    /// A number that all files of one wildcard share, if it names several.
    pub(crate) wildcard: Option<usize>,
    /// An earlier file that has the same bytes.
    pub(crate) copy_of: Option<String>,
}

/// A kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Several polls, each a count and as many `phone:content` lines; then `0`.
    Contest,
    /// `phone:content` lines: one poll.
    Log,
    /// An export of any of the kinds below: one poll.
    Table,
    /// Separated text: CSV or TSV.
    Csv,
    /// An xlsx, xls or ods workbook.
    Workbook,
    /// JSON Lines, an array of objects, or a page with such an array.
    Json,
    /// The XML of SMS Backup & Restore.
    Xml,
    /// An archive of tables.
    Zip,
}

impl Kind {
    /// The names that it is parsed from.
    pub(crate) const NAMES: &[(&str, Self)] = &[
        ("contest", Self::Contest),
        ("log", Self::Log),
        ("table", Self::Table),
        ("csv", Self::Csv),
        ("tsv", Self::Csv),
        ("workbook", Self::Workbook),
        ("xlsx", Self::Workbook),
        ("xls", Self::Workbook),
        ("ods", Self::Workbook),
        ("json", Self::Json),
        ("jsonl", Self::Json),
        ("xml", Self::Xml),
        ("zip", Self::Zip),
    ];

    /// How to open it; `None` leaves that to its first bytes.
    pub(crate) fn format(self) -> Option<Format> {
        match self {
            Self::Table => None,
            Self::Contest | Self::Log | Self::Csv => Some(Format::Csv),
            Self::Workbook => Some(Format::Workbook),
            Self::Json => Some(Format::Json),
            Self::Xml => Some(Format::Xml),
            Self::Zip => Some(Format::Zip),
        }
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let found = Self::NAMES.iter().find(|(name, _)| *name == text).map(|&(_, kind)| kind);
        found.ok_or_else(|| Error::Usage("give contest, log, table, csv, workbook, json, xml or zip".into()))
    }
}

/// Which columns of a table hold what.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Columns {
    /// The sender's number or id.
    pub sender: Column,
    /// The message's text.
    pub content: Column,
    /// When it came, or on which day.
    pub time: Column,
    /// Whether it was received or sent.
    pub direction: Column,
    /// The time of day, if `time` has only the date; or what `time` lacks, such as its zone.
    pub clock: Column,
    /// Further parts of the time, such as AM or PM. Their cells are joined to the others in this order.
    pub after_clock: Vec<Column>,
    /// The gateway's id for the message, by which a duplicate is known.
    pub id: Column,
}

/// Only rows with one of some values in a column count: parsed from `COLUMN=VALUE,VALUE`.
///
/// Case does not matter. Filters on one column add to its values; those on several must all hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filter {
    /// A name, or a position from 1.
    pub(crate) column: String,
    pub(crate) values: Vec<String>,
}

impl Filter {
    pub(crate) fn new(column: &str, values: Vec<String>) -> Result<Self, Error> {
        if values.is_empty() {
            return Err(Error::Usage(format!("give the values that {} must have", quote(column))));
        }
        Ok(Self { column: column.trim().into(), values })
    }
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.split_once('=') {
            Some((column, values)) if !column.trim().is_empty() => {
                Self::new(column, values.split(',').map(String::from).collect())
            }
            _ => Err(Error::Usage("give COLUMN=VALUE, with commas between several values".into())),
        }
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.column, self.values.join(","))
    }
}
