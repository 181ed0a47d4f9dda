//! A fault of an AST as a diagnostic with a place, in any format.

use super::graph::MOST_PEOPLE;
use super::validate::fault::{Detail, Fault};
use crate::diagnostic::{Code, Diagnostic, Spot};

pub(super) fn diagnostic(fault: &Fault<'_>, spot: Spot) -> Diagnostic {
    let plain = Diagnostic::new(fault.code(), spot);
    match fault.detail {
        Detail::None if fault.code() == Code::NotUtf8 => not_utf8(plain.spot().clone()),
        Detail::None => plain,
        Detail::Message(_) | Detail::NoSuchPerson { .. } => plain.with_message(fault.to_string()),
        Detail::Labelled(message, label) => plain.with_message(message).with_label(label),
        Detail::Advised(message, help) => plain.with_message(message).with_help(help),
        Detail::Thresholds(first, second) => plain.with_label(format!("{first} is greater than {second}")),
    }
}

pub(super) fn not_utf8(spot: Spot) -> Diagnostic {
    Diagnostic::new(Code::NotUtf8, spot).with_help("name the file's encoding, such as --encoding windows-1256")
}

pub(super) fn too_many_people(spot: Spot) -> Diagnostic {
    Diagnostic::new(Code::CountTooLarge, spot).with_note(format!("a group can have at most {MOST_PEOPLE} people"))
}
