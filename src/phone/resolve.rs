//! From a shape to a number, by the contest's rules: lengths, zeros, defaults and borders.

use std::ops::Range;

use super::Parser;
use super::ast::{Run, Shape};
use super::calling_codes::Plan;
use super::digits::Digits;
use super::number::{Number, Written};
use super::stop::Stop;
use crate::diagnostic::Code;

const LONGEST_CODE: u32 = 3;
const SHORTEST_LOCAL: u32 = 3;
pub(super) const LONGEST_LOCAL: u32 = 8;

/// A broken rule, placed by counting digits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Miss {
    pub code: Code,
    /// The digits at fault; if there are none, the separator before digit `from` is.
    from: u32,
    to: u32,
}

impl Miss {
    #[inline(always)]
    pub fn digits(code: Code, digits: Range<u32>) -> Self {
        Self { code, from: digits.start, to: digits.end }
    }

    #[inline(always)]
    fn separator(code: Code, before: u32) -> Self {
        Self::digits(code, before..before)
    }

    #[cold]
    pub fn locate<'a>(self, shape: &Shape<'a>) -> Stop<'a> {
        let Self { code, from, to } = self;
        let at = if from == to { shape.separator_text(from) } else { shape.digits_text(from..to) };
        Stop { code, at }
    }
}

#[inline(always)]
pub(super) fn ensure(holds: bool, otherwise: Miss) -> Result<(), Miss> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// The number that the rules make of `shape`.
#[inline(always)]
pub(super) fn by_rules(parser: &Parser, shape: &Shape<'_>) -> Result<Number, Miss> {
    let run = shape.run;
    let all = 0..run.digits.len();
    ensure(all.end <= Digits::MOST, Miss::digits(Code::NumberTooLong, all.clone()))?;

    let national = |national: Digits, area, written| {
        let country = Some(parser.country.len());
        Ok(Number { digits: parser.country.join(national), country, area, written })
    };
    match (shape.signed, shape.parentheses()) {
        (true, None) => international(run),
        (true, Some(area)) => {
            ensure(area.start > 0, Miss::digits(Code::MissingCountry, area.clone()))?;
            let trunk = run.digits.is_zero_at(area.start - 1);
            country_code(run, area.start).map_err(|miss| match miss.code {
                Code::CountryZero => miss,
                _ if trunk => Miss::digits(Code::TrunkAndParentheses, area.start - 1..area.start),
                _ => miss,
            })?;
            let (country, area) = (Some(area.start), Some(area_in_parentheses(run, area)?));
            Ok(Number { digits: run.digits, country, area, written: Written::Country })
        }
        (false, Some(area)) => {
            let trunk = area.start == 1 && run.digits.is_zero_at(0);
            let code = if trunk { Code::TrunkAndParentheses } else { Code::MissingPlus };
            ensure(area.start == 0, Miss::digits(code, 0..area.start))?;
            national(run.digits, Some(area_in_parentheses(run, area)?), Written::Area)
        }
        (false, None) if run.digits.is_zero_at(0) => {
            let (digits, area) = area_and_local(run, 0)?;
            national(digits, area, Written::Area)
        }
        (false, None) => {
            local_number(run, 0)?;
            let area = parser.area().ok_or(Miss::digits(Code::NoDefaultArea, all))?;
            national(area.join(run.digits), Some(area.len()), Written::Local)
        }
    }
}

/// Finds where the country ends: the first of four ways that gives a valid number.
#[inline(always)]
fn international(run: Run) -> Result<Number, Miss> {
    let first_group = run.group_end(0);
    if first_group <= LONGEST_CODE
        && run.digits.is_zero_at(first_group)
        && let Ok(number) = with_country(run, first_group)
    {
        return Ok(number);
    }
    let assigned = Plan::of_number(run.digits).map(|plan| plan.code.len());
    if let Some(Ok(number)) = assigned.map(|country| with_country(run, country)) {
        return Ok(number);
    }
    unassigned(run).ok_or_else(|| {
        let likeliest = first_group.min(LONGEST_CODE).min(run.digits.len().saturating_sub(4).max(1));
        let country = assigned.unwrap_or(likeliest);
        with_country(run, country).err().unwrap_or(Miss::digits(Code::MissingArea, 0..country))
    })
}

/// Any length of country: before a trunk zero, shortest first, or else before a bare area.
#[cold]
fn unassigned(run: Run) -> Option<Number> {
    before_trunk_zero(run).next().map(|(_, number)| number).or_else(|| {
        let valid = (1..=LONGEST_CODE).filter_map(|country| with_country(run, country).ok());
        valid.reduce(|number, _| Number { country: None, ..number })
    })
}

/// The numbers that `run` can be if a trunk zero follows the country, with the place of that zero.
pub(super) fn before_trunk_zero(run: Run) -> impl Iterator<Item = (u32, Number)> {
    let zeros = (1..=LONGEST_CODE).filter(move |&country| run.digits.is_zero_at(country));
    zeros.filter_map(move |country| Some((country, with_country(run, country).ok()?)))
}

#[inline(always)]
fn with_country(run: Run, country: u32) -> Result<Number, Miss> {
    country_code(run, country)?;
    let (national, area) = area_and_local(run, country)?;
    let digits = run.digits.take(country).join(national);
    Ok(Number { digits, country: Some(country), area, written: Written::Country })
}

#[inline(always)]
fn country_code(run: Run, end: u32) -> Result<(), Miss> {
    ensure(!run.digits.is_zero_at(0), Miss::digits(Code::CountryZero, 0..1))?;
    ensure(end <= LONGEST_CODE, Miss::digits(Code::CountryTooLong, 0..end))?;
    ensure(end <= run.group_end(0), Miss::separator(Code::SeparatorInCountry, run.group_end(0)))
}

/// Checks a written area and the local number after it, and gives the area's length.
#[inline(always)]
fn area_in_parentheses(run: Run, Range { start, end }: Range<u32>) -> Result<u32, Miss> {
    let zero =
        if run.digits.is_zero_at(start + 1) || end == start + 1 { Code::AreaZero } else { Code::TrunkAndParentheses };
    ensure(!run.digits.is_zero_at(start), Miss::digits(zero, start..start + 1))?;
    ensure(end - start <= LONGEST_CODE, Miss::digits(Code::AreaTooLong, start..end))?;
    ensure(end <= run.group_end(start), Miss::separator(Code::SeparatorInArea, run.group_end(start)))?;
    local_number(run, end)?;
    Ok(end - start)
}

/// The digits from `start` on, without a trunk zero, and the area's length if only one fits.
#[inline(always)]
fn area_and_local(run: Run, mut start: u32) -> Result<(Digits, Option<u32>), Miss> {
    if run.digits.is_zero_at(start) {
        start += 1;
        ensure(run.breaks >> start & 1 == 0, Miss::separator(Code::SeparatorAfterTrunk, start))?;
    }
    let (national, end) = (run.digits.skip(start), run.digits.len());
    ensure(start < end, Miss::digits(Code::MissingArea, 0..end))?;
    ensure(!national.is_zero_at(0), Miss::digits(Code::AreaZero, start..start + 1))?;
    ensure(national.len() > SHORTEST_LOCAL, Miss::digits(Code::NationalTooShort, start..end))?;
    ensure(national.len() <= LONGEST_CODE + LONGEST_LOCAL, Miss::digits(Code::NationalTooLong, start..end))?;

    // The area is long enough to leave a short local number, and holds no separator.
    let shortest = national.len().saturating_sub(LONGEST_LOCAL).max(1);
    let longest = (national.len() - SHORTEST_LOCAL).min(LONGEST_CODE).min(run.group_end(start) - start);
    ensure(shortest <= longest, Miss::separator(Code::SeparatorInArea, start + longest))?;
    let no_zero = |area| u32::from(!national.is_zero_at(area)) << area;
    let borders = (no_zero(1) | no_zero(2) | no_zero(3)) & ((2 << longest) - (1 << shortest));
    ensure(borders != 0, Miss::digits(Code::LocalZero, start + longest..start + longest + 1))?;
    Ok((national, borders.is_power_of_two().then(|| borders.trailing_zeros())))
}

#[inline(always)]
fn local_number(run: Run, start: u32) -> Result<(), Miss> {
    let (local, end) = (run.digits.skip(start), run.digits.len());
    ensure(!local.is_zero_at(0), Miss::digits(Code::LocalZero, start..start + 1))?;
    ensure(local.len() >= SHORTEST_LOCAL, Miss::digits(Code::LocalTooShort, start..end))?;
    ensure(local.len() <= LONGEST_LOCAL, Miss::digits(Code::LocalTooLong, start..end))
}
