//! The report's charts: the race, the messages over time, and the senders of each sign.

use std::collections::BTreeSet;

use jiff::{RoundMode, SignedDuration, Timestamp, TimestampRound, Unit};

use super::plot::{Axis, CountScale, MINUTE, Plot, Point, Position, Series, Tick, TimeScale, abbreviate, round_step};
use crate::app::review::facts::Race;
use crate::app::review::signs::{Sign, Voter};
use crate::cli::review::words::clock::length;
use crate::cli::review::words::phrase::figure;
use crate::cli::review::words::table::{Row, Table};
use crate::cli::review::words::view::View;
use crate::cli::review::words::{announced, facts, outcome};
use crate::diagnostic::pluralize;

/// A disc, a square, two triangles and a diamond, and the first three again, which the style sheet draws hollow.
const MARKERS: [&str; 8] = [DISC, SQUARE, TRIANGLE, "M0-6 5 0 0 6-5 0Z", "M0 5-5-4H5Z", DISC, SQUARE, TRIANGLE];
const DISC: &str = "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0";
const SQUARE: &str = "M-4-4H4V4H-4Z";
const TRIANGLE: &str = "M0-5 5 4H-5Z";

/// Into about how many steps a chart divides its time, and into about how many rows the table of its figures does.
const CHART_STEPS: i64 = 300;
const TABLE_ROWS: i64 = 12;

pub struct Chart {
    pub plot: Plot,
    pub caption: Vec<String>,
    /// The figures behind the picture, for print and for readers who cannot see it.
    pub figures: Option<Table>,
}

/// Each choice's votes over time. `None` if no vote counts.
pub fn race(view: &View<'_>, scale: &TimeScale) -> Option<Chart> {
    let standing = &view.review.standing;
    let step = scale.step(CHART_STEPS, 1);
    let steps = scale.length().unsigned_abs().div_ceil(step.unsigned_abs()).try_into().ok()?;
    let race = Race::of(view.review.ledger, view.review.rules, scale.start(), step, steps);
    let counts = CountScale::up_to(standing.votes[*standing.leaders().first()?], 6);
    let room = if view.labels.len() > MARKERS.len() { MARKERS.len() - 2 } else { MARKERS.len() };
    let named = outcome::nearest_choices(view, room, &[]);

    let line = |choice: usize, every: usize| {
        let stages = race.stages.iter().step_by(every).chain(race.stages.last());
        stages.map(|(time, so_far)| (scale.clamped(*time), counts.position(so_far.votes[choice]))).collect::<Vec<_>>()
    };
    let named_line = |(index, &choice): (usize, &usize)| {
        let points = line(choice, 1);
        // The markers are staggered, so that they stay apart where lines run together.
        let marked = [18, 28, 38].map(|fortieths| points[(points.len() - 1) * (fortieths - index) / 40]).into();
        let name = format!("{}: {}", view.labels[choice], figure(standing.votes[choice]));
        Series { marker: MARKERS[index], marked, ..Series::lines(&format!("s{index}"), name, [points]) }
    };
    let others: Vec<_> = (0..view.labels.len()).filter(|choice| !named.contains(choice)).collect();
    let mut series = Vec::from_iter(closed(view, scale));
    series.extend(announcement(view, scale));
    if !others.is_empty() {
        let lines = others.iter().map(|&choice| line(choice, 5));
        series.push(Series::lines("rest", pluralize(figure(others.len()), "other choice"), lines));
    }
    series.extend(named.iter().enumerate().rev().map(named_line));
    let plot = Plot {
        class: "tall",
        description: "Line chart of each choice's counted votes over time. Its figures follow in a table.",
        x: scale.axis(&view.clock),
        y: counts.axis("Counted votes so far".into()),
        series,
    };
    let method = "Each line adds up the votes that count, by the time at which they came.";
    let caption = overtaking(view, &race).into_iter().chain([method.into()]).collect();
    Some(Chart { plot, caption, figures: Some(race_figures(view, scale, &race, &named)) })
}

fn overtaking(view: &View<'_>, race: &Race) -> Option<String> {
    let time = race.overtaken()?;
    // A stage holds the votes before its time, which may lie within a minute. The caption need not be so exact.
    let when = if view.clock.has_only_dates {
        format!("on about {}", view.clock.day_of(time.checked_sub(SignedDuration::from_hours(12)).ok()?))
    } else {
        let minute = time.round(TimestampRound::new().smallest(Unit::Minute).mode(RoundMode::Ceil)).ok()?;
        format!("at about {}", view.clock.zoned(minute))
    };
    Some(format!("{} took the lead for good {when}.", view.name(view.review.standing.winner()?)))
}

/// The votes of the `named` choices at the first stage from each of a few round times on.
fn race_figures(view: &View<'_>, scale: &TimeScale, race: &Race, named: &[usize]) -> Table {
    let edges = scale.edges(scale.step(TABLE_ROWS, MINUTE));
    let mut stages: Vec<_> =
        edges[1..].iter().filter_map(|edge| race.stages.iter().find(|(time, _)| time >= edge)).collect();
    stages.dedup_by_key(|&mut (time, standing)| (time, &standing.votes));
    let rows = stages.into_iter().map(|(time, so_far)| {
        Row::new(
            format!("Before {}", view.clock.short(*time)),
            named.iter().map(|&choice| figure(so_far.votes[choice])),
        )
    });
    let mut table = Table::new("Votes", named.iter().map(|&choice| &view.labels[choice]), rows);
    table.notes.extend(outcome::left_out(view, named));
    table
}

/// An upright line at a closing time at which the announced figures would have been right.
fn announcement(view: &View<'_>, scale: &TimeScale) -> Option<Series> {
    let span = announced::longest(view.review.announced.as_ref()?.held.as_ref()?)?;
    let time = span.from.or(span.until)?;
    let x = scale.position(time)?;
    let name = format!("The announced figures were right at {}", view.clock.short(time));
    Some(Series { sample: "M14-2V14", ..Series::lines("held", name, [vec![(x, Position(0.0)), (x, Position(1.0))]]) })
}

/// The parts of the frame in which voting was closed, if there are any.
fn closed(view: &View<'_>, scale: &TimeScale) -> Option<Series> {
    let open = view.review.rules.spans();
    let starts = [Timestamp::MIN].into_iter().chain(open.iter().map(|span| span.end));
    let ends = open.iter().map(|span| span.start).chain([Timestamp::MAX]);
    let bands = starts.zip(ends).map(|(start, end)| (scale.clamped(start), scale.clamped(end)));
    let [top, bottom] = [0.0, 1.0].map(Position);
    let outline = |(left, right)| vec![(left, top), (right, top), (right, bottom), (left, bottom)];
    let outlines: Vec<_> = bands.filter(|(left, right)| right.0 - left.0 > 0.001).map(outline).collect();
    if outlines.is_empty() { None } else { Some(Series::areas("closed", "Voting was closed".into(), outlines)) }
}

/// The messages of one stretch of time.
struct Bin {
    edges: [Timestamp; 2],
    messages: u64,
    counted: u64,
}

/// The messages over time. `None` if they all fall in one step, which makes no chart.
pub fn messages(view: &View<'_>, scale: &TimeScale) -> Option<Chart> {
    let step = scale.step(CHART_STEPS, MINUTE);
    let columns = bins(view, &scale.edges(step));
    if columns.iter().filter(|bin| bin.messages > 0).count() < 2 {
        return None;
    }
    let counts = CountScale::up_to(columns.iter().map(|bin| bin.messages).max()?, 4);
    let outline = |height: fn(&Bin) -> u64| {
        let tops =
            columns.iter().flat_map(|bin| bin.edges.map(|edge| (scale.clamped(edge), counts.position(height(bin)))));
        let [left, right] = [0.0, 1.0].map(|x| (Position(x), Position(1.0)));
        [[left].into_iter().chain(tops).chain([right]).collect::<Vec<Point>>()]
    };
    let mut series = Vec::from_iter(closed(view, scale));
    if columns.iter().any(|bin| bin.messages > bin.counted) {
        series.push(Series::areas("all", "Not counted".into(), outline(|bin| bin.messages)));
    }
    series.push(Series::areas("counted", "Counted".into(), outline(|bin| bin.counted)));
    let plot = Plot {
        class: "low",
        description: "Column chart of the messages over time. Its figures follow in a table.",
        x: scale.axis(&view.clock),
        y: counts.axis(format!("Messages every {}", length(SignedDuration::from_secs(step)).trim_start_matches("1 "))),
        series,
    };

    let all: u64 = view.review.facts.minutes.iter().map(|minute| minute.messages).sum();
    let outside = all - columns.iter().map(|bin| bin.messages).sum::<u64>();
    let mut caption = Vec::from_iter(facts::busiest_minute(view));
    if all < view.review.outcome.total() {
        caption.push("Rows that were sent, filtered out or duplicates are left out.".into());
    }
    if outside > 0 {
        caption.push(format!(
            "The chart leaves out {} far from the others in time.",
            pluralize(figure(outside), "message")
        ));
    }
    let rows = bins(view, &scale.edges(scale.step(TABLE_ROWS, MINUTE)))
        .into_iter()
        .map(|bin| Row::new(view.clock.short(bin.edges[0]), [bin.messages, bin.counted].map(figure)));
    let figures = Some(Table::new("Period that begins", ["Messages", "Counted"], rows));
    Some(Chart { plot, caption, figures })
}

/// The messages between each two of these `edges`.
fn bins(view: &View<'_>, edges: &[Timestamp]) -> Vec<Bin> {
    let minutes = &view.review.facts.minutes;
    let bin = |pair: &[Timestamp]| {
        let edges = [pair[0], pair[1]];
        let [first, end] = edges.map(|edge| minutes.partition_point(|minute| minute.start < edge));
        let within = minutes[first..end].iter();
        Bin {
            edges,
            messages: within.clone().map(|minute| minute.messages).sum(),
            counted: within.map(|minute| minute.counted).sum(),
        }
    };
    edges.windows(2).map(bin).collect()
}

/// A sign's numbers against time, among their neighbours, in at most so many `dots`. The axis counts from the sign's
/// first number, and so gives none away.
pub fn scatter(view: &View<'_>, sign: &Sign, scale: Option<&TimeScale>, dots: usize) -> Chart {
    let whole = sign.whole();
    let width = (whole.last - whole.first).max(1);
    let height = |offset: f64| Position(0.75 - offset / (2.0 * width as f64));
    let voters = view.review.signs.voters(whole.first.saturating_sub(width / 2)..=whole.last + width / 2);
    let point = |voter: &Voter| {
        let x = if let Some((scale, time)) = scale.zip(voter.time()) {
            scale.clamped(time)
        } else {
            let column = if usize::from(voter.choice) == sign.choice { 0.25 } else { 0.75 };
            Position(column + 0.3 * jitter(voter.number - voters[0].number))
        };
        (x, height(voter.number as f64 - whole.first as f64))
    };
    // Both kinds are thinned at one rate, so that the picture shows truly how much denser the one is.
    let every = voters.len().div_ceil(dots.max(1)).max(1);
    let mut series = Vec::from_iter(scale.and_then(|scale| closed(view, scale)));
    let (flagged, others): (Vec<_>, Vec<_>) = voters.iter().partition(|voter| sign.flags(voter));
    for (class, noun, voters) in [("others", "other voter", others), ("flagged", "flagged sender", flagged)] {
        if voters.is_empty() {
            continue;
        }
        let mut drawn = BTreeSet::new();
        let is_new = |(x, y): &Point| drawn.insert([x.0 * 400.0, y.0 * 200.0].map(|cell| cell.round().to_bits()));
        let points = voters.iter().copied().step_by(every).map(point).filter(is_new);
        series.push(Series::dots(class, pluralize(figure(voters.len()), noun), points));
    }

    let step = round_step(width, 2);
    let tick = |at, text| Tick { at, text, is_minor: false };
    let below = tick(height(-(step as f64)), format!("−{}", abbreviate(step, width)));
    let ticks =
        (0..=2).map(|steps| tick(height((steps * step) as f64), abbreviate(steps * step, width))).chain([below]);
    let by_choice = || Axis {
        title: "Commonest choice".into(),
        ticks: vec![tick(Position(0.25), "That of the sign".into()), tick(Position(0.75), "Another".into())],
    };
    let plot = Plot {
        class: "middle",
        description: "Scatter chart of the flagged senders among their neighbours. Its figures are in the text above.",
        x: scale.map_or_else(by_choice, |scale| scale.axis(&view.clock)),
        y: Axis {
            title: "Phone number, counted from the first flagged one".into(),
            ticks: ticks.filter(|tick| (0.0..=1.0).contains(&tick.at.0)).collect(),
        },
        series,
    };
    let when = if scale.is_some() { ", at the time of their first valid message" } else { "" };
    let mut caption = vec![format!("Each dot is a sender{when}.")];
    if every > 1 {
        caption.push(format!("One in {every} is drawn."));
    }
    Chart { plot, caption, figures: None }
}

/// A value from -0.5 to 0.5, in no order that the eye could take for a pattern.
fn jitter(offset: u64) -> f64 {
    let mixed = (offset ^ 0x5555).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ (mixed >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9) as f64 / u64::MAX as f64 - 0.5
}
