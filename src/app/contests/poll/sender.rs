//! A random sender, and a random way to write their number.

use std::ops::RangeInclusive;

use crate::app::contests::random::Random;
use crate::phone::ast::{Area, Country, Number, Parts, Separator};
use crate::phone::evaluate::contest::splits_after_plus;

/// The lengths of the country, the area and the local number.
const LENGTHS: [RangeInclusive<usize>; 3] = [1..=3, 1..=3, 3..=8];
const DEFAULT_COUNTRY: &str = "98";
const DEFAULT_AREA: &str = "21";

/// The digits of the country, the area and the local number.
#[derive(Clone)]
pub(in crate::app::contests) struct Sender([String; 3]);

impl Sender {
    pub fn new(random: &mut Random) -> Self {
        let country = if random.one_in(4) { part(random, 0) } else { DEFAULT_COUNTRY.into() };
        let area = if random.one_in(2) { part(random, 1) } else { DEFAULT_AREA.into() };
        Self([country, area, part(random, 2)])
    }

    /// A sender who has two of the three parts in common with this one.
    pub fn lookalike(mut self, random: &mut Random) -> Self {
        let index = random.within(0..=2);
        self.0[index] = part(random, index);
        self
    }

    /// Any legal spelling that has only one complete form.
    pub fn spell(&self, random: &mut Random) -> String {
        loop {
            let moved = if random.one_in(3) { self.with_other_borders(random) } else { None };
            if let Some(spelling) = moved.as_ref().unwrap_or(self).try_to_spell(random) {
                return spelling;
            }
        }
    }

    /// The same digits cut at random places, if those give legal parts.
    fn with_other_borders(&self, random: &mut Random) -> Option<Self> {
        let digits = self.0.concat();
        let (country, rest) = digits.split_at_checked(random.pick(&[self.0[0].len(), 1, 2, 3]))?;
        let (area, local) = rest.split_at_checked(random.within(1..=3))?;
        let is_legal = !area.starts_with('0') && !local.starts_with('0') && LENGTHS[2].contains(&local.len());
        is_legal.then(|| Self([country, area, local].map(String::from)))
    }

    /// Builds a tree and prints it, unless its country could end at another place and so give another number.
    fn try_to_spell(&self, random: &mut Random) -> Option<String> {
        let [country, area, local] = &self.0;
        let has_country = country != DEFAULT_COUNTRY || random.one_in(3);
        let has_area = has_country || area != DEFAULT_AREA || random.one_in(2);
        let mut local = local.clone();
        for at in (1..local.len()).rev().filter(|_| random.one_in(8)) {
            local.insert(at, '-');
        }

        let joined;
        let parts = if has_area && random.one_in(2) {
            let country = Country { digits: country.as_str().try_into().ok()?, separator: Separator::default() };
            let (opening, closing) = ("(".try_into().ok()?, ")".try_into().ok()?);
            let area = Area { opening, digits: area.as_str().try_into().ok()?, closing };
            Parts::Divided { country: has_country.then_some(country), area, local: local.as_str().try_into().ok()? }
        } else {
            let [dash, after_country] = [random.pick(&["", "-"]), random.pick(&["", "-", "0", "-0"])];
            joined = match (has_country, has_area) {
                (true, _) => [country, after_country, area, dash, &local].concat(),
                (false, true) => ["0", area, dash, &local].concat(),
                (false, false) => local,
            };
            Parts::Joined(joined.as_str().try_into().ok()?)
        };
        if !has_country {
            return Some(Number::Unsigned(parts).to_string());
        }
        if let Parts::Joined(digits) = parts {
            let mut splits = splits_after_plus(digits.string.watched_by(None));
            let first = splits.next()?;
            if splits.any(|other| other != first) {
                return None;
            }
        }
        Some(Number::Signed { sign: "+".try_into().ok()?, parts }.to_string())
    }
}

/// Digits for the part with this index. Zeros are frequent, because a solution may take them for trunk zeros.
fn part(random: &mut Random, index: usize) -> String {
    let length = random.within(LENGTHS[index].clone());
    random.text("123456789", 1) + &random.text("00123456789", length - 1)
}
