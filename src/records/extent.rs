//! Holds a workbook to the limits before calamine, which trusts the sizes that a file states, sees it.

use std::io::{self, BufRead, BufReader, Read, Seek};
use std::sync::Arc;

use memchr::{memchr, memmem, memrchr};
use quick_xml::events::Event;
use zip::ZipArchive;

use super::fault::{at, broken, too_large};
use crate::diagnostic::Diagnostic;

/// The most that a workbook may unpack to, and any part of it that is held in memory.
const UNPACKED: u64 = 8 << 30;
const HELD: u64 = 1 << 30;
/// The longest text or tag in a part.
const LONGEST: usize = 1 << 24;
/// The most cells, blank ones too, that the sheets of an xls or ods workbook may span together.
const CELLS: u64 = 20_000_000;

/// Unpacks every part once: only reading one to its end shows that its size and checksum are true.
pub(super) fn check_parts(file: &Arc<str>, zip: &mut ZipArchive<impl Read + Seek>) -> Result<(), Diagnostic> {
    let damaged = |cause: &dyn std::fmt::Display| broken(at(file, 1), "this workbook", cause);
    let mut unpacked = 0;
    for index in 0..zip.len() {
        let part = zip.by_index(index).map_err(|cause| damaged(&cause))?;
        let (name, size) = (String::from_utf8_lossy(part.name_raw()).to_lowercase(), part.size());
        if size > HELD && !name.contains("worksheets/") {
            return Err(too_large(
                at(file, 1),
                format!("a part of this workbook unpacks to more than {} GiB", HELD >> 30),
            ));
        }
        let is_picture = ["media/", "pictures/", "embeddings/"].iter().any(|folder| name.contains(folder));
        let (mut part, mut read, mut run) = (BufReader::with_capacity(1 << 16, part), 0, 0);
        while let bytes @ [_, ..] = part.fill_buf().map_err(|cause| damaged(&cause))? {
            run += memchr(b'<', bytes).unwrap_or(bytes.len());
            if run > LONGEST && !is_picture {
                return Err(too_large(
                    at(file, 1),
                    format!("a text in this workbook is longer than {} MiB", LONGEST >> 20),
                ));
            }
            if read + bytes.len() as u64 > size || (read == 0 && stated_strings(bytes) > Some(size)) {
                return Err(damaged(&"a part is not of the size that it states"));
            }
            let length = bytes.len();
            (read, run) = (read + length as u64, memrchr(b'<', bytes).map_or(run, |last| length - last));
            part.consume(length);
            // A zip with data descriptors states no total, so the limit is on what is really unpacked.
            unpacked += length as u64;
            if unpacked > UNPACKED {
                let message = format!("this workbook unpacks to more than {} GiB", UNPACKED >> 30);
                return Err(too_large(at(file, 1), message));
            }
        }
    }
    Ok(())
}

/// How many shared strings the beginning of a part announces, if it is the one that has them.
fn stated_strings(start: &[u8]) -> Option<u64> {
    let after = &start[memmem::find(start, b"uniqueCount")?..];
    let digits = after.split(|byte| b"\"'".contains(byte)).nth(1)?;
    str::from_utf8(digits).ok()?.parse().ok()
}

/// An ods workbook repeats rows, cells and spaces by a count, and each sheet is then held whole.
pub(super) fn check_ods(file: &Arc<str>, content: impl Read) -> Result<(), Diagnostic> {
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    // The rows and columns so far, those up to the last that are filled, and the cells of earlier sheets.
    let (mut rows, mut columns, mut filled, mut before) = (0_u64, 0_u64, (0_u64, 0_u64), 0_u64);
    loop {
        buffer.clear();
        let element =
            match xml.read_event_into(&mut buffer).map_err(|cause| broken(at(file, 1), "this workbook", cause))? {
                Event::Start(element) | Event::Empty(element) => element,
                Event::Eof => return Ok(()),
                _ => continue,
            };
        let attribute = |name: &str| element.try_get_attribute(name).ok().flatten();
        let count = |name| attribute(name).and_then(|count| count.value.parse::<u64>().ok()).unwrap_or(1);
        match element.name().into_inner() {
            "table:table" => (before, rows, filled) = (before + filled.0 * filled.1, 0, (0, 0)),
            "table:table-row" => (rows, columns) = (rows.saturating_add(count("table:number-rows-repeated")), 0),
            "table:table-cell" | "table:covered-table-cell" => {
                columns = columns.saturating_add(count("table:number-columns-repeated"));
                if element
                    .attributes()
                    .flatten()
                    .any(|any| any.key.into_inner().contains("value") || any.key.into_inner().ends_with("formula"))
                {
                    filled = (rows, filled.1.max(columns));
                }
            }
            "text:s" => before = before.saturating_add(count("text:c")),
            _ => {}
        }
        if filled.0.saturating_mul(filled.1).saturating_add(before) > CELLS {
            return Err(too_many_cells(file));
        }
    }
}

/// Each sheet of an xls workbook is held whole, from its first cell to its last.
pub(super) fn check_xls(file: &Arc<str>, bytes: impl Read + Seek) -> Result<(), Diagnostic> {
    const CELL_RECORDS: [u16; 8] = [0x0006, 0x00BD, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E];
    const DIMENSIONS: u16 = 0x0200;
    let damaged = |cause: io::Error| broken(at(file, 1), "this workbook", cause);
    let mut compound = cfb::CompoundFile::open(bytes).map_err(damaged)?;
    let Some(name) = ["Workbook", "Book"].into_iter().find(|name| compound.is_stream(name)) else {
        let fault =
            super::fault::no_table(at(file, 1), "this Office document is no workbook, or is one with a password");
        return Err(fault.with_help("save it as a workbook without a password"));
    };
    let mut records = Vec::new();
    compound.open_stream(name).and_then(|mut stream| stream.read_to_end(&mut records)).map_err(damaged)?;

    let word = |bytes: &[u8], at: usize| {
        bytes.get(at..).and_then(|rest| rest.first_chunk()).map_or(0, |word| u16::from_le_bytes(*word))
    };
    let (mut rest, mut rows, mut columns, mut before) = (&records[..], 0, 0, 0);
    while let Some((record, after)) = rest.split_at_checked(4 + usize::from(word(rest, 2))) {
        let number = |at: usize| u64::from(word(record, 4 + at));
        match word(record, 0) {
            DIMENSIONS if record.len() >= 4 + 12 => {
                (before, rows, columns) = (before + rows * columns, number(4) + (number(6) << 16), number(10));
            }
            DIMENSIONS => (before, rows, columns) = (before + rows * columns, number(2), number(6)),
            kind if CELL_RECORDS.contains(&kind) => {
                (rows, columns) = (rows.max(number(0) + 1), columns.max(number(2) + 1));
            }
            _ => {}
        }
        if before + rows * columns > CELLS {
            return Err(too_many_cells(file));
        }
        rest = after;
    }
    Ok(())
}

fn too_many_cells(file: &Arc<str>) -> Diagnostic {
    too_large(at(file, 1), format!("the sheets of this workbook span more than {CELLS} cells"))
        .with_help("delete cells that stand far from the table, or save the workbook as xlsx")
}
