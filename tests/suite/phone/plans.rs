//! One subscriber has one complete form, in every country.

use tallygram::phone::{Country, Parser, grammar};

use crate::support::expect;
use crate::support::phones::{complete, loose, table};

#[track_caller]
fn assert_read(parser: impl Fn(&str) -> Parser, cases: &[(&str, &str, &str)]) {
    let found =
        cases.iter().map(|&(country, text, expected)| (country, text, expected, complete(parser(country), text)));
    let wrong: Vec<_> = found.filter(|(.., expected, found)| expected != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_countrys_longest_mobile_is_one_number_in_every_spelling_at_home() {
    let mut regions = 0;
    for row in table() {
        let (code, trunk) = (row[0], row[2]);
        let Ok(length) = row[4].rsplit(',').next().unwrap().parse::<usize>() else { continue };
        // No calling code begins with 28. Italy's 028 is Milan, so there the digits are a mobile's.
        let national = &(if code == "39" { "3834567892" } else { "2834567892345" })[..length];
        let form = format!("{code}{national}");
        for region in row[1].split_terminator(',') {
            for text in [&format!("+{form}"), &format!("00 {form}"), &form, national, &format!("{trunk}{national}")] {
                assert_eq!(complete(loose(region), text), form, "{text} in {region}");
            }
            regions += 1;
        }
    }
    assert!(regions > 240);
}

#[test]
fn digits_without_a_plus_are_tried_in_order() {
    assert_read(
        loose,
        &[
            ("IN", "919555501010", "919555501010"), // the home code and a mobile length
            ("IN", "9195555010", "919195555010"),   // a mobile length
            ("NG", "2348025550101", "2348025550101"),
            ("GB", "44169772345", "44169772345"), // the home code and a fixed length
            ("GB", "169772345", "44169772345"),   // a fixed length
            ("IT", "3935550101", "393935550101"), // a mobile length, before the home code and a fixed one
            ("IN", "447700900123", "447700900123"), // another code, before a length that only services have
            ("IR", "4407700900123", "unknown-length"),
            ("GB", "4407700900123", "447700900123"),
            ("IR", "0(0)447700900123", "area-zero"),
            ("IN", "28345678923", "9128345678923"), // such a length
            ("IN", "28345678923456", "unknown-length"),
            ("GB", "4912 3456", "no-default-area"),
            ("FK", "50051234", "50051234"),
        ],
    );
}

#[test]
fn an_exit_prefix_stands_for_the_plus() {
    assert_read(
        loose,
        &[
            ("US", "011447700900123", "447700900123"),
            ("US", "011 44 (0)20 7946 0000", "442079460000"),
            ("US", "011 52 1 55 5555 0101", "525555550101"),
            ("US", "011 247 62880", "24762880"),
            ("GB", "011447700900123", "number-too-long"),
            ("RU", "8 10 44 7700 900123", "447700900123"),
            ("AU", "0011447700900123", "447700900123"),
            ("AU", "00447700900123", "447700900123"),
            ("CO", "00414 43 1234567890123", "431234567890123"),
            // The digits have a length at home, with or without the trunk prefix.
            ("RU", "8 104 312 34 56", "71043123456"),
            ("JP", "010 4312 3456", "811043123456"),
            // Both prefixes give a mobile length.
            ("NG", "009 1 809 555 0101", "18095550101"),
            ("NG", "0091 80955 50101", "918095550101"),
            // Only one does.
            ("SG", "001 202 555 0123", "12025550123"),
            ("SG", "0065 23456789234", "523456789234"),
            ("SG", "00 65 23456789234", "6523456789234"),
        ],
    );
    let text = "0011 44 (20) 7946 0000";
    let spans = loose("AU").spans(grammar::number(text.as_bytes()).unwrap().1).unwrap();
    assert_eq!([spans.country, spans.area].map(|span| &text[span.unwrap()]), ["44", "20"]);
}

#[test]
fn a_few_countries_have_rules_of_their_own() {
    assert_read(
        loose,
        &[
            ("IR", "+52 1 55 5555 0101", "525555550101"),
            ("IR", "5215555550101", "525555550101"),
            ("MX", "5215555550101", "525555550101"),
            ("MX", "15555550101", "15555550101"),
            ("IR", "+52 2 55 5555 0101", "5225555550101"),
            ("AR", "011 15 5555-0101", "5491155550101"),
            ("AR", "(0351) 15 555-0101", "5493515550101"),
            ("AR", "02966 15 55-0101", "5492966550101"),
            ("IR", "+54 11 15 5555-0101", "5491155550101"),
            ("AR", "011 1555-0101", "541115550101"),
            ("AR", "441515550101", "441515550101"),
            ("BR", "0 15 41 98555-0101", "5541985550101"),
            ("BR", "0 15 41 3555-0101", "554135550101"),
            ("BR", "041 98555-0101", "5541985550101"),
            ("BR", "+55 41 8555-0101", "554185550101"),
            ("LT", "8 612 34567", "37061234567"),
            ("LT", "(8-5) 212 3456", "37052123456"),
            ("LT", "0 612 34567", "37061234567"),
            ("LT", "800 12345", "37080012345"),
            ("BF", "01 23 45 67", "22601234567"),
            ("BF", "+226 0 70 12 34 56", "22670123456"),
        ],
    );
}

#[test]
fn a_sender_is_a_mobile_phone() {
    assert_read(
        |country| loose(country).with_mobile_senders(true),
        &[
            ("IR", "+54 11 5555-0101", "5491155550101"),
            ("IR", "+54 9 11 5555-0101", "5491155550101"),
            ("AR", "(11) 5555-0101", "5491155550101"),
            ("IR", "+55 41 6000-0000", "5541960000000"),
            ("BR", "(41) 9555-0101", "5541995550101"),
            ("BR", "(41) 5999-9999", "554159999999"),
            ("BR", "(41) 98555-0101", "5541985550101"),
            ("DE", "55501", "no-default-area"),
            ("ZA", "33501", "no-default-area"),
            ("FO", "211234", "298211234"),
            ("IR", "55501", "982155501"),
        ],
    );
}

#[test]
fn a_number_knows_its_code_its_region_and_whether_it_is_possible() {
    for (text, code, region, possible) in [
        ("+1 416 555 0101", Some(1), Some("US"), true),
        ("+1 416 555 010", Some(1), Some("US"), false),
        ("07700 900123", Some(44), Some("GB"), true),
        ("+353 85 012 3456", Some(353), Some("IE"), true),
        ("+800 1234 5678", Some(800), None, true),
        ("+999 1234 5678", None, None, false),
    ] {
        let number = loose("GB").parse(text).unwrap();
        // The loose reading ends the country where its assigned code ends, and leaves that open if there is none.
        let country = number.country().map(|digits| digits.parse::<u16>().unwrap());
        assert_eq!((country, number.region(), number.is_possible()), (code, region, possible));
    }
}

#[test]
fn a_country_is_a_code_or_a_region() {
    for (name, shown, code) in
        [("44", "44", 44), ("gb", "GB", 44), ("UK", "GB", 44), ("Ca", "CA", 1), ("999", "999", 999)]
    {
        let country: Country = name.parse().unwrap();
        assert_eq!((&*country.to_string(), u16::from(country.code())), (shown, code));
    }
    assert!(["", "001", "+GB", "XX", "GBR"].iter().all(|name| name.parse::<Country>().is_err()));
    assert!(Parser::default().country_is_assumed() && !loose("IR").country_is_assumed());
    expect("check --country ug", &[("0712345678", "0712345678 256712345678")]);
    expect("check --country ir", &[("6616", "6616 98216616")]);
}

/// The standard library knows which characters are numerals, though not which are decimal digits.
#[test]
fn the_digits_of_every_script_are_digits() {
    let value = |c: char| {
        Parser::default().number(format!("66{c}6").as_bytes()).map(|number| u64::from(number.complete()) / 10 % 10)
    };
    let digits: Vec<_> = ('0'..'\u{20000}').filter(|c| c.is_numeric()).filter_map(|c| Some((c, value(c)?))).collect();
    assert_eq!(digits.len(), 760, "Unicode 16 has 76 sets of ten");
    assert!(digits.chunks(10).all(|ten| ten.iter().map(|digit| digit.1).eq(0..10)));
    assert_eq!(['৭', '७', '๗', '၇', '𞥗', '𝟕'].map(value), [Some(7); 6]);
    assert_eq!(['²', '½', 'Ⅶ', '⑦'].map(value), [None; 4]);
}
