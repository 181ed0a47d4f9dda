//! The assigned calling codes, read from `calling-codes.tsv` on first use.

use std::sync::LazyLock;

use super::prefix::Prefix;

/// What the table knows of one country's numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub code: Prefix,
    /// What is dialled before a national number; empty if nothing is.
    pub trunk_prefix: &'static str,
    /// Bit `n` is set if national numbers can have `n` digits.
    lengths: u32,
    /// Whether a leading `0` is part of the number, as in Italy.
    pub keeps_leading_zero: bool,
}

/// The plans, each at the index of its code.
static PLANS: LazyLock<Vec<Option<Plan>>> = LazyLock::new(|| {
    let mut plans = vec![None; 1000];
    for plan in include_str!("calling-codes.tsv").lines().filter_map(Plan::from_row) {
        plans[usize::from(plan.code.0)] = Some(plan);
    }
    plans
});

impl Plan {
    /// The plan of the code that `digits` begin with. No code is a prefix of another.
    pub fn of_number(digits: &[u8]) -> Option<&'static Self> {
        let mut code = 0;
        digits.iter().take(3).find_map(|digit| {
            code = code * 10 + usize::from(digit - b'0');
            PLANS[code].as_ref().filter(|_| digits[0] != b'0')
        })
    }

    /// The plan of exactly this code; an unassigned code has one without facts.
    pub fn of_code(code: Prefix) -> Self {
        PLANS[usize::from(code.0)].unwrap_or(Self { code, trunk_prefix: "", lengths: 0, keeps_leading_zero: false })
    }

    pub fn has_length(&self, national: usize) -> bool {
        self.lengths >> national & 1 == 1
    }

    /// A row of the table; the credit and the header give none.
    fn from_row(row: &'static str) -> Option<Self> {
        let [code, _region, trunk_prefix, lengths, keeps] = row.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let lengths = lengths.split(',').map(|length| Some(1 << length.parse::<u32>().ok()?));
        Some(Self {
            lengths: lengths.sum::<Option<u32>>()?,
            code: code.parse().ok()?,
            trunk_prefix,
            keeps_leading_zero: keeps == "yes",
        })
    }
}
