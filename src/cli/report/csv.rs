//! CSV in which no user's text can run as a spreadsheet's formula. A struct's fields are the columns.

use std::io::{self, Write};

use csv::{QuoteStyle, Writer, WriterBuilder};
use serde::{Serialize, Serializer};

/// A cell of a user's text, guarded and quoted. The program's own cells need neither.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Text<'a>(pub &'a [u8]);

impl<'a> From<&'a str> for Text<'a> {
    fn from(text: &'a str) -> Self {
        Self(text.as_bytes())
    }
}

impl Text<'_> {
    /// Appends the cell to a row.
    #[inline]
    pub fn write_to(self, row: &mut Vec<u8>) {
        match self.0 {
            [b'+', digits @ ..] if is_plain(digits) => row.push(b'\''),
            _ if self.needs_no_escape() => {}
            _ => return row.extend_from_slice(self.escaped().as_bytes()),
        }
        row.extend_from_slice(self.0);
    }

    fn needs_no_escape(self) -> bool {
        !self.0.starts_with(b"-") && is_plain(self.0)
    }

    fn escaped(self) -> String {
        let text = String::from_utf8_lossy(self.0);
        let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
        // A spreadsheet in another locale splits at a semicolon or tab, and could find a formula after it.
        if text.contains([',', '"', '\n', '\r', ';', '\t']) {
            ["\"", guard, &text.replace('"', "\"\""), "\""].concat()
        } else {
            [guard, &text].concat()
        }
    }
}

/// Whether a text needs no quotes. That holds for nearly every cell, and escaping them all takes a tenth of an audit's time.
fn is_plain(text: &[u8]) -> bool {
    const IS_PLAIN: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 0x80_u8 {
            table[byte as usize] = matches!(byte, b' ' | b'-'..=b':' | b'A'..=b'z');
            byte += 1;
        }
        table
    };
    text.iter().fold(true, |all, &byte| all & IS_PLAIN[usize::from(byte)])
}

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.needs_no_escape() {
            serializer.serialize_bytes(self.0)
        } else {
            serializer.serialize_str(&self.escaped())
        }
    }
}

/// A writer of rows without a header.
pub(crate) fn writer<W: Write>(out: W) -> Writer<W> {
    WriterBuilder::new().has_headers(false).quote_style(QuoteStyle::Never).from_writer(out)
}

/// The line that names the fields of `R`.
pub(crate) fn header<R: Serialize + Default>() -> io::Result<Vec<u8>> {
    let mut lines = Vec::new();
    Writer::from_writer(&mut lines).serialize(R::default())?;
    Ok(lines.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default().to_vec())
}

/// Writes `rows`, after their header if they are the `first`, and even if there are none.
pub(crate) fn write<R: Serialize + Default>(
    mut out: impl Write,
    first: bool,
    rows: impl IntoIterator<Item = R>,
) -> io::Result<()> {
    if first {
        out.write_all(&header::<R>()?)?;
    }
    let mut writer = writer(out);
    // The conversion that csv offers would hide a closed pipe.
    rows.into_iter().try_for_each(|row| writer.serialize(row)).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    })?;
    writer.flush()
}
