//! Calling codes, the countries that they stand for, and the numbering plan of each.
//!
//! The plans are read from `numbering-plans.tsv` on first use. `docs/scripts/update_plans.py` writes that table.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::digits::{Dialled, DigitString};

/// What the table knows of one calling code's numbers.
#[derive(Debug)]
pub(crate) struct Plan {
    pub code: Prefix,
    /// The regions that share the code, the main one first; none for a worldwide service.
    pub regions: Vec<&'static str>,
    /// What is dialled before a national number.
    pub trunk_prefix: Option<DigitString>,
    /// The lengths of national numbers of every kind, services included.
    pub lengths: Lengths,
    pub mobile: Lengths,
    pub fixed: Lengths,
    /// The lengths of fixed numbers that are dialled without their area.
    pub local: Lengths,
    /// What is dialled in place of `+`.
    pub exit_prefixes: Vec<DigitString>,
    /// What may be dialled in place of the trunk prefix: a former one, or one that picks a carrier.
    other_prefixes: Vec<DigitString>,
    /// The first digits and the lengths of the numbers that are valid only with a `0` before them.
    lost_zero: Vec<(DigitString, Lengths)>,
    /// Whether a leading `0` is part of the number, as in Italy.
    pub keeps_leading_zero: bool,
}

/// A set of numbers of digits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lengths(u32);

impl Lengths {
    pub fn has(self, length: usize) -> bool {
        length < 32 && self.0 >> length & 1 == 1
    }

    fn parse(list: &str, separator: char) -> Option<Self> {
        let add = |set, length: &str| Some(set | 1_u32.checked_shl(length.parse().ok()?)?);
        list.split_terminator(separator).try_fold(0, add).map(Self)
    }
}

/// A plan for every code, at the index of that code. The plan of a code that is not assigned is empty.
static PLANS: LazyLock<Vec<Plan>> = LazyLock::new(|| {
    let mut plans: Vec<_> = (0..1000).map(|code| Plan::unassigned(Prefix(code))).collect();
    for plan in include_str!("numbering-plans.tsv").lines().filter_map(Plan::from_row) {
        let index = usize::from(plan.code.0);
        plans[index] = plan;
    }
    plans
});

impl Plan {
    pub fn of_code(code: Prefix) -> &'static Self {
        &PLANS[usize::from(code.0)]
    }

    /// The plan of the assigned code that `digits` begin with.
    pub fn of_digits(digits: Dialled<'_>) -> Option<&'static Self> {
        if digits.is_zero_at(0) { None } else { Self::of_first_digits(digits.take(3).value()) }
    }

    /// The plan of the assigned code that a number of up to three digits begins with. No code is a prefix of another.
    #[inline]
    pub fn of_first_digits(first: u64) -> Option<&'static Self> {
        let (plans, first) = (&*PLANS, usize::try_from(first).ok()?);
        let assigned = |code: usize| plans.get(code).filter(|plan| plan.is_assigned());
        assigned(first / 100).or_else(|| assigned(first / 10)).or_else(|| assigned(first))
    }

    fn is_assigned(&self) -> bool {
        self.lengths.0 != 0
    }

    /// Whether a mobile or a fixed number can have this many digits.
    pub fn has_subscribers_of(&self, length: usize) -> bool {
        self.mobile.has(length) || self.fixed.has(length)
    }

    /// Whether its trunk prefix is `0`, as the contest's rules assume of every country.
    pub fn has_trunk_zero(&self) -> bool {
        self.trunk_prefix == Some(DigitString::ZERO)
    }

    /// Whether `digits` are what a spreadsheet leaves of a national spelling by dropping its first `0`, and no number
    /// as they stand. Where the `0` is just the trunk prefix its loss does no harm, and the table has no such entry.
    pub fn has_lost_zero(&self, digits: Dialled<'_>) -> bool {
        self.lost_zero.iter().any(|&(start, lengths)| lengths.has(digits.len()) && digits.starts_with(start))
    }

    /// The length of the plan's own prefix that `digits` begin with, and of a `0` after it. A prefix counts only if a
    /// national length remains, or for a rarer one, a mobile length.
    pub fn prefix_len(&self, digits: Dialled<'_>) -> Option<usize> {
        for &prefix in &self.other_prefixes {
            match len_with_zero(prefix, digits) {
                Some(len) if self.mobile.has(digits.len() - len) && digits.is_zero_at(len) => break,
                Some(len) if self.mobile.has(digits.len() - len) => return Some(len),
                _ => {}
            }
        }
        len_with_zero(self.trunk_prefix?, digits).filter(|len| self.lengths.has(digits.len() - len))
    }

    /// How many of the first `digits` are dialled only inside the country: the plan's own prefix, or else a `0`.
    pub fn prefix_or_zero_len(&self, digits: Dialled<'_>) -> usize {
        if let Some(len) = self.prefix_len(digits) {
            return len;
        }
        if !digits.is_zero_at(0) {
            return 0;
        }
        // Even where numbers can begin with 0, one 0 too many is a trunk zero that was written out of habit.
        let is_extra = !self.lengths.has(digits.len()) && self.lengths.has(digits.len() - 1);
        usize::from(!self.keeps_leading_zero || is_extra)
    }

    /// The same for digits that follow the calling code, where a prefix does not belong.
    pub fn prefix_len_after_code(&self, digits: Dialled<'_>) -> usize {
        if digits.is_zero_at(0) {
            return self.prefix_or_zero_len(digits);
        }
        if self.has_subscribers_of(digits.len()) {
            return 0;
        }
        let Some(len) = self.prefix_len(digits) else { return 0 };
        let leaves_subscriber = !digits.is_zero_at(len) && self.has_subscribers_of(digits.len() - len);
        // Service numbers can begin as the trunk prefix does, like Belarus's 810. Only a 0 after it rules them out.
        let could_be_service = self.lengths.has(digits.len()) && !digits.is_zero_at(len - 1);
        if leaves_subscriber && !could_be_service { len } else { 0 }
    }

    fn unassigned(code: Prefix) -> Self {
        Self {
            code,
            regions: Vec::new(),
            trunk_prefix: None,
            lengths: Lengths::default(),
            mobile: Lengths::default(),
            fixed: Lengths::default(),
            local: Lengths::default(),
            exit_prefixes: Vec::new(),
            other_prefixes: Vec::new(),
            lost_zero: Vec::new(),
            keeps_leading_zero: false,
        }
    }

    /// The plan in a row of the table. The credit and the header give none.
    fn from_row(row: &'static str) -> Option<Self> {
        let cells: Vec<_> = row.split('\t').collect();
        let [code, regions, trunk, lengths, mobile, fixed, exits, local, others, lost_zero, keeps_zero] = cells[..]
        else {
            return None;
        };
        let prefixes = |list: &'static str| list.split_terminator(',').map(DigitString::from_ascii);
        let start_and_lengths = |entry: &str| {
            let (start, lengths) = entry.split_once(':')?;
            Some((DigitString::from_ascii(start), Lengths::parse(lengths, '/')?))
        };
        Some(Self {
            code: code.parse().ok()?,
            regions: regions.split_terminator(',').collect(),
            trunk_prefix: prefixes(trunk).next(),
            lengths: Lengths::parse(lengths, ',')?,
            mobile: Lengths::parse(mobile, ',')?,
            fixed: Lengths::parse(fixed, ',')?,
            local: Lengths::parse(local, ',')?,
            exit_prefixes: prefixes(exits).collect(),
            other_prefixes: prefixes(others).collect(),
            lost_zero: lost_zero.split_terminator(',').map(start_and_lengths).collect::<Option<_>>()?,
            keeps_leading_zero: keeps_zero == "yes",
        })
    }
}

/// The length of `prefix` and of a `0` after it, if `digits` begin with that prefix.
fn len_with_zero(prefix: DigitString, digits: Dialled<'_>) -> Option<usize> {
    let rest = digits.strip_prefix(prefix)?;
    Some(prefix.len() + usize::from(rest.is_zero_at(0)))
}

/// A country or area code: 1 to 3 digits, the first not `0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Prefix(pub(super) u16);

impl Prefix {
    pub(crate) fn len(self) -> usize {
        1 + usize::from(self.0 >= 10) + usize::from(self.0 >= 100)
    }

    pub(super) fn digits(self) -> DigitString {
        let code = u64::from(self.0);
        DigitString::new((code / 100) << 8 | (code / 10 % 10) << 4 | (code % 10), self.len())
    }
}

impl FromStr for Prefix {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        match (text.as_bytes(), text.parse()) {
            ([b'1'..=b'9', ..], Ok(code @ ..1000)) => Ok(Self(code)),
            _ => Err(InvalidValue("a country or area code is 1 to 3 digits, with no `+` or `0` before them")),
        }
    }
}

impl From<Prefix> for u16 {
    fn from(prefix: Prefix) -> Self {
        prefix.0
    }
}

impl fmt::Display for Prefix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A country, named by its calling code (`44`, `+44`) or by its ISO 3166 region in any letter case (`GB`).
///
/// ```
/// use tallygram::phone::{Country, Parser};
///
/// let britain: Country = "gb".parse()?;
/// let number = Parser::default().with_country(britain.code()).parse("020 7946 0123")?;
/// assert_eq!(number.complete().to_string(), "442079460123");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Country {
    code: Prefix,
    region: Option<&'static str>,
}

impl Country {
    /// Its calling code. Regions that share one are read alike.
    #[must_use]
    pub fn code(self) -> Prefix {
        self.code
    }
}

impl FromStr for Country {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        if let Ok(code) = text.strip_prefix('+').unwrap_or(text).parse() {
            return Ok(Self { code, region: None });
        }
        // ISO 3166 reserves `UK` for the country that it calls `GB`.
        let name = if text.eq_ignore_ascii_case("UK") { "GB" } else { text };
        for plan in PLANS.iter() {
            if let Some(region) = plan.regions.iter().find(|region| region.eq_ignore_ascii_case(name)) {
                return Ok(Self { code: plan.code, region: Some(region) });
            }
        }
        Err(InvalidValue("a country is a calling code such as 44 or +44, or a region such as GB"))
    }
}

/// As it was named: `44` or `GB`.
impl fmt::Display for Country {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.region {
            Some(region) => f.pad(region),
            None => self.code.fmt(f),
        }
    }
}

/// A text is not the country, prefix or complete form that it was parsed as. It displays as what was expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InvalidValue(pub(crate) &'static str);

impl fmt::Display for InvalidValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for InvalidValue {}
