//! Line patterns, which make a table of any log: `grammar-notes/pattern.md`.

mod ast;
mod evaluate;
mod grammar;

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use self::ast::Field;
use self::evaluate::Mismatch;
use super::column::fold;
use crate::app::error::Error;
use crate::diagnostic::quote;

/// What each line of a log looks like: parsed from a text such as `{time} VOTE from={sender} text={text}`.
///
/// `{name}` is a column, `{}` is skipped, a run of spaces matches any run of spaces and tabs, and all else is literal.
///
/// ```
/// use tallygram::poll::Pattern;
///
/// assert!("{time} VOTE {} from={sender} text={text}".parse::<Pattern>().is_ok());
/// assert!("{sender}{text}".parse::<Pattern>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    text: Arc<str>,
    tree: Arc<ast::Pattern>,
}

impl Pattern {
    /// The names of its columns, in order.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.tree.fields.iter().filter_map(|(field, _)| match field {
            Field::Column(name) => Some(name.as_str()),
            Field::Skipped => None,
        })
    }

    /// Matches a whole `line`, and hands the text of each column to `cell`.
    pub(super) fn apply<'a>(&self, line: &'a [u8], cell: impl FnMut(&'a [u8])) -> Result<(), Mismatch<'a, '_>> {
        evaluate::line(&self.tree, line, cell)
    }

    pub(super) fn has_longest_literal(&self, line: &[u8]) -> bool {
        evaluate::has_longest_literal(&self.tree, line)
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |why: String| Err(Error::Usage(why));
        let text = text.trim();
        let tree = match grammar::pattern(text) {
            Ok(("", tree)) => tree,
            Ok((rest, _)) | Err(nom::Err::Error((rest, _)) | nom::Err::Failure((rest, _))) => {
                return refuse(format!(
                    "the brace at {} belongs to no field; write a field as `{{name}}` or `{{}}`, and a brace as `{{{{` or `}}}}`",
                    quote(rest)
                ));
            }
            Err(nom::Err::Incomplete(_)) => return refuse("the pattern is cut short".into()),
        };
        if tree.fields.iter().rev().skip(1).any(|(_, literal)| literal.0.is_empty()) {
            return refuse("two fields have nothing between them, so nothing tells where the first ends".into());
        }
        let pattern = Self { text: text.into(), tree: tree.into() };
        let mut names = HashSet::new();
        if let Some(name) = pattern.columns().find(|name| !names.insert(fold(name))) {
            return refuse(format!("two fields have the name {}", quote(name)));
        }
        if names.is_empty() {
            return refuse("the pattern has no column; write one as `{sender}` or `{text}`".into());
        }
        Ok(pattern)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
