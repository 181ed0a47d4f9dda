//! Phone numbers against the rules, written out the slow way.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tallygram::phone::{Parser, Prefix, Reading};

use crate::support::phones::{complete, reading, table};
use crate::support::{expect, for_all, run};

fn is_part(text: &str, lengths: std::ops::RangeInclusive<usize>) -> bool {
    lengths.contains(&text.len()) && !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn local(text: &str) -> Option<String> {
    Some(text.replace('-', "")).filter(|digits| is_part(digits, 3..=8) && !text.split('-').any(str::is_empty))
}

/// Every area and local number that `text` can be; `bare` allows an area without trunk zero.
fn nationals(text: &str, bare: bool) -> Vec<(String, String)> {
    let splits: Vec<_> = match (text.strip_prefix('('), text.strip_prefix('0').or(bare.then_some(text))) {
        (Some(rest), _) => rest.split_once(')').into_iter().collect(),
        (_, Some(rest)) => {
            (1..rest.len()).map(|at| (&rest[..at], rest[at..].strip_prefix('-').unwrap_or(&rest[at..]))).collect()
        }
        _ => Vec::new(),
    };
    splits
        .into_iter()
        .filter(|(area, _)| is_part(area, 1..=3))
        .filter_map(|(area, rest)| Some((area.into(), local(rest)?)))
        .collect()
}

/// Every country, area and local number that the strict reading can make of `text`.
fn by_the_rules(text: &str) -> Vec<(String, String, String)> {
    let within = |country: &str, parts: Vec<(String, String)>| {
        parts.into_iter().map(|(area, local)| (country.to_owned(), area, local)).collect()
    };
    let Some(text) = text.strip_prefix('+') else {
        return within("98", local(text).map_or_else(|| nationals(text, false), |local| vec![("21".into(), local)]));
    };
    let after = |length: usize| {
        text.get(length..).map(|rest| rest.strip_prefix('-').filter(|rest| !rest.starts_with('(')).unwrap_or(rest))
    };
    let lengths = || (1..=3).filter(|&length| text.get(..length).is_some_and(|country| is_part(country, 1..=3)));
    let with = |length: usize| -> Vec<_> { within(&text[..length], nationals(after(length).unwrap(), true)) };
    let first_group = lengths().filter(|&length| text[length..].starts_with('(') || text[length..].starts_with("-0"));
    let assigned = lengths().filter(|&length| table().any(|row| row[0] == &text[..length]));
    let before_zero = lengths().filter(|&length| after(length).unwrap().starts_with('0'));
    let fixed = first_group.chain(assigned).chain(before_zero).map(with).find(|found| !found.is_empty());
    fixed.unwrap_or_else(|| lengths().flat_map(with).collect())
}

#[test]
fn the_strict_reading_agrees_with_the_rules_written_out() {
    let texts = r"(\+(98|1|999|21|20|[0-9]{1,3})?-?)?(0-?|\([0-9]{0,4}\)-?)?([0-9]|0|[0-9]-){2,12}[-()+]?[1-9]";
    let valid = std::cell::Cell::new(0);
    for_all(4000, &texts, |text| {
        let (expected, found) = (by_the_rules(&text), reading(Reading::Strict).parse(&text).ok());
        let forms: BTreeSet<_> =
            expected.iter().map(|(country, area, local)| format!("{country}{area}{local}")).collect();
        assert_eq!(found.iter().map(|number| number.complete().to_string()).collect::<BTreeSet<_>>(), forms, "{text}");
        if let Some(number) = found {
            let only = Some(&expected[0]).filter(|_| expected.len() == 1);
            let country = Some(&expected[0].0).filter(|country| expected.iter().all(|parts| parts.0 == **country));
            assert_eq!(number.country().as_ref(), country, "{text}");
            assert_eq!(
                (number.area(), number.local()),
                only.map(|parts| (parts.1.clone(), parts.2.clone())).unzip(),
                "{text}"
            );
            valid.set(valid.get() + 1);
        }
    });
    assert!(valid.get() > 500);
}

#[test]
fn every_legal_spelling_of_a_number_has_one_complete_form() {
    let countries: Vec<_> = table().map(|row| row[0]).collect();
    let parts = (prop::sample::select(countries), "[1-9][0-9]{0,2}", "[1-9](-?[0-9]){2,7}", "-?", "-?");
    for_all(500, &parts, |(country, area, local, a, b)| {
        let form = format!("{country}{area}{}", local.replace('-', ""));
        let home = Parser::default().with_country(country.parse().unwrap()).with_area(area.parse().unwrap());
        let spellings = [
            local.clone(),
            format!("({area}){local}"),
            format!("0{area}{b}{local}"),
            format!("+{country}({area}){local}"),
            format!("+{country}{a}0{area}{b}{local}"),
            format!("+{country}-{area}{b}{local}"),
        ];
        for spelling in spellings {
            assert_eq!(complete(home.with_reading(Reading::Strict), &spelling), form, "{spelling}");
            let typed = format!(
                " \u{200F}{}\u{A0}",
                spelling.replace('-', " \u{2013} ").replace('5', "۵").replace('0', "٠").replace('7', "７")
            );
            assert_eq!(complete(home, &typed), form, "{typed}");
        }
    });
}

#[test]
fn loose_reads_every_length_of_every_country() {
    for row in table() {
        let (code, trunk) = (row[0], row[2]);
        let home = reading(Reading::Loose).with_country(code.parse().unwrap());
        for length in row[3].split(',').map(|length| length.parse().unwrap()).filter(|length| code.len() + length <= 15)
        {
            let national = &"234567892345678"[..length];
            let form = format!("{code}{national}");
            // Where numbers begin with 0, these made-up digits could be one that has lost it.
            let at_home = (row[10] == "no").then(|| format!("{trunk} {national}"));
            for spelling in [format!("+{form}"), format!("00 {code}/{national}")].into_iter().chain(at_home) {
                assert_eq!(complete(home, &spelling), form, "{spelling}");
            }
            if form.len() > 10 {
                assert_eq!(complete(reading(Reading::Loose), &form), form);
            }
        }
    }
}

#[test]
fn loose_follows_the_default_countrys_plan() {
    for (country, text, expected) in [
        ("7", "8 (912) 345-67-89", "79123456789"),
        ("7", "812 345 6789", "78123456789"),
        ("7", "+7 800 555 01 01", "78005550101"),
        ("375", "8 029 555-01-01", "375295550101"),
        ("1", "1 202 555 0123", "12025550123"),
        ("1", "555-0123", "15550123"),
        ("1", "55501", "no-default-area"),
        ("36", "06 20 555 0101", "36205550101"),
        ("36", "+36 06 20 555 0101", "36205550101"),
        ("36", "06 5550", "3665550"),
        ("39", "02 5550 0101", "390255500101"),
        ("45", "32 55 01 01", "4532550101"),
        ("999", "021 6616", "999216616"),
        ("999", "661666001", "unknown-length"),
        ("36", "060016600 01", "366001660001"),
        ("98", "6.6.1.6", "98216616"),
        ("45", "555", "no-default-area"),
        ("45", "3(25)50101", "missing-plus"),
        ("98", "0661666", "98661666"),
        ("98", "06616", "986616"),
        ("98", "0(0)216616", "98216616"),
        ("98", "0(00)216616", "area-zero"),
        ("98", "91-2555-0101", "989125550101"),
    ] {
        let parser = reading(Reading::Loose).with_country(country.parse().unwrap());
        assert_eq!(complete(parser, text), expected, "{text} in {country}");
    }
}

#[test]
fn the_fault_is_underlined_and_corrected() {
    for (text, underlined, correction) in [
        ("(21)-6616", "-", Some("(21)6616")),
        ("66 - - 16", "-", Some("66 -  16")),
        ("0-21-6616", "-", Some("021-6616")),
        ("+9 - 8-21-66166600", " - ", Some("+98-21-66166600")),
        ("02-166166600", "-", Some("02166166600")),
        ("(2-1)6616", "-", Some("(21)6616")),
        ("( 21)6616", " ", Some("(21)6616")),
        ("+ 98216616", " ", Some("+98216616")),
        ("0098216616", "00", Some("+98216616")),
        ("(+98) 21 6616", "(+98)", Some("+98 21 6616")),
        ("+98 0(21)6616", "0", Some("+98 (21)6616")),
        ("(021)6616", "0", Some("(21)6616")),
        ("+98(021)6616", "0", Some("+98(21)6616")),
        ("=\"0216616\"", "=\"", Some("0216616")),
        ("sms:6616", "sms:", Some("6616")),
        ("66.16", ".", Some("66-16")),
        ("6616.0", ".0", Some("6616")),
        ("6616.", ".", Some("6616")),
        ("-66-16", "-", Some("66-16")),
        ("-6616", "-", None),
        ("++98216616", "+", Some("+98216616")),
        ("66o6", "o", Some("6606")),
        ("66ab6", "ab", None),
        ("6616 ext. 2 ", " ext. 2", Some("6616")),
        ("9125550101", "9125550101", Some("09125550101")),
        ("989125550101", "989125550101", Some("+989125550101")),
        ("+0(21)6616", "0", None),
        ("+9876(21)6616", "9876", Some("+9876216616")),
        ("98(21)6616", "98", None),
        ("(2134)66", "2134", Some("0213466")),
        ("(0)6616", "0", Some("06616")),
        ("(21)06", "0", Some("02106")),
        ("+98(21)۶۶", "۶۶", Some("+982166")),
        ("+98-0", "98-0", None),
        ("+98-00-216", "0", None),
        ("0216", "216", None),
        ("0912555010123", "912555010123", None),
        ("0910-000-1234", "0", None),
        ("(21 6616", "(", None),
        ("(2x)6616", "x", None),
        ("66166600, 66166601", "66166601", None),
    ] {
        let parser = Parser::default();
        assert_eq!(&text[parser.parse(text).unwrap_err().span()], underlined, "{text}");
        assert_eq!(parser.correction(text).as_deref(), correction, "{text}");
    }
    assert_eq!(Parser::default().correction("6616"), None);
    assert_eq!(reading(Reading::Strict).correction(" ۰۲۱ 6616").as_deref(), Some("0216616"));
}

#[test]
fn the_column_points_at_the_digit_at_fault() {
    expect(
        "check",
        &[
            ("0910-000-1234", "error local-zero 1:6"),
            ("+98-00-216616", "error area-zero 1:6"),
            ("+980 0(21)6616", "error trunk-and-parentheses 1:6"),
            ("(21)0616", "error local-zero 1:5"),
            ("66--16", "error double-dash 1:4"),
            ("+999", "error national-too-short 1:3"),
            ("+999123456789012", "error national-too-long 1:5"),
            ("+9-99123456789012", "error national-too-long 1:4"),
        ],
    );
}

#[test]
fn the_help_names_the_flag_that_would_accept_it() {
    for (arguments, help) in [
        ("--strict '66 16'", "write `6616`, or drop --strict to accept it as it is"),
        ("--strict 66--16", "write `66-16`, or pass --country in place of --strict to read it as a real number"),
        ("0910-000-1234", "pass --country to read it as a real number"),
        ("+98-910-000-1234", "pass --loose to accept it as it is"),
        ("--country 44 55501", "pass --area with the area code"),
        ("--country 98 661666001", "check its digits and --country; if it is foreign, write it with `+`"),
    ] {
        assert!(run(&format!("check {arguments}"), "").err.contains(&format!("= help: {help}\n")), "{arguments}");
    }
    assert!(!run("check --strict 66", "").err.contains("help"));
}

#[test]
fn strict_warns_of_a_country_that_could_end_elsewhere() {
    let cases = [
        ("+3110205904", "+3110205904 3110205904; warning ambiguous-country 1:5"),
        ("+980216616", "+980216616 98216616; warning ambiguous-country 1:4"),
        ("+98-0216616", "+98-0216616 98216616"),
        ("+98216616", "+98216616 98216616"),
        ("+31(10)205904", "+31(10)205904 3110205904"),
        ("3102059", "3102059 98213102059"),
    ];
    expect("check --strict", &cases);
    expect("check", &[("+3110205904", "+3110205904 3110205904")]);
}

#[test]
fn only_country_98_has_a_default_area() {
    expect("check --country 98", &[("6616", "6616 98216616")]);
    expect("check --strict --country 44", &[("6616", "error no-default-area 1:1"), ("0206616", "0206616 44206616")]);
    expect("check --strict --area 20 --country 44", &[("6616", "6616 44206616")]);
    for text in ["", "0", "021", "1234", "+98", "9a"] {
        assert!(text.parse::<Prefix>().is_err(), "{text}");
    }
}

#[test]
fn the_parts_are_given_only_where_the_text_fixes_them() {
    let ran = run(
        "check --loose --country 98 --format csv 6616 '(021)6616' 02166166600 '+44 (0)20 79460123' '+44 (20) 79460123' +98",
        "",
    );
    let rows: Vec<_> = crate::support::csv_rows(&ran.out).iter().map(|row| row[1..9].join(",")).collect();
    let expected = [
        "true,98216616,'+98216616,98,21,6616,country area,",
        "true,98216616,'+98216616,98,21,6616,country,",
        "true,982166166600,'+982166166600,98,,,country,",
        "true,442079460123,'+442079460123,44,,,,",
        "true,442079460123,'+442079460123,44,20,79460123,,",
        "false,,,,,,,missing-area",
    ];
    assert_eq!((rows, ran.status, ran.err), (expected.map(String::from).to_vec(), 1, String::new()));
}
