//! From an announcement as it was written to what it says of a poll's choices.

use nom::Finish;

use super::ast::{Announcement, Decimal, Digits, Name};
use super::claim::{Claim, Percentage};
use super::fault::AnnouncementFault;
use super::grammar::{self, Unread};
use crate::app::recount::{Choices, Cutoff};
use crate::text;

impl<'a> Announcement<'a> {
    /// Reads one of the forms in `grammar-notes/announced.md`.
    ///
    /// # Errors
    /// If `text` has none of them.
    pub fn parse(text: &'a str) -> Result<Self, AnnouncementFault> {
        let fault = |Unread(rest)| match (text.trim(), rest) {
            ("", _) => AnnouncementFault::Empty,
            (whole, "") => AnnouncementFault::Unreadable(whole.into()),
            (_, rest) => AnnouncementFault::Unreadable(rest.into()),
        };
        grammar::announcement(text).finish().map(|(_, announcement)| announcement).map_err(fault)
    }

    /// Looks its names up among `choices`, for a vote that selects the choice with the most votes.
    ///
    /// # Errors
    /// As [`Announcement::resolve_for`].
    pub fn resolve(&self, choices: &Choices) -> Result<Claim, AnnouncementFault> {
        self.resolve_for(choices, Cutoff::default())
    }

    /// Looks its names up among `choices`, for a vote that decides `cutoff`.
    ///
    /// # Errors
    /// If it names an unknown choice, or one choice twice; if a figure is impossible; or if it lists more or fewer
    /// names than the cutoff selects.
    pub fn resolve_for(&self, choices: &Choices, cutoff: Cutoff) -> Result<Claim, AnnouncementFault> {
        let claim = self.claim(choices, cutoff)?;
        let named = claim.named();
        match (0..named.len()).find(|&index| named[..index].contains(&named[index])) {
            Some(index) => Err(AnnouncementFault::NamedTwice(choices.labels()[named[index]].clone())),
            None if named.is_empty() => Err(AnnouncementFault::Empty),
            None => Ok(claim),
        }
    }

    fn claim(&self, choices: &Choices, cutoff: Cutoff) -> Result<Claim, AnnouncementFault> {
        let labels = choices.labels();
        let choice = |&Name(name): &Name<'_>| {
            let unknown = || AnnouncementFault::UnknownChoice { name: name.into(), labels: labels.into() };
            choices.find(name).ok_or_else(unknown)
        };
        Ok(match self {
            Self::Counts(counts) => Claim::Counts(each(counts, |(name, digits)| Ok((choice(name)?, count(*digits)?)))?),
            Self::Shares(shares) => {
                Claim::Percentages(each(shares, |(name, decimal)| Ok((choice(name)?, percentage(decimal)?)))?)
            }
            Self::Percentages(figures) if figures.len() > labels.len() => {
                return Err(AnnouncementFault::TooMany(labels.len()));
            }
            Self::Percentages(figures) => Claim::Percentages((0..).zip(each(figures, percentage)?).collect()),
            Self::Ranking(names) if names.len() > 1 => Claim::Ranking(each(names, choice)?),
            Self::Ranking(names) | Self::Selection(names) => match &names[..] {
                _ if names.len() != cutoff.count() => {
                    return Err(AnnouncementFault::WrongNumberOfNames { names: names.len(), cutoff });
                }
                [winner] if cutoff == Cutoff::default() => Claim::Winner(choice(winner)?),
                _ => Claim::Selection(cutoff, each(names, choice)?),
            },
            Self::WithParticipants(figures, digits) => {
                match (figures.claim(choices, cutoff)?, choices.find("participants")) {
                    // A poll may have a choice of that name.
                    (Claim::Counts(counts), Some(choice)) => {
                        Claim::Counts([counts, vec![(choice, count(*digits)?)]].concat())
                    }
                    (claim, _) => Claim::WithParticipants(Box::new(claim), count(*digits)?),
                }
            }
        })
    }
}

fn each<T, U>(items: &[T], resolve: impl Fn(&T) -> Result<U, AnnouncementFault>) -> Result<Vec<U>, AnnouncementFault> {
    items.iter().map(resolve).collect()
}

fn count(Digits(digits): Digits<'_>) -> Result<u64, AnnouncementFault> {
    ascii(digits).parse().map_err(|_| AnnouncementFault::Count(digits.into()))
}

fn percentage(decimal: &Decimal<'_>) -> Result<Percentage, AnnouncementFault> {
    let whole = ascii(decimal.whole.0);
    let fraction = decimal.fraction.map(|digits| ascii(digits.0)).unwrap_or_default();
    let read = || Percentage::new(format!("{whole}{fraction}").parse().ok()?, fraction.len().try_into().ok()?);
    let point = if fraction.is_empty() { "" } else { "." };
    read().ok_or_else(|| AnnouncementFault::Percentage(format!("{whole}{point}{fraction}%")))
}

fn ascii(digits: &str) -> String {
    digits.chars().map(text::to_ascii).collect()
}
