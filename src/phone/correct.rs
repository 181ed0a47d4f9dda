//! The corrected spelling of an invalid number, where there is just one.

use super::error::Error;
use super::lookalike::{LONGEST_SEARCHED, is_negative};
use super::number::Number;
use super::parser::Parser;
use super::plans::Plan;
use super::validate::Reading;
use crate::diagnostic::Code;
use crate::text::{self, Class};

impl Parser {
    /// A valid spelling of the invalid `text`, where there is just one thing it can mean.
    ///
    /// The spelling is the same number in this reading as in the loose one, and the same as the loose one makes of `text`.
    #[must_use]
    pub fn correction(&self, text: impl AsRef<[u8]>) -> Option<String> {
        let text = str::from_utf8(text.as_ref()).ok().filter(|text| text.len() <= LONGEST_SEARCHED)?;
        if self.number(text.as_bytes()).is_some() {
            return None;
        }
        let meant = self.with_reading(Reading::Loose).number(text.as_bytes());
        if let Some(mended) = self.mended(text)
            && let Some(number) = self.undisputed_number(&mended)
            && meant.is_none_or(|meant| meant == number)
        {
            return Some(mended);
        }
        // To write a guess out would make it look certain.
        let meant = meant.filter(|meant| !meant.country_guessed())?;
        let is_meant = |number: Number| number == meant && number.country() == meant.country();
        self.plain_spellings(&meant).into_iter().find(|spelling| self.undisputed_number(spelling).is_some_and(is_meant))
    }

    /// The number that both this reading and the loose one make of `spelling`.
    fn undisputed_number(&self, spelling: &str) -> Option<Number> {
        let loose = self.with_reading(Reading::Loose).number(spelling.as_bytes());
        self.number(spelling.as_bytes()).filter(|&number| Some(number) == loose)
    }

    /// `text` with one fault after another mended, if they all can be.
    fn mended(&self, text: &str) -> Option<String> {
        let mut spelling: String = text::plain(text).collect();
        while let Err(error) = self.parse(&spelling) {
            spelling = mend(&spelling, &error)?;
        }
        Some(spelling.trim().to_owned())
    }

    /// The spellings of `number` that have no separators, the best first.
    fn plain_spellings(&self, number: &Number) -> Vec<String> {
        let plan = Plan::of_code(self.country());
        if !number.country_filled_in() {
            vec![number.e164()]
        } else if plan.has_trunk_zero() || plan.regions.is_empty() {
            vec![format!("0{}", &number.to_string()[plan.code.len()..]), number.e164()]
        } else {
            // Nobody there dials the contest's trunk zero, so the text is better read loosely than rewritten.
            Vec::new()
        }
    }
}

/// The text with this fault mended. Each step leaves fewer characters, letters or dots, so mending ends.
fn mend(text: &str, error: &Error) -> Option<String> {
    let span = error.span();
    let fault = text.get(span.clone()).filter(|fault| !fault.is_empty())?;
    let after = &text[span.end..];
    let replacement = match error.code() {
        Code::SpreadsheetMark => return Some(after.trim_end().trim_end_matches('"').to_owned()),
        Code::LeadingSeparator if is_negative(text.as_bytes()) => return None,
        Code::DoubleZero => "+".to_owned(),
        Code::CountryInParentheses => fault.replace(['(', ')'], ""),
        Code::Letter if fault.eq_ignore_ascii_case("o") && is_among_digits(&text[..span.start], after) => {
            "0".to_owned()
        }
        Code::Letter if fault.chars().all(|c| Class::of(c).is(Class::LONG_VOWEL)) => "-".to_owned(),
        Code::DotOrSlash if after.starts_with(|c: char| c.is_ascii_digit()) => "-".to_owned(),
        Code::DashByParenthesis
        | Code::DecimalNumber
        | Code::DotOrSlash
        | Code::DoubleDash
        | Code::DoublePlus
        | Code::Extension
        | Code::LeadingSeparator
        | Code::Scheme
        | Code::SeparatorAfterPlus
        | Code::SeparatorAfterTrunk
        | Code::SeparatorInArea
        | Code::SeparatorInCountry
        | Code::SpaceInNumber
        | Code::SpaceInParentheses
        | Code::TrailingSeparator
        | Code::TrunkAndParentheses => String::new(),
        _ => return None,
    };
    Some(format!("{}{replacement}{after}", &text[..span.start]))
}

/// Whether a letter between these texts stands in a group of digits. Before a first `0` it would make the sign `00`.
fn is_among_digits(before: &str, after: &str) -> bool {
    before.ends_with(|c: char| c.is_ascii_digit()) || after.starts_with(|c| matches!(c, '1'..='9'))
}
