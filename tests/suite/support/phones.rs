//! The numbering plans as they are written, and short ways to parse a number.

use std::sync::LazyLock;

use tallygram::phone::{Country, Parser, Reading};

const TABLE: &str = include_str!("../../../src/phone/numbering-plans.tsv");

pub fn table() -> impl Iterator<Item = &'static Vec<&'static str>> {
    static ROWS: LazyLock<Vec<Vec<&str>>> =
        LazyLock::new(|| TABLE.lines().skip(2).map(|row| row.split('\t').collect()).collect());
    ROWS.iter()
}

pub fn complete(parser: Parser, text: &str) -> String {
    parser.parse(text).map_or_else(|error| error.code().to_string(), |number| number.complete().to_string())
}

pub fn reading(reading: Reading) -> Parser {
    Parser::default().with_reading(reading)
}

pub fn loose(country: &str) -> Parser {
    reading(Reading::Loose).with_country(country.parse::<Country>().unwrap().code())
}
