//! One table, written in every format that is read.

use std::fmt::Write as _;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::support::saved::gzip;

#[derive(Clone, Debug)]
pub enum Cell {
    Text(String),
    Number(u64),
    /// Seconds since 19:00 UTC on 13 March 2026.
    Time(u32),
}

pub type Row = Vec<Cell>;

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Cell {
    fn plain(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
            Self::Time(second) => {
                format!("2026-03-13T{}:{:02}:{:02}", 19 + second / 3600, second / 60 % 60, second % 60)
            }
        }
    }

    fn markup(&self) -> String {
        self.plain().replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;").replace('\n', "&#10;")
    }
}

pub fn row(cells: &[&str]) -> Row {
    cells.iter().map(|&cell| cell.into()).collect()
}

/// `rows`, the first of which is the header, in each format under its name.
pub fn every_format(rows: &[Row]) -> Vec<(&'static str, Vec<u8>)> {
    let objects = objects(rows);
    let (header, (early, late)) = (&rows[..1], rows[1..].split_at(rows.len() / 2));
    vec![
        ("csv", separated(rows, b',')),
        ("tsv", separated(rows, b'\t')),
        ("csv.gz", gzip(&separated(rows, b';'))),
        (
            "joined csv",
            [separated(&[header, early].concat(), b','), separated(&[header, late].concat(), b',')].concat(),
        ),
        ("jsonl", objects.join("\n").into()),
        ("array", format!("[{}]", objects.join(",")).into()),
        (
            "page",
            format!("{{\n\"links\": [],\n\"body\": {{\"sent\": [\n{}\n]}},\n\"next\": null}}\n", objects.join(",\n"))
                .into(),
        ),
        ("xml", backup(rows).into()),
        ("xlsx", xlsx(&[("Sheet1", &sheet(rows))])),
        ("xlsx.gz", gzip(&xlsx(&[("Sheet1", &sheet(rows))]))),
        ("ods", ods(&ods_rows(rows))),
        ("zip", zip(&[("report/a.csv", &separated(rows, b','))])),
        ("nested", zip(&[("inner.zip", &zip(&[("a.jsonl.gz", &gzip(objects.join("\r\n").as_bytes()))]))])),
    ]
}

pub fn separated(rows: &[Row], separator: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row.iter().map(Cell::plain)).unwrap());
    writer.into_inner().unwrap()
}

/// Each with its keys in another order, and without those whose text is empty.
fn objects(rows: &[Row]) -> Vec<String> {
    let object = |(index, row): (usize, &Row)| {
        let member = |(key, cell): (&Cell, &Cell)| match cell {
            Cell::Number(number) => Some(format!("\"{}\":{number}", key.plain())),
            _ if cell.plain().is_empty() && index > 0 => (index % 2 == 0).then(|| format!("\"{}\":null", key.plain())),
            _ => Some(format!("\"{}\": {}", key.plain(), serde_json::to_string(&cell.plain()).unwrap())),
        };
        let mut members: Vec<_> = rows[0].iter().zip(row).filter_map(member).collect();
        let turn = index % members.len();
        members.rotate_left(turn);
        format!("{{{}}}", members.join(","))
    };
    rows[1..].iter().enumerate().map(object).collect()
}

fn backup(rows: &[Row]) -> String {
    let attribute = |(key, cell): (&Cell, &Cell)| format!(" {}=\"{}\"", key.plain(), cell.markup());
    let elements = rows[1..]
        .iter()
        .map(|row| format!("  <sms{} />\n", rows[0].iter().zip(row).map(attribute).collect::<String>()));
    format!("<?xml version='1.0' ?>\n<smses>\n{}</smses>\n", elements.collect::<String>())
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A sheet's rows, whose cells say nothing of their place, as some libraries write them.
pub fn sheet(rows: &[Row]) -> String {
    let cell = |cell: &Cell| match cell {
        Cell::Text(_) => format!("<c t=\"inlineStr\"><is><t xml:space=\"preserve\">{}</t></is></c>", cell.markup()),
        Cell::Number(number) => format!("<c><v>{number}</v></c>"),
        Cell::Time(second) => {
            format!("<c s=\"1\"><v>{:.10}</v></c>", 46094.0 + f64::from(19 * 3600 + second) / 86400.0)
        }
    };
    rows.iter().map(|row| format!("<row>{}</row>", row.iter().map(cell).collect::<String>())).collect()
}

/// A workbook of sheets with these names and rows.
pub fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    xlsx_with(sheets, &[])
}

/// The same, where `edit` changes the part that lists the sheets.
pub fn xlsx_edited(sheets: &[(&str, &str)], edit: fn(String) -> String) -> Vec<u8> {
    workbook(sheets, &[], edit)
}

pub fn xlsx_with(sheets: &[(&str, &str)], more: &[(&str, &str)]) -> Vec<u8> {
    workbook(sheets, more, |listed| listed)
}

fn workbook(sheets: &[(&str, &str)], more: &[(&str, &str)], edit: fn(String) -> String) -> Vec<u8> {
    const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut listed, mut related, mut parts) = (String::new(), String::new(), Vec::new());
    for (number, (name, rows)) in (1..).zip(sheets) {
        write!(listed, "<sheet name=\"{name}\" sheetId=\"{number}\" r:id=\"r{number}\"/>").unwrap();
        write!(
            related,
            "<Relationship Id=\"r{number}\" Type=\"{RELATION}/worksheet\" Target=\"worksheets/{number}.xml\"/>"
        )
        .unwrap();
        parts.push((
            format!("xl/worksheets/{number}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let root = format!("<Relationship Id=\"r\" Type=\"{RELATION}/officeDocument\" Target=\"xl/workbook.xml\"/>");
    let fixed = [
        ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
        ("xl/workbook.xml", edit(format!("<workbook xmlns:r=\"{RELATION}\"><sheets>{listed}</sheets></workbook>"))),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{related}</Relationships>")),
        (
            "xl/styles.xml",
            "<styleSheet><cellXfs><xf numFmtId=\"0\"/><xf numFmtId=\"22\"/></cellXfs></styleSheet>".into(),
        ),
    ];
    let all =
        fixed.iter().map(|(name, text)| (*name, &**text)).chain(parts.iter().map(|(name, text)| (&**name, &**text)));
    zip(&all.chain(more.iter().copied()).map(|(name, text)| (name, text.as_bytes())).collect::<Vec<_>>())
}

pub fn ods_rows(rows: &[Row]) -> String {
    let cell = |cell: &Cell| match cell {
        Cell::Text(_) => {
            let paragraphs = cell.markup().replace("&#10;", "</text:p><text:p>");
            format!("<table:table-cell office:value-type=\"string\"><text:p>{paragraphs}</text:p></table:table-cell>")
        }
        Cell::Number(number) => format!("<table:table-cell office:value-type=\"float\" office:value=\"{number}\"/>"),
        Cell::Time(_) => {
            format!("<table:table-cell office:value-type=\"date\" office:date-value=\"{}\"/>", cell.plain())
        }
    };
    rows.iter()
        .map(|row| format!("<table:table-row>{}</table:table-row>", row.iter().map(cell).collect::<String>()))
        .collect()
}

pub fn ods(rows: &str) -> Vec<u8> {
    let content =
        format!("<office:spreadsheet><table:table table:name=\"Sheet1\">{rows}</table:table></office:spreadsheet>");
    zip(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}
