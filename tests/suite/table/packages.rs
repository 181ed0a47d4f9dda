//! Workbooks and archives: their parts, their places, and their limits.

use std::fs;

use crate::support::writers::{Cell, ods, ods_rows, row, sheet, xlsx, xlsx_with, zip};
use crate::support::{Folder, csv_rows, project, run};

const ONE: &str = "100% 0% Participants:1";

fn votes() -> String {
    sheet(&[row(&["phone", "text"]), row(&["661", "1"])])
}

fn summary(bytes: &[u8]) -> String {
    run("poll --country 98 --choices 2", bytes).summary()
}

/// The file, line, time and fate of each message.
fn audit(arguments: &str, bytes: &[u8]) -> Vec<String> {
    let folder = Folder::with(&[]);
    fs::write(folder.path().join("f"), bytes).unwrap();
    let rows = csv_rows(
        &folder
            .shell(&format!(
                "tallygram poll f --country 98 --choices 4 --time-zone UTC {arguments} --audit audit >out; cat audit"
            ))
            .out,
    );
    rows.iter().map(|row| [1, 2, 3, 8].map(|column| &*row[column]).join(" ")).collect()
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(project("fixtures/tables").join(name)).unwrap()
}

#[test]
fn every_sheet_of_messages_is_read_with_its_seconds_and_its_own_rows() {
    let book = fixture("two-sheets.xlsx");
    let early = ["f#Early 3 2026-03-13T19:10:08Z repeat", "f#Early 4 2026-03-13T19:10:07Z counted"];
    let late = ["f#Late 2 2026-03-13T19:30:00Z counted", "f#Late 3 2026-03-13T19:31:00Z repeat"];
    assert_eq!(audit("", &book), [early, late].concat());
    assert_eq!(audit("--sheet late --time-format %d.%m.%y", &book), late);
    assert_eq!(summary(&book), "100% 0% Participants:2");
    let ran = run("poll --sheet Lost", &book);
    assert!(
        ran.summary() == "error missing-sheet 1:1" && ran.err.contains("`Notes`, `Early`, `Unused` and `Late`"),
        "{ran:?}"
    );
    assert_eq!(run("poll --sheet Notes", &book).summary(), "error missing-column 1:1");
    assert_eq!(run("poll --sheet Late", "phone,text\n661,1\n").summary(), "usage");
    assert_eq!(run("poll --input xlsx", "phone,text\n661,1\n").summary(), "error other-format 1:1");
}

#[test]
fn an_xls_workbook_is_read_alike() {
    let rows = [
        "f#Inbox 2 2026-03-13T19:10:08Z repeat",
        "f#Inbox 3 2026-03-13T19:10:07Z counted",
        "f#Inbox 4 2026-03-13T19:11:00Z counted",
    ];
    assert_eq!(audit("", &fixture("old.xls")), rows);
    assert_eq!(summary(&fixture("old.xls")[..2000]), "error broken-file 1:1");
}

#[test]
fn cells_keep_their_types() {
    let day = |number: &str| format!("<c s=\"1\"><v>{number}</v></c>");
    let message = |cells: &[String]| format!("<row><c><v>661</v></c><c><v>1</v></c>{}</row>", cells.concat());
    let book = |header: &[&str], cells: &[String]| xlsx(&[("S", &(sheet(&[row(header)]) + &message(cells)))]);
    let (one, two) = (["phone", "text", "time"], ["phone", "text", "date", "time"]);
    assert_eq!(audit("", &book(&one, &[day("46094.999999999")])), ["f#S 2 2026-03-14T00:00:00Z counted"]);
    assert_eq!(audit("", &book(&one, &[day("46094.99999537")])), ["f#S 2 2026-03-13T23:59:59.6Z counted"]);
    assert_eq!(audit("", &book(&two, &[day("46094"), day("0.8125")])), ["f#S 2 2026-03-13T19:30:00Z counted"]);
    assert_eq!(summary(&book(&one, &[day("-5")])), "error invalid-time 2:3");
    assert_eq!(summary(&book(&one, &["<c t=\"e\"><v>#N/A</v></c>".into()])), "error invalid-time 2:3");
    let unnamed = run("poll --country 98 --until 2026-03-14", book(&one[..2], &[day("46094.5")]));
    assert_eq!(unnamed.summary(), "error unnamed-times 2:3");
    assert_eq!(
        run(
            "poll --country 98 --choices true,false",
            xlsx(&[(
                "S",
                &votes().replace("t=\"inlineStr\"><is><t xml:space=\"preserve\">1</t></is>", "t=\"b\"><v>1</v>")
            )])
        )
        .summary(),
        ONE
    );

    let clock = "<table:table-cell office:value-type=\"time\" office:time-value=\"PT19H30M07S\"/></table:table-row>";
    let message =
        ods_rows(&[vec![Cell::Number(661), "1".into(), "2026-03-13".into()]]).replace("</table:table-row>", clock);
    assert_eq!(audit("", &ods(&(ods_rows(&[row(&two)]) + &message))), ["f#Sheet1 2 2026-03-13T19:30:07Z counted"]);
}

#[test]
fn what_a_workbook_may_hide_stops_the_count() {
    let formula = |cell| summary(&xlsx(&[("S", &format!("{}<row><c/>{cell}</row>", votes()))]));
    assert_eq!(formula("<c><f>1+1</f><v/></c>"), "error unsaved-formula 3:2");
    assert_eq!(formula("<c t=\"str\"><f>T(1)</f><v></v></c>"), ONE);
    let folders = xlsx(&[("Inbox", &votes()), ("Sent", &votes())]);
    assert_eq!(summary(&folders), "error doubtful-sheet 1:1");
}

#[test]
fn every_member_that_is_a_table_is_read_and_only_one_that_could_hold_votes_stops_the_count() {
    let members: [(&str, &[u8]); 8] = [
        ("__MACOSX/._a.csv", b"\0\x05\x16\x07"),
        ("a.csv", b"phone,text\n661,1\n"),
        ("readme.txt", b"Votes of the final\n"),
        ("logo.png", b"\x89PNG\r\n\x1A\n"),
        ("manifest.json", b"{\n\"files\": 2}"),
        ("empty", b""),
        ("letter.docx", &zip(&[("[Content_Types].xml", b"<Types/>")])),
        ("in/b.xlsx", &xlsx(&[("S", &votes())])),
    ];
    assert_eq!(audit("--accept unread-input", &zip(&members)), ["f#a.csv 2  counted", "f#in/b.xlsx#S 2  repeat"]);
    let stop = run("poll --country 98", zip(&members));
    assert!(
        stop.summary() == "error passed-over 1:1" && stop.err.contains("#manifest.json` may hold data"),
        "{stop:?}"
    );
    assert_eq!(summary(&zip(&[&members[..4], &members[5..]].concat())), ONE);
    assert_eq!(summary(&zip(&[members[3], members[2]])), "error missing-column 1:1");
    assert_eq!(summary(&zip(&[])), "error empty-input 1:1");
    let with_damaged = zip(&[members[1], ("b.json", b"[{\"from\": 662,")]);
    assert_eq!(summary(&with_damaged), "error passed-over 1:1");
    assert_eq!(audit("--accept unread-input", &with_damaged), ["f#a.csv 2  counted"]);
    assert_eq!(
        run("poll --country 98 --choices sí,no --encoding latin1", zip(&[("a", b"phone,text\n661,s\xED\n")])).summary(),
        ONE
    );
}

/// `archive` with a field of each entry of its directory changed.
fn with_field(mut archive: Vec<u8>, offset: usize, value: &[u8]) -> Vec<u8> {
    for at in (0..archive.len() - 4).filter(|&at| archive[at..].starts_with(b"PK\x01\x02")).collect::<Vec<_>>() {
        archive[at + offset..][..value.len()].copy_from_slice(value);
    }
    archive
}

#[test]
fn damage_that_leaves_the_text_readable_is_still_found() {
    const CHECKSUM: usize = 16;
    const SIZE: usize = 24;
    for whole in [xlsx(&[("S", &votes())]), zip(&[("a.csv", b"phone,text\n661,1\n662,1\n")])] {
        assert!(summary(&with_field(whole.clone(), CHECKSUM, b"crc!")).starts_with("error broken-file"));
        assert!(summary(&with_field(whole, SIZE, &16_u32.to_le_bytes())).starts_with("error broken-file"));
    }
    let ran = run("poll", with_field(zip(&[("a.csv", b"phone,text\n661,1\n")]), 8, &[1]));
    assert!(ran.err.contains("password"), "{ran:?}");
    for rows in
        ["<row r=\"3\"><c><v>1</v></c></row><row r=\"2\"><c><v>1</v></c></row>", "<row><c t=\"s\"><v>7</v></c></row>"]
    {
        assert!(summary(&xlsx(&[("S", &(votes() + rows))])).starts_with("error broken-file"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn what_is_past_a_limit_is_refused_under_a_memory_cap() {
    let corner = "<row r=\"1048576\"><c r=\"XFD1048576\"><v>1</v></c></row>";
    let edge: String = (3..100).map(|row| format!("<row r=\"{row}\"><c r=\"XFD{row}\"><v>1</v></c></row>")).collect();
    let strings = [("xl/sharedStrings.xml", "<sst uniqueCount=\"4000000000\"/>")];
    let far = |rows: u32, columns: u32| {
        let gaps = format!(
            "<table:table-row table:number-rows-repeated=\"{rows}\"/><table:table-row><table:table-cell table:number-columns-repeated=\"{columns}\"/>"
        );
        ods(&(ods_rows(&[row(&["phone", "text"]), row(&["661", "1"])])
            + &ods_rows(&[row(&["662"])]).replace("<table:table-row>", &gaps)))
    };
    let nested = |depth| (0..depth).fold(b"phone,text\n661,1\n".to_vec(), |inner, _| zip(&[("a", &inner)]));
    let large = |text: &str| sheet(&[row(&["phone", "text"]), row(&["661", text])]);
    let cases = [
        (xlsx(&[("S", &(votes() + corner))]), ONE),
        (xlsx(&[("S", &(votes() + "<row><c r=\"XFE3\"><v>1</v></c></row>"))]), "error too-large 3:1"),
        (xlsx(&[("S", &edge)]), "error missing-column 3:1"),
        (xlsx(&[("S", &large(&"x".repeat(1 << 20)))]), "error line-too-long 2:1"),
        (xlsx(&[("S", &large(&"x".repeat(17 << 20)))]), "error too-large 1:1"),
        (with_field(xlsx(&[("S", &votes())]), 24, &[0, 0, 0, 0xF0]), "error too-large 1:1"),
        (with_field(xlsx(&[("S", &votes())]), 24, &[0, 0, 0, 0x41]), "error too-large 1:1"),
        (xlsx_with(&[("S", &votes())], &strings), "error broken-file 1:1"),
        (far(1_000_000, 0), "100% 0% Participants:2; warning unsettled 1000003:2"),
        (far(1_000_000, 100), "error too-large 1:1"),
        (ods(&ods_rows(&[row(&["x"])]).replace(">x<", "><text:s text:c=\"2000000000\"/><")), "error too-large 1:1"),
        (fixture("far-cells.xls"), "error too-large 1:1"),
        (nested(3), ONE),
        (nested(4), "error too-large 1:1"),
    ];
    let folder = Folder::with(&[]);
    for (index, (bytes, expected)) in cases.iter().enumerate() {
        fs::write(folder.path().join("f"), bytes).unwrap();
        assert_eq!(
            folder.shell("ulimit -v 524288; tallygram poll --country 98 --choices 2 --threads 1 f").summary(),
            *expected,
            "case {index}"
        );
    }
}
