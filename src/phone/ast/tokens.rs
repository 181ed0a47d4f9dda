//! The tree from left to right: as tokens with spans, and as text.

use std::ops::Range;
use std::{fmt, iter};

use super::tree::{Field, Number, Parts};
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
    /// `@s.whatsapp.net`.
    Domain,
    /// A spreadsheet's `'`, `="` or `"`.
    TextMark,
}

/// Takes each leaf, with the kind of its tokens that are not separators.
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

    pub(in crate::phone) fn each_leaf(&self, visit: Visit<'_, 'a>) {
        visit(TokenKind::Separator, self.before.0);
        if let Some(quoting) = self.quoting {
            visit(TokenKind::TextMark, quoting.opening.0);
        }
        if let Some(scheme) = self.scheme {
            visit(TokenKind::Scheme, scheme.0);
        }
        self.number.each_leaf(visit);
        if let Some(domain) = self.domain {
            visit(TokenKind::Domain, domain.0);
        }
        visit(TokenKind::Separator, self.after.0);
        if let Some(closing) = self.quoting.and_then(|quoting| quoting.closing) {
            visit(TokenKind::TextMark, closing.0);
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
                visit(TokenKind::Sign, sign.0);
                parts.each_leaf(visit);
            }
            Self::CountryInParentheses { opening, sign, country, closing, parts } => {
                visit(TokenKind::Opening, opening.0);
                visit(TokenKind::Sign, sign.0);
                visit(TokenKind::Group, country.0);
                visit(TokenKind::Closing, closing.0);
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
            Self::Joined(digits) => visit(TokenKind::Group, digits.0),
            Self::Divided { country, area, local } => {
                if let Some(country) = country {
                    visit(TokenKind::Group, country.digits.0);
                    visit(TokenKind::Separator, country.separator.0);
                }
                visit(TokenKind::Opening, area.opening.0);
                visit(TokenKind::Group, area.digits.0);
                visit(TokenKind::Closing, area.closing.0);
                visit(TokenKind::Group, local.0);
            }
        }
    }
}

/// A leaf as its separators, and the pieces of this `kind` between them.
fn split(kind: TokenKind, mut leaf: &str) -> impl Iterator<Item = (TokenKind, &str)> {
    let separates = move |c| Class::of(c).is(Class::SEPARATOR) && kind != TokenKind::Domain;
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
