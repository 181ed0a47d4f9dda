//! Silences in which a source should have had messages, as when a file of an export is missing.
//!
//! Time is measured on a clock that runs only while voting is open. So a pause between two windows is no silence, and a
//! source that misses a whole window is compared with the windows beside it.

use std::ops::Range;

use jiff::Timestamp;

use super::facts::timeline::Timeline;
use crate::app::recount::{Doubt, DoubtKind, Ledger, Rules};

/// A silence is a gap only if at least so many messages were to be expected in it.
const MIN_EXPECTED: u64 = 50;
/// It must also last [`MIN_RATIO`] times as long as the nearest [`NEAREST`] messages on each side took. In a poll that
/// dies down, the last messages are far apart, so the silence after them is no gap.
const MIN_RATIO: i64 = 5;
const NEAREST: u64 = 10;

/// A silence, in seconds since 1970, and how many messages were to be expected in it.
struct Gap {
    seconds: Range<i64>,
    expected: u64,
}

/// One time of a source, as the stretch of voting time that it covers.
struct Slot {
    covers: Range<i64>,
    messages: u64,
    /// How many messages all earlier slots have.
    earlier: u64,
}

/// A doubt for each gap in the `timeline` of one source.
pub(super) fn doubts(timeline: &Timeline, ledger: &Ledger, rules: &Rules) -> Vec<Doubt> {
    let parts = timeline.parts.iter().map(|&part| &ledger.parts()[part]);
    let tables: Vec<_> = parts.map(|part| (part.input, part.name.clone())).collect();
    let own = ledger.parts()[timeline.parts[0]].span();
    let second = |end: Timestamp| (end != Timestamp::MIN && end != Timestamp::MAX).then(|| end.as_second());
    let narrowed = |span: Range<Timestamp>| second(span.start.max(own.start))..second(span.end.min(own.end));
    let open: Vec<_> = rules.spans().into_iter().map(narrowed).collect();
    let doubt = |Gap { seconds, expected }| {
        let times = [seconds.start, seconds.end].map(|second| Timestamp::from_second(second).unwrap_or_default());
        Doubt { tables: tables.clone(), times: Some(times), ..Doubt::new(DoubtKind::Gap, Some(expected), None) }
    };
    gaps(timeline, &open).into_iter().map(doubt).collect()
}

/// The gaps of a source for which voting is `open` in these spans of seconds. The spans are in order. An end that the
/// rules do not set is `None`, and is taken from the source's own first or last time.
fn gaps(timeline: &Timeline, open: &[Range<Option<i64>>]) -> Vec<Gap> {
    let clock = VotingClock::new(timeline, open);
    let slots = clock.slots(timeline);
    let silence_before = |next: usize| {
        let (before, after) = slots.split_at(next);
        let start = before.last().map_or(0, |slot| slot.covers.end);
        let end = after.first().map_or(clock.length(), |slot| slot.covers.start);
        let expected =
            expected(before, &(start..end), after, clock.length()).filter(|&expected| expected >= MIN_EXPECTED)?;
        Some(Gap { seconds: clock.real(start)..clock.real(end - 1) + 1, expected })
    };
    (0..=slots.len()).filter_map(silence_before).collect()
}

/// The messages in the equally long stretch before or after a silence, whichever has fewer. `None` if the silence is
/// short for the pace of the messages beside it, or there are none. Voting is open for `open` seconds in all.
fn expected(before: &[Slot], silence: &Range<i64>, after: &[Slot], open: i64) -> Option<u64> {
    let length = silence.end - silence.start;
    let paces = [time_of_nearest(before.iter().rev()), time_of_nearest(after.iter())];
    if paces.into_iter().flatten().any(|took| length < MIN_RATIO * took) {
        return None;
    }
    let stretch_before = &before[before.partition_point(|slot| slot.covers.start < silence.start - length)..];
    let stretch_after = &after[..after.partition_point(|slot| slot.covers.start < silence.end + length)];
    // A stretch that an end of the window cuts short counts by its rate, if it has enough messages to show one.
    let at_full_length = |(stretch, room): (&[Slot], i64)| {
        let messages = messages_in(stretch)?;
        let scaled = messages.saturating_mul(length.unsigned_abs()).checked_div(room.min(length).unsigned_abs());
        Some(scaled.filter(|_| messages >= NEAREST).unwrap_or(messages))
    };
    [(stretch_before, silence.start), (stretch_after, open - silence.end)].into_iter().filter_map(at_full_length).min()
}

/// How long the first [`NEAREST`] messages of these slots took, or all of them if they are fewer.
fn time_of_nearest<'a>(mut slots: impl Iterator<Item = &'a Slot>) -> Option<i64> {
    let nearest = slots.next()?;
    let mut furthest = nearest;
    let mut messages = nearest.messages;
    while messages < NEAREST
        && let Some(slot) = slots.next()
    {
        // A slot that has only duplicates stands for one message, so that this loop is short.
        messages += slot.messages.max(1);
        furthest = slot;
    }
    Some(nearest.covers.end.max(furthest.covers.end) - nearest.covers.start.min(furthest.covers.start))
}

fn messages_in(slots: &[Slot]) -> Option<u64> {
    let (first, last) = slots.first().zip(slots.last())?;
    Some(last.earlier + last.messages - first.earlier)
}

/// Counts the seconds for which voting has been open. It holds each open span, with its count at the span's start.
struct VotingClock(Vec<(Range<i64>, i64)>);

impl VotingClock {
    fn new(timeline: &Timeline, open: &[Range<Option<i64>>]) -> Self {
        let first = timeline.seconds.first().map_or(0, |&(second, _)| second);
        let end = timeline.seconds.last().map_or(0, |&(second, _)| second + timeline.resolution);
        let spans = open.iter().map(|span| span.start.unwrap_or(first)..span.end.unwrap_or(end));
        let spans = spans.filter(|span| !span.is_empty()).scan(0, |elapsed, span| {
            let at_start = *elapsed;
            *elapsed += span.end - span.start;
            Some((span, at_start))
        });
        Self(spans.collect())
    }

    fn length(&self) -> i64 {
        self.elapsed(i64::MAX)
    }

    /// For how long voting had been open at this second since 1970.
    fn elapsed(&self, second: i64) -> i64 {
        let begun = &self.0[..self.0.partition_point(|(span, _)| span.start <= second)];
        begun.last().map_or(0, |(span, at_start)| at_start + second.min(span.end) - span.start)
    }

    /// The second since 1970 at which voting had been open for so long.
    fn real(&self, elapsed: i64) -> i64 {
        let begun = &self.0[..self.0.partition_point(|&(_, at_start)| at_start <= elapsed)];
        begun.last().map_or(0, |(span, at_start)| span.start + elapsed - at_start)
    }

    /// The source's times that fall in an open span.
    fn slots(&self, timeline: &Timeline) -> Vec<Slot> {
        let covered = timeline.seconds.iter().map(|&(second, counts)| {
            (self.elapsed(second)..self.elapsed(second + timeline.resolution), u64::from(counts.messages))
        });
        let slots = covered.filter(|(covers, _)| !covers.is_empty()).scan(0, |total, (covers, messages)| {
            let earlier = *total;
            *total += messages;
            Some(Slot { covers, messages, earlier })
        });
        slots.collect()
    }
}
