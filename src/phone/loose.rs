//! From a shape to a number, by the real numbering plans in the calling-code table.

use super::evaluate::{LONGEST_LOCAL, LONGEST_WRITTEN, by_rules};
use super::number::{CompleteForm, Number, Origin};
use super::plans::Plan;
use super::settings::Settings;
use super::shape::{BrokenRule, Shape, digit, ensure};
use crate::diagnostic::Code;

const SHORTEST_NATIONAL: usize = 4;
const LONGEST_COMPLETE: usize = 15;

/// The number that the table makes of `shape`, or else the one that the rules make of it.
pub(super) fn by_table(settings: Settings, shape: &Shape) -> Result<Number, BrokenRule> {
    let mut shape = without_decimals(shape)?;
    ensure(shape.len() <= LONGEST_WRITTEN, Code::NumberTooLong, 0..usize::MAX)?;
    shape.signed |= settings.always_international && shape.parentheses.is_none() && !shape.is_zero_at(0);

    // Where the table has nothing to say, separators are still free to stand anywhere.
    let by_rules_freely = || by_rules(settings, &shape).or_else(|_| by_rules(settings, &shape.joined(shape.len())));
    let or_by_rules = |broken| by_rules(settings, &shape).or(Err(broken));
    let home = || Plan::of_code(settings.country());
    match (shape.signed, Plan::of_number(shape.digits())) {
        (true, Some(plan)) => international(plan, &shape).or_else(or_by_rules),
        (true, None) => by_rules_freely(),
        (false, _) if shape.is_zero_at(0) => national(&home(), &shape).or_else(or_by_rules),
        (false, plan) => by_rules_freely().or_else(|broken| unmarked(&home(), plan, &shape, broken)),
    }
}

/// Drops the `.0` that a spreadsheet puts after plain digits. More zeros could be either decimals
/// or digits; where the rest is long enough to be a number alone, that is not guessed.
pub(super) fn without_decimals(shape: &Shape) -> Result<Shape, BrokenRule> {
    let whole = shape.group_end(0);
    let decimal = shape.has_point && shape.digits()[whole..].iter().all(|&digit| digit == b'0');
    if decimal && whole + 1 == shape.len() {
        return Ok(shape.joined(whole));
    }
    let doubtful = decimal && whole > LONGEST_LOCAL && !shape.signed && !shape.is_zero_at(0);
    ensure(!doubtful, Code::DecimalNumber, whole..shape.len())?;
    Ok(shape.clone())
}

/// Digits with no sign or trunk zero that the rules refuse: national, or as gateways write them.
fn unmarked(home: &Plan, abroad: Option<&Plan>, shape: &Shape, broken: BrokenRule) -> Result<Number, BrokenRule> {
    let digits = shape.digits();
    let begins_with_parenthesis = shape.parentheses.as_ref().is_some_and(|inner| inner.start == 0);
    if begins_with_parenthesis || own_trunk_prefix(home, digits).is_some() || home.has_length(digits.len()) {
        // With a default area, so few digits are a local number or nothing.
        let fits = begins_with_parenthesis || digits.len() > LONGEST_LOCAL || broken.code == Code::NoDefaultArea;
        return if fits { national(home, shape) } else { Err(broken) };
    }
    match abroad {
        _ if digits.len() <= LONGEST_LOCAL => Err(broken),
        Some(plan) if plan.has_length(digits.len() - plan.code.len()) => international(plan, shape),
        _ => Err(BrokenRule::new(Code::UnknownLength, 0..digits.len())),
    }
}

fn international(plan: &Plan, shape: &Shape) -> Result<Number, BrokenRule> {
    let country = plan.code.len();
    // Only a zero is dropped here: in `+7 800 …` the 8 is part of the number.
    let trunk = if shape.is_zero_at(country) { trunk_length(plan, &shape.digits()[country..]) } else { 0 };
    complete(plan, shape, country + trunk, Origin::Country)
}

fn national(plan: &Plan, shape: &Shape) -> Result<Number, BrokenRule> {
    complete(plan, shape, trunk_length(plan, shape.digits()), Origin::Area)
}

/// How many of these digits are dialled only inside the country.
fn trunk_length(plan: &Plan, digits: &[u8]) -> usize {
    own_trunk_prefix(plan, digits).unwrap_or(usize::from(digits.starts_with(b"0") && !plan.keeps_leading_zero))
}

/// The length of the plan's own trunk prefix and a zero after it, if a national length remains.
fn own_trunk_prefix(plan: &Plan, digits: &[u8]) -> Option<usize> {
    let rest = digits.strip_prefix(plan.trunk_prefix.as_bytes()).filter(|_| !plan.trunk_prefix.is_empty())?;
    let national = rest.strip_prefix(b"0").unwrap_or(rest);
    plan.has_length(national.len()).then_some(digits.len() - national.len())
}

/// The number whose national digits begin at `start`.
fn complete(plan: &Plan, shape: &Shape, start: usize, origin: Origin) -> Result<Number, BrokenRule> {
    let (national, end) = (&shape.digits()[start..], shape.len());
    ensure(start < end, Code::MissingArea, 0..end)?;
    ensure(plan.keeps_leading_zero || !shape.is_zero_at(start), Code::AreaZero, digit(start))?;
    ensure(national.len() >= SHORTEST_NATIONAL, Code::NationalTooShort, start..end)?;
    ensure(plan.code.len() + national.len() <= LONGEST_COMPLETE, Code::NumberTooLong, 0..end)?;
    // Areas and local numbers can have any length here, so only parentheses fix their border.
    let area = shape.parentheses.as_ref().filter(|inner| inner.contains(&start)).map(|inner| inner.end - start);
    Ok(Number::new(CompleteForm::starting(plan.code).then(national), plan.code.len(), area, origin))
}
