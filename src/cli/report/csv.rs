//! CSV in which no user's text can run as a spreadsheet's formula. A struct's fields are the columns.

use std::io::{self, Write};

use csv::{QuoteStyle, Writer, WriterBuilder};
use serde::{Serialize, Serializer};

/// A cell of a user's text, guarded and quoted. All other cells are of our making, and need neither.
#[derive(Clone, Copy, Debug, Default)]
pub struct Text<'a>(pub &'a [u8]);

impl<'a> From<&'a str> for Text<'a> {
    fn from(text: &'a str) -> Self {
        Self(text.as_bytes())
    }
}

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Nearly every cell is plain, or a plus and digits. The general way took a tenth of an audit's time.
        let is_plain =
            |text: &[u8]| text.iter().fold(true, |all, byte| all & matches!(byte, b' ' | b'-'..=b':' | b'A'..=b'z'));
        let mut guarded = [b'\''; 24];
        match self.0 {
            [b'+', digits @ ..] if digits.len() < 22 && is_plain(digits) => {
                guarded[1..=self.0.len()].copy_from_slice(self.0);
                return serializer.serialize_bytes(&guarded[..=self.0.len()]);
            }
            [first, ..] if *first != b'-' && is_plain(self.0) => return serializer.serialize_bytes(self.0),
            _ => {}
        }
        let text = String::from_utf8_lossy(self.0);
        let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
        // A spreadsheet in another locale splits at a semicolon or tab, and could find a formula after it.
        if text.contains([',', '"', '\n', '\r', ';', '\t']) {
            serializer.serialize_str(&["\"", guard, &text.replace('"', "\"\""), "\""].concat())
        } else if guard.is_empty() {
            serializer.serialize_str(&text)
        } else {
            serializer.serialize_str(&[guard, &text].concat())
        }
    }
}

/// A writer of rows without a header.
pub fn writer<W: Write>(out: W) -> Writer<W> {
    WriterBuilder::new().has_headers(false).quote_style(QuoteStyle::Never).from_writer(out)
}

/// The line that names the fields of `R`.
pub fn header<R: Serialize + Default>() -> io::Result<Vec<u8>> {
    let mut lines = Vec::new();
    Writer::from_writer(&mut lines).serialize(R::default())?;
    Ok(lines.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default().to_vec())
}

/// Writes `rows`, after their header if they are the `first`, and even if there are none.
pub fn write<R: Serialize + Default>(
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
