//! From a shape to a number, by the real numbering plans in the calling-code table.

use super::Parser;
use super::ast::{Run, Shape};
use super::calling_codes::Plan;
use super::digits::Digits;
use super::number::{Number, Written};
use super::resolve::{LONGEST_LOCAL, Miss, by_rules, ensure};
use crate::diagnostic::Code;
use crate::text;

const SHORTEST_NATIONAL: u32 = 4;
const LONGEST_COMPLETE: u32 = 15;

/// The number that the table makes of `shape`, or else the one that the rules make of it.
pub(super) fn by_table(parser: &Parser, shape: &Shape<'_>) -> Result<Number, Miss> {
    let mut shape = without_decimals(shape)?;
    let digits = shape.run.digits;
    ensure(digits.len() <= Digits::MOST, Miss::digits(Code::NumberTooLong, 0..digits.len()))?;
    shape.signed |= parser.always_international && shape.parentheses().is_none() && !digits.is_zero_at(0);

    // Where the table has nothing to say, separators are still free to stand anywhere.
    let unbroken = Shape { run: Run { digits, breaks: 0 }, ..shape };
    let by_rules_freely = || by_rules(parser, &shape).or_else(|_| by_rules(parser, &unbroken));
    let or_by_rules = |miss| by_rules(parser, &shape).or(Err(miss));
    let home = || Plan::of_code(parser.country);
    match (shape.signed, Plan::of_number(digits)) {
        (true, Some(plan)) => international(plan, &shape).or_else(or_by_rules),
        (true, None) => by_rules_freely(),
        (false, _) if digits.is_zero_at(0) => national(&home(), &shape).or_else(or_by_rules),
        (false, plan) => by_rules_freely().or_else(|miss| unmarked(&home(), plan, &shape, miss)),
    }
}

/// Drops the `.0` that a spreadsheet puts after plain digits. More zeros could be either decimals
/// or digits; where the rest is long enough to be a number alone, that is not guessed.
fn without_decimals<'a>(shape: &Shape<'a>) -> Result<Shape<'a>, Miss> {
    let Run { digits, breaks } = shape.run;
    let whole = breaks.trailing_zeros();
    let decimal = breaks.is_power_of_two()
        && shape.parentheses().is_none()
        && digits.skip(whole).value() == 0
        && text::trim(shape.separator_text(whole), text::is_mark) == b".";
    if decimal && whole + 1 == digits.len() {
        return Ok(Shape { run: Run { digits: digits.take(whole), breaks: 0 }, ..*shape });
    }
    let doubtful = decimal && whole > LONGEST_LOCAL && !shape.signed && !digits.is_zero_at(0);
    ensure(!doubtful, Miss::digits(Code::DecimalNumber, whole..digits.len()))?;
    Ok(*shape)
}

/// Digits with no sign or trunk zero that the rules refuse: national, or as gateways write them.
fn unmarked(home: &Plan, abroad: Option<&Plan>, shape: &Shape<'_>, miss: Miss) -> Result<Number, Miss> {
    let digits = shape.run.digits;
    let begins_with_parenthesis = shape.parentheses().is_some_and(|inner| inner.start == 0);
    if begins_with_parenthesis || own_trunk_prefix(home, digits).is_some() || home.has_length(digits) {
        // With a default area, so few digits are a local number or nothing.
        ensure(begins_with_parenthesis || digits.len() > LONGEST_LOCAL || miss.code == Code::NoDefaultArea, miss)?;
        return national(home, shape);
    }
    ensure(digits.len() > LONGEST_LOCAL, miss)?;
    match abroad {
        Some(plan) if plan.has_length(digits.skip(plan.code.len())) => international(plan, shape),
        _ => Err(Miss::digits(Code::UnknownLength, 0..digits.len())),
    }
}

fn international(plan: &Plan, shape: &Shape<'_>) -> Result<Number, Miss> {
    let country = plan.code.len();
    let rest = shape.run.digits.skip(country);
    // Only a zero is dropped here: in `+7 800 …` the 8 is part of the number.
    let trunk = if rest.is_zero_at(0) { trunk_length(plan, rest) } else { 0 };
    complete(plan, shape, country + trunk, Written::Country)
}

fn national(plan: &Plan, shape: &Shape<'_>) -> Result<Number, Miss> {
    complete(plan, shape, trunk_length(plan, shape.run.digits), Written::Area)
}

/// How many of these digits are dialled only inside the country.
fn trunk_length(plan: &Plan, digits: Digits) -> u32 {
    own_trunk_prefix(plan, digits).unwrap_or(u32::from(digits.is_zero_at(0) && !plan.keeps_leading_zero))
}

/// The length of the plan's own trunk prefix and a zero after it, if a national length remains.
fn own_trunk_prefix(plan: &Plan, digits: Digits) -> Option<u32> {
    let prefix = plan.trunk_prefix.len();
    let length = prefix + u32::from(digits.is_zero_at(prefix));
    (prefix > 0 && digits.take(prefix) == plan.trunk_prefix && plan.has_length(digits.skip(length))).then_some(length)
}

/// The number whose national digits begin at `start`.
fn complete(plan: &Plan, shape: &Shape<'_>, start: u32, written: Written) -> Result<Number, Miss> {
    let (national, end) = (shape.run.digits.skip(start), shape.run.digits.len());
    let digits = plan.code.join(national);
    ensure(start < end, Miss::digits(Code::MissingArea, 0..end))?;
    ensure(plan.keeps_leading_zero || !national.is_zero_at(0), Miss::digits(Code::AreaZero, start..start + 1))?;
    ensure(national.len() >= SHORTEST_NATIONAL, Miss::digits(Code::NationalTooShort, start..end))?;
    ensure(digits.len() <= LONGEST_COMPLETE, Miss::digits(Code::NumberTooLong, 0..end))?;
    // Areas and local numbers can have any length here, so only parentheses fix their border.
    let inner = shape.parentheses().filter(|inner| inner.contains(&start));
    Ok(Number { digits, country: Some(plan.code.len()), area: inner.map(|inner| inner.end - start), written })
}
