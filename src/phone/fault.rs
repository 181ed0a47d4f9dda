//! What can be wrong with a number that stands in some input, and the words for it.

use std::ops::Range;

use super::ast::{self, Parts};
use super::error::Error;
use super::evaluate::contest;
use super::number::{Caveat, Number};
use super::parser::Parser;
use super::validate::Reading;
use super::{grammar, lookalike};
use crate::app::occurrences::Occurrences;
use crate::diagnostic::{Code, Diagnostic, Severity, Spot, pluralize, quote};
use crate::text;

/// An error or a warning about one number.
#[derive(Clone, Debug)]
pub(crate) enum PhoneFault {
    /// The reading refuses the text. It could be rewritten as `correction`, and the reading `wider` accepts it.
    Invalid { error: Error, reading: Reading, correction: Option<String>, wider: Option<Reading> },
    /// The text is a negative integer, which a spreadsheet may have computed from a number.
    Negative,
    /// The number is not possible. `real` is a possible one that the loose reading makes of the same text.
    Impossible { number: Number, reading: Reading, real: Option<Number> },
    /// The digits are as many as a local number has, and there is no default area.
    AreaMissing,
    /// The country code could end elsewhere, which gives `other`. The input has `count` such numbers.
    TwoReadings { number: Number, other: Number, count: u64 },
    /// The contest's rules give `number`, but the text dials `real`.
    Misread { number: Number, real: Number },
    /// Digits without a `+` were taken for this foreign number.
    GuessedCountry(Number),
}

impl PhoneFault {
    /// Why `number`, which `parser` made of `text`, is not [possible](Number::is_possible).
    pub fn impossible(parser: &Parser, text: &[u8], number: Number) -> Self {
        match number.caveat {
            Some(Caveat::AreaMissing) => Self::AreaMissing,
            _ => Self::Impossible { number, reading: parser.reading(), real: real_number(parser, text, number) },
        }
    }

    /// Why `number`, which `parser` made of `text`, may not be the one that was meant. The strict reading has
    /// [`AmbiguousCountries`] instead.
    pub fn doubt(parser: &Parser, text: &[u8], number: Number) -> Option<Self> {
        match number.caveat {
            Some(Caveat::CountryGuessed) => Some(Self::GuessedCountry(number)),
            Some(Caveat::AreaMissing) => Some(Self::AreaMissing),
            _ if parser.reading() == Reading::Default => {
                Some(Self::Misread { number, real: real_number(parser, text, number)? })
            }
            _ => None,
        }
    }

    /// The fault in words, as an error.
    pub fn diagnostic(self, spot: Spot) -> Diagnostic {
        match self {
            Self::Invalid { error, reading, correction, wider } => {
                let remedy = match error.code() {
                    Code::NoDefaultArea => Some(PASS_AREA.to_owned()),
                    Code::DestroyedNumber => Some(EXPORT_AGAIN.to_owned()),
                    Code::UnknownLength => {
                        Some("check its digits and --country; if it is foreign, write it with `+`".to_owned())
                    }
                    _ => correction.map(|spelling| format!("write {}", quote(spelling))),
                };
                let flag = wider.map(|wider| format!("{} to accept it as it is", change_reading(reading, wider)));
                let help = remedy.into_iter().chain(flag).reduce(|remedy, flag| format!("{remedy}, or {flag}"));
                Diagnostic::new(error.code(), spot).with_optional_help(help)
            }
            Self::Negative => Code::LeadingSeparator
                .at(spot)
                .with_message("this is a negative number, as a spreadsheet computes from a phone number with dashes")
                .with_label("the digits are probably not those that were typed")
                .with_note("a spreadsheet takes a `+` at the start for a formula, and each dash for a minus")
                .with_help(EXPORT_AGAIN),
            Self::Impossible { number, reading, real } => {
                let (code, rule) = match number.complete.plan() {
                    Some((plan, found)) => {
                        let lengths = one_of(plan.lengths.iter());
                        (Code::ImpossibleLength, format!("{lengths} digits follow +{}, not {found}", plan.code))
                    }
                    None => (Code::UnassignedCode, format!("+{number} begins with no country's code")),
                };
                match real {
                    None => Diagnostic::new(code, spot).with_message(rule),
                    Some(real) => Diagnostic::new(code, spot)
                        .with_message(format!("the contest's rules read this as {number}, and {rule}"))
                        .with_help(format!("{} to read it as +{real}", change_reading(reading, Reading::Loose))),
                }
            }
            Self::AreaMissing => Code::NoDefaultArea
                .at(spot)
                .with_message("this has the length of a local number, which is not possible without its area code")
                .with_help(PASS_AREA),
            Self::TwoReadings { number, other, count } => {
                let message =
                    format!("{} could have another country code than the one read", pluralize(count, "number"));
                Code::AmbiguousCountry
                    .at(spot)
                    .with_message(message)
                    .with_label("this `0` could be a trunk zero, or a digit of the number")
                    .with_note(format!("this one is read as {number}, but could be {other}"))
                    .with_help("put the area code in parentheses")
            }
            Self::Misread { number, real } => Code::AmbiguousCountry
                .at(spot)
                .with_message(format!("this is read as {number}, but is dialled as +{real}"))
                .with_label("another number under --loose")
                .with_note("the default reading follows the contest's rules, not the country's numbering plan")
                .with_help("pass --loose for real numbers"),
            Self::GuessedCountry(number) => {
                let region = number.region().map(|region| format!(" ({region})")).unwrap_or_default();
                Code::GuessedCountry
                    .at(spot)
                    .with_message(format!("this is read as the foreign number +{number}{region}, but has no `+`"))
                    .with_note("gateways write numbers so, but a national number with a digit too many looks the same")
                    .with_help("if it is foreign, put a `+` before it; if not, check its digits")
            }
        }
    }

    /// The fault in words, as a warning.
    pub fn warning(self, spot: Spot) -> Diagnostic {
        self.diagnostic(spot).with_severity(Severity::Warning)
    }
}

const PASS_AREA: &str = "pass --area with the area code";
const EXPORT_AGAIN: &str = "export the file again, and import this column as text";

/// How to get from one reading to a wider one on the command line.
fn change_reading(from: Reading, to: Reading) -> &'static str {
    match (from, to) {
        (Reading::Strict, Reading::Loose) => "pass --loose in place of --strict",
        (_, Reading::Loose) => "pass --loose",
        _ => "drop --strict",
    }
}

/// `7, 9 or 10`.
fn one_of(lengths: impl Iterator<Item = usize>) -> String {
    let mut lengths: Vec<_> = lengths.map(|length| length.to_string()).collect();
    let last = lengths.pop().unwrap_or_default();
    if lengths.is_empty() { last } else { format!("{} or {last}", lengths.join(", ")) }
}

/// Reads an invalid `text` again, to say why it is invalid. `locate` finds the place of a slice of it.
pub(crate) fn invalid(parser: &Parser, text: &[u8], locate: impl FnOnce(&[u8]) -> Spot) -> Diagnostic {
    if lookalike::is_negative(text) {
        return PhoneFault::Negative.diagnostic(locate(text::trim(text, text::is_blank)));
    }
    let error = parser.parse(text).err().unwrap_or(Error::new(Code::UnexpectedCharacter, 0..text.len()));
    let (reading, spot) = (parser.reading(), locate(&text[error.span()]));
    let accepts = |&wider: &Reading| wider > reading && parser.with_reading(wider).number(text).is_some();
    let wider = [Reading::Default, Reading::Loose].into_iter().find(accepts);
    PhoneFault::Invalid { error, reading, correction: parser.correction(text), wider }.diagnostic(spot)
}

/// The possible number that the loose reading makes of `text`, if the contest's rules made it another `number`.
fn real_number(parser: &Parser, text: &[u8], number: Number) -> Option<Number> {
    // Most numbers need no second reading, because the two agree on a subscriber's length unless the contest's rules
    // dropped a zero that the plan does not know as its trunk prefix.
    let agree = number.complete.plan().is_some_and(|(plan, len)| {
        let zero_is_right = if number.country_filled_in() { plan.has_trunk_zero() } else { number.caveat.is_none() };
        plan.has_subscribers_of(len) && zero_is_right
    });
    let real = (!agree).then(|| parser.with_reading(Reading::Loose).number(text))??;
    (real != number && real.is_possible()).then_some(real)
}

/// The numbers of one input that the strict reading could also read as another number. A problem setter should not
/// ship them, since solutions may disagree on where their country code ends.
#[derive(Debug, Default)]
pub(crate) struct AmbiguousCountries(Occurrences<(Number, Number, Spot)>);

impl AmbiguousCountries {
    /// Counts `text` if it is such a number. `locate` finds the place of a slice of it.
    pub fn check(&mut self, parser: &Parser, text: &[u8], locate: impl FnOnce(&[u8]) -> Spot) {
        if parser.reading() == Reading::Strict
            && let Some((number, other, zero)) = two_readings(parser, text)
        {
            self.0.add(|| (number, other, locate(&text[zero])));
        }
    }

    /// Adds those of a later piece of the input.
    pub fn merge(&mut self, later: Self) {
        self.0.merge(later.0);
    }

    /// The one warning about them all, if there are any.
    pub fn warning(self) -> Option<Diagnostic> {
        let (count, (number, other, spot)) = self.0.found()?;
        Some(PhoneFault::TwoReadings { number, other, count }.warning(spot))
    }
}

/// The number that `text` is read as, another valid reading of it, and the place of the `0` on which they differ.
fn two_readings(parser: &Parser, text: &[u8]) -> Option<(Number, Number, Range<usize>)> {
    let Ok(([], field)) = grammar::field(text) else { return None };
    let ast::Number::Signed { parts: Parts::Joined(digits), .. } = field.number else { return None };
    let number = parser.number_of(&field)?;
    let other = contest::readings(digits.string).find(|&other| other != number)?;
    let zero = [number, other].into_iter().find(|reading| reading.caveat == Some(Caveat::ZeroDropped))?.country_len?;
    Some((number, other, field.span_of_digits(zero..zero + 1)))
}

/// The warning of [`AmbiguousCountries`] for a single number.
pub(crate) fn ambiguous(parser: &Parser, text: &[u8], locate: impl FnOnce(&[u8]) -> Spot) -> Option<Diagnostic> {
    let mut found = AmbiguousCountries::default();
    found.check(parser, text, locate);
    found.warning()
}
