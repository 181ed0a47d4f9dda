//! The assigned calling codes, read from `calling-codes.tsv` on first use.

use std::sync::LazyLock;

use super::digits::Digits;

/// What the table knows of one country's numbers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plan {
    pub code: Digits,
    /// What is dialled before a national number; empty if nothing is.
    pub trunk_prefix: Digits,
    /// Bit `n` is set if national numbers can have `n` digits.
    lengths: u32,
    /// Whether a leading `0` is part of the number, as in Italy.
    pub keeps_leading_zero: bool,
}

/// The plans by the first three digits of an international number. No code is a prefix of another.
static PLANS: LazyLock<Vec<Option<Plan>>> = LazyLock::new(|| {
    let mut plans = vec![None; 1000];
    for plan in include_str!("calling-codes.tsv").lines().filter_map(Plan::from_row) {
        let share = 10_usize.pow(3 - plan.code.len());
        plans[index(plan.code) * share..][..share].fill(Some(plan));
    }
    plans
});

#[inline(always)]
fn index(digits: Digits) -> usize {
    usize::try_from(digits.take(3).value()).unwrap_or(0)
}

impl Plan {
    /// The plan of the code that `digits` begin with.
    #[inline(always)]
    pub fn of_number(digits: Digits) -> Option<&'static Self> {
        let plan = PLANS.get(index(digits.take(3).join(Digits::literal(b"000"))))?.as_ref();
        plan.filter(|plan| plan.code.len() <= digits.len())
    }

    /// The plan of exactly this code; an unassigned code has one without facts.
    pub fn of_code(code: Digits) -> Self {
        let plan = Self::of_number(code).filter(|plan| plan.code == code);
        plan.copied().unwrap_or(Self { code, ..Self::default() })
    }

    pub fn has_length(&self, national: Digits) -> bool {
        self.lengths.unbounded_shr(national.len()) & 1 == 1
    }

    /// A row of the table; the credit and the header give none.
    fn from_row(row: &str) -> Option<Self> {
        let [code, _region, trunk_prefix, lengths, keeps] = row.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let lengths = lengths.split(',').map(|length| Some(1 << length.parse::<u32>().ok()?));
        Some(Self {
            lengths: lengths.sum::<Option<u32>>()?,
            code: Digits::literal(code.as_bytes()),
            trunk_prefix: Digits::literal(trunk_prefix.as_bytes()),
            keeps_leading_zero: keeps == "yes",
        })
    }
}
