//! Holds a workbook to the limits before calamine sees it, since calamine trusts the sizes that a file states.

use std::io::{BufReader, Read, Seek};
use std::iter;

use calamine::Dimensions;
use memchr::{memchr, memmem, memrchr};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::fault;
use crate::diagnostic::{Code, Diagnostic, Spot};

const MAX_UNPACKED_BYTES: u64 = 8 << 30;
/// The largest part that may be held in memory.
const MAX_HELD_BYTES: u64 = 1 << 30;
/// The longest text or tag in a part.
const MAX_TEXT_BYTES: usize = 1 << 24;
/// The most cells, blank ones too, that the sheets of an xls or ods workbook may span together.
const MAX_CELLS: u64 = 20_000_000;
/// How many bytes calamine needs for each of those, while it has both its list of cells and its two grids.
const BYTES_PER_CELL: u64 = 112;

/// What each copy of a text takes beyond its bytes, since each is allocated by itself.
const BYTES_PER_TEXT: u64 = 48;

/// Why a workbook is not opened. The checks do not know its name, so its reader makes the diagnostic.
pub(super) enum Refusal {
    Damaged(String),
    TooLarge(String),
    TooManyCells,
    Password,
    NotWorkbook,
}

impl Refusal {
    pub fn at(self, spot: Spot) -> Diagnostic {
        match self {
            Self::Damaged(cause) => fault::damaged("this workbook", cause, spot),
            Self::TooLarge(message) => Code::TooLarge.at(spot).with_message(message),
            Self::TooManyCells => Code::TooLarge
                .at(spot)
                .with_message(format!("the sheets of this workbook span more than {MAX_CELLS} cells"))
                .with_help("delete cells that stand far from the table, or save the workbook as xlsx"),
            Self::Password => fault::no_table("this workbook has a password", spot)
                .with_help("open it in a spreadsheet, and save it without a password"),
            Self::NotWorkbook => fault::no_table("this Office document is no xlsx, xls or ods workbook", spot)
                .with_help("save its table as xlsx or CSV"),
        }
    }
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(cause: E) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// Unpacks every part once, since only reading one to its end shows that its size and checksum are true. Says whether
/// any part has merged cells, for which calamine would have to parse each sheet twice.
pub(super) fn check_parts(zip: &mut ZipArchive<impl Read + Seek>) -> Result<bool, Refusal> {
    const MERGED: &[u8] = b"mergeCell";
    let too_large = |what, limit: String| Err(Refusal::TooLarge(format!("{what} more than {limit}")));
    let (mut buffer, mut unpacked, mut has_merged_cells) = (Vec::new(), 0_u64, false);
    for index in 0..zip.len() {
        let mut part = zip.by_index(index)?;
        let (name, size) = (String::from_utf8_lossy(part.name_raw()).to_lowercase(), part.size());
        if size > MAX_HELD_BYTES && !name.contains("worksheets") {
            return too_large("a part of this workbook unpacks to", format!("{} GiB", MAX_HELD_BYTES >> 30));
        }
        let is_picture = ["media", "pictures", "embeddings"].iter().any(|folder| name.contains(folder));
        let (mut read, mut since_tag) = (0, 0);
        loop {
            // The end of the last piece stays, so that a word which is cut in two is still found.
            buffer.drain(..buffer.len().saturating_sub(MERGED.len()));
            let count = part.by_ref().take(1 << 16).read_to_end(&mut buffer)?;
            if count == 0 {
                break;
            }
            let piece = &buffer[buffer.len() - count..];
            if since_tag + memchr(b'<', piece).unwrap_or(count) > MAX_TEXT_BYTES && !is_picture {
                return too_large("a text in this workbook is", format!("{} MiB long", MAX_TEXT_BYTES >> 20));
            }
            since_tag = memrchr(b'<', piece).map_or(since_tag + count, |last| count - last);
            let strings = if read == 0 { stated_strings(piece).unwrap_or(0) } else { 0 };
            read += count as u64;
            if read > size || strings > size {
                return Err(Refusal::Damaged("a part is not of the size that it states".into()));
            }
            check_memory(strings * size_of::<String>() as u64)?;
            if unpacked + read > MAX_UNPACKED_BYTES {
                return too_large("this workbook unpacks to", format!("{} GiB", MAX_UNPACKED_BYTES >> 30));
            }
            has_merged_cells = has_merged_cells || memmem::find(&buffer, MERGED).is_some();
        }
        unpacked += read;
    }
    Ok(has_merged_cells)
}

/// How many shared strings the beginning of a part announces, if it is the one that has them.
fn stated_strings(start: &[u8]) -> Option<u64> {
    let after = &start[memmem::find(start, b"uniqueCount")?..];
    let digits = after.split(|byte| b"\"'".contains(byte)).nth(1)?;
    str::from_utf8(digits).ok()?.parse().ok()
}

/// An allocation that fails inside calamine aborts the program, so the same amount is asked for first.
fn check_memory(bytes: u64) -> Result<(), Refusal> {
    let mut probe = Vec::<u8>::new();
    let fits = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    // The compiler may remove an allocation that nothing uses.
    std::hint::black_box(&probe);
    let refusal = || format!("this workbook needs about {} MiB of memory, which is not available", bytes >> 20);
    if fits { Ok(()) } else { Err(Refusal::TooLarge(refusal())) }
}

/// How much of a workbook is held in memory at once.
#[derive(Default)]
struct Extent {
    /// The cells of the earlier sheets, and the last row and column of the present one.
    cells_before: u64,
    rows: u64,
    columns: u64,
    /// The bytes of text, with each repetition.
    text: u64,
}

impl Extent {
    fn cells(&self) -> u64 {
        self.rows.saturating_mul(self.columns).saturating_add(self.cells_before)
    }

    fn begin_sheet(&mut self) {
        *self = Self { cells_before: self.cells(), rows: 0, columns: 0, ..*self };
    }

    fn reach(&mut self, rows: u64, columns: u64) -> Result<(), Refusal> {
        self.rows = self.rows.max(rows);
        self.columns = self.columns.max(columns);
        if self.cells() > MAX_CELLS { Err(Refusal::TooManyCells) } else { Ok(()) }
    }

    fn check(&self) -> Result<(), Refusal> {
        if self.text > MAX_HELD_BYTES {
            return Err(Refusal::TooLarge(format!(
                "this workbook holds more than {} GiB of text",
                MAX_HELD_BYTES >> 30
            )));
        }
        check_memory(self.cells() * BYTES_PER_CELL + 2 * self.text)
    }
}

/// An ods workbook repeats rows, cells and spaces by a count, and each sheet is then held whole. Gives the merged
/// cells of each sheet, which calamine does not read.
pub(super) fn check_ods(content: impl Read) -> Result<Vec<Vec<Dimensions>>, Refusal> {
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    let (mut extent, mut merged) = (Extent::default(), Vec::<Vec<Dimensions>>::new());
    // The rows and columns of the present row and cell, from 0. A repeated one stands for several.
    let (mut rows, mut columns) = (0..0_u64, 0..0_u64);
    let count = |element: &BytesStart<'_>, name: &str| {
        element.try_get_attribute(name).ok().flatten().and_then(|count| count.value.parse::<u64>().ok()).unwrap_or(1)
    };
    loop {
        buffer.clear();
        let text = match xml.read_event_into(&mut buffer)? {
            Event::Eof => return extent.check().map(|()| merged),
            Event::Text(text) => text.len() as u64,
            Event::Start(element) | Event::Empty(element) => match element.name().into_inner() {
                "table:table" => {
                    extent.begin_sheet();
                    merged.push(Vec::new());
                    rows = 0..0;
                    0
                }
                "table:table-row" => {
                    rows = rows.end..rows.end.saturating_add(count(&element, "table:number-rows-repeated"));
                    columns = 0..0;
                    0
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    columns = columns.end..columns.end.saturating_add(count(&element, "table:number-columns-repeated"));
                    let is_content = |key: &str| key.contains("value") || key.ends_with("formula");
                    let content = element.attributes().flatten().filter(|any| is_content(any.key.into_inner()));
                    let Some(length) = content.map(|any| any.value.len() as u64).reduce(|sum, next| sum + next) else {
                        continue;
                    };
                    extent.reach(rows.end, columns.end)?;
                    let narrow = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
                    if let (Some(merged), span @ 2..) =
                        (merged.last_mut(), count(&element, "table:number-rows-spanned"))
                    {
                        let (first, last) = (narrow(rows.start), narrow(rows.start.saturating_add(span - 1)));
                        let column = |column| Dimensions::new((first, narrow(column)), (last, narrow(column)));
                        merged.extend(columns.clone().map(column));
                    }
                    length + BYTES_PER_TEXT
                }
                "text:s" => count(&element, "text:c"),
                _ => 0,
            },
            _ => 0,
        };
        let copies = (rows.end - rows.start).saturating_mul(columns.end - columns.start).max(1);
        extent.text = extent.text.saturating_add(text.saturating_mul(copies));
    }
}

/// The types of the records of an xls workbook that matter here, from Microsoft's MS-XLS.
mod record {
    pub const BEGIN: u16 = 0x0809;
    pub const END: u16 = 0x000A;
    pub const PASSWORD: u16 = 0x002F;
    pub const SHEET: u16 = 0x0085;
    pub const DIMENSIONS: u16 = 0x0200;
    /// A run of numbers in one row, which ends with its last column.
    pub const NUMBERS: u16 = 0x00BD;
    pub const CELLS: [u16; 7] = [0x0006, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E];
}

/// Each sheet of an xls workbook is held whole, from its first cell to its last. Says whether the workbook is BIFF8,
/// whose strings are Unicode whatever code page it declares.
pub(super) fn check_xls(bytes: impl Read + Seek) -> Result<bool, Refusal> {
    let mut compound = cfb::CompoundFile::open(bytes)?;
    let Some(name) = ["Workbook", "Book"].into_iter().find(|name| compound.is_stream(name)) else {
        // An xlsx with a password is stored in this kind of container.
        return Err(if compound.is_stream("EncryptedPackage") { Refusal::Password } else { Refusal::NotWorkbook });
    };
    let mut stream = Vec::new();
    compound.open_stream(name)?.read_to_end(&mut stream)?;

    let mut extent = Extent::default();
    for (kind, data) in records(&stream).take_while(|&(kind, _)| kind != record::END) {
        if kind == record::PASSWORD {
            return Err(Refusal::Password);
        }
        if kind == record::SHEET {
            let start = usize::try_from(u32_at(data, 0)).unwrap_or(usize::MAX);
            check_xls_sheet(stream.get(start..).unwrap_or_default(), &mut extent)?;
        }
    }
    extent.check()?;
    Ok(records(&stream).next().is_some_and(|(kind, data)| kind == record::BEGIN && u16_at(data, 0) == 0x0600))
}

fn check_xls_sheet(stream: &[u8], extent: &mut Extent) -> Result<(), Refusal> {
    extent.begin_sheet();
    // A chart in the sheet has a beginning and an end of its own.
    let mut depth = 0;
    for (kind, data) in records(stream) {
        match kind {
            0 => return Err(Refusal::Damaged("a part of a sheet holds only zero bytes".into())),
            record::BEGIN => depth += 1,
            record::END if depth <= 1 => break,
            record::END => depth -= 1,
            _ if depth > 1 => {}
            record::DIMENSIONS => {
                let (first_row, rows, columns) = match data.len() {
                    ..12 => (u16_at(data, 0), u16_at(data, 2), u16_at(data, 6)),
                    _ => (u32_at(data, 0), u32_at(data, 4), u16_at(data, 10)),
                };
                if rows > 0 && columns > 0 && first_row > rows {
                    return Err(Refusal::Damaged("a sheet ends before its first row".into()));
                }
                extent.reach(rows, columns)?;
            }
            record::NUMBERS => extent.reach(u16_at(data, 0) + 1, u16_at(data, 2) + data.len() as u64 / 6)?,
            _ if record::CELLS.contains(&kind) => extent.reach(u16_at(data, 0) + 1, u16_at(data, 2) + 1)?,
            _ => {}
        }
    }
    Ok(())
}

/// The type and data of each record.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    iter::from_fn(move || {
        let (&[kind_low, kind_high, low, high], rest) = stream.split_first_chunk()?;
        let (data, rest) = rest.split_at_checked(u16::from_le_bytes([low, high]).into())?;
        stream = rest;
        Some((u16::from_le_bytes([kind_low, kind_high]), data))
    })
}

fn u16_at(data: &[u8], at: usize) -> u64 {
    data.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |word| u16::from_le_bytes(*word).into())
}

fn u32_at(data: &[u8], at: usize) -> u64 {
    u16_at(data, at) + (u16_at(data, at + 2) << 16)
}
