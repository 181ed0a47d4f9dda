//! Turns the place where reading stopped into the fault that a person would name.

use std::fmt;
use std::ops::Range;

use super::stop::Stop;
use super::{Parser, Reading};
use crate::diagnostic::Code;
use crate::text;

/// Texts longer than this are not searched for a second number or a correction.
pub(super) const LONGEST_SEARCHED: usize = 200;

/// Why a text is not a phone number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: Code,
    span: Range<usize>,
}

impl Error {
    /// The rule that is broken.
    #[must_use]
    pub fn code(&self) -> Code {
        self.code
    }

    /// The bytes of the text that break it; empty where something is missing.
    #[must_use]
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code.rule())
    }
}

impl std::error::Error for Error {}

#[cold]
pub(super) fn explain(parser: &Parser, text: &[u8], stop: Stop<'_>) -> Error {
    let span = text::span_of(text, stop.at);
    let (code, span) = something_else(parser, text).unwrap_or_else(|| match stop.code {
        Code::UnclosedParenthesis if !text::chars(&text[span.end..]).any(|(_, c)| text::to_ascii(c) == ')') => {
            (stop.code, char_span(text, span.start))
        }
        Code::UnclosedParenthesis => stray(text, span.end),
        // Something is missing only if nothing else stands in its place.
        _ if span.is_empty() && span.start < text.len() => stray(text, span.start),
        code => (code, span),
    });
    Error { code, span }
}

/// Texts that are not a misspelt number, but another thing altogether.
fn something_else(parser: &Parser, text: &[u8]) -> Option<(Code, Range<usize>)> {
    let trimmed = text::trim(text, text::is_blank);
    let all = text::span_of(text, trimmed);
    if text.len() > LONGEST_SEARCHED {
        return None;
    }
    let plain: String = text::plain(str::from_utf8(trimmed).ok()?).collect();
    if plain.contains('@') {
        return Some((Code::EmailAddress, all));
    }
    if is_scientific(&plain) {
        return Some((Code::DestroyedNumber, all));
    }

    let loose = parser.with_reading(Reading::Loose);
    if loose.number(text).is_some() {
        let decimals = all.end.saturating_sub(2)..all.end;
        let whole = text[all.start..decimals.start.max(all.start)].iter().all(u8::is_ascii_digit);
        return (whole && trimmed.ends_with(b".0")).then_some((Code::DecimalNumber, decimals));
    }
    text::chars(text).find_map(|(at, c)| {
        let (before, after) = text.split_at(at);
        let second = text::trim(&after[c.len_utf8()..], text::is_blank);
        let is_whole =
            |part| loose.shape(part).is_ok_and(|shape| shape.run.digits.len() >= 7) && loose.number(part).is_some();
        if is_extension(after) && loose.number(before).is_some() {
            Some((Code::Extension, at..all.end.max(at)))
        } else if (text::is_blank(c) || "/,;|&\u{60C}".contains(c)) && is_whole(before) && is_whole(second) {
            Some((Code::TwoNumbers, text::span_of(text, second)))
        } else {
            None
        }
    })
}

/// `9.89128E+11`, with a decimal point or comma.
fn is_scientific(text: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    text.split_once(['e', 'E']).is_some_and(|(mantissa, exponent)| {
        let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, "0"));
        whole.len() == 1 && [whole, fraction, exponent.strip_prefix('+').unwrap_or(exponent)].into_iter().all(is_digits)
    })
}

/// `x12`, `ext. 12`, `#12`, `;ext=12`.
fn is_extension(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text).to_lowercase();
    let text = text.trim_start_matches([',', ';']).trim();
    let digits = ["extension", "ext", "x", "#"].iter().find_map(|word| text.strip_prefix(word));
    let digits = digits.unwrap_or("").trim_start_matches(['.', '=', ':', ' ']);
    !digits.is_empty() && digits.chars().all(text::is_digit)
}

/// Names the character at `at`, which the grammar has no place for.
fn stray(text: &[u8], at: usize) -> (Code, Range<usize>) {
    let mut span = char_span(text, at);
    let code = match text::first_char(&text[at..]).map(text::to_ascii) {
        None => Code::NotUtf8,
        Some('+') if text::chars(&text[..at]).any(|(_, c)| text::is_digit(c)) => Code::PlusInside,
        Some('+') if text::chars(&text[..at]).any(|(_, c)| text::to_ascii(c) == '+') => Code::DoublePlus,
        Some('+') => Code::PlusInside,
        Some('(') => Code::SecondParentheses,
        Some(')') => Code::UnopenedParenthesis,
        Some(c) if c.is_alphabetic() => {
            let word = text::chars(&text[at..]).find(|(_, c)| !c.is_alphabetic());
            span.end = word.map_or(text.len(), |(length, _)| at + length);
            Code::Letter
        }
        Some(_) => Code::UnexpectedCharacter,
    };
    (code, span)
}

fn char_span(text: &[u8], at: usize) -> Range<usize> {
    at..text.len().min(at + text::first_char(&text[at..]).map_or(1, char::len_utf8))
}
