//! The XML of SMS Backup & Restore: each `<sms>` is a row, and its attributes are the columns.

use std::borrow::Cow;
use std::fmt::Display;
use std::iter;

use quick_xml::events::{BytesStart, Event};

use super::fault;
use super::grid::Grid;
use super::meter::{Meter, Metered};
use super::row::{Cell, Value};
use super::table::{Table, Verdict, Visitor};
use crate::diagnostic::{Code, Diagnostic, counted, quote};
use crate::error::ReadError;
use crate::input::{LIMIT, Stream};
use crate::text;

/// The longest element. An `<mms>` holds its pictures and films in an attribute.
const LONGEST: usize = 1 << 28;

/// The columns that there are even if the first element lacks them.
const KEYS: [&str; 4] = ["address", "date", "type", "body"];

pub(super) fn read(
    text: Stream<'_>,
    each: &mut Visitor<'_>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Verdict, ReadError> {
    let meter = Meter::new(&text.name, LONGEST);
    let xml = quick_xml::Reader::from_reader(meter.watch(text));
    let mut backup = Backup {
        xml,
        meter: &meter,
        buffer: Vec::new(),
        depth: 0,
        keys: Vec::new(),
        root: None,
        missing: 0,
        others: None,
    };
    let first = backup.grid()?;
    if backup.root.as_deref() != Some("smses") {
        let root = backup.root.map_or("no element".into(), |root| format!("the root {}", quote(root)));
        let fault = fault::no_table(
            fault::at(&meter.file, meter.line()),
            format!("this XML or HTML has {root}, and is no SMS backup"),
        );
        return Ok(Verdict::Foreign(fault.with_help("open it in a spreadsheet, and save it as a workbook or as CSV")));
    }
    let keys = backup.keys.clone();
    let rest = iter::from_fn(|| backup.grid().map(|grid| Some(grid).filter(|grid| grid.len() > 0)).transpose());
    let verdict = each(Table::cells(meter.file.clone(), Some(&keys), iter::once(Ok(first)).chain(rest))?)?;
    if backup.missing > 0 {
        let message = format!("this backup has {} fewer than its `count` says", counted(backup.missing, "message"));
        warnings.push(
            Diagnostic::new(Code::CountMismatch, fault::at(&meter.file, 1))
                .with_message(message)
                .with_label("the backup"),
        );
    }
    if let Some((line, name, count)) = backup.others {
        let message = format!(
            "passed over {} other than `<sms>`, such as {}",
            counted(count, "element"),
            quote(format!("<{name}>"))
        );
        warnings.push(
            Diagnostic::new(Code::PassedOver, fault::at(&meter.file, line))
                .with_message(message)
                .with_label("the first of them"),
        );
    }
    Ok(verdict)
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
    /// The line and name of the first element that is no `<sms>`, and how many there are.
    others: Option<(u64, String, u64)>,
}

impl Backup<'_> {
    /// The next rows; none at the end, or if this is no backup.
    fn grid(&mut self) -> Result<Grid, ReadError> {
        let (mut grid, meter) = (Grid::default(), self.meter);
        let broken = |cause: &dyn Display| {
            meter.blame(|| fault::broken(fault::at(&meter.file, meter.line()), "this XML", cause))
        };
        while !grid.is_full() {
            self.buffer.clear();
            let event = self.xml.read_event_into(&mut self.buffer).map_err(|error| match error {
                quick_xml::Error::Encoding(_) => meter.blame(|| {
                    Diagnostic::new(Code::NotUtf8, fault::at(&meter.file, meter.line())).with_help("pass --encoding")
                }),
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
            match (self.depth, name) {
                // Backups that were joined follow each other.
                (0, "smses") => {
                    let count =
                        element.try_get_attribute("count").ok().flatten().and_then(|count| count.value.parse().ok());
                    (self.root, self.missing) = (Some(name.into()), self.missing.saturating_add(count.unwrap_or(0)));
                }
                (0, _) if self.root.is_none() => {
                    self.root = Some(name.into());
                    break;
                }
                (1, "sms") if element.len() > LIMIT => {
                    return Err(fault::row_too_long(fault::at(&meter.file, line)).into());
                }
                (1, "sms") => row(&element, line, &mut self.keys, &mut grid).map_err(|cause| broken(&cause))?,
                (0, _) | (_, "sms") => return Err(broken(&format!("{} is out of place", quote(format!("<{name}>"))))),
                (1, _) => self.others.get_or_insert_with(|| (line, name.into(), 0)).2 += 1,
                (64.., _) => {
                    return Err(fault::too_large(
                        fault::at(&meter.file, line),
                        "elements are nested more than 64 deep",
                    )
                    .into());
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
    grid.push_row(line, element.as_bytes(), &cells, &decoded);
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
        let units = iter::from_fn(|| half(rest).map(|(unit, after)| (rest = after, unit).1));
        joined.extend(char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
    }
    if joined.is_empty() { value.into() } else { (joined + rest).into() }
}
