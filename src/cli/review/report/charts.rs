//! The report's charts: the race, the messages over time, and the voters in the range of each sign.

use std::ops::Range;

use jiff::{SignedDuration, Timestamp};

use super::plot::{self, Axis, CountScale, MINUTE, Plot, Point, Position, Series, Tick, TimeScale};
use crate::app::recount::Keep;
use crate::app::review::public::{Race, Stretch};
use crate::app::review::signs::Sign;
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

/// Into how many steps the race divides its time at most, before any are pooled.
const RACE_STEPS: u8 = 24;
/// The same for the chart of the messages, and for the table of its figures.
const CHART_STEPS: i64 = 300;
const TABLE_ROWS: i64 = 12;

pub struct Chart {
    pub plot: Plot,
    pub caption: Vec<String>,
    /// The figures behind the picture, for print and for readers who cannot see it.
    pub figures: Option<Table>,
}

/// The edges of the race's steps: round times, the ends of the windows unless those are many, and if some votes are
/// outside the frame, the times that enclose them.
pub fn race_edges(view: &View<'_>, scale: &TimeScale) -> Vec<Timestamp> {
    let mut edges = scale.edges(scale.step(RACE_STEPS.into(), 1));
    let frame = edges[0]..edges[edges.len() - 1];
    let open = view.review.rules.spans();
    if open.len() <= RACE_STEPS.into() {
        edges.extend(open.iter().flat_map(|span| [span.start, span.end]).filter(|end| frame.contains(end)));
    }
    let votes = plot::votes_when_cast(view);
    let minutes = view.review.facts.minutes.iter().filter(|minute| votes(minute) > 0).map(|minute| minute.start);
    let end = |last: Timestamp| last.checked_add(SignedDuration::from_mins(1)).unwrap_or(Timestamp::MAX);
    edges.extend(minutes.clone().min().filter(|&first| first < frame.start));
    edges.extend(minutes.max().filter(|&last| last >= frame.end).map(end));
    edges.sort_unstable();
    edges.dedup();
    edges
}

/// Each choice's votes over time, if there is a race.
pub fn race(view: &View<'_>, scale: &TimeScale) -> Option<Chart> {
    let race = view.race.as_ref()?;
    let leader = *view.review.standing.ranking().first()?;
    let named = outcome::nearest_choices(view, MARKERS.len(), vec![leader]);
    let votes = race.stretches.iter().flat_map(|stretch| named.iter().map(|&choice| stretch.standing.votes[choice]));
    let counts = CountScale::up_to(votes.max()?, 6);

    let mut series = Vec::from_iter(closed(view, scale));
    if let Some(stretch) = announced::stretch(view) {
        let name = format!("The announced figures were right at some time {}", view.clock.between(&stretch));
        series.push(Series::areas("held", name, [band(scale.position(stretch.start)..scale.position(stretch.end))]));
    }
    for (index, &choice) in named.iter().enumerate().rev() {
        let (mut points, mut so_far) = (Vec::new(), 0);
        for Stretch { times, standing } in &race.stretches {
            points.push((scale.position(times.start), counts.position(so_far)));
            so_far = standing.votes[choice];
            points.push((scale.position(times.end), counts.position(so_far)));
        }
        // The markers are staggered, so that they stay apart where lines run together.
        let marked = [18, 29, 40].into_iter().filter_map(|at| along(&points, (at - index) as f64 / 40.0)).collect();
        let name = format!("{}: {}", view.labels[choice], figure(so_far));
        series.push(Series { marker: MARKERS[index], marked, ..Series::lines(&format!("s{index}"), name, [points]) });
    }
    let plot = Plot {
        class: "tall",
        description: "Line chart of each choice's counted votes over time. Its figures follow in a table.",
        x: scale.axis(&view.clock),
        y: counts.axis("Counted votes so far".into()),
        series,
    };
    let rows = race.stretches.iter().map(|Stretch { times, standing }| {
        let votes = named.iter().map(|&choice| figure(standing.votes[choice]));
        Row::new(format!("Before {}", view.clock.short(times.end)), votes)
    });
    let figures = Some(Table::new("Votes", named.iter().map(|&choice| &view.labels[choice]), rows));
    let caption = race_caption(view, race).into_iter().chain(outcome::left_out(view, &named)).collect();
    Some(Chart { plot, caption, figures })
}

fn race_caption(view: &View<'_>, race: &Race) -> Vec<String> {
    let mut caption =
        vec!["The lines join the counts at the end of each stretch of time, as if voting had closed then.".into()];
    if let Some((stretch, winner)) = race.overtaking().zip(view.review.standing.winner()) {
        let (name, when) = (view.name(winner), view.clock.between(&stretch.times));
        caption.push(format!("By those counts, {name} took the lead for good {when}."));
    }
    if view.review.rules.keep == Keep::Last {
        caption.push("A line can fall, since a later vote can replace an earlier one.".into());
    }
    if race.is_pooled {
        caption.push(
            "Some stretches are pooled, so that each has five or more voters who did not all choose alike.".into(),
        );
    }
    caption
}

/// The point of a line that lies at this `fraction` of its width.
fn along(points: &[Point], fraction: f64) -> Option<Point> {
    let (left, right) = (points.first()?.0.0, points.last()?.0.0);
    let x = (left + fraction * (right - left)).min(right);
    let pair = points.windows(2).find(|pair| pair[0].0.0 < x && x <= pair[1].0.0)?;
    let [(x0, y0), (x1, y1)] = [pair[0], pair[1]].map(|(x, y)| (x.0, y.0));
    Some((Position(x), Position(y0 + (y1 - y0) * (x - x0) / (x1 - x0))))
}

/// The outline of the frame's whole height between two positions.
fn band(Range { start, end }: Range<Position>) -> Vec<Point> {
    let [top, bottom] = [0.0, 1.0].map(Position);
    vec![(start, top), (end, top), (end, bottom), (start, bottom)]
}

/// The outline of columns that stand side by side across the frame. Each is its two edges and its height.
fn skyline(columns: impl Iterator<Item = ([Position; 2], Position)>) -> Vec<Point> {
    let [left, right] = [0.0, 1.0].map(|x| (Position(x), Position(1.0)));
    let tops = columns.flat_map(|(edges, height)| edges.map(|edge| (edge, height)));
    [left].into_iter().chain(tops).chain([right]).collect()
}

/// The parts of the frame in which voting was closed, if there are any.
fn closed(view: &View<'_>, scale: &TimeScale) -> Option<Series> {
    let open = view.review.rules.spans();
    let starts = [Timestamp::MIN].into_iter().chain(open.iter().map(|span| span.end));
    let ends = open.iter().map(|span| span.start).chain([Timestamp::MAX]);
    let pauses = starts.zip(ends).map(|(start, end)| scale.position(start)..scale.position(end));
    let outlines: Vec<_> = pauses.filter(|pause| pause.end.0 - pause.start.0 > 0.001).map(band).collect();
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
        [skyline(columns.iter().map(|bin| (bin.edges.map(|edge| scale.position(edge)), counts.position(height(bin)))))]
    };
    let mut series = Vec::from_iter(closed(view, scale));
    if columns.iter().any(|bin| bin.messages > bin.counted) {
        series.push(Series::areas("all", "Not counted".into(), outline(|bin| bin.messages)));
    }
    series.push(Series::areas("counted", "Counted".into(), outline(|bin| bin.counted)));
    let plot = Plot {
        class: "low",
        description: "Column chart of the messages over time. A table that sums it up follows.",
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
    let period = scale.step(TABLE_ROWS, MINUTE);
    if period > step {
        caption.push("The table has longer periods than the chart.".into());
    }
    let rows = bins(view, &scale.edges(period))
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

/// How many voted, for any choice, in each part of a sign's range and of the numbers around it. The axis counts from
/// the sign's first number, and so gives none away.
pub fn range(view: &View<'_>, sign: &Sign) -> Chart {
    /// A part has at least so many numbers, so that it does not tell whether one of them voted.
    const MIN_PART: u64 = 10;
    /// How many parts are drawn on each side of the range.
    const BESIDE: u64 = 5;
    let whole = sign.whole();
    let size = plot::round_step(whole.last - whole.first + 1, 10).max(MIN_PART);
    let parts = (whole.last - whole.first) / size + 1 + 2 * BESIDE;
    let edge = |part: u64| (whole.first + part * size).saturating_sub(BESIDE * size);
    let voters: Vec<_> =
        (0..parts).map(|part| view.review.signs.voters(edge(part)..edge(part + 1)).len() as u64).collect();

    let x = |part: u64| Position(part as f64 / parts as f64);
    let counts = CountScale::up_to(voters.iter().copied().max().unwrap_or(0), 4);
    let columns = (0..).zip(&voters).map(|(part, &voters)| ([x(part), x(part + 1)], counts.position(voters)));
    let tick = |part: u64| {
        let (minus, offset) = (if part < BESIDE { "−" } else { "" }, part.abs_diff(BESIDE) * size);
        Tick { at: x(part), text: format!("{minus}{}", plot::abbreviate(offset, parts * size)), is_minor: false }
    };
    let plot = Plot {
        class: "low",
        description: "Column chart of the voters in and around the range of the sign. Its figures follow in the caption.",
        x: Axis {
            title: "Phone number, counted from the first flagged one".into(),
            ticks: (0..=parts).step_by(5).map(tick).collect(),
        },
        y: counts.axis(format!("Voters in every {} numbers", figure(size))),
        series: vec![
            Series::areas("closed", "The parts that the sign reaches".into(), [band(x(BESIDE)..x(parts - BESIDE))]),
            Series::areas("counted", "Voters, for any choice".into(), [skyline(columns)]),
        ],
    };
    let figures: Vec<_> = voters.into_iter().map(figure).collect();
    Chart {
        plot,
        caption: vec![format!("The voters in each part, from left to right: {}.", figures.join("; "))],
        figures: None,
    }
}
