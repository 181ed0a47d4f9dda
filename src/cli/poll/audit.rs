//! The audit file: one row for each message. Columns are only ever added, at the end.

use std::convert::Infallible;
use std::io;
use std::path::{Path, PathBuf};

use crate::app::error::Error;
use crate::app::recount::{Audit, Record, RecordBatch};

use crate::cli::output::{self, Output};
use crate::cli::report::csv::Text;

const FILE: output::Kind = output::Kind {
    noun: "audit",
    signature: b"poll,file,line,time,sender,complete,content,choice,fate,counted_file,counted_line",
    private: true,
};

/// An audit file that does not have its name yet.
pub struct AuditFile(Output);

impl AuditFile {
    /// One that will be `path`, which must be none of the `inputs`.
    pub fn create(path: &Path, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        let mut output = Output::create(path, FILE, inputs)?;
        output.write(&[FILE.signature, b"\n"].concat())?;
        Ok(Self(output))
    }

    /// Adds the rows of the poll with this number, which are spelt out on all threads.
    pub fn add(&mut self, poll: u64, audit: &Audit<'_>) -> anyhow::Result<()> {
        let spell = |batch: RecordBatch<'_>| {
            let mut rows = Vec::with_capacity(1 << 20);
            // A batch is from one file, so its rows all begin alike.
            let mut beginning = Vec::new();
            let Ok(()) = batch.for_each(|record| {
                if beginning.is_empty() {
                    let mut cells = Cells(&mut beginning);
                    cells.number(poll);
                    cells.text(record.file);
                }
                rows.extend_from_slice(&beginning);
                write_row(&mut rows, &record);
                Ok::<_, Infallible>(())
            });
            rows
        };
        audit.batches(spell, |rows| self.0.write(&rows).map_err(io::Error::other)).map_err(|error| match error {
            Error::Report(cause) => cause.into(),
            other => other.into(),
        })
    }

    pub fn commit(self) -> anyhow::Result<()> {
        self.0.commit()
    }
}

/// Appends the cells that the signature of [`FILE`] names, from `line` on.
fn write_row(rows: &mut Vec<u8>, record: &Record<'_>) {
    let mut row = Cells(rows);
    row.number(record.line);
    row.text(record.time.unwrap_or_default());
    row.text(record.sender);
    match (record.complete, record.id) {
        (Some(number), _) => row.number(number.into()),
        (None, Some(id)) => row.text([b"id:", id].concat()),
        (None, None) => row.text(""),
    }
    row.text(record.content);
    row.text(record.choice.unwrap_or_default());
    row.word(record.fate.name());
    if let Some((file, line)) = record.counted_instead.or(record.copy_of) {
        row.text(file);
        row.number(line);
    } else {
        row.word("");
        row.word("");
    }
    row.end();
}

/// A row to which cells are added, each with a comma after it.
struct Cells<'a>(&'a mut Vec<u8>);

impl Cells<'_> {
    fn text(&mut self, text: impl AsRef<[u8]>) {
        Text(text.as_ref()).write_to(self.0);
        self.0.push(b',');
    }

    /// A cell of the program's own, which needs no quotes.
    fn word(&mut self, word: &str) {
        self.0.extend_from_slice(word.as_bytes());
        self.0.push(b',');
    }

    fn number(&mut self, number: u64) {
        self.word(itoa::Buffer::new().format(number));
    }

    fn end(self) {
        self.0.pop();
        self.0.push(b'\n');
    }
}
