//! A table with its numbers cleaned: every cell as it was, and four more.

use std::collections::HashSet;
use std::io::{self, Write};

use serde::Serialize;
use tallygram::check::{Event, Row};

use super::record::Fault;
use crate::cli::report::csv::{self, Text};
use crate::cli::report::json;

const ADDED: [&str; 4] = ["complete", "e164", "possible", "error"];

#[derive(Serialize)]
struct Added<'a> {
    complete: Option<String>,
    e164: Option<String>,
    /// `None` for a blank number.
    possible: Option<bool>,
    error: Option<Fault<'a>>,
}

impl<'a> Added<'a> {
    fn new(row: &'a Row) -> Self {
        let complete = row.number().map(|number| number.complete());
        Self {
            complete: complete.map(|complete| complete.to_string()),
            e164: complete.map(|complete| format!("+{complete}")),
            possible: row.result.as_ref().map(|_| row.number().is_some_and(|number| number.is_possible())),
            error: row.error().map(Fault::from),
        }
    }
}

pub fn csv(out: &mut impl Write, event: Event<'_>) -> io::Result<()> {
    let (cells, added): (_, Vec<String>) = match event {
        Event::Header(names) => (names, ADDED.map(String::from).into()),
        Event::Row(row) => {
            let Added { complete, e164, possible, error } = Added::new(row);
            let error = error.map(|error| format!("{}: {}", error.code, error.message));
            let added = [complete, e164, possible.map(|possible| possible.to_string()), error];
            let extra = row.extra.iter().map(|(key, cell)| format!("{key}: {cell}"));
            (&row.cells[..], added.into_iter().map(Option::unwrap_or_default).chain(extra).collect())
        }
        #[allow(unreachable_patterns, reason = "the library may add events")]
        _ => return Ok(()),
    };
    // Written to memory first, since the CSV writer flushes.
    let mut line = Vec::new();
    csv::write(&mut line, false, [cells.iter().chain(&added).map(|cell| Text::from(&**cell)).collect::<Vec<_>>()])?;
    out.write_all(&line)
}

/// Writes each row as an object, in which no key stands twice.
#[derive(Default)]
pub struct Json {
    keys: Vec<String>,
    taken: HashSet<String>,
}

#[derive(Serialize)]
struct Object<'a> {
    #[serde(flatten)]
    cells: Cells<'a>,
    #[serde(flatten)]
    added: Added<'a>,
}

struct Cells<'a>(Vec<(&'a String, &'a String)>);

impl Serialize for Cells<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

impl Json {
    pub fn write(&mut self, out: &mut impl Write, event: Event<'_>) -> io::Result<()> {
        if let Event::Header(names) = event {
            self.taken = ADDED.map(String::from).into();
            let name =
                |(at, name): (usize, &String)| if name.is_empty() { format!("column {at}") } else { name.clone() };
            self.keys = (1..).zip(names).map(name).map(|name| unique(&name, &mut self.taken)).collect();
        }
        let Event::Row(row) = event else { return Ok(()) };
        let mut taken = if row.extra.is_empty() { HashSet::new() } else { self.taken.clone() };
        let extra: Vec<_> = row.extra.iter().map(|(key, cell)| (unique(key, &mut taken), cell)).collect();
        let cells = self.keys.iter().zip(&row.cells).chain(extra.iter().map(|(key, cell)| (key, *cell)));
        json::line(out, &Object { cells: Cells(cells.collect()), added: Added::new(row) })
    }
}

/// `name`, or if that is taken, `name_N` for the column at position N.
fn unique(name: &str, taken: &mut HashSet<String>) -> String {
    let mut key = name.to_owned();
    while !taken.insert(key.clone()) {
        key = format!("{key}_{}", taken.len() + 1 - ADDED.len());
    }
    key
}
