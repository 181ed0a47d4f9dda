//! The pipeline from a text to a number: parse, validate, evaluate.

use std::cell::Cell;
use std::ops::Range;

use super::ast::{Field, Separator};
use super::digits::{DigitString, TAIL_LEN, TailFlag};
use super::error::{Error, Refusal, false_extension};
use super::evaluate::call::{Call, Hints};
use super::evaluate::contest::{self, Defaults, Evaluated};
use super::evaluate::loose;
use super::number::{CompleteForm, Number};
use super::plans::Prefix;
use super::validate::{Reading, validate};
use super::{grammar, lookalike};
use crate::diagnostic::Code;
use crate::text;

const IRAN: Prefix = Prefix(98);
const TEHRAN: Prefix = Prefix(21);

/// Reads phone numbers.
///
/// The default parser is the contest's: the default reading, country 98 and area 21. It drops a `0` after any country
/// code, even Italy's. For real numbers, set [`Reading::Loose`] and a country.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parser {
    reading: Reading,
    country: Option<Prefix>,
    pub(crate) area: Option<Prefix>,
    hints: Hints,
    takes_extensions: bool,
}

impl Parser {
    /// Reads one number. A valid one costs no allocation.
    ///
    /// # Errors
    ///
    /// The rule that `text` breaks, and where.
    pub fn parse(&self, text: impl AsRef<[u8]>) -> Result<Number, Error> {
        let text = text.as_ref();
        let (rest, field) = grammar::recovering_field(text).map_err(|_| Error::new(Code::EmptyNumber, 0..0))?;
        self.read(&field, rest, None).map_err(|refusal| {
            let lookalike = lookalike::find(self.reading, text, |part| self.loose_digit_count(part));
            lookalike.unwrap_or_else(|| {
                let error = refusal.locate(text, &field, rest);
                let at_fault = field.extension.filter(|extension| extension.span_in(text).start <= error.span().start);
                match at_fault {
                    Some(extension) if self.is_slip(&field, rest) => false_extension(text, extension),
                    _ => error,
                }
            })
        })
    }

    /// Whether the extension of a refused tree is rather a slip of the finger, as in `55x5` and `555x01-01`: no number
    /// stands before it, or more follows it.
    fn is_slip(&self, field: &Field<'_>, rest: &[u8]) -> bool {
        text::chars(rest).any(|(_, c)| c.is_alphanumeric())
            || self
                .with_reading(Reading::Loose)
                .number_of(&Field { extension: None, after: Separator::default(), ..*field })
                .is_none()
    }

    /// [`parse`](Self::parse), for a caller that need not know why a text is invalid. It never allocates.
    #[must_use]
    pub fn number(&self, text: &[u8]) -> Option<Number> {
        let (rest, field) = grammar::recovering_field(text).ok()?;
        self.read(&field, rest, None).ok()
    }

    /// The same, and whether any other digits in place of the last [`TAIL_LEN`] would give this number with those.
    pub(crate) fn number_and_tail(&self, text: &[u8]) -> Option<(Number, bool)> {
        let (rest, field) = grammar::recovering_field(text).ok()?;
        let is_tail_read = Cell::new(false);
        let number = self.read(&field, rest, Some(&is_tail_read)).ok()?;
        // The grammar has looked at the first two digits, which could have been the sign `00`.
        let is_tail_apart =
            field.extension.is_none() && self.call_of(&field, None).is_ok_and(|call| call.digits.len() >= 2 + TAIL_LEN);
        Some((number, is_tail_apart && !is_tail_read.get()))
    }

    /// Validates and evaluates a tree, after which the grammar left `rest` unread.
    fn read<'a>(&self, field: &Field<'a>, rest: &[u8], tail: TailFlag<'_>) -> Result<Number, Refusal<'a>> {
        validate(self.reading, self.takes_extensions, field)?;
        if !rest.is_empty() {
            return Err(Refusal::Unread);
        }
        let evaluated = match self.reading {
            Reading::Strict | Reading::Default => contest::evaluate(self.defaults(), &field.number, tail),
            Reading::Loose => loose::evaluate(self.call_of(field, tail).map_err(Refusal::Digits)?)
                .map(|number| Number { has_extension: field.extension.is_some(), ..number }),
        };
        evaluated.map_err(Refusal::Digits)
    }

    /// What a valid tree dials, without any decimals that a spreadsheet has added.
    fn call_of<'a>(&self, field: &Field<'_>, tail: TailFlag<'a>) -> Evaluated<Call<'a>> {
        let call = Call::new(self.defaults(), self.hints, field, tail)?;
        if field.number.has_decimal_point() { loose::without_decimals(call) } else { Ok(call) }
    }

    /// Validates and evaluates a tree that was parsed or built in code: an
    /// [`ast::Number`](super::ast::Number) or an [`ast::Field`](Field).
    ///
    /// # Errors
    ///
    /// The rule that the tree breaks, and where in its printed text.
    pub fn evaluate<'a>(&self, tree: impl Into<Field<'a>>) -> Result<Number, Error> {
        let field = tree.into();
        // The leaves of a built tree lie in no common text, so the place of a fault is found in the printed one.
        match self.number_of(&field) {
            Some(number) => Ok(number),
            None => self.parse(field.to_string()),
        }
    }

    /// [`evaluate`](Self::evaluate), for a caller that need not know why a tree is invalid. It never allocates.
    #[must_use]
    pub fn number_of(&self, field: &Field<'_>) -> Option<Number> {
        self.read(field, &[], None).ok()
    }

    /// Where the country, area and local number stand in the tree's text; `None` if it is invalid.
    #[must_use]
    pub fn spans<'a>(&self, tree: impl Into<Field<'a>>) -> Option<Spans> {
        let field = tree.into();
        self.spans_of(&field, self.number_of(&field)?)
    }

    /// Where the parts of `number` stand in the tree that it was made of.
    pub(crate) fn spans_of(&self, field: &Field<'_>, number: Number) -> Option<Spans> {
        let digits = self.call_of(field, None).ok()?.digits;
        let (mut spans, mut start, end) = (Spans::default(), 0, digits.len());
        let Some(country_len) = number.country_len.map(usize::from) else { return Some(spans) };
        if !number.country_filled_in() {
            start = usize::from(number.exit_prefix_len) + country_len;
            spans.country = Some(field.span_of_digits(start - country_len..start));
        }
        // A trunk prefix is what stands before the national digits, unless a country's own rule has changed those.
        let national = DigitString::from_ascii(&number.to_string()[country_len..]);
        let prefix_end = end.saturating_sub(national.len());
        if prefix_end > start && digits.skip(prefix_end).starts_with(national) {
            spans.trunk_prefix = Some(field.span_of_digits(start..prefix_end));
            start = prefix_end;
        }
        spans.national = Some(field.span_of_digits(start..end));
        if let Some((area, local)) = number.area().zip(number.local()) {
            let border = end - local.len();
            spans.local = Some(field.span_of_digits(border..end));
            if !number.area_filled_in() {
                spans.area = Some(field.span_of_digits(border - area.len()..border));
            }
        }
        Some(spans)
    }

    /// Whether a sender that is no number is no subscriber either, and so no misspelling of one: it is empty, a name,
    /// an address other than a chat account's, or a short code where there is no default area.
    pub(crate) fn is_no_subscriber(&self, text: &[u8]) -> bool {
        let text = text::trim(text, text::is_blank);
        if text.contains(&b'@') {
            return !lookalike::is_chat_address(text);
        }
        if let Ok(([], _)) = grammar::field(text) {
            return self.call(text).is_some_and(|call| call.is_short_code());
        }
        let has_scheme = grammar::recovering_field(text).is_ok_and(|(_, field)| field.scheme.is_some());
        text.is_empty() || (text::first_char(text).is_some_and(char::is_alphabetic) && !has_scheme)
    }

    /// Whether the loose reading of `text` would depend on a default country, and none was named. A text that is a
    /// number in no country does not.
    pub(crate) fn needs_country(&self, text: &[u8]) -> bool {
        if self.reading != Reading::Loose || !self.country_is_assumed() {
            return false;
        }
        let Some(call) = self.call(text) else { return false };
        let has_calling_code = call.has_sign() || (self.hints.always_international && call.is_bare());
        !has_calling_code && (3..=CompleteForm::MAX_LEN).contains(&call.digits.len())
    }

    /// What `text`, which was read as `number`, is as a whole national number, whatever its length suggests.
    pub(crate) fn as_national(&self, text: &[u8], number: Number) -> Option<Number> {
        Some(Number { has_extension: number.has_extension, ..self.call(text)?.national().ok()? })
    }

    /// If `text`, which was read as `number`, has no sign and begins with the home code: the two numbers that it is as
    /// a national and as an international one, and whether that code is its first group.
    pub(crate) fn both_ways(&self, text: &[u8], number: Number) -> Option<(Number, Number, bool)> {
        let (plan, len) = number.complete().plan()?;
        // Most numbers need no second reading.
        let may_be_other = if number.country_filled_in() {
            number.complete().repeats(plan.code)
        } else {
            plan.lengths.has(plan.code.len() + len)
        };
        if !may_be_other || plan.code != self.country() || self.hints.no_home || self.hints.always_international {
            return None;
        }
        let call = self.call(text).filter(|call| !call.has_sign())?;
        let (national, international) = (self.as_national(text, number)?, self.without_country().number(text)?);
        let is_either = national != international && [national, international].contains(&number);
        let is_home = international.complete().calling_code() == Some(plan.code);
        (is_either && is_home).then_some((national, international, call.first_group_len() == plan.code.len()))
    }

    /// What `text` dials, if the loose reading allows its spelling.
    pub(crate) fn call(&self, text: &[u8]) -> Option<Call<'static>> {
        let Ok(([], field)) = grammar::recovering_field(text) else { return None };
        validate(Reading::Loose, self.takes_extensions, &field).ok()?;
        self.call_of(&field, None).ok()
    }

    /// How many digits `text` has, if the loose reading accepts it.
    fn loose_digit_count(&self, text: &[u8]) -> Option<usize> {
        self.with_reading(Reading::Loose).number(text)?;
        Some(self.call(text)?.digits.len())
    }
}

/// The settings.
impl Parser {
    /// With another reading.
    #[must_use]
    pub fn with_reading(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }

    /// With another default country. Only country 98 comes with a default area.
    #[must_use]
    pub fn with_country(self, country: Prefix) -> Self {
        Self { country: Some(country), hints: Hints { no_home: false, ..self.hints }, ..self }
    }

    /// With the loose reading and no default country: every number must begin with its calling code, with or without
    /// a `+`.
    #[must_use]
    pub fn without_country(self) -> Self {
        Self { reading: Reading::Loose, country: None, hints: Hints { no_home: true, ..self.hints }, ..self }
    }

    /// With this default area.
    #[must_use]
    pub fn with_area(self, area: Prefix) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Whether the loose reading takes bare digits to begin with a calling code, whatever their
    /// length: for a gateway that is known to leave out the `+`. A leading `0` or `(` is still national.
    #[must_use]
    pub fn with_always_international(self, always_international: bool) -> Self {
        Self { hints: Hints { always_international, ..self.hints }, ..self }
    }

    /// Whether every number is known to be a mobile phone's, as the sender of a text message is. The
    /// loose reading then supplies the `9` of an Argentine or Brazilian mobile, and refuses short codes.
    #[must_use]
    pub fn with_mobile_senders(self, mobile_senders: bool) -> Self {
        Self { hints: Hints { mobile_senders, ..self.hints }, ..self }
    }

    /// Whether the loose reading accepts an extension, such as `x204`. It is no part of the [`Number`]: the tree has it,
    /// as [`Field::extension`].
    #[must_use]
    pub fn with_extensions(self, takes_extensions: bool) -> Self {
        Self { takes_extensions, ..self }
    }

    /// The reading in force.
    #[must_use]
    pub fn reading(&self) -> Reading {
        self.reading
    }

    /// The default country.
    #[must_use]
    pub fn country(&self) -> Prefix {
        self.country.unwrap_or(IRAN)
    }

    /// Whether the default country is 98 only because none was named.
    #[must_use]
    pub fn country_is_assumed(&self) -> bool {
        self.country.is_none() && !self.hints.no_home
    }

    fn defaults(&self) -> Defaults {
        match (self.country(), self.area) {
            (IRAN, None) => Defaults { country: IRAN, area: Some(TEHRAN) },
            (country, area) => Defaults { country, area },
        }
    }
}

/// Where the parts of a valid number stand, in bytes of its text. A part has no span if it was
/// filled in, or if the text leaves one of its ends open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spans {
    /// The country code, without its sign.
    pub country: Option<Range<usize>>,
    /// What only routes the call, such as the `0` of `021…`.
    pub trunk_prefix: Option<Range<usize>>,
    /// All that is written of the area code and the local number, even if the border between them is open.
    pub national: Option<Range<usize>>,
    /// The area code, without its parentheses.
    pub area: Option<Range<usize>>,
    /// The local number, with the separators inside it.
    pub local: Option<Range<usize>>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_addresses_and_short_codes_are_no_subscribers() {
        let iran = Parser::default().with_reading(Reading::Loose);
        let us = iran.with_country(Prefix(1));
        let nobody = [
            "",
            " ",
            "Irancell",
            "O2",
            "NHS111",
            "ann1985@example.org",
            "12025550101@g.us",
            "555",
            "555010",
            "55501.0",
        ];
        let misspelt = ["55", "5550101 0", "+555", "05550", "(55)501", "tel:55501x", "12@s.whatsapp.net", "555x"];
        assert_eq!(nobody.iter().find(|text| !us.is_no_subscriber(text.as_bytes())), None);
        assert_eq!(misspelt.iter().find(|text| us.is_no_subscriber(text.as_bytes())), None);
        assert!(!iran.is_no_subscriber(b"55501"));
        assert!(iran.with_always_international(true).is_no_subscriber(b"55501"));
    }
}
