//! Is the announced result right? If not, was it right at some moment?

use std::ops::Range;

use jiff::Timestamp;

use super::clock::length;
use super::phrase::{Answer, agreeing, figure};
use super::table::{Cell, Note};
use super::view::View;
use crate::app::recount::Cutoff;
use crate::app::review::announced::{Claim, Closings, Comparison, Winner};
use crate::app::review::standing::{Share, Standing};
use crate::cli::review::audience::Audience;
use crate::diagnostic::pluralize;

pub fn answer(view: &View<'_>) -> Option<Answer> {
    let comparison = view.review.announced.as_ref()?;
    let is_wrong = !comparison.matches();
    let gist = if is_wrong {
        format!("The announced result does not match the count{}.", consequence(view, comparison))
    } else {
        "The announced result matches the count.".into()
    };
    let mut details = Vec::from_iter(first_place(view, comparison));
    details.extend(differences(view, comparison));
    details.extend(participants(view, comparison));
    details.extend(near_miss(comparison, &view.review.standing).map(String::from));
    if let Some(spans) = comparison.held.as_ref().filter(|_| !view.withheld.closing) {
        details.extend(held(view, comparison, spans));
    }
    Some(Answer { topic: "Announcement", gist, details, is_notable: is_wrong })
}

fn is_complete(view: &View<'_>, claim: &Claim) -> bool {
    claim.named().len() == view.labels.len()
}

/// What a mismatch means for the outcome.
fn consequence(view: &View<'_>, comparison: &Comparison) -> &'static str {
    let is_decided = view.review.decision.choices.is_some();
    let is_plain = view.review.cutoff == Cutoff::default();
    match comparison.outcome_differs {
        true if !is_decided => ", in which the outcome is undecided",
        true if is_plain && comparison.claim.leaders().is_empty() => ", and has the choice with the most votes at zero",
        true => ", and its outcome differs",
        false if is_decided && is_complete(view, &comparison.claim) => ", but the outcome is the same",
        false => ", but it gives no other outcome",
    }
}

/// Whom it puts first, if that is what the vote decides and it is not the choice with the most votes.
fn first_place(view: &View<'_>, comparison: &Comparison) -> Option<String> {
    if view.review.cutoff != Cutoff::default() {
        return None;
    }
    let claim = &comparison.claim;
    let is_complete = is_complete(view, claim);
    let subject =
        if is_complete || matches!(claim, Claim::Winner(_)) { "It" } else { "Of the choices that it names, it" };
    Some(match (comparison.winner, &claim.leaders()[..]) {
        (Winner::Differs, []) if is_complete => "It has every choice at zero.".into(),
        (Winner::Differs, []) => {
            let zeros = claim.named();
            let rest: Vec<_> = (0..view.labels.len()).filter(|choice| !zeros.contains(choice)).collect();
            format!("It has {} at zero, and leaves out {}.", view.names(&zeros), view.names(&rest))
        }
        (Winner::Differs, [first]) => format!("{subject} puts {} first.", view.name(*first)),
        (Winner::Differs, level) => format!("{subject} has {} level in first place.", view.names(level)),
        (Winner::Unsaid, _) => {
            format!("It leaves out {}, with the most votes.", view.names(&view.review.standing.leaders()))
        }
        (Winner::Same, _) => return None,
    })
}

fn differences(view: &View<'_>, comparison: &Comparison) -> Option<String> {
    Some(match (&comparison.claim, &comparison.differing[..]) {
        (_, []) | (Claim::Winner(_), _) => return None,
        (Claim::Ranking(_), choices) => format!("The count does not give its order of {}.", view.names(choices)),
        (Claim::Selection(..), choices) => {
            format!("It names {}, which the count does not bear out.", view.names(choices))
        }
        (_, [choice]) => format!("Its figure for {} differs.", view.name(*choice)),
        (claim, choices) if choices.len() > 2 && choices.len() == claim.named().len() => {
            format!("All {} of its figures differ.", choices.len())
        }
        (_, choices) => format!("Its figures for {} differ.", view.names(choices)),
    })
}

fn participants(view: &View<'_>, comparison: &Comparison) -> Option<String> {
    let announced = pluralize(figure(comparison.participants?), "participant");
    Some(if comparison.participants_differ {
        format!("It gives {announced}, and the count has {}.", figure(view.review.outcome.participants()))
    } else {
        format!("It gives {announced}, as the count does.")
    })
}

/// A harmless cause that figures which do not match may have.
fn near_miss(comparison: &Comparison, standing: &Standing) -> Option<&'static str> {
    if comparison.differing.is_empty() {
        return None;
    }
    if comparison.claim.is_within_rounding(standing) {
        return Some(
            "Each figure is its true share rounded up or down, but to match, all must be rounded to the nearest or all cut.",
        );
    }
    let shares = comparison.claim.as_percentages().filter(|shares| !shares.leaders().is_empty())?;
    if shares.matches(standing) {
        Some("Its figures were read as counts. As percentages they would match: if they are, write % after each.")
    } else if shares.is_within_rounding(standing) {
        Some(
            "Its figures were read as counts. As percentages they would be the true shares rounded up or down: if they are, write % after each.",
        )
    } else {
        None
    }
}

/// The stretch of the race in which the announced figures began to hold, unless that is withheld.
pub fn stretch(view: &View<'_>) -> Option<Range<Timestamp>> {
    let time = view.review.announced.as_ref()?.held_at().filter(|_| !view.withheld.closing)?;
    view.race.as_ref()?.around(time)
}

fn held(view: &View<'_>, comparison: &Comparison, spans: &[Closings]) -> Vec<String> {
    let Some(span) = comparison.longest_held() else {
        return vec!["No other closing time gives these figures either.".into()];
    };
    let closing = view.review.closing();
    // At an exact time, the announced figures would be one more count to subtract from those of the race.
    let time = if view.audience == Audience::Private {
        when(view, span) + &closing.and_then(|closing| distance(span, closing)).unwrap_or_default()
    } else if let Some(stretch) = stretch(view) {
        format!("at some time {}", view.clock.between(&stretch))
    } else {
        if closing.is_some_and(|closing| span.from > Some(closing)) { "later" } else { "earlier" }.into()
    };
    let mut sentences = vec![format!("It would have been right had voting closed {time}.")];
    if let (others @ 1.., Audience::Private) = (spans.len() as u64 - 1, view.audience) {
        let verb = agreeing(others, "gives", "give");
        sentences.push(format!("{} of closing times {verb} it too.", pluralize(figure(others), "other span")));
    }
    let caution = match &comparison.claim {
        Claim::Counts(counts) if counts.len() > 1 => "That does not show how the announcement came about.",
        _ => "Such figures can agree by chance, so that does not show how the announcement came about.",
    };
    sentences.push(caution.into());
    sentences
}

/// `, from 1 minute to 55 minutes early`: how far both ends of a span are from the real `closing`.
fn distance(span: &Closings, closing: Timestamp) -> Option<String> {
    let is_late = span.from.is_some_and(|from| from > closing);
    let (near, far, side) = if is_late { (span.from, span.until, "late") } else { (span.until, span.from, "early") };
    let away = |time: Timestamp| length(time.duration_since(closing));
    let near = away(near?);
    Some(match far.map(away) {
        None => format!(", {near} or more {side}"),
        Some(far) if far.trim_start_matches("about ") == near.trim_start_matches("about ") => format!(", {far} {side}"),
        Some(far) => format!(", from {near} to {far} {side}"),
    })
}

/// Each span of closing times, if the verdict could not name them all.
pub fn spans(view: &View<'_>) -> Option<String> {
    const MAX_SPANS: usize = 12;
    let spans = view.review.announced.as_ref()?.held.as_ref().filter(|spans| spans.len() > 1)?;
    let shown: Vec<_> = spans.iter().take(MAX_SPANS).map(|span| when(view, span)).collect();
    let rest = if spans.len() > MAX_SPANS { "; and at later times, which the JSON lists" } else { "" };
    Some(format!("The announced figures hold if voting closes {}{rest}.", shown.join("; ")))
}

fn when(view: &View<'_>, span: &Closings) -> String {
    let clock = &view.clock;
    match (span.from, span.until) {
        (None, None) => "at any time".into(),
        (None, Some(until)) => format!("at {} or earlier", clock.exact_zoned(until)),
        (Some(from), None) => format!("at {} or later", clock.exact_zoned(from)),
        (Some(from), Some(until)) if until == from => format!("at {}", clock.exact_zoned(until)),
        (Some(from), Some(until)) => format!("between {} and {}", clock.exact(from), clock.exact_zoned(until)),
    }
}

/// What was announced of one choice, and how that compares with the count.
pub fn cell(view: &View<'_>, comparison: &Comparison, choice: usize) -> Cell {
    let named = comparison.claim.named();
    let Some(index) = named.iter().position(|&named| named == choice) else {
        return String::from("–").into();
    };
    let mut difference = String::from("differs");
    let text = match &comparison.claim {
        Claim::Counts(counts) => {
            let announced = counts[index].1;
            let votes = view.review.standing.votes[choice];
            difference =
                format!("{} {}", figure(announced.abs_diff(votes)), if announced < votes { "fewer" } else { "more" });
            figure(announced)
        }
        Claim::Percentages(shares) => shares[index].1.to_string(),
        claim @ Claim::Ranking(_) if is_complete(view, claim) => format!("place {}", index + 1),
        // A ranking that leaves choices out claims an order, and no places.
        Claim::Ranking(_) => format!("{} of {} named", index + 1, named.len()),
        _ => "named".into(),
    };
    let differs = comparison.differing.contains(&choice);
    Cell::with_note(text, if differs { Note::Alert(difference) } else { Note::Plain("agrees".into()) })
}

/// What was announced of one choice, as a share of the votes that count.
pub fn share(claim: &Claim, choice: usize, standing: &Standing) -> Option<Share> {
    let index = claim.named().iter().position(|&named| named == choice)?;
    match claim {
        Claim::Counts(counts) if counts[index].1 <= standing.total() => {
            Some(Share::of(counts[index].1, standing.total()))
        }
        Claim::Percentages(shares) => Some(shares[index].1.share()),
        _ => None,
    }
}
