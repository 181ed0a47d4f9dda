//! From counts and times to places in a frame, with ticks at round values.

use std::iter::successors;
use std::ops::Range;

use jiff::civil::DateTime;
use jiff::{SignedDuration, Timestamp};
use tallygram::review::facts::Minute;

use super::plot::{Axis, Label, Place};
use crate::cli::review::case::Case;
use crate::cli::review::words::clock::Clock;
use crate::cli::review::words::phrase::figure;

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;

/// The least of 1, 2, 5, 10, 20 and so on that covers `span` in `steps` steps.
pub fn round_step(span: u64, steps: u64) -> u64 {
    let powers = successors(Some(1_u64), |power| power.checked_mul(10));
    let mut sizes = powers.flat_map(|power| [1, 2, 5].map(|factor| power.saturating_mul(factor)));
    sizes.find(|size| size.saturating_mul(steps) >= span).unwrap_or(span)
}

/// The least round length of time, in seconds, that covers `span` in `steps` steps.
pub fn round_time(span: i64, steps: i64) -> i64 {
    let sixtieths = [1, 2, 5, 10, 15, 30];
    let sizes = sixtieths
        .into_iter()
        .chain(sixtieths.map(|size| size * MINUTE))
        .chain([1, 2, 3, 6, 12].map(|size| size * HOUR));
    let mut sizes = sizes.chain([DAY, 2 * DAY]).chain(successors(Some(7 * DAY), |size| size.checked_mul(2)));
    sizes.find(|size| size * steps >= span).unwrap_or(span)
}

/// Counts from 0 upwards.
pub struct Counts {
    top: u64,
    step: u64,
}

impl Counts {
    pub fn up_to(most: u64, steps: u64) -> Self {
        let step = round_step(most, steps);
        Self { top: most.max(1).next_multiple_of(step), step }
    }

    pub fn place(&self, count: u64) -> Place {
        Place(1.0 - count as f64 / self.top as f64)
    }

    pub fn axis(&self, title: String) -> Axis {
        let counts = (0..=self.top / self.step).map(|tick| tick * self.step);
        Axis { title, ticks: counts.map(|count| Label::new(self.place(count), brief(count, self.top), "")).collect() }
    }
}

/// `2,000`, `20k` or `2.5m`, in the unit that suits the `largest` on its axis.
pub fn brief(count: u64, largest: u64) -> String {
    match largest {
        _ if count == 0 => "0".into(),
        1_000_000.. => format!("{}m", count as f64 / 1e6),
        10_000.. => format!("{}k", count as f64 / 1e3),
        _ => figure(count),
    }
}

/// Seconds since 1970, from left to right. Both ends are whole minutes.
pub struct Times(pub Range<i64>);

impl Times {
    /// The votes, the window around them, and a little of what came outside it. `None` without times.
    pub fn of(case: &Case) -> Option<Self> {
        let minutes = &case.review.facts.minutes;
        let Range { start, end } =
            bulk(minutes, |minute| minute.counted).or_else(|| bulk(minutes, |minute| minute.messages))?;
        // An end of the window that is far from every vote would leave the chart empty.
        let reach = (end - start).max(30 * MINUTE);
        let from = case.rules.from.map(Timestamp::as_second).filter(|from| (start - reach..start).contains(from));
        let until = case.rules.until.map(Timestamp::as_second).filter(|until| (end..=end + reach).contains(until));
        let (start, end) = (from.unwrap_or(start), until.unwrap_or(end));

        let reach = ((end - start) / 10).max(2 * MINUTE);
        let near = minutes
            .iter()
            .map(|minute| minute.start.as_second())
            .filter(|second| (start - reach..end + reach).contains(second));
        let (start, end) =
            near.fold((start, end), |(start, end), second| (start.min(second), end.max(second + MINUTE)));
        Some(Self(start.div_euclid(MINUTE) * MINUTE..(end + MINUTE - 1).div_euclid(MINUTE) * MINUTE))
    }

    pub fn start(&self) -> Timestamp {
        Timestamp::from_second(self.0.start).unwrap_or(Timestamp::MIN)
    }

    pub fn seconds(&self) -> i64 {
        self.0.end - self.0.start
    }

    /// Where a time is, if it is in the frame.
    pub fn place(&self, time: Timestamp) -> Option<Place> {
        Some(self.fraction(time)).filter(|fraction| (0.0..=1.0).contains(fraction)).map(Place)
    }

    /// Where a time is, or the nearer edge.
    pub fn clamped(&self, time: Timestamp) -> Place {
        Place(self.fraction(time).clamp(0.0, 1.0))
    }

    fn fraction(&self, time: Timestamp) -> f64 {
        time.duration_since(self.start()).as_secs_f64() / self.seconds() as f64
    }

    /// Ticks at round times of the clock. A narrow page shows three of them.
    pub fn axis(&self, clock: &Clock) -> Axis {
        let step = round_time(self.seconds(), 9).max(MINUTE);
        let midnight = clock.zone.to_datetime(self.start()).start_of_day();
        let locals = successors(Some(midnight), |local| local.checked_add(SignedDuration::from_secs(step)).ok());
        let times = locals.filter_map(|local| Some((local, clock.zone.to_timestamp(local).ok()?)));
        let times = times.take_while(|(_, time)| time.as_second() <= self.0.end);
        let ticks: Vec<_> = times.filter_map(|(local, time)| Some((local, self.place(time)?))).collect();

        let label = |(count, &(local, place)): (usize, &(DateTime, _))| {
            let form = match step {
                _ if step >= 28 * DAY => "%b %Y",
                _ if step >= HOUR && local == local.start_of_day() => "%-d %b",
                _ => "%H:%M",
            };
            let class = if count % ticks.len().div_ceil(3) == 0 { "" } else { "minor" };
            Label::new(place, local.strftime(form).to_string(), class)
        };
        Axis { title: clock.axis(self.start()), ticks: ticks.iter().enumerate().map(label).collect() }
    }

    /// When voting opened and closed, where that is in the frame.
    pub fn window(&self, case: &Case) -> Vec<Label> {
        let ends = [(case.rules.from, "Opens", "opens"), (case.rules.until, "Closes", "closes")];
        let label = |(time, verb, class): (Option<_>, _, _)| {
            Some(Label::new(self.place(time?)?, format!("{verb} {}", case.clock.time(time?)), class))
        };
        ends.into_iter().filter_map(label).collect()
    }

    /// What of the frame lies outside the voting window.
    pub fn shades(&self, case: &Case) -> Vec<(Place, Place)> {
        let before = case.rules.from.map(|from| (Place(0.0), self.clamped(from)));
        let after = case.rules.until.map(|until| (self.clamped(until), Place(1.0)));
        before.into_iter().chain(after).filter(|(start, end)| start < end).collect()
    }
}

/// The minutes that have something. A thousandth at each end is left out where it would take most of the frame, as a
/// few messages with a wrong date do.
fn bulk(minutes: &[Minute], count: fn(&Minute) -> u64) -> Option<Range<i64>> {
    let without = |strays: u64| {
        let first = |minutes: &mut dyn Iterator<Item = &Minute>| {
            let mut sums = minutes.scan(0, |sum, minute| {
                *sum += count(minute);
                Some((*sum, minute.start.as_second()))
            });
            sums.find(|&(sum, _)| sum > strays).map(|(_, second)| second)
        };
        Some(first(&mut minutes.iter())?..first(&mut minutes.iter().rev())? + MINUTE)
    };
    let (all, most) = (without(0)?, without(minutes.iter().map(count).sum::<u64>() / 1000)?);
    Some(if all.end - all.start > 3 * (most.end - most.start) { most } else { all })
}
