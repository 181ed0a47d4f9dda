//! Leaves for a tree that is built in code. Their text passes the grammar, as a parsed leaf's does.

use nom::branch::alt;
use nom::combinator::all_consuming;
use nom::{Finish, Parser};

use super::ast::leaf::{Closing, Digits, Domain, Opening, Scheme, Separator, Sign, TextMark};
use super::grammar;
use super::syntax_error::SyntaxError;

macro_rules! from_text {
    ($($leaf:ident: $parser:expr,)*) => {$(
        impl<'a> TryFrom<&'a str> for $leaf<'a> {
            type Error = SyntaxError<'a>;

            fn try_from(text: &'a str) -> Result<Self, SyntaxError<'a>> {
                all_consuming($parser).parse(text.as_bytes()).finish().map(|(_, leaf)| leaf)
            }
        }
    )*};
}

from_text! {
    Digits: grammar::digits(),
    Separator: grammar::separator(),
    Sign: grammar::sign(),
    Opening: grammar::opening(),
    Closing: grammar::closing(),
    Scheme: grammar::scheme,
    Domain: grammar::domain(),
    TextMark: alt((grammar::apostrophe(), grammar::formula_opening(), grammar::formula_closing())),
}
