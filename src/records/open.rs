//! Finds the tables of an input, in workbooks and archives too.

use std::io::{BufReader, Read, Seek};
use std::sync::Arc;

use encoding_rs::Encoding;
use zip::ZipArchive;

use super::fault::{at, broken, no_table, too_large};
use super::format::Opened;
use super::table::{Table, Verdict, Visitor};
use super::workbook::{self, Book};
use super::{document, extent, xml};
use crate::diagnostic::{Code, Diagnostic, Findings, escape, quote};
use crate::error::{Error, ReadError};
use crate::input::{Content, Package, Stream, Unpacked};

/// How deep archives may lie in each other, and how much one may unpack to.
const DEEPEST: usize = 3;
const UNPACKED: u128 = 64 << 30;

/// Which of an input's tables are wanted, and how their text is encoded.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Selection<'a> {
    pub sheet: Option<&'a str>,
    /// That of an archive's members: the source's own.
    pub encoding: Option<&'static Encoding>,
}

/// Hands each table of an input to `each`. It is an error if `each` takes none; if it takes some, one
/// warning names the rest.
pub(crate) fn read(
    opened: Opened<'_>,
    selection: Selection<'_>,
    findings: &mut Findings,
    mut each: impl FnMut(Table<'_>, &mut Findings) -> Result<Verdict, ReadError>,
) -> Result<(), ReadError> {
    let name = match &opened {
        Opened::Lines(reader) => Arc::clone(reader.file()),
        Opened::Json(bytes) | Opened::Xml(bytes) | Opened::Package(_, bytes) => Arc::clone(&bytes.name),
    };
    let mut each = |table: Table<'_>| each(table, findings);
    let mut search =
        TableFinder { selection, each: &mut each, taken: 0, books: 0, foreign: Vec::new(), warnings: Vec::new() };
    search.input(opened, 0)?;
    let TableFinder { taken, books, mut foreign, warnings, .. } = search;
    if let Some(sheet) = selection.sheet.filter(|_| books == 0) {
        return Err(Error::Usage(format!("--sheet {} needs a workbook, and {name} is none", quote(sheet))).into());
    }
    if taken == 0 {
        // A table that lacks a column says more than a picture beside it does.
        foreign.sort_by_key(|fault| fault.code() != Code::MissingColumn);
        return Err(foreign
            .into_iter()
            .next()
            .unwrap_or_else(|| Diagnostic::new(Code::EmptyInput, at(&name, 1)))
            .into());
    }
    warnings.into_iter().chain(passed_over(&foreign)).for_each(|warning| findings.warn_once(warning));
    Ok(())
}

fn passed_over(foreign: &[Diagnostic]) -> Option<Diagnostic> {
    const NAMED: usize = 20;
    let first = foreign.first()?;
    let names: Vec<_> = foreign.iter().take(NAMED).map(|fault| format!("`{}`", fault.spot().file())).collect();
    let more = if foreign.len() > NAMED { format!(" and {} more", foreign.len() - NAMED) } else { String::new() };
    let warning = Diagnostic::new(Code::PassedOver, first.spot().clone())
        .with_message(format!("passed over {}{more}", names.join(", ")));
    Some(warning.with_note(first.wording().message.clone()))
}

struct TableFinder<'a, 'v> {
    selection: Selection<'a>,
    each: &'a mut Visitor<'v>,
    /// How many tables were taken, and how many workbooks opened.
    taken: usize,
    books: usize,
    /// Why each other part was not taken.
    foreign: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl TableFinder<'_, '_> {
    fn note(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Taken => self.taken += 1,
            Verdict::Foreign(why) => self.foreign.push(why),
        }
    }

    fn input(&mut self, opened: Opened<'_>, depth: usize) -> Result<(), ReadError> {
        let verdict = match opened {
            Opened::Lines(reader) => (self.each)(Table::separated(*reader)?)?,
            Opened::Json(text) => document::read(text, self.each)?,
            Opened::Xml(text) => xml::read(text, self.each, &mut self.warnings)?,
            Opened::Package(package, mut bytes) => {
                let mut copy = BufReader::with_capacity(1 << 16, bytes.spool()?);
                return match package {
                    Package::Zip => self.zip(&bytes.name, copy, depth),
                    Package::Compound => {
                        extent::check_xls(&bytes.name, &mut copy)?;
                        self.book(Book::Xls, &bytes.name, copy)
                    }
                };
            }
        };
        self.note(verdict);
        Ok(())
    }

    fn book(&mut self, book: Book, file: &Arc<str>, mut bytes: impl Read + Seek) -> Result<(), ReadError> {
        self.books += 1;
        bytes.rewind().map_err(Error::Spool)?;
        let mut warnings = Vec::new();
        workbook::read(book, file, bytes, self.selection.sheet, &mut warnings, &mut |sheet| {
            if !sheet.is_empty() {
                let verdict = (self.each)(sheet)?;
                self.note(verdict);
            }
            Ok(())
        })?;
        self.warnings.extend(warnings);
        Ok(())
    }

    fn zip(&mut self, file: &Arc<str>, bytes: impl Read + Seek + Send, depth: usize) -> Result<(), ReadError> {
        let damaged = |cause| broken(at(file, 1), "this workbook or archive", cause);
        let mut zip = ZipArchive::new(bytes).map_err(damaged)?;
        let has = |name| zip.index_for_name(name).is_some();
        if has("xl/workbook.xml") {
            extent::check_parts(file, &mut zip)?;
            return self.book(Book::Xlsx, file, zip.into_inner());
        }
        if has("mimetype") && has("content.xml") {
            extent::check_parts(file, &mut zip)?;
            extent::check_ods(file, zip.by_name("content.xml").map_err(damaged)?)?;
            return self.book(Book::Ods, file, zip.into_inner());
        }
        if has("[Content_Types].xml") {
            let fault = no_table(at(file, 1), "this is an Office document, but no xlsx workbook");
            self.foreign.push(fault.with_help("save its table as xlsx or CSV"));
            return Ok(());
        }
        if depth == DEEPEST || zip.decompressed_size().is_some_and(|size| size > UNPACKED) {
            let message = format!("archives may lie {DEEPEST} deep, and unpack to {} GiB", UNPACKED >> 30);
            return Err(too_large(at(file, 1), message).into());
        }
        for index in 0..zip.len() {
            let member = zip.by_index(index).map_err(|cause| match cause {
                zip::result::ZipError::UnsupportedArchive(_)
                | zip::result::ZipError::CompressionMethodNotSupported(_) => damaged(cause)
                    .with_message("this archive has a password, or a compression other than deflate")
                    .with_help("unpack it first"),
                cause => damaged(cause),
            })?;
            let path = member.name().map_err(damaged)?.into_owned();
            // macOS puts a file of its own beside each one.
            if member.is_dir() || path.starts_with("__MACOSX/") || path.ends_with(".DS_Store") {
                continue;
            }
            let name: Arc<str> = format!("{file}#{}", escape(path.as_bytes())).into();
            let most = member.size().saturating_add(1);
            let bytes = Stream::new(name, Unpacked(member, Code::BrokenFile).take(most));
            let read = Content::of(bytes, self.selection.encoding, false)
                .and_then(|content| self.input(Opened::of(content, None)?, depth + 1));
            match read {
                Err(ReadError::Fault(why)) if matches!(why.code(), Code::BinaryFile | Code::EmptyInput) => {
                    self.foreign.push(why);
                }
                other => other?,
            }
        }
        Ok(())
    }
}
