//! Dates that stand where numbers should.

use crate::diagnostic::{Code, Diagnostic, Severity, Spot};
use crate::time::{Likeness, likeness};

/// The error for a cell that a workbook holds as a date or a time.
pub(super) fn in_cell(spot: Spot) -> Diagnostic {
    Diagnostic::new(Code::OtherFormat, spot)
        .with_message("this cell holds a date or a time, not a phone number")
        .with_label("a date or a time")
        .with_note("a spreadsheet can turn what is typed into a date")
        .with_help("format the column as text, and enter the number again")
}

/// The warning for a valid number that is also a date with its year in full. Only a warning, since
/// eight digits can be grouped so.
pub(super) fn lookalike(written: &[u8], locate: impl FnOnce(&[u8]) -> Spot) -> Option<Diagnostic> {
    let groups = || written.split(|byte| b"/.-".contains(byte)).map(<[u8]>::len);
    let is_date = written.len() <= "2026-05-12".len()
        && groups().count() == 3
        && groups().any(|length| length == 4)
        && likeness(written) == Likeness::Date;
    is_date.then(|| {
        Diagnostic::new(Code::OtherFormat, locate(written))
            .with_message("this is read as a phone number, but looks like a date")
            .with_label("a date?")
            .with_note("the loose reading allows dots, slashes and dashes between any digits")
            .with_severity(Severity::Warning)
    })
}
