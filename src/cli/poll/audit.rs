//! The audit file: one row for each message. Columns are only ever added, at the end.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};
use tallygram::Error;
use tallygram::poll::{Audit, Page, Record};

use crate::cli::output::{self, Output};
use crate::cli::report::csv::{self, Text};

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
        output.write(&csv::header::<Row<'_>>()?)?;
        Ok(Self(output))
    }

    /// Adds the rows of the poll with this number, which are spelt out on all threads.
    pub fn add(&mut self, poll: u64, audit: &Audit<'_>) -> anyhow::Result<()> {
        let spell = |page: Page<'_>| {
            let mut rows = csv::writer(Vec::with_capacity(1 << 19));
            page.for_each(|record| rows.serialize(Row::new(poll, &record)))?;
            rows.into_inner().map_err(::csv::IntoInnerError::into_error)
        };
        audit.pages(spell, |rows: io::Result<Vec<u8>>| self.0.write(&rows?).map_err(io::Error::other)).map_err(
            |error| match error {
                Error::Report(cause) => cause.into(),
                other => other.into(),
            },
        )
    }

    pub fn commit(self) -> anyhow::Result<()> {
        self.0.commit()
    }
}

#[derive(Default, Serialize)]
struct Row<'a> {
    poll: u64,
    file: Text<'a>,
    line: u64,
    time: Option<Text<'a>>,
    sender: Text<'a>,
    complete: Option<Complete<'a>>,
    content: Text<'a>,
    choice: Option<Text<'a>>,
    fate: &'a str,
    counted_file: Option<Text<'a>>,
    counted_line: Option<u64>,
}

/// A sender in the form in which senders are compared.
enum Complete<'a> {
    Number(u64),
    Id(&'a [u8]),
}

impl Serialize for Complete<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => number.serialize(serializer),
            Self::Id(id) => Text(&[b"id:", *id].concat()).serialize(serializer),
        }
    }
}

impl<'a> Row<'a> {
    fn new(poll: u64, record: &Record<'a>) -> Self {
        let other = record.counted_instead.or(record.copy_of);
        Self {
            poll,
            file: record.file.into(),
            line: record.line,
            time: record.time.map(Text::from),
            sender: Text(record.sender),
            complete: record.complete.map(|number| Complete::Number(number.into())).or(record.id.map(Complete::Id)),
            content: Text(record.content),
            choice: record.choice.map(Text::from),
            fate: record.fate.name(),
            counted_file: other.map(|(file, _)| file.into()),
            counted_line: other.map(|(_, line)| line),
        }
    }
}
