//! Finds a table's separator and header in its first rows.

use std::cmp::Reverse;
use std::sync::Arc;

use memchr::memchr;

use super::chunks::{HEAD, Head, Table};
use super::column::Column;
use super::csv::{Delimited, Splitter};
use super::fault;
use super::profile::{Profile, has_three_digits, is_figure, is_phone_number};
use super::row::{Cells, Grid, Row};
use super::rows::{Chunk, Dialect, Rows};
use crate::app::error::ReadError;
use crate::app::input::Block;
use crate::diagnostic::{Diagnostic, Spot};
use crate::text;

const SAMPLE_ROWS: usize = 100;

/// The columns that a reader needs in a table.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    /// How the user has picked each. The first is the key: the sender, the number, or an edge's source.
    pub columns: &'a [&'a Column],
    /// Whether a row with these cells is a header by the names in it.
    pub is_header: &'a dyn Fn(&[String]) -> bool,
    pub keys: Keys,
}

/// What the keys look like. That tells a header whose names are not known from a row of data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keys {
    /// A first row without a number is a title or the header.
    Numbers,
    /// Any text can be a key, so no first row is a title, and only words above figures are a header.
    Labels,
}

/// How a table's rows are split, what its columns are called, and a sample of its rows.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    /// The table's name: `file`, `file#sheet` or `file#member`.
    pub table: Arc<str>,
    pub dialect: Dialect,
    /// The cells of the first row below any title, or the names that the format gives.
    pub cells: Vec<String>,
    pub spot: Spot,
    /// Whether [`Wanted::is_header`] accepted them, or the format gives them.
    pub is_named: bool,
    /// Whether they are a header at all, and not the first row of data.
    pub is_written: bool,
    sample: Grid,
    /// The index of that row in the sample, if it is one.
    index: Option<usize>,
}

impl Header {
    /// The first row that names the wanted columns is the header, since a later one is some message's text. Without
    /// one, the first row below any title is the header or the first row of data.
    pub fn find(head: &Head, wanted: Wanted<'_>) -> Self {
        let candidates = head.dialects.iter().map(|dialect| Self::in_dialect(head, dialect.clone(), wanted));
        // Reversed, so that ties go to the first dialect, which is the likeliest.
        let best = candidates.rev().max_by_key(|header| header.rank(wanted));
        best.unwrap_or_else(|| Self::in_dialect(head, Dialect::Sheet, wanted))
    }

    /// The header if the rows are split in this way.
    pub fn in_dialect(head: &Head, dialect: Dialect, wanted: Wanted<'_>) -> Self {
        let mut header = Self {
            table: Arc::clone(&head.name),
            sample: sample(head, &dialect),
            dialect,
            cells: Vec::new(),
            spot: Spot::of_line(&head.name, 1),
            is_named: false,
            is_written: true,
            index: None,
        };
        if let Some(names) = header.dialect.names() {
            let (line, shown) = (header.sample_rows().next().map_or(1, |row| row.line), names.join(", "));
            header.spot = Spot::new(&head.name, line, shown.as_bytes(), 0..shown.len());
            return Self { cells: names, is_named: true, ..header };
        }
        let rows: Vec<_> = header.sample_rows().collect();
        let named = named_row(&rows, wanted);
        let Some(index) = named.or_else(|| first_row(&rows, wanted)) else { return header };
        let (cells, spot) = (rows[index].names(), rows[index].whole());
        let is_written = named.is_some() || is_unknown_header(&rows[index..], wanted);
        Self { cells, spot, is_named: named.is_some(), is_written, index: Some(index), ..header }
    }

    /// Ranks the separators. The better one lets an earlier row name the columns; then it reaches the wanted positions;
    /// then it gives more rows the width of the first; then it comes earlier in that row.
    fn rank(&self, wanted: Wanted<'_>) -> impl Ord + use<> {
        let width = self.cells.len();
        let named_at = if self.is_named { Some(Reverse(self.spot.line())) } else { None };
        let has_positions = positions(wanted).all(|position| position < width);
        let alike = self.sample_rows().skip(self.index.unwrap_or(0)).filter(|row| width > 1 && row.len() == width);
        let first_cell = match (self.first_row(), self.separator()) {
            // The one comma of `Lee, Ann;Bob` is part of a name.
            (Some(row), Some(b',')) if row.untrimmed(1).starts_with(b" ") && has_other_separator(row.cell(1)) => {
                usize::MAX
            }
            (row, _) => row.map_or(0, |row| row.untrimmed(0).len()),
        };
        (named_at, has_positions, alike.count(), Reverse(first_cell))
    }

    /// Gives the header blank names up to so many `columns`, if its rows reach that far.
    pub fn widen(&mut self, columns: usize) {
        if columns > self.cells.len() && !self.is_keyed() && self.sample_rows().any(|row| row.len() >= columns) {
            self.cells.resize(columns, String::new());
        }
    }

    /// The separator, if the table is delimited text.
    pub fn separator(&self) -> Option<u8> {
        if let Dialect::Delimited(delimited) = self.dialect { Some(delimited.separator) } else { None }
    }

    /// Whether the format gives the names of the columns, so that no row is the header.
    pub fn is_keyed(&self) -> bool {
        self.index.is_none()
    }

    /// The names of the columns, which are blank if the table has no header.
    pub fn names(&self) -> Vec<String> {
        if self.is_written { self.cells.clone() } else { vec![String::new(); self.cells.len()] }
    }

    /// How many columns there are without those of nested JSON objects, which come last.
    pub fn outer_width(&self) -> usize {
        if let Dialect::Json(columns) = &self.dialect { columns.outer } else { self.cells.len() }
    }

    /// Whether a column is a JSON object, whose keys are further columns.
    pub fn is_object(&self, index: usize) -> bool {
        let Some(name) = self.cells.get(index) else { return false };
        let prefix = format!("{name}.");
        self.cells[self.outer_width()..].iter().any(|nested| nested.starts_with(&prefix))
    }

    /// The one column that `wanted` picks. The option `flag` picks the column of the `noun`.
    pub fn column(&self, wanted: &Column, noun: &str, flag: &str) -> Result<usize, Diagnostic> {
        match wanted.find_in(&self.names())[..] {
            [only] => Ok(only),
            ref fitting => Err(self.column_fault(wanted, fitting, noun, flag)),
        }
    }

    /// The error if no column fits `wanted`, or several do. The option `flag` picks the column of the `noun`.
    pub fn column_fault(&self, wanted: &Column, fitting: &[usize], noun: &str, flag: &str) -> Diagnostic {
        fault::column(wanted, fitting, &self.cells, noun, flag, self.spot.clone())
    }

    /// The error for data at `spot`, above this header.
    pub fn row_above_fault(&self, spot: Spot) -> Diagnostic {
        fault::row_above(&self.spot, spot)
    }

    /// The error for a later `row` that is a header with other columns than this one.
    pub fn other_header_fault(&self, row: &Row<'_>) -> Diagnostic {
        fault::other_header(&self.spot, row.whole())
    }

    /// The error for a row at `spot` that has so many `cells`, which is not this header's number.
    pub fn width_fault(&self, cells: usize, spot: Spot) -> Diagnostic {
        fault::row_width(cells, self.cells.len(), &self.spot, spot)
    }

    /// The rows of the sample, titles and header included.
    pub fn sample_rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        (0..).map_while(|index| self.sample.row(index, &self.table, self.dialect.shape()))
    }

    /// Whether the sample may lack some of the table's rows.
    pub fn is_sampled(&self) -> bool {
        self.sample.len() == SAMPLE_ROWS || self.sample_rows().map(|row| row.text.len() + 1).sum::<usize>() >= HEAD
    }

    /// The rows above the first one.
    pub fn titles(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.sample_rows().take(self.index.unwrap_or(0))
    }

    /// The row that [`Header::cells`] are from.
    pub fn first_row(&self) -> Option<Row<'_>> {
        self.sample_rows().nth(self.index?)
    }

    /// The line from which the rows may hold data.
    pub fn first_line(&self) -> u64 {
        self.first_row().map_or(0, |row| if self.is_written { row.next_line() } else { row.line })
    }

    /// The chunks of `table` below this header.
    pub fn chunks<'a>(&self, table: Table<'a>) -> impl Iterator<Item = Result<Chunk, ReadError>> + use<'a> {
        table.chunks_from(self.first_line(), &self.dialect)
    }

    /// The rows of one of those chunks.
    pub fn rows<'a>(&'a self, chunk: &'a Chunk) -> Rows<'a> {
        Rows::new(&self.table, chunk, &self.dialect)
    }
}

fn has_other_separator(cell: &[u8]) -> bool {
    cell.iter().any(|byte| Delimited::SEPARATORS[1..].contains(byte))
}

/// The indices of the columns that are picked by position.
fn positions(wanted: Wanted<'_>) -> impl Iterator<Item = usize> {
    wanted.columns.iter().filter_map(|column| column.index())
}

/// The index of the row that names the wanted columns.
fn named_row(rows: &[Row<'_>], wanted: Wanted<'_>) -> Option<usize> {
    let mut named = (0..rows.len()).filter(|&index| (wanted.is_header)(&rows[index].names()));
    match wanted.columns {
        // A title may be the one wanted name too, so the fullest row wins.
        [_] => named.min_by_key(|&index| Reverse(rows[index].filled())),
        _ => named.find(|&index| rows[index].len() > 1),
    }
}

/// The index of the first row that is no title, or 0 if all look like titles.
fn first_row(rows: &[Row<'_>], wanted: Wanted<'_>) -> Option<usize> {
    let positions: Vec<_> = positions(wanted).collect();
    let is_wide = 2 * rows.iter().filter(|row| row.filled() > 1).count() > rows.len();
    let is_title = |row: &Row<'_>| match positions[..] {
        _ if wanted.keys == Keys::Labels => false,
        _ if positions.iter().any(|&position| position >= row.len()) => true,
        [key] if wanted.columns.len() == 1 => is_wide && row.filled() == 1 && !is_phone_number(row.cell(key)),
        [key, other] => (row.is_blank(key) || row.is_blank(other)) && !has_three_digits(row.cell(key)),
        _ => row.cells().filter(|cell| !cell.is_empty()).count() < 2,
    };
    if rows.is_empty() { None } else { Some(rows.iter().position(|row| !is_title(row)).unwrap_or(0)) }
}

/// Whether the first of `rows`, which has no known names, is a header all the same.
fn is_unknown_header(rows: &[Row<'_>], wanted: Wanted<'_>) -> bool {
    let [first, below @ ..] = rows else { return false };
    match (wanted.keys, wanted.columns) {
        (Keys::Numbers, [Column::At(key), ..]) => !has_three_digits(first.cell(key.get() - 1)),
        (Keys::Numbers, _) => !first.cells().any(is_phone_number),
        (Keys::Labels, columns) => {
            let keys: Vec<_> = (0..).zip(columns).map(|(default, column)| column.index().unwrap_or(default)).collect();
            are_words_above_figures(first, below, &keys)
        }
    }
}

/// Whether `first` has words in the columns `keys`, and the rows below have figures there. It is also enough that
/// they have figures in a further column, if none of those words comes again as a key.
fn are_words_above_figures(first: &Row<'_>, below: &[Row<'_>], keys: &[usize]) -> bool {
    // Joined files repeat their header.
    let profile = Profile::of(below.iter().filter(|row| row.text != first.text).copied().collect());
    let is_word = |cell: &[u8]| !cell.is_empty() && !is_figure(cell);
    let has_letters = |cell: &[u8]| text::chars(cell).any(|(_, c)| c.is_alphabetic());
    let holds_numbers =
        |&key: &usize| profile.column(key).holds_figures() && !profile.column(key).cells().any(has_letters);
    let recurs =
        |&key: &usize| keys.iter().any(|&other| profile.column(other).cells().any(|cell| cell == first.cell(key)));
    let has_figures = (0..first.filled()).any(|column| profile.column(column).holds_figures());
    let names_further_columns = first.filled() > 2 && !first.cells().any(is_figure);
    keys.iter().all(|&key| is_word(first.cell(key)))
        && (keys.iter().all(holds_numbers) || (names_further_columns && has_figures && !keys.iter().any(recurs)))
}

/// The first rows that are not blank. A fault ends them, and is reported when the table is read.
fn sample(head: &Head, dialect: &Dialect) -> Grid {
    if let (Chunk::Lines(block), Dialect::Delimited(delimited)) = (&head.chunk, dialect) {
        return delimited_sample(block, *delimited);
    }
    let (mut sample, mut rows) = (Grid::default(), Rows::new(&head.name, &head.chunk, dialect));
    while sample.len() < SAMPLE_ROWS
        && let Ok(Some(row)) = rows.next()
    {
        push_unless_blank(&mut sample, &row);
    }
    sample
}

/// The sample of delimited text. A line with a stray quote is one cell here, since a quote in a title must not swallow the header.
fn delimited_sample(block: &Block, dialect: Delimited) -> Grid {
    let (mut sample, mut cells) = (Grid::default(), Cells::default());
    let (mut text, mut line) = (block.beginning(HEAD), block.first_line);
    while sample.len() < SAMPLE_ROWS
        && let Some(line_end) = memchr(b'\n', text)
    {
        let mut splitter = Splitter::new(text, dialect);
        let found = splitter.next_row(&mut cells).filter(|_| !splitter.misquoted || splitter.breaks == 0);
        if found.is_none() {
            cells.clear();
            cells.push(text, &text[..line_end]);
        }
        let row = cells.row(&block.file, line, found.unwrap_or(&text[..line_end]), Dialect::Delimited(dialect).shape());
        push_unless_blank(&mut sample, &row);
        line = row.next_line();
        text = &text[row.text.len() + 1..];
    }
    sample
}

fn push_unless_blank(sample: &mut Grid, row: &Row<'_>) {
    if row.filled() > 0 {
        sample.push(row.line, row.text, row.cells, row.decoded);
    }
}
