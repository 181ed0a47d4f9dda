//! What many numbers show together.

use super::checked::Checked;
use super::explain::AmbiguousCountries;
use crate::app::findings::Findings;

#[derive(Debug, Default)]
pub(super) struct Summary {
    pub numbers: u64,
    pub invalid: u64,
    ambiguous: AmbiguousCountries,
}

impl Summary {
    #[inline]
    pub fn add(&mut self, checked: &Checked<'_>) {
        self.numbers += 1;
        self.invalid += u64::from(checked.verdict.is_err());
        self.ambiguous.check(&checked.phones, checked.written, checked.locate);
    }

    /// Adds the summary of a later piece of the input.
    pub fn merge(&mut self, later: Self) {
        self.numbers += later.numbers;
        self.invalid += later.invalid;
        self.ambiguous.merge(later.ambiguous);
    }

    /// Gives `findings` the one warning that there can be, which is for those who set contest problems.
    pub fn report(self, findings: &mut Findings) {
        if let Some(warning) = self.ambiguous.warning() {
            findings.warn_once(warning);
        }
    }
}
