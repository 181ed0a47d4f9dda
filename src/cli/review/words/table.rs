//! A table, before it is set as text or as HTML.

use tallygram::review::Share;

pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

pub struct Column {
    pub title: String,
    pub is_figure: bool,
    /// Whether a narrow page may leave it out.
    pub is_minor: bool,
}

#[derive(Default)]
pub struct Row {
    pub cells: Vec<Cell>,
    /// Whether it is the one to look at.
    pub is_marked: bool,
    pub bar: Option<Bar>,
}

#[derive(Default)]
pub struct Cell {
    pub text: String,
    pub note: Option<Note>,
}

/// What stands below or beside a cell's text.
pub enum Note {
    Plain(String),
    /// What a reader must not miss.
    Alert(String),
    Flags(String),
}

/// A row's figure as a length, and a second figure to compare it with.
pub struct Bar {
    pub length: Share,
    pub mark: Option<Share>,
}

impl Column {
    pub fn words(title: impl Into<String>) -> Self {
        Self { title: title.into(), is_figure: false, is_minor: false }
    }

    pub fn figures(title: impl Into<String>) -> Self {
        Self { is_figure: true, ..Self::words(title) }
    }
}

impl Row {
    pub fn of(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { cells: cells.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, note: None }
    }
}
