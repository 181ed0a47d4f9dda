//! A table, before it is laid out as text or as HTML.

use crate::app::review::standing::Share;

pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// Sentences below the table, which say what it leaves out.
    pub notes: Vec<String>,
}

pub struct Column {
    pub title: String,
    pub is_figure: bool,
}

#[derive(Default)]
pub struct Row {
    pub cells: Vec<Cell>,
    pub is_highlighted: bool,
    pub bar: Option<Bar>,
}

pub struct Cell {
    pub text: String,
    pub note: Option<Note>,
}

/// What stands below or beside a cell's text.
pub enum Note {
    Plain(String),
    /// Something that a reader must not miss.
    Alert(String),
    /// Options for the command line.
    Flags(String),
}

/// A row's figure as a length, and a second figure to compare it with.
pub struct Bar {
    pub length: Share,
    pub mark: Option<Share>,
}

impl Table {
    /// A table whose first column names the rows, and whose other columns hold figures.
    pub fn new(
        title: &str,
        figures: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        let figures = figures.into_iter().map(|title| Column { title: title.into(), is_figure: true });
        let columns = [Column { title: title.into(), is_figure: false }].into_iter().chain(figures).collect();
        Self { columns, rows: rows.into_iter().collect(), notes: Vec::new() }
    }
}

impl Row {
    pub fn new(name: impl Into<Cell>, others: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { cells: [name.into()].into_iter().chain(others.into_iter().map(Into::into)).collect(), ..Self::default() }
    }
}

impl Cell {
    pub fn with_note(text: impl Into<String>, note: Note) -> Self {
        Self { text: text.into(), note: Some(note) }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, note: None }
    }
}
