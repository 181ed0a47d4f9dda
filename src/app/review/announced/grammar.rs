//! The grammar of an announced result: `grammar-notes/announced.md`.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while1};
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, not, opt, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use super::ast::{Announcement, Decimal, Digits, Form, Name};
use crate::text;

/// The error of this grammar: the input that was left where the form that got furthest stopped.
pub struct Unparsed<'a>(pub &'a str);

impl<'a> ParseError<&'a str> for Unparsed<'a> {
    fn from_error_kind(rest: &'a str, _: ErrorKind) -> Self {
        Self(rest)
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }

    fn or(self, other: Self) -> Self {
        if other.0.len() < self.0.len() { other } else { self }
    }
}

type Parsed<'a, T> = IResult<&'a str, T, Unparsed<'a>>;

/// announcement = figures | ranking | selection
pub fn announcement(input: &str) -> Parsed<'_, Announcement<'_>> {
    let names = alt((all_consuming(ranking), all_consuming(selection)));
    alt((figures, names.map(|form| Announcement { form, participants: None }))).parse(input)
}

/// figures = ( counts | shares | percentages ) [ comma participants ]
fn figures(input: &str) -> Parsed<'_, Announcement<'_>> {
    let ending = || all_consuming(opt(preceded(comma, participants)));
    alt(((counts, ending()), (shares, ending()), (percentages, ending())))
        .map(|(form, participants)| Announcement { form, participants })
        .parse(input)
}

/// participants = blanks ( "participants" | "Participants" ) blanks "=" count
fn participants(input: &str) -> Parsed<'_, Digits<'_>> {
    preceded((blanks, alt((tag("participants"), tag("Participants"))), blanks, char('=')), count).parse(input)
}

/// counts = name "=" count { comma name "=" count }
fn counts(input: &str) -> Parsed<'_, Form<'_>> {
    // The participants at the end look just like another count.
    let separator = terminated(comma, not(all_consuming(participants)));
    separated_list1(separator, separated_pair(name, char('='), count)).map(Form::Counts).parse(input)
}

/// shares = name "=" percentage { comma name "=" percentage }
fn shares(input: &str) -> Parsed<'_, Form<'_>> {
    separated_list1(comma, separated_pair(name, char('='), percentage)).map(Form::Shares).parse(input)
}

/// percentages = percentage { comma percentage }
fn percentages(input: &str) -> Parsed<'_, Form<'_>> {
    separated_list1(comma, percentage).map(Form::Percentages).parse(input)
}

/// ranking = name { ">" name }
fn ranking(input: &str) -> Parsed<'_, Form<'_>> {
    separated_list1(char('>'), name).map(Form::Ranking).parse(input)
}

/// selection = name comma name { comma name }
fn selection(input: &str) -> Parsed<'_, Form<'_>> {
    verify(separated_list1(comma, name), |names: &[_]| names.len() > 1).map(Form::Selection).parse(input)
}

/// count = blanks digits blanks
fn count(input: &str) -> Parsed<'_, Digits<'_>> {
    delimited(blanks, digits, blanks).parse(input)
}

/// percentage = blanks decimal blanks ( "%" | "٪" ) blanks
fn percentage(input: &str) -> Parsed<'_, Decimal<'_>> {
    terminated(delimited(blanks, decimal, blanks), (one_of("%٪"), blanks)).parse(input)
}

/// decimal = digits [ ( "." | "٫" ) digits ]
fn decimal(input: &str) -> Parsed<'_, Decimal<'_>> {
    (digits, opt(preceded(one_of(".٫"), digits))).map(|(whole, fraction)| Decimal { whole, fraction }).parse(input)
}

/// name = blanks ( quoted | bare ) blanks
fn name(input: &str) -> Parsed<'_, Name<'_>> {
    delimited(blanks, alt((quoted, bare)), blanks).map(Name).parse(input)
}

/// quoted = '"' ( CHARACTER - '"' ) { CHARACTER - '"' } '"'
fn quoted(input: &str) -> Parsed<'_, &str> {
    delimited(char('"'), take_while1(|c| c != '"'), char('"')).parse(input)
}

/// bare = ( letter - ( BLANK | '"' ) ) { letter }
/// letter = CHARACTER - ( "=" | ">" | comma )
fn bare(input: &str) -> Parsed<'_, &str> {
    let letters = take_while1(|c| !"=>,،".contains(c));
    preceded(not(char('"')), letters).map(|name: &str| name.trim_end_matches(text::is_blank)).parse(input)
}

/// comma = "," | "،"
fn comma(input: &str) -> Parsed<'_, char> {
    one_of(",،").parse(input)
}

/// digits = DIGIT { DIGIT }
fn digits(input: &str) -> Parsed<'_, Digits<'_>> {
    take_while1(text::is_digit).map(Digits).parse(input)
}

/// blanks = { BLANK }
fn blanks(input: &str) -> Parsed<'_, &str> {
    take_while(text::is_blank).parse(input)
}
