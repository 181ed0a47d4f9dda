//! From counts of digits back to places in the text.

use std::ops::Range;

use super::ast::tokens::TokenKind;
use super::ast::tree::Field;
use super::number::{Number, Origin};
use crate::text;

/// Where the parts of a valid number stand, in bytes of its text. A part has no span if it was
/// filled in, or if the text leaves one of its ends open. A trunk prefix belongs to no part.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spans {
    /// The country code, without its sign.
    pub country: Option<Range<usize>>,
    /// The area code, without its parentheses.
    pub area: Option<Range<usize>>,
    /// The local number, with the separators inside it.
    pub local: Option<Range<usize>>,
}

impl Spans {
    /// `number` is what the first `written` digits of `field` evaluate to.
    pub(super) fn new(field: &Field<'_>, written: usize, number: &Number) -> Self {
        let local = number.local().map(|local| written - local.len()..written);
        let area = number.area.filter(|_| number.origin != Origin::Local);
        let area = area.zip(local.as_ref()).map(|(length, local)| local.start - length..local.start);
        let country = number.country.filter(|_| number.origin == Origin::Country);
        let country = country.map(|length| number.exit_prefix..number.exit_prefix + length);
        let [country, area, local] = [country, area, local].map(|digits| Some(of_digits(field, digits?)));
        Self { country, area, local }
    }
}

/// From the first of these digits to the last; if there are none, the separator before that digit.
pub(super) fn of_digits(field: &Field<'_>, digits: Range<usize>) -> Range<usize> {
    let groups = field.tokens().filter(|token| token.kind == TokenKind::Group);
    let places = groups.flat_map(|group| {
        text::chars(group.text.as_bytes())
            .map(move |(at, c)| group.span.start + at..group.span.start + at + c.len_utf8())
    });
    let span = if digits.is_empty() {
        let neighbours = places.take(digits.start + 1).skip(digits.start.saturating_sub(1));
        neighbours.reduce(|before, after| before.end..after.start)
    } else {
        places.take(digits.end).skip(digits.start).reduce(|first, last| first.start..last.end)
    };
    span.unwrap_or_default()
}
