//! Tells what a stream holds by its first bytes, and unwraps text to UTF-8.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::stream::{Stream, Unpacked};
use crate::app::error::ReadError;
use crate::diagnostic::{Code, Diagnostic, Spot};

/// At most this much of the first line is looked at, which is the same for a file and a slow pipe.
const FIRST_LINE_BYTES: usize = 512;

const GZIP: &[u8] = b"\x1F\x8B\x08";
const ZIP: [&[u8]; 4] = [b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08", b"PK00PK\x03\x04"];
const COMPOUND: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

/// Common binary files whose first line may have too few control characters to give them away. The last is Zstandard.
const BINARY: [&[u8]; 6] = [b"%PDF", b"\x89PNG", b"SQLite format 3\0", GZIP, b"BZh91AY&SY", b"\x28\xB5\x2F\xFD"];

/// What an input holds, once any gzip is taken off.
pub(crate) enum Content<'a> {
    /// UTF-8 without a byte-order mark.
    Text(Stream<'a>),
    Package(Package, Stream<'a>),
}

/// A file of several parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Package {
    /// An archive, or an xlsx or ods workbook.
    Zip,
    /// The container of xls workbooks.
    Compound,
}

impl<'a> Content<'a> {
    /// `encoding` is that of text without a byte-order mark. Strict input gets no unwrapping at all.
    pub fn of(mut stream: Stream<'a>, encoding: Option<&'static Encoding>, strict: bool) -> Result<Self, ReadError> {
        let mut head = first_line(&mut stream)?;
        if head.starts_with(GZIP) && !strict {
            stream = Stream::new(stream.name.clone(), Unpacked(MultiGzDecoder::new(stream), Code::BrokenGzip));
            head = first_line(&mut stream)?;
        }
        if ZIP.iter().any(|signature| head.starts_with(signature)) {
            return Ok(Self::Package(Package::Zip, stream));
        }
        if head.starts_with(COMPOUND) {
            return Ok(Self::Package(Package::Compound, stream));
        }

        let marked = Encoding::for_bom(&head).map(|(encoding, _)| encoding);
        let encoding = marked.or(encoding);
        let start = Spot::new(&stream.name, 1, &head[..head.len().min(8)], 0..8);
        if let Some((message, help)) = why_not_text(&head, encoding) {
            return Err(Code::BinaryFile.at(start).with_message(message).with_help(help).into());
        }
        if strict && marked.is_some() {
            let fault = Code::NotPlainText.at(start).with_message("this file begins with a byte-order mark");
            return Err(fault.with_help("save it as plain ASCII").into());
        }
        let Some(encoding) = encoding else { return Ok(Self::Text(stream)) };
        // UTF-8 passes through as it is, so that a broken byte keeps its place.
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(if encoding == UTF_8 { None } else { Some(encoding) }).utf8_passthru(true).strip_bom(true);
        Ok(Self::Text(Stream::new(stream.name.clone(), decoder.build(stream))))
    }

    /// The text, for a reader that takes nothing else.
    pub fn text(self) -> Result<Stream<'a>, Diagnostic> {
        match self {
            Self::Text(text) => Ok(text),
            Self::Package(_, stream) => Err(Code::BinaryFile
                .at(Spot::of_line(&stream.name, 1))
                .with_message("this is a workbook or zip archive")
                .with_help("save the sheet as CSV, or unpack the archive")),
        }
    }
}

fn first_line(stream: &mut Stream<'_>) -> Result<Vec<u8>, ReadError> {
    let head = stream.peek(FIRST_LINE_BYTES, |head| head.contains(&b'\n'))?;
    Ok(head.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default().to_vec())
}

/// A message and its help, if `head` does not begin a text in `encoding`.
fn why_not_text(head: &[u8], encoding: Option<&'static Encoding>) -> Option<(&'static str, &'static str)> {
    const UNMARKED: &str = "this is UTF-16 without a byte-order mark";
    // What follows a colon is a message's content, which may be anything.
    let field = head.iter().take_while(|&&byte| byte != b':');
    let controls = field.filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    match head {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Some(("this is UTF-32 text", "save it as UTF-8 text")),
        _ if encoding == Some(UTF_16LE) || encoding == Some(UTF_16BE) => None,
        [1..=255, 0, 1..=255, ..] => Some((UNMARKED, "pass --encoding utf-16le")),
        [0, 1..=255, 0, 1..=255, ..] => Some((UNMARKED, "pass --encoding utf-16be")),
        _ if controls > 3 || BINARY.iter().any(|signature| head.starts_with(signature)) => {
            Some(("this is not text", "check the file's name; unpack an archive, or export its table as CSV"))
        }
        _ => None,
    }
}
