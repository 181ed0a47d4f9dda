//! The syntax of phone numbers, as nom parsers: one for each rule of `grammar-notes/phone.md`.
//!
//! There is one grammar for all three readings, and it takes the widest spelling. Whether a reading
//! allows that spelling, and whether the lengths are right, is asked of the tree afterwards, by
//! [`Parser::evaluate`](crate::phone::Parser::evaluate).
//!
//! The parsers read bytes, and do not allocate. Where no number begins, [`number`] gives nom's
//! `Error`, so that `alt` and `opt` go on. After a sign or a `(` it is committed, and gives `Failure`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::combinator::{opt, recognize};
use nom::multi::many0_count;

use super::ast::leaf::{Closing, Digits, Domain, Opening, Scheme, Separator, Sign, TextMark};
use super::ast::tree::{Area, Country, Field, Number, Parts, Quoting};
pub use super::syntax_error::{Parsed, SyntaxError};
use super::syntax_error::{Rule, expect};
use crate::diagnostic::Code;
use crate::text::{Class, one_of, run0, run1};

/// `field = separator ( formula | cell )`
///
/// A number with all that may surround it in a cell or on a line.
///
/// # Errors
///
/// If there is no number, or a parenthesis or quote is not closed.
pub fn field(input: &[u8]) -> Parsed<'_, Field<'_>> {
    (separator(), alt((formula(), cell()))).map(|(before, field)| Field { before, ..field }).parse(input)
}

/// `formula = formula-opening address formula-closing`
fn formula<'a>() -> impl Rule<'a, Field<'a>> {
    (formula_opening(), address(), expect(formula_closing(), Code::SpreadsheetMark))
        .map(|(opening, field, closing)| Field { quoting: Some(Quoting { opening, closing: Some(closing) }), ..field })
}

/// `cell = [ apostrophe ] address`
fn cell<'a>() -> impl Rule<'a, Field<'a>> {
    (opt(apostrophe()), address())
        .map(|(mark, field)| Field { quoting: mark.map(|opening| Quoting { opening, closing: None }), ..field })
}

/// `address = [ scheme ] number [ domain ] separator`
fn address<'a>() -> impl Rule<'a, Field<'a>> {
    (opt(scheme), expect(number, Code::EmptyNumber), opt(domain()), separator())
        .map(|(scheme, number, domain, after)| Field { scheme, domain, after, ..number.into() })
}

/// `number = signed | country-in-parentheses | unsigned`
///
/// The number alone, from its first sign, parenthesis or digit to its last digit.
///
/// # Errors
///
/// If no number begins here, or one that has begun is not finished.
pub fn number(input: &[u8]) -> Parsed<'_, Number<'_>> {
    alt((signed(), country_in_parentheses(), unsigned())).parse(input)
}

/// `signed = sign parts`
fn signed<'a>() -> impl Rule<'a, Number<'a>> {
    (sign(), expect(parts(), Code::MissingCountry)).map(|(sign, parts)| Number::Signed { sign, parts })
}

/// `country-in-parentheses = opening sign digits closing [ parts ]`
fn country_in_parentheses<'a>() -> impl Rule<'a, Number<'a>> {
    (
        opening(),
        sign(),
        expect(digits(), Code::MissingCountry),
        expect(closing(), Code::UnclosedParenthesis),
        opt(parts()),
    )
        .map(|(opening, sign, country, closing, parts)| Number::CountryInParentheses {
            opening,
            sign,
            country,
            closing,
            parts,
        })
}

/// `unsigned = parts - ( [ opening ] sign { ANY } )`
///
/// The exception needs no code: `number` has tried what begins with a sign, and committed to it.
fn unsigned<'a>() -> impl Rule<'a, Number<'a>> {
    parts().map(Number::Unsigned)
}

/// `parts = digits [ separator area local ] | area local`
fn parts<'a>() -> impl Rule<'a, Parts<'a>> {
    alt((
        (digits(), opt((separator(), area(), local()))).map(|(digits, rest)| match rest {
            None => Parts::Joined(digits),
            Some((separator, area, local)) => {
                Parts::Divided { country: Some(Country { digits, separator }), area, local }
            }
        }),
        (area(), local()).map(|(area, local)| Parts::Divided { country: None, area, local }),
    ))
}

/// `area = opening digits closing`
fn area<'a>() -> impl Rule<'a, Area<'a>> {
    (opening(), expect(digits(), Code::EmptyParentheses), expect(closing(), Code::UnclosedParenthesis))
        .map(|(opening, digits, closing)| Area { opening, digits, closing })
}

/// `local = digits`
fn local<'a>() -> impl Rule<'a, Digits<'a>> {
    expect(digits(), Code::MissingLocal)
}

/// `digits = group { separator group }`
pub(super) fn digits<'a>() -> impl Rule<'a, Digits<'a>> {
    recognize((group(), many0_count((separator(), group())))).map(Digits)
}

/// `group = DIGIT { DIGIT }`
fn group<'a>() -> impl Rule<'a, &'a [u8]> {
    run1(Class::DIGIT)
}

/// `sign = ( PLUS | ZERO separator ZERO ) separator`
pub(super) fn sign<'a>() -> impl Rule<'a, Sign<'a>> {
    let zeros = recognize((one_of(Class::ZERO), separator(), one_of(Class::ZERO)));
    recognize((alt((one_of(Class::PLUS), zeros)), separator())).map(Sign)
}

/// `opening = OPENING separator`
pub(super) fn opening<'a>() -> impl Rule<'a, Opening<'a>> {
    recognize((one_of(Class::OPENING), separator())).map(Opening)
}

/// `closing = separator CLOSING separator`
pub(super) fn closing<'a>() -> impl Rule<'a, Closing<'a>> {
    recognize((separator(), one_of(Class::CLOSING), separator())).map(Closing)
}

/// `separator = { SPACE | MARK | DASH | "." | "/" }`
pub(super) fn separator<'a>() -> impl Rule<'a, Separator<'a>> {
    run0(Class::SEPARATOR).map(Separator)
}

/// `scheme = ( "tel:" | "sms:" | "rcs:" | "whatsapp:" ) blanks`
pub(crate) fn scheme(input: &[u8]) -> Parsed<'_, Scheme<'_>> {
    let name = alt((tag_no_case("tel:"), tag_no_case("sms:"), tag_no_case("rcs:"), tag_no_case("whatsapp:")));
    recognize((name, blanks())).map(Scheme).parse(input)
}

/// `domain = "@s.whatsapp.net"`
pub(super) fn domain<'a>() -> impl Rule<'a, Domain<'a>> {
    tag_no_case("@s.whatsapp.net").map(Domain)
}

/// `apostrophe = "'" blanks`
pub(super) fn apostrophe<'a>() -> impl Rule<'a, TextMark<'a>> {
    recognize((tag("'"), blanks())).map(TextMark)
}

/// `formula-opening = '="' blanks`
pub(super) fn formula_opening<'a>() -> impl Rule<'a, TextMark<'a>> {
    recognize((tag("=\""), blanks())).map(TextMark)
}

/// `formula-closing = '"' blanks`
pub(super) fn formula_closing<'a>() -> impl Rule<'a, TextMark<'a>> {
    recognize((tag("\""), blanks())).map(TextMark)
}

/// `blanks = { SPACE | MARK }`
fn blanks<'a>() -> impl Rule<'a, &'a [u8]> {
    run0(Class::BLANK)
}
