//! Checks that a tree is whole and that the reading allows its spelling: rule 5, and what each reading adds to it.
//!
//! The functions are inlined into the parser so that the tree stays in registers.

use super::ast::{Digits, Field, Number, Parts, Separator, Sign};
use super::error::Refusal;
use crate::diagnostic::Code;
use crate::text::{self, Class};

/// How much a spelling may depart from the rules. Each reading accepts all that the one before does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reading {
    /// The rules, in ASCII, with no spaces.
    Strict,
    /// The rules, with spaces, other scripts' digits and invisible marks.
    #[default]
    Default,
    /// Numbers as people and gateways write them.
    Loose,
}

type Validated<'a> = Result<(), Refusal<'a>>;

/// Where a separator stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Start,
    AfterPlus,
    BetweenDigits,
    InsideParenthesis,
    OutsideParenthesis,
    End,
}

/// The rule that a separator breaks, if any, by having characters of these `kinds`, of which some are `repeated`.
fn separator_rule(reading: Reading, place: Place, kinds: Class, repeated: Class) -> Option<Code> {
    let (space, dash, dot) = (kinds.is(Class::SPACE), kinds.is(Class::DASH), kinds.is(Class::DOT_OR_SLASH));
    let (long_vowel, loose) = (kinds.is(Class::LONG_VOWEL), reading == Reading::Loose);
    match place {
        Place::Start if dash || dot => Some(Code::LeadingSeparator),
        Place::End if dash || dot => Some(Code::TrailingSeparator),
        Place::AfterPlus if dash || dot || (space && !loose) => Some(Code::SeparatorAfterPlus),
        Place::Start | Place::End | Place::AfterPlus if long_vowel => Some(Code::Letter),
        _ if loose => None,
        _ if long_vowel => Some(Code::Letter),
        _ if dot => Some(Code::DotOrSlash),
        Place::BetweenDigits if repeated.is(Class::DASH) => Some(Code::DoubleDash),
        Place::InsideParenthesis | Place::OutsideParenthesis if dash => Some(Code::DashByParenthesis),
        Place::InsideParenthesis if space => Some(Code::SpaceInParentheses),
        _ => None,
    }
}

/// Walks the tree from left to right, and stops at the first fault. An extension needs both the loose reading and a
/// caller that `takes_extensions`.
pub(super) fn validate<'a>(reading: Reading, takes_extensions: bool, field: &Field<'a>) -> Validated<'a> {
    separator(reading, Place::Start, field.before)?;
    if let Some(mark) = field.text_mark {
        only_loose(reading, Code::SpreadsheetMark, text::trim(mark, text::is_blank))?;
    }
    if let Some(scheme) = field.scheme {
        only_loose(reading, Code::Scheme, scheme)?;
    }
    number(reading, &field.number)?;
    if let Some(domain) = field.domain {
        only_loose(reading, Code::EmailAddress, domain)?;
    }
    if let Some(extension) = field.extension
        && !(takes_extensions && reading == Reading::Loose)
    {
        return Err(Refusal::Misspelt(Code::Extension, extension.text));
    }
    separator(reading, Place::End, field.after)?;
    if let Some(quote) = field.closing_quote {
        present(quote)?;
    }
    if reading == Reading::Strict { strict_alphabet(*field) } else { Ok(()) }
}

fn number<'a>(reading: Reading, number: &Number<'a>) -> Validated<'a> {
    match number {
        Number::Unsigned(rest) => parts(reading, rest),
        Number::Signed { sign: written, parts: rest } => {
            sign(reading, *written)?;
            parts(reading, rest)
        }
        Number::CountryInParentheses { opening, sign: written, country, closing, parts: rest } => {
            sign(Reading::Loose, *written)?;
            separator(reading, Place::Start, opening.inside())?;
            present(country.text)?;
            present(closing.text)?;
            only_loose(reading, Code::CountryInParentheses, opening.text)?;
            match rest {
                Some(rest) => parts(reading, rest),
                None => Ok(()),
            }
        }
    }
}

fn sign(reading: Reading, sign: Sign<'_>) -> Validated<'_> {
    if sign.is_plus() {
        separator(reading, Place::AfterPlus, sign.separator())
    } else {
        only_loose(reading, Code::DoubleZero, text::taken(sign.text, sign.separator().text))
    }
}

fn parts<'a>(reading: Reading, parts: &Parts<'a>) -> Validated<'a> {
    match parts {
        Parts::Joined(all) => digits(reading, all),
        Parts::Divided { country, area, local } => {
            if let Some(country) = country {
                digits(reading, &country.digits)?;
            }
            digits(reading, &area.digits)?;
            // A parenthesis that is never closed is itself the fault, so its neighbours are checked only after that.
            present(area.closing.text)?;
            separator(reading, Place::InsideParenthesis, area.opening.inside())?;
            separator(reading, Place::InsideParenthesis, area.closing.inside())?;
            separator(reading, Place::OutsideParenthesis, area.closing.outside())?;
            if let Some(country) = country {
                separator(reading, Place::OutsideParenthesis, country.separator)?;
            }
            digits(reading, local)
        }
    }
}

/// The token knows the kinds of its separators, so its text is read only to find the character at fault.
fn digits<'a>(reading: Reading, digits: &Digits<'a>) -> Validated<'a> {
    present(digits.text)?;
    match separator_rule(reading, Place::BetweenDigits, digits.separators.all, digits.separators.repeated) {
        Some(_) => each_character(reading, Place::BetweenDigits, digits.text),
        None => Ok(()),
    }
}

fn separator(reading: Reading, place: Place, separator: Separator<'_>) -> Validated<'_> {
    if separator.text.is_empty() { Ok(()) } else { each_character(reading, place, separator.text) }
}

/// Checks the separators in `text` one character at a time.
fn each_character(reading: Reading, place: Place, text: &[u8]) -> Validated<'_> {
    let mut earlier = Class::NONE;
    for (class, character) in text::classes(text) {
        if let Some(code) = separator_rule(reading, place, class, class.and(earlier)) {
            return Err(Refusal::Misspelt(code, character));
        }
        earlier = if class.is(Class::DIGIT) { Class::NONE } else { earlier.or(class) };
    }
    Ok(())
}

fn present(leaf: &[u8]) -> Validated<'_> {
    if leaf.is_empty() { Err(Refusal::Missing) } else { Ok(()) }
}

fn only_loose(reading: Reading, code: Code, text: &[u8]) -> Validated<'_> {
    if reading == Reading::Loose { Ok(()) } else { Err(Refusal::Misspelt(code, text)) }
}

/// All that the strict reading adds to the default one: ASCII, and no spaces.
#[expect(clippy::large_types_passed_by_value, reason = "a reference would make every reading store the tree")]
fn strict_alphabet(field: Field<'_>) -> Validated<'_> {
    let mut first = None;
    field.each_leaf(&mut |_, leaf| {
        if first.is_none() {
            first = text::classes(leaf).find(|(_, character)| !character[0].is_ascii_graphic());
        }
    });
    let Some((class, character)) = first else { return Ok(()) };
    Err(Refusal::Misspelt(if class.is(Class::SPACE) { Code::SpaceInNumber } else { Code::NotAscii }, character))
}
