//! Finds the rows of a JSON file: one object a line, an array of objects, or a page with such an array.

use std::io::BufRead;
use std::{fmt, iter};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::chunks::{HEAD, Table};
use super::fault::TableFault;
use super::json;
use super::meter::Meter;
use super::row::Grid;
use super::rows::Dialect;
use super::sink::{Page, Sink};
use crate::app::error::ReadError;
use crate::app::input::{LIMIT, Reader, Stream, Unit};
use crate::diagnostic::Spot;

/// The keys under which APIs put the rows of a page.
const ROWS_KEYS: [&str; 7] = ["messages", "results", "data", "entries", "items", "records", "rows"];

/// The keys by which the pages of Twilio, Telerivet, Vonage and many others say whether more follow.
const PAGING_KEYS: [&str; 4] = ["next_page_uri", "truncated", "request_status", "has_more"];

fn says_more_follow(key: &str, value: &Value) -> bool {
    match value {
        Value::Bool(more) => *more,
        Value::String(status) if key == "request_status" => status == "TRUNCATED",
        Value::String(address) => !address.is_empty(),
        _ => false,
    }
}

/// What one line of JSON is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    Row,
    /// An object with an empty array under one of the [`ROWS_KEYS`]. Only its other keys can tell which it is.
    RowOrEmptyPage,
    /// A page, an array, or the beginning of a longer value.
    Document,
}

pub(super) fn read(mut text: Stream<'_>, sink: &Sink) -> Result<(), ReadError> {
    let head = text.peek(LIMIT + 2, |_| false)?;
    let mut lines = head.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.trim_ascii().is_empty());
    let is_alone = lines.clone().nth(1).is_none();
    let first = classify(lines.next().unwrap_or_default(), is_alone);
    let mut later = lines.take_while(|line| crate::text::span_of(&head, line).start < HEAD);
    let kind = match first {
        Line::RowOrEmptyPage => later.find_map(|line| Some(classify(line, false)).filter(|&kind| kind != first)),
        _ => None,
    };
    match kind.unwrap_or(first) {
        Line::Document => documents(text, sink),
        kind => {
            let mut table = Table::of_json_lines(Reader::new(text, Unit::Line, false))?;
            table.head.may_be_empty_pages = kind == Line::RowOrEmptyPage;
            sink.table(table)
        }
    }
}

fn classify(line: &[u8], is_alone: bool) -> Line {
    let line = String::from_utf8_lossy(line);
    match serde_json::from_str(line.trim_matches(['\x1A', '\u{FEFF}'])) {
        Ok(Value::Object(object)) if is_alone && holds_columns_or_rows(&object) => Line::Document,
        Ok(object @ Value::Object(_)) => classify_object(&object, is_alone),
        // Half an emoji is no text, yet leaves the object whole.
        Err(_) if !is_alone && serde_json::from_str::<&RawValue>(&line).is_ok_and(|raw| raw.get().starts_with('{')) => {
            Line::Row
        }
        _ => Line::Document,
    }
}

fn classify_object(object: &Value, is_alone: bool) -> Line {
    let has_paging = PAGING_KEYS.iter().any(|key| object.get(key).is_some());
    let member = |(key, value): (&String, &Value)| {
        let is_for_rows = ROWS_KEYS.contains(&&*key.to_lowercase());
        match value.as_array().map(|array| array.first()) {
            Some(Some(Value::Object(_))) if is_for_rows || is_alone => Line::Document,
            Some(None) if is_for_rows && has_paging => Line::Document,
            Some(None) if is_for_rows => Line::RowOrEmptyPage,
            Some(_) => Line::Row,
            None => classify_object(value, is_alone),
        }
    };
    object.as_object().into_iter().flatten().map(member).max().unwrap_or(Line::Row)
}

/// Whether an object is a whole table in a shape that is not read: all its values are arrays, or objects with the
/// same keys. pandas writes its columns so, and some APIs key their rows by id.
fn holds_columns_or_rows(object: &serde_json::Map<String, Value>) -> bool {
    let are_alike = |(one, other): (&Value, &Value)| match (one, other) {
        (Value::Object(one), Value::Object(other)) => one.keys().eq(other.keys()),
        _ => one.is_array() && other.is_array(),
    };
    object.len() > 1 && object.values().zip(object.values().skip(1)).all(are_alike)
}

/// Reads each value of the file, since pages that were joined follow each other.
fn documents(text: Stream<'_>, sink: &Sink) -> Result<(), ReadError> {
    let meter = Meter::new(&text.name, LIMIT);
    let mut text = meter.watch(text);
    let mut is_first = true;
    let unreadable = |cause| meter.failure_or(TableFault::Broken { what: "this JSON", cause: &cause });
    while let Some(&next) = text.fill_buf().map_err(unreadable)?.first() {
        if next.is_ascii_whitespace() || next == 0x1A {
            text.consume(1);
            continue;
        }
        let start = Spot::of_line(&meter.file, meter.end_item(b""));
        let mut search = ArraySearch { meter: &meter, sink, failure: None, has_rows: false };
        let root = Place { search: &mut search, is_for_rows: true };
        if let Err(error) = root.deserialize(&mut serde_json::Deserializer::from_reader(&mut text)) {
            return Err(search.failure.unwrap_or_else(|| refusal(&meter, &error)));
        }
        if !search.has_rows {
            let fault = TableFault::NoArrayOfObjects.at(start);
            return if is_first { sink.no_table(fault) } else { Err(fault.into()) };
        }
        is_first = false;
    }
    Ok(())
}

fn refusal(meter: &Meter, error: &serde_json::Error) -> ReadError {
    let cause = json::cause(error);
    // An error that has passed through a visitor can be told only by its words.
    meter.failure_or(if cause.starts_with("invalid unicode") {
        TableFault::NotUtf8
    } else if cause.starts_with("EOF") {
        TableFault::Broken { what: "this JSON", cause: &cause }
    } else {
        json::fault(error, &cause)
    })
}

/// The search of one value for its one array of objects.
struct ArraySearch<'a> {
    meter: &'a Meter,
    sink: &'a Sink,
    /// Why the rows could not be handed on. serde can only be told that something failed.
    failure: Option<ReadError>,
    has_rows: bool,
}

impl ArraySearch<'_> {
    fn send_rows<'de>(&self, first: Option<Box<RawValue>>, mut elements: impl SeqAccess<'de>) -> Result<(), ReadError> {
        let (meter, mut next) = (self.meter, first);
        let mut grids = iter::from_fn(|| {
            let mut grid = Grid::default();
            while let Some(element) = next.take_if(|_| !grid.is_full()) {
                grid.push(meter.end_item(element.get().as_bytes()), element.get().as_bytes(), &[], &[]);
                next = match elements.next_element() {
                    Ok(next) => next,
                    Err(error) => return Some(Err(refusal(meter, &de::Error::custom(error)))),
                };
            }
            (grid.len() > 0).then_some(Ok(grid))
        });
        self.sink.table(Table::of_grids(meter.file.clone(), Dialect::Sheet, &mut grids)?.with_json_columns()?)?;
        grids.try_for_each(|grid| grid.map(drop))
    }

    fn keep_failure<E: de::Error>(&mut self, result: Result<(), ReadError>) -> Result<(), E> {
        self.failure = result.err();
        if self.failure.is_some() { Err(E::custom("")) } else { Ok(()) }
    }
}

/// A value, and whether an empty array there is a table without rows.
struct Place<'s, 'a> {
    search: &'s mut ArraySearch<'a>,
    is_for_rows: bool,
}

impl<'de> DeserializeSeed<'de> for Place<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! ignore {
    ($($visit:ident($($value:ty)?))*) => { $(fn $visit<E>(self $(, _: $value)?) -> Result<(), E> { Ok(()) })* };
}

impl<'de> Visitor<'de> for Place<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    ignore!(visit_unit() visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str));

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let search = self.search;
        while let Some(name) = members.next_key::<String>()? {
            search.meter.end_item(b"");
            if let Some(key) = PAGING_KEYS.into_iter().find(|key| *key == name) {
                let more_follow = says_more_follow(key, &members.next_value()?);
                let sent = search.sink.page(Page { key, more_follow, spot: search.meter.spot() });
                search.keep_failure(sent)?;
            } else {
                members.next_value_seed(Place { search, is_for_rows: ROWS_KEYS.contains(&&*name.to_lowercase()) })?;
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<(), A::Error> {
        let first: Option<Box<RawValue>> = elements.next_element()?;
        if !first.as_ref().map_or(self.is_for_rows, |first| first.get().starts_with('{')) {
            while first.is_some() && elements.next_element::<Box<RawValue>>()?.is_some() {
                self.search.meter.end_item(b"");
            }
            return Ok(());
        }
        if std::mem::replace(&mut self.search.has_rows, true) {
            return Err(de::Error::custom("there is a second array of objects; take out the one that holds the rows"));
        }
        let sent = self.search.send_rows(first, elements);
        self.search.keep_failure(sent)
    }
}
