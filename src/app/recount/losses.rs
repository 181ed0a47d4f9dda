//! Gathers the doubts while a poll is read, so that a count and a review know them without another pass.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use jiff::Timestamp;

use super::doubt::{Doubt, DoubtKind, Doubts};
use super::rules::Rules;
use super::store::Part;
use super::texts::TextCounts;
use crate::app::findings::Findings;
use crate::diagnostic::{Diagnostic, Spot};
use crate::poll::outcome::{Fate, Outcome};

/// How many of the commonest unmatched texts a doubt names.
const COMMONEST: usize = 5;

/// What one chunk, or a whole poll, may have lost.
#[derive(Debug, Default)]
pub(crate) struct Losses {
    /// The texts that name no choice.
    pub texts: TextCounts,
    /// The first message of each kind of loss.
    pub first: BTreeMap<DoubtKind, Spot>,
    /// In the part at hand: how many messages were received, how many of those a fate accounts for, and whether any
    /// could count.
    pub received: u64,
    explained: u64,
    pub has_vote: bool,
    /// Each file or sheet, or all of one wildcard, as the doubt that it is unless it has a vote.
    sources: Vec<(Doubt, bool)>,
    /// The index in `sources` of each wildcard.
    wildcards: BTreeMap<usize, usize>,
    /// The doubts that would have stopped the count, had they not been accepted.
    accepted: Vec<Doubt>,
}

impl Losses {
    /// Adds a message that the outcome will show as lost in this way.
    pub fn add(&mut self, kind: DoubtKind, spot: impl FnOnce() -> Spot) {
        self.explained += 1;
        self.first.entry(kind).or_insert_with(spot);
    }

    /// Stops the count with the error `why`, unless `doubt` is accepted.
    pub fn stop(&mut self, doubt: Doubt, why: Diagnostic, rules: &Rules, findings: &mut Findings) {
        if rules.accept.contains(&doubt.kind) {
            self.accepted.push(doubt);
        } else {
            findings.ask(doubt.kind.with_ruling(why));
        }
    }

    /// Adds the chunk that comes next in the part at hand.
    pub fn merge(&mut self, chunk: Self) {
        self.texts.merge(&chunk.texts);
        for (kind, spot) in chunk.first {
            self.first.entry(kind).or_insert(spot);
        }
        self.received += chunk.received;
        self.explained += chunk.explained;
        self.has_vote |= chunk.has_vote;
    }

    /// Says which part the chunks since the last call came from, and its earliest and latest time.
    pub fn end_part(&mut self, part: &Part, times: Option<[Timestamp; 2]>) {
        let next = self.sources.len();
        let index = part.origin.wildcard.map_or(next, |wildcard| *self.wildcards.entry(wildcard).or_insert(next));
        if index == next {
            self.sources.push((Doubt::new(DoubtKind::SilentSource, None, Some(Spot::of_line(&part.name, 1))), false));
        }
        let (source, has_vote) = &mut self.sources[index];
        if let Some(first) = self.first.remove(&DoubtKind::SilentSource).filter(|_| source.messages.unwrap_or(0) == 0) {
            source.spot = Some(first);
        }
        *source.messages.get_or_insert(0) += mem::take(&mut self.received) - mem::take(&mut self.explained);
        *has_vote |= mem::take(&mut self.has_vote);
        source.tables.push((part.input, Arc::clone(&part.name)));
        let ends = || source.times.into_iter().chain(times).flatten();
        source.times = ends().min().zip(ends().max()).map(Into::into);
    }

    /// The doubts about the `outcome` of these messages.
    pub fn into_doubts(mut self, outcome: &Outcome, rules: &Rules) -> Doubts {
        let votes_with = |fate| (0..outcome.votes().len()).map(|choice| outcome.messages_for(choice, fate)).sum();
        let mut doubt = |kind, messages| Doubt::new(kind, Some(messages), self.first.remove(&kind));
        let texts = self.texts.commonest().into_iter().take(COMMONEST).map(|(text, _)| text.into()).collect();
        let by_fate = [
            Doubt { texts, ..doubt(DoubtKind::UnmatchedText, outcome.messages(Fate::InvalidContent)) },
            doubt(DoubtKind::UnusableSenders, votes_with(Fate::InvalidSender)),
            doubt(DoubtKind::NotOnRoll, votes_with(Fate::NotOnRoll)),
        ];
        let silent = self.sources.into_iter().filter(|(_, has_vote)| !has_vote).map(|(source, _)| source);
        let mut doubts = Doubts { list: Vec::new(), accepted: rules.accept.clone(), margin: margin(outcome, rules) };
        doubts.add(self.accepted.into_iter().chain(silent).chain(by_fate));
        doubts
    }
}

/// The margin of the outcome. If the rules state one, each group in which somebody took part has it too.
fn margin(outcome: &Outcome, rules: &Rules) -> u64 {
    let margin = |outcome: &Outcome| rules.outcome.unwrap_or_default().decide(outcome.votes()).margin;
    let groups = outcome.groups().iter().filter(|group| rules.outcome.is_some() && group.outcome.participants() > 0);
    groups.map(|group| margin(&group.outcome)).fold(margin(outcome), u64::min)
}
