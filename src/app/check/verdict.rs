//! What `check` asks of a number besides that it can be read: no part of it may rest on a guess.

use crate::app::time::{Likeness, likeness};
use crate::phone::{Number, Parser, Reading};
use crate::text;

/// Why `check` refuses a text.
#[derive(Clone, Copy, Debug)]
pub(super) enum Objection {
    /// The parser refuses it.
    Unreadable,
    /// It is a date as well.
    Date,
    /// It has no calling code, and no country was named.
    NoCountry,
    /// It is a number from abroad without its `+`, or a national one that is mistyped.
    Guessed(Number),
    /// The contest's rules make this of it, and the numbering plans another number.
    Disputed(Number),
    /// It is not [possible](Number::is_possible).
    Impossible(Number),
    /// Its range is not in use.
    Unassigned(Number),
}

/// The number that `text` is. The loose reading always asks that it be `possible`.
#[inline]
pub(super) fn verdict(phones: &Parser, text: &[u8], possible: bool) -> Result<Number, Objection> {
    let is_loose = phones.reading() == Reading::Loose;
    if is_loose && !text.starts_with(b"+") {
        if is_date(text) {
            return Err(Objection::Date);
        }
        if phones.needs_country(text) {
            return Err(Objection::NoCountry);
        }
    }
    let number = phones.number(text).ok_or(Objection::Unreadable)?;
    if number.country_guessed() {
        return Err(Objection::Guessed(number));
    }
    if phones.reading() == Reading::Default && real_number(phones, text, &number).is_some() {
        return Err(Objection::Disputed(number));
    }
    if (is_loose || possible) && !number.is_possible() {
        return Err(Objection::Impossible(number));
    }
    Ok(number)
}

/// Whether `text` is a date with its year in full. Some countries write their numbers as a shorter date is written.
fn is_date(text: &[u8]) -> bool {
    let text = text::trim(text, |c| text::is_blank(c) || c == '\'');
    let groups = || text.split(|byte| b"/.-".contains(byte));
    text::columns(text) <= "2026-05-12".len()
        && groups().count() == 3
        && groups().any(|group| text::columns(group) == 4)
        && likeness(text) == Likeness::Date
}

/// The possible number that the loose reading makes of `text`, if the contest's rules made it another `number`.
#[inline]
pub(super) fn real_number(phones: &Parser, text: &[u8], number: &Number) -> Option<Number> {
    // Most numbers need no second reading, because the two agree on a subscriber's length unless the contest's rules
    // dropped a zero that the plan does not know as its trunk prefix.
    if let Some((plan, len)) = number.complete().plan() {
        let zero_is_right = if number.country_filled_in() { plan.has_trunk_zero() } else { number.caveat.is_none() };
        if plan.has_subscribers_of(len) && zero_is_right {
            return None;
        }
    }
    phones.with_reading(Reading::Loose).number(text).filter(|real| real != number && real.is_possible())
}
