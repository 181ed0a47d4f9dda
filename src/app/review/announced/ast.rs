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
    /// `Ben>Amira>Cy`, or one name alone.
    Ranking(Vec<Name<'a>>),
    /// `Dev,Esme`: two or more choices that the vote selected.
    Selection(Vec<Name<'a>>),
    /// `Amira=4561,Ben=5417,participants=9000`: counts or percentages, and then the number of participants.
    WithParticipants(Box<Self>, Digits<'a>),
}

impl<'a> Announcement<'a> {
    /// The names in it, in order.
    #[must_use]
    pub fn names(&self) -> Vec<Name<'a>> {
        match self {
            Self::Counts(counts) => counts.iter().map(|&(name, _)| name).collect(),
            Self::Shares(shares) => shares.iter().map(|&(name, _)| name).collect(),
            Self::Percentages(_) => Vec::new(),
            Self::Ranking(names) | Self::Selection(names) => names.clone(),
            Self::WithParticipants(figures, _) => figures.names(),
        }
    }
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
