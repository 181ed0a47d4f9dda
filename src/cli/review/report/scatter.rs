//! The picture of a sign: its numbers against time, among their neighbours.

use std::collections::BTreeSet;

use tallygram::review::signs::{Sign, Voter};

use super::plot::{Axis, Label, Place, Plot, Shape};
use super::scale::{Times, brief, round_step};
use crate::cli::review::case::Case;
use crate::cli::review::words::phrase::amount;

pub struct Chart {
    pub plot: Plot,
    pub caption: Vec<String>,
}

/// A picture of at most so many `dots`. Its axis counts from the sign's first number, and so gives none away.
pub fn chart(case: &Case, sign: &Sign, times: Option<&Times>, dots: usize) -> Chart {
    let whole = sign.whole();
    let width = (whole.last - whole.first).max(1);
    let (lowest, highest) = (whole.first as f64 - width as f64 / 2.0, whole.last as f64 + width as f64 / 2.0);
    let height = |number: f64| Place((highest - number) / (highest - lowest));

    let voters = case.review.signs.voters(whole.first.saturating_sub(width / 2)..=whole.last + width / 2);
    let (flagged, others): (Vec<_>, Vec<_>) = voters.iter().partition(|voter| sign.flags(voter));
    // One rate for both kinds, so that the picture shows truly how much denser the one is.
    let every = voters.len().div_ceil(dots.max(1)).max(1);
    let across = |voter: &Voter| match times.zip(voter.time()) {
        Some((times, time)) => times.clamped(time),
        None => Place(
            if voter.choice() == sign.choice { 0.25 } else { 0.75 }
                + 0.3 * scatter(voter.number() - voters[0].number()),
        ),
    };
    let shape = |class, voters: &[&Voter]| {
        let mut taken = BTreeSet::new();
        let points = voters.iter().step_by(every).map(|voter| (across(voter), height(voter.number() as f64)));
        Shape::dots(
            class,
            points.filter(|(x, y)| taken.insert(((x.0 * 400.0).round().to_bits(), (y.0 * 200.0).round().to_bits()))),
        )
    };

    let step = round_step(width, 2);
    let offsets = (0..=2).map(|tick| (tick * step, "")).chain([(step, "−")]);
    let ticks = offsets.map(|(offset, minus)| {
        let number = whole.first as f64 + if minus.is_empty() { offset as f64 } else { -(offset as f64) };
        Label::new(height(number), format!("{minus}{}", brief(offset, width)), "")
    });
    let plot = Plot {
        class: "middle",
        description: "Scatter chart of the flagged senders among their neighbours. Its figures are in the caption."
            .into(),
        x: times.map_or_else(|| by_choice(case, sign), |times| times.axis(&case.clock)),
        y: Axis {
            title: "Phone number, counted from the first flagged one".into(),
            ticks: ticks.filter(|tick| (0.0..=1.0).contains(&tick.at.0)).collect(),
        },
        shades: times.map(|times| times.shades(case)).unwrap_or_default(),
        shapes: vec![shape("dots others", &others), shape("dots flagged", &flagged)],
        labels: vec![Label { detail: "senders".into(), ..Label::new(Place(0.5), "Flagged".into(), "flagged") }],
        margin: 7,
        ..Plot::default()
    };
    let dot = if times.is_some() {
        "Each dot is a sender, at the time of their first valid message."
    } else {
        "Each dot is a sender."
    };
    let key = match others.len() {
        0 => "No other number nearby has a counted vote.".into(),
        others => format!("Dark: the flagged senders. Light: {} nearby.", amount(others as u64, "other voter")),
    };
    let sample = (every > 1).then(|| format!("One in {every} is drawn."));
    Chart { plot, caption: [dot.into(), key].into_iter().chain(sample).collect() }
}

/// Without times, the dots stand in two columns.
fn by_choice(case: &Case, sign: &Sign) -> Axis {
    let ticks = [(0.25, case.short_name(sign.choice)), (0.75, "Another".into())];
    Axis { title: "Commonest choice".into(), ticks: ticks.map(|(at, text)| Label::new(Place(at), text, "")).into() }
}

/// From -0.5 to 0.5, in no order that the eye could take for a pattern.
fn scatter(offset: u64) -> f64 {
    let mixed = (offset ^ 0x5555).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ (mixed >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9) as f64 / u64::MAX as f64 - 0.5
}
