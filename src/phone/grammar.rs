//! The syntax of phone numbers, as nom parsers: one for each rule of `grammar-notes/phone.md`.
//!
//! There is one grammar for all three readings, and it takes the widest spelling. Whether a reading
//! allows that spelling, and whether the lengths are right, is asked of the tree afterwards, by
//! [`Parser::evaluate`](crate::phone::Parser::evaluate).
//!
//! The parsers read bytes and do not allocate; [`over_str`](crate::over_str) adapts them to `&str`. Where no number
//! begins, [`number`] gives nom's `Error`, so that `alt` and `opt` go on. After a sign or a `(` it is committed, and
//! gives `Failure`.

// The rules recover from an error as a compiler's parser does: `required` puts an empty leaf in the place of a token
// that is missing. So an unfinished number has a tree too, and the validator can report its faults from left to right.
// The public parsers turn the first empty leaf into a `Failure`, so no such tree leaves the crate.

use std::fmt;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::combinator::{all_consuming, consumed, eof, not, opt, recognize, success};
use nom::error::{ErrorKind, FromExternalError, ParseError};
use nom::multi::fold_many0;
use nom::sequence::preceded;
use nom::{Finish, IResult, Parser};

use super::ast::tree::SeparatorKinds;
use super::ast::{Area, Closing, Country, Digits, Extension, Field, Number, Opening, Parts, Separator, Sign};
use super::digits::DigitString;
use crate::diagnostic::Code;
use crate::text::{self, Class, one_of, packed_digits, run0, run1};

/// A number with all that may surround it in a cell or on a line: the rule `field`.
///
/// # Errors
///
/// If there is no number, or a parenthesis or quote is not closed.
pub fn field(input: &[u8]) -> Parsed<'_, Field<'_>> {
    let (rest, field) = with_syntax_error(recovering_field, input)?;
    refuse_missing(input, &field)?;
    Ok((rest, field))
}

/// The number alone, from its first sign, parenthesis or digit to its last digit: the rule `number`.
///
/// # Errors
///
/// If no number begins here, or one that has begun is not finished.
pub fn number(input: &[u8]) -> Parsed<'_, Number<'_>> {
    let (rest, number) = with_syntax_error(recovering_number(), input)?;
    refuse_missing(input, &number.into())?;
    Ok((rest, number))
}

/// A channel's prefix such as `tel:`, for the poll's grammar, whose lines have a colon of their own.
pub(crate) fn scheme(input: &[u8]) -> Parsed<'_, &[u8]> {
    with_syntax_error(scheme_token(), input)
}

/// `field = separator ( formula-opening address formula-closing | [ apostrophe ] address )`
///
/// `address = [ scheme ] number [ domain ] [ extension ] separator`
pub(super) fn recovering_field(input: &[u8]) -> IResult<&[u8], Field<'_>, ()> {
    let (input, before) = separator().parse(input)?;
    let (input, text_mark) = opt(alt((formula_opening(), apostrophe()))).parse(input)?;
    let (input, scheme) = opt(scheme_token()).parse(input)?;
    let (input, number) = required(recovering_number()).parse(input)?;
    let (input, domain) = opt(domain()).parse(input)?;
    // Most fields end with their number, and one look at that saves trying the words of an extension.
    let (input, extension) = opt(preceded(not(eof), extension)).parse(input)?;
    let (input, after) = separator().parse(input)?;
    let (input, closing_quote) = match text_mark {
        Some([b'=', ..]) => required(formula_closing()).map(Some).parse(input)?,
        _ => (input, None),
    };
    Ok((input, Field { before, text_mark, scheme, number, domain, extension, after, closing_quote }))
}

/// `number = signed | country-in-parentheses | unsigned`
fn recovering_number<'a>() -> impl Rule<'a, Number<'a>> {
    alt((signed(), country_in_parentheses(), unsigned()))
}

/// `signed = sign parts`
fn signed<'a>() -> impl Rule<'a, Number<'a>> {
    (sign(), required(parts())).map(|(sign, parts)| Number::Signed { sign, parts })
}

/// `country-in-parentheses = opening sign digits closing [ parts ]`
fn country_in_parentheses<'a>() -> impl Rule<'a, Number<'a>> {
    let tokens = (opening(), sign(), required(digits), required(closing()), opt(parts()));
    tokens.map(|(opening, sign, country, closing, parts)| Number::CountryInParentheses {
        opening,
        sign,
        country,
        closing,
        parts,
    })
}

/// `unsigned = parts - ( [ opening ] sign { ANY } )`
///
/// The exception needs no code, because `number` tries the rules that begin with a sign first.
fn unsigned<'a>() -> impl Rule<'a, Number<'a>> {
    parts().map(Number::Unsigned)
}

/// `parts = digits [ separator area local ] | area local`
fn parts<'a>() -> impl Rule<'a, Parts<'a>> {
    alt((
        (digits, opt((separator(), area(), local()))).map(|(digits, rest)| match rest {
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
    let tokens = (opening(), required(digits), required(closing()));
    tokens.map(|(opening, digits, closing)| Area { opening, digits, closing })
}

/// `local = digits`
fn local<'a>() -> impl Rule<'a, Digits<'a>> {
    required(digits)
}

/// `digits = group { separator group }`
fn digits(input: &[u8]) -> IResult<&[u8], Digits<'_>, ()> {
    let groups = group().flat_map(|first| {
        fold_many0((separator_kinds, group()), move || (first, SeparatorKinds::default()), append_group)
    });
    consumed(groups).map(|(text, (string, separators))| Digits { text, string, separators }).parse(input)
}

/// `group = DIGIT { DIGIT }`
///
/// A long group may come in pieces, which `digits` joins across the empty separators between them.
fn group<'a>() -> impl Rule<'a, DigitString> {
    packed_digits().map(|(nibbles, len)| DigitString::new(nibbles, len))
}

/// A separator, as the kinds of character that it is made of.
#[expect(clippy::unnecessary_wraps, reason = "this is the signature of a nom parser")]
fn separator_kinds(input: &[u8]) -> IResult<&[u8], SeparatorKinds, ()> {
    Ok(text::many(Class::SEPARATOR, SeparatorKinds::default(), SeparatorKinds::push, input))
}

/// Adds a separator and a group to the digits so far. Invisible marks alone do not end a group.
fn append_group(
    (digits, kinds): (DigitString, SeparatorKinds),
    (separator, group): (SeparatorKinds, DigitString),
) -> (DigitString, SeparatorKinds) {
    let group = if separator.all.is(Class::VISIBLE_SEPARATOR) { group.after_separator() } else { group };
    (digits.then(group), kinds.union(separator))
}

/// `sign = ( PLUS | ZERO separator ZERO ) separator`
fn sign<'a>() -> impl Rule<'a, Sign<'a>> {
    let zeros = recognize((one_of(Class::ZERO), separator(), one_of(Class::ZERO)));
    recognize((alt((one_of(Class::PLUS), zeros)), separator())).map(Sign::new)
}

/// `opening = OPENING separator`
fn opening<'a>() -> impl Rule<'a, Opening<'a>> {
    recognize((one_of(Class::OPENING), separator())).map(Opening::new)
}

/// `closing = separator CLOSING separator`
fn closing<'a>() -> impl Rule<'a, Closing<'a>> {
    recognize((separator(), one_of(Class::CLOSING), separator())).map(Closing::new)
}

/// `separator = { SPACE | MARK | DASH | "." | "/" }`
fn separator<'a>() -> impl Rule<'a, Separator<'a>> {
    run0(Class::SEPARATOR).map(Separator::new)
}

/// `scheme = ( "tel:" | "sms:" | "rcs:" | "whatsapp:" ) blanks`
fn scheme_token<'a>() -> impl Rule<'a, &'a [u8]> {
    // Most fields begin with their number, and one look at that saves trying four names.
    let no_number = not(one_of(Class::DIGIT.or(Class::PLUS)));
    let name = alt((tag_no_case("tel:"), tag_no_case("sms:"), tag_no_case("rcs:"), tag_no_case("whatsapp:")));
    recognize((no_number, name, blanks()))
}

/// `domain = "@" ( "s.whatsapp.net" | "c.us" )`
pub(super) fn domain<'a>() -> impl Rule<'a, &'a [u8]> {
    recognize((tag("@"), alt((tag_no_case("s.whatsapp.net"), tag_no_case("c.us")))))
}

/// `extension = separator [ ( "," | ";" ) blanks ] extension-word group`
fn extension(input: &[u8]) -> IResult<&[u8], Extension<'_>, ()> {
    let pause = (alt((tag(","), tag(";"))), blanks());
    recognize((separator(), opt(pause), extension_word(), run1(Class::DIGIT))).map(Extension::new).parse(input)
}

/// `extension-word = ( "extension" | "extn" | "ext" | "x" | "#" ) blanks [ "." | ":" | "=" ] blanks`
fn extension_word<'a>() -> impl Rule<'a, &'a [u8]> {
    let word = alt((tag_no_case("extension"), tag_no_case("extn"), tag_no_case("ext"), tag_no_case("x"), tag("#")));
    recognize((word, blanks(), opt(alt((tag("."), tag(":"), tag("=")))), blanks()))
}

/// `apostrophe = "'" blanks`
fn apostrophe<'a>() -> impl Rule<'a, &'a [u8]> {
    recognize((tag("'"), blanks()))
}

/// `formula-opening = '="' blanks`
fn formula_opening<'a>() -> impl Rule<'a, &'a [u8]> {
    recognize((tag("=\""), blanks()))
}

/// `formula-closing = '"' blanks`
fn formula_closing<'a>() -> impl Rule<'a, &'a [u8]> {
    recognize((tag("\""), blanks()))
}

/// `blanks = { SPACE | MARK }`
fn blanks<'a>() -> impl Rule<'a, &'a [u8]> {
    run0(Class::BLANK)
}

/// A nom parser that gives a `T`. Most rules are values of this kind, because nom inlines those and does not inline
/// functions. Its error says nothing, since a rule fails only where it begins.
pub(super) trait Rule<'a, T>: Parser<&'a [u8], Output = T, Error = ()> {}

impl<'a, T, P: Parser<&'a [u8], Output = T, Error = ()>> Rule<'a, T> for P {}

/// `rule` must match here. If it does not, no other branch is tried, and the tree records that it is missing.
fn required<'a, T: Required<'a>>(rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    alt((rule, recognize(success(())).map(T::missing)))
}

/// A node that a rule can require.
trait Required<'a> {
    /// The node that stands for a missing one. `place` is the empty text where it should be.
    fn missing(place: &'a [u8]) -> Self;
}

impl<'a> Required<'a> for &'a [u8] {
    fn missing(place: &'a [u8]) -> Self {
        place
    }
}

macro_rules! when_missing {
    ($($node:ident: $from_place:expr,)*) => {$(
        impl<'a> Required<'a> for $node<'a> {
            fn missing(place: &'a [u8]) -> Self {
                $from_place(place)
            }
        }
    )*};
}

when_missing! {
    Number: |place| Number::Unsigned(Parts::missing(place)),
    Parts: |place| Parts::Joined(Digits::missing(place)),
    Digits: |text| Digits { text, string: DigitString::default(), separators: SeparatorKinds::default() },
    Closing: Closing::new,
}

/// Runs a rule, and gives its failure the public error type.
fn with_syntax_error<'a, T>(mut rule: impl Rule<'a, T>, input: &'a [u8]) -> Parsed<'a, T> {
    rule.parse(input).map_err(|error| error.map(|()| SyntaxError { code: Code::UnexpectedCharacter, rest: input }))
}

fn refuse_missing<'a>(input: &'a [u8], field: &Field<'a>) -> Result<(), nom::Err<SyntaxError<'a>>> {
    let Some((code, place)) = field.first_missing() else { return Ok(()) };
    Err(nom::Err::Failure(SyntaxError { code, rest: &input[text::span_of(input, place).start..] }))
}

/// Lets a tree be built in code. A leaf's text must pass its rule, as a parsed leaf's has.
macro_rules! leaf_from_str {
    ($($leaf:ident: $parser:expr,)*) => {$(
        impl<'a> TryFrom<&'a str> for $leaf<'a> {
            type Error = SyntaxError<'a>;

            fn try_from(text: &'a str) -> Result<Self, SyntaxError<'a>> {
                all_consuming(|input| with_syntax_error($parser, input)).parse(text.as_bytes()).finish().map(|(_, leaf)| leaf)
            }
        }
    )*};
}

leaf_from_str! {
    Digits: digits,
    Separator: separator(),
    Sign: sign(),
    Opening: opening(),
    Closing: closing(),
    Extension: extension,
}

/// What a parser of the phone grammar gives: the rest of the input and a `T`, or a [`SyntaxError`].
pub type Parsed<'a, T> = IResult<&'a [u8], T, SyntaxError<'a>>;

/// Where the grammar could not go on, and what was missing there.
///
/// [`Parser::parse`](crate::phone::Parser::parse) looks at the whole text, and can say more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyntaxError<'a> {
    /// The rule that is broken.
    pub code: Code,
    /// The input from that place on.
    pub rest: &'a [u8],
}

impl<'a> ParseError<&'a [u8]> for SyntaxError<'a> {
    fn from_error_kind(rest: &'a [u8], _: ErrorKind) -> Self {
        Self { code: Code::UnexpectedCharacter, rest }
    }

    fn append(_: &'a [u8], _: ErrorKind, inner: Self) -> Self {
        inner
    }
}

/// For `map_res` in a parser that shares this error type.
impl<'a, E> FromExternalError<&'a [u8], E> for SyntaxError<'a> {
    fn from_external_error(rest: &'a [u8], kind: ErrorKind, _: E) -> Self {
        Self::from_error_kind(rest, kind)
    }
}

/// For `nom::combinator::into` in a parser that has nom's own error type.
impl<'a> From<SyntaxError<'a>> for nom::error::Error<&'a [u8]> {
    fn from(error: SyntaxError<'a>) -> Self {
        Self::new(error.rest, ErrorKind::Fail)
    }
}

impl fmt::Display for SyntaxError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code.rule())
    }
}

impl std::error::Error for SyntaxError<'_> {}
