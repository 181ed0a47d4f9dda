//! The XML of SMS Backup & Restore: each `<sms>` is a row, and its attributes are the columns.

use std::borrow::Cow;
use std::fmt::Display;
use std::iter;

use quick_xml::events::{BytesStart, Event};

use super::chunks::Table;
use super::fault::TableFault;
use super::meter::{Meter, Metered};
use super::row::{Cell, Grid, Value};
use super::rows::Dialect;
use super::sink::Sink;
use crate::app::error::ReadError;
use crate::app::input::{LIMIT, Stream};
use crate::app::occurrences::Occurrences;
use crate::diagnostic::{Spot, quote};
use crate::text;

/// The longest element. An `<mms>` holds its pictures and films in an attribute.
const LONGEST: usize = 1 << 28;

/// The columns that there are even if the first element lacks them.
const KEYS: [&str; 4] = ["address", "date", "type", "body"];

pub(super) fn read(text: Stream<'_>, sink: &Sink) -> Result<(), ReadError> {
    let meter = Meter::new(&text.name, LONGEST);
    let mut backup = Backup {
        xml: quick_xml::Reader::from_reader(meter.watch(text)),
        meter: &meter,
        buffer: Vec::new(),
        depth: 0,
        keys: Vec::new(),
        root: None,
        missing: 0,
        others: Occurrences::default(),
    };
    let first = backup.grid()?;
    if backup.root.as_deref() != Some("smses") {
        return sink.no_table(TableFault::NotBackup { root: backup.root.as_deref() }.at(meter.spot()));
    }
    let dialect = Dialect::Xml(backup.keys.clone());
    let rest = iter::from_fn(|| backup.grid().map(|grid| Some(grid).filter(|grid| grid.len() > 0)).transpose());
    sink.table(Table::of_grids(meter.file.clone(), dialect, iter::once(Ok(first)).chain(rest))?)?;
    if backup.missing > 0 {
        sink.warn(TableFault::ShortBackup { missing: backup.missing }.at(Spot::of_line(&meter.file, 1)))?;
    }
    match backup.others.found() {
        Some((count, (spot, name))) => sink.warn(TableFault::OtherElements { count, name: &name }.at(spot)),
        None => Ok(()),
    }
}

struct Backup<'a> {
    xml: quick_xml::Reader<Metered<'a>>,
    meter: &'a Meter,
    buffer: Vec<u8>,
    /// How many elements are open.
    depth: usize,
    keys: Vec<String>,
    root: Option<String>,
    /// How many of the elements that the roots count have not come.
    missing: u64,
    /// The elements that are no `<sms>`, with the place and name of the first.
    others: Occurrences<(Spot, String)>,
}

impl Backup<'_> {
    /// The next rows; none at the end, or if this is no backup.
    fn grid(&mut self) -> Result<Grid, ReadError> {
        let (mut grid, meter) = (Grid::default(), self.meter);
        let broken = |cause: &dyn Display| meter.failure_or(TableFault::Broken { what: "this XML", cause });
        while !grid.is_full() {
            self.buffer.clear();
            let event = self.xml.read_event_into(&mut self.buffer).map_err(|error| match error {
                quick_xml::Error::Encoding(_) => meter.failure_or(TableFault::NotUtf8),
                other => broken(&other),
            })?;
            let (element, opens) = match event {
                Event::Start(element) => (element, true),
                Event::Empty(element) => (element, false),
                Event::End(_) => {
                    self.depth = self.depth.saturating_sub(1);
                    continue;
                }
                Event::Text(text) if self.depth == 1 && !text.trim_ascii().is_empty() => {
                    return Err(broken(&"there is text between the messages"));
                }
                Event::Eof if self.depth > 0 => return Err(broken(&"the file ends before `</smses>`")),
                Event::Eof => break,
                _ => continue,
            };
            let (line, name) = (meter.end_item(element.as_bytes()), element.name().into_inner());
            let spot = || Spot::of_line(&meter.file, line);
            match (self.depth, name) {
                // Backups that were joined follow each other.
                (0, "smses") => {
                    let count =
                        element.try_get_attribute("count").ok().flatten().and_then(|count| count.value.parse().ok());
                    self.root = Some(name.into());
                    self.missing = self.missing.saturating_add(count.unwrap_or(0));
                }
                (0, _) if self.root.is_none() => {
                    self.root = Some(name.into());
                    break;
                }
                (1, "sms") if element.len() > LIMIT => {
                    return Err(TableFault::RowTooLong.at(spot()).into());
                }
                (1, "sms") => row(&element, line, &mut self.keys, &mut grid).map_err(|cause| broken(&cause))?,
                (0, _) | (_, "sms") => return Err(broken(&format!("{} is out of place", quote(format!("<{name}>"))))),
                (1, _) => self.others.add(|| (spot(), name.into())),
                (64.., _) => {
                    return Err(TableFault::TooLarge("elements are nested more than 64 deep".into()).at(spot()).into());
                }
                _ => {}
            }
            self.missing = self.missing.saturating_sub((self.depth == 1).into());
            self.depth += usize::from(opens);
        }
        Ok(grid)
    }
}

/// Adds an element to `grid`. The first one sets the `keys`.
fn row(element: &BytesStart<'_>, line: u64, keys: &mut Vec<String>, grid: &mut Grid) -> quick_xml::Result<()> {
    if keys.is_empty() {
        let others = element
            .attributes()
            .flatten()
            .map(|attribute| attribute.key.into_inner())
            .filter(|key| !KEYS.contains(key));
        *keys = KEYS.into_iter().chain(others).map(String::from).collect();
    }
    let (mut cells, mut decoded) = (vec![Cell::default(); keys.len()], Vec::new());
    for attribute in element.attributes() {
        let attribute = attribute?;
        let Some(index) = keys.iter().position(|key| key == attribute.key.into_inner()) else { continue };
        let start = decoded.len();
        decoded.extend_from_slice(quick_xml::escape::unescape(&join_halves(&attribute.value))?.as_bytes());
        let written = text::span_of(element.as_bytes(), attribute.value.as_bytes());
        cells[index] = Cell { written, value: Value::Decoded(start..decoded.len()) };
    }
    grid.push(line, element.as_bytes(), &cells, &decoded);
    Ok(())
}

/// Some apps write an emoji as two references, one for each half of its UTF-16, which is not XML.
fn join_halves(value: &str) -> Cow<'_, str> {
    /// The half, or the NUL, that `text` begins with, and what follows it.
    fn half(text: &str) -> Option<(u16, &str)> {
        let (number, rest) = text.strip_prefix("&#")?.split_once(';')?;
        let unit = number.strip_prefix('x').map_or_else(|| number.parse(), |hex| u16::from_str_radix(hex, 16)).ok()?;
        matches!(unit, 0 | 0xD800..0xE000).then_some((unit, rest))
    }
    let (mut joined, mut rest) = (String::new(), value);
    while let Some(start) = rest.match_indices("&#").map(|(at, _)| at).find(|&at| half(&rest[at..]).is_some()) {
        joined += &rest[..start];
        rest = &rest[start..];
        let units = iter::from_fn(|| {
            let (unit, after) = half(rest)?;
            rest = after;
            Some(unit)
        });
        joined.extend(char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
    }
    if joined.is_empty() { value.into() } else { (joined + rest).into() }
}
