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
use super::fault;
use super::limits::{self, Refusal};
use super::open::Selection;
use super::row::{Cell, Grid, Value};
use super::rows::Dialect;
use super::sink::{Event, Sink};
use crate::app::error::{Error, ReadError};
use crate::app::input::LIMIT;
use crate::diagnostic::{Code, Diagnostic, Spot, escape, join_list, quote};

const MAX_COLUMNS: u32 = 1 << 14;
/// How many blank cells may stand between the others of a sheet: so many, and so many more for each that is filled.
const FREE_BLANKS: usize = 1 << 22;
const BLANKS_PER_CELL: usize = 100;

/// The days from which workbooks count: most from the first, and those of old Macs from the second.
const EPOCH: DateTime = civil::datetime(1899, 12, 30, 0, 0, 0, 0);
const EPOCH_1904: DateTime = civil::datetime(1904, 1, 1, 0, 0, 0, 0);

/// A cell's row and column, from 0; what it holds; and whether that is [stale](Value::Stale).
type PlacedCell<'a> = ((u32, u32), DataRef<'a>, bool);

/// A workbook that is about to be read, and where its sheets go.
#[derive(Clone, Copy)]
pub(super) struct Workbook<'a> {
    pub file: &'a Arc<str>,
    pub selection: Selection<'a>,
    pub sink: &'a Sink,
}

struct Sheet {
    /// Its index and its name in the workbook.
    index: usize,
    title: String,
    /// `file#title`.
    name: Arc<str>,
    is_hidden: bool,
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
        let has_merged_cells = limits::check_parts(&mut zip).map_err(|refusal| refusal.at(self.start()))?;
        let main_types = ["spreadsheetml.sheet.main", "spreadsheetml.template.main", "sheet.macroEnabled.main"];
        if find_part(&zip, "xl/workbook.xml").is_some()
            || main_types.iter().any(|main| part_contains(&mut zip, "[content_types].xml", main))
        {
            let recalculates = ["1", "true"]
                .iter()
                .any(|yes| part_contains(&mut zip, "xl/workbook.xml", &format!("fullCalcOnLoad=\"{yes}\"")));
            self.read_xlsx(zip.into_inner(), has_merged_cells, recalculates)
        } else if part_contains(&mut zip, "meta-inf/manifest.xml", "encryption-data") {
            Err(Refusal::Password.at(self.start()).into())
        } else if part_contains(&mut zip, "mimetype", "spreadsheet") {
            self.read_ods(zip)
        } else {
            self.sink.send(Event::NoTable(Refusal::NotWorkbook.at(self.start())))
        }
    }

    /// An xlsx is read cell by cell. The other kinds are held whole. A program that cannot calculate asks that the
    /// workbook `recalculates`, and saves a made-up value with each formula.
    fn read_xlsx(
        &self,
        mut bytes: impl Read + Seek,
        has_merged_cells: bool,
        recalculates: bool,
    ) -> Result<(), ReadError> {
        bytes.rewind().map_err(Error::Spool)?;
        let mut book = catch_damage(self.file, || Xlsx::new(bytes))?;
        let epoch = if book.has_1904_epoch() { EPOCH_1904 } else { EPOCH };
        for sheet @ Sheet { title, name, .. } in &self.sheets(&book)? {
            let merged = if has_merged_cells {
                catch_damage(name, || book.merge_cells_by_sheet_name(title))?
            } else {
                Vec::new()
            };
            let mut reader = catch_damage(name, || book.worksheet_cells_reader(title))?;
            let mut line = 1;
            let mut next_cell = || {
                // An error value that calamine does not know is no damage, so it is passed on as a value.
                let next = catch_damage(name, || match reader.next_cell_with_formula_metadata() {
                    Ok(cell) => Ok(Ok(cell)),
                    Err(XlsxError::CellError(value)) => Ok(Err(value)),
                    Err(other) => Err(Box::new(other)),
                })?;
                let Some(cell) = next.map_err(|value| unknown_error_value(&value, Spot::of_line(name, line)))? else {
                    return Ok(None);
                };
                line = u64::from(cell.pos.0) + 1;
                let is_stale = cell.formula.is_some() && (recalculates || cell.value == DataRef::Empty);
                Ok(Some((cell.pos, cell.value, is_stale)))
            };
            self.send_sheet(sheet, iter::from_fn(|| next_cell().transpose()), &merged, epoch)?;
        }
        Ok(())
    }

    fn read_ods(&self, mut zip: ZipArchive<impl Read + Seek>) -> Result<(), ReadError> {
        let content = zip.by_name("content.xml").map_err(Refusal::from);
        let merged = content.and_then(limits::check_ods).map_err(|refusal| refusal.at(self.start()))?;
        let mut bytes = zip.into_inner();
        bytes.rewind().map_err(Error::Spool)?;
        let mut book = catch_damage(self.file, || Ods::new(bytes))?;
        for sheet @ Sheet { index, title, name, .. } in &self.sheets(&book)? {
            let range = catch_damage(name, || book.worksheet_range(title))?;
            self.send_sheet(sheet, cells_of(&range), merged.get(*index).map_or(&[], Vec::as_slice), EPOCH)?;
        }
        Ok(())
    }

    pub fn read_xls(&self, mut bytes: impl Read + Seek) -> Result<(), ReadError> {
        const UTF_16: u16 = 1200;
        let is_biff8 = limits::check_xls(&mut bytes).map_err(|refusal| refusal.at(self.start()))?;
        bytes.rewind().map_err(Error::Spool)?;
        let mut options = XlsOptions::default();
        options.force_codepage = is_biff8.then_some(UTF_16);
        let mut book = catch_damage(self.file, || Xls::new_with_options(bytes, options))?;
        let epoch = if book.has_1904_epoch() { EPOCH_1904 } else { EPOCH };
        for sheet @ Sheet { title, name, .. } in &self.sheets(&book)? {
            let range = catch_damage(name, || book.worksheet_range(title))?;
            let merged = catch_damage(name, || book.merge_cells_by_sheet_name(title))?;
            self.send_sheet(sheet, cells_of(&range), &merged, epoch)?;
        }
        Ok(())
    }

    /// The sheets to read: all, or those that are selected.
    fn sheets<R: Read + Seek>(&self, book: &impl Reader<R>) -> Result<Vec<Sheet>, ReadError> {
        if self.selection.pattern.is_some() {
            return Err(Error::Usage(format!("--pattern reads lines of text, and {} is a workbook", self.file)).into());
        }
        self.sink.send(Event::Workbook)?;
        let mut sheets = Vec::new();
        for (index, sheet) in book.sheets_metadata().iter().enumerate() {
            if sheet.typ == calamine::SheetType::WorkSheet {
                let name = format!("{}#{}", self.file, escape(sheet.name.as_bytes())).into();
                let is_hidden = sheet.visible != calamine::SheetVisible::Visible;
                sheets.push(Sheet { index, title: sheet.name.clone(), name, is_hidden });
            }
        }
        let wanted = self.selection.sheets;
        let is_named = |sheet: &Sheet, name: &str| sheet.title.trim().to_lowercase() == name.trim().to_lowercase();
        if let Some(name) = wanted.iter().find(|name| !sheets.iter().any(|sheet| is_named(sheet, name))) {
            let titles = join_list(sheets.iter().map(|sheet| quote(&sheet.title)), "and", fault::MAX_LISTED);
            let fault = Code::MissingSheet.at(self.start()).with_message(format!("no sheet is named {}", quote(name)));
            return Err(fault.with_note(format!("the sheets are {titles}")).into());
        }
        sheets.retain(|sheet| wanted.is_empty() || wanted.iter().any(|name| is_named(sheet, name)));
        Ok(sheets)
    }

    /// Hands on a sheet whose `cells` come row by row, unless it was never used.
    fn send_sheet<'c>(
        &self,
        Sheet { name, is_hidden, .. }: &Sheet,
        mut cells: impl Iterator<Item = Result<PlacedCell<'c>, Diagnostic>>,
        merged: &[Dimensions],
        epoch: DateTime,
    ) -> Result<(), ReadError> {
        let mut rows = RowBuilder::new(name, merged, epoch);
        let grids = iter::from_fn(|| rows.next_grid(&mut cells).transpose());
        let mut table = Table::of_grids(Arc::clone(name), Dialect::Sheet, grids)?;
        table.head.is_hidden = *is_hidden;
        if table.head.is_empty() { Ok(()) } else { self.sink.send_table(table) }
    }

    fn start(&self) -> Spot {
        Spot::of_line(self.file, 1)
    }
}

/// The index of the part at `path`, which is in lower case. Some programs write other cases, or backslashes.
fn find_part(zip: &ZipArchive<impl Read + Seek>, path: &str) -> Option<usize> {
    let plain = |byte: &u8| if *byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() };
    zip.file_names_raw().position(|name| name.iter().map(plain).eq(path.bytes()))
}

/// Whether there is a small part at `path` with `word` in it.
fn part_contains(zip: &mut ZipArchive<impl Read + Seek>, path: &str, word: &str) -> bool {
    let mut text = Vec::new();
    let part = find_part(zip, path).and_then(|index| zip.by_index(index).ok());
    part.is_some_and(|part| part.take(LIMIT as u64).read_to_end(&mut text).is_ok())
        && memmem::find(&text, word.as_bytes()).is_some()
}

/// Calls calamine, which indexes by numbers that it finds in the file and panics at some that are out of range.
fn catch_damage<T, E: Display>(file: &Arc<str>, call: impl FnOnce() -> Result<T, E>) -> Result<T, Diagnostic> {
    let cause = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(cause)) => cause.to_string(),
        Err(_) => "it refers to what is not there".into(),
    };
    Err(fault::damaged("this workbook", cause, Spot::of_line(file, 1)))
}

fn unknown_error_value(value: &str, spot: Spot) -> Diagnostic {
    Code::BrokenFile
        .at(spot)
        .with_message(format!("a cell in this row or the next holds the error value {}", quote(value)))
        .with_note("only the seven classic error values, such as `#N/A`, can be read")
        .with_help("clear the cell or save the sheet as CSV; if the sheet is not needed, pass --sheet")
}

/// The cells of a sheet that is held whole.
fn cells_of(range: &Range<Data>) -> impl Iterator<Item = Result<PlacedCell<'_>, Diagnostic>> {
    let (top, left) = range.start().unwrap_or_default();
    (top..).zip(range.rows()).flat_map(move |(row, cells)| {
        (left..).zip(cells).map(move |(column, data)| Ok(((row, column), borrowed(data), false)))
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
    /// The cells of the present row, with their columns; and the columns of those that are stale.
    row: Vec<(u32, DataRef<'c>)>,
    stale: Vec<u32>,
    last_place: Option<(u32, u32)>,
    has_ended: bool,
    /// How many more cells the rows may have, with the blank ones between them.
    room: usize,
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
            stale: Vec::new(),
            last_place: None,
            has_ended: false,
            room: FREE_BLANKS,
            text: Vec::new(),
            cells: Vec::new(),
        }
    }

    /// The next chunk of the rows that `cells` make.
    fn next_grid(
        &mut self,
        cells: &mut impl Iterator<Item = Result<PlacedCell<'c>, Diagnostic>>,
    ) -> Result<Option<Grid>, ReadError> {
        let mut grid = Grid::default();
        while !grid.is_full() && !self.has_ended {
            match cells.next().transpose()? {
                Some((_, DataRef::Empty, false)) => {}
                Some(((row, column), data, is_stale)) => {
                    self.finish_unless(Some(row), &mut grid)?;
                    self.stale.extend(is_stale.then_some(column));
                    self.add(row, column, data)?;
                }
                None => {
                    self.finish_unless(None, &mut grid)?;
                    self.has_ended = true;
                }
            }
        }
        Ok(if grid.len() > 0 { Some(grid) } else { None })
    }

    fn add(&mut self, row: u32, column: u32, data: DataRef<'c>) -> Result<(), Diagnostic> {
        if self.last_place.replace((row, column)) >= Some((row, column)) {
            return Err(fault::damaged("this workbook", "its cells are out of order", self.spot(row)));
        }
        if column >= MAX_COLUMNS || self.room == 0 {
            let limits = format!(
                "this sheet has more than {MAX_COLUMNS} columns, or millions of blank cells between a few others"
            );
            let fault = Code::TooLarge.at(self.spot(row)).with_message(limits);
            return Err(fault.with_help("delete cells that stand far from the table"));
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

    /// Adds the present row to `grid`, with a made-up text in which bars stand between the cells.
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
            let value = write_cell(&mut self.text, data, self.epoch);
            self.cells.push(Cell { written: start..self.text.len(), value });
            if self.text.len() > LIMIT {
                return Err(fault::row_too_long(self.spot(row)));
            }
        }
        self.room = (self.room + (1 + BLANKS_PER_CELL) * self.row.len()).saturating_sub(self.cells.len());
        self.row.clear();
        for column in self.stale.drain(..) {
            if let Some(cell) = self.cells.get_mut(column as usize) {
                cell.value = Value::Stale;
            }
        }
        grid.push(u64::from(row) + 1, &self.text, &self.cells, &[]);
        Ok(())
    }

    fn add_merged_cells(&mut self, row: u32) {
        self.merged.retain(|_, (last_row, _)| *last_row >= row);
        // A spreadsheet may keep the value that a merged cell hides.
        self.row.retain(|(column, _)| !self.merged.contains_key(column));
        for (column, data) in &self.row {
            if let Some(&last_row) = self.last_rows.get(&(row, *column)) {
                self.merged.insert(*column, (last_row, data.clone()));
            }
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
fn write_cell(text: &mut Vec<u8>, data: &DataRef<'_>, epoch: DateTime) -> Value {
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
            match iso.parse::<DateTime>().and_then(|time| time.round(Unit::Millisecond)) {
                Ok(time) if has_fraction => write!(text, "{time}"),
                _ => text.write_all(iso.as_bytes()),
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
    if since.is_negative() {
        return None;
    }
    start.checked_add(since).ok()?.round(Unit::Millisecond).ok()
}

/// A time on the day of the epoch is a clock alone.
fn write_time(text: &mut Vec<u8>, time: DateTime, epoch: DateTime) -> std::io::Result<()> {
    if time.date() == epoch.date() { write!(text, "{}", Time::from(time)) } else { write!(text, "{time}") }
}
