//! Is the announced result right? If not, was it right at some moment?

use jiff::SignedDuration;
use tallygram::review::announced::{Claim, Closings, Comparison, Winner};
use tallygram::review::{Share, Standing};

use super::clock::length;
use super::phrase::{Answer, figure};
use super::table::{Cell, Note};
use crate::cli::review::case::Case;

const TOPIC: &str = "Announcement";

pub fn answer(case: &Case) -> Option<Answer> {
    let comparison = case.review.announced.as_ref()?;
    let (claim, standing) = (&comparison.claim, &case.review.standing);
    let names = |choices: &[usize]| case.names(choices);
    let is_whole = claim.named().len() == standing.votes().len();

    let gist = match comparison.winner {
        _ if comparison.matches() => "The announced result matches the count.",
        Winner::Differs if standing.winner().is_none() => {
            "The announced result does not match the count, which has no winner."
        }
        Winner::Differs if claim.leaders().is_empty() => {
            "The announced result does not match the count, and has the count's winner at zero."
        }
        Winner::Differs => "The announced result does not match the count, and its winner differs.",
        Winner::Same if is_whole && standing.winner().is_some() => {
            "The announced result does not match the count, but the winner is the same."
        }
        _ => "The announced result does not match the count, but it names no other winner.",
    };
    let mut details = Vec::new();
    match (comparison.winner, &claim.leaders()[..]) {
        (Winner::Differs, []) if is_whole => details.push("It has every choice at zero.".into()),
        (Winner::Differs, []) => {
            let zeros = claim.named();
            let rest: Vec<_> = (0..standing.votes().len()).filter(|choice| !zeros.contains(choice)).collect();
            details.push(format!("It has {} at zero, and leaves out {}.", names(&zeros), names(&rest)));
        }
        (Winner::Differs, [first]) => details.push(format!("It puts {} first.", case.name(*first))),
        (Winner::Differs, level) => details.push(format!("It has {} level in first place.", names(level))),
        (Winner::Unsaid, _) => {
            details.push(format!("It leaves out {}, with the most votes.", names(&standing.leaders())));
        }
        _ => {}
    }
    match (claim, &comparison.differing[..]) {
        (_, []) | (Claim::Winner(_), _) => {}
        (Claim::Ranking(_), choices) => {
            details.push(format!("The count does not give its order of {}.", names(choices)));
        }
        (_, [choice]) => details.push(format!("Its figure for {} differs.", case.name(*choice))),
        (_, choices) if choices.len() > 2 && choices.len() == claim.named().len() => {
            details.push(format!("All {} of its figures differ.", choices.len()));
        }
        (_, choices) => details.push(format!("Its figures for {} differ.", names(choices))),
    }
    details.extend(near_miss(claim, standing).filter(|_| !comparison.matches()).map(String::from));
    details.extend(comparison.held.iter().flat_map(|spans| held(case, claim, spans)));
    Some(Answer { topic: TOPIC, gist: gist.into(), details, is_notable: !comparison.matches() })
}

/// A harmless cause that figures which do not match may have.
fn near_miss(claim: &Claim, standing: &Standing) -> Option<&'static str> {
    if claim.is_within_rounding(standing) {
        return Some(
            "Each figure is within rounding of its true share, but to match, all must be rounded to the nearest or all cut.",
        );
    }
    let shares = claim.as_percentages().filter(|shares| !shares.leaders().is_empty())?;
    if shares.matches(standing) {
        Some("Its figures were read as counts. As percentages they would match: if they are, write % after each.")
    } else {
        shares.is_within_rounding(standing).then_some(
            "Its figures were read as counts. As percentages they would be within rounding: if they are, write % after each.",
        )
    }
}

/// The span of closing times that is named first.
pub fn longest(spans: &[Closings]) -> Option<&Closings> {
    spans.iter().max_by_key(|span| {
        span.from.zip(span.until).map_or(SignedDuration::MAX, |(from, until)| until.duration_since(from))
    })
}

fn held(case: &Case, claim: &Claim, spans: &[Closings]) -> Vec<String> {
    let Some(span) = longest(spans) else {
        return vec!["No other closing time gives these figures either.".into()];
    };
    let distance = match case.rules.until.zip(span.from.or(span.until)) {
        Some((close, time)) if close < time => format!(", {} late", length(time.duration_since(close))),
        Some((close, time)) => {
            let more = if span.from.is_none() { " or more" } else { "" };
            format!(", {}{more} early", length(close.duration_since(time)))
        }
        None => String::new(),
    };
    let mut sentences = vec![format!("It would have been right had voting closed {}{distance}.", when(case, span))];
    match spans.len() - 1 {
        0 => {}
        1 => sentences.push("One other span of closing times gives it too.".into()),
        others => sentences.push(format!("{} other spans of closing times give it too.", figure(others as u64))),
    }
    sentences.push(match claim {
        Claim::Counts(counts) if counts.len() > 1 => "That does not show how the announcement came about.".into(),
        _ => "Such figures can agree by chance, so that does not show how the announcement came about.".into(),
    });
    sentences
}

/// Each span of closing times, if the verdict could not name them all.
pub fn spans(case: &Case) -> Option<String> {
    const MOST: usize = 12;
    let spans = case.review.announced.as_ref()?.held.as_ref().filter(|spans| spans.len() > 1)?;
    let shown: Vec<_> = spans.iter().take(MOST).map(|span| when(case, span)).collect();
    let rest = if spans.len() > MOST { "; and at later times, which the JSON lists" } else { "" };
    Some(format!("The announced figures hold if voting closes {}{rest}.", shown.join("; ")))
}

fn when(case: &Case, span: &Closings) -> String {
    let clock = &case.clock;
    match (span.from, span.until) {
        (None, None) => "at any time".into(),
        (None, Some(until)) => format!("at {} or earlier", clock.exact_zoned(until)),
        (Some(from), None) => format!("at {} or later", clock.exact_zoned(from)),
        (Some(from), Some(until)) if until == from => format!("at {}", clock.exact_zoned(until)),
        (Some(from), Some(until)) => format!("between {} and {}", clock.exact(from), clock.exact_zoned(until)),
    }
}

/// What was announced of one choice, and how that compares.
pub fn cell(comparison: &Comparison, choice: usize, standing: &Standing) -> Cell {
    let Some(place) = comparison.claim.named().iter().position(|&named| named == choice) else {
        return String::from("–").into();
    };
    let (text, fault) = match &comparison.claim {
        Claim::Counts(counts) => {
            let (announced, votes) = (counts[place].1, standing.votes_for(choice));
            let way = if announced < votes { "fewer" } else { "more" };
            (figure(announced), format!("{} {way}", figure(announced.abs_diff(votes))))
        }
        Claim::Percentages(shares) => (shares[place].1.to_string(), "differs".into()),
        Claim::Winner(_) => ("winner".into(), "differs".into()),
        _ => (format!("place {}", place + 1), "differs".into()),
    };
    let note = if comparison.differing.contains(&choice) { Note::Alert(fault) } else { Note::Plain("agrees".into()) };
    Cell { text, note: Some(note) }
}

/// What was announced of one choice, as a part of the votes that count.
pub fn share(claim: &Claim, choice: usize, standing: &Standing) -> Option<Share> {
    let place = claim.named().iter().position(|&named| named == choice)?;
    match claim {
        Claim::Counts(counts) if counts[place].1 <= standing.total() => {
            Some(Share::of(counts[place].1, standing.total()))
        }
        Claim::Percentages(shares) => Some(shares[place].1.share()),
        _ => None,
    }
}
