//! Finds the rows of a JSON file: one object a line, an array of objects, or a page with such an array.

use std::io::BufRead;
use std::{fmt, iter};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::chunks::{HEAD, Table};
use super::fault;
use super::json;
use super::meter::Meter;
use super::paging::{Page, is_next_key};
use super::row::Grid;
use super::rows::Dialect;
use super::sink::{Event, Sink};
use crate::app::error::ReadError;
use crate::app::input::{LIMIT, Reader, Stream, Unit};
use crate::diagnostic::{Diagnostic, Spot};
use crate::text::span_of;

/// The keys under which APIs put the rows of a page.
const ROWS_KEYS: [&str; 7] = ["messages", "results", "data", "entries", "items", "records", "rows"];

/// What one line of JSON is. Where its members disagree, the later variant wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum LineKind {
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
    let mut kind = classify(lines.next().unwrap_or_default(), is_alone);
    for line in lines.take_while(|line| span_of(&head, line).start < HEAD) {
        if kind != LineKind::RowOrEmptyPage {
            break;
        }
        kind = classify(line, false);
    }
    match kind {
        LineKind::Document => read_documents(text, sink),
        kind => {
            let mut table = Table::of_json_lines(Reader::new(text, Unit::Line, false))?;
            if kind == LineKind::RowOrEmptyPage {
                table.head.may_be_empty_pages = true;
                sink.send(Event::Page(Page::new(Spot::of_line(&table.head.name, 1))))?;
            }
            sink.send_table(table)
        }
    }
}

fn classify(line: &[u8], is_alone: bool) -> LineKind {
    let line = String::from_utf8_lossy(line);
    match serde_json::from_str(line.trim_matches(['\x1A', '\u{FEFF}'])) {
        Ok(Value::Object(object)) if is_alone && holds_columns_or_rows(&object) => LineKind::Document,
        Ok(object @ Value::Object(_)) => classify_object(&object, is_alone),
        // A lone surrogate fails as a `Value`, but the line is still a whole object.
        Err(_) if !is_alone && serde_json::from_str::<&RawValue>(&line).is_ok_and(|raw| raw.get().starts_with('{')) => {
            LineKind::Row
        }
        _ => LineKind::Document,
    }
}

fn classify_object(object: &Value, is_alone: bool) -> LineKind {
    let has_paging = object.as_object().into_iter().flatten().any(|(key, _)| is_next_key(key));
    let member = |(key, value): (&String, &Value)| {
        let is_for_rows = ROWS_KEYS.contains(&&*key.to_lowercase());
        match value.as_array().map(|array| array.first()) {
            Some(Some(Value::Object(_))) if is_for_rows || is_alone => LineKind::Document,
            Some(None) if is_for_rows && has_paging => LineKind::Document,
            Some(None) if is_for_rows => LineKind::RowOrEmptyPage,
            Some(_) => LineKind::Row,
            None => classify_object(value, is_alone),
        }
    };
    object.as_object().into_iter().flatten().map(member).max().unwrap_or(LineKind::Row)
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
fn read_documents(text: Stream<'_>, sink: &Sink) -> Result<(), ReadError> {
    let meter = Meter::new(&text.name, LIMIT);
    let mut text = meter.watch(text);
    let mut is_first = true;
    let unreadable = |cause| meter.failure_or(fault::damaged("this JSON", cause, meter.spot()));
    while let Some(&next) = text.fill_buf().map_err(unreadable)?.first() {
        if next.is_ascii_whitespace() || next == 0x1A {
            text.consume(1);
            continue;
        }
        let start = Spot::of_line(&meter.file, meter.end_item(b""));
        let mut search = ArraySearch { meter: &meter, sink, failure: None, page: Page::new(start.clone()) };
        let root = ValueVisitor { search: &mut search, key: "" };
        if let Err(error) = root.deserialize(&mut serde_json::Deserializer::from_reader(&mut text)) {
            let fault = json::explain(&error, meter.spot());
            return Err(search.failure.unwrap_or_else(|| parse_failure(&meter, &error, fault)));
        }
        if search.page.series.is_none() {
            return if is_first { sink.send(Event::NoTable(no_array(start))) } else { Err(no_array(start).into()) };
        }
        sink.send(Event::Page(search.page))?;
        is_first = false;
    }
    Ok(())
}

/// Why parsing stopped with `error`, which is `fault` unless the bytes were at fault.
fn parse_failure(meter: &Meter, error: &impl fmt::Display, fault: Diagnostic) -> ReadError {
    // serde_json has no category for bytes that are not UTF-8, so the error is compared with one that such a byte gives.
    let is_not_utf8 =
        serde_json::from_slice::<String>(b"\"\xFF\"").is_err_and(|known| json::cause(&known) == json::cause(error));
    meter.failure_or(if is_not_utf8 { fault::not_utf8(meter.spot()) } else { fault })
}

fn no_array(spot: Spot) -> Diagnostic {
    fault::no_table("this JSON value holds no array of objects", spot).with_note(json::SHAPES).with_help(
        "`jq -c .` puts each object on one line, and `jq -c '.[]'` does so for objects that are keyed by id; \
         pandas writes rows with `orient=\"records\"`",
    )
}

/// The search of one value for its one array of objects.
struct ArraySearch<'a> {
    meter: &'a Meter,
    sink: &'a Sink,
    /// Why the rows could not be handed on. serde can only be told that something failed.
    failure: Option<ReadError>,
    page: Page,
}

impl ArraySearch<'_> {
    fn send_rows<'de>(
        &mut self,
        first: Option<Box<RawValue>>,
        mut elements: impl SeqAccess<'de>,
    ) -> Result<(), ReadError> {
        let (meter, mut next) = (self.meter, first);
        let mut grids = iter::from_fn(|| {
            let mut grid = Grid::default();
            while let Some(element) = next.take_if(|_| !grid.is_full()) {
                self.page.rows += 1;
                grid.push(meter.end_item(element.get().as_bytes()), element.get().as_bytes(), &[], &[]);
                next = match elements.next_element() {
                    Ok(next) => next,
                    // Any value is a `RawValue`, so this is an error of syntax.
                    Err(error) => {
                        let fault = fault::damaged("this JSON", json::cause(&error), meter.spot());
                        return Some(Err(parse_failure(meter, &error, fault)));
                    }
                };
            }
            if grid.len() > 0 { Some(Ok(grid)) } else { None }
        });
        self.sink.send_table(Table::of_grids(meter.file.clone(), Dialect::Sheet, &mut grids)?.with_json_columns()?)?;
        grids.try_for_each(|grid| grid.map(drop))
    }

    fn keep_failure<E: de::Error>(&mut self, result: Result<(), ReadError>) -> Result<(), E> {
        self.failure = result.err();
        if self.failure.is_some() { Err(E::custom("")) } else { Ok(()) }
    }
}

/// Searches the value of `key`, which is empty at the root.
struct ValueVisitor<'s, 'a> {
    search: &'s mut ArraySearch<'a>,
    key: &'s str,
}

impl<'de> DeserializeSeed<'de> for ValueVisitor<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! note_scalars {
    ($($visit:ident($type:ty))*) => {$(
        fn $visit<E>(self, value: $type) -> Result<(), E> {
            self.search.page.add(self.key, &value.into());
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for ValueVisitor<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    note_scalars!(visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str));

    fn visit_unit<E>(self) -> Result<(), E> {
        self.search.page.add(self.key, &Value::Null);
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let search = self.search;
        while let Some(name) = members.next_key::<String>()? {
            search.meter.end_item(b"");
            // A link to the next page may be an object, as in `"next": {"href": "…"}`.
            let key = if is_next_key(self.key) { self.key } else { &name };
            members.next_value_seed(ValueVisitor { search, key })?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<(), A::Error> {
        let is_for_rows = self.key.is_empty() || ROWS_KEYS.contains(&&*self.key.to_lowercase());
        let first: Option<Box<RawValue>> = elements.next_element()?;
        if !first.as_ref().map_or(is_for_rows, |first| first.get().starts_with('{')) {
            while first.is_some() && elements.next_element::<Box<RawValue>>()?.is_some() {
                self.search.meter.end_item(b"");
            }
            return Ok(());
        }
        if self.search.page.series.replace(self.key.into()).is_some() {
            return Err(de::Error::custom("there is a second array of objects; take out the one that holds the rows"));
        }
        let sent = self.search.send_rows(first, elements);
        self.search.keep_failure(sent)
    }
}
