//! One JSON object as a row. Its keys are the columns, in any order, and those of a nested object have dotted names.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::fault;
use super::row::{Cell, Cells, Row, Shape, Value};
use crate::diagnostic::{Code, Diagnostic, Spot, escape};
use crate::text;

/// More keys than this make no more columns, at the top or nested.
const MAX_KEYS: usize = 1024;

/// An object that lies deeper than this is only the text of its cell.
const MAX_DEPTH: usize = 8;

pub(super) const SHAPES: &str = "JSON is read as one object a line, an array of objects, or a page with one such array";

/// The columns of a table of objects. The nested ones come last, so that they move no other's position.
#[derive(Clone, Debug, Default)]
pub(crate) struct JsonColumns {
    pub(super) names: Vec<String>,
    /// How many of them are keys of the outermost object.
    pub(super) outer: usize,
    /// The position of each name among the outer ones, and among the nested ones.
    positions: [HashMap<Box<[u8]>, usize>; 2],
}

impl JsonColumns {
    /// Makes a column of each new key of the object `text`.
    pub(super) fn add_keys(&mut self, file: &Arc<str>, line: u64, text: &[u8]) -> Result<(), Diagnostic> {
        visit_row(file, line, text, |key, depth, _| {
            if self.find(key, depth, 0).is_none() && self.range(depth).len() < MAX_KEYS {
                let position = self.range(depth).len();
                self.positions[depth.min(1)].insert(key.into(), position);
                self.names.insert(self.range(depth).end, String::from_utf8_lossy(key).into());
                self.outer += usize::from(depth == 0);
            }
            Ok(())
        })
    }

    fn range(&self, depth: usize) -> Range<usize> {
        if depth == 0 { 0..self.outer } else { self.outer..self.names.len() }
    }

    /// The column of a key. Keys mostly come in the order of the columns, so the `expected` one is tried first.
    fn find(&self, key: &[u8], depth: usize, expected: usize) -> Option<usize> {
        if self.range(depth).contains(&expected) && self.names[expected].as_bytes() == key {
            return Some(expected);
        }
        Some(self.range(depth).start + self.positions[depth.min(1)].get(key)?)
    }
}

/// The object `text` under `columns`, with its cells in `cells`.
pub(super) fn row<'a>(
    columns: &JsonColumns,
    cells: &'a mut Cells,
    file: &'a Arc<str>,
    line: u64,
    text: &'a [u8],
) -> Result<Row<'a>, Diagnostic> {
    cells.clear();
    cells.list.resize(columns.names.len(), Cell::default());
    let text = strip_bom(text);
    let mut expected = 0;
    visit_row(file, line, text, |key, depth, json| {
        let cell = cell(text, json, &mut cells.decoded)?;
        match columns.find(key, depth, expected) {
            Some(index) if cells.list[index].written.is_empty() => {
                cells.list[index] = cell;
                expected = index + 1;
            }
            Some(index) => return Err(de::Error::custom(format!("the key `{}` is given twice", columns.names[index]))),
            None if depth > 0 => {}
            None => {
                let start = cells.decoded.len();
                cells.decoded.extend_from_slice(key);
                let name = Cell { written: cell.written.clone(), value: Value::Decoded(start..cells.decoded.len()) };
                cells.list.extend([name, cell]);
            }
        }
        Ok(())
    })?;
    Ok(cells.row(file, line, text, Shape::Keyed(columns.names.len())))
}

/// Files that were joined have a byte-order mark at each seam.
fn strip_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text)
}

/// A string without its quotes and escapes; nothing for `null`; anything else as it is written.
fn cell(text: &[u8], json: &str, decoded: &mut Vec<u8>) -> serde_json::Result<Cell> {
    let written = text::span_of(text, json.as_bytes());
    let value = match json.as_bytes() {
        [b'"', inner @ .., b'"'] if inner.contains(&b'\\') => {
            let start = decoded.len();
            decoded.extend_from_slice(&serde_json::from_str::<Unescaped<'_>>(json)?.0);
            Value::Decoded(start..decoded.len())
        }
        [b'"', ..] => Value::Within(written.start + 1..written.end - 1),
        b"null" => Value::Within(0..0),
        _ => Value::Written,
    };
    Ok(Cell { written, value })
}

/// Calls `visit` with the dotted key, the depth and the JSON of each member of the object `text`. A blank line has none.
fn visit_row(
    file: &Arc<str>,
    line: u64,
    text: &[u8],
    mut visit: impl FnMut(&[u8], usize, &str) -> serde_json::Result<()>,
) -> Result<(), Diagnostic> {
    let text = strip_bom(text);
    if !text.starts_with(b"{") && text::trim(text, text::is_blank).is_empty() {
        return Ok(());
    }
    let locate = |part| Cells::default().row(file, line, text, Shape::Keyed(0)).locate(0, part);
    let json = str::from_utf8(text).map_err(|error| fault::not_utf8(locate(&text[error.valid_up_to()..][..1])))?;
    Members { prefix: b"", depth: 0, visit: &mut visit }.of(json).map_err(|error| {
        let line = text.split(|&byte| byte == b'\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
        explain(&error, locate(&line[error.column().saturating_sub(1).min(line.len())..][..0]))
    })
}

/// The parser's message without its line and column, which count from the value and not from the file.
pub(super) fn cause(error: &impl fmt::Display) -> String {
    let words = error.to_string();
    words.rsplit_once(" at line ").map_or(&*words, |(cause, _)| cause).into()
}

pub(super) fn explain(error: &serde_json::Error, spot: Spot) -> Diagnostic {
    if !error.is_data() {
        return fault::damaged("this JSON", cause(error), spot);
    }
    let fault = Code::BrokenFile.at(spot).with_message("this JSON is not a table of objects");
    fault.with_note(escape(cause(error).as_bytes())).with_help(SHAPES)
}

/// Visits the members of an object whose own dotted key, with a final dot, is `prefix`.
struct Members<'a, F> {
    prefix: &'a [u8],
    depth: usize,
    visit: &'a mut F,
}

impl<F: FnMut(&[u8], usize, &str) -> serde_json::Result<()>> Members<'_, F> {
    fn of(self, json: &str) -> serde_json::Result<()> {
        let mut parser = serde_json::Deserializer::from_str(json);
        parser.deserialize_map(self)?;
        parser.end()
    }
}

impl<'de, F: FnMut(&[u8], usize, &str) -> serde_json::Result<()>> Visitor<'de> for Members<'_, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let Self { prefix, depth, visit } = self;
        let failed = |error| de::Error::custom(cause(&error));
        while let Some((Unescaped(key), json)) = members.next_entry::<Unescaped<'de>, &RawValue>()? {
            let key = if depth == 0 { key } else { [prefix, &key].concat().into() };
            visit(&key, depth, json.get()).map_err(failed)?;
            if json.get().starts_with('{') && depth < MAX_DEPTH {
                let prefix = &[&key[..], b"."].concat();
                Members { prefix, depth: depth + 1, visit: &mut *visit }.of(json.get()).map_err(failed)?;
            }
        }
        Ok(())
    }
}

/// A string as bytes, so that a lone surrogate, which a gateway leaves when it cuts a text, is no error.
struct Unescaped<'a>(Cow<'a, [u8]>);

impl<'de> Deserialize<'de> for Unescaped<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(Self(Cow::Borrowed(b"")))
    }
}

impl<'de> Visitor<'de> for Unescaped<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Self, E> {
        Ok(Self(Cow::Borrowed(bytes)))
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self, E> {
        Ok(Self(Cow::Owned(bytes.to_vec())))
    }
}
