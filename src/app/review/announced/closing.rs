//! The closing times at which an announcement would have been right.

use jiff::{SignedDuration, Timestamp};

use super::claim::Announced;
use crate::app::recount::{Decided, Effect, Fate, Ledger, Rules, RunningBallot};
use crate::app::review::standing::Standing;
use crate::app::review::variants::Change;

/// A span of closing times, with both ends included.
#[derive(Debug)]
pub struct Closings {
    /// The earliest, or `None` if every earlier one will do, because no opening time is set and no vote comes before.
    pub from: Option<Timestamp>,
    /// The latest, or `None` if every later one will do, because no later message changes the count.
    pub until: Option<Timestamp>,
}

/// What one message does to the count if voting closes after it.
#[derive(Clone, Copy)]
struct Event {
    // A `Timestamp` has padding, which would make the event half as large again.
    second: i64,
    nanosecond: i32,
    kind: EventKind,
}

#[derive(Clone, Copy)]
enum EventKind {
    NewParticipant,
    Vote { choice: u8, replaces: Option<u8> },
}

impl Event {
    fn new(time: Timestamp, kind: EventKind) -> Self {
        Self { second: time.as_second(), nanosecond: time.subsec_nanosecond(), kind }
    }

    fn instant(&self) -> (i64, i32) {
        (self.second, self.nanosecond)
    }

    fn time(&self) -> Timestamp {
        Timestamp::new(self.second, self.nanosecond).unwrap_or(Timestamp::MAX)
    }
}

/// The spans of closing times at which what was `announced` matches the count, in order. To close later is to move `until` and the
/// end of the last window. All the other rules stay as they are.
pub fn held(announced: &Announced, ledger: &Ledger, rules: &Rules) -> Vec<Closings> {
    let events = events(ledger, rules, announced.participants.is_some());
    let tick = resolution(&events);
    let just_after = |time: Timestamp| time.checked_add(tick).unwrap_or(time);

    let mut standing = Standing::empty(rules);
    let mut participants = 0;
    let mut spans = Vec::new();
    // Closing at the time of the first event leaves it out. So does any earlier closing after voting has opened.
    let opening = rules.spans().first().map(|span| span.start).filter(|&start| start != Timestamp::MIN);
    let mut open_span = None;
    if let Some(first) = events.first().map(Event::time)
        && opening.is_none_or(|opening| opening < first)
        && announced.matches(&standing, participants)
    {
        open_span = Some(Closings { from: opening.map(|opening| just_after(opening).min(first)), until: None });
    }
    for simultaneous in events.chunk_by(|one, next| one.instant() == next.instant()) {
        for event in simultaneous {
            match event.kind {
                EventKind::NewParticipant => participants += 1,
                EventKind::Vote { choice, .. } => standing.votes[usize::from(choice)] += 1,
            }
        }
        // Simultaneous events are in no order, so a vote is removed only after all have been added.
        for event in simultaneous {
            if let EventKind::Vote { replaces: Some(replaced), .. } = event.kind {
                standing.votes[usize::from(replaced)] -= 1;
            }
        }
        let time = simultaneous[0].time();
        if announced.matches(&standing, participants) {
            open_span.get_or_insert(Closings { from: Some(just_after(time)), until: None });
        } else if let Some(span) = open_span.take() {
            spans.push(Closings { until: Some(time), ..span });
        }
    }
    spans.extend(open_span);
    spans
}

/// Every change of the count if voting never closed, in order of time.
fn events(ledger: &Ledger, rules: &Rules, with_participants: bool) -> Vec<Event> {
    let Some(never_closing) = Change::CloseLater(Timestamp::MAX).applied(rules) else { return Vec::new() };
    let start = || (Vec::new(), RunningBallot::new(rules));
    let shards = ledger.fold(&never_closing, start, |(events, ballot), messages| {
        if with_participants {
            let first = messages.iter().find(|message| message.fate.takes_part());
            events.extend(first.and_then(|first| first.time).map(|time| Event::new(time, EventKind::NewParticipant)));
        }
        ballot.clear();
        for message in messages.iter().filter(|message| matches!(message.fate, Fate::Counted | Fate::Repeat)) {
            events.extend(cast(message, ballot));
        }
    });
    let mut events: Vec<_> = shards.into_iter().flat_map(|(events, _)| events).collect();
    events.sort_unstable_by_key(Event::instant);
    events
}

/// Adds a valid message to its sender's `ballot`. `None` if that changes no count.
fn cast(message: &Decided, ballot: &mut RunningBallot) -> Option<Event> {
    let choice = message.choice?;
    let replaces = match ballot.add(choice, message.cap_group) {
        Effect::Ignored => return None,
        Effect::Counted => None,
        Effect::Replaces(earlier) => earlier.try_into().ok(),
    };
    Some(Event::new(message.time?, EventKind::Vote { choice: choice.try_into().ok()?, replaces }))
}

/// The coarsest unit that all the times fit: a second, a millisecond, a microsecond or a nanosecond.
fn resolution(events: &[Event]) -> SignedDuration {
    let fits = |unit: &i32| events.iter().all(|event| event.nanosecond % unit == 0);
    SignedDuration::from_nanos([1_000_000_000, 1_000_000, 1_000].into_iter().find(fits).unwrap_or(1).into())
}
