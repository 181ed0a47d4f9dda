//! One JSON object as a row. Its keys are the columns, in any order, and those of a nested object have dotted names.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use memchr::memchr;
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::fault::TableFault;
use super::row::{Cell, Cells, Row, Shape, Value};
use crate::diagnostic::Diagnostic;
use crate::text;

/// More keys than this make no more columns, at the top or nested.
const MOST_KEYS: usize = 1024;

/// An object that lies deeper than this is only the text of its cell.
const DEEPEST: usize = 8;

/// The columns of a table of objects. The nested ones come last, so that they move no other's position.
#[derive(Clone, Debug, Default)]
pub(crate) struct JsonColumns {
    names: Vec<String>,
    /// How many of them are keys of the outermost object.
    outer: usize,
}

impl JsonColumns {
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn outer(&self) -> usize {
        self.outer
    }

    /// Makes a column of each new key of the object `text`.
    pub(super) fn add_keys(&mut self, file: &Arc<str>, line: u64, text: &[u8]) -> Result<(), Diagnostic> {
        visit_row(file, line, text, |key, depth, _| {
            if self.find(key, depth, 0).is_none() && self.range(depth).len() < MOST_KEYS {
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
    #[inline]
    fn find(&self, key: &[u8], depth: usize, expected: usize) -> Option<usize> {
        let (mut range, is_it) = (self.range(depth), |index: &usize| self.names[*index].as_bytes() == key);
        Some(expected).filter(|index| range.contains(index) && is_it(index)).or_else(|| range.find(is_it))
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
    let text = without_mark(text);
    let has_escapes = memchr(b'\\', text).is_some();
    let mut expected = 0;
    visit_row(file, line, text, |key, depth, json| {
        let cell = cell(text, json, has_escapes, &mut cells.decoded)?;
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
fn without_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text)
}

/// A string without its quotes and escapes; nothing for `null`; anything else as it is written. Most rows
/// have no escapes at all.
#[inline(always)]
fn cell(text: &[u8], json: &str, has_escapes: bool, decoded: &mut Vec<u8>) -> serde_json::Result<Cell> {
    let written = text::span_of(text, json.as_bytes());
    let value = match json.as_bytes() {
        [b'"', inner @ .., b'"'] if has_escapes && inner.contains(&b'\\') => {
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
    let text = without_mark(text);
    if !text.starts_with(b"{") && text::trim(text, text::is_blank).is_empty() {
        return Ok(());
    }
    let locate = |part| Cells::default().row(file, line, text, Shape::Keyed(0)).locate(0, part);
    let json =
        str::from_utf8(text).map_err(|error| TableFault::NotUtf8.at(locate(&text[error.valid_up_to()..][..1])))?;
    Members { prefix: b"", depth: 0, visit: &mut visit }.of(json).map_err(|error| {
        let line = text.split(|&byte| byte == b'\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
        fault(&error, &cause(&error)).at(locate(&line[error.column().saturating_sub(1).min(line.len())..][..0]))
    })
}

/// The parser's words for an error, without its own idea of the place.
pub(super) fn cause(error: &serde_json::Error) -> String {
    let words = error.to_string();
    words.rsplit_once(" at line ").map_or(&*words, |(cause, _)| cause).into()
}

pub(super) fn fault<'a>(error: &serde_json::Error, cause: &'a String) -> TableFault<'a> {
    if error.is_data() { TableFault::NotObjects { cause } } else { TableFault::Broken { what: "this JSON", cause } }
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
            if json.get().starts_with('{') && depth < DEEPEST {
                let prefix = &[&key[..], b"."].concat();
                Members { prefix, depth: depth + 1, visit: &mut *visit }.of(json.get()).map_err(failed)?;
            }
        }
        Ok(())
    }
}

/// A string as bytes, so that half an emoji, which a gateway leaves when it cuts a text, is no error.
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
