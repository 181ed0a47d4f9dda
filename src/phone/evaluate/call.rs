//! A number as it would be dialled, and the ways to read it: as international, as national, or by the contest's rules.

use std::ops::Range;

use super::contest::{self, Defaults, Evaluated, digit, ensure};
use crate::diagnostic::Code;
use crate::phone::ast::{self, Field};
use crate::phone::digits::{Dialled, DigitString, TailFlag};
use crate::phone::number::{Caveat, CompleteForm, Number, Origin, short};
use crate::phone::plans::{Plan, Prefix};

const SHORTEST_NATIONAL: usize = 4;

const MEXICO: Prefix = Prefix(52);
const ARGENTINA: Prefix = Prefix(54);
const BRAZIL: Prefix = Prefix(55);

/// What the caller knows of all the numbers in an input.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints {
    /// Bare digits begin with a calling code, as in some gateways' exports.
    pub always_international: bool,
    /// There is no default country, so a number in a national form is invalid.
    pub no_home: bool,
    /// Every number is a mobile phone's.
    pub mobile_senders: bool,
}

/// The plans ignore most punctuation, so this is all that they need of a tree.
#[derive(Clone, Debug)]
pub(crate) struct Call<'a> {
    pub(super) defaults: Defaults,
    pub(super) hints: Hints,
    /// The plan of the default country.
    pub(super) home: &'static Plan,
    pub(super) sign: Option<Sign>,
    /// The digits after the sign.
    pub digits: Dialled<'a>,
    /// The digits that stand in the area's parentheses; empty if there are none.
    pub(super) parentheses: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    /// `+`, or something else that leaves no doubt that a calling code follows.
    Plus,
    /// `00`, which could also be the beginning of a longer exit prefix.
    Zeros,
}

impl<'a> Call<'a> {
    pub(in crate::phone) fn new(
        defaults: Defaults,
        hints: Hints,
        field: &Field<'_>,
        tail: TailFlag<'a>,
    ) -> Evaluated<Self> {
        let none = DigitString::default();
        let (sign, before_parts, parts) = match field.number {
            ast::Number::Unsigned(parts) => (None, none, Some(parts)),
            ast::Number::Signed { sign, parts } if sign.separator().text.is_empty() => (Some(sign), none, Some(parts)),
            ast::Number::Signed { sign, parts } => (Some(sign), none.after_separator(), Some(parts)),
            ast::Number::CountryInParentheses { sign, country, parts, .. } => (Some(sign), country.string, parts),
        };
        let sign = match sign {
            _ if field.domain.is_some() => Some(Sign::Plus),
            Some(sign) if sign.is_plus() => Some(Sign::Plus),
            Some(_) => Some(Sign::Zeros),
            None => None,
        };
        let (digits, area) = match &parts {
            Some(parts) => (before_parts.then(parts.digits()), parts.area_range()),
            None => (before_parts, 0..0),
        };
        ensure(digits.len() <= DigitString::CAPACITY, Code::NumberTooLong, 0..digits.len())?;
        let parentheses = before_parts.len() + area.start..before_parts.len() + area.end;
        Ok(Self {
            defaults,
            hints,
            home: Plan::of_code(defaults.country),
            sign,
            digits: digits.watched_by(tail),
            parentheses,
        })
    }

    pub(super) fn with_digits(&self, digits: Dialled<'a>) -> Self {
        Self { digits, ..self.clone() }
    }

    pub fn has_sign(&self) -> bool {
        self.sign.is_some()
    }

    /// Whether it has no sign, no parentheses and no leading zero.
    pub fn is_bare(&self) -> bool {
        !self.has_sign() && self.parentheses.is_empty() && !self.digits.is_zero_at(0)
    }

    /// Whether these are the 3 to 6 bare digits of a service. Where there is a default area they are a local number
    /// instead, and in a few small countries without a trunk prefix they are a whole mobile number.
    pub fn is_short_code(&self) -> bool {
        (3..=6).contains(&self.digits.len())
            && self.is_bare()
            && (self.defaults.area.is_none() || self.hints.always_international || self.hints.no_home)
            && !(self.home.trunk_prefix.is_none() && self.home.mobile.has(self.digits.len()))
    }

    pub(super) fn begins_with_parenthesis(&self) -> bool {
        self.parentheses.contains(&0)
    }

    /// How many digits stand before the first separator or parenthesis.
    pub(in crate::phone) fn first_group_len(&self) -> usize {
        let end = self.digits.group_end(0);
        if self.parentheses.is_empty() { end } else { end.min(self.parentheses.start) }
    }

    pub(super) fn by_contest(&self) -> Evaluated {
        let (digits, area) = (self.digits, self.parentheses.clone());
        match (self.sign, area.is_empty()) {
            (Some(_), true) => contest::international(digits),
            (Some(_), false) => contest::international_with_parentheses(digits, area),
            (None, true) => contest::national_or_local(self.defaults, digits),
            (None, false) => contest::national_with_parentheses(self.defaults, digits, area),
        }
    }

    /// The number whose calling code, that of `plan`, follows the sign.
    pub(super) fn after_sign(&self, plan: &Plan) -> Evaluated {
        let after = plan.code.len();
        self.complete(plan, after, plan.prefix_len_after_code(self.digits.skip(after)), Origin::Country)
    }

    /// The valid number whose assigned calling code begins at digit `start`, if there is one, and its plan.
    pub(super) fn with_code_at(&self, start: usize) -> Option<(&'static Plan, Number)> {
        let plan = Plan::of_digits(self.digits.skip(start))?;
        Some((plan, self.international(plan, start).ok()?))
    }

    /// The number whose calling code, that of `plan`, begins at digit `start`. That place may be a guess, so no trunk
    /// prefix is looked for after the code unless it begins with `0`.
    pub(super) fn international(&self, plan: &Plan, start: usize) -> Evaluated {
        let after = start + plan.code.len();
        let national = self.digits.skip(after);
        let prefix_len = if national.is_zero_at(0) { plan.prefix_or_zero_len(national) } else { 0 };
        Ok(Number { exit_prefix_len: short(start), ..self.complete(plan, after, prefix_len, Origin::Country)? })
    }

    pub(in crate::phone) fn national(&self) -> Evaluated {
        self.complete(self.home, 0, self.home.prefix_or_zero_len(self.digits), Origin::Area)
    }

    /// The number of `plan` that has `prefix_len` digits of trunk prefix at `start`, and then its national digits.
    fn complete(&self, plan: &Plan, start: usize, prefix_len: usize, origin: Origin) -> Evaluated {
        let caveat = if prefix_len == 1 && self.digits.is_zero_at(start) { Some(Caveat::ZeroDropped) } else { None };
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

        if plan.code == ARGENTINA
            && (after_country || after_trunk)
            && let Some(mobile) = argentine_mobile(national)
        {
            return Ok(Number::new(plan.code.digits(), mobile, None, origin));
        }
        // Areas and local numbers can have any length here, so only parentheses fix their border.
        let area_len = if self.parentheses.contains(&start) { Some(self.parentheses.end - start) } else { None };
        Ok(Number { caveat, ..Number::new(plan.code.digits(), national, area_len, origin) })
    }

    /// Whether the two digits at `start` stand apart, and no other pair follows that could be the area.
    fn is_written_as_area(&self, start: usize) -> bool {
        let next = start + 2;
        let stand_apart = self.parentheses.end == next || self.digits.has_separator_before(next);
        let pair_follows = self.parentheses.contains(&next) || self.digits.group_end(next) == next + 2;
        let rest_is_one_group = self.digits.group_end(next) == self.digits.len() && self.parentheses.is_empty();
        stand_apart && !pair_follows && !rest_is_one_group
    }
}

/// The international form of an Argentine mobile number, which has 9 before the area in place of 15 after it.
fn argentine_mobile(national: Dialled<'_>) -> Option<Dialled<'_>> {
    if national.len() != 12 {
        return None;
    }
    let area_len = (2..=4).find(|&len| national.skip(len).take(2).value() == 15)?;
    Some(DigitString::new(9, 1).then(national.take(area_len)).then(national.skip(area_len + 2)))
}

/// Supplies the 9 that a mobile number with ten national digits was written without. It goes before all ten in
/// Argentina, and before the last eight in Brazil. No digit of the tail is looked at.
#[inline]
pub(super) fn supply_mobile_nine(number: Number) -> Number {
    const TEN_DIGITS: u64 = 10_u64.pow(10);
    const EIGHT_DIGITS: u64 = 10_u64.pow(8);
    let form = u64::from(number.complete);
    let tail = match u16::try_from(form / TEN_DIGITS).map(Prefix) {
        Ok(ARGENTINA) => TEN_DIGITS,
        Ok(BRAZIL) if form % EIGHT_DIGITS >= 60_000_000 => EIGHT_DIGITS,
        _ => return number,
    };
    Number { complete: CompleteForm((form / tail * 10 + 9) * tail + form % tail), area_len: None, ..number }
}
