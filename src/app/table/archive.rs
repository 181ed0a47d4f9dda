//! Finds every table of an input, in workbooks and in nested archives too, and sends it to a [`Sink`].

use std::io::{BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;

use memchr::memmem;
use zip::ZipArchive;
use zip::result::ZipError;

use super::chunks::Table;
use super::fault::TableFault;
use super::open::{Opened, Selection};
use super::sink::Sink;
use super::workbook::Workbook;
use super::{json_document, xml};
use crate::app::error::{Error, ReadError};
use crate::app::input::{Content, Package, Stream, Unpacked};
use crate::diagnostic::{Code, Spot, escape};

/// How deep archives may lie in each other, and how much one may unpack to.
const DEEPEST: usize = 3;
const UNPACKED: u64 = 64 << 30;

/// Decodes `opened`, which lies in `depth` archives.
pub(super) fn decode(opened: Opened<'_>, selection: Selection<'_>, depth: usize, sink: &Sink) -> Result<(), ReadError> {
    match opened.selected(selection) {
        Opened::Lines(reader) => sink.table(Table::of_text(*reader, selection.pattern)?),
        Opened::Json(text) => json_document::read(text, sink),
        Opened::Xml(text) => xml::read(text, sink),
        Opened::Package(package, mut bytes) => {
            let copy = BufReader::with_capacity(1 << 16, bytes.spool()?);
            let workbook = Workbook { file: &bytes.name, selection, sink };
            match package {
                Package::Compound => workbook.read_xls(copy),
                Package::Zip => zip(open_zip(&bytes.name, copy)?, &workbook, depth),
            }
        }
    }
}

/// Opens a zip, unless some of the file would be left out. The zip crate shows only one member of each name, and
/// only one of several archives.
fn open_zip<R: Read + Seek>(file: &Arc<str>, mut bytes: R) -> Result<ZipArchive<R>, ReadError> {
    let refuse = |fault: TableFault<'_>| ReadError::from(fault.at(Spot::of_line(file, 1)));
    let damaged = |cause| refuse(TableFault::Broken { what: "this workbook or archive", cause: &cause });
    let zip = ZipArchive::new(&mut bytes).map_err(damaged)?;
    if zip.has_duplicate_names() {
        return Err(refuse(TableFault::NameTwice));
    }
    let (offset, directory) = (zip.offset(), zip.central_directory_start());
    // No member follows the directory that lists the members, unless another archive does.
    let mut tail = Vec::new();
    bytes.seek(SeekFrom::Start(directory)).map_err(Error::Spool)?;
    (&mut bytes).take(1 << 26).read_to_end(&mut tail).map_err(Error::Spool)?;
    let end = memmem::find(&tail, b"PK\x05\x06").unwrap_or(tail.len());
    if offset > 0 || memmem::find(&tail[end..], b"PK\x03\x04").is_some() {
        return Err(refuse(TableFault::JoinedArchives));
    }
    ZipArchive::new(bytes).map_err(damaged)
}

fn zip(mut zip: ZipArchive<impl Read + Seek + Send>, workbook: &Workbook<'_>, depth: usize) -> Result<(), ReadError> {
    let Workbook { file, selection, sink } = *workbook;
    let refuse = |fault: TableFault<'_>| ReadError::from(fault.at(Spot::of_line(file, 1)));
    let damaged = |cause| match cause {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            refuse(TableFault::UnsupportedArchive)
        }
        cause => refuse(TableFault::Broken { what: "this workbook or archive", cause: &cause }),
    };
    if Workbook::is_document(&zip) {
        return workbook.read_zipped(zip);
    }
    let mut unpacked = 0_u64;
    for index in 0..zip.len() {
        let member = zip.by_index(index).map_err(damaged)?;
        // No more than the stated size is ever unpacked.
        let size = member.size();
        unpacked = unpacked.saturating_add(size);
        if depth == DEEPEST || unpacked > UNPACKED {
            let limits = format!("archives may lie {DEEPEST} deep, and unpack to {} GiB", UNPACKED >> 30);
            return Err(refuse(TableFault::TooLarge(limits)));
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
            Err(ReadError::Fault(why)) if matches!(why.code(), Code::BinaryFile | Code::EmptyInput) => {
                sink.no_table(why)?;
            }
            other => other?,
        }
    }
    Ok(())
}
