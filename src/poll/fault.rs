//! The particulars of what can be wrong with a contest file or log.

use super::Options;
use super::ast::Line;
use crate::diagnostic::{Code, Diagnostic, Findings, Severity, Spot, counted};

/// An error, or with `--skip-invalid` a warning that the message was set aside.
pub(super) fn invalid_sender(options: &Options, findings: &mut Findings, explain: impl FnOnce() -> Diagnostic) {
    if options.skip_invalid {
        findings.add(Severity::Warning, || explain().noting("this message is set aside as `invalid-sender`"));
    } else {
        findings.error(explain);
    }
}

pub(super) fn expected_count(spot: Spot, line: &Line<'_>, kind_is_certain: bool) -> Diagnostic {
    let help = matches!(line, Line::Message(_)) && !kind_is_certain;
    Diagnostic::new(Code::ExpectedCount, spot)
        .helping(help.then(|| "messages without a count are a log: pass --input log".to_owned()))
}

pub(super) fn count_mismatch(
    count: u64,
    spot: Spot,
    found: u64,
    surplus: Option<Spot>,
    next: Spot,
    at_end: bool,
) -> Diagnostic {
    let message = format!("the count is {count}, but the poll has {}", counted(found, "message"));
    let (other, label) = match surplus {
        Some(surplus) => (surplus, format!("this is message {}", count + 1)),
        None if at_end => (next, "the input ends here".to_owned()),
        None => (next, "the poll ends at this count".to_owned()),
    };
    Diagnostic::new(Code::CountMismatch, spot).saying(message).relating(other, label)
}
