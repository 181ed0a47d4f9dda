//! The XML of SMS Backup & Restore: each `<sms>`, and each `<mms>` that has a text, is a row, and its attributes are the columns.

use std::borrow::Cow;
use std::fmt::Display;
use std::iter;

use quick_xml::events::{BytesStart, Event as XmlEvent};

use super::chunks::Table;
use super::fault;
use super::meter::{Meter, Metered};
use super::row::{Cell, Grid, Value};
use super::rows::Dialect;
use super::sink::{Event, Sink};
use crate::app::error::ReadError;
use crate::app::input::{LIMIT, Stream};
use crate::app::occurrences::Occurrences;
use crate::diagnostic::{Code, Spot, pluralize, quote};
use crate::text;

/// An `<mms>` holds its pictures and films in an attribute, and so may be far longer than a row.
const MAX_ELEMENT_BYTES: usize = 1 << 28;

/// The columns that there are even if the first element lacks them.
const STANDARD_KEYS: [&str; 4] = ["address", "date", "type", "body"];

pub(super) fn read(text: Stream<'_>, sink: &Sink) -> Result<(), ReadError> {
    let meter = Meter::new(&text.name, MAX_ELEMENT_BYTES);
    let mut backup = Backup {
        xml: quick_xml::Reader::from_reader(meter.watch(text)),
        meter: &meter,
        buffer: Vec::new(),
        depth: 0,
        keys: Vec::new(),
        root: None,
        missing: 0,
        mms: None,
        others: Occurrences::default(),
    };
    let first = backup.next_grid()?;
    if backup.root.as_deref() != Some("smses") {
        let root = backup.root.map_or("no element".into(), |root| format!("the root {}", quote(root)));
        let why = fault::no_table(format!("this XML or HTML has {root}, and is no SMS backup"), meter.spot());
        return sink
            .send(Event::NoTable(why.with_help("open it in a spreadsheet, and save it as a workbook or as CSV")));
    }
    let dialect = Dialect::Xml(backup.keys.clone());
    let rest = iter::from_fn(|| backup.next_grid().map(|grid| Some(grid).filter(|grid| grid.len() > 0)).transpose());
    sink.send_table(Table::of_grids(meter.file.clone(), dialect, iter::once(Ok(first)).chain(rest))?)?;
    if backup.missing > 0 {
        let message = format!("this backup has {} fewer than its `count` says", pluralize(backup.missing, "message"));
        let why = Code::CountMismatch.at(Spot::of_line(&meter.file, 1)).with_message(message).with_label("the backup");
        sink.send(Event::Unread(why.with_help("make the backup again"), backup.missing))?;
    }
    if let Some((count, (spot, name))) = backup.others.found() {
        let (elements, example) = (pluralize(count, "element"), quote(format!("<{name}>")));
        let message = format!("passed over {elements} other than `<sms>` and `<mms>`, such as {example}");
        sink.send(Event::Unread(
            Code::PassedOver.at(spot).with_message(message).with_label("the first of them"),
            count,
        ))?;
    }
    Ok(())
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
    /// The `<mms>` that is open.
    mms: Option<Mms>,
    /// The elements that are no messages, with the place and name of the first.
    others: Occurrences<(Spot, String)>,
}

impl Backup<'_> {
    /// The next rows; none at the end, or if this is no backup.
    fn next_grid(&mut self) -> Result<Grid, ReadError> {
        let (mut grid, meter) = (Grid::default(), self.meter);
        let broken = |cause: &dyn Display| meter.failure_or(fault::damaged("this XML", cause, meter.spot()));
        while !grid.is_full() {
            self.buffer.clear();
            let event = self.xml.read_event_into(&mut self.buffer).map_err(|error| match error {
                quick_xml::Error::Encoding(_) => meter.failure_or(fault::not_utf8(meter.spot())),
                other => broken(&other),
            })?;
            let (element, opens) = match event {
                XmlEvent::Start(element) => (element, true),
                XmlEvent::Empty(element) => (element, false),
                XmlEvent::End(_) => {
                    self.depth = self.depth.saturating_sub(1);
                    if let Some((line, sms)) = self.mms.take_if(|_| self.depth == 1).and_then(Mms::into_sms) {
                        push_row(&sms, line, &mut self.keys, &mut grid).map_err(|cause| broken(&cause))?;
                    }
                    continue;
                }
                XmlEvent::Text(text) if self.depth == 1 && !text.trim_ascii().is_empty() => {
                    return Err(broken(&"there is text between the messages"));
                }
                XmlEvent::Eof if self.depth > 0 => return Err(broken(&"the file ends before `</smses>`")),
                XmlEvent::Eof => break,
                _ => continue,
            };
            let (line, name) = (meter.end_item(element.as_bytes()), element.name().into_inner());
            let spot = || Spot::of_line(&meter.file, line);
            match (self.depth, name) {
                // Backups that were joined follow each other.
                (0, "smses") => {
                    let count = attribute(&element, "count").and_then(|count| count.parse().ok());
                    self.root = Some(name.into());
                    self.missing = self.missing.saturating_add(count.unwrap_or(0));
                }
                (0, _) if self.root.is_none() => {
                    self.root = Some(name.into());
                    break;
                }
                (1, "sms") if element.len() > LIMIT => return Err(fault::row_too_long(spot()).into()),
                (1, "sms") => push_row(&element, line, &mut self.keys, &mut grid).map_err(|cause| broken(&cause))?,
                (0, _) | (_, "sms") => return Err(broken(&format!("{} is out of place", quote(format!("<{name}>"))))),
                (1, "mms") => self.mms = opens.then(|| Mms::new(&element, line)),
                (1, _) => self.others.add(|| (spot(), name.into())),
                (64.., _) => {
                    return Err(Code::TooLarge.at(spot()).with_message("elements are nested more than 64 deep").into());
                }
                _ => self
                    .mms
                    .iter_mut()
                    .try_for_each(|mms| mms.add(&element))
                    .map_err(|()| fault::row_too_long(spot()))?,
            }
            self.missing = self.missing.saturating_sub((self.depth == 1).into());
            self.depth += usize::from(opens);
        }
        Ok(grid)
    }
}

/// A multimedia or chat message, whose text and sender stand in elements of their own. Values keep their escapes.
struct Mms {
    line: u64,
    attributes: BytesStart<'static>,
    texts: Vec<String>,
    /// In a group's chat, the `address` lists all members, and only this says who wrote.
    sender: Option<String>,
}

impl Mms {
    fn new(element: &BytesStart<'_>, line: u64) -> Self {
        Self { line, attributes: element.to_owned(), texts: Vec::new(), sender: None }
    }

    /// Takes in an element within it, unless that makes its text too long.
    fn add(&mut self, element: &BytesStart<'_>) -> Result<(), ()> {
        const FROM: &str = "137";
        match element.name().into_inner() {
            "part" if attribute(element, "ct").is_some_and(|kind| kind.starts_with("text/plain")) => {
                self.texts.extend(attribute(element, "text"));
            }
            "addr" if attribute(element, "type").as_deref() == Some(FROM) => {
                self.sender = attribute(element, "address");
            }
            _ => return Ok(()),
        }
        if self.texts.len() > 1000 || self.texts.iter().map(String::len).sum::<usize>() > LIMIT / 2 {
            Err(())
        } else {
            Ok(())
        }
    }

    /// Its line, and the `<sms>` that says the same; `None` if it has no text.
    fn into_sms(self) -> Option<(u64, BytesStart<'static>)> {
        let own = |key| attribute(&self.attributes, key).unwrap_or_default();
        let (kind, body) = (own("msg_box"), (!self.texts.is_empty()).then(|| self.texts.join(" "))?);
        let address =
            self.sender.filter(|_| kind == "1" && own("address").contains('~')).unwrap_or_else(|| own("address"));
        let values = [address, own("date"), kind, body, own("contact_name")];
        let keys = STANDARD_KEYS.into_iter().chain(["contact_name"]);
        let attributes = keys.zip(values).map(|(key, value)| format!("{key}=\"{}\"", value.replace('"', "&quot;")));
        let content = iter::once("sms".into()).chain(attributes).collect::<Vec<_>>().join(" ");
        Some((self.line, BytesStart::from_content(content, "sms".len())))
    }
}

fn attribute(element: &BytesStart<'_>, key: &str) -> Option<String> {
    Some(element.try_get_attribute(key).ok()??.value.into())
}

/// Adds an element to `grid`. The first one sets the `keys`.
fn push_row(element: &BytesStart<'_>, line: u64, keys: &mut Vec<String>, grid: &mut Grid) -> quick_xml::Result<()> {
    if keys.is_empty() {
        let others = element
            .attributes()
            .flatten()
            .map(|attribute| attribute.key.into_inner())
            .filter(|key| !STANDARD_KEYS.contains(key));
        *keys = STANDARD_KEYS.into_iter().chain(others).map(String::from).collect();
    }
    let (mut cells, mut decoded) = (vec![Cell::default(); keys.len()], Vec::new());
    for attribute in element.attributes() {
        let attribute = attribute?;
        let Some(index) = keys.iter().position(|key| key == attribute.key.into_inner()) else { continue };
        let start = decoded.len();
        decoded.extend_from_slice(quick_xml::escape::unescape(&join_surrogates(&attribute.value))?.as_bytes());
        let written = text::span_of(element.as_bytes(), attribute.value.as_bytes());
        cells[index] = Cell { written, value: Value::Decoded(start..decoded.len()) };
    }
    grid.push(line, element.as_bytes(), &cells, &decoded);
    Ok(())
}

/// Some apps write an emoji as two references, one for each UTF-16 surrogate, which XML does not allow.
fn join_surrogates(value: &str) -> Cow<'_, str> {
    /// The surrogate, or the NUL, that `text` begins with, and what follows it.
    fn surrogate(text: &str) -> Option<(u16, &str)> {
        let (number, rest) = text.strip_prefix("&#")?.split_once(';')?;
        let unit = number.strip_prefix('x').map_or_else(|| number.parse(), |hex| u16::from_str_radix(hex, 16)).ok()?;
        matches!(unit, 0 | 0xD800..0xE000).then_some((unit, rest))
    }
    let (mut joined, mut rest) = (String::new(), value);
    while let Some(start) = rest.match_indices("&#").map(|(at, _)| at).find(|&at| surrogate(&rest[at..]).is_some()) {
        joined += &rest[..start];
        rest = &rest[start..];
        let units = iter::from_fn(|| {
            let (unit, after) = surrogate(rest)?;
            rest = after;
            Some(unit)
        });
        joined.extend(char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
    }
    if joined.is_empty() { value.into() } else { (joined + rest).into() }
}
