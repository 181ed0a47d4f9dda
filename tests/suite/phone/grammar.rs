//! The phone grammar against its page, and the tree that it gives.

use std::fs;

use proptest::prelude::*;
use tallygram::nom::Parser as _;
use tallygram::nom::combinator::all_consuming;
use tallygram::phone::ast::{Area, Country, Digits, Field, Number, Parts, TokenKind};
use tallygram::phone::{Parser, Reading, grammar};

use crate::support::ebnf::Grammar;
use crate::support::{for_all, project};

fn page() -> Grammar {
    let terminals = [
        ("DIGIT", "001259۰۵"),
        ("ZERO", "0۰"),
        ("PLUS", "+＋"),
        ("OPENING", "(（"),
        ("CLOSING", ")）"),
        ("DASH", "-–ー"),
        ("SPACE", " \u{A0}"),
        ("MARK", "\u{200F}"),
    ];
    terminals.into_iter().fold(Grammar::of(&["phone"]).any("ANY"), |page, (name, samples)| page.terminal(name, samples))
}

fn field(text: &str) -> Option<Field<'_>> {
    all_consuming(grammar::field).parse(text.as_bytes()).ok().map(|(_, field)| field)
}

#[test]
fn the_parsers_accept_what_the_ebnf_does() {
    page().assert_quoted("src/phone/grammar.rs");
    page().assert_quoted("src/phone/lookalike.rs");
    page().assert_parser("field", 400, |text| field(text).is_some());
    page().assert_parser("number", 400, |text| all_consuming(grammar::number).parse(text.as_bytes()).is_ok());
}

#[test]
fn the_examples_of_the_page_are_read_as_it_says() {
    let page = fs::read_to_string(project("grammar-notes/phone.md")).unwrap();
    let tables = &page[page.find("## Accepted").unwrap()..page.find("## Choices").unwrap()];
    let rows: Vec<_> = tables.lines().filter(|line| line.starts_with("| `")).collect();
    assert!(rows.len() > 50);
    for row in rows {
        let cells: Vec<_> = row.split('|').skip(1).map(|cell| cell.trim().trim_matches('`')).collect();
        let mut expected = "";
        for (reading, &cell) in [Reading::Strict, Reading::Default, Reading::Loose].into_iter().zip(&cells[1..]) {
            expected = if cell.is_empty() { expected } else { cell };
            let parsed = Parser::default().with_reading(reading).parse(cells[0].replace("\\u{200e}", "\u{200e}"));
            let found = parsed.map_or_else(|error| error.code().to_string(), |number| number.complete().to_string());
            assert_eq!(found, expected, "{} under {reading:?}", cells[0]);
        }
    }
}

#[test]
fn a_parsed_tree_prints_as_it_was_written_and_its_tokens_tile_the_text() {
    for text in page().sentences("field", 1000) {
        let tree = field(&text).unwrap();
        assert_eq!(tree.to_string(), text);
        let end = tree.tokens().fold(0, |start, token| {
            assert_eq!((token.span.start, token.text), (start, &text[token.span.clone()]));
            token.span.end
        });
        assert_eq!(end, text.len());
    }
}

#[test]
fn a_built_tree_is_parsed_again_from_its_text() {
    let digits = || "[1-9۵]([- ./]{0,2}[0-9]){0,5}";
    let punctuation = (r"(\+|00)[- ]?", "[- ]{0,2}", r"\( ?", r" ?\)[- ]?");
    let choices = (0..3, 0..3, any::<bool>());
    let trees = (choices, punctuation, [digits(), digits(), digits(), digits()]);
    for_all(1000, &trees, |((start, division, has_parts), (sign, separator, opening, closing), digits)| {
        let [first, country, area, local] = digits.each_ref().map(|text| Digits::try_from(&**text).unwrap());
        let (sign, separator) = ((*sign).try_into().unwrap(), (*separator).try_into().unwrap());
        let (opening, closing) = ((*opening).try_into().unwrap(), (*closing).try_into().unwrap());
        let area = Area { opening, digits: area, closing };
        let parts = match division {
            0 => Parts::Joined(local),
            1 => Parts::Divided { country: None, area, local },
            _ => Parts::Divided { country: Some(Country { digits: country, separator }), area, local },
        };
        let number = match start {
            0 => Number::Unsigned(parts),
            1 => Number::Signed { sign, parts },
            _ => Number::CountryInParentheses {
                opening,
                sign,
                country: first,
                closing,
                parts: has_parts.then_some(parts),
            },
        };
        let text = number.to_string();
        assert_eq!(grammar::number(text.as_bytes()), Ok((&b""[..], number)));
        for parser in [Parser::default(), Parser::default().with_reading(Reading::Loose)] {
            let (built, parsed) = (parser.evaluate(number), parser.parse(&text));
            assert_eq!(built.map(|number| number.complete()), parsed.map(|number| number.complete()));
        }
    });
}

#[test]
fn a_leaf_is_built_only_from_its_own_syntax() {
    assert!(["", "-1", "1-", "1a", "(1)"].into_iter().all(|text| Digits::try_from(text).is_err()));
}

#[test]
fn tokens_are_named_for_what_they_are() {
    use TokenKind::{Closing, Group, Opening, Scheme, Separator, Sign, TextMark};
    let tree = field("=\"tel:+98 (21)55-50\"").unwrap();
    let (kinds, texts): (Vec<_>, Vec<_>) = tree.tokens().map(|token| (token.kind, token.text)).unzip();
    assert_eq!(texts, ["=\"", "tel:", "+", "98", " ", "(", "21", ")", "55", "-", "50", "\""]);
    assert_eq!(
        kinds,
        [TextMark, Scheme, Sign, Group, Separator, Opening, Group, Closing, Group, Separator, Group, TextMark]
    );
}

#[test]
fn an_extension_is_one_node_after_the_number() {
    let tree = field("tel:+1-202-555-0143;ext=۰7 ").unwrap();
    let extension = tree.extension.unwrap();
    assert_eq!((tree.number.to_string(), extension.as_str()), ("+1-202-555-0143".into(), ";ext=۰7"));
    assert_eq!(extension.digits(), "07");
    assert_eq!(tree.tokens().filter(|token| token.kind == TokenKind::Extension).count(), 1);

    let mut built = Field::from(tree.number);
    built.extension = Some(" x2".try_into().unwrap());
    let loose = Parser::default().with_reading(Reading::Loose);
    assert_eq!(loose.evaluate(built).unwrap_err().code().name(), "extension");
    assert_eq!(loose.with_extensions(true).evaluate(built).unwrap().to_string(), "12025550143");
    assert!(Parser::default().with_extensions(true).evaluate(built).is_err());
}

#[test]
fn a_part_has_a_span_only_where_the_text_fixes_it() {
    for (reading, text, expected) in [
        (Reading::Default, " +98 (21) 555-0101", ["98", "21", "555-0101"]),
        (Reading::Default, "+98-0912-55501010", ["98", "912", "55501010"]),
        (Reading::Default, "+۹۸۲۱۶۶۱۶", ["۹۸", "", ""]),
        (Reading::Default, "+9995550101", ["", "", ""]),
        (Reading::Default, "02166166600", ["", "", ""]),
        (Reading::Default, "02-555", ["", "2", "555"]),
        (Reading::Default, "66-16", ["", "", "66-16"]),
        (Reading::Loose, "6616.0", ["", "", "6616"]),
        (Reading::Loose, "tel:0044 (020) 7946 0000", ["44", "20", "7946 0000"]),
    ] {
        let spans = Parser::default().with_reading(reading).spans(field(text).unwrap()).unwrap();
        let found = [spans.country, spans.area, spans.local].map(|span| span.map_or("", |span| &text[span]));
        assert_eq!(found, expected, "{text}");
    }
    assert_eq!(Parser::default().spans(field("66").unwrap()), None);
}

#[test]
fn of_two_faults_the_first_is_reported() {
    for (text, code, underlined) in [
        ("0098(21", "double-zero", "00"),
        ("tel:", "scheme", "tel:"),
        ("-", "leading-separator", "-"),
        ("(21)-", "dash-by-parenthesis", "-"),
        ("(21.555", "dot-or-slash", "."),
        ("+98-(21", "unclosed-parenthesis", "("),
        ("+98.(21", "unclosed-parenthesis", "("),
        ("tel:-555", "scheme", "tel:"),
        ("(+98 21", "unclosed-parenthesis", "("),
        ("55.50x", "dot-or-slash", "."),
    ] {
        let error = Parser::default().parse(text).unwrap_err();
        assert_eq!((error.code().name(), &text[error.span()]), (code, underlined), "{text}");
    }
}
