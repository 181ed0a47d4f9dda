//! The values of a rules file. Each is read as its flag's is, and a list stands for a repeated flag.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use toml::Value;

use crate::app::error::Error;
use crate::app::input::Source;
use crate::app::recount::layout::Filter;
use crate::app::recount::vote::{Alias, Choices};
use crate::app::table::Column;
use crate::app::time::Moment;

/// A value, or what is wrong with it.
pub(super) type Read<T> = Result<T, String>;

fn wrong<T>(value: &Value, wanted: &str) -> Read<T> {
    let found = match value {
        Value::String(_) => "a text",
        Value::Integer(_) => "a number",
        Value::Float(_) => "a number with decimals",
        Value::Boolean(_) => "true or false",
        Value::Datetime(_) => "a time",
        Value::Array(_) => "a list",
        Value::Table(_) => "a table",
    };
    Err(format!("give {wanted}, not {found}"))
}

pub(super) fn text(value: Value) -> Read<String> {
    if let Value::String(text) = value { Ok(text) } else { wrong(&value, "a text in quotes") }
}

/// A text, or a whole number as its digits.
pub(super) fn word(value: Value) -> Read<String> {
    if let Value::Integer(number) = value { Ok(number.to_string()) } else { text(value) }
}

pub(super) fn words(value: Value) -> Read<Vec<String>> {
    list(value, word)
}

#[expect(clippy::needless_pass_by_value, reason = "every key's reader has one signature")]
pub(super) fn switch(value: Value) -> Read<bool> {
    if let Value::Boolean(on) = value { Ok(on) } else { wrong(&value, "true or false without quotes") }
}

pub(super) fn parsed<T: FromStr<Err: Display>>(value: Value) -> Read<T> {
    word(value)?.parse().map_err(|why: T::Err| why.to_string())
}

pub(super) fn all_parsed<T: FromStr<Err: Display>>(value: Value) -> Read<Vec<T>> {
    list(value, parsed)
}

pub(super) fn path(value: Value) -> Read<PathBuf> {
    text(value).map(PathBuf::from)
}

pub(super) fn moment(value: Value) -> Read<Moment> {
    parsed(if let Value::Datetime(time) = value { time.to_string().into() } else { value })
}

pub(super) fn encoding(value: Value) -> Read<String> {
    let label = text(value)?;
    Source::new("", std::io::empty()).with_encoding(&label).map(|_| label).map_err(|why| why.to_string())
}

pub(super) fn choices(value: Value) -> Read<Choices> {
    if value.is_array() { Choices::labelled(words(value)?).map_err(|why| why.to_string()) } else { parsed(value) }
}

pub(super) fn column_or_none(value: Value) -> Read<Column> {
    Ok(Column::or_none(&word(value)?))
}

pub(super) fn time_columns(value: Value) -> Read<Vec<Column>> {
    let columns = list(value, column_or_none)?;
    if columns.is_empty() || (columns.len() > 1 && columns.contains(&Column::Absent)) {
        return Err("give the columns of the time, or `none` alone".into());
    }
    Ok(columns)
}

pub(super) fn aliases(value: Value) -> Read<Vec<Alias>> {
    table(value, |label, texts| Ok(Alias { label: label.into(), texts: words(texts)? }))
}

pub(super) fn filters(value: Value) -> Read<Vec<Filter>> {
    let cell = |value: Value| if let Value::Boolean(truth) = value { Ok(truth.to_string()) } else { word(value) };
    table(value, |column, values| Filter::new(column, list(values, cell)?).map_err(|why| why.to_string()))
}

pub(super) fn windows(value: Value) -> Read<Vec<WindowSetting>> {
    table(value, |name, ends| match <[_; 2]>::try_from(list(ends, moment)?) {
        Ok([from, until]) => Ok(WindowSetting { name: Some(name.into()), from, until }),
        Err(_) => Err("give two times, as in `first = [\"2026-10-17 20:00\", \"2026-10-17 20:30\"]`".into()),
    })
}

/// A window as it is written: parsed from `NAME=FROM..UNTIL` or `FROM..UNTIL`.
#[derive(Clone, Debug)]
pub(crate) struct WindowSetting {
    /// Without a name, it is called by its position among the windows, from 1.
    pub name: Option<String>,
    pub from: Moment,
    pub until: Moment,
}

impl FromStr for WindowSetting {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, ends) = text.rsplit_once('=').unwrap_or(("", text));
        let (from, until) = ends.split_once("..").ok_or_else(|| {
            Error::Usage("give NAME=FROM..UNTIL, such as 'first=2026-10-17 20:00..2026-10-17 20:30'".into())
        })?;
        let name = Some(name.trim()).filter(|name| !name.is_empty()).map(String::from);
        Ok(Self { name, from: from.trim().parse()?, until: until.trim().parse()? })
    }
}

/// A list, or one item alone.
fn list<T>(value: Value, item: impl Fn(Value) -> Read<T>) -> Read<Vec<T>> {
    if let Value::Array(items) = value { items.into_iter().map(item).collect() } else { Ok(vec![item(value)?]) }
}

/// A table; or texts such as `NAME=VALUE,VALUE`, as the flag has them.
fn table<T: FromStr<Err: Display>>(value: Value, entry: impl Fn(&str, Value) -> Read<T>) -> Read<Vec<T>> {
    match value {
        Value::Table(entries) => entries.into_iter().map(|(name, value)| entry(&name, value)).collect(),
        Value::String(_) | Value::Array(_) => list(value, parsed),
        _ => wrong(&value, "a table"),
    }
}
