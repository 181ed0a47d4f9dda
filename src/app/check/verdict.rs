//! What `check` asks of a number besides that it can be read: no part of it may rest on a guess.

use super::range::NumberRange;
use crate::app::time::{Likeness, likeness};
use crate::phone::number::Caveat;
use crate::phone::{Number, Parser, Reading};
use crate::text;

/// The trunk prefix of Gabon and Belarus is not `0`, and yet their numbers are written with one before them.
const WRITTEN_WITH_ZERO: [u16; 2] = [241, 375];
const FULL_YEAR: usize = "2026".len();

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
    /// It begins with the home code, and is in use both as this national number and as this international one.
    TwoWays(Number, Number),
    /// It is this number only without a `0` that nobody dials in its country.
    StrayZero(Number),
    /// It is this number only with a `0` that was not written.
    MissingZero(Number),
    /// Its range is not in use.
    Unassigned(Number),
}

/// The verdict on `text`, of which `phones` has made this `number`. The loose reading always asks that it be `possible`.
#[inline(always)] // The calls would cost more than the checks do.
pub(super) fn verdict(
    phones: &Parser,
    text: &[u8],
    number: Option<Number>,
    possible: bool,
) -> Result<Number, Objection> {
    let is_loose = phones.reading() == Reading::Loose;
    let may_be_national = is_loose && !text.starts_with(b"+");
    let date = if may_be_national { longest_part_of_date(text) } else { None };
    if may_be_national {
        if date == Some(FULL_YEAR) {
            return Err(Objection::Date);
        }
        if phones.needs_country(text) {
            return Err(Objection::NoCountry);
        }
    }
    let mut number = number.ok_or(Objection::Unreadable)?;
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
    if may_be_national && let Some((plan, len)) = number.complete().plan() {
        // Only local numbers, and those of small countries without a trunk prefix, are written as `30.05.26` is.
        if date.is_some() && plan.trunk_prefix.is_some() && !number.area_filled_in() {
            return Err(Objection::Date);
        }
        if number.country_filled_in() && has_stray_zero(number) {
            return Err(Objection::StrayZero(number));
        }
        let is_longer_than_written = || phones.call(text).is_some_and(|call| call.digits.len() < len);
        if plan.keeps_leading_zero && !number.area_filled_in() && is_longer_than_written() {
            return Err(Objection::MissingZero(number));
        }
        number = settle_home_code(phones, text, number)?;
    }
    if is_loose || possible {
        if lacks_area(number) {
            number.caveat = Some(Caveat::AreaMissing);
        }
        if !number.is_possible() {
            return Err(Objection::Impossible(number));
        }
    }
    Ok(number)
}

/// Digits that begin with the home code may be a national number too. The parser went by their length when it made
/// `number` of them, and the ranges know better.
fn settle_home_code(phones: &Parser, text: &[u8], number: Number) -> Result<Number, Objection> {
    let Some((national, international, code_stands_apart)) = phones.both_ways(text, number) else { return Ok(number) };
    let other = if number == national { international } else { national };
    let is_settled = if code_stands_apart { number == international } else { !other.is_possible() };
    if is_settled {
        return Ok(number);
    }
    let has_mobile_length = number.complete().plan().is_some_and(|(plan, len)| plan.mobile.has(len));
    match [national, international].map(|number| NumberRange::of(number).is_assigned()) {
        // This is how gateways write a mobile number.
        [true, true] if number == international && has_mobile_length => Ok(number),
        [true, true] => Err(Objection::TwoWays(national, international)),
        [true, false] => Ok(national),
        [false, false] if !code_stands_apart => Ok(number),
        [false, _] => Ok(international),
    }
}

/// Whether `number` has the length of a local one, as `+1 555 0143` has, and is no service's.
fn lacks_area(number: Number) -> bool {
    !number.area_filled_in()
        && number.complete().plan().is_some_and(|(plan, len)| plan.local.has(len) && !plan.has_subscribers_of(len))
        && number.is_possible()
        && !NumberRange::of(number).is_assigned()
}

/// Whether a `0` was dropped as a trunk prefix in a country that dials none.
fn has_stray_zero(number: Number) -> bool {
    number.caveat == Some(Caveat::ZeroDropped)
        && number
            .complete()
            .plan()
            .is_some_and(|(plan, _)| !plan.has_trunk_zero() && !WRITTEN_WITH_ZERO.contains(&plan.code.into()))
}

/// The range of a valid `number`, which may have to be `assigned`.
pub(super) fn range(number: Number, assigned: bool) -> Result<NumberRange, Objection> {
    let range = NumberRange::of(number);
    if assigned && !range.is_assigned() {
        return Err(Objection::Unassigned(number));
    }
    if assigned && has_stray_zero(number) {
        return Err(Objection::StrayZero(number));
    }
    Ok(range)
}

/// If `text` is a date, how many digits its longest part has.
fn longest_part_of_date(text: &[u8]) -> Option<usize> {
    const LONGEST: usize = "2026-05-12".len();
    let text = text.strip_prefix(b"'").unwrap_or(text).trim_ascii();
    if text.len() > LONGEST && text.is_ascii() {
        return None;
    }
    let text = text::trim(text, text::is_blank);
    let groups = || text.split(|byte| b"/.-".contains(byte));
    let is_date = groups().count() == 3 && text::columns(text) <= LONGEST && likeness(text) == Likeness::Date;
    if is_date { groups().map(text::columns).max() } else { None }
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
