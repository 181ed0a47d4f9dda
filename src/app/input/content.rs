//! Tells what a stream holds by its first bytes, and unwraps text to UTF-8.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use infer::MatcherType;

use super::stream::{Stream, Unpacked};
use crate::app::error::ReadError;
use crate::diagnostic::{Code, Diagnostic, Spot};

/// The head is the first line, up to this many bytes: the same for a file and a slow pipe.
const HEAD: usize = 512;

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
        if infer::archive::is_gz(&head) && !strict {
            stream = Stream::new(stream.name.clone(), Unpacked(MultiGzDecoder::new(stream), Code::BrokenGzip));
            head = first_line(&mut stream)?;
        }
        if infer::archive::is_zip(&head) {
            return Ok(Self::Package(Package::Zip, stream));
        }
        if infer::archive::is_msi(&head) {
            return Ok(Self::Package(Package::Compound, stream));
        }

        let marked = Encoding::for_bom(&head).map(|(encoding, _)| encoding);
        let encoding = marked.or(encoding);
        let start = Spot::new(&stream.name, 1, &head[..head.len().min(8)], 0..8);
        if let Some((what, help)) = not_text(&head, encoding) {
            return Err(Code::BinaryFile.at(start).with_message(format!("this is {what}")).with_help(help).into());
        }
        if strict && marked.is_some() {
            let fault = Code::NotPlainText.at(start).with_message("this file begins with a byte-order mark");
            return Err(fault.with_help("save it as plain ASCII, or drop --strict").into());
        }
        // UTF-8 passes through as it is, so that a broken byte keeps its place.
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder
            .encoding(encoding.filter(|&encoding| encoding != encoding_rs::UTF_8))
            .utf8_passthru(true)
            .strip_bom(true);
        Ok(Self::Text(if encoding.is_some() {
            Stream::new(stream.name.clone(), decoder.build(stream))
        } else {
            stream
        }))
    }

    /// The text, for a reader that takes nothing else.
    pub fn text(self) -> Result<Stream<'a>, Diagnostic> {
        let (stream, what, help) = match self {
            Self::Text(text) => return Ok(text),
            Self::Package(Package::Zip, stream) => {
                (stream, "a workbook or zip archive", "save the sheet as CSV, or unpack the archive")
            }
            Self::Package(Package::Compound, stream) => {
                (stream, "an Excel workbook or other Office document", "save the sheet as CSV")
            }
        };
        let fault = Code::BinaryFile.at(Spot::new(&stream.name, 1, b"", 0..0));
        Err(fault.with_message(format!("this is {what}")).with_help(help))
    }
}

fn first_line(stream: &mut Stream<'_>) -> Result<Vec<u8>, ReadError> {
    let head = stream.peek(HEAD, |head| head.contains(&b'\n'))?;
    Ok(head.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default().to_vec())
}

/// What `head` begins, if it is not text, and what to do about it.
fn not_text(head: &[u8], encoding: Option<&'static Encoding>) -> Option<(String, &'static str)> {
    // What follows a colon is a message's content, which may be anything.
    let field = head.iter().take_while(|&&byte| byte != b':');
    let controls = field.filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    // Some signatures are plain letters, which a header could begin with.
    let is_odd =
        controls > 0 || head.starts_with(b"%") || head.first().is_some_and(|first| (0x80..0xC0).contains(first));
    let (what, help) = match (head, infer::get(head)) {
        ([0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..], _) => ("UTF-32 text", "save it as UTF-8 text"),
        _ if encoding == Some(UTF_16LE) || encoding == Some(UTF_16BE) => return None,
        (_, Some(kind)) if is_odd && kind.matcher_type() != MatcherType::Text => {
            let what = format!("not text, but a file of type {} ({})", kind.extension(), kind.mime_type());
            return Some((what, "check the file's name; unpack an archive, or export its table as CSV"));
        }
        ([1..=255, 0, 1..=255, ..], _) => ("UTF-16 without a byte-order mark", "pass --encoding utf-16le"),
        ([0, 1..=255, 0, 1..=255, ..], _) => ("UTF-16 without a byte-order mark", "pass --encoding utf-16be"),
        _ if controls > 3 => ("a binary file", "check the file's name"),
        _ => return None,
    };
    Some((what.to_owned(), help))
}
