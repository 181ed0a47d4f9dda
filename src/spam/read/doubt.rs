//! What is held back while a slip may yet turn out to be the cause of it all.

use super::window::Window;
use crate::diagnostic::{Code, Diagnostic, Findings};
use crate::spam::ast::Group;
use crate::spam::validate::{Fault, slips};

/// A group's likely slip, and the findings after its first word out of line.
pub(super) struct Doubt {
    slip: Option<Diagnostic>,
    echoes: Findings,
}

/// Puts the `faults` of `group` in the order in which a reader meets them, and takes off and
/// returns those after its first word out of line.
pub(super) fn take_echoes<'a>(faults: &mut Vec<Fault<'a>>, group: &Group<'a>, window: &Window<'_>) -> Vec<Fault<'a>> {
    // Words that were made up to complete a record have no place, and no faults.
    faults.retain(|fault| window.offset(fault.seen_at).is_some());
    faults.sort_by_key(|fault| window.offset(fault.seen_at));
    if faults.is_empty() {
        return Vec::new();
    }
    let slip = slips::first(group).map(|slip| window.offset(slip.word.end()));
    faults.split_off(faults.partition_point(|fault| slip.is_none_or(|slip| window.offset(fault.seen_at) <= slip)))
}

impl Doubt {
    /// `is_last` says that nothing follows the group: a slip at its last word has then shifted nothing.
    pub fn new(group: &Group<'_>, echoes: &[Fault<'_>], is_last: bool, window: &Window<'_>) -> Self {
        let last = is_last.then(|| group.last_written().text.as_ptr());
        let slip = slips::likely(group).filter(|slip| Some(slip.word.text.as_ptr()) != last);
        let mut doubt =
            Self { slip: slip.map(|slip| window.explain(&slips::fault(slip))), echoes: Findings::default() };
        window.add(echoes, &mut doubt.echoes);
        doubt
    }

    /// Nothing came of the slip, so all findings stand.
    pub fn dispel(self, findings: &mut Findings) {
        findings.merge(self.echoes);
    }

    /// Reading stopped with `fault`. Gives the slip if it explains that, and otherwise the fault.
    pub fn blame(self, fault: Diagnostic, findings: &mut Findings) -> Diagnostic {
        let is_shift = matches!(
            fault.code(),
            Code::ExpectedNumber | Code::ExpectedCount | Code::CutShort | Code::MissingName | Code::TextAfterEnd
        );
        if let Some(slip) = self.slip.filter(|_| is_shift) {
            return slip.with_related(fault.spot().clone(), format!("and so: {}", fault.message()));
        }
        findings.merge(self.echoes);
        fault
    }
}
