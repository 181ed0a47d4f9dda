//! A number that is mistyped, or that a spreadsheet has changed, never becomes another subscriber's in silence.

use std::cell::Cell;
use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use tallygram::check::{self, Options};
use tallygram::diagnostic::{Code, Findings};
use tallygram::nom::bytes::complete::{tag, take};
use tallygram::nom::error::{Error, ErrorKind};
use tallygram::nom::sequence::separated_pair;
use tallygram::nom::{self, IResult, Parser as _};
use tallygram::phone::{CompleteForm, Parser, Reading, ast, grammar};
use tallygram::{Source, over_str};

use crate::support::phones::{complete, loose, reading, table};
use crate::support::{Folder, csv_rows, expect, for_all, run};

#[track_caller]
fn assert_loose(cases: &[(&str, &str, &str)]) {
    let found =
        cases.iter().map(|&(country, text, expected)| (country, text, expected, complete(loose(country), text)));
    let wrong: Vec<_> = found.filter(|(.., expected, found)| expected != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_contest_number_has_one_complete_form_or_a_warning_whatever_its_country() {
    let unassigned: Vec<_> =
        (1..1000).map(|code| code.to_string()).filter(|code| table().all(|row| row[0] != code)).collect();
    let parts = (prop::sample::select(unassigned), "[1-9][0-9]{0,2}", "[1-9](-?[0-9]){2,7}");
    let (misread, silent) = (Cell::new(0), Cell::new(0));
    for_all(1000, &parts, |(country, area, local)| {
        let form = format!("{country}{area}{}", local.replace('-', ""));
        let mut options = Options::default();
        options.phones =
            reading(Reading::Strict).with_country(country.parse().unwrap()).with_area(area.parse().unwrap());
        let mut spellings = vec![local.clone(), format!("({area}){local}"), format!("+{country}({area}){local}")];
        for dash in ["", "-"] {
            spellings.push(format!("0{area}{dash}{local}"));
            spellings.extend(["", "-", "0", "-0"].map(|border| format!("+{country}{border}{area}{dash}{local}")));
        }
        for spelling in spellings {
            let (source, mut findings) = (Source::new("spelling", spelling.as_bytes()), Findings::default());
            check::lines(vec![source], &options, &mut findings, |(), _| Ok(()), |()| Ok(())).unwrap();
            let is_right = complete(options.phones, &spelling) == form;
            let is_warned = findings.iter().any(|warning| warning.code() == Code::AmbiguousCountry);
            assert!(is_right || is_warned, "{spelling} is not {form}");
            misread.set(misread.get() + u32::from(!is_right));
            silent.set(silent.get() + u32::from(!is_warned));
        }
    });
    // Both outcomes must occur, or a warning on every number would pass.
    assert!(misread.get() > 100 && silent.get() > 8000, "{misread:?} {silent:?}");
}

#[test]
fn strict_warns_of_ambiguous_countries_once_for_each_file() {
    let folder = Folder::with(&[("a", "6616\n+704-21-1834\n+704(21)1834\n+704211834\n"), ("b", "+3110205904\n")]);
    let ran = folder.shell("tallygram check --strict --file a --file b");
    assert!(ran.summary().ends_with("; warning ambiguous-country 2:3; warning ambiguous-country 1:5"), "{ran:?}");
    assert!(
        ran.err.contains(": 2 numbers could") && ran.err.contains("as 74211834, but could be 704211834"),
        "{ran:?}"
    );
}

#[test]
fn a_national_grouping_is_never_read_as_foreign() {
    assert_loose(&[
        ("US", "415-555-01433", "141555501433"),
        ("US", "415(555)01433", "141555501433"),
        ("ES", "612 34 56 7890", "3461234567890"),
        ("US", "447 700 900123", "1447700900123"),
        ("GB", "447 700 900123", "447700900123"),
        ("GB", "448 00 1111 ", "44448001111"),
        ("US", "0114 477 0090 0123", "447700900123"),
    ]);
    expect("check --loose --possible --country US", &[("415-555-01433", "error impossible-length 1:1")]);
}

#[test]
fn a_guess_at_the_country_is_an_error() {
    expect(
        "check --country US",
        &[
            ("41555501433", "error guessed-country 1:1"),
            ("44 7700 900123", "error guessed-country 1:1"),
            ("44(7700)900123", "error guessed-country 1:1"),
            ("+41555501433", "+41555501433 41555501433"),
            ("12025550101", "12025550101 12025550101"),
            ("447700900123@c.us", "447700900123@c.us 447700900123"),
        ],
    );
    assert!(!loose("US").with_always_international(true).parse("41555501433").unwrap().country_guessed());
    let rows = csv_rows(&run("check --column n --country US", "n\n41555501433\n2025550101\n").out);
    assert_eq!([&rows[0][2], &rows[1][2]], ["", "'+12025550101"]);
    assert!(["guessed-country", "a digit too many", "`+`"].iter().all(|cause| rows[0][4].contains(cause)), "{rows:?}");
    expect(
        "check --country none",
        &[("44 7700 900123", "44 7700 900123 447700900123"), ("07700 900123", "error no-default-country 1:1")],
    );
}

#[test]
fn a_table_has_one_warning_for_its_ambiguous_countries() {
    let ran = run("check --strict --column n", "n\n+704211834\n+704-21-1834\n");
    assert!(ran.err.matches("[ambiguous-country]").count() == 1 && ran.err.contains(": 2 numbers"), "{ran:?}");
}

#[test]
fn the_loose_reading_assumes_no_country() {
    let cases = [
        ("0912 555 0101", "error assumed-country 1:1"),
        ("202-555-0143 x2", "error assumed-country 1:1"),
        ("447700900123", "error assumed-country 1:1"),
        ("0044 7700 900123", "0044 7700 900123 447700900123"),
        ("tel:+447700900123", "tel:+447700900123 447700900123"),
        ("n/a", "error letter 1:1"),
    ];
    expect("check --loose", &cases);
    let ran = run("check --column n", "n\n6616\n+12025550101\n6617\n");
    assert!(ran.status == 1 && ran.err.matches("help: pass --country").count() == 1, "{ran:?}");
    assert_eq!(csv_rows(&ran.out).iter().map(|row| &*row[1]).collect::<Vec<_>>(), ["", "12025550101", ""]);
    for (arguments, input) in [("--loose --country IR", "6616"), ("--loose", "+98216616"), ("", "6616")] {
        assert_eq!(run(&format!("check {arguments}"), input).err, "", "{arguments} {input}");
    }
}

#[test]
fn a_local_number_without_its_area_is_not_possible() {
    for (country, text, possible) in
        [("US", "555-0143", false), ("GB", "946 0123", false), ("GB", "0800 1111", true), ("KW", "1801234", true)]
    {
        assert_eq!(loose(country).parse(text).unwrap().is_possible(), possible, "{text}");
    }
    let ran = run("check --country US 555-0143", "");
    assert!(ran.summary() == "error no-default-area 1:1" && ran.err.contains("--area"), "{ran:?}");
    expect("check --loose --possible --country US --area 202", &[("555-0143", "555-0143 12025550143")]);
}

#[test]
fn a_zero_that_a_spreadsheet_dropped_is_restored() {
    assert_loose(&[
        ("HU", "6201234567", "36201234567"),
        ("HU", "612345678", "3612345678"),
        ("HU", "6581234567", "6581234567"), // Singapore, since no Hungarian mobile begins with 58
        ("IT", "669881234", "390669881234"),
        ("IT", "669881234.0", "390669881234"),
        ("IT", "3123456789", "393123456789"), // a mobile
        ("IT", "800123456", "39800123456"),   // a free number
        ("CI", "712345678", "2250712345678"),
        ("TJ", "91712345", "no-default-area"), // a mobile with a digit dropped
    ]);
}

#[test]
fn the_home_code_may_stand_in_parentheses() {
    assert_loose(&[
        ("GB", "(44) 7911 123456", "447911123456"),
        ("GB", "(44) 07911 123456", "447911123456"),
        ("DK", "(45) 3255 0101", "4532550101"),
        ("BR", "(55) 99555-0101", "5555995550101"),
        ("BR", "(55) 41 98555-0101", "5541985550101"),
        ("GB", "(33) 612345678", "4433612345678"),
    ]);
}

#[test]
fn a_prefix_that_only_routes_the_call_is_dropped() {
    assert_loose(&[
        ("IR", "+375 8 029 4911911", "375294911911"),
        ("IR", "+375 810 123 4567", "3758101234567"),
        ("IR", "+7 8 912 345 67 89", "79123456789"),
        ("IR", "+1 1 202 555 0123", "12025550123"),
        ("AU", "0011 353 26 82277", "3532682277"),
        ("CO", "03 321 1234567", "573211234567"),
        ("CO", "0321 1234567", "573211234567"),
        ("CO", "01800 1234567", "5718001234567"),
        ("BO", "010 71234567", "59171234567"),
        ("KR", "081 10 1234 5678", "821012345678"),
        ("AU", "1831 0412 345 678", "61412345678"),
        ("JP", "090ー1234ｰ5678", "819012345678"),
    ]);
    expect("check", &[("+37580294911911", "error ambiguous-country 1:1")]);
}

#[test]
fn no_help_suggests_another_number() {
    for (arguments, help) in [
        ("--strict --country US 202-555-0143", "pass --loose in place of --strict to accept it as it is"),
        (
            "--strict --country GB 2079460123",
            "write `02079460123`, or pass --loose in place of --strict to accept it as it is",
        ),
        ("--country US --loose -- -2025550100", "export the file again, and import this column as text"),
    ] {
        let ran = run(&format!("check {arguments}"), "");
        assert!(ran.status == 1 && ran.err.contains(&format!("= help: {help}\n")), "{arguments}: {ran:?}");
    }
    assert!(!run("check --strict --country US 41555501433", "").err.contains("help"));
    let rows = csv_rows(&run("check --column n --country US", "n\n-2025550100\n").out);
    assert!(rows[0][4].starts_with("leading-separator: ") && rows[0][4].contains("spreadsheet"), "{rows:?}");
    assert_eq!(Parser::default().correction("'-6616.0"), None);

    let countries = prop::sample::select(&["98", "1", "39", "36", "44", "7"][..]);
    let corrected = Cell::new(0);
    for_all(2000, &(countries, r"(\+|00|tel:|\(0|-)?([0-9]{1,3}[-. )o]?){3,5}"), |(country, text)| {
        let (loose, default) = (loose(country), loose(country).with_reading(Reading::Default));
        let Some(spelling) = default.correction(&text) else { return };
        let number = default.parse(&spelling).unwrap();
        assert_eq!(loose.parse(&spelling), Ok(number), "{text}");
        assert_eq!(loose.parse(&text).unwrap_or(number), number, "{text}");
        corrected.set(corrected.get() + 1);
    });
    assert!(corrected.get() > 200, "{corrected:?}");
}

#[test]
fn the_name_of_a_file_is_no_number_and_the_help_says_so() {
    let folder = Folder::with(&[("votes.in", "1\n6616:1\n0\n"), ("6616", "")]);
    let ran = folder.shell("tallygram check votes.in 6616 other.in");
    assert_eq!(ran.summary(), "6616 98216616; error letter 1:1; error letter 3:1");
    assert_eq!([ran.err.matches("--file").count(), ran.err.matches("poll --strict").count()], [1, 1]);
}

#[test]
fn denied_warnings_fail_a_check_even_when_it_is_quiet() {
    let status = |flags| run(&format!("check {flags} --strict +704211834"), "").status;
    assert_eq!(["", "-q", "--deny-warnings", "--deny-warnings -q"].map(status), [0, 0, 1, 1]);
    let ran = run("check -q --deny-warnings --strict", "+704211834\n");
    assert_eq!((ran.status, ran.out + &ran.err), (1, String::new()));
    assert_eq!(run("check -q --deny-warnings 6616", "").status, 0);
}

#[test]
fn numbers_are_equal_if_their_complete_forms_are() {
    let [one, same, other] = ["(21)6616", "+98-21-66-16", "6617"].map(|text| Parser::default().parse(text).unwrap());
    assert_eq!(HashSet::from([one, same, other]).len(), 2);
    assert_eq!(
        (one.to_string(), one.e164(), format!("{one:>10}")),
        ("98216616".into(), "+98216616".into(), "  98216616".into())
    );
    assert_eq!(BTreeSet::from([other.complete(), one.complete()]).first(), Some(&one.complete()));
}

#[test]
fn a_complete_form_reads_back_as_it_was_stored() {
    for_all(300, &"[1-9][0-9]{4,14}", |digits| {
        let form: CompleteForm = digits.parse().unwrap();
        assert_eq!((form.to_string(), form.e164().parse()), (digits.clone(), Ok(form)));
        assert_eq!(serde_json::to_string(&form).unwrap(), format!("\"{digits}\""));
        assert_eq!(serde_json::from_str::<CompleteForm>(&format!("\"{digits}\"")).unwrap(), form);
    });
    for text in ["", "+", "1234", "012345", "++12345", "1234567890123456", "123 456", "-12345", "۱۲۳۴۵"] {
        assert!(text.parse::<CompleteForm>().is_err(), "{text}");
        assert!(serde_json::from_value::<CompleteForm>(text.into()).is_err(), "{text}");
    }
}

#[test]
fn a_grammar_can_be_used_over_str() {
    fn call(input: &str) -> IResult<&str, (ast::Number<'_>, ast::Number<'_>)> {
        separated_pair(over_str(grammar::number), tag(" → "), over_str(grammar::number)).parse(input)
    }
    let (rest, (from, to)) = call("۰۲۱۶۶۱۶ → (21)6617…").unwrap();
    assert_eq!((from.to_string(), to.to_string(), rest), ("۰۲۱۶۶۱۶".into(), "(21)6617".into(), "…"));
    assert_eq!(call("6616 → é"), Err(nom::Err::Error(Error::new("é", ErrorKind::Fail))));
    assert_eq!(call("6616 → (21é"), Err(nom::Err::Failure(Error::new("é", ErrorKind::Fail))));

    let vote: IResult<&str, _> = over_str(tallygram::poll::grammar::message).parse("6616:é\n");
    assert_eq!(vote.map(|(rest, message)| (rest, message.content)), Ok(("\n", "é".as_bytes())));
    let name: IResult<&str, _> = over_str(tallygram::spam::grammar::name).parse("Zoë Ann");
    assert_eq!(name.map(|(rest, _)| rest.trim()), Ok("Ann"));

    let half_a_character: IResult<&str, &[u8]> = over_str(take::<_, _, Error<&[u8]>>(1_u8)).parse("é");
    assert!(half_a_character.is_err());
}

#[test]
fn any_number_of_digits_is_refused_without_a_panic() {
    for length in 17..70 {
        for text in
            ["9".repeat(length), format!("+{}", "1-".repeat(length) + "1"), format!("({})5.0", "7".repeat(length))]
        {
            for reading in [Reading::Default, Reading::Loose] {
                assert!(loose("FI").with_reading(reading).parse(&text).is_err(), "{text}");
            }
        }
    }
    assert_loose(&[("FI", "99511 43 0 1234567890123", "431234567890123")]);
}

#[test]
fn punctuation_and_the_default_area_keep_a_number_its_own() {
    assert_loose(&[
        ("BR", "(021) 98765-43210", "55219876543210"),
        ("BR", "021 98765-43210", "55219876543210"),
        ("BR", "0 21 11 98765-4321", "5511987654321"),
        ("BR", "021 (11) 98765-4321", "5511987654321"),
        ("DE", "49 (0)30 123456", "4930123456"),
    ]);
    let rio = loose("BR").with_area("21".parse().unwrap());
    assert_eq!(complete(rio, "98765-4321"), "5521987654321");
}

#[test]
fn the_letter_o_is_mended_only_inside_a_group_of_digits() {
    let mended =
        ["O7911 123456", "07911 12345o", "O020 7946 0123", "07911 12345 o"].map(|text| loose("GB").correction(text));
    assert_eq!(mended, [Some("07911 123456".into()), Some("07911 123450".into()), None, None]);
}
