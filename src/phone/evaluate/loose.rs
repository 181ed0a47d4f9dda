//! The loose reading: the number that the digits reach under the real numbering plans.
//!
//! The steps are those of the table in `grammar-notes/phone.md`. "Home" is the default country.

use std::iter;

use super::call::{Call, Sign, supply_mobile_nine};
use super::contest::{self, BrokenRule, Evaluated, LONGEST_LOCAL, ensure};
use crate::diagnostic::Code;
use crate::phone::digits::DigitString;
use crate::phone::number::{Caveat, CompleteForm, Number, Origin};
use crate::phone::plans::{Lengths, Plan};

const DOUBLE_ZERO: DigitString = DigitString::new(0x00, 2);

/// One way to read digits that have no sign. It gives `None` if they do not fit it.
type Step = fn(&Call<'_>) -> Option<Evaluated>;

/// Steps 2 to 8, in order.
const STEPS: [Step; 7] = [
    national_or_local,
    home_code_and_mobile_length,
    mobile_length,
    home_code_and_fixed_length,
    fixed_length,
    any_code_and_its_length,
    other_national_length,
];

/// The number that the plans make of a call, or else the one that the contest's rules make of it.
pub(in crate::phone) fn evaluate(mut call: Call<'_>) -> Evaluated {
    let hints = call.hints;
    ensure(!(hints.mobile_senders && call.is_short_code()), Code::NoDefaultArea, 0..call.digits.len())?;
    if hints.no_home && !call.has_sign() {
        let is_national = call.digits.is_zero_at(0) || call.begins_with_parenthesis();
        ensure(!is_national, Code::NoDefaultCountry, 0..call.digits.len())?;
        call.sign = Some(Sign::Plus);
    }
    if hints.always_international && call.is_bare() {
        call.sign = Some(Sign::Plus);
    }
    let number = dial(&call)?;
    Ok(if hints.mobile_senders { supply_mobile_nine(number) } else { number })
}

fn dial(call: &Call<'_>) -> Evaluated {
    // Step 1 comes before the check of the length, because an exit prefix adds digits.
    if call.sign != Some(Sign::Plus)
        && let Some(number) = after_exit_prefix(call)
    {
        return Ok(number);
    }
    contest::check_total_length(call.digits)?;
    if call.has_sign() {
        return match Plan::of_digits(call.digits) {
            Some(plan) => or_by_contest(call, call.after_sign(plan)),
            None => by_contest_with_any_separators(call),
        };
    }
    for step in STEPS {
        if let Some(result) = step(call) {
            return result;
        }
    }
    let code = if could_be_local(call) { Code::NoDefaultArea } else { Code::UnknownLength };
    Err(BrokenRule { code, digits: 0..call.digits.len() })
}

/// Step 1: `00` or one of home's exit prefixes, a calling code, and one of its lengths.
fn after_exit_prefix(call: &Call<'_>) -> Option<Number> {
    let mut best = None;
    for &prefix in iter::once(&DOUBLE_ZERO).chain(&call.home.exit_prefixes) {
        let Some(start) = end_of_exit_prefix(call, prefix) else { continue };
        let Some((plan, number)) = call.with_code_at(start) else { continue };
        if !number.is_possible() || (prefix != DOUBLE_ZERO && has_subscriber_length_at_home(call)) {
            continue;
        }
        // A separator right after `00` decides, then a mobile length, then a separator after the prefix.
        let stands_apart = call.digits.has_separator_before(start);
        let rank = (prefix == DOUBLE_ZERO && stands_apart, plan.mobile.has(number.national_len()), stands_apart);
        if best.is_none_or(|(best_rank, _)| rank > best_rank) {
            best = Some((rank, number));
        }
    }
    best.map(|(_, number)| number)
}

/// The digit at which `prefix` ends, if the call begins with it. The grammar has taken a leading `00` as the sign.
fn end_of_exit_prefix(call: &Call<'_>, prefix: DigitString) -> Option<usize> {
    let rest = match (call.sign, prefix.strip_prefix(DOUBLE_ZERO)) {
        (Some(Sign::Zeros), Some(rest)) => rest,
        (None, None) => prefix,
        _ => return None,
    };
    if call.digits.starts_with(rest) { Some(rest.len()) } else { None }
}

/// Whether all that is dialled has a mobile or fixed length at home, with or without the trunk prefix.
fn has_subscriber_length_at_home(call: &Call<'_>) -> bool {
    let dialled = if call.has_sign() { DOUBLE_ZERO.then(call.digits) } else { call.digits };
    let after_trunk = call.home.trunk_prefix.and_then(|trunk| dialled.strip_prefix(trunk));
    call.home.has_subscribers_of(dialled.len())
        || after_trunk.is_some_and(|digits| call.home.has_subscribers_of(digits.len()))
}

/// Step 2: digits after a trunk prefix or a `(` are national, and 3 to 8 digits with a default area are local.
fn national_or_local(call: &Call<'_>) -> Option<Evaluated> {
    if call.digits.is_zero_at(0) || has_trunk_prefix_in_parentheses(call) {
        return Some(or_by_contest(call, call.national()));
    }
    if let Some(number) = after_marked_home_code(call) {
        return Some(Ok(number));
    }
    // What the default reading accepts as local or national stays the same number.
    let broken = match by_contest_with_any_separators(call) {
        Ok(number) => return Some(Ok(number)),
        Err(broken) => broken,
    };
    if call.begins_with_parenthesis() {
        return Some(call.national());
    }
    if could_be_local(call) && broken.code != Code::NoDefaultArea {
        return Some(Err(broken));
    }
    if call.home.prefix_len(call.digits).is_some() {
        return Some(call.national());
    }
    if let Some(number) = long_local_mobile(call) {
        return Some(Ok(number));
    }
    if call.parentheses.is_empty() && call.home.has_lost_zero(call.digits) {
        return Some(call.with_digits(DigitString::ZERO.then(call.digits)).national());
    }
    None
}

/// As in Lithuania's `(8 5) 212 3456`.
fn has_trunk_prefix_in_parentheses(call: &Call<'_>) -> bool {
    let (home, len) = (call.home, call.digits.len());
    call.begins_with_parenthesis()
        && !home.lengths.has(len)
        && home.prefix_len(call.digits).is_some_and(|prefix| home.has_subscribers_of(len - prefix))
}

/// A number whose parentheses show that it begins with the home code: `49 (0)30 123456` in Germany, or
/// `(44) 7911 123456` in Britain. An area can have the digits of the home code too, so there the lengths must tell.
fn after_marked_home_code(call: &Call<'_>) -> Option<Number> {
    let (home, code_len) = (call.home, call.home.code.len());
    if call.parentheses == (code_len..code_len + 1) && call.digits.is_zero_at(code_len) {
        return after_home_code(call);
    }
    if call.parentheses == (0..code_len) && !home.has_subscribers_of(call.digits.len()) {
        return after_home_code(call).filter(|number| home.has_subscribers_of(number.national_len()));
    }
    None
}

/// A mobile number without its area that is longer than the contest's local numbers, as Brazil's are.
fn long_local_mobile(call: &Call<'_>) -> Option<Number> {
    let (home, area) = (call.home, call.defaults.area?.digits());
    let national = area.then(call.digits);
    let needs_area = !home.has_subscribers_of(call.digits.len()) && home.mobile.has(national.len());
    if !needs_area || !call.parentheses.is_empty() || home.code.len() + national.len() > CompleteForm::MAX_LEN {
        return None;
    }
    Some(Number::new(home.code.digits(), national, Some(area.len()), Origin::Local))
}

/// Step 3.
fn home_code_and_mobile_length(call: &Call<'_>) -> Option<Evaluated> {
    after_home_code(call).filter(|number| call.home.mobile.has(number.national_len())).map(Ok)
}

/// Step 4.
fn mobile_length(call: &Call<'_>) -> Option<Evaluated> {
    national_of_length(call, call.home.mobile)
}

/// Step 5.
fn home_code_and_fixed_length(call: &Call<'_>) -> Option<Evaluated> {
    after_home_code(call).filter(|number| call.home.fixed.has(number.national_len())).map(Ok)
}

/// Step 6.
fn fixed_length(call: &Call<'_>) -> Option<Evaluated> {
    national_of_length(call, call.home.fixed)
}

/// Step 7: more than 8 digits that are any calling code and one of its lengths. They could be a number without its
/// `+`, or a national one that is mistyped.
fn any_code_and_its_length(call: &Call<'_>) -> Option<Evaluated> {
    if could_be_local(call) {
        return None;
    }
    let plan = Plan::of_digits(call.digits)?;
    let (number, code_len) = (call.international(plan, 0), plan.code.len());
    // A plan's own rule may shorten the number to a possible one. To drop a trunk zero too would be a second guess.
    let is_shortened = number.as_ref().is_ok_and(Number::is_possible) && !call.digits.is_zero_at(code_len);
    if !plan.lengths.has(call.digits.len() - code_len) && !is_shortened {
        return None;
    }
    if plan.code == call.home.code {
        return Some(number);
    }
    // Gateways write no separators, and people put one after the calling code. Any other grouping is a national one.
    if call.first_group_len() == call.digits.len() || call.first_group_len() == code_len {
        return Some(number.map(|number| Number { caveat: Some(Caveat::CountryGuessed), ..number }));
    }
    Some(call.national())
}

/// Step 8: any other national length, which only services have.
fn other_national_length(call: &Call<'_>) -> Option<Evaluated> {
    let result = national_of_length(call, call.home.lengths)?;
    if call.home.local.has(call.digits.len()) {
        return Some(result.map(|number| Number { caveat: Some(Caveat::AreaMissing), ..number }));
    }
    Some(result)
}

fn after_home_code(call: &Call<'_>) -> Option<Number> {
    let (plan, number) = call.with_code_at(0)?;
    if plan.code == call.home.code { Some(number) } else { None }
}

fn national_of_length(call: &Call<'_>, lengths: Lengths) -> Option<Evaluated> {
    if lengths.has(call.digits.len()) { Some(call.national()) } else { None }
}

/// So few digits are more likely a local number without its area than a number from abroad.
fn could_be_local(call: &Call<'_>) -> bool {
    call.digits.len() <= LONGEST_LOCAL
}

/// What the plans refuse may still obey the contest's rules. If it does not, the plans' fault is reported.
fn or_by_contest(call: &Call<'_>, by_plans: Evaluated) -> Evaluated {
    by_plans.or_else(|broken| call.by_contest().or(Err(broken)))
}

fn by_contest_with_any_separators(call: &Call<'_>) -> Evaluated {
    call.by_contest().or_else(|_| call.with_digits(call.digits.without_separators()).by_contest())
}

/// For digits with one dot between them: drops the `.0` or `.00` that a spreadsheet adds. Other digits after the dot
/// could be decimals or part of the number, and that is not guessed where the digits before it could be a whole number.
pub(in crate::phone) fn without_decimals(call: Call<'_>) -> Evaluated<Call<'_>> {
    let point = call.digits.group_end(0);
    let decimals = call.digits.skip(point);
    let before_point = call.with_digits(call.digits.take(point).without_separators().watched_by(None));
    if decimals.is_all_zeros() && decimals.len() <= 2 {
        return Ok(before_point);
    }
    let whole = evaluate(before_point).ok().filter(Number::is_possible);
    let is_doubtful = if decimals.is_all_zeros() {
        call.is_bare() || whole.is_some()
    } else {
        // The decimals would turn a number of the home country into a foreign one.
        let is_home = |number: Number| number.complete.calling_code() == Some(call.home.code);
        let with_decimals = evaluate(call.with_digits(call.digits.without_separators()));
        call.is_bare() && whole.is_some_and(is_home) && with_decimals.is_ok_and(|number| !is_home(number))
    };
    ensure(point <= LONGEST_LOCAL || !is_doubtful, Code::DecimalNumber, point..call.digits.len())?;
    Ok(call)
}
