//! From an announcement as it was written to what it says of a poll's choices.

use nom::Finish;

use super::ast::{Announcement, Decimal, Digits, Name};
use super::claim::Claim;
use super::fault::Fault;
use super::grammar::{self, Unread};
use super::percentage::Percentage;
use crate::poll::Choices;
use crate::text;

impl<'a> Announcement<'a> {
    /// Reads one of the forms in `grammar-notes/announced.md`.
    ///
    /// # Errors
    /// If `text` has none of them.
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        let fault = |Unread(rest)| match (text.trim(), rest) {
            ("", _) => Fault::Empty,
            (whole, "") => Fault::Unreadable(whole.into()),
            (_, rest) => Fault::Unreadable(rest.into()),
        };
        grammar::announcement(text).finish().map(|(_, announcement)| announcement).map_err(fault)
    }

    /// Looks its names up among `choices`.
    ///
    /// # Errors
    /// If it names a choice that there is not, or one twice, or has a figure that cannot be.
    pub fn resolve(&self, choices: &Choices) -> Result<Claim, Fault> {
        let labels = choices.labels();
        let choice = |&Name(name): &Name<'_>| {
            choices.find(name).ok_or_else(|| Fault::UnknownChoice { name: name.into(), labels: labels.into() })
        };
        let claim = match self {
            Self::Counts(counts) => Claim::Counts(each(counts, |(name, digits)| Ok((choice(name)?, count(*digits)?)))?),
            Self::Shares(shares) => {
                Claim::Percentages(each(shares, |(name, decimal)| Ok((choice(name)?, percentage(decimal)?)))?)
            }
            Self::Percentages(figures) if figures.len() > labels.len() => return Err(Fault::TooMany(labels.len())),
            Self::Percentages(figures) => Claim::Percentages((0..).zip(each(figures, percentage)?).collect()),
            Self::Ranking(names) => match &names[..] {
                [winner] => Claim::Winner(choice(winner)?),
                names => Claim::Ranking(each(names, choice)?),
            },
        };
        let named = claim.named();
        match (0..named.len()).find(|&place| named[..place].contains(&named[place])) {
            Some(place) => Err(Fault::NamedTwice(labels[named[place]].clone())),
            None if named.is_empty() => Err(Fault::Empty),
            None => Ok(claim),
        }
    }
}

fn each<T, U>(items: &[T], resolve: impl Fn(&T) -> Result<U, Fault>) -> Result<Vec<U>, Fault> {
    items.iter().map(resolve).collect()
}

fn count(Digits(digits): Digits<'_>) -> Result<u64, Fault> {
    ascii(digits).parse().map_err(|_| Fault::Count(digits.into()))
}

fn percentage(decimal: &Decimal<'_>) -> Result<Percentage, Fault> {
    let (whole, fraction) =
        (ascii(decimal.whole.0), decimal.fraction.map_or_else(String::new, |digits| ascii(digits.0)));
    let digits = format!("{whole}{fraction}").parse().ok();
    let read =
        digits.zip(fraction.len().try_into().ok()).and_then(|(digits, decimals)| Percentage::new(digits, decimals));
    read.ok_or_else(|| Fault::Percentage(format!("{whole}{}{fraction}%", if fraction.is_empty() { "" } else { "." })))
}

fn ascii(digits: &str) -> String {
    digits.chars().map(text::to_ascii).collect()
}
