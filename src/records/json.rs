//! One JSON object as a row: its keys are the columns, in any order.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::fault;
use super::row::{Cell, Row, Shape, Value};
use crate::diagnostic::{Code, Diagnostic};
use crate::text;

/// The reader of one table's objects, and the object that it read last.
#[derive(Default)]
pub(super) struct Objects {
    cells: Vec<Cell>,
    decoded: Vec<u8>,
}

impl Objects {
    /// The object `text` under the columns `keys`.
    pub fn row<'a>(
        &'a mut self,
        keys: &[String],
        file: &'a Arc<str>,
        line: u64,
        text: &'a [u8],
    ) -> Result<Row<'a>, Diagnostic> {
        self.cells.clear();
        self.cells.resize(keys.len(), Cell::default());
        self.decoded.clear();
        let bare = Row { file, line, text, shape: Shape::Keyed(0), cells: &[], decoded: &[] };
        let json = str::from_utf8(text).map_err(|error| {
            let spot = bare.locate(0, &text[error.valid_up_to()..][..1]);
            Diagnostic::new(Code::NotUtf8, spot).with_help("pass --encoding, such as --encoding windows-1256")
        })?;
        let mut parser = serde_json::Deserializer::from_str(json);
        let parsed = parser.deserialize_map(Members { objects: self, keys, text }).and_then(|()| parser.end());
        parsed.map_err(|error| {
            let line = text.split(|&byte| byte == b'\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
            broken(bare.locate(0, &line[error.column().saturating_sub(1).min(line.len())..][..0]), &error)
        })?;
        Ok(Row { shape: Shape::Keyed(keys.len()), cells: &self.cells, decoded: &self.decoded, ..bare })
    }

    /// A string without its quotes and escapes; nothing for `null`; anything else as it is written.
    fn cell(&mut self, text: &[u8], json: &str) -> serde_json::Result<Cell> {
        let written = text::span_of(text, json.as_bytes());
        let value = match json.as_bytes() {
            [b'"', inner @ .., b'"'] if inner.contains(&b'\\') => {
                let start = self.decoded.len();
                self.decoded.extend_from_slice(&serde_json::from_str::<Unescaped<'_>>(json)?.0);
                Value::Decoded(start..self.decoded.len())
            }
            [b'"', ..] => Value::Within(written.start + 1..written.end - 1),
            b"null" => Value::Within(0..0),
            _ => Value::Written,
        };
        Ok(Cell { written, value })
    }
}

/// The error for what the parser refuses, without its own idea of the place.
pub(super) fn broken(spot: crate::diagnostic::Spot, error: &serde_json::Error) -> Diagnostic {
    let cause = error.to_string();
    let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
    let fault = fault::broken(spot, "this JSON", cause);
    if error.is_data() {
        fault.with_message("this JSON is not a table of objects").with_note(crate::diagnostic::escape(cause.as_bytes()))
    } else {
        fault
    }
}

struct Members<'a> {
    objects: &'a mut Objects,
    keys: &'a [String],
    text: &'a [u8],
}

impl<'de> Visitor<'de> for Members<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let Self { objects, keys, text } = self;
        let mut expected = 0;
        while let Some((Unescaped(key), json)) = members.next_entry::<Unescaped<'de>, &RawValue>()? {
            let cell = objects.cell(text, json.get()).map_err(de::Error::custom)?;
            // Keys mostly come in the order of the header.
            let Some(index) = (expected..keys.len()).chain(0..expected).find(|&at| keys[at].as_bytes() == &*key) else {
                let start = objects.decoded.len();
                objects.decoded.extend_from_slice(&key);
                let name = Cell { written: cell.written.clone(), value: Value::Decoded(start..objects.decoded.len()) };
                objects.cells.extend([name, cell]);
                continue;
            };
            if !objects.cells[index].written.is_empty() {
                return Err(de::Error::custom(format!("the key `{}` is given twice", keys[index])));
            }
            (objects.cells[index], expected) = (cell, index + 1);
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
