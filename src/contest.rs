//! What the two contest formats have in common: whole numbers, the final `0`, and being mistaken
//! for each other.

use nom::IResult;

use crate::diagnostic::{Code, Diagnostic, Severity, Spot};
use crate::text::{Class, many, one};

/// natural = digit { digit }
///
/// A number too large for the type is [`u64::MAX`], which no range of ours includes.
#[inline]
pub(crate) fn natural(input: &[u8]) -> IResult<&[u8], u64, ()> {
    let (rest, first) = one(Class::DIGIT, input)?;
    let push =
        |value: u64, next: Class| if value < u64::MAX / 10 { value * 10 + u64::from(next.digit()) } else { u64::MAX };
    Ok(many(Class::DIGIT, first.digit().into(), push, rest))
}

/// Whether a number is spelt as `--strict` wants: in ASCII, with no `+` or needless zero.
pub(crate) fn is_canonical(number: &[u8]) -> bool {
    let digits = number.strip_prefix(b"-").unwrap_or(number);
    number == b"0" || (digits.first().is_some_and(|&first| first != b'0') && digits.iter().all(u8::is_ascii_digit))
}

/// What the contest forbids but people do is an error only under `--strict`.
pub(crate) fn severity(strict: bool) -> Severity {
    if strict { Severity::Error } else { Severity::Warning }
}

pub(crate) fn other_format(spot: Spot, subcommand: &str) -> Diagnostic {
    Diagnostic::new(Code::OtherFormat, spot).with_message(format!("this looks like input for `tallygram {subcommand}`"))
}

pub(crate) fn count_out_of_range(spot: Spot, noun: &str, least: u64, most: u64) -> Diagnostic {
    Diagnostic::new(Code::CountOutOfRange, spot).with_message(format!("the contest allows {least} to {most} {noun}"))
}

pub(crate) fn layout(spot: Spot, message: &str) -> Diagnostic {
    Diagnostic::new(Code::Layout, spot).with_message(message)
}

pub(crate) fn missing_line_end(spot: Spot) -> Diagnostic {
    Diagnostic::new(Code::NotPlainText, spot).with_message("the last line has no line end")
}

pub(crate) fn maybe_cut_short(end: Spot) -> Diagnostic {
    Diagnostic::new(Code::CutShort, end)
        .with_message("the last line has no line end and the final `0` is missing, so the file may be cut short")
        .with_help("if the file is whole, end it with a line `0`")
}
