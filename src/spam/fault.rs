//! The particulars of what can be wrong with people and messages, in any format.

use super::ast::MOST_PEOPLE;
use crate::diagnostic::{Code, Diagnostic, Findings, Spot, counted, quote};

/// `word` as text. What decoding has already replaced is refused too: two names could become one.
#[inline(always)]
pub(super) fn text<'a>(word: &'a [u8], spot: impl FnOnce() -> Spot, findings: &mut Findings) -> &'a str {
    match str::from_utf8(word) {
        Ok(text) if text.is_ascii() || !text.contains(char::REPLACEMENT_CHARACTER) => text,
        _ => {
            findings.error(|| {
                Diagnostic::new(Code::NotUtf8, spot())
                    .advising("name the file's encoding, such as --encoding windows-1256")
            });
            ""
        }
    }
}

/// A message's thresholds, checked. `spot` gives the place of the first (0) or the second (1).
#[inline(always)]
pub(super) fn thresholds(numbers: [i128; 2], spot: impl Fn(usize) -> Spot, findings: &mut Findings) -> [i64; 2] {
    match numbers.map(i64::try_from) {
        [Ok(first), Ok(second)] if first <= second => return [first, second],
        [Ok(first), Ok(second)] => findings.error(|| {
            Diagnostic::new(Code::ThresholdOrder, spot(0)).labelled(format!("{first} is greater than {second}"))
        }),
        [first, _] => findings.error(|| Diagnostic::new(Code::ThresholdTooLarge, spot(usize::from(first.is_ok())))),
    }
    [0, 0]
}

pub(super) fn too_many_people(count: Spot) -> Diagnostic {
    Diagnostic::new(Code::CountTooLarge, count).noting(format!("a group can have at most {MOST_PEOPLE} people"))
}

pub(super) fn dropped_edges(first: Spot, repeats: u64, loops: u64) -> Diagnostic {
    Diagnostic::new(Code::DroppedEdges, first).saying(format!(
        "dropped {} and {}",
        counted(repeats, "repeated edge"),
        counted(loops, "self-loop")
    ))
}

pub(crate) fn unknown_person(label: &str, nearest: Option<&str>, spot: Spot) -> Diagnostic {
    Diagnostic::new(Code::UnknownPerson, spot)
        .saying(format!("nobody is called {}", quote(label)))
        .helping(nearest.map(|nearest| format!("the nearest label is {}", quote(nearest))))
}
