//! What `stress` says about a failure.

use std::time::Duration;

use super::solution::{Failure, Ran, words};
use crate::diagnostic::{escape, pluralize, quote};

const SHOWN_LINES: usize = 60;
const SHOWN_BYTES_OF_LINE: usize = 200;

/// The end of a sentence that begins with "the solution".
pub(super) fn what_it_did(failure: Failure, timeout: Duration) -> String {
    match failure {
        Failure::WrongAnswer => "gave a wrong answer".into(),
        Failure::InputUnread => "ended without reading its standard input".into(),
        Failure::Crash(status) => format!("crashed ({status})"),
        Failure::Timeout => format!("did not end within {}", pluralize(timeout.as_secs_f64(), "second")),
        Failure::EndlessOutput => "printed without end".into(),
    }
}

/// Both outputs, where they first differ, and the `reasons` for ours.
pub(super) fn comparison(expected: &[u8], ran: &Ran, reasons: &[u8]) -> String {
    let mut text = section("Expected output", expected) + &section("Actual output", &ran.out);
    if ran.failure == Some(Failure::WrongAnswer) {
        text += &first_difference(expected, &ran.out);
    }
    if !ran.err.is_empty() {
        // A crash is told of last.
        let last_lines = ran.err.split_inclusive(|&byte| byte == b'\n').rev().take(SHOWN_LINES);
        let start = ran.err.len() - last_lines.map(<[u8]>::len).sum::<usize>();
        text += &section("Its standard error ends with", &ran.err[start..]);
    }
    text + &section("Reasons", reasons)
}

fn first_difference(expected: &[u8], actual: &[u8]) -> String {
    let mut actual = words(actual);
    for (number, line) in (1..).zip(expected.split(|&byte| byte == b'\n')) {
        for word in words(line) {
            let found = actual.next();
            if found != Some(word) {
                let found = found.map_or("nothing more".into(), quote);
                return format!("\nLine {number} should have {}, but the solution printed {found}.\n", quote(word));
            }
        }
    }
    format!("\nThe output should end before {}.\n", quote(actual.next().unwrap_or_default()))
}

/// The first lines of `text` under a title, with all that could steer a terminal spelled out.
fn section(title: &str, text: &[u8]) -> String {
    let mut lines = text.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let mut shown = vec![format!("\n{title}:{}\n", if text.is_empty() { " none" } else { "" })];
    for line in lines.by_ref().take(SHOWN_LINES) {
        let (start, rest) = line.split_at(line.len().min(SHOWN_BYTES_OF_LINE));
        shown.push(format!("  {}{}\n", escape(start), if rest.is_empty() { "" } else { "..." }));
    }
    if let more @ 1.. = lines.count() {
        shown.push(format!("  ... and {}\n", pluralize(more, "more line")));
    }
    shown.concat()
}
