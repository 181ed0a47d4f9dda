//! Finds every table of an input, in workbooks and in nested archives too, and sends it to a [`Sink`].

use std::io::{BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;

use memchr::memmem;
use zip::ZipArchive;
use zip::result::ZipError;

use super::chunks::Table;
use super::fault;
use super::open::{Opened, Selection};
use super::sink::{Event, Sink};
use super::workbook::Workbook;
use super::{json_document, xml};
use crate::app::error::{Error, ReadError};
use crate::app::input::{Content, Package, Stream, Unpacked};
use crate::diagnostic::{Code, Spot, escape};

const MAX_DEPTH: usize = 3;
const MAX_UNPACKED_BYTES: u64 = 64 << 30;

/// Decodes `opened`, which lies in `depth` archives.
pub(super) fn decode(opened: Opened<'_>, selection: Selection<'_>, depth: usize, sink: &Sink) -> Result<(), ReadError> {
    match opened.selected(selection) {
        Opened::Lines(reader) => sink.send_table(Table::of_text(*reader, selection.pattern)?),
        Opened::Json(text) => json_document::read(text, sink),
        Opened::Xml(text) => xml::read(text, sink),
        Opened::Package(package, mut bytes) => {
            let copy = BufReader::with_capacity(1 << 16, bytes.spool()?);
            let workbook = Workbook { file: &bytes.name, selection, sink };
            if package == Package::Compound {
                return workbook.read_xls(copy);
            }
            let zip = open_zip(&bytes.name, copy)?;
            if Workbook::is_document(&zip) {
                workbook.read_zipped(zip)
            } else {
                decode_members(zip, &bytes.name, selection, depth, sink)
            }
        }
    }
}

/// Opens a zip, unless some of the file would be left out. The zip crate shows only one member of each name, and
/// only one of several archives.
fn open_zip<R: Read + Seek>(file: &Arc<str>, mut bytes: R) -> Result<ZipArchive<R>, ReadError> {
    let broken = |message: &str| Code::BrokenFile.at(Spot::of_line(file, 1)).with_message(message);
    let damaged = |cause| fault::damaged("this workbook or archive", cause, Spot::of_line(file, 1));
    let zip = ZipArchive::new(&mut bytes).map_err(damaged)?;
    if zip.has_duplicate_names() {
        let fault = broken("this archive has two members of the same name").with_note("only one of them could be read");
        return Err(fault.with_help("unpack it with a program that keeps both, and name the files").into());
    }
    let (offset, directory) = (zip.offset(), zip.central_directory_start());
    // The directory ends an archive, so a member's signature after it belongs to another archive.
    let mut tail = Vec::new();
    bytes.seek(SeekFrom::Start(directory)).map_err(Error::Spool)?;
    (&mut bytes).take(1 << 26).read_to_end(&mut tail).map_err(Error::Spool)?;
    let end = memmem::find(&tail, b"PK\x05\x06").unwrap_or(tail.len());
    if offset > 0 || memmem::find(&tail[end..], b"PK\x03\x04").is_some() {
        let fault = broken("this file holds more than one archive, or other bytes before its archive")
            .with_note("only one archive could be read")
            .with_help("name each archive as a file of its own, and do not join them");
        return Err(fault.into());
    }
    Ok(ZipArchive::new(bytes).map_err(damaged)?)
}

fn decode_members(
    mut zip: ZipArchive<impl Read + Seek + Send>,
    file: &Arc<str>,
    selection: Selection<'_>,
    depth: usize,
    sink: &Sink,
) -> Result<(), ReadError> {
    let damaged = |cause| match cause {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => Code::BrokenFile
            .at(Spot::of_line(file, 1))
            .with_message("this archive has a password, or a compression other than deflate")
            .with_help("unpack it first"),
        cause => fault::damaged("this workbook or archive", cause, Spot::of_line(file, 1)),
    };
    let mut unpacked = 0_u64;
    for index in 0..zip.len() {
        let member = zip.by_index(index).map_err(damaged)?;
        // No more than the stated size is ever unpacked.
        let size = member.size();
        unpacked = unpacked.saturating_add(size);
        if depth == MAX_DEPTH || unpacked > MAX_UNPACKED_BYTES {
            let limits = format!("archives may lie {MAX_DEPTH} deep, and unpack to {} GiB", MAX_UNPACKED_BYTES >> 30);
            return Err(Code::TooLarge.at(Spot::of_line(file, 1)).with_message(limits).into());
        }
        let path = member.name().map_err(damaged)?.into_owned();
        // macOS puts a file of its own beside each one.
        if member.is_dir() || path.starts_with("__MACOSX/") || path.ends_with(".DS_Store") {
            continue;
        }
        let name = format!("{file}#{}", escape(path.as_bytes())).into();
        let bytes = Stream::new(name, Unpacked(member, Code::BrokenFile).take(size + 1));
        let decoded = Content::of(bytes, selection.encoding, false)
            .and_then(|content| decode(Opened::of(content, None)?, selection, depth + 1, sink));
        match decoded {
            Err(ReadError::Fault(why))
                if matches!(why.code(), Code::BinaryFile | Code::EmptyInput | Code::BrokenFile | Code::BrokenGzip) =>
            {
                sink.send(Event::NoTable(why))?;
            }
            other => other?,
        }
    }
    Ok(())
}
