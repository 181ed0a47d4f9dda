//! `check` on real numbers: ranges, extensions, countries' names, duplicates, and the tree of a number.

use serde_json::{Value, json};

use crate::support::{Folder, csv_rows, expect, run};

/// These fields of each record that `check` prints as JSON.
fn fields(arguments: &str, input: &str, names: &[&str]) -> Value {
    let out = run(&format!("check --format json {arguments}"), input).out;
    let records = out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    records.map(|record| names.iter().map(|&name| record[name].clone()).collect::<Value>()).collect()
}

#[test]
fn a_number_has_the_region_and_the_type_of_its_range() {
    for (number, expected) in [
        ("+1 416 923 4567", json!(["CA", true, "fixed-or-mobile"])),
        ("+1 800 234 5678", json!(["US", true, "toll-free"])),
        ("+1 111 111 1111", json!(["US", false, null])),
        ("+44 1534 456789", json!(["JE", true, "fixed"])),
        ("+49 151 23456789", json!(["DE", true, "mobile"])),
        ("+39 06 6988 1234", json!(["VA", true, "fixed"])),
        ("+39 02 1234 5678", json!(["IT", true, "fixed"])),
        ("+39 00 0000 0000", json!(["IT", false, null])),
        ("+800 1234 5678", json!([null, true, "toll-free"])),
        ("+1 202 555 010", json!([null, null, null])),
    ] {
        let names = ["region", "assigned", "type"];
        assert_eq!(fields("--loose", number, &names)[0], expected, "{number}");
        assert_eq!(fields("--column n", &format!("n\n{number}\n"), &names)[0], expected, "{number}");
    }
}

#[test]
fn only_assigned_refuses_a_range_that_is_not_in_use() {
    expect("check --country US", &[("1111111111", "1111111111 11111111111")]);
    let cases = [
        ("1111111111", "error unassigned-range 1:1"),
        ("(202) 555-010", "error impossible-length 1:1"),
        ("416-923-4567", "416-923-4567 14169234567"),
        ("+44 (0)20 7946 0123", "+44 (0)20 7946 0123 442079460123"),
        ("+241 060 31 23 44", "+241 060 31 23 44 24160312344"),
        ("+34 0612345678", "error doubtful-zero 1:1"), // Spain has no trunk prefix
    ];
    expect("check --country US --assigned", &cases);
    expect(
        "check --assigned",
        &[("+99912345678", "error unassigned-code 1:1"), ("3616", "error unassigned-range 1:1")],
    );
    assert_eq!(run("check -q --assigned --column n", "n\n+11111111111\n").status, 1);
}

#[test]
fn a_number_that_only_assigned_refuses_is_possible() {
    for (options, header) in [("", ""), ("--column n", "n\n")] {
        let input = format!("{header}1111111111\n202555010\n");
        let found = fields(&format!("--country US --assigned {options}"), &input, &["possible", "assigned"]);
        assert_eq!(found, json!([[true, false], [false, null]]));
    }
}

#[test]
fn no_zero_calling_code_or_area_is_guessed() {
    for (country, text, expected) in [
        ("US", "020 7946 0123", "doubtful-zero"),
        ("US", "0412345678", "doubtful-zero"),
        ("ES", "0612345678", "doubtful-zero"),
        ("IT", "212 555 0143", "doubtful-zero"),
        ("IT", "02 1234 5678", "390212345678"),
        ("BY", "029 491-19-11", "375294911911"),
        ("US", "+1 555 0143", "no-default-area"),
        ("US", "1 555 0143", "no-default-area"),
        ("US", "+1 310 1234", "13101234"),
        ("US", "1 202 555 014", "impossible-length"),
        ("US", "1 (202) 555-014", "impossible-length"),
        ("DE", "49 (30) 123456", "4930123456"),
        ("DE", "4921123456", "ambiguous-country"), // Düsseldorf, or Emden
        ("SE", "468123699", "ambiguous-country"),
        ("KR", "8222123670", "8222123670"),
        ("KI", "68631469", "68631469"),
        ("DE", "49 (0)30 123456", "4930123456"),
        ("DE", "4915123456789", "4915123456789"),
        ("DE", "04921 123456", "494921123456"),
        ("IN", "91234 56789", "919123456789"),
        ("BR", "55 99555-0101", "5555995550101"),
        ("DE", "30.05.26", "other-format"),
        ("NC", "20.12.34", "687201234"),
    ] {
        let found = &fields(&format!("--country {country}"), text, &["complete", "error"])[0];
        assert_eq!(found[0].as_str().or(found[1]["code"].as_str()), Some(expected), "{text} in {country}");
    }
}

#[test]
fn a_service_number_is_national_even_if_its_length_suggests_otherwise() {
    for (country, number, expected) in [
        ("CA", "310-1234", "13101234"),
        ("BR", "4004-1234", "5540041234"),
        ("HN", "800 2123 4567", "50480021234567"),
        ("CZ", "93 123 456 789", "42093123456789"),
    ] {
        let found = fields(&format!("--country {country}"), number, &["complete", "possible", "filled"]);
        assert_eq!(found, json!([[expected, true, ["country"]]]));
        assert!(!run(&format!("check --explain --country {country}"), number).out.contains("^ country code"));
    }
}

#[test]
fn a_control_character_is_spelled_out_wherever_it_stands() {
    for number in ["+1\t2025550143", "+1202555014\t3", "+1 - 202\t- 555 - 0143"] {
        assert_eq!(run("check --loose", number).out, format!("{}\t12025550143\n", number.replace('\t', "\\t")));
    }
}

#[test]
fn the_loose_reading_takes_an_extension_and_a_poll_does_not() {
    for spelling in ["x204", " X 204", " ext. 204", ", Extension: 204", ";ext=204", "#204", " - extn ۲۰۴"] {
        let number = format!("+1 202-555-0143{spelling}");
        assert_eq!(run("check --loose", &number).out, format!("{number}\t12025550143\t204\n"));
        assert_eq!(fields("--loose", &number, &["e164", "extension"]), json!([["+12025550143", "204"]]));
        assert_eq!(run("check", &number).summary(), "error extension 1:16");
    }
    let cases = [
        ("202-555-0143 x007", "202-555-0143 x007 12025550143 007"),
        ("(202) 555-010 x204", "error impossible-length 1:1"),
        ("202-555-0143 x", "error letter 1:14"),
        ("202x555-0143", "error letter 1:4"),
        ("202-555-0143 x2 x3", "error letter 1:14"),
    ];
    expect("check --country US", &cases);
    let ran = run("poll --loose --country US --choices 2 --match exact", "+12025550143 x2:1\n");
    assert_eq!(ran.summary(), "error extension 1:13");
}

#[test]
fn a_list_of_numbers_in_one_cell_is_called_that() {
    for between in [" ::: ", ":::", " / ", "; ", " x2, "] {
        for count in [2, 3] {
            let cell = vec!["202-555-0143"; count].join(between);
            let said = run("check --country US", &cell).err;
            assert!(said.starts_with("error[two-numbers]"), "{cell}: {said}");
        }
    }
}

#[test]
fn a_country_may_be_named_in_english_or_by_three_letters() {
    for (name, number, expected) in [
        ("France", "06 12 34 56 78", "33612345678"),
        ("fra", "06 12 34 56 78", "33612345678"),
        ("UK", "07911 123456", "447911123456"),
        ("united kingdom", "07911 123456", "447911123456"),
        ("U.S.A.", "202 555 0143", "12025550143"),
        ("Trinidad & Tobago", "868 291 1234", "18682911234"),
        ("Korea, Republic of", "010-2000-0000", "821020000000"),
        ("Türkiye", "0501 234 56 78", "905012345678"),
        ("Samoa", "72 12345", "6857212345"),
        ("250", "0720 123 456", "250720123456"), // Rwanda's calling code, and France's number in ISO 3166
    ] {
        assert_eq!(fields(&format!("--country '{name}'"), number, &["complete"]), json!([[expected]]), "{name}");
        let table = format!("n,c\n{number},\"{name}\"\n");
        assert_eq!(fields("--column n --country-column c", &table, &["complete"]), json!([[expected]]), "{name}");
    }
    // `n/a` is not Namibia, and Antarctica has no calling code.
    for name in ["n/a", "Korea", "Antarctica", "004", ""] {
        assert_eq!(run(&format!("check --country '{name}' +12025550143"), "").status, 2, "{name}");
    }
}

#[test]
fn a_duplicate_names_the_first_row_with_its_number_and_extension() {
    let table = "n\n202-555-0143\n2025550143 x1\nn/a\nn/a\n+1 202 555 0143\n(202) 555-0143 #1\n12025550143\n";
    let expected = json!([[null], [null], [null], [null], [2], [3], [2]]);
    assert_eq!(fields("--column n --country US", table, &["duplicate_of"]), expected);

    let folder =
        Folder::with(&[("a.csv", "n\n+12025550143\n"), ("b.csv", "n\n+12025550144\n+12025550143\n+12025550144\n")]);
    let rows = csv_rows(&folder.shell("tallygram check --column n a.csv b.csv").out);
    assert_eq!(rows.iter().map(|row| &*row[9]).collect::<Vec<_>>(), ["", "", "a.csv:2", "2"]);
}

#[test]
fn e164_gives_a_line_for_each_number_or_row() {
    let ran = run("check --country US --format e164", "202-555-0143 x2\n555\n+44 7700 900123\n");
    assert_eq!((&*ran.out, ran.status), ("+12025550143\n\n+447700900123\n", 1));
    let ran = run("check --country US --format e164 --column n", "a,n\nAnn,2025550143\nBen,\nCy,n/a\nDi,2025550144\n");
    assert_eq!(ran.out, "+12025550143\n\n\n+12025550144\n");
    assert_eq!(ran.summary(), "+12025550143 +12025550144; error letter 4:4");
}

#[test]
fn a_table_that_is_not_utf8_is_printed_only_with_an_encoding() {
    for table in [&b"name,n\nAnn,+12025550101\nRen\xe9,+12025550102\n"[..], b"Ren\xe9,n\nAnn,+12025550101\n"] {
        for flags in ["", "--strict"] {
            let ran = run(&format!("check --column n {flags}"), table);
            assert!(ran.out.is_empty() && ran.status == 1 && ran.err.contains("pass --encoding"), "{ran:?}");
            assert!(run(&format!("check --column n {flags} --encoding latin1"), table).out.contains("René,"));
        }
        assert!(run("check --column n --encoding utf-8", table).out.contains("Ren\u{FFFD},"));
        assert_eq!(run("check --column n --format e164", table).status, 0);
    }
}

#[test]
fn a_table_with_a_fault_is_not_printed_in_part() {
    let ran = run("check --column n", "a,n\nAnn,+12025550101\nBen,\"+12025550102\nCy,+12025550103\n");
    assert_eq!(ran.summary(), "error broken-quote 3:1");
}

#[test]
fn short_rows_under_a_wide_header_keep_only_their_own_cells() {
    let rows = csv_rows(&run("check --column n", "n,a,b,c\n+12025550101,1,2,3\n+12025550102\n,,x\n").out);
    let cells: Vec<_> = rows.iter().map(|row| row[1..5].join(",")).collect();
    assert_eq!(cells, ["1,2,3,12025550101", ",,,12025550102", ",x,,"]);
}

#[test]
fn options_that_contradict_each_other_are_refused() {
    for flags in ["--country none --strict", "--country none --area 21", "--strict --encoding latin1", "--explain -q"] {
        assert_eq!(run(&format!("check {flags} +12025550101"), "").status, 2, "{flags}");
    }
}

#[test]
fn the_tree_marks_each_part_that_the_text_fixes() {
    for (arguments, lines) in [
        (
            "'(912)812-2190'",
            &[
                "(912)812-2190",
                " ^^^ ^^^^^^^^ local number 8122190",
                " |",
                " area code 912",
                "country code 98, by default",
                "complete form 989128122190",
            ][..],
        ),
        (
            "02166166600",
            &[
                "02166166600",
                "^---------- area code and local number 2166166600",
                "|",
                "trunk prefix 0",
                "country code 98, by default",
                "the text leaves open where the area code ends",
                "complete form 982166166600",
            ],
        ),
        (
            "--country US '011 44 (020) 7946 0123 x2'",
            &[
                "011 44 (020) 7946 0123 x2",
                "^^^ ^^  ^--  ^^^^^^^^^ ^^ extension 2",
                "|   |   ||   |",
                "|   |   ||   local number 79460123",
                "|   |   |area code 20",
                "|   |   trunk prefix 0",
                "|   country code 44",
                "exit prefix 011",
                "complete form 442079460123",
            ],
        ),
        (
            "'\u{200E}６６１６'",
            &[
                "\\u{200e}６６１６",
                "        ^^^^^^^^ local number 6616",
                "country code 98, by default",
                "area code 21, by default",
                "complete form 98216616",
            ],
        ),
        (
            "+9995550101",
            &[
                "+9995550101",
                " ^^^^^^^^^^ country code, area code and local number 9995550101",
                "the text leaves open where the country code ends",
                "complete form 9995550101",
            ],
        ),
    ] {
        assert_eq!(run(&format!("check --explain {arguments}"), "").out, lines.join("\n") + "\n");
    }
    assert_eq!(run("check --explain 66--16", "").summary(), "error double-dash 1:4");
    assert!(run("check --explain 6616 6617", "").out.contains("98216616\n\n6617\n"));
}
