//! A chart before it is laid out as SVG, and the scales that place counts and times in its frame.
//!
//! Positions are fractions of the frame, so that a chart fits any width while its letters keep their size. Only the
//! ticks stand in the frame. Names stand in a legend, where they can wrap and so never overlap.

use std::fmt;
use std::iter::successors;
use std::ops::Range;

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use crate::app::recount::Keep;
use crate::app::review::facts::Minute;
use crate::cli::review::words::clock::Clock;
use crate::cli::review::words::phrase::figure;
use crate::cli::review::words::view::View;

pub const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;

/// A fraction of the frame, from its left edge or from its top. It prints as a percentage.
#[derive(Clone, Copy)]
pub struct Position(pub f64);

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}%", 100.0 * self.0)
    }
}

pub type Point = (Position, Position);

pub struct Plot {
    /// Its class in the style sheet, which gives its height.
    pub class: &'static str,
    /// What a screen reader says in its place.
    pub description: &'static str,
    pub x: Axis,
    pub y: Axis,
    /// They are drawn in this order, and listed in the legend in the reverse.
    pub series: Vec<Series>,
}

pub struct Axis {
    pub title: String,
    pub ticks: Vec<Tick>,
}

pub struct Tick {
    pub at: Position,
    pub text: String,
    /// Whether a narrow page leaves out its text.
    pub is_minor: bool,
}

/// Something that is drawn in one style, and its entry in the legend.
pub struct Series {
    pub class: String,
    pub name: String,
    /// A path in a square of 1,000, which is stretched over the frame.
    pub path: String,
    /// The path of its sample in the legend, in a box of 28 by 12.
    pub sample: &'static str,
    /// The path of a symbol that tells it from other series without colour, and where that stands.
    pub marker: &'static str,
    pub marked: Vec<Point>,
}

impl Series {
    pub fn lines(class: &str, name: String, lines: impl IntoIterator<Item = Vec<Point>>) -> Self {
        Self::new(format!("line {class}"), name, polylines(lines), "M0 6H28")
    }

    pub fn areas(class: &str, name: String, outlines: impl IntoIterator<Item = Vec<Point>>) -> Self {
        Self::new(format!("area {class}"), name, polylines(outlines), "M4 0H24V12H4Z")
    }

    fn new(class: String, name: String, path: String, sample: &'static str) -> Self {
        Self { class, name, path, sample, marker: "", marked: Vec::new() }
    }
}

fn polylines(lines: impl IntoIterator<Item = Vec<Point>>) -> String {
    let point = |(x, y): &Point| format!("{:.0} {:.0}", 1000.0 * x.0, 1000.0 * y.0);
    let line = |points: Vec<Point>| format!("M{}", points.iter().map(point).collect::<Vec<_>>().join(" "));
    lines.into_iter().map(line).collect()
}

/// The least of 1, 2, 5, 10, 20 and so on that covers `span` in so many `steps`.
pub fn round_step(span: u64, steps: u64) -> u64 {
    let powers = successors(Some(1_u64), |power| power.checked_mul(10));
    let mut sizes = powers.flat_map(|power| [1, 2, 5].map(|factor| power.saturating_mul(factor)));
    sizes.find(|size| size.saturating_mul(steps) >= span).unwrap_or(span)
}

/// `2,000`, `20k` or `2.5m`, in the unit that suits the `largest` count on its axis.
pub fn abbreviate(count: u64, largest: u64) -> String {
    match largest {
        _ if count == 0 => "0".into(),
        1_000_000.. => format!("{}m", count as f64 / 1e6),
        10_000.. => format!("{}k", count as f64 / 1e3),
        _ => figure(count),
    }
}

/// Counts from 0 upwards.
pub struct CountScale {
    top: u64,
    step: u64,
}

impl CountScale {
    pub fn up_to(largest: u64, steps: u64) -> Self {
        let step = round_step(largest, steps);
        Self { top: largest.max(1).next_multiple_of(step), step }
    }

    pub fn position(&self, count: u64) -> Position {
        Position(1.0 - count as f64 / self.top as f64)
    }

    pub fn axis(&self, title: String) -> Axis {
        let counts = (0..=self.top / self.step).map(|tick| tick * self.step);
        let tick = |count| Tick { at: self.position(count), text: abbreviate(count, self.top), is_minor: false };
        Axis { title, ticks: counts.map(tick).collect() }
    }
}

/// Times from left to right.
pub struct TimeScale {
    /// In seconds since 1970. Both ends are whole minutes.
    seconds: Range<i64>,
    /// The shortest step that means anything: a second, or a day if the messages have only dates.
    resolution: i64,
    zone: TimeZone,
}

impl TimeScale {
    /// Covers the votes, the window around them, and a little of what came outside it. `None` without times.
    pub fn of(view: &View<'_>) -> Option<Self> {
        let minutes = &view.review.facts.minutes;
        let Range { start, end } =
            bulk(minutes, votes_when_cast(view)).or_else(|| bulk(minutes, |minute| minute.messages))?;
        let zone = view.clock.zone.clone();
        if view.clock.has_only_dates {
            return Some(Self { seconds: start..end - MINUTE + DAY, resolution: DAY, zone });
        }

        // An end of the window that is far from every vote would leave the chart nearly empty.
        let reach = (end - start).max(30 * MINUTE);
        let opening = view.review.rules.spans().first().map(|span| span.start.as_second());
        let closing = view.review.closing().map(Timestamp::as_second);
        let start = opening.filter(|opening| (start - reach..start).contains(opening)).unwrap_or(start);
        let end = closing.filter(|closing| (end..=end + reach).contains(closing)).unwrap_or(end);

        let reach = ((end - start) / 10).max(2 * MINUTE);
        let seconds = minutes.iter().map(|minute| minute.start.as_second());
        let mut near = seconds.filter(|second| (start - reach..end + reach).contains(second));
        let first = near.clone().next().map_or(start, |first| first.min(start));
        let last = near.next_back().map_or(end, |last| end.max(last + MINUTE));
        let seconds = first.div_euclid(MINUTE) * MINUTE..(last + MINUTE - 1).div_euclid(MINUTE) * MINUTE;
        Some(Self { seconds, resolution: 1, zone })
    }

    fn length(&self) -> i64 {
        self.seconds.end - self.seconds.start
    }

    fn start(&self) -> Timestamp {
        Timestamp::from_second(self.seconds.start).unwrap_or(Timestamp::MIN)
    }

    fn end(&self) -> Timestamp {
        Timestamp::from_second(self.seconds.end).unwrap_or(Timestamp::MAX)
    }

    /// The least round number of seconds, from `shortest` up, that covers the scale in so many `steps`.
    pub fn step(&self, steps: i64, shortest: i64) -> i64 {
        let sixtieths = [1, 2, 5, 10, 15, 30];
        let within_a_day =
            [sixtieths, sixtieths.map(|size| size * MINUTE), [1, 2, 3, 6, 12, 24].map(|size| size * HOUR)];
        let weeks = successors(Some(7 * DAY), |size| size.checked_mul(2));
        let mut sizes = within_a_day.into_iter().flatten().chain([2 * DAY]).chain(weeks);
        sizes
            .find(|&size| size >= shortest.max(self.resolution) && size * steps >= self.length())
            .unwrap_or(self.length())
    }

    /// The times in the frame at which the local clock shows a whole number of these steps.
    fn round_times(&self, step: i64) -> impl Iterator<Item = Timestamp> {
        let midnight = self.zone.to_datetime(self.start()).start_of_day();
        let locals = successors(Some(midnight), move |local| local.checked_add(SignedDuration::from_secs(step)).ok());
        let times = locals.filter_map(|local| self.zone.to_timestamp(local).ok());
        times.skip_while(|&time| time < self.start()).take_while(|&time| time <= self.end())
    }

    /// Both ends of the frame, and the round times between them, in order.
    pub fn edges(&self, step: i64) -> Vec<Timestamp> {
        let mut edges: Vec<_> = self.round_times(step).chain([self.start(), self.end()]).collect();
        edges.sort_unstable();
        edges.dedup();
        edges
    }

    /// Where a time is, or the nearer edge of the frame.
    pub fn position(&self, time: Timestamp) -> Position {
        Position((time.duration_since(self.start()).as_secs_f64() / self.length() as f64).clamp(0.0, 1.0))
    }

    /// Ticks at round times of the clock. A narrow page names three of them.
    pub fn axis(&self, clock: &Clock) -> Axis {
        let step = self.step(9, MINUTE);
        let times: Vec<_> = self.round_times(step).collect();
        let tick = |(index, &time): (usize, &Timestamp)| {
            let local = self.zone.to_datetime(time);
            let pattern = match step {
                _ if step >= 28 * DAY => "%b %Y",
                _ if step >= HOUR && local == local.start_of_day() => "%-d %b",
                _ => "%H:%M",
            };
            let is_minor = index % times.len().div_ceil(3) != 0;
            Tick { at: self.position(time), text: local.strftime(pattern).to_string(), is_minor }
        };
        Axis { title: clock.axis_title(self.start()), ticks: times.iter().enumerate().map(tick).collect() }
    }
}

/// How many messages of a minute were votes when they came, even if later ones took their place.
pub fn votes_when_cast(view: &View<'_>) -> fn(&Minute) -> u64 {
    if view.review.rules.keep == Keep::Last { |minute| minute.valid } else { |minute| minute.counted }
}

/// The span of the minutes in which `count` is not zero. A thousandth at each end is left out if it would take most of
/// the frame, as a few messages with a wrong date do.
fn bulk(minutes: &[Minute], count: fn(&Minute) -> u64) -> Option<Range<i64>> {
    let without = |strays: u64| {
        Some(first_after(strays, minutes.iter(), count)?..first_after(strays, minutes.iter().rev(), count)? + MINUTE)
    };
    let all = without(0)?;
    let most = without(minutes.iter().map(count).sum::<u64>() / 1000)?;
    Some(if all.end - all.start > 3 * (most.end - most.start) { most } else { all })
}

/// The start, in seconds since 1970, of the minute in which the sum of `count` exceeds `strays`.
fn first_after<'a>(strays: u64, minutes: impl Iterator<Item = &'a Minute>, count: fn(&Minute) -> u64) -> Option<i64> {
    let mut sum = 0;
    for minute in minutes {
        sum += count(minute);
        if sum > strays {
            return Some(minute.start.as_second());
        }
    }
    None
}
