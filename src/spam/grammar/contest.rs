//! The productions above the word.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{eof, verify};
use nom::multi::{count as times, many_till, many0};

use super::error::{Expected, Parsed, SyntaxError, expect};
use super::token::{blanks, integer, word};
use crate::spam::ast::{Contest, End, FriendList, Group, Message, Number, Word};
use crate::spam::graph::MOST_PEOPLE;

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
    count
        .flat_map(|count| {
            (
                times(friend_list, count.size()),
                many0(message),
                expect(Expected::Originator, zero),
                times(name, count.size()),
            )
                .map(move |(friend_lists, messages, zero, names)| Group {
                    count,
                    friend_lists,
                    messages,
                    zero,
                    names,
                })
        })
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
    verify(integer, |count| (1..=MOST_PEOPLE as usize).contains(&count.size())).parse(input)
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
