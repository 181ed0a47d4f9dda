//! `check`: possible numbers, and a column of a table. `real.rs` has ranges, extensions and trees.

use std::io::Write;

use tallygram::Source;
use tallygram::check::{self, Options};
use tallygram::diagnostic::Findings;

use crate::support::{Folder, csv_rows, expect, run};

/// The standard output's lines up to the code in `error`, then the diagnostics' codes and the status.
fn cleaned(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let ran = run(&format!("check {arguments}"), input);
    let up_to_error = |line: &str| match line.split_once(": ") {
        Some((start, _)) => start.to_owned(),
        None => line.rsplitn(6, ',').last().unwrap().to_owned(),
    };
    let lines = ran.out.lines().map(up_to_error);
    let codes = ran.err.lines().filter_map(|line| Some(line.split_once("]: ")?.0.replace('[', " ")));
    lines.chain(codes).chain([ran.status.to_string()]).collect::<Vec<_>>().join("|")
}

/// A workbook whose sheets have these rows. A cell of digits is a number, a midnight is a date, a formula has no
/// value, and an empty cell is not stored.
fn workbook(sheets: &[(&str, &[&[&str]])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let mut add = |name: &str, text: String| {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    };
    let (mut list, mut links) = (String::new(), String::new());
    for (id, (name, rows)) in (1..).zip(sheets) {
        let cell = |row: usize, column: char, text: &str| match text.parse::<u64>() {
            _ if text.is_empty() => String::new(),
            _ if text.starts_with('=') => format!(r#"<c r="{column}{row}"><f>{}</f><v/></c>"#, &text[1..]),
            _ if text.ends_with("T00:00:00") => format!(r#"<c r="{column}{row}" t="d"><v>{text}</v></c>"#),
            Ok(_) => format!(r#"<c r="{column}{row}"><v>{text}</v></c>"#),
            Err(_) => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        };
        let cells =
            |row, cells: &[&str]| ('A'..).zip(cells).map(|(column, text)| cell(row, column, text)).collect::<String>();
        let rows: String =
            (1..).zip(*rows).map(|(row, all)| format!(r#"<row r="{row}">{}</row>"#, cells(row, all))).collect();
        add(&format!("xl/worksheets/{id}.xml"), format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"));
        list.extend([format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#)]);
        let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet";
        links.extend([format!(r#"<Relationship Id="r{id}" Type="{kind}" Target="worksheets/{id}.xml"/>"#)]);
    }
    let main = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    add(
        "_rels/.rels",
        format!(
            r#"<Relationships><Relationship Id="r" Type="{main}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
        ),
    );
    add("xl/workbook.xml", format!(r#"<workbook xmlns:r="{main}"><sheets>{list}</sheets></workbook>"#));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    zip.finish().unwrap().into_inner()
}

#[test]
fn possible_refuses_other_lengths_and_says_which_would_do() {
    let cases = [
        ("+12025550101", "+12025550101 12025550101"),
        ("+1202555010", "error impossible-length 1:1"),
        ("+99912345678", "error unassigned-code 1:1"),
    ];
    expect("check --possible", &cases);
    assert!(run("check --possible +1202555010", "").err.contains(": 7 or 10 digits follow +1, not 9\n"));
    assert!(run("check --possible +3361234567", "").err.contains(": 9 digits follow +33, not 8\n"));
    assert_eq!(run("check -q --possible +1202555010", "").status, 1);

    let rows = csv_rows(&run("check --format csv +12025550101 +1202555010 +80012345678 x", "").out);
    let added: Vec<_> = rows.iter().map(|row| row[12..14].join(",")).collect();
    assert_eq!(added, ["true,US", "false,US", "true,", "false,"]);
}

#[test]
fn a_column_keeps_every_row_and_cell() {
    let table = "Name,Phone,Note\n\"Ann, Dr\",(202) 555-0101, x \nBen,,=1\n\n,,\nCy,+1202555010\nDi,n/a,\n";
    let expected = "Name,Phone,Note,complete,e164,possible,error\
        |\"Ann, Dr\",(202) 555-0101, x ,12025550101,'+12025550101,true,\
        |Ben,,'=1,,,,|,,,,,,|Cy,'+1202555010,,,,false,\"impossible-length|Di,n/a,,,,false,letter|1";
    assert_eq!(cleaned("--column phone --country US", table), expected);
    assert_eq!(cleaned("--column 2 --country US", table), expected);
    assert_eq!(cleaned("--column phone -q", table), "1");
    assert_eq!(cleaned("--column phone", "Name,Phone\nBen,\n"), "Name,Phone,complete,e164,possible,error|Ben,,,,,|0");
    assert_eq!(cleaned("--column phone", "Phone\n"), "Phone,complete,e164,possible,error|0");
    assert!(cleaned("--column phone --strict", "Phone\n66.16\n").ends_with("dot-or-slash|1"));
    assert!(cleaned("--column phone --strict --possible", "Phone\n+1(202)555010\n").ends_with("impossible-length|1"));
}

#[test]
fn every_kind_of_table_gives_the_same_rows() {
    let expected =
        "Name,Phone,complete,e164,possible,error|Ann,447700900123,447700900123,'+447700900123,true,|Ben,,,,,|0";
    let book = workbook(&[("A", &[&["Phone"], &["Name", "Phone"], &["Ann", "447700900123"], &["Ben"]])]);
    for table in [
        &b"Name;Phone\r\nAnn;447700900123\r\nBen;\r\n"[..],
        b"Contacts, 2026\n\nName\tPhone\nAnn\t447700900123\nName\tPhone\nBen\n",
        b"{\"Name\":\"Ann\",\"Phone\":447700900123}\n\n{\"Phone\":null,\"Name\":\"Ben\"}\n",
        b"[{\"Name\":\"Ann\",\"Phone\":\"447700900123\"},{\"Name\":\"Ben\"}]",
        &book,
    ] {
        assert_eq!(cleaned("--column Phone --country GB", table), expected, "{}", String::from_utf8_lossy(table));
    }
    assert!(run("check", &book).err.contains("pass --column"));
}

#[test]
fn blank_numbers_keep_their_rows_where_nothing_else_marks_them() {
    let rows = "6616,98216616,'+98216616,true,|,,,,|6617,98216617,'+98216617,true,|0";
    let book = workbook(&[("A", &[&["Phone"], &["6616"], &[], &["6617"]])]);
    for table in [&b"Phone\n6616\n\n6617\n\n"[..], &book] {
        assert_eq!(cleaned("--column 1 --country 98", table), format!("Phone,complete,e164,possible,error|{rows}"));
    }
    assert_eq!(
        cleaned("--column 1 --country 98", "6616\n\n6617\n"),
        format!("column 1,complete,e164,possible,error|{rows}")
    );
}

#[test]
fn each_row_may_name_its_country() {
    let table = "n,c\n07700 900123,gb\n202 555 0101,+1\n030 5550101,0049\n5550101,\n5550101,FR\n\
        +33612345678,Gaul\n0612345678,Gaul\n";
    let ran = run("check --column n --country-column c --country 1 --area 212", table);
    let found: Vec<_> =
        csv_rows(&ran.out).iter().map(|row| row[2].clone() + row[5].split(':').next().unwrap()).collect();
    let expected = [
        "447700900123",
        "12025550101",
        "49305550101",
        "12125550101",
        "no-default-area",
        "33612345678",
        "unknown-country",
    ];
    assert_eq!((found, ran.status), (expected.map(String::from).to_vec(), 1));
}

#[test]
fn a_row_in_json_is_an_object_with_no_key_twice() {
    let ran = run("check --column 1 --country 98 --format json", "tel,tel,,error\n6616,a,b,c\n,,,x\n");
    let expected = [
        r#"{"tel":"6616","tel_2":"a","column 3":"b","error_4":"c","complete":"98216616","e164":"+98216616","possible":true,"error":null,"region":"IR","extension":null,"assigned":true,"type":"fixed","duplicate_of":null}"#,
        r#"{"tel":"","tel_2":"","column 3":"","error_4":"x","complete":null,"e164":null,"possible":null,"error":null,"region":null,"extension":null,"assigned":null,"type":null,"duplicate_of":null}"#,
    ];
    assert_eq!(ran.out.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn what_could_be_misread_is_said() {
    for (table, end) in [
        (&b"name,tel\nAnn,6616\n"[..], "error missing-column|1"),
        (b"phone,Phone\n6616,6617\n", "error ambiguous-column|1"),
        (b"Ann,+447700900123\nname,phone\n", "error row-above-header|1"),
        (b"name,phone\nAnn,12345,6616\n", "row-width|1"),
        (b"name,phone\nAnn,\"6616\nBen,6617\n", "error broken-quote|1"),
        (b"phone,note\n+12025550101,\"a\n+12025550102,b\"\n", "rows-in-cell|1"),
        (b"phone\n+989125550101\n+989125550103\n09125550102\n", "|error assumed-country|1"),
        (b"", "error empty-input|1"),
    ] {
        let found = cleaned("--column phone", table);
        assert!(found.ends_with(end), "{}: {found}", String::from_utf8_lossy(table));
    }
    assert!(run("check --column phone", "name,phone\nAnn,12345,6616\n").out.ends_with(",column 3: 6616\n"));
    assert_eq!(run("check --sheet A", "").status, 2);
}

#[test]
fn tables_are_joined_only_under_one_header() {
    let sheets: [(&str, &[&[&str]]); 3] =
        [("A", &[&["n"], &["6616"]]), ("Notes", &[&["text"]]), ("B", &[&["x", "n"], &["y", "6617"]])];
    assert!(cleaned("--column n --country 98", workbook(&sheets)).ends_with("error repeated-header|1"));
    assert!(cleaned("--column n --country 98", workbook(&sheets[..2])).ends_with("true,|0"));
    assert!(
        cleaned("--column n --country 98 --sheet B", workbook(&sheets))
            .ends_with("|y,6617,98216617,'+98216617,true,|0")
    );

    let folder = Folder::with(&[("a.csv", "n\n6616\n"), ("b.csv", "n\n6617\n")]);
    let rows = csv_rows(&folder.shell("tallygram check --column n --country 98 --file a.csv --file b.csv").out);
    assert_eq!(rows.iter().map(|row| &*row[1]).collect::<Vec<_>>(), ["98216616", "98216617"]);
}

#[test]
fn a_large_table_comes_out_in_order_on_any_number_of_threads() {
    let table: String = (10_000..40_000).map(|local| format!("\"line\n{local}\",{local}\n")).collect();
    for threads in [1, 3] {
        let rows = csv_rows(
            &run(&format!("check --column n --country 98 --threads {threads}"), format!("note,n\n{table}")).out,
        );
        assert!(rows.iter().map(|row| row[2].clone()).eq((10_000..40_000).map(|local| format!("9821{local}"))));
    }
}

#[test]
fn the_library_gives_each_line_its_verdict_and_place() {
    let (source, mut all) = (Source::new("list", &b" 6616\n\n66--16\n"[..]), Vec::new());
    let add = |batch: &mut Vec<String>, checked: &check::Checked<'_>| {
        let place =
            |fault: tallygram::diagnostic::Diagnostic| format!("{}:{}", fault.spot().line(), fault.spot().column());
        batch.push(checked.number().map_or_else(place, |number| number.complete().to_string()));
        Ok(())
    };
    let result = check::lines(vec![source], &Options::default(), &mut Findings::default(), add, |batch| {
        all.extend(batch);
        Ok(())
    });
    assert!(matches!(result, Err(tallygram::Error::Invalid)));
    assert_eq!(all, ["98216616", "3:4"]);
}

#[test]
fn the_default_reading_refuses_what_real_plans_read_otherwise() {
    expect(
        "check",
        &[
            ("+39 06 1234 5678", "error ambiguous-country 1:1"),
            ("+98030015", "error ambiguous-country 1:1"), // only with 980 as its country does it obey the rules
            ("+52 155 5555 0101", "error ambiguous-country 1:1"),
            ("+44 020 7946 0123", "+44 020 7946 0123 442079460123"),
            ("+447700900123", "+447700900123 447700900123"),
        ],
    );
    let said = run("check +390612345678", "").err;
    assert!(said.contains("--loose") && said.contains("--strict"), "{said}");
    assert_eq!(run("check -q +390612345678", "").status, 1);
    assert_eq!(run("check --loose +390612345678", "").out, "+390612345678\t390612345678\n");
    assert_eq!(run("check --strict +390612345678", "").out, "+390612345678\t39612345678\n");
    let ran = run("check --strict --possible +2250712345678", "");
    assert_eq!(ran.summary(), "error impossible-length 1:1; warning ambiguous-country 1:5");
    assert!(
        ran.err.contains("as 225712345678") && ran.err.contains("--strict to read it as +2250712345678"),
        "{ran:?}"
    );
}

#[test]
fn decimals_and_dates_do_not_pass_in_silence() {
    expect(
        "check --loose --country US",
        &[
            ("2025550101.5", "error decimal-number 1:12"),
            ("2025550101.25", "error decimal-number 1:12"),
            ("202555.0101", "202555.0101 12025550101"),
            ("120255501.01", "120255501.01 12025550101"),
            ("+1.2025550101", "+1.2025550101 12025550101"),
            ("202/555/0101", "202/555/0101 12025550101"),
            ("12/05/2026", "error other-format 1:1"),
        ],
    );
    assert!(!run("check --loose --country US 2025550101.5", "").err.contains("20255501015"));
    let in_denmark = [
        ("20.12.20.26", "20.12.20.26 4520122026"),
        ("20.12.2026", "error other-format 1:1"),
        ("'2026-05-12", "error other-format 1:1"),
        ("+45 20.12.2026", "+45 20.12.2026 4520122026"),
    ];
    expect("check --country DK", &in_denmark);
    expect("check --country IR", &[("۱۴۰۵/۰۲/۲۲", "error other-format 1:1")]);
    let book = workbook(&[("A", &[&["Phone"], &["2026-05-08T00:00:00"]])]);
    let ran = run("check --column Phone", book);
    assert!(ran.status == 1 && ran.out.contains(",,false,\"other-format: this cell holds a date"), "{ran:?}");
}

#[test]
fn a_guess_about_a_table_is_said() {
    for (arguments, table, end) in [
        ("--column Phone", "Phone\n(202) 555-0101\n212-555-0101\n", "|error assumed-country|1"),
        ("--column Phone --country IR", "Phone\n0912 555 0101\n", "true,|0"),
        ("--column 2 --country GB", "Ann,n/a\nBob,07700 900123\n", "error unknown-header|1"),
        ("--column 2 --country GB", "Ann,no phone\nBob,07700 900123\n", "error unknown-header|1"),
        ("--column 2 --country GB", "Ann,\nBob,07700 900123\n", "true,|0"),
        ("--column 2 --country GB", "Name,Home phone\nBob,07700 900123\n", "true,|0"),
    ] {
        let found = cleaned(arguments, table);
        assert!(found.ends_with(end), "{table}: {found}");
    }
}

#[test]
fn a_table_can_be_an_argument_and_a_country_can_have_its_sign() {
    let folder = Folder::with(&[("c.csv", "Phone\n07700 900123\n")]);
    for country in ["+44", "44"] {
        let ran = folder.shell(&format!("tallygram check c.csv --column Phone --country {country}"));
        assert_eq!(csv_rows(&ran.out)[0][1], "447700900123");
    }
}

#[test]
fn a_cleaned_table_can_be_cleaned_again() {
    let once = run("check --column phone", "phone\n+12025550101\n").out;
    let twice = run("check --column phone", &once).out;
    assert!(twice.starts_with("phone,complete_2,e164_3,possible_4,error_5,region_6,"), "{twice}");
    let thrice = run("check --column e164", &twice).out;
    assert!(thrice.contains("duplicate_of_10,complete_11,e164_12,") && thrice.contains("_19,complete,"), "{thrice}");
    assert_eq!(csv_rows(&thrice)[0][19], "12025550101");

    for (header, names) in [("n,,x", "n,,x,"), ("n,,,x", "n,column 2,column 3,x,"), ("n,x,x,x_3", "n,x,x_3,x_3_4,")] {
        assert!(run("check --column n", format!("{header}\n")).out.starts_with(names), "{header}");
    }
}

#[test]
fn a_number_that_a_workbook_has_rounded_is_refused() {
    let book = workbook(&[("A", &[&["Phone"], &["810447700900123"], &["8108613912345670"]])]);
    let rows = csv_rows(&run("check --column Phone --country RU", book).out);
    assert!(rows[0][1] == "447700900123" && rows[1][4].starts_with("destroyed-number"), "{rows:?}");
}

#[test]
fn a_formula_without_a_value_is_no_blank_cell() {
    for row in [&["=B9"][..], &["=B9", "GB"], &["07700 900123", "=B9"]] {
        let book = workbook(&[("A", &[&["Phone", "Country"], &["+447700900123"], row])]);
        assert_eq!(cleaned("--column Phone --country-column Country", book), "error unsaved-formula|1");
    }
}
