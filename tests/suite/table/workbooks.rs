//! Workbooks as their programs write them, and as damage leaves them.

use std::fs;
use std::io::{Cursor, Read, Write};

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::writers::{Cell, ods, ods_rows, row, sheet, xlsx, zip};
use crate::support::{Folder, csv_rows, for_all, project, run};

fn saved(name: &str) -> Vec<u8> {
    fs::read(project("fixtures/libreoffice").join(name)).unwrap()
}

/// The sender, time and content of each message.
fn messages(arguments: &str, bytes: &[u8]) -> Vec<String> {
    let folder = Folder::with(&[]);
    fs::write(folder.path().join("f"), bytes).unwrap();
    let ran = folder.shell(&format!("tallygram poll f --country US {arguments} --audit audit >out && cat audit"));
    assert_eq!(ran.status, 0, "{ran:?}");
    csv_rows(&ran.out).iter().map(|row| [5, 3, 6].map(|column| &*row[column]).join(" ")).collect()
}

#[test]
fn one_vote_gives_one_result_however_libreoffice_saved_it_and_as_a_log() {
    const RULES: &str = "--choices 'Zoë,Bo Li,3' --from '2026-03-13 19:58' --until '2026-03-13 20:00'";
    const PATTERN: &str = "--pattern '{time} IN from={sender} text={text}'";
    let expected: Value = serde_json::from_slice(&saved("expected.json")).unwrap();
    let logged = messages(&format!("{RULES} {PATTERN}"), &saved("vote.log"));
    for (kind, option) in [("xlsx", ""), ("xls", ""), ("ods", ""), ("csv", ""), ("log", PATTERN)] {
        let (bytes, options) = (saved(&format!("vote.{kind}")), format!("{RULES} {option}"));
        let result: Value =
            serde_json::from_str(&run(&format!("poll --country US --format json {options}"), &bytes).out).unwrap();
        let votes: Vec<_> = result["choices"].as_array().unwrap().iter().map(|choice| &choice["votes"]).collect();
        let found = json!({"votes": votes, "participants": result["participants"], "outside-window": result["fates"]["outside-window"]});
        assert_eq!(found, expected, "{kind}");
        assert_eq!(messages(&options, &bytes), logged, "{kind}");
    }
}

#[test]
fn every_row_has_a_merged_cell_and_a_time_that_is_shown_as_a_clock_keeps_its_date() {
    let expected = [
        "12025550101 2026-03-13T19:58:00Z 1",
        "12025550101 2026-03-13T19:58:20Z 2",
        "12025550101 2026-03-13T19:58:40Z 2",
        "12025550102 2026-03-13T19:59:00Z 1",
    ];
    for kind in ["xlsx", "xls", "ods"] {
        assert_eq!(messages("", &saved(&format!("merged.{kind}"))), expected, "{kind}");
    }
}

fn with_merged(rows: &str, ranges: &[&str]) -> Vec<u8> {
    let merged: String = ranges.iter().map(|range| format!("<mergeCell ref=\"{range}\"/>")).collect();
    xlsx(&[("S", &format!("{rows}</sheetData><mergeCells>{merged}</mergeCells><sheetData>"))])
}

#[test]
fn merging_makes_no_message_of_its_own() {
    let two_row_header = [row(&["phone", "text", "place"]), row(&["", "", "town"]), row(&["+12025550101", "1", "x"])];
    assert_eq!(messages("", &with_merged(&sheet(&two_row_header), &["A1:A2", "B1:B2"])), ["12025550101  1"]);
    let tall_row = sheet(&[row(&["phone", "text"]), row(&["+12025550101", "1"])]);
    assert_eq!(messages("", &with_merged(&tall_row, &["A2:A9", "B2:B9"])), ["12025550101  1"]);
}

/// The flags that a refusal's help names.
fn advice(err: &str) -> &str {
    err.split("help: pass ").nth(1).unwrap().split(" to ").next().unwrap()
}

#[test]
fn a_sheet_that_goes_on_without_a_header_is_refused_and_then_read_by_position() {
    let message =
        |second, sender: &str, text| vec![Cell::Time(second), "inbound".into(), sender.into(), Cell::Number(text)];
    let first = sheet(&[row(&["time", "direction", "from", "text"]), message(1, "+12025550101", 1)]);
    let more = sheet(&[message(0, "+12025550101", 2), message(2, "+12025550102", 2)]);
    for sheets in [[("Votes", &*first), ("More", &more)], [("More", &more), ("Votes", &first)]] {
        let refusal = run("poll --country 98 --choices 2", xlsx(&sheets));
        assert!(refusal.summary() == "error missing-column 1:1" && refusal.err.contains("#More` holds"), "{refusal:?}");
        let ran =
            run(&format!("poll --country 98 --choices 2 --time-zone UTC {}", advice(&refusal.err)), xlsx(&sheets));
        assert_eq!(ran.summary(), "0% 100% Participants:2");
    }
    let staff = sheet(&[row(&["+12025550109", "Ann"])]);
    let book = xlsx(&[("Votes", &first), ("Staff", &staff)]);
    assert_eq!(run("poll --choices 2", &book).summary(), "error passed-over 1:1");
    assert_eq!(run("poll --choices 2 --sheet Votes", &book).summary(), "100% 0% Participants:1");
}

#[test]
fn a_number_of_more_than_fifteen_digits_identifies_nothing() {
    let book = |id: u64| {
        let message = vec!["+12025550101".into(), "1".into(), Cell::Number(id)];
        xlsx(&[("S", &sheet(&[row(&["phone", "text", "sid"]), message.clone(), message]))])
    };
    for (id, duplicates) in [(999_999_999_999_999, 1), (1_000_000_000_000_000, 0)] {
        let result: Value = serde_json::from_str(&run("poll --format json", book(id)).out).unwrap();
        assert_eq!(result["fates"]["duplicate"], duplicates);
    }
    let ran = run("poll --sender-kind id --phone-column sid", book(1_000_000_000_000_000));
    assert!(ran.summary().contains("Participants:0; warning unsettled 2:3"), "{ran:?}");
}

/// `archive` with its parts under the names, and with the texts, that `change` gives.
fn repacked(archive: &[u8], change: impl Fn(&str) -> String, change_text: impl Fn(&str) -> String) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(archive)).unwrap();
    let count = archive.len();
    let part = |index| {
        let mut part = archive.by_index(index).unwrap();
        (change(&part.name().unwrap()), change_text(&std::io::read_to_string(&mut part).unwrap()))
    };
    let parts: Vec<_> = (0..count).map(part).collect();
    zip(&parts.iter().map(|(name, text)| (&**name, text.as_bytes())).collect::<Vec<_>>())
}

#[test]
fn parts_may_have_other_names_and_backslashes() {
    let (book, rename) = (saved("merged.xlsx"), |text: &str| text.replace("workbook.xml", "book1.xml"));
    let expected = messages("", &book);
    assert_eq!(messages("", &repacked(&book, |name| name.replace('/', "\\"), str::to_owned)), expected);
    assert_eq!(messages("", &repacked(&book, str::to_uppercase, str::to_owned)), expected);
    assert_eq!(messages("", &repacked(&book, rename, rename)), expected);
}

/// The records of an xls workbook.
fn records(book: &[u8]) -> Vec<u8> {
    let mut records = Vec::new();
    cfb::CompoundFile::open(Cursor::new(book))
        .unwrap()
        .open_stream("Workbook")
        .unwrap()
        .read_to_end(&mut records)
        .unwrap();
    records
}

fn compound(stream: &str, bytes: &[u8]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create_with_version(cfb::Version::V3, Cursor::new(Vec::new())).unwrap();
    file.create_stream(stream).unwrap().write_all(bytes).unwrap();
    file.into_inner().into_inner()
}

/// Where each record begins, and its type.
fn record_starts(records: &[u8]) -> Vec<(usize, u16)> {
    let word = |at: usize| Some(u16::from_le_bytes(*records.get(at..)?.first_chunk()?));
    let starts = std::iter::successors(Some(0), |&at| Some(at + 4 + usize::from(word(at + 2)?)));
    starts.map_while(|at| Some((at, word(at)?))).collect()
}

/// The saved xls workbook with `bytes` at `offset` from the beginning of its first record of type `kind`.
fn patched_xls(kind: u16, offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut records = records(&saved("vote.xls"));
    let (start, _) = record_starts(&records).into_iter().find(|&(_, found)| found == kind).unwrap();
    records[start + offset..][..bytes.len()].copy_from_slice(bytes);
    compound("Workbook", &records)
}

#[test]
fn the_strings_of_an_xls_workbook_are_unicode_whatever_its_code_page() {
    const CODE_PAGE: u16 = 0x0042;
    assert_eq!(messages("", &patched_xls(CODE_PAGE, 4, &1252_u16.to_le_bytes())), messages("", &saved("vote.xls")));
}

#[test]
fn a_refusal_names_the_true_cause() {
    const CODE_PAGE: u16 = 0x0042;
    let encrypted = "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>";
    let spilt = sheet(&[row(&["phone", "text"])]) + "<row><c><v>661</v></c><c t=\"e\"><v>#SPILL!</v></c></row>";
    let cases = [
        (patched_xls(CODE_PAGE, 0, &[0x2F]), "has a password"),
        (compound("EncryptedPackage", b"secret"), "has a password"),
        (zip(&[("mimetype", b"spreadsheet"), ("META-INF/manifest.xml", encrypted.as_bytes())]), "has a password"),
        (compound("WordDocument", b"text"), "is no xlsx, xls or ods workbook"),
        (zip(&[("mimetype", b"text"), ("content.xml", b"<a/>")]), "is no xlsx, xls or ods workbook"),
        (xlsx(&[("S", &spilt)]), "the error value `#SPILL!`"),
    ];
    for (bytes, cause) in cases {
        let ran = run("poll", bytes);
        assert!(ran.status == 1 && ran.err.contains(cause) && ran.err.contains("help: "), "{cause}: {ran:?}");
    }
    let votes = sheet(&[row(&["phone", "text"]), row(&["661", "1"])]);
    assert_eq!(
        run("poll --country 98 --choices 2 --sheet Votes", xlsx(&[("S", &spilt), ("Votes", &votes)])).summary(),
        "100% 0% Participants:1"
    );
}

#[cfg(target_os = "linux")]
fn under_a_memory_cap(bytes: &[u8]) -> crate::support::Ran {
    crate::support::shell(&project(""), "ulimit -d 200000; tallygram poll --threads 1", bytes)
}

#[test]
#[cfg(target_os = "linux")]
fn a_size_that_asks_for_gigabytes_is_refused() {
    const DIMENSIONS: u16 = 0x0200;
    let repeated = |rows: u32, text: &str| {
        let attribute = format!("<table:table-row table:number-rows-repeated=\"{rows}\">");
        ods(&ods_rows(&[row(&["661", text])]).replace("<table:table-row>", &attribute))
    };
    let cases = [
        (patched_xls(DIMENSIONS, 4, &70_000_u32.to_le_bytes()), "broken-file"),
        (patched_xls(DIMENSIONS, 8, &u32::MAX.to_le_bytes()), "too-large"),
        (patched_xls(DIMENSIONS, 8, &6_000_000_u32.to_le_bytes()), "too-large"),
        (repeated(1_000_000, &"x".repeat(5000)), "too-large"),
        (repeated(1_000_000, &"x".repeat(300)), "too-large"),
        (repeated(u32::MAX, "1"), "too-large"),
    ];
    for (bytes, code) in cases {
        assert_eq!(under_a_memory_cap(&bytes).summary(), format!("error {code} 1:1"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_damaged_record_aborts_the_program() {
    let whole = records(&saved("merged.xls"));
    let mut starts = record_starts(&whole);
    starts.dedup_by_key(|(_, kind)| *kind);
    let bytes = prop::sample::select(&[[0xFF; 2], [0xFF, 0x7F], [0, 0x80], [0; 2]][..]);
    for_all(80, &prop::collection::vec((prop::sample::select(starts), 1..9_usize, bytes), 1..4), |edits| {
        let mut records = [&whole[..], &[0; 20]].concat();
        for ((start, _), word, bytes) in edits {
            records[start + 2 * word..][..2].copy_from_slice(&bytes);
        }
        assert!(under_a_memory_cap(&compound("Workbook", &records)).status < 2);
    });
}

#[test]
fn zeros_in_place_of_an_xls_sheets_records_are_refused() {
    const LABEL: u16 = 0x00FD;
    let ran = run("poll", patched_xls(LABEL, 0, &[0; 512]));
    assert!(ran.status == 1 && ran.err.contains("only zero bytes"), "{ran:?}");
}
