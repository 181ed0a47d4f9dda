//! The diagnostics for a number that stands in some input.

use super::evaluate::before_trunk_zero;
use super::number::Number;
use super::parser::Parser;
use super::plans::Plan;
use super::settings::{IRAN, Reading};
use super::validate::validate;
use super::{national, read, spans};
use crate::diagnostic::{Code, Diagnostic, Severity, Spot, quote};

/// Reads an invalid `text` again, to say why it is. `locate` finds the place of a slice of it.
pub(crate) fn invalid(parser: &Parser, text: &[u8], locate: impl FnOnce(&[u8]) -> Spot) -> Diagnostic {
    let Err(error) = parser.parse(text) else {
        return Diagnostic::new(Code::UnexpectedCharacter, locate(text));
    };
    let accepts = |reading| parser.with_reading(reading).number(text).is_some();
    let flag = match parser.reading() {
        Reading::Strict if accepts(Reading::Default) => Some("drop --strict"),
        Reading::Strict if accepts(Reading::Loose) => Some("pass --loose in place of --strict"),
        Reading::Default if accepts(Reading::Loose) => Some("pass --loose"),
        _ => None,
    };
    let remedy = match error.code() {
        Code::NoDefaultArea => Some("pass --area with the area code".to_owned()),
        Code::DestroyedNumber => Some("export the file again, and import this column as text".to_owned()),
        Code::UnknownLength => Some("write it with `+` and its country code, or pass --country".to_owned()),
        _ => parser.correction(text).map(|spelling| format!("write {}", quote(spelling))),
    };
    let flag = flag.map(|flag| format!("{flag} to accept it as it is"));
    let help = remedy.into_iter().chain(flag).reduce(|remedy, flag| format!("{remedy}, or {flag}"));
    Diagnostic::new(error.code(), locate(&text[error.span()])).with_optional_help(help)
}

/// The strict reading's warning for a valid number whose country could end before a trunk zero.
pub(crate) fn ambiguous(parser: &Parser, text: &[u8], locate: impl FnOnce(&[u8]) -> Spot) -> Option<Diagnostic> {
    let field = (parser.reading() == Reading::Strict).then(|| read::field(text))??;
    let shape =
        validate(Reading::Strict, &field).ok().filter(|shape| shape.is_signed() && shape.parentheses.is_none())?;
    let number = read::of_shape(parser.0, &shape).ok()?.complete();
    let (zero, other) = before_trunk_zero(&shape).find(|(_, other)| other.complete() != number)?;
    let warning = Diagnostic::new(Code::AmbiguousCountry, locate(&text[spans::of_digits(&field, zero..zero + 1)]))
        .with_note(format!("it is read as {number}, but could be {}", other.complete()))
        .with_help("put the area code in parentheses");
    Some(warning.with_severity(Severity::Warning))
}

/// The default reading's warning for a `text` that the rules make `number`, and the plans another.
pub(crate) fn misread(
    parser: &Parser,
    text: &[u8],
    number: &Number,
    locate: impl FnOnce(&[u8]) -> Spot,
) -> Option<Diagnostic> {
    let real = (parser.reading() == Reading::Default).then(|| by_plans(parser, text, number))??;
    let warning = Diagnostic::new(Code::AmbiguousCountry, locate(text))
        .with_message(format!("this is read as {}, but is dialled as +{}", number.complete(), real.complete()))
        .with_label("another number under --loose")
        .with_note("the default reading follows the contest's rules, not the country's numbering plan")
        .with_help("pass --loose for real numbers");
    Some(warning.with_severity(Severity::Warning))
}

/// The possible number that the loose reading makes of `text`, if that is not `number`.
fn by_plans(parser: &Parser, text: &[u8], number: &Number) -> Option<Number> {
    // Most numbers need no second reading: Iran's national ones, and those that have lost no digit.
    let agree = if number.country_filled_in() {
        parser.country() == IRAN
    } else {
        !number.lost_zero && !number.calling_code().is_some_and(national::rewrites)
    };
    let real = (!agree).then(|| parser.with_reading(Reading::Loose).number(text))??;
    (real.complete() != number.complete() && real.is_possible()).then_some(real)
}

/// The error for a `text` whose `number` is valid, but not [possible](Number::is_possible).
pub(crate) fn impossible(parser: &Parser, text: &[u8], number: &Number, spot: Spot) -> Diagnostic {
    let fault = against_plan(number, spot);
    let Some(real) = by_plans(parser, text, number) else { return fault };
    let message = format!("the contest's rules read this as {}, and {}", number.complete(), fault.message());
    let flag = if parser.reading() == Reading::Strict { "--loose in place of --strict" } else { "--loose" };
    fault.with_message(message).with_optional_help(format!("pass {flag} to read it as +{}", real.complete()))
}

fn against_plan(number: &Number, spot: Spot) -> Diagnostic {
    let Some(code) = number.calling_code() else {
        return Diagnostic::new(Code::UnassignedCode, spot)
            .with_message(format!("+{} begins with no country's code", number.complete()));
    };
    let mut lengths: Vec<_> = Plan::of_code(code).lengths.iter().map(|length| length.to_string()).collect();
    let last = lengths.pop().unwrap_or_default();
    let lengths = if lengths.is_empty() { last } else { format!("{} or {last}", lengths.join(", ")) };
    let found = number.complete().len() - code.len();
    Diagnostic::new(Code::ImpossibleLength, spot).with_message(format!("{lengths} digits follow +{code}, not {found}"))
}
