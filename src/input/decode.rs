//! Recognises what a source holds by its first bytes, and unwraps it to UTF-8.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::Source;
use crate::Error;
use crate::diagnostic::{Code, Diagnostic, Spot};
use crate::error::Halt;

pub(super) type Bytes<'a> = Box<dyn Read + Send + 'a>;

const GZIP: &[u8] = b"\x1F\x8B";
const AS_CSV: &str = "save the sheet as CSV";
const UNPACK: &str = "unpack it first";
const AS_UTF8: &str = "save it as UTF-8 text";

/// Offset, magic bytes, what they mean, and what to do.
const MAGIC: &[(usize, &[u8], &str, &str)] = &[
    (0, b"PK\x03\x04", "a workbook or zip archive", "save the sheet as CSV, or unpack the archive"),
    (0, b"\xD0\xCF\x11\xE0", "an Excel workbook or other Office document", AS_CSV),
    (0, b"SQLite format 3\0", "an SQLite database", "export the table as CSV"),
    (0, GZIP, "a gzip archive", UNPACK),
    (0, b"\xFD7zXZ\0", "an xz archive", UNPACK),
    (0, b"\x28\xB5\x2F\xFD", "a zstd archive", UNPACK),
    (0, b"7z\xBC\xAF", "a 7-Zip archive", UNPACK),
    (0, b"Rar!\x1A", "a RAR archive", UNPACK),
    (4, b"1AY&SY", "a bzip2 archive", UNPACK),
    (257, b"ustar\0", "a tar archive", UNPACK),
    (257, b"ustar  \0", "a tar archive", UNPACK),
    (0, b"%PDF-", "a PDF document", AS_UTF8),
    (0, b"\x89PNG", "a PNG image", AS_UTF8),
    (0, b"\xFF\xD8\xFF", "a JPEG image", AS_UTF8),
    (0, b"\x7FELF", "a program", "check the file's name"),
    (0, b"\xFF\xFE\0\0", "UTF-32 text", AS_UTF8),
    (0, b"\0\0\xFE\xFF", "UTF-32 text", AS_UTF8),
];

/// The text of `source` in UTF-8. Strict input gets no unwrapping at all.
pub(super) fn decode(source: Source<'_>, strict: bool) -> Result<Bytes<'_>, Halt> {
    let Source { name, mut bytes, encoding } = source;
    let mut head = read_head(&mut bytes).map_err(|error| failure(&name, 1, error))?;
    if head.starts_with(GZIP) && !strict {
        bytes = Box::new(Gzip(MultiGzDecoder::new(Marked(Cursor::new(head).chain(bytes)))));
        head = read_head(&mut bytes).map_err(|error| failure(&name, 1, error))?;
    }

    let bom = Encoding::for_bom(&head);
    let encoding = bom.map(|(encoding, _)| encoding).or(encoding).unwrap_or(UTF_8);
    let start = || Spot::new(&name, 1, &head[..head.len().min(8)], 0..8);
    if let Some((what, help)) = not_text(&head, [UTF_16LE, UTF_16BE].contains(&encoding)) {
        return Err(Diagnostic::new(Code::BinaryFile, start()).saying(format!("this is {what}")).advising(help).into());
    }
    if strict && bom.is_some() {
        let fault = Diagnostic::new(Code::NotPlainText, start()).saying("this file begins with a byte-order mark");
        return Err(fault.advising("save it as plain ASCII, or drop --strict").into());
    }

    head.drain(..bom.map_or(0, |(_, length)| length));
    let bytes = Cursor::new(head).chain(bytes);
    Ok(if encoding == UTF_8 {
        Box::new(bytes)
    } else {
        Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_sniffing(false).build(bytes))
    })
}

/// The first bytes: 512 of a file, but of a pipe only what has come once a line is whole.
fn read_head(bytes: &mut Bytes<'_>) -> io::Result<Vec<u8>> {
    let mut head = vec![0; 512];
    let mut filled = 0;
    while filled < head.len() && !head[..filled].contains(&b'\n') {
        match read_some(bytes, &mut head[filled..])? {
            0 => {
                // A terminal would wait for a second Ctrl-D.
                *bytes = Box::new(io::empty());
                break;
            }
            count => filled += count,
        }
    }
    head.truncate(filled);
    Ok(head)
}

pub(super) fn read_some(bytes: &mut Bytes<'_>, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match bytes.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// What `head` begins, if it is not text, and what to do about it.
fn not_text(head: &[u8], utf16: bool) -> Option<(&'static str, &'static str)> {
    let known = MAGIC.iter().find(|(at, magic, ..)| head.get(*at..).is_some_and(|rest| rest.starts_with(magic)));
    if let Some(&(_, _, what, help)) = known {
        return Some((what, help));
    }
    match head {
        _ if utf16 => None,
        [1..=255, 0, 1..=255, 0, ..] => Some(("UTF-16 without a byte-order mark", "pass --encoding utf-16le")),
        [0, 1..=255, 0, 1..=255, ..] => Some(("UTF-16 without a byte-order mark", "pass --encoding utf-16be")),
        _ => {
            // What follows a colon is a message's content, which may be anything.
            let mut controls = head.split(|byte| b"\r\n".contains(byte)).map(|line| {
                let field = line.iter().take_while(|&&byte| byte != b':');
                field.filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count()
            });
            let is_binary =
                controls.next().is_some_and(|in_first_line| in_first_line > 3) || controls.sum::<usize>() > 8;
            is_binary.then_some(("a binary file", "check the file's name"))
        }
    }
}

/// A read that failed on `line`: damaged gzip data is invalid input, the rest is the system's fault.
pub(super) fn failure(name: &Arc<str>, line: u64, error: io::Error) -> Halt {
    match error.downcast::<Origin>() {
        Ok(Origin::Gzip(cause)) => {
            Diagnostic::new(Code::BrokenGzip, Spot::new(name, line, b"", 0..0)).noting(cause.to_string()).into()
        }
        Ok(Origin::System(error)) | Err(error) => Error::Read(name.to_string(), error).into(),
    }
}

/// Which layer an error comes from; the decompressor reports both kinds alike.
#[derive(Debug)]
enum Origin {
    System(io::Error),
    Gzip(io::Error),
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Self::System(error) | Self::Gzip(error)) = self;
        error.fmt(f)
    }
}

impl std::error::Error for Origin {}

struct Marked<R>(R);

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| io::Error::new(error.kind(), Origin::System(error)))
    }
}

struct Gzip<R>(MultiGzDecoder<Marked<R>>);

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| io::Error::new(error.kind(), error.downcast().unwrap_or_else(Origin::Gzip)))
    }
}
