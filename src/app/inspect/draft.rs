//! What `inspect` makes of one input: a layout, or a reason to leave the input out.

use std::num::NonZeroUsize;

use crate::app::error::{Error, ReadError};
use crate::app::recount::sender::SenderKind;
use crate::app::recount::settings::LayoutSettings;
use crate::app::table::Column;
use crate::diagnostic::Diagnostic;

/// Why an input is in no source.
#[derive(Debug)]
pub(crate) enum Omission {
    /// It has no senders, or no texts.
    NoMessages,
    /// It has one number a line, as a barred list or a roll has.
    List,
    /// It is a log in a form of its own.
    NeedsPattern,
    /// It holds several polls, and so cannot be a part of one.
    Contest,
    /// Its sheets or members hold messages in different columns.
    DifferentTables,
    /// It has this layout but no times, and other inputs have times.
    Untimed(Box<LayoutDraft>),
    /// It has this fault. If a layout was guessed, the fault may lie in the guess.
    Refused(Diagnostic, Option<Box<LayoutDraft>>),
    /// It cannot be read at all, or not with the given options.
    Failed(Error),
}

impl From<Error> for Omission {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<ReadError> for Omission {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Fault(fault) => Self::Refused(fault, None),
            ReadError::Error(error) => Self::Failed(error),
        }
    }
}

/// The format of an input, as a draft describes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TableKind {
    #[default]
    Log,
    PatternedLog,
    Csv,
    Workbook,
    Json,
    Xml,
}

/// A column that has a role.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ColumnDraft {
    /// Its name, or its position if no name picks it alone.
    pub column: Column,
    /// Whether only its contents speak for it, and neither an option nor a known name.
    pub is_guess: bool,
    pub(super) index: usize,
}

/// A column that has no role.
#[derive(Clone, Debug)]
pub(crate) struct UnusedColumn {
    pub column: Column,
    /// The values in the sample that several senders have.
    pub common_values: Vec<String>,
    pub has_other_values: bool,
}

/// How an input seems to hold its messages. A log has no columns.
#[derive(Clone, Debug, Default)]
pub(crate) struct LayoutDraft {
    pub kind: TableKind,
    pub sender_kind: SenderKind,
    pub sender: Option<ColumnDraft>,
    pub content: Option<ColumnDraft>,
    /// The columns whose cells, joined, are the time.
    pub time: Vec<ColumnDraft>,
    pub direction: Option<ColumnDraft>,
    pub id: Option<ColumnDraft>,
    pub unused: Vec<UnusedColumn>,
    pub(super) names: Vec<String>,
}

impl LayoutDraft {
    fn columns(&self) -> impl Iterator<Item = &ColumnDraft> {
        [&self.sender, &self.content, &self.direction, &self.id].into_iter().flatten().chain(&self.time)
    }

    /// Whether inputs in the two layouts belong to one source.
    pub(super) fn reads_like(&self, other: &Self) -> bool {
        (self.kind, self.sender_kind, &self.names) == (other.kind, other.sender_kind, &other.names)
            && self.columns().eq(other.columns())
    }

    /// `given` with this layout.
    pub(super) fn settings(&self, given: &LayoutSettings) -> LayoutSettings {
        let column = |draft: &Option<ColumnDraft>| draft.as_ref().map(|draft| draft.column.clone());
        let time: Vec<_> = self.time.iter().map(|draft| draft.column.clone()).collect();
        LayoutSettings {
            pattern: given.pattern.clone().filter(|_| self.kind == TableKind::PatternedLog),
            sheets: given.sheets.clone().filter(|_| self.kind == TableKind::Workbook),
            sender_kind: Some(self.sender_kind),
            loose: Some(true),
            phone_column: column(&self.sender),
            content_column: column(&self.content),
            time_columns: if time.is_empty() { given.time_columns.clone() } else { Some(time) },
            direction_column: column(&self.direction).or(given.direction_column.clone()),
            id_column: column(&self.id).or(given.id_column.clone()),
            ..given.clone()
        }
    }

    /// One layout for the tables of one input, if any fits them all.
    pub(super) fn joined(tables: &[Self]) -> Result<Self, Omission> {
        let mut joined = tables.first().ok_or(Omission::NoMessages)?.clone();
        if tables.iter().all(|table| table.names == joined.names) {
            return Ok(joined);
        }
        let places = |table: &Self| table.columns().map(|draft| draft.index).collect::<Vec<_>>();
        let has_known_names = tables.iter().flat_map(Self::columns).all(|draft| !draft.is_guess);
        // A table without a header continues the one before it.
        let is_continuation = |table: &Self| table.names.len() == joined.names.len() && table.names.concat().is_empty();
        if !has_known_names && !tables.iter().all(|table| places(table) == places(&joined) || is_continuation(table)) {
            return Err(Omission::DifferentTables);
        }
        let columns = [&mut joined.sender, &mut joined.content, &mut joined.direction, &mut joined.id];
        for draft in columns.into_iter().flatten().chain(&mut joined.time) {
            draft.column = if has_known_names { Column::Detect } else { position(draft.index) };
            draft.is_guess = !has_known_names;
        }
        Ok(joined)
    }
}

pub(super) fn position(index: usize) -> Column {
    Column::At(NonZeroUsize::MIN.saturating_add(index))
}
