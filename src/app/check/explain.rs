//! Diagnostics for a number that stands in some input: why it is invalid, or may not be the one that was meant.
//!
//! A `locate` function finds the place of a slice of the number's text.

use crate::app::occurrences::Occurrences;
use crate::diagnostic::{Code, Diagnostic, Severity, Spot, join_list, pluralize, quote};
use crate::phone::ast::{self, Parts};
use crate::phone::evaluate::contest::readings_after_plus;
use crate::phone::lookalike::is_negative;
use crate::phone::number::Caveat;
use crate::phone::{Number, Parser, Reading, grammar};
use crate::text;

const PASS_AREA: &str = "pass --area with the area code";
const EXPORT_AGAIN: &str = "export the file again, and import this column as text";

/// Reads an invalid `text` again, to say why it is invalid.
pub(crate) fn invalid(parser: &Parser, text: &[u8], locate: impl FnOnce(&[u8]) -> Spot) -> Diagnostic {
    if is_negative(text) {
        return Code::LeadingSeparator
            .at(locate(text::trim(text, text::is_blank)))
            .with_message("this is a negative number, as a spreadsheet computes from a phone number with dashes")
            .with_label("the digits are probably not those that were typed")
            .with_note("a spreadsheet takes a `+` at the start for a formula, and each dash for a minus")
            .with_help(EXPORT_AGAIN);
    }
    let Err(error) = parser.parse(text) else { return Code::UnexpectedCharacter.at(locate(text)) };
    let mut remedies = Vec::new();
    match error.code() {
        Code::NoDefaultArea => remedies.push(PASS_AREA.to_owned()),
        Code::DestroyedNumber => remedies.push(EXPORT_AGAIN.to_owned()),
        Code::UnknownLength => {
            remedies.push("check its digits and --country; if it is foreign, write it with `+`".into());
        }
        _ => remedies.extend(parser.correction(text).map(|spelling| format!("write {}", quote(spelling)))),
    }
    for wider in [Reading::Default, Reading::Loose] {
        if wider > parser.reading() && parser.with_reading(wider).number(text).is_some() {
            remedies.push(format!("{} to accept it as it is", change_reading(parser.reading(), wider)));
            break;
        }
    }
    let diagnostic = error.code().at(locate(&text[error.span()]));
    if remedies.is_empty() { diagnostic } else { diagnostic.with_help(remedies.join(", or ")) }
}

/// Why `number`, which `parser` made of `text`, is not [possible](Number::is_possible).
pub(super) fn impossible(parser: &Parser, text: &[u8], number: Number, spot: Spot) -> Diagnostic {
    if number.caveat == Some(Caveat::AreaMissing) {
        return area_missing(spot);
    }
    let (code, rule) = match number.complete().plan() {
        Some((plan, found)) => {
            let lengths = (0..32).filter(|&length| plan.lengths.has(length)).map(|length| length.to_string());
            let lengths = join_list(lengths, "or", usize::MAX);
            (Code::ImpossibleLength, format!("{lengths} digits follow +{}, not {found}", plan.code))
        }
        None => (Code::UnassignedCode, format!("+{number} begins with no country's code")),
    };
    let Some(real) = real_number(parser, text, number) else { return code.at(spot).with_message(rule) };
    code.at(spot)
        .with_message(format!("the contest's rules read this as {number}, and {rule}"))
        .with_help(format!("{} to read it as +{real}", change_reading(parser.reading(), Reading::Loose)))
}

/// Why `number`, which `parser` made of `text`, may not be the one that was meant. The strict reading has
/// [`AmbiguousCountries`] instead.
pub(super) fn doubt(
    parser: &Parser,
    text: &[u8],
    number: Number,
    locate: impl Fn(&[u8]) -> Spot,
) -> Option<Diagnostic> {
    match (parser.reading(), number.caveat) {
        (Reading::Loose, Some(Caveat::CountryGuessed)) => Some(guessed_country(number, locate(text))),
        (Reading::Loose, Some(Caveat::AreaMissing)) => Some(area_missing(locate(text))),
        (Reading::Default, _) => real_number(parser, text, number).map(|real| misread(number, real, locate(text))),
        _ => None,
    }
}

fn guessed_country(number: Number, spot: Spot) -> Diagnostic {
    let region = number.region().map(|region| format!(" ({region})")).unwrap_or_default();
    Code::GuessedCountry
        .at(spot)
        .with_message(format!("this is read as the foreign number +{number}{region}, but has no `+`"))
        .with_note("gateways write numbers so, but a national number with a digit too many looks the same")
        .with_help("if it is foreign, put a `+` before it; if not, check its digits")
}

fn area_missing(spot: Spot) -> Diagnostic {
    Code::NoDefaultArea
        .at(spot)
        .with_message("this has the length of a local number, which is not possible without its area code")
        .with_help(PASS_AREA)
}

fn misread(number: Number, real: Number, spot: Spot) -> Diagnostic {
    Code::AmbiguousCountry
        .at(spot)
        .with_message(format!("this is read as {number}, but is dialled as +{real}"))
        .with_label("another number under --loose")
        .with_note("the default reading follows the contest's rules, not the country's numbering plan")
        .with_help("pass --loose for real numbers")
}

/// How to get from one reading to a wider one on the command line.
fn change_reading(from: Reading, to: Reading) -> &'static str {
    match (from, to) {
        (Reading::Strict, Reading::Loose) => "pass --loose in place of --strict",
        (_, Reading::Loose) => "pass --loose",
        _ => "drop --strict",
    }
}

/// The possible number that the loose reading makes of `text`, if the contest's rules made it another `number`.
fn real_number(parser: &Parser, text: &[u8], number: Number) -> Option<Number> {
    // Most numbers need no second reading, because the two agree on a subscriber's length unless the contest's rules
    // dropped a zero that the plan does not know as its trunk prefix.
    if let Some((plan, len)) = number.complete().plan() {
        let zero_is_right = if number.country_filled_in() { plan.has_trunk_zero() } else { number.caveat.is_none() };
        if plan.has_subscribers_of(len) && zero_is_right {
            return None;
        }
    }
    parser.with_reading(Reading::Loose).number(text).filter(|real| *real != number && real.is_possible())
}

/// The numbers of one input that the strict reading could also read as another number. A problem setter should not
/// ship them, since solutions may disagree on where their country code ends.
pub(crate) type AmbiguousCountries = Occurrences<TwoReadings>;

#[derive(Debug)]
pub(crate) struct TwoReadings {
    read_as: Number,
    other: Number,
    /// The place of the `0` on which the two differ.
    zero: Spot,
}

impl AmbiguousCountries {
    /// Counts `text` if it is such a number.
    pub fn check(&mut self, parser: &Parser, text: &[u8], locate: impl FnOnce(&[u8]) -> Spot) {
        if parser.reading() == Reading::Strict
            && let Some((read_as, other, zero)) = two_readings(parser, text)
        {
            self.add(|| TwoReadings { read_as, other, zero: locate(zero) });
        }
    }

    /// The one warning about them all, if there are any.
    pub fn warning(self) -> Option<Diagnostic> {
        let (count, TwoReadings { read_as, other, zero }) = self.found()?;
        let warning = Code::AmbiguousCountry
            .at(zero)
            .with_message(format!("{} could have another country code than the one read", pluralize(count, "number")))
            .with_label("this `0` could be a trunk zero, or a digit of the number")
            .with_note(format!("this one is read as {read_as}, but could be {other}"))
            .with_help("put the area code in parentheses");
        Some(warning.with_severity(Severity::Warning))
    }
}

/// The number that `text` is read as, another valid reading of it, and the `0` on which they differ.
fn two_readings<'a>(parser: &Parser, text: &'a [u8]) -> Option<(Number, Number, &'a [u8])> {
    let Ok(([], field)) = grammar::field(text) else { return None };
    let ast::Number::Signed { parts: Parts::Joined(digits), .. } = field.number else { return None };
    let number = parser.number_of(&field)?;
    let other = readings_after_plus(digits.string).find(|&other| other != number)?;
    let zero = [number, other].into_iter().find(|reading| reading.caveat == Some(Caveat::ZeroDropped))?.country_len?;
    Some((number, other, &text[field.span_of_digits(zero..zero + 1)]))
}
