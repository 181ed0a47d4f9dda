//! The contest format as nom parsers, one for each production of `grammar-notes/spam-contest.md`.
//!
//! They know syntax alone: whether person 7 exists is for [`validate`](super::validate) to say. Each
//! begins at a word and takes the white space after its last one, so they can be put in sequence.
//!
//! ```
//! use tallygram::spam::grammar;
//!
//! let (rest, list) = grammar::friend_list(b"2 3 0\n1 0\n")?;
//! assert_eq!((list.friends, rest), (vec![2.into(), 3.into()], &b"1 0\n"[..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![expect(clippy::missing_errors_doc, reason = "a parser fails where its production does not match")]

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{consumed, eof, not, opt, recognize, verify};
use nom::multi::{count as times, many_till, many0};
use nom::sequence::{preceded, terminated};

use super::ast::{Contest, End, FriendList, Group, Message, Number, Word};
use super::graph::MAX_PEOPLE;
pub(crate) use super::syntax_error::expect;
pub use super::syntax_error::{Expected, Parsed, SyntaxError};
use crate::text::{self, Class, one_of, run0, run1};

/// Parses a whole file with [`contest`].
///
/// # Errors
///
/// The first place where the text does not fit the grammar.
pub fn parse(text: &(impl AsRef<[u8]> + ?Sized)) -> Result<Contest<'_>, SyntaxError<'_>> {
    contest(text.as_ref()).map(|(_, contest)| contest).map_err(SyntaxError::from)
}

/// `contest = blanks { group } [ end ]`
pub fn contest(input: &[u8]) -> Parsed<'_, Contest<'_>> {
    (blanks, many_till(expect(Expected::Count, group), alt((end.map(Some), eof.map(|_| None)))))
        .map(|(gap, (groups, end))| Contest { gap, groups, end })
        .parse(input)
}

/// `group = count { friend-list } { message } zero { name }`
///
/// There are as many lists and names as the count says.
pub fn group(input: &[u8]) -> Parsed<'_, Group<'_>> {
    let (input, count) = count(input)?;
    let people = count.size();
    (times(friend_list, people), many0(message), expect(Expected::Originator, zero), times(name, people))
        .map(|(friend_lists, messages, zero, names)| Group { count, friend_lists, messages, zero, names })
        .parse(input)
}

/// `friend-list = { person } zero`
pub fn friend_list(input: &[u8]) -> Parsed<'_, FriendList<'_>> {
    (many0(person), expect(Expected::Friend, zero)).map(|(friends, zero)| FriendList { friends, zero }).parse(input)
}

/// `message = person threshold threshold attribute attribute attribute`
pub fn message(input: &[u8]) -> Parsed<'_, Message<'_>> {
    (person, threshold, threshold, attribute, attribute, attribute)
        .map(|(originator, t1, t2, a1, a2, a3)| Message { originator, thresholds: [t1, t2], attributes: [a1, a2, a3] })
        .parse(input)
}

/// `end = zero { word }`
pub fn end(input: &[u8]) -> Parsed<'_, End<'_>> {
    (zero, many0(word)).map(|(zero, ignored)| End { zero, ignored }).parse(input)
}

/// `count = integer - zero`
///
/// It is from 1 to 4,294,967,293.
pub fn count(input: &[u8]) -> Parsed<'_, Number<'_>> {
    verify(integer, |count| (1..=MAX_PEOPLE as usize).contains(&count.size())).parse(input)
}

/// `person = integer - zero`
pub fn person(input: &[u8]) -> Parsed<'_, Number<'_>> {
    verify(integer, |number| !number.is_zero()).parse(input)
}

/// `zero = [ SIGN ] ZERO { ZERO } { MARK } gap`
///
/// That is an [`integer`] of the value 0.
pub fn zero(input: &[u8]) -> Parsed<'_, Number<'_>> {
    verify(integer, Number::is_zero).parse(input)
}

/// `threshold = integer`
pub fn threshold(input: &[u8]) -> Parsed<'_, Number<'_>> {
    expect(Expected::Threshold, integer).parse(input)
}

/// `attribute = word`
pub fn attribute(input: &[u8]) -> Parsed<'_, Word<'_>> {
    expect(Expected::Attribute, word).parse(input)
}

/// `name = word`
pub fn name(input: &[u8]) -> Parsed<'_, Word<'_>> {
    expect(Expected::Name, word).parse(input)
}

// The tokens. Each takes the gap after it, so that no production above mentions white space.

/// `word = ( SOLID - MARK ) { SOLID } gap`
#[inline]
pub fn word(input: &[u8]) -> Parsed<'_, Word<'_>> {
    (preceded(not(one_of(Class::MARK)), run1(Class::SOLID)), gap)
        .map(|(text, gap)| Word { text, gap: Some(gap) })
        .parse(input)
}

/// `integer = [ SIGN ] DIGIT { DIGIT } { MARK } gap`
pub fn integer(input: &[u8]) -> Parsed<'_, Number<'_>> {
    let negative = preceded(one_of(Class::DASH), digits).map(|magnitude| 0_i64.checked_sub_unsigned(magnitude));
    let positive = preceded(opt(one_of(Class::PLUS)), digits).map(|magnitude| i64::try_from(magnitude).ok());
    (consumed(terminated(alt((positive, negative)), run0(Class::MARK))), gap)
        .map(|((text, value), gap)| Number { value, word: Word { text, gap: Some(gap) } })
        .parse(input)
}

/// `gap = WHITE blanks`
///
/// The end of the input is a gap too.
#[inline]
pub fn gap(input: &[u8]) -> Parsed<'_, &[u8]> {
    alt((recognize((one_of(Class::SPACE.or(Class::LINE_END)), blanks)), eof)).parse(input)
}

/// `blanks = { WHITE | MARK }`
#[inline]
pub fn blanks(input: &[u8]) -> Parsed<'_, &[u8]> {
    run0(Class::BLANK.or(Class::LINE_END)).parse(input)
}

/// The word `text` as a number, if it is one.
pub(crate) fn as_number(text: &[u8]) -> Option<Number<'_>> {
    integer(text).ok().filter(|(_, number)| number.word.text == text).map(|(_, number)| number)
}

/// One or more digits. A number too large for the type is [`u64::MAX`], which no `i64` is.
fn digits(input: &[u8]) -> Parsed<'_, u64> {
    text::natural(input).map_err(|error| error.map(|()| SyntaxError { rest: input, expected: Expected::Other }))
}
