//! A pattern as it was written.

/// Fields, with a literal before the first and after each.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Pattern {
    pub prefix: Literal,
    pub fields: Vec<(Field, Literal)>,
}

/// A part of the line that may hold any text.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Field {
    Column(String),
    Skipped,
}

/// All that stands between two fields, which is nothing if they touch each other or an end of the pattern.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Literal(pub Vec<Token>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// Characters other than spaces, with each doubled brace as one.
    Text(String),
    /// Stands for any run of spaces and tabs.
    Spaces,
}
