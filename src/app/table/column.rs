//! How a user points at a column.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::str::FromStr;

use crate::text;

/// Which column has a role.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// The one with a known name.
    #[default]
    Detect,
    /// None. A table without senders or contents is an error.
    Absent,
    /// The one with this name, ignoring case, spaces and underscores.
    Named(String),
    /// The one at this position, from 1.
    At(NonZeroUsize),
}

impl Column {
    /// Parses `text`, and takes the word `none` for [`Column::Absent`].
    pub(crate) fn or_none(text: &str) -> Self {
        let Ok(column) = text.parse();
        if text == "none" { Self::Absent } else { column }
    }

    /// The indices of the columns that this names, among those with these `names`.
    pub(crate) fn find_in(&self, names: &[String]) -> Vec<usize> {
        match self {
            Self::Named(name) => {
                let name = fold(name);
                (0..names.len()).filter(|&at| fold(&names[at]) == name).collect()
            }
            Self::At(position) if position.get() <= names.len() => vec![position.get() - 1],
            Self::At(_) | Self::Detect | Self::Absent => Vec::new(),
        }
    }

    /// The index from 0, if the column is picked by position.
    pub(crate) fn index(&self) -> Option<usize> {
        if let Self::At(position) = self { Some(position.get() - 1) } else { None }
    }
}

impl FromStr for Column {
    type Err = Infallible;

    /// A position from 1, or else a name.
    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.parse().map_or_else(|_| Self::Named(text.into()), Self::At))
    }
}

/// A header's cell without case, spaces and underscores.
pub(crate) fn fold(name: &str) -> String {
    folded(name).collect()
}

pub(super) fn folded(name: &str) -> impl Iterator<Item = char> {
    let letters = name.chars().filter(|&c| !text::is_blank(c) && c != '_');
    letters.flat_map(char::to_lowercase).map(text::to_persian)
}
