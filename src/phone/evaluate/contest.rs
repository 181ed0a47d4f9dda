//! The contest's rules 1 to 4: lengths, zeros, defaults, and the borders between the parts.

use std::ops::Range;

use crate::diagnostic::Code;
use crate::phone::ast::{self, Parts};
use crate::phone::digits::{Dialled, TailFlag};
use crate::phone::number::{Caveat, Number, Origin};
use crate::phone::plans::{Plan, Prefix};

const LONGEST_CODE: usize = 3;
const SHORTEST_LOCAL: usize = 3;
pub(super) const LONGEST_LOCAL: usize = 8;
/// The longest number and a trunk zero. If there are more digits, no single part is to blame.
const LONGEST_WRITTEN: usize = 16;

/// The parts that are filled in where a number leaves them out.
#[derive(Clone, Copy, Debug)]
pub(in crate::phone) struct Defaults {
    pub country: Prefix,
    pub area: Option<Prefix>,
}

/// A rule that a number's digits break.
#[derive(Clone, Debug)]
pub(in crate::phone) struct BrokenRule {
    pub code: Code,
    /// The digits at fault, counted after the sign. An empty range stands for the separator before that digit.
    pub digits: Range<usize>,
}

pub(in crate::phone) type Evaluated<T = Number> = Result<T, BrokenRule>;

/// The number that the rules make of a valid tree.
pub(in crate::phone) fn evaluate(defaults: Defaults, number: &ast::Number<'_>, tail: TailFlag<'_>) -> Evaluated {
    match *number {
        ast::Number::Signed { parts: Parts::Joined(all), .. } => international(all.string.watched_by(tail)),
        ast::Number::Signed { parts: parts @ Parts::Divided { .. }, .. } => {
            international_with_parentheses(parts.digits().watched_by(tail), parts.area_range())
        }
        ast::Number::Unsigned(Parts::Joined(all)) => national_or_local(defaults, all.string.watched_by(tail)),
        ast::Number::Unsigned(parts @ Parts::Divided { .. }) => {
            national_with_parentheses(defaults, parts.digits().watched_by(tail), parts.area_range())
        }
        ast::Number::CountryInParentheses { country, .. } => {
            Err(BrokenRule { code: Code::CountryInParentheses, digits: 0..country.string.len() })
        }
    }
}

/// `+98-21-6616`. Four ways to tell where the country ends are tried in turn, until one gives a valid number.
pub(super) fn international(digits: Dialled<'_>) -> Evaluated {
    check_total_length(digits)?;
    let first_group = digits.group_end(0);
    if first_group <= LONGEST_CODE
        && digits.is_zero_at(first_group)
        && let Ok(number) = with_country(digits, first_group)
    {
        return Ok(number);
    }
    let assigned = Plan::of_digits(digits).map(|plan| plan.code.len());
    if let Some(country_len) = assigned
        && let Ok(number) = with_country(digits, country_len)
    {
        return Ok(number);
    }
    if let Some(number) = splits_after_plus(digits).find(|number| number.caveat == Some(Caveat::ZeroDropped)) {
        return Ok(number);
    }
    // The splits that are left drop no digit, so they differ only in where the country ends.
    let mut splits = splits_after_plus(digits);
    if let Some(number) = splits.next() {
        return Ok(if splits.next().is_some() { Number { country_len: None, ..number } } else { number });
    }
    // No length gives a valid number, so the fault of the likeliest one is reported.
    let likeliest = first_group.min(LONGEST_CODE).min(digits.len().saturating_sub(1 + SHORTEST_LOCAL).max(1));
    with_country(digits, assigned.unwrap_or(likeliest))
}

/// Every valid number that the digits after a `+` can be, the one with the shortest country code first.
pub(crate) fn splits_after_plus(digits: Dialled<'_>) -> impl Iterator<Item = Number> {
    (1..=LONGEST_CODE).filter_map(move |country| with_country(digits, country).ok())
}

/// The number whose country code is the first `country_len` digits.
fn with_country(digits: Dialled<'_>, country_len: usize) -> Evaluated {
    check_country(digits, country_len)?;
    let (national, area_len) = area_and_local(digits, country_len)?;
    let caveat = if digits.is_zero_at(country_len) { Some(Caveat::ZeroDropped) } else { None };
    Ok(Number { caveat, ..Number::new(digits.take(country_len), national, area_len, Origin::Country) })
}

/// `+98(21)6616`.
pub(super) fn international_with_parentheses(digits: Dialled<'_>, area: Range<usize>) -> Evaluated {
    check_total_length(digits)?;
    ensure(area.start > 0, Code::MissingCountry, area.clone())?;
    let country = check_country(digits, area.start);
    let ends_in_trunk_zero = !digits.is_zero_at(0) && digits.is_zero_at(area.start - 1);
    ensure(country.is_ok() || !ends_in_trunk_zero, Code::TrunkAndParentheses, digit(area.start - 1))?;
    country?;
    check_area(digits, area.clone())?;
    check_local(digits, area.end)?;
    Ok(Number::new(digits.take(area.start), digits.skip(area.start), Some(area.len()), Origin::Country))
}

/// `(21)6616`.
pub(super) fn national_with_parentheses(defaults: Defaults, digits: Dialled<'_>, area: Range<usize>) -> Evaluated {
    check_total_length(digits)?;
    let after_trunk_zero = area.start == 1 && digits.is_zero_at(0);
    let code = if after_trunk_zero { Code::TrunkAndParentheses } else { Code::MissingPlus };
    ensure(area.start == 0, code, 0..area.start)?;
    check_area(digits, area.clone())?;
    check_local(digits, area.end)?;
    Ok(Number::new(defaults.country.digits(), digits, Some(area.len()), Origin::Area))
}

/// `021-6616`, or `6616`.
pub(super) fn national_or_local(defaults: Defaults, digits: Dialled<'_>) -> Evaluated {
    check_total_length(digits)?;
    let country = defaults.country.digits();
    if digits.is_zero_at(0) {
        let (national, area_len) = area_and_local(digits, 0)?;
        return Ok(Number::new(country, national, area_len, Origin::Area));
    }
    check_local(digits, 0)?;
    let area = defaults.area.ok_or(BrokenRule { code: Code::NoDefaultArea, digits: 0..digits.len() })?;
    Ok(Number::new(country, area.digits().then(digits), Some(area.len()), Origin::Local))
}

/// The digits from `start` on without a trunk zero, and the area's length if only one length obeys the rules.
fn area_and_local(digits: Dialled<'_>, mut start: usize) -> Evaluated<(Dialled<'_>, Option<usize>)> {
    if digits.is_zero_at(start) {
        start += 1;
        ensure(!digits.has_separator_before(start), Code::SeparatorAfterTrunk, separator_before(start))?;
    }
    let (national, end) = (digits.skip(start), digits.len());
    ensure(start < end, Code::MissingArea, 0..end)?;
    ensure(!national.is_zero_at(0), Code::AreaZero, digit(start))?;
    ensure(national.len() > SHORTEST_LOCAL, Code::NationalTooShort, start..end)?;
    ensure(national.len() <= LONGEST_CODE + LONGEST_LOCAL, Code::NationalTooLong, start..end)?;

    // The area must leave a local number of a legal length that does not begin with 0, and hold no separator.
    let shortest = national.len().saturating_sub(LONGEST_LOCAL).max(1);
    let longest = (national.len() - SHORTEST_LOCAL).min(LONGEST_CODE).min(national.group_end(0));
    ensure(shortest <= longest, Code::SeparatorInArea, separator_before(start + longest))?;
    let mut area_len = None;
    for len in 1..=LONGEST_CODE {
        if len < shortest || len > longest || national.is_zero_at(len) {
            continue;
        }
        if area_len.is_some() {
            return Ok((national, None));
        }
        area_len = Some(len);
    }
    ensure(area_len.is_some(), Code::LocalZero, digit(start + longest))?;
    Ok((national, area_len))
}

pub(super) fn check_total_length(digits: Dialled<'_>) -> Evaluated<()> {
    ensure(digits.len() <= LONGEST_WRITTEN, Code::NumberTooLong, 0..digits.len())
}

fn check_country(digits: Dialled<'_>, end: usize) -> Evaluated<()> {
    ensure(!digits.is_zero_at(0), Code::CountryZero, digit(0))?;
    ensure(end <= LONGEST_CODE, Code::CountryTooLong, 0..end)?;
    ensure(end <= digits.group_end(0), Code::SeparatorInCountry, separator_before(digits.group_end(0)))
}

/// Checks an area that stands in parentheses.
fn check_area(digits: Dialled<'_>, Range { start, end }: Range<usize>) -> Evaluated<()> {
    if digits.is_zero_at(start) {
        let is_trunk_zero = end > start + 1 && !digits.is_zero_at(start + 1);
        let code = if is_trunk_zero { Code::TrunkAndParentheses } else { Code::AreaZero };
        return Err(BrokenRule { code, digits: digit(start) });
    }
    ensure(end - start <= LONGEST_CODE, Code::AreaTooLong, start..end)?;
    ensure(end <= digits.group_end(start), Code::SeparatorInArea, separator_before(digits.group_end(start)))
}

fn check_local(digits: Dialled<'_>, start: usize) -> Evaluated<()> {
    let local = start..digits.len();
    ensure(!digits.is_zero_at(start), Code::LocalZero, digit(start))?;
    ensure(local.len() >= SHORTEST_LOCAL, Code::LocalTooShort, local.clone())?;
    ensure(local.len() <= LONGEST_LOCAL, Code::LocalTooLong, local)
}

/// Either the rule `code` holds, or these digits break it.
pub(super) fn ensure(holds: bool, code: Code, digits: Range<usize>) -> Evaluated<()> {
    if holds { Ok(()) } else { Err(BrokenRule { code, digits }) }
}

/// The place of the digit at `index`.
pub(super) fn digit(index: usize) -> Range<usize> {
    index..index + 1
}

/// The place of the separator before the digit at `index`.
fn separator_before(index: usize) -> Range<usize> {
    index..index
}
