//! One table: a file of separated text, a sheet, or a run of objects or elements.

use std::sync::Arc;

use memchr::{memchr, memmem};

use super::csv::Splitter;
use super::fault;
use super::grid::Grid;
use super::row::{Cell, OwnedRow, Row, Shape, Value};
use super::rows::{Chunk, Dialect, Rows, open_quote};
use crate::diagnostic::Diagnostic;
use crate::error::ReadError;
use crate::input::{Block, LIMIT, Reader};
use crate::parallel::Threads;
use crate::text;

/// How many rows that are not blank make a sample, and within how many bytes of text they begin.
const SAMPLE: usize = 100;
pub(crate) const HEAD: usize = 1 << 16;

/// More keys than this make no more columns.
const MOST_KEYS: usize = 1024;

/// What a reader made of a table.
pub(crate) enum Verdict {
    Taken,
    /// It has other columns, for this reason. That is an error unless the input has another table.
    Foreign(Diagnostic),
}

pub(super) type Visitor<'v> = dyn FnMut(Table<'_>) -> Result<Verdict, ReadError> + 'v;

/// A table that has not been read beyond its first rows.
pub(crate) struct Table<'a> {
    /// `file`, `file#sheet` or `file#member`.
    pub name: Arc<str>,
    /// One for each way to split the rows: separated text has four, unless it names its separator.
    pub samples: Vec<Sample>,
    head: Vec<Chunk>,
    rest: Box<dyn Iterator<Item = Result<Chunk, ReadError>> + 'a>,
}

/// The first rows that are not blank, under one way to split them.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub rows: Vec<OwnedRow>,
    dialect: Dialect,
}

impl Sample {
    /// Whether the first row is made of the keys of objects or elements, and is certainly the header.
    pub fn is_keyed(&self) -> bool {
        matches!(self.dialect, Dialect::Json(_) | Dialect::Cells(Shape::Keyed(_)))
    }

    /// Whether the rows are a sheet's, which leaves out those that are empty.
    pub fn is_sheet(&self) -> bool {
        matches!(self.dialect, Dialect::Cells(Shape::Sheet))
    }

    /// The line from which to read the rows below `header`, one of this sample's.
    pub fn below(&self, header: &Row<'_>) -> u64 {
        if self.is_keyed() { 0 } else { header.next_line() }
    }

    /// The samples of separated text that begins with `head`.
    pub fn of_text(head: &Block) -> Vec<Self> {
        let first = head.lines().next().unwrap_or_default();
        match text::trim(first, |c| c == '"' || c == ' ') {
            [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator @ (b'\t' | b'#'..=b'~'), ..] => {
                vec![Self::separated(head, *separator, first.len() + 1, head.first_line + 1)]
            }
            _ => b",;\t|".iter().map(|&separator| Self::separated(head, separator, 0, head.first_line)).collect(),
        }
    }

    /// No rows, but a way to split them, for a caller that knows the separator.
    pub fn separated_by(separator: u8) -> Self {
        Self { rows: Vec::new(), dialect: Dialect::Separated(separator) }
    }

    fn separated(head: &Block, separator: u8, mut at: usize, mut line: u64) -> Self {
        let (mut splitter, mut rows, text) = (Splitter::new(separator), Vec::new(), head.beginning(HEAD));
        while rows.len() < SAMPLE
            && let Some(end) = memchr(b'\n', &text[at..])
        {
            // A stray quote in a title must not swallow the header.
            let length = splitter.split(&text[at..]).filter(|_| !splitter.misquoted || splitter.breaks == 0);
            let alone = [Cell { written: 0..end, value: Value::Written }];
            let row = splitter.last_row(&head.file, line, &text[at..][..length.unwrap_or(end)]);
            let row = if length.is_some() { row } else { Row { cells: &alone, ..row } };
            rows.extend((row.filled() > 0).then(|| row.to_owned()));
            (at, line) = (at + row.text.len() + 1, row.next_line());
        }
        Self { rows, dialect: Dialect::Separated(separator) }
    }

    fn of_chunks(name: &Arc<str>, head: &[Chunk], dialect: Dialect) -> Self {
        let mut sample = Vec::new();
        for chunk in head {
            let mut rows = Rows::new(name, chunk, &dialect, 0);
            while sample.len() < SAMPLE
                && let Some(row) = rows.next()
            {
                sample.extend((row.filled() > 0).then(|| row.to_owned()));
            }
        }
        Self { rows: sample, dialect }
    }

    fn under_keys(mut self, name: &Arc<str>, keys: &[String]) -> Self {
        let line = self.rows.first().map_or(1, |first| first.row().line);
        self.rows.insert(0, OwnedRow::of_keys(name, line, keys));
        self
    }
}

impl<'a> Table<'a> {
    /// The separated text that `reader` has left.
    pub fn separated(mut reader: Reader<'a>) -> Result<Self, ReadError> {
        let head = reader.head(HEAD)?;
        let (name, samples) = (Arc::clone(&head.file), Sample::of_text(&head));
        Ok(Self { name, samples, head: vec![Chunk::Lines(head)], rest: lines(reader) })
    }

    pub(super) fn json_lines(mut reader: Reader<'a>) -> Result<Self, ReadError> {
        let mut head = reader.head(HEAD)?;
        // Only the same lines may give their keys, however the input came.
        let mut rest = head.clone();
        rest.advance(head.beginning(HEAD).len());
        head.bytes.truncate(head.bytes.len() - rest.bytes.len());
        head.lines -= rest.lines;
        reader.put_back(rest);
        Self::objects(Arc::clone(&head.file), Chunk::Lines(head), lines(reader))
    }

    /// A table of grids whose rows are the texts of JSON objects.
    pub(super) fn json_array(
        name: Arc<str>,
        mut grids: impl Iterator<Item = Result<Grid, ReadError>> + 'a,
    ) -> Result<Self, ReadError> {
        let head = grids.next().transpose()?.unwrap_or_default();
        Self::objects(name, Chunk::Grid(head), Box::new(grids.map(|grid| grid.map(Chunk::Grid))))
    }

    /// A table of grids whose cells are ready: a sheet's, or under `keys`.
    pub(super) fn cells(
        name: Arc<str>,
        keys: Option<&[String]>,
        grids: impl Iterator<Item = Result<Grid, ReadError>> + 'a,
    ) -> Result<Self, ReadError> {
        let mut rest = grids.map(|grid| grid.map(Chunk::Grid)).fuse();
        let head: Vec<_> = rest.next().transpose()?.into_iter().collect();
        let sample =
            Sample::of_chunks(&name, &head, Dialect::Cells(keys.map_or(Shape::Sheet, |keys| Shape::Keyed(keys.len()))));
        let sample = if let Some(keys) = keys { sample.under_keys(&name, keys) } else { sample };
        Ok(Self { name, samples: vec![sample], head, rest: Box::new(rest) })
    }

    /// The columns are the keys that any object of `head` has.
    fn objects(
        name: Arc<str>,
        head: Chunk,
        rest: Box<dyn Iterator<Item = Result<Chunk, ReadError>> + 'a>,
    ) -> Result<Self, ReadError> {
        let (mut keys, keyless) = (Vec::<String>::new(), Dialect::Json(Vec::new()));
        let mut rows = Rows::new(&name, &head, &keyless, 0);
        while let Some(row) = rows.next() {
            for key in row.unlisted().map(|index| String::from_utf8_lossy(row.untrimmed(index))) {
                if keys.len() < MOST_KEYS && !keys.iter().any(|known| *known == key) {
                    keys.push(key.into());
                }
            }
        }
        if let Some(fault) = rows.fault {
            return Err(fault.into());
        }
        let head = vec![head];
        let sample = Sample::of_chunks(&name, &head, Dialect::Json(keys.clone())).under_keys(&name, &keys);
        Ok(Self { name, samples: vec![sample], head, rest })
    }

    /// Whether it has neither a header nor a row, as an API's last page or a sheet that was never used.
    pub fn is_empty(&self) -> bool {
        let is_blank = |sample: &Sample| sample.rows.iter().all(|row| row.row().filled() == 0);
        self.samples.iter().all(|sample| is_blank(sample) && !matches!(sample.dialect, Dialect::Separated(_)))
    }

    /// Splits the rows from `first_line` on as `sample` was split. `work` reads each chunk's rows to
    /// their end, on any thread, and its results go to `take` in order.
    ///
    /// A chunk is read as if it began with a row. Where the one before ends inside quotes that is
    /// wrong, and it is read again from the beginning of that row; so `work` must be pure.
    pub fn rows<U: Send>(
        self,
        sample: &Sample,
        first_line: u64,
        threads: &Threads,
        work: impl Fn(&mut Rows<'_>) -> U + Sync,
        mut take: impl FnMut(U) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let name = &self.name;
        let read = |chunk: Chunk| {
            let mut rows = Rows::new(name, &chunk, &sample.dialect, first_line);
            let result = work(&mut rows);
            (result, rows.at, rows.fault, chunk)
        };
        let mut open_row: Option<Block> = None;
        threads.stream(self.head.into_iter().map(Ok).chain(self.rest), read, |mut done| {
            if let (Some(mut joined), (.., Chunk::Lines(next))) = (open_row.take(), &done) {
                joined.append(next);
                // Without a quote the row is still open, and need not be read once more.
                done = if next.bytes.contains(&b'"') || joined.bytes.len() > LIMIT {
                    read(Chunk::Lines(joined))
                } else {
                    open_row = Some(joined);
                    return Ok(());
                };
            }
            let (result, end, fault, chunk) = done;
            take(result)?;
            fault.map_or(Ok(()), Err)?;
            if let Chunk::Lines(mut block) = chunk
                && end < block.bytes.len()
            {
                block.advance(end);
                if block.bytes.len() > LIMIT + 1 {
                    return Err(open_quote(block.spot(&block.bytes)).into());
                }
                open_row = Some(block);
            }
            Ok(())
        })?;
        let Some(row) = open_row else { return Ok(()) };
        Err(match memmem::find(row.lines().next().unwrap_or_default(), b"\\\"") {
            Some(at) => fault::backslash(row.spot(&row.bytes[at..at + 2])).into(),
            None => fault::unclosed_quote(row.spot(&row.bytes)).into(),
        })
    }
}

fn lines<'a>(mut reader: Reader<'a>) -> Box<dyn Iterator<Item = Result<Chunk, ReadError>> + 'a> {
    Box::new(std::iter::from_fn(move || reader.next_block().map(|block| block.map(Chunk::Lines)).transpose()))
}
