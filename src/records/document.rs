//! Finds the rows of a JSON file: one object a line, an array of objects, or a page with such an array.

use std::io::BufRead;
use std::{fmt, iter};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::grid::Grid;
use super::meter::Meter;
use super::table::{Table, Verdict};
use super::{fault, json};
use crate::diagnostic::{Code, Diagnostic};
use crate::error::ReadError;
use crate::input::{LIMIT, Reader, Stream, Unit};

/// The keys under which an array, even an empty one, makes a page of an object on one line.
const PAGE_KEYS: [&str; 7] = ["messages", "results", "data", "entries", "items", "records", "rows"];

type Each<'v> = super::table::Visitor<'v>;

pub(super) fn read(mut text: Stream<'_>, each: &mut Each<'_>) -> Result<Verdict, ReadError> {
    if is_json_lines(&text.peek(LIMIT + 2, |_| false)?) {
        return each(Table::json_lines(Reader::new(text, Unit::Line, false))?);
    }
    let meter = Meter::new(&text.name, LIMIT);
    let mut text = meter.watch(text);
    let mut search = ArrayFinder { meter: &meter, each, verdict: None, failure: None, arrays: 0 };
    // Pages that were joined follow each other.
    while let Some(&next) =
        text.fill_buf().map_err(|_| meter.blame(|| fault::broken(fault::at(&meter.file, 1), "this JSON", "")))?.first()
    {
        if next.is_ascii_whitespace() || next == 0x1A {
            text.consume(1);
            continue;
        }
        let line = meter.end_item(b"");
        search.arrays = 0;
        if let Err(error) = (&mut search).deserialize(&mut serde_json::Deserializer::from_reader(&mut text)) {
            return Err(search.failure.unwrap_or_else(|| unreadable(&meter, &error)));
        }
        if search.arrays == 0 {
            let fault = fault::no_table(fault::at(&meter.file, line), "this JSON value holds no array of objects")
                .with_help("if each object is a message, put each on one line, as `jq -c .` does");
            return if search.verdict.is_none() { Ok(Verdict::Foreign(fault)) } else { Err(fault.into()) };
        }
    }
    search.verdict.ok_or_else(|| Diagnostic::new(Code::EmptyInput, fault::at(&meter.file, 1)).into())
}

/// Whether the first line is a whole object, and no page.
fn is_json_lines(head: &[u8]) -> bool {
    let mut lines = head.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.trim_ascii().is_empty());
    let first = String::from_utf8_lossy(lines.next().unwrap_or_default());
    let is_alone = lines.next().is_none();
    match serde_json::from_str(first.trim_end_matches('\x1A')) {
        Ok(object @ Value::Object(_)) => !is_page(&object, is_alone),
        Ok(_) => false,
        // Half an emoji is no text, yet leaves the object whole.
        Err(_) => serde_json::from_str::<&RawValue>(&first).is_ok_and(|raw| raw.get().starts_with('{') && !is_alone),
    }
}

fn is_page(value: &Value, is_alone: bool) -> bool {
    value.as_object().into_iter().flatten().any(|(key, value)| match value.as_array().map(|array| array.first()) {
        Some(None | Some(Value::Object(_))) if PAGE_KEYS.contains(&&*key.to_lowercase()) => true,
        Some(first) => is_alone && first.is_some_and(Value::is_object),
        None => is_page(value, is_alone),
    })
}

fn unreadable(meter: &Meter, error: &serde_json::Error) -> ReadError {
    meter.blame(|| {
        let fault = json::broken(fault::at(&meter.file, meter.line()), error);
        let is_encoding = error.to_string().starts_with("invalid unicode");
        fault.with_optional_help(is_encoding.then(|| "JSON is UTF-8; if this file is not, pass --encoding".to_owned()))
    })
}

/// Walks through a value to the one array of objects in it, and hands that over as a table.
struct ArrayFinder<'a, 'v> {
    meter: &'a Meter,
    each: &'a mut Each<'v>,
    verdict: Option<Verdict>,
    /// Why the table's reader stopped; serde can only be told that it did.
    failure: Option<ReadError>,
    /// How many arrays of objects the present value has shown.
    arrays: usize,
}

impl ArrayFinder<'_, '_> {
    fn table<'de, A: SeqAccess<'de>>(
        &mut self,
        first: Option<Box<RawValue>>,
        mut elements: A,
    ) -> Result<(), ReadError> {
        let meter = self.meter;
        let mut next = first;
        let mut grids = iter::from_fn(|| {
            let mut grid = Grid::default();
            while let Some(element) = next.take_if(|_| !grid.is_full()) {
                grid.push_row(meter.end_item(element.get().as_bytes()), element.get().as_bytes(), &[], &[]);
                next = match elements.next_element() {
                    Ok(next) => next,
                    Err(error) => return Some(Err(unreadable(meter, &de::Error::custom(error)))),
                };
            }
            (grid.len() > 0).then_some(Ok(grid))
        });
        let verdict = (self.each)(Table::json_array(meter.file.clone(), &mut grids)?)?;
        grids.try_for_each(|grid| grid.map(drop))?;
        self.verdict = Some(match (self.verdict.take(), verdict) {
            (None, verdict) | (Some(Verdict::Taken), verdict @ Verdict::Taken) => verdict,
            (Some(Verdict::Foreign(fault)), _) | (_, Verdict::Foreign(fault)) => return Err(fault.into()),
        });
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut ArrayFinder<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(Place { search: self, holds_rows: true })
    }
}

/// A value, and whether an empty array there is a table without rows.
struct Place<'s, 'a, 'v> {
    search: &'s mut ArrayFinder<'a, 'v>,
    holds_rows: bool,
}

impl<'de> DeserializeSeed<'de> for Place<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! pass_over {
    ($($visit:ident($($value:ty)?))*) => { $(fn $visit<E>(self $(, _: $value)?) -> Result<(), E> { Ok(()) })* };
}

impl<'de> Visitor<'de> for Place<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    pass_over!(visit_unit() visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str));

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some(key) = members.next_key::<String>()? {
            self.search.meter.end_item(b"");
            members.next_value_seed(Place {
                search: self.search,
                holds_rows: PAGE_KEYS.contains(&&*key.to_lowercase()),
            })?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<(), A::Error> {
        let first: Option<Box<RawValue>> = elements.next_element()?;
        if !first.as_ref().map_or(self.holds_rows, |first| first.get().starts_with('{')) {
            while first.is_some() && elements.next_element::<Box<RawValue>>()?.is_some() {
                self.search.meter.end_item(b"");
            }
            return Ok(());
        }
        self.search.arrays += 1;
        if self.search.arrays > 1 {
            return Err(de::Error::custom("there is a second array of objects; take out the one that holds the rows"));
        }
        self.search.table(first, elements).map_err(|failure| {
            self.search.failure = Some(failure);
            de::Error::custom("")
        })
    }
}
