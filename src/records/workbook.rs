//! The sheets of xlsx, xls and ods workbooks, through calamine. Cells keep their types.

use std::fmt::Display;
use std::io::{Read, Seek, Write};
use std::iter;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use calamine::{Data, DataRef, ExcelDateTime, Ods, Reader, Xls, Xlsx};
use jiff::SignedDuration;
use jiff::civil::{DateTime, Time};

use super::fault;
use super::grid::Grid;
use super::row::Value;
use super::table::Table;
use crate::diagnostic::{Code, Diagnostic, Spot, escape, quote};
use crate::error::ReadError;
use crate::input::LIMIT;

/// A sheet's last column, and the most cells that its rows may have with the blank ones between them.
const COLUMNS: u32 = 1 << 14;
const MOST_CELLS: usize = 1 << 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Book {
    Xlsx,
    Xls,
    Ods,
}

/// A cell's row and column, from 0, and what it holds.
type Placed<'a> = ((u32, u32), DataRef<'a>);

/// Hands every sheet to `each`, or only the one that is `wanted`.
pub(super) fn read(
    book: Book,
    file: &Arc<str>,
    bytes: impl Read + Seek,
    wanted: Option<&str>,
    warnings: &mut Vec<Diagnostic>,
    each: &mut dyn FnMut(Table<'_>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    match book {
        Book::Xls => whole(guarded(file, || Xls::new(bytes))?, file, wanted, each),
        Book::Ods => whole(guarded(file, || Ods::new(bytes))?, file, wanted, each),
        // Only this kind can be read cell by cell.
        Book::Xlsx => {
            let mut book = guarded(file, || Xlsx::new(bytes))?;
            for (sheet, name) in sheets(&book, file, wanted)? {
                let mut cells = guarded(&name, || book.worksheet_cells_reader(&sheet))?;
                let mut unsaved = None;
                let cells = iter::from_fn(|| guarded(&name, || cells.next_cell_with_formula_metadata()).transpose());
                let cells = cells.map(|cell| {
                    let cell = cell?;
                    if cell.formula.is_some() && cell.value == DataRef::Empty {
                        unsaved.get_or_insert(cell.pos);
                    }
                    Ok((cell.pos, cell.value))
                });
                each(Table::cells(Arc::clone(&name), None, grids(&name, cells))?)?;
                warnings.extend(unsaved.map(|(row, column)| {
                    let spot = Spot { column: column as usize + 1, ..fault::at(&name, u64::from(row) + 1) };
                    Diagnostic::new(Code::UnsavedFormula, spot)
                        .with_message("this sheet has formulas without a value, which are read as blank")
                        .with_help("open the workbook in a spreadsheet, and save it")
                }));
            }
            Ok(())
        }
    }
}

fn whole<R: Read + Seek>(
    mut book: impl Reader<R, Error: Display>,
    file: &Arc<str>,
    wanted: Option<&str>,
    each: &mut dyn FnMut(Table<'_>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    for (sheet, name) in sheets(&book, file, wanted)? {
        let range = guarded(&name, || book.worksheet_range(&sheet))?;
        let (top, left) = range.start().unwrap_or_default();
        let rows = (top..).zip(range.rows());
        let cells = rows.flat_map(|(row, cells)| {
            (left..).zip(cells).map(move |(column, data)| Ok(((row, column), borrowed(data))))
        });
        each(Table::cells(Arc::clone(&name), None, grids(&name, cells))?)?;
    }
    Ok(())
}

/// The sheets to read, each with the name of its table.
fn sheets<R: Read + Seek>(
    book: &impl Reader<R>,
    file: &Arc<str>,
    wanted: Option<&str>,
) -> Result<Vec<(String, Arc<str>)>, Diagnostic> {
    let all = book
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet)
        .map(|sheet| &sheet.name);
    let is_wanted =
        |name: &&String| wanted.is_none_or(|wanted| wanted.trim().to_lowercase() == name.trim().to_lowercase());
    let named = |sheet: &String| (sheet.clone(), format!("{file}#{}", escape(sheet.as_bytes())).into());
    let found: Vec<_> = all.clone().filter(is_wanted).map(named).collect();
    match wanted {
        Some(wanted) if found.is_empty() => Err(Diagnostic::new(Code::MissingSheet, fault::at(file, 1))
            .with_message(format!("no sheet is named {}", quote(wanted)))
            .with_note(format!("the sheets are {}", all.take(40).map(quote).collect::<Vec<_>>().join(", ")))),
        _ => Ok(found),
    }
}

/// calamine indexes by numbers that it finds in the file, and panics at some that are out of range.
fn guarded<T, E: Display>(file: &Arc<str>, call: impl FnOnce() -> Result<T, E>) -> Result<T, Diagnostic> {
    let broken = |cause: &dyn Display| fault::broken(fault::at(file, 1), "this workbook", cause);
    catch_unwind(AssertUnwindSafe(call))
        .map_err(|_| broken(&"it refers to what is not there"))?
        .map_err(|cause| broken(&cause))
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

/// Gathers a sheet's cells, which come row by row, into chunks.
fn grids<'a>(
    sheet: &Arc<str>,
    cells: impl Iterator<Item = Result<Placed<'a>, Diagnostic>>,
) -> impl Iterator<Item = Result<Grid, ReadError>> {
    let mut cells = cells.filter(|cell| !matches!(cell, Ok((_, DataRef::Empty)))).fuse().peekable();
    let (mut last, mut extent) = (None, 0);
    let mut next = move || -> Result<Option<Grid>, Diagnostic> {
        let mut grid = Grid::default();
        while let Some((place @ (row, column), data)) = cells.next().transpose()? {
            let (line, index) = (u64::from(row) + 1, column as usize);
            if last.replace(place) >= Some(place) {
                return Err(fault::broken(fault::at(sheet, line), "this workbook", "its cells are out of order"));
            }
            extent += index + 1 - grid.open_row().1;
            if column >= COLUMNS || extent > MOST_CELLS {
                return Err(fault::too_large(
                    fault::at(sheet, line),
                    format!("this sheet spans more than {MOST_CELLS} cells or {COLUMNS} columns"),
                ));
            }
            let is_time = matches!(data, DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_));
            grid.push_cell(index, if is_time { Value::Time } else { Value::Written }, |text| write(text, &data));
            if grid.open_row().0 > LIMIT {
                return Err(fault::row_too_long(fault::at(sheet, line)));
            }
            if !matches!(cells.peek(), Some(Ok(((next, _), _))) if *next == row) {
                grid.end_row(line);
                if grid.is_full() {
                    break;
                }
            }
        }
        Ok((grid.len() > 0).then_some(grid))
    };
    iter::from_fn(move || next().map_err(ReadError::from).transpose())
}

/// A number with its exact digits, and a time in ISO 8601 to the second, however the cell shows them.
fn write(text: &mut Vec<u8>, data: &DataRef<'_>) {
    // Writing to memory cannot fail.
    let _ = match data {
        DataRef::SharedString(string) => text.write_all(string.as_bytes()),
        DataRef::String(string) | DataRef::DateTimeIso(string) => text.write_all(string.as_bytes()),
        DataRef::Int(number) => write!(text, "{number}"),
        DataRef::Float(number) => write!(text, "{number}"),
        DataRef::Bool(truth) => write!(text, "{truth}"),
        DataRef::Error(error) => write!(text, "{error}"),
        DataRef::DateTime(time) => match date_time(time) {
            Some(at) if time.as_f64() < 1.0 => write!(text, "{}", at.time()),
            Some(at) if time.as_f64().fract() == 0.0 => write!(text, "{}", at.date()),
            Some(at) => write!(text, "{at}"),
            None => write!(text, "day {}", time.as_f64()),
        },
        DataRef::DurationIso(span) => match span.parse::<SignedDuration>().and_then(|span| Time::MIN.checked_add(span))
        {
            Ok(time) => write!(text, "{time}"),
            Err(_) => text.write_all(span.as_bytes()),
        },
        DataRef::Empty => Ok(()),
    };
}

/// Days are counted in floating point, which is some microseconds off the second that was meant.
fn date_time(time: &ExcelDateTime) -> Option<DateTime> {
    let (year, month, day, hour, minute, second, milli) =
        (0.0..3e6).contains(&time.as_f64()).then(|| time.to_ymd_hms_milli())?;
    let date = jiff::civil::Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()?;
    let seconds = (i64::from(hour) * 60 + i64::from(minute)) * 60 + i64::from(second) + i64::from(milli >= 500);
    date.to_datetime(Time::MIN).checked_add(SignedDuration::from_secs(seconds)).ok()
}
