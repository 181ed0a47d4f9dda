//! Messages that may have been lost to a mistake in the settings or the files.

mod gap;

use std::cmp::Reverse;
use std::ops::Range;

use jiff::Timestamp;

use super::facts::Facts;
use super::facts::timeline::Timeline;
use crate::app::recount::{Ledger, Rules, is_material};
use crate::app::table::UnreadKind;

/// A set of messages that may have been lost to a mistake in the settings or the files. It never changes the count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doubt {
    /// What may have lost them.
    pub cause: Cause,
    /// How many they are, if that can be known.
    pub messages: Option<u64>,
    /// Whether they could change the outcome: they are at least as many as its margin, or their number is unknown.
    pub is_material: bool,
}

/// What may have lost some messages. A part is given as its index in [`Ledger::parts`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// This text names no choice. Each of its senders counts as one message.
    UnmatchedText(String),
    /// Messages name a choice, and have no usable sender.
    UnusableSenders,
    /// Every message of some parts is outside the window, has no usable sender, or names no choice.
    #[non_exhaustive]
    SilentSource {
        /// A file or sheet, or all that one pattern names.
        parts: Vec<usize>,
        /// Their first and last time, which reveal a wrong zone, calendar or epoch.
        times: Option<[Timestamp; 2]>,
    },
    /// A source has no message for a time in which many were to be expected.
    #[non_exhaustive]
    Gap {
        /// The parts of that source.
        parts: Vec<usize>,
        /// The silence.
        times: Range<Timestamp>,
    },
    /// Rows of an input were not read.
    #[non_exhaustive]
    UnreadInput {
        /// The index of that input in [`Ledger::inputs`].
        input: usize,
        /// `file`, `file#sheet` or `file#member`.
        name: String,
        /// Why they were not.
        kind: UnreadKind,
    },
}

impl Cause {
    /// The stable name, such as `silent-source`.
    #[must_use]
    pub fn name(&self) -> &'static str {
        match self {
            Self::UnmatchedText(_) => "unmatched-text",
            Self::UnusableSenders => "unusable-senders",
            Self::SilentSource { .. } => "silent-source",
            Self::Gap { .. } => "gap",
            Self::UnreadInput { .. } => "unread-input",
        }
    }
}

/// All doubts about an outcome with this `margin`, largest first. So the material ones come first.
pub(super) fn find(ledger: &Ledger, rules: &Rules, facts: &Facts, margin: u64) -> Vec<Doubt> {
    let texts = ledger.unmatched_texts().iter().map(|unmatched| {
        (Cause::UnmatchedText(String::from_utf8_lossy(&unmatched.text).into()), Some(unmatched.senders))
    });
    let sources = ledger.silent_sources().iter().map(|source| {
        (Cause::SilentSource { parts: source.parts.clone(), times: source.times }, Some(source.messages))
    });
    let unread = ledger.unread().iter().map(|unread| {
        (Cause::UnreadInput { input: unread.input, name: unread.name.to_string(), kind: unread.kind }, unread.rows)
    });
    let senders = [(Cause::UnusableSenders, Some(facts.unusable_votes))];
    let gaps = facts.timelines.iter().flat_map(|timeline| gaps(timeline, ledger, rules));

    let doubt = |(cause, messages): (Cause, Option<u64>)| {
        let is_material = messages.is_none_or(|messages| is_material(messages, margin));
        Doubt { cause, messages, is_material }
    };
    let all = sources.chain(unread).chain(gaps).chain(senders).chain(texts);
    let mut doubts: Vec<_> = all.filter(|&(_, messages)| messages != Some(0)).map(doubt).collect();
    doubts.sort_by_key(|doubt| Reverse(doubt.messages.unwrap_or(u64::MAX)));
    doubts
}

fn gaps(timeline: &Timeline, ledger: &Ledger, rules: &Rules) -> impl Iterator<Item = (Cause, Option<u64>)> {
    let own = ledger.parts()[timeline.parts[0]].span();
    let second = |end: Timestamp| (end != Timestamp::MIN && end != Timestamp::MAX).then(|| end.as_second());
    let narrowed = |span: Range<Timestamp>| second(span.start.max(own.start))..second(span.end.min(own.end));
    let open: Vec<_> = rules.spans().into_iter().map(narrowed).collect();
    gap::gaps(timeline, &open).into_iter().filter_map(|gap| {
        let times = Timestamp::from_second(gap.seconds.start).ok()?..Timestamp::from_second(gap.seconds.end).ok()?;
        Some((Cause::Gap { parts: timeline.parts.clone(), times }, Some(gap.expected)))
    })
}
