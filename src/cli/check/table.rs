//! A table with its numbers cleaned: every cell as it was, and some more.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::numbers::{CheckFormat, Details, ErrorRecord, is_unassigned, word_for, write_cells};
use crate::app::check::{Event, Row};
use crate::cli::report::json;
use crate::phone::{CompleteForm, Number};

/// The names of the added columns. An input's column with one of these names gives way.
const ADDED: [&str; 9] =
    ["complete", "e164", "possible", "error", "region", "extension", "assigned", "type", "duplicate_of"];

/// Writes a table as CSV or as JSON Lines, with no name twice.
pub struct TableWriter {
    format: CheckFormat,
    /// The name under which each column of the header is written.
    names: Vec<String>,
    taken: HashSet<String>,
    /// The table and the line of the first row with each number and extension.
    first_rows: HashMap<(CompleteForm, Option<String>), (Arc<str>, u64)>,
    /// The line of CSV that is being written.
    line: Vec<u8>,
}

impl TableWriter {
    pub fn new(format: CheckFormat) -> Self {
        Self {
            format,
            names: Vec::new(),
            taken: ADDED.map(String::from).into(),
            first_rows: HashMap::new(),
            line: Vec::new(),
        }
    }

    pub fn write(&mut self, out: &mut impl Write, event: Event<'_>) -> io::Result<()> {
        match (event, self.format) {
            (Event::Header(_), CheckFormat::E164) => Ok(()),
            (Event::Row(row), CheckFormat::E164) => {
                writeln!(out, "{}", row.number().map(|number| number.e164()).unwrap_or_default())
            }
            (Event::Header(names), _) => self.header(out, names),
            (Event::Row(row), CheckFormat::Json) => self.json_row(out, row),
            (Event::Row(row), _) => self.csv_row(out, row),
        }
    }

    fn header(&mut self, out: &mut impl Write, names: &[String]) -> io::Result<()> {
        // CSV can keep one blank name, such as that of a data frame's index.
        let keeps_blank = self.format != CheckFormat::Json && names.iter().filter(|name| name.is_empty()).count() == 1;
        for (position, name) in (1..).zip(names) {
            let name = if name.is_empty() && !keeps_blank { format!("column {position}") } else { name.clone() };
            self.names.push(unique(name, &mut self.taken));
        }
        if self.format != CheckFormat::Json {
            write_cells(&mut self.line, self.names.iter().map(String::as_str).chain(ADDED));
        }
        out.write_all(&self.line)
    }

    fn json_row(&mut self, out: &mut impl Write, row: &Row) -> io::Result<()> {
        let added = Added::new(row, self.earlier_row(row));
        let mut taken = if row.extra.is_empty() { HashSet::new() } else { self.taken.clone() };
        let extra: Vec<_> = row.extra.iter().map(|(key, cell)| (unique(key.clone(), &mut taken), cell)).collect();
        let cells = self.names.iter().zip(&row.cells).chain(extra.iter().map(|(key, cell)| (key, *cell)));
        json::line(out, &Object { cells: cells.collect(), added })
    }

    fn csv_row(&mut self, out: &mut impl Write, row: &Row) -> io::Result<()> {
        let Added { complete, e164, possible, error, details, duplicate_of } = Added::new(row, self.earlier_row(row));
        let error = error.map(|error| format!("{}: {}", error.code, error.message));
        let verdict = [complete.as_deref(), e164.as_deref(), possible.map(word_for), error.as_deref()];
        let duplicate_of = match duplicate_of {
            Some(EarlierRow::Line(line)) => line.to_string(),
            Some(EarlierRow::Elsewhere(place)) => place,
            None => String::new(),
        };
        let added = verdict.map(Option::unwrap_or_default).into_iter().chain(details.cells()).chain([&*duplicate_of]);
        let extra: Vec<_> = row.extra.iter().map(|(key, cell)| format!("{key}: {cell}")).collect();
        self.line.clear();
        write_cells(
            &mut self.line,
            row.cells.iter().map(String::as_str).chain(added).chain(extra.iter().map(String::as_str)),
        );
        out.write_all(&self.line)
    }

    /// The first row with the number and extension of `row`, unless that is `row` itself.
    fn earlier_row(&mut self, row: &Row) -> Option<EarlierRow> {
        match self.first_rows.entry((row.number()?.complete(), row.extension.clone())) {
            Entry::Vacant(entry) => {
                entry.insert((Arc::clone(&row.table), row.line));
                None
            }
            Entry::Occupied(entry) => {
                let (table, line) = entry.get();
                Some(if *table == row.table {
                    EarlierRow::Line(*line)
                } else {
                    EarlierRow::Elsewhere(format!("{table}:{line}"))
                })
            }
        }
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

/// The cells that are added to a row.
#[derive(Serialize)]
struct Added<'a> {
    complete: Option<String>,
    e164: Option<String>,
    /// `None` for a blank number.
    possible: Option<bool>,
    error: Option<ErrorRecord<'a>>,
    #[serde(flatten)]
    details: Details<'a>,
    duplicate_of: Option<EarlierRow>,
}

/// Where a number stood first.
#[derive(Serialize)]
#[serde(untagged)]
enum EarlierRow {
    Line(u64),
    /// In another file or sheet, as `NAME:LINE`.
    Elsewhere(String),
}

impl<'a> Added<'a> {
    fn new(row: &'a Row, duplicate_of: Option<EarlierRow>) -> Self {
        let number = row.number();
        Self {
            complete: number.map(|number| number.to_string()),
            e164: number.map(|number| number.e164()),
            possible: row.result.as_ref().map(|result| result.as_ref().map_or_else(is_unassigned, Number::is_possible)),
            error: row.error().map(ErrorRecord::from),
            details: Details::new(row.range, row.extension.as_deref(), row.error()),
            duplicate_of,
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
