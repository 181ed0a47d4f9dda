//! From a shape to a number, by the real numbering plans: the loose reading.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::iter;

use super::dial::{Dial, own_trunk_prefix};
use super::evaluate::{LONGEST_LOCAL, LONGEST_WRITTEN, by_rules};
use super::national;
use super::number::Number;
use super::plans::Plan;
use super::settings::Settings;
use super::shape::{BrokenRule, Shape, Sign, ensure};
use crate::diagnostic::Code;

/// The number that the plans make of `shape`, or else the one that the rules make of it.
pub(super) fn by_plans(settings: Settings, shape: &Shape) -> Result<Number, BrokenRule> {
    let mut shape = if shape.has_point { Cow::Owned(without_decimals(settings, shape)?) } else { Cow::Borrowed(shape) };
    if settings.mobile_senders && is_short_code(settings, &shape) {
        return Err(BrokenRule::new(Code::NoDefaultArea, 0..shape.len()));
    }
    if settings.always_international && shape.sign == Sign::None && shape.parentheses.is_none() && !shape.is_zero_at(0)
    {
        shape.to_mut().sign = Sign::Plus;
    }
    let number = read(settings, &shape)?;
    Ok(if settings.mobile_senders { national::as_mobile(number) } else { number })
}

fn read(settings: Settings, shape: &Shape) -> Result<Number, BrokenRule> {
    let dial = Dial { shape, home: Plan::of_code(settings.country()) };
    if shape.sign != Sign::Plus
        && let Some(number) = after_exit_prefix(&dial)
    {
        return Ok(number);
    }
    ensure(shape.len() <= LONGEST_WRITTEN, Code::NumberTooLong, 0..usize::MAX)?;

    // Where the plans have nothing to say, separators are still free to stand anywhere.
    let by_rules_freely = || by_rules(settings, shape).or_else(|_| by_rules(settings, &shape.joined(shape.len())));
    let or_by_rules = |broken| by_rules(settings, shape).or(Err(broken));
    match shape.sign {
        Sign::None if shape.is_zero_at(0) || has_trunk_in_parentheses(&dial) => dial.national().or_else(or_by_rules),
        Sign::None => by_rules_freely().or_else(|broken| unmarked(&dial, broken)),
        Sign::Plus | Sign::Zeros => match Plan::of_digits(shape.digits()) {
            Some(plan) => dial.international(plan, 0).or_else(or_by_rules),
            None => by_rules_freely(),
        },
    }
}

/// Drops the `.0` or `.00` that a spreadsheet puts after plain digits. More zeros could be either
/// decimals or digits; where the rest could be a whole number alone, that is not guessed.
pub(super) fn without_decimals(settings: Settings, shape: &Shape) -> Result<Shape, BrokenRule> {
    let whole = shape.group_end(0);
    if !shape.has_point {
        return Ok(shape.clone());
    }
    let (rest, is_bare) = (shape.joined(whole), shape.sign == Sign::None && !shape.is_zero_at(0));
    if shape.digits()[whole..].iter().any(|&digit| digit != b'0') {
        let is_fraction = is_bare && whole > LONGEST_LOCAL && is_spoilt(settings, &rest, &shape.joined(shape.len()));
        ensure(!is_fraction, Code::DecimalNumber, whole..shape.len())?;
        return Ok(shape.clone());
    }
    if shape.len() - whole <= 2 {
        return Ok(rest);
    }
    let doubtful = whole > LONGEST_LOCAL && (is_bare || by_plans(settings, &rest).is_ok_and(|rest| rest.is_possible()));
    ensure(!doubtful, Code::DecimalNumber, whole..shape.len())?;
    Ok(shape.clone())
}

/// Whether `whole` is a possible number at home, which the further digits of `all` would make a foreign one.
fn is_spoilt(settings: Settings, whole: &Shape, all: &Shape) -> bool {
    let is_home = |number: &Number| number.calling_code() == Some(settings.country());
    by_plans(settings, whole).is_ok_and(|number| number.is_possible() && is_home(&number))
        && by_plans(settings, all).is_ok_and(|number| !is_home(&number))
}

/// Whether these are the 3 to 6 bare digits of a service. Where there is a default area they are a
/// local number instead, and in a few small countries that have no trunk prefix, a whole one.
pub(super) fn is_short_code(settings: Settings, shape: &Shape) -> bool {
    let home = || Plan::of_code(settings.country());
    (3..=6).contains(&shape.len())
        && (shape.sign == Sign::None && shape.parentheses.is_none() && !shape.is_zero_at(0))
        && (settings.area().is_none() || settings.always_international)
        && !(home().trunk_prefix.is_empty() && home().mobile.has(shape.len()))
}

/// `00` or one of the home country's exit prefixes, a calling code, and one of its lengths.
fn after_exit_prefix(dial: &Dial<'_>) -> Option<Number> {
    let (home, shape) = (dial.home, dial.shape);
    let zeros = if shape.sign == Sign::Zeros { "00" } else { "" };
    let is_subscriber_at_home = || {
        let all = [zeros.as_bytes(), shape.digits()];
        let has_trunk = all.into_iter().flatten().take(home.trunk_prefix.len()).eq(home.trunk_prefix.as_bytes());
        let length = zeros.len() + shape.len();
        home.has_subscribers_of(length) || (has_trunk && home.has_subscribers_of(length - home.trunk_prefix.len()))
    };
    let prefixes = iter::once("00").chain(home.exit_prefixes.iter().copied());
    let prefixes = prefixes.filter(|prefix| prefix.starts_with("00") == (shape.sign == Sign::Zeros));
    let readings = prefixes.filter_map(|prefix| {
        let rest = prefix.strip_prefix(zeros).filter(|rest| shape.digits().starts_with(rest.as_bytes()))?;
        let (plan, number) = dial.abroad(rest.len())?;
        let counts = number.is_possible() && (prefix == "00" || !is_subscriber_at_home());
        let (is_mobile, stands_apart) =
            (plan.mobile.has(number.national_length()), shape.has_separator_before(rest.len()));
        counts.then_some((Reverse([prefix == "00" && stands_apart, is_mobile, stands_apart]), number))
    });
    // `00 65…` leaves no doubt. Otherwise a mobile length decides, then a separator, then the order above.
    readings.min_by_key(|(rank, _)| *rank).map(|(_, number)| number)
}

/// Whether the parentheses that a number begins with hold a trunk prefix, as in Lithuania's `(8 5) 212 3456`.
fn has_trunk_in_parentheses(Dial { shape, home }: &Dial<'_>) -> bool {
    shape.parentheses.as_ref().is_some_and(|inner| inner.start == 0)
        && !home.lengths.has(shape.len())
        && own_trunk_prefix(home, shape.digits()).is_some_and(|trunk| home.has_subscribers_of(shape.len() - trunk))
}

/// Digits with no sign or trunk zero, which the rules refuse as `broken`. The first that fits decides.
fn unmarked(dial: &Dial<'_>, broken: BrokenRule) -> Result<Number, BrokenRule> {
    let (home, length) = (dial.home, dial.shape.len());
    let could_be_local = length <= LONGEST_LOCAL;
    if dial.shape.parentheses.as_ref().is_some_and(|inner| inner.start == 0) {
        return dial.national();
    }
    if could_be_local && broken.code != Code::NoDefaultArea {
        return Err(broken);
    }
    if own_trunk_prefix(home, dial.shape.digits()).is_some() {
        return dial.national();
    }

    let abroad = dial.abroad(0);
    for lengths in [home.mobile, home.fixed] {
        match abroad {
            Some((plan, number)) if plan.code == home.code && lengths.has(number.national_length()) => {
                return Ok(number);
            }
            _ if lengths.has(length) => return dial.national(),
            _ => {}
        }
    }
    // So few digits are more likely a local number without its area than one from abroad.
    let plan = Plan::of_digits(dial.shape.digits()).filter(|_| !could_be_local);
    match (plan, abroad) {
        (Some(plan), _) if plan.lengths.has(length - plan.code.len()) => dial.international(plan, 0),
        // A national rule may have shortened it. To drop a trunk zero as well would be a guess too many.
        (Some(plan), Some((_, number))) if !dial.shape.is_zero_at(plan.code.len()) && number.is_possible() => {
            Ok(number)
        }
        _ if home.lengths.has(length) => dial.national(),
        _ if could_be_local => Err(broken),
        _ => Err(BrokenRule::new(Code::UnknownLength, 0..length)),
    }
}
