//! The loose reading: the number that the digits reach under the real numbering plans.
//!
//! `docs/phone-numbers.md` has the table of steps that the comments here refer to.

use std::cmp::Reverse;
use std::iter;
use std::ops::Range;

use super::contest::{self, BrokenRule, Defaults, Evaluated, LONGEST_LOCAL, digit, ensure};
use crate::diagnostic::Code;
use crate::phone::ast::{self, Field, Parts};
use crate::phone::digits::DigitString;
use crate::phone::number::{Caveat, CompleteForm, Number, Origin};
use crate::phone::plans::{Plan, Prefix};
use crate::text::Class;

const SHORTEST_NATIONAL: usize = 4;
const DOUBLE_ZERO: DigitString = DigitString::new(0x00, 2);

const MEXICO: Prefix = Prefix(52);
const ARGENTINA: Prefix = Prefix(54);
const BRAZIL: Prefix = Prefix(55);

/// What the caller knows of all the numbers in an input.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::phone) struct Hints {
    /// Bare digits begin with a calling code, as in some gateways' exports.
    pub always_international: bool,
    /// Every number is a mobile phone's.
    pub mobile_senders: bool,
}

/// The number that the plans make of a valid tree, or else the one that the contest's rules make of it.
#[inline(always)]
pub(in crate::phone) fn evaluate(defaults: Defaults, hints: Hints, field: &Field<'_>) -> Evaluated {
    // Nearly every number takes the second way, on which its call is not copied in and out of a `Result`.
    let call = Call::as_written(defaults, hints, field);
    if call.digits.len() > DigitString::CAPACITY || has_decimal_point(field) {
        Call::new(defaults, hints, field)?.evaluate()
    } else {
        call.evaluate()
    }
}

/// A number as it would be dialled. The plans ignore most punctuation, so this is all that they need of a tree.
#[derive(Clone, Debug)]
pub(in crate::phone) struct Call {
    defaults: Defaults,
    hints: Hints,
    /// The plan of the default country.
    home: &'static Plan,
    sign: Option<Sign>,
    pub digits: DigitString,
    /// The digits that stand in the area's parentheses; empty if there are none.
    parentheses: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sign {
    /// `+`, or something else that leaves no doubt that a calling code follows.
    Plus,
    /// `00`, which could also be the beginning of a longer exit prefix.
    Zeros,
}

impl Call {
    /// The call that a valid tree stands for, without any decimals that a spreadsheet has added.
    #[inline(always)]
    pub fn new(defaults: Defaults, hints: Hints, field: &Field<'_>) -> Evaluated<Self> {
        let call = Self::as_written(defaults, hints, field);
        ensure(call.digits.len() <= DigitString::CAPACITY, Code::NumberTooLong, 0..call.digits.len())?;
        if has_decimal_point(field) { call.without_decimals() } else { Ok(call) }
    }

    #[inline(always)]
    fn as_written(defaults: Defaults, hints: Hints, field: &Field<'_>) -> Self {
        let kind = |sign: ast::Sign<'_>| if sign.is_plus() { Sign::Plus } else { Sign::Zeros };
        let (sign, country, parts) = match field.number {
            ast::Number::Unsigned(parts) => (None, DigitString::default(), Some(parts)),
            ast::Number::Signed { sign, parts } if sign.separator().text.is_empty() => {
                (Some(kind(sign)), DigitString::default(), Some(parts))
            }
            ast::Number::Signed { sign, parts } => {
                (Some(kind(sign)), DigitString::default().after_separator(), Some(parts))
            }
            ast::Number::CountryInParentheses { sign, country, parts, .. } => (Some(kind(sign)), country.string, parts),
        };
        let (digits, area) = match &parts {
            Some(parts) => (country.then(parts.digits()), parts.area_range()),
            None => (country, 0..0),
        };
        Self {
            defaults,
            hints,
            home: Plan::of_code(defaults.country),
            sign: if field.domain.is_some() { Some(Sign::Plus) } else { sign },
            digits,
            parentheses: country.len() + area.start..country.len() + area.end,
        }
    }

    /// Whether it has a sign, and so needs no default country.
    pub fn states_country(&self) -> bool {
        self.sign.is_some()
    }

    /// Whether these are the 3 to 6 bare digits of a service. Where there is a default area they are a local number
    /// instead, and in a few small countries without a trunk prefix they are a whole mobile number.
    pub fn is_short_code(&self) -> bool {
        (3..=6).contains(&self.digits.len())
            && self.is_bare()
            && (self.defaults.area.is_none() || self.hints.always_international)
            && !(self.home.trunk_prefix.is_none() && self.home.mobile.has(self.digits.len()))
    }

    /// Whether it has no sign, no parentheses and no leading zero.
    fn is_bare(&self) -> bool {
        self.sign.is_none() && self.parentheses.is_empty() && !self.digits.is_zero_at(0)
    }

    #[inline(always)]
    fn evaluate(&self) -> Evaluated {
        ensure(!(self.hints.mobile_senders && self.is_short_code()), Code::NoDefaultArea, 0..self.digits.len())?;
        let mut number = if self.hints.always_international && self.is_bare() {
            Self { sign: Some(Sign::Plus), ..self.clone() }.dial_by_steps()
        } else {
            self.dial()
        };
        if let (Ok(number), true) = (&mut number, self.hints.mobile_senders) {
            supply_mobile_nine(number);
        }
        number
    }

    #[inline(always)]
    fn dial(&self) -> Evaluated {
        // This is how gateways write numbers, so it is tried here, where it can be inlined.
        if self.sign == Some(Sign::Plus)
            && self.digits.len() <= CompleteForm::MAX_LEN
            && let Some(Ok(number)) = Plan::of_digits(self.digits).map(|plan| self.after_sign(plan))
        {
            return Ok(number);
        }
        self.dial_by_steps()
    }

    fn dial_by_steps(&self) -> Evaluated {
        if self.sign != Some(Sign::Plus)
            && let Some(number) = self.after_exit_prefix()
        {
            return Ok(number);
        }
        contest::check_total_length(self.digits)?;

        let or_by_contest = |broken| self.by_contest(self.digits).or(Err(broken));
        // Where the plans have nothing to say, separators may still stand anywhere.
        let by_contest = || self.by_contest(self.digits).or_else(|_| self.by_contest(self.digits.without_separators()));
        if self.sign.is_some() {
            match Plan::of_digits(self.digits) {
                Some(plan) => self.after_sign(plan).or_else(or_by_contest),
                None => by_contest(),
            }
        } else if self.digits.is_zero_at(0) || self.has_trunk_prefix_in_parentheses() {
            self.national().or_else(or_by_contest)
        } else if let Some(number) = self.after_marked_home_code() {
            Ok(number)
        } else {
            by_contest().or_else(|broken| self.without_prefix(broken))
        }
    }

    /// What the contest's rules make of `digits`, with this call's sign and parentheses.
    fn by_contest(&self, digits: DigitString) -> Evaluated {
        match (self.sign, self.parentheses.is_empty()) {
            (Some(_), true) => contest::international(digits),
            (Some(_), false) => contest::international_with_parentheses(digits, self.parentheses.clone()),
            (None, true) => contest::national_or_local(self.defaults, digits),
            (None, false) => contest::national_with_parentheses(self.defaults, digits, self.parentheses.clone()),
        }
    }

    /// Step 1: `00` or one of home's exit prefixes, a calling code, and one of its lengths.
    fn after_exit_prefix(&self) -> Option<Number> {
        let (home, has_zeros) = (self.home, self.sign == Some(Sign::Zeros));
        let sign = if has_zeros { DOUBLE_ZERO } else { DigitString::default() };
        let is_subscriber_at_home = || {
            let all = sign.then(self.digits);
            let after_trunk = home.trunk_prefix.and_then(|trunk| all.strip_prefix(trunk));
            iter::once(all).chain(after_trunk).any(|digits| home.has_subscribers_of(digits.len()))
        };
        let prefixes = iter::once(DOUBLE_ZERO).chain(home.exit_prefixes.iter().copied());
        let readings = prefixes.filter(|prefix| prefix.starts_with(DOUBLE_ZERO) == has_zeros).filter_map(|prefix| {
            let start = prefix.strip_prefix(sign).filter(|&rest| self.digits.starts_with(rest))?.len();
            let (plan, number) = self.abroad(start)?;
            let counts = number.is_possible() && (prefix == DOUBLE_ZERO || !is_subscriber_at_home());
            let is_mobile = plan.mobile.has(number.national_len());
            let stands_apart = self.digits.has_separator_before(start);
            counts.then_some((Reverse([prefix == DOUBLE_ZERO && stands_apart, is_mobile, stands_apart]), number))
        });
        // `00 65…` leaves no doubt. Otherwise a mobile length decides, then a separator, then the order of the prefixes.
        readings.min_by_key(|(rank, _)| *rank).map(|(_, number)| number)
    }

    fn begins_with_parenthesis(&self) -> bool {
        self.parentheses.contains(&0)
    }

    /// As in Lithuania's `(8 5) 212 3456`.
    fn has_trunk_prefix_in_parentheses(&self) -> bool {
        let len = self.digits.len();
        self.begins_with_parenthesis()
            && !self.home.lengths.has(len)
            && self.home.prefix_len(self.digits).is_some_and(|prefix| self.home.has_subscribers_of(len - prefix))
    }

    /// A number whose parentheses show that it begins with the home code: `49 (0)30 123456` in Germany, or
    /// `(44) 7911 123456` in Britain. An area can have the digits of the home code too, so there the lengths must tell.
    fn after_marked_home_code(&self) -> Option<Number> {
        let (home, code_len) = (self.home, self.home.code.len());
        let is_before_zero = self.parentheses == (code_len..code_len + 1) && self.digits.is_zero_at(code_len);
        let is_enclosed = self.parentheses == (0..code_len) && !home.has_subscribers_of(self.digits.len());
        if !is_before_zero && !is_enclosed {
            return None;
        }
        let (plan, number) = self.abroad(0)?;
        (plan.code == home.code && (is_before_zero || plan.has_subscribers_of(number.national_len()))).then_some(number)
    }

    /// A mobile number without its area that is longer than the contest's local numbers, as Brazil's are.
    fn long_local_mobile(&self) -> Option<Number> {
        let (home, len, area) = (self.home, self.digits.len(), self.defaults.area?);
        let fits = !home.has_subscribers_of(len) && home.mobile.has(area.len() + len);
        (fits && self.parentheses.is_empty() && home.code.len() + area.len() + len <= CompleteForm::MAX_LEN).then(
            || {
                let complete = CompleteForm::starting(home.code).then_area(area).then(self.digits);
                Number::new(complete, home.code.len(), Some(area.len()), Origin::Local)
            },
        )
    }

    /// Steps 2 to 8, for digits with no sign or trunk zero that the contest's rules refuse as `broken`.
    fn without_prefix(&self, broken: BrokenRule) -> Evaluated {
        let (home, len) = (self.home, self.digits.len());
        let could_be_local = len <= LONGEST_LOCAL;
        if self.begins_with_parenthesis() {
            return self.national();
        }
        if could_be_local && broken.code != Code::NoDefaultArea {
            return Err(broken);
        }
        if home.prefix_len(self.digits).is_some() {
            return self.national();
        }
        if let Some(number) = self.long_local_mobile() {
            return Ok(number);
        }
        if self.parentheses.is_empty() && home.has_lost_zero(self.digits) {
            return Self { digits: DigitString::ZERO.then(self.digits), ..self.clone() }.national();
        }

        let abroad = self.abroad(0);
        for lengths in [home.mobile, home.fixed] {
            match abroad {
                Some((plan, number)) if plan.code == home.code && lengths.has(number.national_len()) => {
                    return Ok(number);
                }
                _ if lengths.has(len) => return self.national(),
                _ => {}
            }
        }
        // So few digits are more likely a local number without its area than a number from abroad.
        if let Some(plan) = Plan::of_digits(self.digits).filter(|_| !could_be_local) {
            // A plan's own rule may shorten the number to a possible one. To drop a trunk zero too would be a second guess.
            let is_shortened =
                abroad.is_some_and(|(_, number)| number.is_possible()) && !self.digits.is_zero_at(plan.code.len());
            if plan.lengths.has(len - plan.code.len()) || is_shortened {
                return self.guess_country(plan);
            }
        }
        if home.lengths.has(len) {
            let caveat = home.local.has(len).then_some(Caveat::AreaMissing);
            return Ok(Number { caveat, ..self.national()? });
        }
        Err(if could_be_local { broken } else { BrokenRule { code: Code::UnknownLength, digits: 0..len } })
    }

    /// Step 7: the digits could be a number of `plan` without its `+`, or a national one that is mistyped.
    ///
    /// Gateways write no separators, and people put one after the calling code. Any other grouping is a national one.
    fn guess_country(&self, plan: &Plan) -> Evaluated {
        if plan.code == self.home.code {
            return self.international(plan, 0);
        }
        let parenthesis = if self.parentheses.is_empty() { self.digits.len() } else { self.parentheses.start };
        let first_group = self.digits.group_end(0).min(parenthesis);
        if first_group == self.digits.len() || first_group == plan.code.len() {
            Ok(Number { caveat: Some(Caveat::CountryGuessed), ..self.international(plan, 0)? })
        } else {
            self.national()
        }
    }

    /// The number whose assigned calling code begins at digit `start`, if there is one, and its plan.
    fn abroad(&self, start: usize) -> Option<(&'static Plan, Number)> {
        let plan = Plan::of_digits(self.digits.skip(start))?;
        Some((plan, self.international(plan, start).ok()?))
    }

    /// The number whose calling code, that of `plan`, begins at digit `start`. That place may be a guess, so no trunk
    /// prefix is looked for after the code unless it begins with `0`.
    fn international(&self, plan: &Plan, start: usize) -> Evaluated {
        let after = start + plan.code.len();
        let prefix_len =
            if self.digits.is_zero_at(after) { plan.prefix_or_zero_len(self.digits.skip(after)) } else { 0 };
        Ok(Number { exit_prefix_len: start, ..self.complete(plan, after, prefix_len, Origin::Country)? })
    }

    /// The number whose calling code, that of `plan`, follows the sign.
    #[inline(always)]
    fn after_sign(&self, plan: &Plan) -> Evaluated {
        let after = plan.code.len();
        self.complete(plan, after, plan.prefix_len_after_code(self.digits.skip(after)), Origin::Country)
    }

    fn national(&self) -> Evaluated {
        self.complete(self.home, 0, self.home.prefix_or_zero_len(self.digits), Origin::Area)
    }

    /// The number of `plan` that has `prefix_len` digits of trunk prefix at `start`, and then its national digits.
    #[inline(always)]
    fn complete(&self, plan: &Plan, start: usize, prefix_len: usize, origin: Origin) -> Evaluated {
        let (mut start, end) = (start + prefix_len, self.digits.len());
        let (after_country, after_trunk) = (origin == Origin::Country, prefix_len > 0);
        start += match (plan.code, end - start) {
            // Mexican mobiles once had a 1 here, and chat services keep it.
            (MEXICO, 11) if after_country && self.digits.get(start) == Some(1) => 1,
            // A Brazilian long-distance call names its carrier in two digits.
            (BRAZIL, 12 | 13) if after_trunk && !self.is_written_as_area(start) => 2,
            _ => 0,
        };
        let national = self.digits.skip(start);
        ensure(start < end, Code::MissingArea, 0..end)?;
        ensure(plan.keeps_leading_zero || !national.is_zero_at(0), Code::AreaZero, digit(start))?;
        ensure(national.len() >= SHORTEST_NATIONAL, Code::NationalTooShort, start..end)?;
        ensure(plan.code.len() + national.len() <= CompleteForm::MAX_LEN, Code::NumberTooLong, 0..end)?;

        let country = CompleteForm::starting(plan.code);
        if plan.code == ARGENTINA
            && (after_country || after_trunk)
            && let Some(mobile) = argentine_mobile(national)
        {
            return Ok(Number::new(country.then(mobile), plan.code.len(), None, origin));
        }
        // Areas and local numbers can have any length here, so only parentheses fix their border.
        let area_len = self.parentheses.contains(&start).then(|| self.parentheses.end - start);
        let number = Number::new(country.then(national), plan.code.len(), area_len, origin);
        Ok(Number { has_known_length: plan.lengths.has(national.len()), ..number })
    }

    /// Whether the two digits at `start` stand apart, and no other pair follows that could be the area.
    fn is_written_as_area(&self, start: usize) -> bool {
        let next = start + 2;
        let stand_apart = self.parentheses.end == next || self.digits.has_separator_before(next);
        let is_one_group = self.digits.group_end(next) == self.digits.len() && self.parentheses.is_empty();
        stand_apart && !self.parentheses.contains(&next) && self.digits.group_end(next) != next + 2 && !is_one_group
    }

    /// Drops the `.0` or `.00` that a spreadsheet puts after plain digits. Other digits after the point could be
    /// decimals or part of the number. That is not guessed where the digits before it could be a whole number.
    #[cold]
    fn without_decimals(self) -> Evaluated<Self> {
        let point = self.digits.group_end(0);
        let decimals = self.digits.skip(point);
        let whole = Self { digits: self.digits.take(point).without_separators(), ..self.clone() };
        if decimals.is_all_zeros() && decimals.len() <= 2 {
            return Ok(whole);
        }
        let is_home = |number: Number| number.calling_code() == Some(self.defaults.country);
        let is_bare = self.is_bare();
        let whole = whole.evaluate().ok().filter(Number::is_possible);
        let is_doubtful = if decimals.is_all_zeros() {
            is_bare || whole.is_some()
        } else {
            // The decimals would turn a number of the home country into a foreign one.
            let all = Self { digits: self.digits.without_separators(), ..self.clone() };
            is_bare && whole.is_some_and(is_home) && all.evaluate().is_ok_and(|number| !is_home(number))
        };
        ensure(!(point > LONGEST_LOCAL && is_doubtful), Code::DecimalNumber, point..self.digits.len())?;
        Ok(self)
    }
}

/// Whether one dot, and nothing else that can be seen, stands between the digits.
#[inline(always)]
fn has_decimal_point(field: &Field<'_>) -> bool {
    let (ast::Number::Unsigned(Parts::Joined(digits))
    | ast::Number::Signed { parts: Parts::Joined(digits), .. }
    | ast::Number::CountryInParentheses { parts: Some(Parts::Joined(digits)), .. }) = &field.number
    else {
        return false;
    };
    digits.separators.all.and(Class::VISIBLE_SEPARATOR) == Class::DOT_OR_SLASH
        && !digits.separators.repeated.is(Class::DOT_OR_SLASH)
        && digits.string.separator_count() == 1
        && digits.text.contains(&b'.')
}

/// The international form of an Argentine mobile number, which has 9 before the area in place of 15 after it.
fn argentine_mobile(national: DigitString) -> Option<DigitString> {
    let is_border = |&area: &usize| national.len() == 12 && national.skip(area).take(2).value() == 15;
    let area = (2..=4).find(is_border)?;
    Some(DigitString::new(9, 1).then(national.take(area)).then(national.skip(area + 2)))
}

/// Supplies the 9 that a mobile number with ten national digits was written without. It goes before all ten in
/// Argentina, and before the last eight in Brazil.
#[inline]
fn supply_mobile_nine(number: &mut Number) {
    const TEN_DIGITS: u64 = 10_u64.pow(10);
    const EIGHT_DIGITS: u64 = 10_u64.pow(8);
    let form = u64::from(number.complete);
    let tail = match u16::try_from(form / TEN_DIGITS).map(Prefix) {
        Ok(ARGENTINA) => TEN_DIGITS,
        Ok(BRAZIL) if form % EIGHT_DIGITS >= 60_000_000 => EIGHT_DIGITS,
        _ => return,
    };
    number.complete = CompleteForm((form / tail * 10 + 9) * tail + form % tail);
    number.area_len = None;
}
