//! Why a text is not a phone number: the broken rule, and its place in the text.

use std::fmt;
use std::ops::Range;

use super::ast::{Extension, Field};
use super::evaluate::contest::BrokenRule;
use crate::diagnostic::Code;
use crate::text::{self, Class};

/// Why a text is not a phone number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: Code,
    span: Range<usize>,
}

impl Error {
    pub(super) fn new(code: Code, span: Range<usize>) -> Self {
        Self { code, span }
    }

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

/// Why a tree was refused. It costs little, and becomes an [`Error`] only for a caller who asks why.
#[derive(Clone, Debug)]
pub(super) enum Refusal<'a> {
    /// This text breaks this rule of spelling.
    Misspelt(Code, &'a [u8]),
    /// A token is missing. [`Field::first_missing`] says which.
    Missing,
    /// The grammar stopped before the end of the text.
    Unread,
    /// The evaluator refused it.
    Digits(BrokenRule),
}

impl Refusal<'_> {
    /// The error for `text`, which the grammar read as `field` with `rest` left over.
    pub fn locate(self, text: &[u8], field: &Field<'_>, rest: &[u8]) -> Error {
        let unread = text.len() - rest.len();
        match self {
            Self::Unread => stray_character(text, unread),
            // In `1-800-FLOWERS` the dash is the last thing that was read, but it does not end the number.
            Self::Misspelt(Code::TrailingSeparator, _) if text::first_char(rest).is_some_and(char::is_alphabetic) => {
                stray_character(text, unread)
            }
            Self::Misspelt(code @ Code::CountryInParentheses, opening) => {
                let opening = text::span_of(text, opening);
                let end = spans(text, Class::CLOSING).next().map_or(opening.end, |closing| closing.end);
                Error::new(code, opening.start..end)
            }
            Self::Misspelt(code, at) => Error::new(code, text::span_of(text, at)),
            Self::Missing => {
                let (code, place) = field.first_missing().unwrap_or((Code::EmptyNumber, rest));
                missing_token(text, code, text::span_of(text, place).start)
            }
            Self::Digits(BrokenRule { code, digits }) => Error::new(code, field.span_of_digits(digits)),
        }
    }
}

/// The error for what the grammar took for an `extension` of `text`, and is none.
pub(super) fn false_extension(text: &[u8], extension: Extension<'_>) -> Error {
    stray_character(text, text::span_of(text, text::skip(Class::SEPARATOR, extension.text)).start)
}

/// The error for a token that is missing at byte `at`, which breaks the rule `code`.
fn missing_token(text: &[u8], code: Code, mut at: usize) -> Error {
    if code == Code::UnclosedParenthesis {
        // A `)` may have a separator before it.
        at = text.len() - text::skip(Class::SEPARATOR, &text[at..]).len();
    }
    let opening = spans(&text[..at], Class::OPENING).last();
    let closing = spans(text, Class::CLOSING).find(|closing| closing.start >= at);
    match (code, opening, closing) {
        (Code::SpreadsheetMark, ..) => {
            let start = text.len() - text::skip(Class::SEPARATOR, text).len();
            Error::new(code, start..start + "=\"".len())
        }
        (Code::EmptyParentheses, Some(opening), Some(closing)) if closing.start == at => {
            Error::new(code, opening.start..closing.end)
        }
        (Code::EmptyParentheses | Code::UnclosedParenthesis, Some(opening), None) => {
            Error::new(Code::UnclosedParenthesis, opening)
        }
        _ if at == text.len() => Error::new(code, at..at),
        // Something else stands where the token should be, and that is easier to point at.
        _ => stray_character(text, at),
    }
}

/// The error for the character at byte `at`, which the grammar has no place for.
fn stray_character(text: &[u8], at: usize) -> Error {
    let first = text::first_char(&text[at..]);
    let mut end = at + first.map_or(1, char::len_utf8);
    let follows = |class| spans(&text[..at], class).next().is_some();
    let code = match first.map(text::to_ascii) {
        None => Code::NotUtf8,
        Some('+') if follows(Class::PLUS) && !follows(Class::DIGIT) => Code::DoublePlus,
        Some('+') => Code::PlusInside,
        Some('(') => Code::SecondParentheses,
        Some(')') => Code::UnopenedParenthesis,
        Some(c) if c.is_alphabetic() => {
            let after_word = text::chars(&text[at..]).find(|(_, c)| !c.is_alphabetic());
            end = after_word.map_or(text.len(), |(length, _)| at + length);
            Code::Letter
        }
        Some(_) => Code::UnexpectedCharacter,
    };
    Error::new(code, at..end)
}

/// The span of each character of this class.
fn spans(text: &[u8], wanted: Class) -> impl Iterator<Item = Range<usize>> {
    text::classes(text).filter(move |(class, _)| class.is(wanted)).map(|(_, c)| text::span_of(text, c))
}
