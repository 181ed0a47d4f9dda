//! The number that some digits reach if they are dialled from abroad, or at home.

use std::iter;

use super::national::{self, Dialled};
use super::number::{CompleteForm, Number, Origin};
use super::plans::Plan;
use super::shape::{BrokenRule, Shape, digit, ensure};
use crate::diagnostic::Code;

const SHORTEST_NATIONAL: usize = 4;
const LONGEST_COMPLETE: usize = 15;

/// Digits, and where they were written.
pub(super) struct Dial<'a> {
    pub shape: &'a Shape,
    pub home: &'a Plan,
}

impl Dial<'_> {
    /// The number whose assigned calling code begins at digit `start`, if there is one.
    pub fn abroad(&self, start: usize) -> Option<(&'static Plan, Number)> {
        let plan = Plan::of_digits(&self.shape.digits()[start..])?;
        Some((plan, self.international(plan, start).ok()?))
    }

    /// The number whose calling code, that of `plan`, begins at digit `start`.
    pub fn international(&self, plan: &Plan, start: usize) -> Result<Number, BrokenRule> {
        let after = start + plan.code.len();
        // Only a zero is dropped here: in `+7 800 …` the 8 is part of the number.
        let trunk = if self.shape.is_zero_at(after) { self.trunk_length(plan, after) } else { 0 };
        Ok(Number { exit_prefix: start, ..self.complete(plan, after, trunk, Origin::Country)? })
    }

    pub fn national(&self) -> Result<Number, BrokenRule> {
        self.complete(self.home, 0, self.trunk_length(self.home, 0), Origin::Area)
    }

    /// How many of the digits from `start` on are dialled only inside the country.
    pub fn trunk_length(&self, plan: &Plan, start: usize) -> usize {
        let digits = &self.shape.digits()[start..];
        // Even where numbers can begin with 0, one 0 too many is a trunk zero, written out of habit.
        let is_trunk =
            || !plan.keeps_leading_zero || (!plan.lengths.has(digits.len()) && plan.lengths.has(digits.len() - 1));
        own_trunk_prefix(plan, digits).unwrap_or_else(|| usize::from(digits.starts_with(b"0") && is_trunk()))
    }

    /// The number that has `trunk` digits of prefix at `start`, and then its national ones.
    fn complete(&self, plan: &Plan, start: usize, trunk: usize, origin: Origin) -> Result<Number, BrokenRule> {
        let (shape, end) = (self.shape, self.shape.len());
        let dialled = Dialled { after_country: origin == Origin::Country, after_trunk_prefix: trunk > 0 };
        let start = start + trunk + national::routing_digits(plan.code, &shape.digits()[start + trunk..], dialled);
        let digits = &shape.digits()[start..];
        ensure(start < end, Code::MissingArea, 0..end)?;
        ensure(plan.keeps_leading_zero || !shape.is_zero_at(start), Code::AreaZero, digit(start))?;
        ensure(digits.len() >= SHORTEST_NATIONAL, Code::NationalTooShort, start..end)?;
        ensure(plan.code.len() + digits.len() <= LONGEST_COMPLETE, Code::NumberTooLong, 0..end)?;

        let country = CompleteForm::starting(plan.code);
        let (form, area) = if let Some(pieces) = national::international_form(plan.code, digits, dialled) {
            (pieces.into_iter().fold(country, CompleteForm::then), None)
        } else {
            // Areas and local numbers can have any length here, so only parentheses fix their border.
            let area = shape.parentheses.as_ref().filter(|inner| inner.contains(&start));
            (country.then(digits), area.map(|inner| inner.end - start))
        };
        Ok(Number::new(form, plan.code.len(), area, origin))
    }
}

/// The length of the plan's own trunk prefix and a zero after it, if a national length remains.
pub(super) fn own_trunk_prefix(plan: &Plan, digits: &[u8]) -> Option<usize> {
    let prefixes = iter::once(plan.trunk_prefix).chain(national::old_trunk_prefix(plan.code));
    prefixes.filter(|prefix| !prefix.is_empty()).find_map(|prefix| {
        let rest = digits.strip_prefix(prefix.as_bytes())?;
        let national = rest.strip_prefix(b"0").unwrap_or(rest);
        plan.lengths.has(national.len()).then_some(digits.len() - national.len())
    })
}
