//! A table with its numbers cleaned: every cell as it was, and four more.

use std::collections::HashSet;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::numbers::{CheckFormat, ErrorRecord};
use crate::app::check::{Event, Row};
use crate::cli::report::csv::{self, Text};
use crate::cli::report::json;

/// The names of the added columns. An input's column with one of these names gives way.
const ADDED: [&str; 4] = ["complete", "e164", "possible", "error"];

/// Writes a table as CSV or as JSON Lines, with no name twice.
pub struct TableWriter {
    format: CheckFormat,
    /// The name under which each column of the header is written.
    names: Vec<String>,
    taken: HashSet<String>,
}

impl TableWriter {
    pub fn new(format: CheckFormat) -> Self {
        Self { format, names: Vec::new(), taken: ADDED.map(String::from).into() }
    }

    pub fn write(&mut self, out: &mut impl Write, event: Event<'_>) -> io::Result<()> {
        match (event, self.format) {
            (Event::Header(names), _) => self.header(out, names),
            (Event::Row(row), CheckFormat::Json) => self.json_row(out, row),
            (Event::Row(row), _) => csv_row(out, row),
        }
    }

    fn header(&mut self, out: &mut impl Write, names: &[String]) -> io::Result<()> {
        // CSV can keep one blank name, such as that of a data frame's index.
        let keeps_blank = self.format != CheckFormat::Json && names.iter().filter(|name| name.is_empty()).count() == 1;
        for (position, name) in (1..).zip(names) {
            let name = if name.is_empty() && !keeps_blank { format!("column {position}") } else { name.clone() };
            self.names.push(unique(name, &mut self.taken));
        }
        match self.format {
            CheckFormat::Json => Ok(()),
            _ => csv_line(out, self.names.iter().map(String::as_str).chain(ADDED)),
        }
    }

    fn json_row(&self, out: &mut impl Write, row: &Row) -> io::Result<()> {
        let mut taken = if row.extra.is_empty() { HashSet::new() } else { self.taken.clone() };
        let extra: Vec<_> = row.extra.iter().map(|(key, cell)| (unique(key.clone(), &mut taken), cell)).collect();
        let cells = self.names.iter().zip(&row.cells).chain(extra.iter().map(|(key, cell)| (key, *cell)));
        json::line(out, &Object { cells: cells.collect(), added: Added::new(row) })
    }
}

/// `name` for the next column, or if that is taken, `name_N` with the column's position.
fn unique(mut name: String, taken: &mut HashSet<String>) -> String {
    let position = taken.len() + 1 - ADDED.len();
    while !taken.insert(name.clone()) {
        name = format!("{name}_{position}");
    }
    name
}

fn csv_row(out: &mut impl Write, row: &Row) -> io::Result<()> {
    let Added { complete, e164, possible, error } = Added::new(row);
    let error = error.map(|error| format!("{}: {}", error.code, error.message));
    let added = [complete, e164, possible.map(|possible| possible.to_string()), error].map(Option::unwrap_or_default);
    let extra: Vec<_> = row.extra.iter().map(|(key, cell)| format!("{key}: {cell}")).collect();
    csv_line(out, row.cells.iter().chain(&added).chain(&extra).map(String::as_str))
}

fn csv_line<'a>(out: &mut impl Write, cells: impl Iterator<Item = &'a str>) -> io::Result<()> {
    // The CSV writer flushes what it writes to, so the line is put together in memory.
    let mut line = Vec::new();
    csv::write(&mut line, false, [cells.map(Text::from).collect::<Vec<_>>()])?;
    out.write_all(&line)
}

/// The cells that are added to a row.
#[derive(Serialize)]
struct Added<'a> {
    complete: Option<String>,
    e164: Option<String>,
    /// `None` for a blank number.
    possible: Option<bool>,
    error: Option<ErrorRecord<'a>>,
}

impl<'a> Added<'a> {
    fn new(row: &'a Row) -> Self {
        let number = row.number();
        Self {
            complete: number.map(|number| number.to_string()),
            e164: number.map(|number| number.e164()),
            possible: row.result.as_ref().map(|_| number.is_some_and(|number| number.is_possible())),
            error: row.error().map(ErrorRecord::from),
        }
    }
}

/// A row as a JSON object.
#[derive(Serialize)]
struct Object<'a> {
    #[serde(flatten, serialize_with = "as_map")]
    cells: Vec<(&'a String, &'a String)>,
    #[serde(flatten)]
    added: Added<'a>,
}

fn as_map<S: Serializer>(pairs: &[(&String, &String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}
