//! From an announcement as it was written to what it says of a poll's choices.
//!
//! Each error here is the rest of a sentence that begins "the announced result".

use nom::Finish;

use super::ast::{Announcement, Decimal, Digits, Form, Name};
use super::claim::{Announced, Claim, Percentage};
use super::grammar::{self, Unparsed};
use crate::app::recount::{Choices, Cutoff, Rules};
use crate::diagnostic::{pluralize, quote};
use crate::text;

const FORMS: &str = "give counts (`Amira=4561,Ben=5417`, without thousands separators), percentages \
    (`Amira=31.6%,Ben=37.5%`, or `31%,37%` in the order of the choices), a ranking (`Ben>Amira`), a winner (`Ben`), \
    or the choices that --outcome selects (`Cy,Dee`)";

impl Announced {
    /// Reads `text` as the result of a poll with these `rules`. The error is a whole message for whoever wrote it.
    pub fn read(text: &str, rules: &Rules) -> Result<Self, String> {
        let announced = parse(text).and_then(|announcement| resolve(&announcement, rules));
        announced.map_err(|fault| format!("the announced result {fault}; {FORMS}"))
    }
}

fn parse(text: &str) -> Result<Announcement<'_>, String> {
    match grammar::announcement(text).finish() {
        Ok((_, announcement)) => Ok(announcement),
        Err(_) if text.trim().is_empty() => Err("is empty".into()),
        Err(Unparsed(rest)) => {
            Err(format!("cannot be read at {}", quote(if rest.is_empty() { text.trim() } else { rest })))
        }
    }
}

fn resolve(announcement: &Announcement<'_>, rules: &Rules) -> Result<Announced, String> {
    let mut claim = claim(&announcement.form, &rules.choices, rules.outcome.unwrap_or_default())?;
    let mut participants = announcement.participants.map(count).transpose()?;
    // If the poll has a choice called `participants`, the last figure is that choice's count.
    if let Claim::Counts(counts) = &mut claim
        && let Some(choice) = rules.choices.find("participants")
        && let Some(count) = participants.take()
    {
        counts.push((choice, count));
    }

    let named = claim.named();
    for (index, choice) in named.iter().enumerate() {
        if named[..index].contains(choice) {
            return Err(format!("names {} twice", quote(&rules.choices.labels()[*choice])));
        }
    }
    Ok(Announced { claim, participants })
}

fn claim(form: &Form<'_>, choices: &Choices, cutoff: Cutoff) -> Result<Claim, String> {
    let labels = choices.labels();
    let choice = |&Name(name): &Name<'_>| {
        choices.find(name).ok_or_else(|| {
            let labels: Vec<_> = labels.iter().map(quote).collect();
            format!("names {}, which is none of the choices {}", quote(name), labels.join(", "))
        })
    };
    Ok(match form {
        Form::Counts(counts) => Claim::Counts(each(counts, |(name, digits)| Ok((choice(name)?, count(*digits)?)))?),
        Form::Shares(shares) => {
            Claim::Percentages(each(shares, |(name, decimal)| Ok((choice(name)?, percentage(decimal)?)))?)
        }
        Form::Percentages(figures) if figures.len() > labels.len() => {
            return Err(format!("has more percentages than the poll has choices ({})", labels.len()));
        }
        Form::Percentages(figures) => Claim::Percentages((0..).zip(each(figures, percentage)?).collect()),
        Form::Ranking(names) if names.len() > 1 => Claim::Ranking(each(names, choice)?),
        Form::Ranking(names) | Form::Selection(names) => match &names[..] {
            _ if names.len() != cutoff.count() => {
                let names = pluralize(names.len(), "name");
                return Err(format!("lists {names}, but --outcome {cutoff} selects {}", cutoff.count()));
            }
            [winner] if cutoff == Cutoff::default() => Claim::Winner(choice(winner)?),
            _ => Claim::Selection(cutoff, each(names, choice)?),
        },
    })
}

fn each<T, U>(items: &[T], resolve: impl Fn(&T) -> Result<U, String>) -> Result<Vec<U>, String> {
    items.iter().map(resolve).collect()
}

fn count(Digits(digits): Digits<'_>) -> Result<u64, String> {
    ascii(digits).parse().map_err(|_| format!("has the count {}, which is too large", quote(digits)))
}

fn percentage(decimal: &Decimal<'_>) -> Result<Percentage, String> {
    let whole = ascii(decimal.whole.0);
    let fraction = decimal.fraction.map(|digits| ascii(digits.0)).unwrap_or_default();
    if let Ok(digits) = format!("{whole}{fraction}").parse()
        && let Ok(decimals) = fraction.len().try_into()
        && let Some(percentage) = Percentage::new(digits, decimals)
    {
        return Ok(percentage);
    }
    let point = if fraction.is_empty() { "" } else { "." };
    Err(format!("has {}, which is over 100% or has over nine decimals", quote(format!("{whole}{point}{fraction}%"))))
}

fn ascii(digits: &str) -> String {
    digits.chars().map(text::to_ascii).collect()
}
