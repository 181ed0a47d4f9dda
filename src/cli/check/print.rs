//! One number as text or CSV.

use std::io::{self, Write};

use serde::Serialize;
use tallygram::phone::Number;

use super::record::Record;
use crate::cli::report::csv::{self, Text};
use crate::cli::report::text::{inert, is_printable_ascii};

pub fn text(out: &mut Vec<u8>, written: &[u8], number: &Number) -> io::Result<()> {
    if is_printable_ascii(written) {
        out.write_all(written)?;
    } else {
        out.write_all(inert(&String::from_utf8_lossy(written)).as_bytes())?;
    }
    out.push(b'\t');
    out.write_all(itoa::Buffer::new().format(u64::from(number.complete())).as_bytes())?;
    out.write_all(b"\n")
}

#[derive(Default, Serialize)]
pub struct Row<'a> {
    input: Text<'a>,
    valid: bool,
    complete: Option<&'a str>,
    e164: Option<Text<'a>>,
    country: Option<&'a str>,
    area: Option<&'a str>,
    local: Option<&'a str>,
    filled: String,
    error_code: Option<&'a str>,
    error_message: Option<Text<'a>>,
    error_column: Option<usize>,
    error_help: Option<Text<'a>>,
    possible: bool,
    region: Option<&'a str>,
}

pub fn csv(out: &mut Vec<u8>, record: &Record<'_>) -> io::Result<()> {
    let error = record.error.as_ref();
    let row = Row {
        input: Text::from(&*record.input),
        valid: record.valid,
        complete: record.complete.as_deref(),
        e164: record.e164.as_deref().map(Text::from),
        country: record.country.as_deref(),
        area: record.area.as_deref(),
        local: record.local.as_deref(),
        filled: record.filled.join(" "),
        error_code: error.map(|error| error.code),
        error_message: error.map(|error| error.message.into()),
        error_column: error.map(|error| error.column),
        error_help: error.and_then(|error| error.help).map(Text::from),
        possible: record.possible,
        region: record.region,
    };
    csv::write(out, false, [row])
}
