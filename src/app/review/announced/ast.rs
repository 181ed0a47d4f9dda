//! An announcement as it was written.

/// The result that was made public, before its names are looked up among a poll's choices.
pub struct Announcement<'a> {
    pub form: Form<'a>,
    /// The `participants=9000` that may follow counts or percentages.
    pub participants: Option<Digits<'a>>,
}

pub enum Form<'a> {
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
}

impl<'a> Form<'a> {
    pub fn names(&self) -> Vec<Name<'a>> {
        match self {
            Self::Counts(counts) => counts.iter().map(|&(name, _)| name).collect(),
            Self::Shares(shares) => shares.iter().map(|&(name, _)| name).collect(),
            Self::Percentages(_) => Vec::new(),
            Self::Ranking(names) | Self::Selection(names) => names.clone(),
        }
    }
}

/// A choice's label or alias, without the spaces or quotes around it.
#[derive(Clone, Copy)]
pub struct Name<'a>(pub &'a str);

/// Digits, in any script.
#[derive(Clone, Copy)]
pub struct Digits<'a>(pub &'a str);

/// The number before a percent sign.
#[derive(Clone, Copy)]
pub struct Decimal<'a> {
    pub whole: Digits<'a>,
    /// Its length says how closely the figure must match.
    pub fraction: Option<Digits<'a>>,
}
