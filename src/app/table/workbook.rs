//! The sheets of xlsx, xls and ods workbooks, through calamine. Cells keep their types.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{Read, Seek, Write};
use std::iter;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use calamine::{Data, DataRef, Dimensions, Ods, Range, Reader, Xls, XlsOptions, Xlsx, XlsxError};
use jiff::civil::{self, DateTime, Time};
use jiff::{SignedDuration, Unit};
use memchr::memmem;
use zip::ZipArchive;

use super::chunks::Table;
use super::fault::TableFault;
use super::limits::{self, Refusal};
use super::open::Selection;
use super::row::{Cell, Grid, Value};
use super::rows::Dialect;
use super::sink::{Event, Sink};
use crate::app::error::{Error, ReadError};
use crate::app::input::LIMIT;
use crate::diagnostic::{Diagnostic, Spot, escape};

/// A sheet's last column, and the most cells that its rows may have with the blank ones between them.
const COLUMNS: u32 = 1 << 14;
const MOST_CELLS: usize = 1 << 28;

/// The days from which workbooks count: most from the first, and those of old Macs from the second.
const EPOCH: DateTime = civil::datetime(1899, 12, 30, 0, 0, 0, 0);
const EPOCH_1904: DateTime = civil::datetime(1904, 1, 1, 0, 0, 0, 0);

/// A cell's row and column, from 0, and what it holds.
type Placed<'a> = ((u32, u32), DataRef<'a>);

/// A workbook that is about to be read, and where its sheets go.
#[derive(Clone, Copy)]
pub(super) struct Workbook<'a> {
    pub file: &'a Arc<str>,
    pub selection: Selection<'a>,
    pub sink: &'a Sink,
}

/// A sheet that is wanted.
struct Sheet {
    /// Its index and its name in the workbook.
    index: usize,
    title: String,
    /// `file#title`.
    name: Arc<str>,
}

impl Workbook<'_> {
    /// Whether a zip is one document of an office suite, and not an archive of files.
    pub fn is_document(zip: &ZipArchive<impl Read + Seek>) -> bool {
        let has = |path| find_part(zip, path).is_some();
        has("xl/workbook.xml")
            || has("[content_types].xml")
            || (has("mimetype") && (has("content.xml") || has("meta-inf/manifest.xml")))
    }

    /// Reads an xlsx or ods workbook. Any other document is no table.
    pub fn read_zipped(&self, mut zip: ZipArchive<impl Read + Seek>) -> Result<(), ReadError> {
        let has_merged_cells = limits::check_parts(&mut zip).map_err(|refusal| self.refuse(&refusal))?;
        let main_types = ["spreadsheetml.sheet.main", "spreadsheetml.template.main", "sheet.macroEnabled.main"];
        if find_part(&zip, "xl/workbook.xml").is_some()
            || main_types.iter().any(|main| part_holds(&mut zip, "[content_types].xml", main))
        {
            self.read_xlsx(zip.into_inner(), has_merged_cells)
        } else if part_holds(&mut zip, "meta-inf/manifest.xml", "encryption-data") {
            Err(self.refuse(&Refusal::Password))
        } else if part_holds(&mut zip, "mimetype", "spreadsheet") {
            self.read_ods(zip)
        } else {
            self.sink.no_table(TableFault::NotWorkbook.at(Spot::of_line(self.file, 1)))
        }
    }

    /// Only this kind can be read cell by cell.
    fn read_xlsx(&self, mut bytes: impl Read + Seek, has_merged_cells: bool) -> Result<(), ReadError> {
        bytes.rewind().map_err(Error::Spool)?;
        let mut book = guarded(self.file, || Xlsx::new(bytes))?;
        let epoch = if book.has_1904_epoch() { EPOCH_1904 } else { EPOCH };
        for Sheet { title, name, .. } in self.sheets(&book)? {
            let merged =
                if has_merged_cells { guarded(&name, || book.merge_cells_by_sheet_name(&title))? } else { Vec::new() };
            let mut reader = guarded(&name, || book.worksheet_cells_reader(&title))?;
            let (mut unsaved, mut line) = (None, 1);
            let mut next_cell = || {
                let mut error_value = None;
                let next = || match reader.next_cell_with_formula_metadata() {
                    Ok(cell) => Ok(cell.map(|cell| (cell.pos, cell.formula.is_some(), cell.value))),
                    Err(XlsxError::CellError(value)) => {
                        error_value = Some(value);
                        Ok(None)
                    }
                    Err(other) => Err(Box::new(other)),
                };
                let Some(((row, column), has_formula, value)) = guarded(&name, next)? else {
                    let unknown = |value: String| TableFault::UnknownErrorValue(&value).at(Spot::of_line(&name, line));
                    return error_value.map(unknown).map_or(Ok(None), Err);
                };
                line = u64::from(row) + 1;
                if has_formula && value == DataRef::Empty {
                    unsaved.get_or_insert_with(|| Spot { column: column as usize + 1, ..Spot::of_line(&name, line) });
                }
                Ok(Some(((row, column), value)))
            };
            self.send(&name, iter::from_fn(|| next_cell().transpose()), &merged, epoch)?;
            if let Some(spot) = unsaved {
                self.sink.warn(TableFault::UnsavedFormula.at(spot))?;
            }
        }
        Ok(())
    }

    fn read_ods(&self, mut zip: ZipArchive<impl Read + Seek>) -> Result<(), ReadError> {
        let content = zip.by_name("content.xml").map_err(Refusal::from);
        let merged = content.and_then(limits::check_ods).map_err(|refusal| self.refuse(&refusal))?;
        let mut bytes = zip.into_inner();
        bytes.rewind().map_err(Error::Spool)?;
        let mut book = guarded(self.file, || Ods::new(bytes))?;
        for Sheet { index, title, name } in self.sheets(&book)? {
            let range = guarded(&name, || book.worksheet_range(&title))?;
            self.send(&name, cells_of(&range), merged.get(index).map_or(&[], Vec::as_slice), EPOCH)?;
        }
        Ok(())
    }

    pub fn read_xls(&self, mut bytes: impl Read + Seek) -> Result<(), ReadError> {
        const UTF_16: u16 = 1200;
        let is_biff8 = limits::check_xls(&mut bytes).map_err(|refusal| self.refuse(&refusal))?;
        bytes.rewind().map_err(Error::Spool)?;
        let mut options = XlsOptions::default();
        options.force_codepage = is_biff8.then_some(UTF_16);
        let mut book = guarded(self.file, || Xls::new_with_options(bytes, options))?;
        let epoch = if book.has_1904_epoch() { EPOCH_1904 } else { EPOCH };
        for Sheet { title, name, .. } in self.sheets(&book)? {
            let range = guarded(&name, || book.worksheet_range(&title))?;
            let merged = guarded(&name, || book.merge_cells_by_sheet_name(&title))?;
            self.send(&name, cells_of(&range), &merged, epoch)?;
        }
        Ok(())
    }

    /// The sheets to read: all, or the one that is selected.
    fn sheets<R: Read + Seek>(&self, book: &impl Reader<R>) -> Result<Vec<Sheet>, ReadError> {
        if self.selection.pattern.is_some() {
            return Err(Error::Usage(format!("--pattern reads lines of text, and {} is a workbook", self.file)).into());
        }
        self.sink.send(Event::Workbook)?;
        let sheet = |(index, sheet): (usize, &calamine::Sheet)| {
            let name = format!("{}#{}", self.file, escape(sheet.name.as_bytes())).into();
            (sheet.typ == calamine::SheetType::WorkSheet).then(|| Sheet { index, title: sheet.name.clone(), name })
        };
        let mut sheets: Vec<_> = book.sheets_metadata().iter().enumerate().filter_map(sheet).collect();
        let Some(wanted) = self.selection.sheet else { return Ok(sheets) };
        let titles: Vec<_> = sheets.iter().map(|sheet| sheet.title.clone()).collect();
        sheets.retain(|sheet| sheet.title.trim().to_lowercase() == wanted.trim().to_lowercase());
        if sheets.is_empty() {
            return Err(TableFault::MissingSheet { wanted, sheets: &titles }.at(Spot::of_line(self.file, 1)).into());
        }
        Ok(sheets)
    }

    /// Hands on a sheet whose `cells` come row by row, unless it was never used.
    fn send<'c>(
        &self,
        name: &Arc<str>,
        mut cells: impl Iterator<Item = Result<Placed<'c>, Diagnostic>>,
        merged: &[Dimensions],
        epoch: DateTime,
    ) -> Result<(), ReadError> {
        let mut has_ended = false;
        let mut rows = RowBuilder::new(name, merged, epoch);
        let mut next_grid = || -> Result<Option<Grid>, ReadError> {
            let mut grid = Grid::default();
            while !grid.is_full() && !has_ended {
                match cells.next().transpose()? {
                    Some((_, DataRef::Empty)) => {}
                    Some(((row, column), data)) => {
                        rows.finish_unless(Some(row), &mut grid)?;
                        rows.add(row, column, data)?;
                    }
                    None => {
                        rows.finish_unless(None, &mut grid)?;
                        has_ended = true;
                    }
                }
            }
            Ok((grid.len() > 0).then_some(grid))
        };
        let table = Table::of_grids(Arc::clone(name), Dialect::Sheet, iter::from_fn(|| next_grid().transpose()))?;
        if table.head.is_empty() { Ok(()) } else { self.sink.table(table) }
    }

    fn refuse(&self, refusal: &Refusal) -> ReadError {
        let fault = match refusal {
            Refusal::Damaged(cause) => TableFault::Broken { what: "this workbook", cause },
            Refusal::TooLarge(limit) => TableFault::TooLarge(limit.clone()),
            Refusal::TooManyCells => TableFault::TooManyCells { most: limits::CELLS },
            Refusal::Password => TableFault::Password,
            Refusal::NotWorkbook => TableFault::NotWorkbook,
        };
        fault.at(Spot::of_line(self.file, 1)).into()
    }
}

/// The index of the part at `path`, which is in lower case. Some programs write other cases, or backslashes.
fn find_part(zip: &ZipArchive<impl Read + Seek>, path: &str) -> Option<usize> {
    let plain = |byte: &u8| if *byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() };
    zip.file_names_raw().position(|name| name.iter().map(plain).eq(path.bytes()))
}

/// Whether there is a small part at `path` with `word` in it.
fn part_holds(zip: &mut ZipArchive<impl Read + Seek>, path: &str, word: &str) -> bool {
    let mut text = Vec::new();
    let part = find_part(zip, path).and_then(|index| zip.by_index(index).ok());
    part.is_some_and(|part| part.take(LIMIT as u64).read_to_end(&mut text).is_ok())
        && memmem::find(&text, word.as_bytes()).is_some()
}

/// calamine indexes by numbers that it finds in the file, and panics at some that are out of range.
fn guarded<T, E: Display>(file: &Arc<str>, call: impl FnOnce() -> Result<T, E>) -> Result<T, Diagnostic> {
    let broken = |cause: &dyn Display| TableFault::Broken { what: "this workbook", cause }.at(Spot::of_line(file, 1));
    catch_unwind(AssertUnwindSafe(call))
        .map_err(|_| broken(&"it refers to what is not there"))?
        .map_err(|cause| broken(&cause))
}

/// The cells of a sheet that is held whole.
fn cells_of(range: &Range<Data>) -> impl Iterator<Item = Result<Placed<'_>, Diagnostic>> {
    let (top, left) = range.start().unwrap_or_default();
    (top..).zip(range.rows()).flat_map(move |(row, cells)| {
        (left..).zip(cells).map(move |(column, data)| Ok(((row, column), borrowed(data))))
    })
}

fn borrowed(data: &Data) -> DataRef<'_> {
    match data {
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::String(text) => DataRef::SharedString(text),
        Data::Bool(truth) => DataRef::Bool(*truth),
        Data::DateTime(time) => DataRef::DateTime(*time),
        Data::DateTimeIso(text) => DataRef::DateTimeIso(text.clone()),
        Data::DurationIso(text) => DataRef::DurationIso(text.clone()),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::Empty => DataRef::Empty,
    }
}

/// Makes rows of a sheet's cells. A cell that is merged over several rows is in each of them that has another cell.
struct RowBuilder<'a, 'c> {
    sheet: &'a Arc<str>,
    epoch: DateTime,
    /// The last row of each merged cell, by its first row and column.
    last_rows: BTreeMap<(u32, u32), u32>,
    /// The merged cells that began above: by column, the last row and the value.
    merged: BTreeMap<u32, (u32, DataRef<'c>)>,
    /// The cells of the present row, with their columns.
    row: Vec<(u32, DataRef<'c>)>,
    last_place: Option<(u32, u32)>,
    /// How many cells the rows so far have, with the blank ones between them.
    extent: usize,
    text: Vec<u8>,
    cells: Vec<Cell>,
}

impl<'a, 'c> RowBuilder<'a, 'c> {
    fn new(sheet: &'a Arc<str>, merged: &[Dimensions], epoch: DateTime) -> Self {
        Self {
            sheet,
            epoch,
            last_rows: merged.iter().map(|cells| (cells.start, cells.end.0)).collect(),
            merged: BTreeMap::new(),
            row: Vec::new(),
            last_place: None,
            extent: 0,
            text: Vec::new(),
            cells: Vec::new(),
        }
    }

    fn add(&mut self, row: u32, column: u32, data: DataRef<'c>) -> Result<(), Diagnostic> {
        if self.last_place.replace((row, column)) >= Some((row, column)) {
            let fault = TableFault::Broken { what: "this workbook", cause: &"its cells are out of order" };
            return Err(fault.at(self.spot(row)));
        }
        if column >= COLUMNS || self.extent > MOST_CELLS {
            let limits = format!("this sheet spans more than {MOST_CELLS} cells or {COLUMNS} columns");
            return Err(TableFault::TooLarge(limits).at(self.spot(row)));
        }
        self.row.push((column, data));
        Ok(())
    }

    /// Finishes the present row, unless that is the row of the `next` cell.
    fn finish_unless(&mut self, next: Option<u32>, grid: &mut Grid) -> Result<(), Diagnostic> {
        match self.last_place {
            Some((row, _)) if Some(row) != next => self.finish(row, grid),
            _ => Ok(()),
        }
    }

    /// Adds the present row to `grid`, with a text of our making in which bars stand between the cells.
    fn finish(&mut self, row: u32, grid: &mut Grid) -> Result<(), Diagnostic> {
        if !self.last_rows.is_empty() {
            self.add_merged_cells(row);
        }
        self.text.clear();
        self.cells.clear();
        for (column, data) in &self.row {
            let end = self.text.len();
            self.cells.resize(*column as usize, Cell { written: end..end, value: Value::Written });
            self.text.extend_from_slice(if end == 0 { b"" } else { b" | " });
            let start = self.text.len();
            let value = write(&mut self.text, data, self.epoch);
            self.cells.push(Cell { written: start..self.text.len(), value });
            if self.text.len() > LIMIT {
                return Err(TableFault::RowTooLong.at(self.spot(row)));
            }
        }
        self.row.clear();
        self.extent += self.cells.len();
        grid.push(u64::from(row) + 1, &self.text, &self.cells, &[]);
        Ok(())
    }

    fn add_merged_cells(&mut self, row: u32) {
        self.merged.retain(|_, (last_row, _)| *last_row >= row);
        // A spreadsheet may keep the value that a merged cell hides.
        self.row.retain(|(column, _)| !self.merged.contains_key(column));
        for (column, data) in &self.row {
            self.merged
                .extend(self.last_rows.get(&(row, *column)).map(|&last_row| (*column, (last_row, data.clone()))));
        }
        self.row.extend(self.merged.iter().map(|(&column, (_, data))| (column, data.clone())));
        self.row.sort_by_key(|&(column, _)| column);
        self.row.dedup_by_key(|&mut (column, _)| column);
    }

    fn spot(&self, row: u32) -> Spot {
        Spot::of_line(self.sheet, u64::from(row) + 1)
    }
}

/// Writes a number with its exact digits, and a time in ISO 8601, however the cell shows them.
fn write(text: &mut Vec<u8>, data: &DataRef<'_>, epoch: DateTime) -> Value {
    // Writing to memory cannot fail.
    let _ = match data {
        DataRef::SharedString(string) => text.write_all(string.as_bytes()),
        DataRef::String(string) => text.write_all(string.as_bytes()),
        DataRef::Int(number) => write!(text, "{number}"),
        DataRef::Float(number) => write!(text, "{number}"),
        DataRef::Bool(truth) => write!(text, "{truth}"),
        DataRef::Error(error) => write!(text, "{error}"),
        DataRef::DateTime(days) => {
            let since = SignedDuration::try_from_secs_f64(days.as_f64() * 86_400.0).ok();
            match since.and_then(|since| time_since(epoch, since)) {
                Some(time) if days.as_f64().fract() == 0.0 && time.date() != epoch.date() => {
                    write!(text, "{}", time.date())
                }
                Some(time) => write_time(text, time, epoch),
                None => write!(text, "day {}", days.as_f64()),
            }
        }
        // An ods stores a time that is shown as a clock as the duration since the epoch.
        DataRef::DurationIso(since) => match since.parse().ok().and_then(|since| time_since(epoch, since)) {
            Some(time) => write_time(text, time, epoch),
            None => text.write_all(since.as_bytes()),
        },
        DataRef::DateTimeIso(iso) => {
            let has_fraction =
                iso.rsplit_once('.').is_some_and(|(_, end)| end.bytes().all(|byte| byte.is_ascii_digit()));
            match iso.parse().ok().filter(|_| has_fraction).and_then(|time| time_since(time, SignedDuration::ZERO)) {
                Some(time) => write!(text, "{time}"),
                None => text.write_all(iso.as_bytes()),
            }
        }
        DataRef::Empty => Ok(()),
    };
    match data {
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => Value::Time,
        DataRef::Float(number) if number.abs() >= 1e15 => Value::Rounded,
        _ => Value::Written,
    }
}

/// To the nearest millisecond. Days are counted in floating point, so 19:58:20 may be stored as 19:58:19.999998.
fn time_since(start: DateTime, since: SignedDuration) -> Option<DateTime> {
    start.checked_add(since).ok().filter(|_| !since.is_negative())?.round(Unit::Millisecond).ok()
}

/// A time on the day of the epoch is a clock alone.
fn write_time(text: &mut Vec<u8>, time: DateTime, epoch: DateTime) -> std::io::Result<()> {
    if time.date() == epoch.date() { write!(text, "{}", Time::from(time)) } else { write!(text, "{time}") }
}
