//! The tree from left to right: as tokens with spans, and as text.

use std::ops::Range;
use std::{fmt, iter};

use super::tree::{Field, Number, Parts};
use crate::diagnostic::Code;
use crate::text::Class;

/// The smallest piece of a number that has a meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token<'a> {
    /// What it is.
    pub kind: TokenKind,
    /// Its text, which is not empty.
    pub text: &'a str,
    /// Its bytes in the printed tree, which for a parsed one is the text that the parser took.
    pub span: Range<usize>,
}

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TokenKind {
    /// `+` or `00`.
    Sign,
    /// Digits with nothing between them.
    Group,
    /// Spaces, invisible marks, dashes, dots and slashes.
    Separator,
    /// `(`.
    Opening,
    /// `)`.
    Closing,
    /// `tel:` or its like.
    Scheme,
    /// `@s.whatsapp.net` or `@c.us`.
    Domain,
    /// A spreadsheet's `'`, `="` or `"`.
    TextMark,
    /// A whole extension, such as ` ext. 204`.
    Extension,
}

/// A function that is called with each leaf: the kind of its tokens, separators aside, and its text.
type Visit<'v, 'a> = &'v mut dyn FnMut(TokenKind, &'a [u8]);

impl<'a> Field<'a> {
    /// Every token, in order. Together they are the whole text.
    pub fn tokens(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let (mut tokens, mut start) = (Vec::new(), 0);
        self.each_leaf(&mut |kind, leaf| {
            for (kind, text) in split(kind, str::from_utf8(leaf).unwrap_or_default()) {
                tokens.push(Token { kind, text, span: start..start + text.len() });
                start += text.len();
            }
        });
        tokens.into_iter()
    }

    /// The first token that the grammar required and did not find: the rule that this breaks, and its empty text.
    pub(in crate::phone) fn first_missing(&self) -> Option<(Code, &'a [u8])> {
        let (mut missing, mut previous) = (None, TokenKind::Separator);
        self.each_leaf(&mut |kind, text| {
            let code = match (previous, kind) {
                (_, TokenKind::Separator) => return,
                (_, TokenKind::Closing) => Code::UnclosedParenthesis,
                (_, TokenKind::TextMark) => Code::SpreadsheetMark,
                (TokenKind::Sign, _) => Code::MissingCountry,
                (TokenKind::Opening, _) => Code::EmptyParentheses,
                (TokenKind::Closing, _) => Code::MissingLocal,
                _ => Code::EmptyNumber,
            };
            if missing.is_none() && text.is_empty() {
                missing = Some((code, text));
            }
            previous = kind;
        });
        missing
    }

    /// Where some digits stand in the printed tree, from the first of them to the last. An empty range stands for the
    /// separator before that digit.
    pub(crate) fn span_of_digits(&self, digits: Range<usize>) -> Range<usize> {
        let groups = self.tokens().filter(|token| token.kind == TokenKind::Group);
        let places = groups.flat_map(|Token { text, span, .. }| {
            text.char_indices().map(move |(at, c)| span.start + at..span.start + at + c.len_utf8())
        });
        let span = if digits.is_empty() {
            let neighbours = places.take(digits.start + 1).skip(digits.start.saturating_sub(1));
            neighbours.reduce(|before, after| before.end..after.start)
        } else {
            places.take(digits.end).skip(digits.start).reduce(|first, last| first.start..last.end)
        };
        span.unwrap_or_default()
    }

    pub(in crate::phone) fn each_leaf(&self, visit: Visit<'_, 'a>) {
        visit(TokenKind::Separator, self.before.text);
        if let Some(mark) = self.text_mark {
            visit(TokenKind::TextMark, mark);
        }
        if let Some(scheme) = self.scheme {
            visit(TokenKind::Scheme, scheme);
        }
        self.number.each_leaf(visit);
        if let Some(domain) = self.domain {
            visit(TokenKind::Domain, domain);
        }
        if let Some(extension) = self.extension {
            visit(TokenKind::Extension, extension.text);
        }
        visit(TokenKind::Separator, self.after.text);
        if let Some(quote) = self.closing_quote {
            visit(TokenKind::TextMark, quote);
        }
    }
}

impl<'a> Number<'a> {
    /// Every token, in order. Together they are the whole text.
    pub fn tokens(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        Field::from(*self).tokens()
    }

    fn each_leaf(&self, visit: Visit<'_, 'a>) {
        match self {
            Self::Unsigned(parts) => parts.each_leaf(visit),
            Self::Signed { sign, parts } => {
                visit(TokenKind::Sign, sign.text);
                parts.each_leaf(visit);
            }
            Self::CountryInParentheses { opening, sign, country, closing, parts } => {
                visit(TokenKind::Opening, opening.text);
                visit(TokenKind::Sign, sign.text);
                visit(TokenKind::Group, country.text);
                visit(TokenKind::Closing, closing.text);
                if let Some(parts) = parts {
                    parts.each_leaf(visit);
                }
            }
        }
    }
}

impl<'a> Parts<'a> {
    fn each_leaf(&self, visit: Visit<'_, 'a>) {
        match self {
            Self::Joined(digits) => visit(TokenKind::Group, digits.text),
            Self::Divided { country, area, local } => {
                if let Some(country) = country {
                    visit(TokenKind::Group, country.digits.text);
                    visit(TokenKind::Separator, country.separator.text);
                }
                visit(TokenKind::Opening, area.opening.text);
                visit(TokenKind::Group, area.digits.text);
                visit(TokenKind::Closing, area.closing.text);
                visit(TokenKind::Group, local.text);
            }
        }
    }
}

/// Splits a leaf into its separators and the tokens of this `kind` between them.
fn split(kind: TokenKind, mut leaf: &str) -> impl Iterator<Item = (TokenKind, &str)> {
    let separates =
        move |c| Class::of(c).is(Class::SEPARATOR) && !matches!(kind, TokenKind::Domain | TokenKind::Extension);
    let kind_of = move |c| if separates(c) { TokenKind::Separator } else { kind };
    iter::from_fn(move || {
        let first = kind_of(leaf.chars().next()?);
        let (token, rest) = leaf.split_at(leaf.find(|c| kind_of(c) != first).unwrap_or(leaf.len()));
        leaf = rest;
        Some((first, token))
    })
}

/// As it was written.
impl fmt::Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.tokens().map(|token| token.text).collect::<String>())
    }
}

/// As it was written.
impl fmt::Display for Number<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Field::from(*self).fmt(f)
    }
}
