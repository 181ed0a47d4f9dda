//! An announcement as it was written.

/// The result that was made public, before its names are looked up among a poll's choices.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Announcement<'a> {
    /// `Amira=4561,Ben=5417`
    Counts(Vec<(Name<'a>, Digits<'a>)>),
    /// `Amira=31.6%,Ben=37.5%`
    Shares(Vec<(Name<'a>, Decimal<'a>)>),
    /// `31%,37%,18%,12%`, in the order of the choices.
    Percentages(Vec<Decimal<'a>>),
    /// `Ben>Amira>Cy`. One name alone is the winner.
    Ranking(Vec<Name<'a>>),
}

/// A choice's label or alias, without the spaces or quotes around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name<'a>(pub &'a str);

/// Digits, in any script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digits<'a>(pub &'a str);

/// The number before a percent sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal<'a> {
    /// What stands before the point.
    pub whole: Digits<'a>,
    /// What stands after it. Its length says how closely the figure must match.
    pub fraction: Option<Digits<'a>>,
}
