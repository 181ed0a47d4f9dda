//! From a shape to a number, by the contest's rules 1 to 4: lengths, zeros, defaults and borders.

use std::ops::Range;

use super::number::{CompleteForm, Number, Origin};
use super::plans::Plan;
use super::settings::Settings;
use super::shape::{BrokenRule, Shape, digit, ensure, separator_before};
use crate::diagnostic::Code;

const LONGEST_CODE: usize = 3;
const SHORTEST_LOCAL: usize = 3;
pub(super) const LONGEST_LOCAL: usize = 8;
/// Past this many digits, no one part is to blame. It is the longest number, and a trunk zero.
pub(super) const LONGEST_WRITTEN: usize = 16;

/// The number that the rules make of `shape`.
pub(super) fn by_rules(settings: Settings, shape: &Shape) -> Result<Number, BrokenRule> {
    let digits = shape.digits();
    ensure(digits.len() <= LONGEST_WRITTEN, Code::NumberTooLong, 0..usize::MAX)?;

    let country = settings.country();
    let home = CompleteForm::starting(country);
    match (shape.is_signed(), shape.parentheses.clone()) {
        // +98-21-6616
        (true, None) => international(shape),
        // +98(21)6616
        (true, Some(area)) => {
            ensure(area.start > 0, Code::MissingCountry, area.clone())?;
            let trunk = !shape.is_zero_at(0) && shape.is_zero_at(area.start - 1);
            country_code(shape, area.start).map_err(|broken| {
                if trunk { BrokenRule::new(Code::TrunkAndParentheses, digit(area.start - 1)) } else { broken }
            })?;
            area_in_parentheses(shape, area.clone())?;
            Ok(Number::new(CompleteForm::of(digits), area.start, Some(area.len()), Origin::Country))
        }
        // (21)6616
        (false, Some(area)) => {
            let trunk = area.start == 1 && shape.is_zero_at(0);
            ensure(area.start == 0, if trunk { Code::TrunkAndParentheses } else { Code::MissingPlus }, 0..area.start)?;
            area_in_parentheses(shape, area.clone())?;
            Ok(Number::new(home.then(digits), country.len(), Some(area.len()), Origin::Area))
        }
        // 021-6616
        (false, None) if shape.is_zero_at(0) => {
            let (national, area) = area_and_local(shape, 0)?;
            Ok(Number::new(home.then(national), country.len(), area, Origin::Area))
        }
        // 6616
        (false, None) => {
            local_number(shape, 0)?;
            let area = settings.area().ok_or(BrokenRule::new(Code::NoDefaultArea, 0..digits.len()))?;
            Ok(Number::new(home.then_area(area).then(digits), country.len(), Some(area.len()), Origin::Local))
        }
    }
}

/// Finds where the country ends: the first of four ways that gives a valid number.
fn international(shape: &Shape) -> Result<Number, BrokenRule> {
    let first_group = shape.group_end(0);
    if first_group <= LONGEST_CODE
        && shape.is_zero_at(first_group)
        && let Ok(number) = with_country(shape, first_group)
    {
        return Ok(number);
    }
    let assigned = Plan::of_digits(shape.digits()).map(|plan| plan.code.len());
    if let Some(Ok(number)) = assigned.map(|country| with_country(shape, country)) {
        return Ok(number);
    }
    if let Some((_, number)) = before_trunk_zero(shape).next() {
        return Ok(number);
    }
    let valid = (1..=LONGEST_CODE).filter_map(|country| with_country(shape, country).ok());
    if let Some(number) = valid.reduce(|number, _| Number { country: None, ..number }) {
        return Ok(number);
    }
    // No length will do, so the fault is that of the likeliest.
    let likeliest = first_group.min(LONGEST_CODE).min(shape.len().saturating_sub(1 + SHORTEST_LOCAL).max(1));
    with_country(shape, assigned.unwrap_or(likeliest))
}

/// The numbers that `shape` can be if a trunk zero follows the country, with the place of that zero.
pub(super) fn before_trunk_zero(shape: &Shape) -> impl Iterator<Item = (usize, Number)> {
    let zeros = (1..=LONGEST_CODE).filter(|&country| shape.is_zero_at(country));
    zeros.filter_map(|country| Some((country, with_country(shape, country).ok()?)))
}

fn with_country(shape: &Shape, country: usize) -> Result<Number, BrokenRule> {
    country_code(shape, country)?;
    let (national, area) = area_and_local(shape, country)?;
    let complete = CompleteForm::of(&shape.digits()[..country]).then(national);
    Ok(Number { lost_zero: shape.is_zero_at(country), ..Number::new(complete, country, area, Origin::Country) })
}

fn country_code(shape: &Shape, end: usize) -> Result<(), BrokenRule> {
    ensure(!shape.is_zero_at(0), Code::CountryZero, digit(0))?;
    ensure(end <= LONGEST_CODE, Code::CountryTooLong, 0..end)?;
    ensure(end <= shape.group_end(0), Code::SeparatorInCountry, separator_before(shape.group_end(0)))
}

/// Checks an area in parentheses, and the local number after it.
fn area_in_parentheses(shape: &Shape, Range { start, end }: Range<usize>) -> Result<(), BrokenRule> {
    let zero = if shape.is_zero_at(start + 1) || end == start + 1 { Code::AreaZero } else { Code::TrunkAndParentheses };
    ensure(!shape.is_zero_at(start), zero, digit(start))?;
    ensure(end - start <= LONGEST_CODE, Code::AreaTooLong, start..end)?;
    ensure(end <= shape.group_end(start), Code::SeparatorInArea, separator_before(shape.group_end(start)))?;
    local_number(shape, end)
}

/// The digits from `start` on, without a trunk zero, and the area's length if only one fits.
fn area_and_local(shape: &Shape, mut start: usize) -> Result<(&[u8], Option<usize>), BrokenRule> {
    if shape.is_zero_at(start) {
        start += 1;
        ensure(!shape.has_separator_before(start), Code::SeparatorAfterTrunk, separator_before(start))?;
    }
    let end = shape.len();
    ensure(start < end, Code::MissingArea, 0..end)?;
    let national = &shape.digits()[start..];
    ensure(national[0] != b'0', Code::AreaZero, digit(start))?;
    ensure(national.len() > SHORTEST_LOCAL, Code::NationalTooShort, start..end)?;
    ensure(national.len() <= LONGEST_CODE + LONGEST_LOCAL, Code::NationalTooLong, start..end)?;

    // The area leaves a local number of the right length, and holds no separator.
    let shortest = national.len().saturating_sub(LONGEST_LOCAL).max(1);
    let longest = (national.len() - SHORTEST_LOCAL).min(LONGEST_CODE).min(shape.group_end(start) - start);
    ensure(shortest <= longest, Code::SeparatorInArea, separator_before(start + longest))?;
    let mut borders = (shortest..=longest).filter(|&area| national[area] != b'0');
    let first = borders.next().ok_or(BrokenRule::new(Code::LocalZero, digit(start + longest)))?;
    Ok((national, borders.next().is_none().then_some(first)))
}

fn local_number(shape: &Shape, start: usize) -> Result<(), BrokenRule> {
    let local = start..shape.len();
    ensure(!shape.is_zero_at(start), Code::LocalZero, digit(start))?;
    ensure(local.len() >= SHORTEST_LOCAL, Code::LocalTooShort, local.clone())?;
    ensure(local.len() <= LONGEST_LOCAL, Code::LocalTooLong, local)
}
