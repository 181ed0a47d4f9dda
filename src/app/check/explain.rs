//! Diagnostics for a number that stands in some input: why it is invalid, or could be read in two ways.
//!
//! A `locate` function finds the place of a slice of the number's text.

use super::verdict::{Objection, real_number, verdict};
use crate::app::occurrences::Occurrences;
use crate::diagnostic::{Code, Diagnostic, Severity, Spot, join_list, pluralize, quote};
use crate::phone::ast::{self, Parts};
use crate::phone::evaluate::contest::splits_after_plus;
use crate::phone::lookalike::is_negative;
use crate::phone::number::Caveat;
use crate::phone::{Number, Parser, Reading, grammar};
use crate::text;

const PASS_AREA: &str = "pass --area with the area code";
const EXPORT_AGAIN: &str = "export the file again, and import this column as text";

/// Reads an invalid `text` again, to say why it is invalid.
pub(crate) fn invalid(parser: &Parser, text: &[u8], locate: impl FnOnce(&[u8]) -> Spot) -> Diagnostic {
    let wider = wider_readings(parser).find(|wider| wider.number(text).is_some());
    unreadable(parser, text, locate, wider.map(|wider| accept_as_it_is(parser, &wider)))
}

/// As [`invalid`], in a log. Unlike a contest file, that needs its country once it is read loosely.
pub(crate) fn invalid_in_log(parser: &Parser, text: &[u8], locate: impl FnOnce(&[u8]) -> Spot) -> Diagnostic {
    let wider = wider_readings(parser).find(|wider| wider.number(text).is_some());
    unreadable(parser, text, locate, wider.map(|wider| accept_as_it_is(parser, &wider) + and_country(&wider, text)))
}

/// Why `check` refuses `text`.
#[cold]
pub(super) fn objection(
    objection: Objection,
    parser: &Parser,
    text: &[u8],
    locate: impl Fn(&[u8]) -> Spot,
) -> Diagnostic {
    match objection {
        Objection::Unreadable => unreadable(parser, text, locate, way_to_check(parser, text)),
        Objection::Date => date(locate(text)),
        Objection::NoCountry => no_country(locate(text)),
        Objection::Guessed(number) => guessed_country(parser, number, locate(text)),
        Objection::Disputed(number) => disputed(parser, text, number, locate(text)),
        Objection::Impossible(number) => impossible(parser, text, number, locate(text)),
        Objection::Unassigned(number) => unassigned(number, locate(text)),
        Objection::TwoWays(national, international) => Code::AmbiguousCountry
            .at(locate(text))
            .with_message(format!("this could be +{international} without its `+`, or the national number +{national}"))
            .with_label("two different numbers")
            .with_note("both lie in ranges that are in use")
            .with_help("write the one that is meant, with its `+`"),
        Objection::StrayZero(number) => Code::DoubtfulZero
            .at(locate(text))
            .with_message("this has a `0` before its area code, and none is dialled there in its country")
            .with_help(format!(
                "if it is foreign, write it with `+` and its own code; if the `0` is a slip, write `+{number}`"
            )),
        Objection::MissingZero(number) => Code::DoubtfulZero
            .at(locate(text))
            .with_message("this is a number of its country only with a `0` before it")
            .with_help(format!(
                "if it is foreign, write it with `+` and its own code; if it has lost its `0`, write `+{number}`"
            )),
    }
}

/// Why `parser` refuses `text`. `way_on` names the option that would accept it, if there is one.
fn unreadable(parser: &Parser, text: &[u8], locate: impl FnOnce(&[u8]) -> Spot, way_on: Option<String>) -> Diagnostic {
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
        Code::NoDefaultCountry => remedies.push("write it with `+` and its code, or name its --country".to_owned()),
        Code::UnknownLength => {
            remedies.push("check its digits and --country; if it is foreign, write it with `+`".into());
        }
        _ => remedies.extend(parser.correction(text).map(|spelling| format!("write {}", quote(spelling)))),
    }
    remedies.extend(way_on);
    let diagnostic = error.code().at(locate(&text[error.span()]));
    if remedies.is_empty() { diagnostic } else { diagnostic.with_help(remedies.join(", or ")) }
}

/// Why `number`, which `parser` made of `text`, is not [possible](Number::is_possible).
fn impossible(parser: &Parser, text: &[u8], number: Number, spot: Spot) -> Diagnostic {
    if number.caveat == Some(Caveat::AreaMissing) {
        return Code::NoDefaultArea
            .at(spot)
            .with_message("this has the length of a local number, which is not possible without its area code")
            .with_help(if number.country_filled_in() { PASS_AREA } else { "write it with its area code" });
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

fn date(spot: Spot) -> Diagnostic {
    Code::OtherFormat
        .at(spot)
        .with_message("this looks like a date, not a phone number")
        .with_label("a date")
        .with_note("a spreadsheet can turn what is typed into a date")
        .with_help("if it is a phone number, write it with `+` and its calling code")
}

fn no_country(spot: Spot) -> Diagnostic {
    Code::AssumedCountry
        .at(spot)
        .with_message("this number has no `+`, and no --country was given")
        .with_help("pass --country with its country, such as GB, or --country none if it begins with its calling code")
}

fn guessed_country(parser: &Parser, foreign: Number, spot: Spot) -> Diagnostic {
    let home = parser.country();
    let abroad = foreign.region().map(|region| format!(" ({region})")).unwrap_or_default();
    Code::GuessedCountry
        .at(spot)
        .with_message(format!(
            "either this has a digit too many or too few for +{home}, or it is a foreign number{abroad} without its `+`"
        ))
        .with_help("check its digits, or put a `+` before it; if no number has its `+`, pass --country none")
}

fn disputed(parser: &Parser, text: &[u8], number: Number, spot: Spot) -> Diagnostic {
    let real = real_number(parser, text, number).unwrap_or(number);
    Code::AmbiguousCountry
        .at(spot)
        .with_message(format!("the contest's rules read this as {number}, but it is dialled as +{real}"))
        .with_label("two different numbers")
        .with_note("the default reading follows the contest's rules, not the country's numbering plan")
        .with_help(format!(
            "pass --loose for real numbers{}, or --strict for the contest's, which have no spaces",
            and_country(&parser.with_reading(Reading::Loose), text)
        ))
}

fn unassigned(number: Number, spot: Spot) -> Diagnostic {
    Code::UnassignedRange
        .at(spot)
        .with_message(format!("+{number} lies in no range that is known to be in use"))
        .with_help("check its first digits; a range that is newer than this program is refused too")
}

/// The option with which `check` would take a `text` that `parser` refuses.
fn way_to_check(parser: &Parser, text: &[u8]) -> Option<String> {
    wider_readings(parser).find_map(|wider| match verdict(&wider, text, wider.number(text), false) {
        // With --country, only --strict and the loose reading can be asked for.
        Ok(_) if wider.reading() == Reading::Default && !wider.country_is_assumed() => None,
        Ok(_) => Some(accept_as_it_is(parser, &wider)),
        Err(Objection::NoCountry) if parser.reading() == Reading::Strict => {
            Some("pass --country in place of --strict to read it as a real number".to_owned())
        }
        Err(Objection::NoCountry) => Some("pass --country to read it as a real number".to_owned()),
        Err(_) => None,
    })
}

/// `parser` with each reading that accepts more than its own, the narrowest first.
fn wider_readings(parser: &Parser) -> impl Iterator<Item = Parser> {
    let wider = [Reading::Default, Reading::Loose].into_iter().filter(|&reading| reading > parser.reading());
    wider.map(|reading| parser.with_reading(reading))
}

fn accept_as_it_is(parser: &Parser, wider: &Parser) -> String {
    format!("{} to accept it as it is", change_reading(parser.reading(), wider.reading()))
}

/// What a help adds if the `wider` reading of `text` would go on to ask for the country.
fn and_country(wider: &Parser, text: &[u8]) -> &'static str {
    let is_asked = wider.reading() == Reading::Loose && wider.country_is_assumed() && wider.needs_country(text);
    if is_asked { ", with the --country that it is in" } else { "" }
}

/// How to get from one reading to a wider one on the command line.
fn change_reading(from: Reading, to: Reading) -> &'static str {
    match (from, to) {
        (Reading::Strict, Reading::Loose) => "pass --loose in place of --strict",
        (_, Reading::Loose) => "pass --loose",
        _ => "drop --strict",
    }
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
    #[inline]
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
    let other = splits_after_plus(digits.string.watched_by(None)).find(|&other| other != number)?;
    let zero = [number, other].into_iter().find(|reading| reading.caveat == Some(Caveat::ZeroDropped))?.country_len?;
    let zero = usize::from(zero);
    Some((number, other, &text[field.span_of_digits(zero..zero + 1)]))
}
