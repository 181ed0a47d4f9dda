//! Rules for texts that are not a misspelt number but another thing, such as an address or what a spreadsheet has made
//! of a number. They only choose the error for a text that is already refused.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till};
use nom::combinator::{all_consuming, not, opt, recognize};
use nom::sequence::preceded;

use super::error::Error;
use super::grammar::{self, Rule};
use super::validate::Reading;
use crate::diagnostic::Code;
use crate::text::{self, Class, one_of, run1};

/// A longer text is not searched for a look-alike or a correction, since both searches take quadratic time.
pub(super) const LONGEST_SEARCHED: usize = 200;

/// The fewest digits that each of two numbers in one cell must have. Shorter ones could be the groups of one number.
const SHORTEST_OF_TWO: usize = 7;

/// `scientific = DIGIT [ ( "." | "," ) group ] ( "e" | "E" ) [ PLUS ] group`
fn scientific<'a>() -> impl Rule<'a, &'a [u8]> {
    let fraction = (alt((tag("."), tag(","))), group());
    recognize((one_of(Class::DIGIT), opt(fraction), tag_no_case("e"), opt(one_of(Class::PLUS)), group()))
}

/// `decimal = [ PLUS ] group decimals`
///
/// It gives the decimals.
fn decimal<'a>() -> impl Rule<'a, &'a [u8]> {
    preceded((opt(one_of(Class::PLUS)), group()), decimals())
}

/// `negative = DASH ( group - ( ZERO { DIGIT } ) ) [ decimals ]`
fn negative<'a>() -> impl Rule<'a, &'a [u8]> {
    recognize((one_of(Class::DASH), not(one_of(Class::ZERO)), group(), opt(decimals())))
}

/// `decimals = ".00" | ".0"`
fn decimals<'a>() -> impl Rule<'a, &'a [u8]> {
    alt((tag(".00"), tag(".0")))
}

/// `chat-address = { ANY - "@" } domain [ '"' ]`
fn chat_address<'a>() -> impl Rule<'a, &'a [u8]> {
    recognize((take_till(|byte| byte == b'@'), grammar::domain(), opt(tag("\""))))
}

/// `group = DIGIT { DIGIT }`
fn group<'a>() -> impl Rule<'a, &'a [u8]> {
    run1(Class::DIGIT)
}

/// What `rule` gives, if it matches the whole of `text`.
fn whole<'a>(rule: impl Rule<'a, &'a [u8]>, text: &'a [u8]) -> Option<&'a [u8]> {
    all_consuming(rule).parse(text).ok().map(|(_, found)| found)
}

/// Whether `text` is a negative integer. A spreadsheet takes `+1-202-555-0101` for a subtraction and keeps the result,
/// so the digits are not the number that was typed.
pub(crate) fn is_negative(text: &[u8]) -> bool {
    whole(negative(), text::trim(text, text::is_blank)).is_some()
}

/// Whether `text` is the address of a chat account that is named for its phone number.
pub(super) fn is_chat_address(text: &[u8]) -> bool {
    whole(chat_address(), text).is_some()
}

/// The error for a refused `text` that is an address, a spreadsheet's number or several numbers.
///
/// `digit_count` says how many digits a text has, if the loose reading accepts it.
pub(super) fn find(reading: Reading, text: &[u8], digit_count: impl Fn(&[u8]) -> Option<usize>) -> Option<Error> {
    if text.len() > LONGEST_SEARCHED {
        return None;
    }
    let trimmed = text::trim(text, text::is_blank);
    let all = text::span_of(text, trimmed);
    let plain: String = text::plain(str::from_utf8(trimmed).ok()?).collect();
    if plain.contains('@') && !(reading == Reading::Loose && is_chat_address(trimmed)) {
        return Some(Error::new(Code::EmailAddress, all));
    }
    if whole(scientific(), plain.as_bytes()).is_some() {
        return Some(Error::new(Code::DestroyedNumber, all));
    }
    if reading != Reading::Loose
        && trimmed.is_ascii()
        && let Some(decimals) = whole(decimal(), trimmed)
    {
        return Some(Error::new(Code::DecimalNumber, text::span_of(text, decimals)));
    }
    if digit_count(text).is_some() {
        return None;
    }

    // Only the evaluator knows where a number can end, so each place is tried.
    let is_long_number = |part| digit_count(part).is_some_and(|count| count >= SHORTEST_OF_TWO);
    // Google Contacts writes `:::` between numbers.
    let divides = |c| text::is_blank(c) || "/,;:|&\u{60C}".contains(c);
    let ends = |text| text::chars(text).filter(move |&(_, c)| divides(c)).map(|(at, _)| at).chain([<[u8]>::len(text)]);
    for at in ends(text).filter(|&at| is_long_number(&text[..at])) {
        let later = text::trim(&text[at..], divides);
        let seconds = ends(later).map(|end| text::trim(&later[..end], text::is_blank));
        if let Some(second) = seconds.filter(|second| is_long_number(second)).last() {
            return Some(Error::new(Code::TwoNumbers, text::span_of(text, second)));
        }
    }
    None
}
