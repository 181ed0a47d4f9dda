//! The chart of the race over time.

use std::num::NonZeroU32;

use tallygram::review::facts::Race;

use super::plot::{Label, Plot, Shape, spread};
use super::scale::{Counts, Times, round_time};
use crate::cli::review::case::Case;
use crate::cli::review::words::announced::longest;
use crate::cli::review::words::phrase::{amount, columns, figure};
use crate::cli::review::words::table::{Column, Row, Table};

/// How many lines have a name. The others are thin and grey.
const NAMED: usize = 8;

pub struct Chart {
    pub plot: Plot,
    pub caption: Vec<String>,
    pub figures: Table,
}

/// `None` if no vote counts.
pub fn chart(case: &Case, times: &Times) -> Option<Chart> {
    let step = round_time(times.seconds(), 300);
    let steps = u16::try_from((times.seconds() + step - 1) / step).ok()?;
    let race = Race::of(&case.ledger, &case.rules, times.start(), NonZeroU32::new(step.try_into().ok()?)?, steps);
    let standing = &case.review.standing;
    let ranking: Vec<_> = standing.ranking().into_iter().filter(|&choice| standing.votes_for(choice) > 0).collect();
    let counts = Counts::up_to(standing.votes_for(*ranking.first()?), 6);
    let named = &ranking[..if ranking.len() > NAMED { NAMED - 2 } else { ranking.len() }];

    let line = |(place, &choice): (usize, &usize)| {
        let (class, every) = if place < named.len() { (format!("line s{place}"), 1) } else { ("line rest".into(), 5) };
        let stages = race.stages.iter().step_by(every).chain(race.stages.last());
        Shape::line(
            class,
            stages.map(|(time, standing)| (times.clamped(*time), counts.place(standing.votes_for(choice)))),
        )
    };
    let label = |(place, &choice): (usize, &usize)| {
        let end = counts.place(standing.votes_for(choice));
        match named.get(place) {
            Some(_) => Label {
                detail: figure(standing.votes_for(choice)),
                ..Label::new(end, case.short_name(choice), format!("s{place}"))
            },
            None => Label::new(end, format!("{} others", ranking.len() - place), "rest"),
        }
    };
    let mut labels: Vec<_> = ranking.iter().enumerate().take(named.len() + 1).map(label).collect();
    spread(&mut labels, 0.105);

    let plot = Plot {
        class: "tall",
        description: "Line chart of each choice's counted votes over time. Its figures follow in a table.".into(),
        x: times.axis(&case.clock),
        y: counts.axis("Counted votes so far".into()),
        shades: times.shades(case),
        moments: moments(case, times),
        shapes: ranking.iter().enumerate().rev().map(line).collect(),
        margin: labels.iter().map(|label| columns(&label.text).max(label.detail.len())).max().unwrap_or(0),
        labels,
    };
    let caption = caption(case, &race, &plot, ranking.len() - named.len());
    Some(Chart { plot, caption, figures: figures(case, &race, named) })
}

/// When voting opened and closed, and when the announcement would have been right.
fn moments(case: &Case, times: &Times) -> Vec<Label> {
    let held = case.review.announced.as_ref().and_then(|comparison| longest(comparison.held.as_ref()?));
    let held = held.and_then(|span| {
        let time = span.from.or(span.until)?;
        let at = times.place(time)?;
        let label = Label::new(at, "Announced figures".into(), if at.0 > 0.5 { "held before" } else { "held after" });
        Some(Label { detail: format!("right at {}", case.clock.time(time)), ..label })
    });
    times.window(case).into_iter().chain(held).collect()
}

fn caption(case: &Case, race: &Race, plot: &Plot, unnamed: usize) -> Vec<String> {
    let overtaking = race.overtaken().zip(case.review.standing.winner()).map(|(time, winner)| {
        // A stage may end within a minute; the caption need not be so fine.
        let minute = jiff::TimestampRound::new().smallest(jiff::Unit::Minute).mode(jiff::RoundMode::Ceil);
        format!(
            "{} took the lead for good at about {}.",
            case.name(winner),
            case.clock.zoned(time.round(minute).unwrap_or(time))
        )
    });
    let sentences = [
        overtaking,
        Some("Each line adds up the votes that count, by the time at which they came.".into()),
        (unnamed > 0).then(|| format!("The thin lines are the other {}.", amount(unnamed as u64, "choice"))),
        (!plot.shades.is_empty()).then(|| "Voting was closed in the grey parts.".into()),
    ];
    sentences.into_iter().flatten().collect()
}

/// The votes at about ten times.
fn figures(case: &Case, race: &Race, named: &[usize]) -> Table {
    let every = (race.stages.len() / 10).next_multiple_of(10).max(10);
    let stages = race
        .stages
        .iter()
        .enumerate()
        .filter(|&(stage, _)| (stage > 0 && stage % every == 0) || stage + 1 == race.stages.len());
    let rows = stages.map(|(_, (time, standing))| {
        Row::of(
            [case.clock.short(*time)].into_iter().chain(named.iter().map(|&choice| figure(standing.votes_for(choice)))),
        )
    });
    let choices = named
        .iter()
        .enumerate()
        .map(|(place, &choice)| Column { is_minor: place >= 3, ..Column::figures(case.short_name(choice)) });
    Table { columns: [Column::words("Before")].into_iter().chain(choices).collect(), rows: rows.collect() }
}
