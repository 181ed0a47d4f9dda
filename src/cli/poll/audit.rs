//! The audit file: one row for each message. Columns are only ever added, at the end.

use serde::Serialize;

use crate::cli::output;
use crate::cli::report::csv::Text;
use crate::poll::Record;

pub const FILE: output::Kind = output::Kind {
    noun: "audit",
    signature: b"poll,file,line,time,sender,complete,content,choice,fate,counted_file,counted_line",
    private: true,
};

#[derive(Default, Serialize)]
pub struct Row<'a> {
    poll: u64,
    file: Text<'a>,
    line: u64,
    time: Option<Text<'a>>,
    sender: Text<'a>,
    complete: Option<u64>,
    content: Text<'a>,
    choice: Option<Text<'a>>,
    fate: &'a str,
    counted_file: Option<Text<'a>>,
    counted_line: Option<u64>,
}

impl<'a> Row<'a> {
    pub fn new(poll: u64, record: &Record<'a>) -> Self {
        Self {
            poll,
            file: record.file.into(),
            line: record.line,
            time: record.time.map(Text::from),
            sender: Text(record.sender),
            complete: record.complete.map(u64::from),
            content: Text(record.content),
            choice: record.choice.map(Text::from),
            fate: record.fate.name(),
            counted_file: record.counted_instead.map(|(file, _)| file.into()),
            counted_line: record.counted_instead.map(|(_, line)| line),
        }
    }
}
