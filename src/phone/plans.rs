//! The numbering plan of each assigned calling code, read from `numbering-plans.tsv` on first use.
//!
//! `docs/scripts/update_plans.py` writes that table.

use std::sync::LazyLock;

use super::prefix::Prefix;

/// What the table knows of one calling code's numbers.
#[derive(Debug)]
pub(super) struct Plan {
    pub code: Prefix,
    /// The regions that share the code, the main one first; none for a worldwide service.
    pub regions: Vec<&'static str>,
    /// What is dialled before a national number; empty if nothing is.
    pub trunk_prefix: &'static str,
    /// Of national numbers of every kind.
    pub lengths: Lengths,
    pub mobile: Lengths,
    pub fixed: Lengths,
    /// What is dialled in place of `+`.
    pub exit_prefixes: Vec<&'static str>,
    /// Whether a leading `0` is part of the number, as in Italy.
    pub keeps_leading_zero: bool,
}

/// How many digits a national number can have.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lengths(u32);

impl Lengths {
    pub fn has(self, length: usize) -> bool {
        length < 32 && self.0 >> length & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..32).filter(move |&length| self.has(length))
    }

    fn from_list(list: &'static str) -> Option<Self> {
        items(list).try_fold(0, |set, length| Some(set | 1_u32.checked_shl(length.parse().ok()?)?)).map(Self)
    }
}

/// A plan for every code, at the index of that code. Those that are not assigned have no facts.
static PLANS: LazyLock<Vec<Plan>> = LazyLock::new(|| {
    let mut plans: Vec<_> = (0..1000).map(|code| Plan::unassigned(Prefix(code))).collect();
    for plan in include_str!("numbering-plans.tsv").lines().filter_map(Plan::from_row) {
        let index = usize::from(plan.code.0);
        plans[index] = plan;
    }
    plans
});

/// The plan of the assigned code that each number of up to three digits begins with.
static BY_START: LazyLock<Vec<Option<&Plan>>> = LazyLock::new(|| {
    let plan = |start: usize| {
        [start / 100, start / 10, start].into_iter().map(|code| &PLANS[code]).find(|plan| plan.lengths.0 != 0)
    };
    (0..PLANS.len()).map(plan).collect()
});

impl Plan {
    pub fn of_code(code: Prefix) -> &'static Self {
        &PLANS[usize::from(code.0)]
    }

    /// The plan of the assigned code that these ASCII digits begin with.
    pub fn of_digits(digits: &[u8]) -> Option<&'static Self> {
        let start = digits.iter().take(3).fold(0, |start, digit| start * 10 + u16::from(digit - b'0'));
        Self::of_start(start).filter(|_| !digits.starts_with(b"0"))
    }

    /// The plan of the assigned code that the up to three digits of `start` begin with. No code is
    /// a prefix of another.
    pub fn of_start(start: u16) -> Option<&'static Self> {
        *BY_START.get(usize::from(start))?
    }

    /// The plan of a region such as `GB`, in any letter case, and the region as the table spells it.
    pub fn of_region(name: &str) -> Option<(&'static Self, &'static str)> {
        let mut regions = PLANS.iter().flat_map(|plan| plan.regions.iter().map(move |&region| (plan, region)));
        regions.find(|(_, region)| region.eq_ignore_ascii_case(name))
    }

    /// Whether a mobile or a fixed number can have this many digits.
    pub fn has_subscribers_of(&self, length: usize) -> bool {
        self.mobile.has(length) || self.fixed.has(length)
    }

    fn unassigned(code: Prefix) -> Self {
        let none = Lengths::default();
        Self {
            code,
            regions: Vec::new(),
            trunk_prefix: "",
            lengths: none,
            mobile: none,
            fixed: none,
            exit_prefixes: Vec::new(),
            keeps_leading_zero: false,
        }
    }

    /// A row of the table; the credit and the header give none.
    fn from_row(row: &'static str) -> Option<Self> {
        let cells: Vec<_> = row.split('\t').collect();
        let [code, regions, trunk_prefix, lengths, mobile, fixed, exit_prefixes, keeps_zero] = cells[..] else {
            return None;
        };
        Some(Self {
            code: code.parse().ok()?,
            regions: items(regions).collect(),
            trunk_prefix,
            lengths: Lengths::from_list(lengths)?,
            mobile: Lengths::from_list(mobile)?,
            fixed: Lengths::from_list(fixed)?,
            exit_prefixes: items(exit_prefixes).collect(),
            keeps_leading_zero: keeps_zero == "yes",
        })
    }
}

fn items(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.split_terminator(',')
}
