//! What `check` asks of a number besides that it can be read: no part of it may rest on a guess.

use super::range::NumberRange;
use crate::app::time::{Likeness, likeness};
use crate::phone::number::Caveat;
use crate::phone::{Number, Parser, Reading};
use crate::text;

/// Gabon has no trunk prefix, and yet its numbers are written with a `0` before them.
const GABON: u16 = 241;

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
    /// It is in use only without a `0` that nobody dials in its country.
    StrayZero(Number),
    /// Its range is not in use.
    Unassigned(Number),
}

/// The number that `text` is. The loose reading always asks that it be `possible`.
#[inline(always)] // The calls would cost more than the checks do.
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
    // A few services have numbers that look foreign or local by their length, such as Canada's `310-1234`.
    if matches!(number.caveat, Some(Caveat::CountryGuessed | Caveat::AreaMissing))
        && let Some(service) =
            phones.as_national(text, number).filter(|&national| NumberRange::of(national).is_assigned())
    {
        return Ok(service);
    }
    if number.country_guessed() {
        return Err(Objection::Guessed(number));
    }
    if phones.reading() == Reading::Default && real_number(phones, text, number).is_some() {
        return Err(Objection::Disputed(number));
    }
    if (is_loose || possible) && !number.is_possible() {
        return Err(Objection::Impossible(number));
    }
    Ok(number)
}

/// The range of a valid `number`, which may have to be `assigned`.
pub(super) fn range(number: Number, assigned: bool) -> Result<NumberRange, Objection> {
    let range = NumberRange::of(number);
    if assigned && !range.is_assigned() {
        return Err(Objection::Unassigned(number));
    }
    let dials_zero =
        number.complete().plan().is_some_and(|(plan, _)| plan.has_trunk_zero() || u16::from(plan.code) == GABON);
    if assigned && number.caveat == Some(Caveat::ZeroDropped) && !dials_zero {
        return Err(Objection::StrayZero(number));
    }
    Ok(range)
}

/// Whether `text` is a date with its year in full. Some countries write their numbers as a shorter date is written.
fn is_date(text: &[u8]) -> bool {
    const LONGEST: usize = "2026-05-12".len();
    let text = text.strip_prefix(b"'").unwrap_or(text).trim_ascii();
    if text.len() > LONGEST && text.is_ascii() {
        return false;
    }
    let text = text::trim(text, text::is_blank);
    let groups = || text.split(|byte| b"/.-".contains(byte));
    groups().count() == 3
        && text::columns(text) <= LONGEST
        && groups().any(|group| text::columns(group) == 4)
        && likeness(text) == Likeness::Date
}

/// The possible number that the loose reading makes of `text`, if the contest's rules made it another `number`.
#[inline(always)] // Most numbers leave at the first check.
pub(super) fn real_number(phones: &Parser, text: &[u8], number: Number) -> Option<Number> {
    // Most numbers need no second reading, because the two agree on a subscriber's length unless the contest's rules
    // ended the country code elsewhere, or dropped a zero that the plan does not know as its trunk prefix.
    if let Some((plan, len)) = number.complete().plan() {
        let zero_is_right = if number.country_filled_in() { plan.has_trunk_zero() } else { number.caveat.is_none() };
        let code_is_right = number.country_len.map(usize::from) == Some(plan.code.len());
        if plan.has_subscribers_of(len) && code_is_right && zero_is_right {
            return None;
        }
    }
    phones.with_reading(Reading::Loose).number(text).filter(|real| *real != number && real.is_possible())
}
