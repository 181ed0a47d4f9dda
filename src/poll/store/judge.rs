//! Decides held messages, one sender at a time.

use super::copies;
use super::held::{Held, SortBuffer};
use super::packed::Entry;
use super::tally::Tally;
use crate::parallel::Threads;
use crate::poll::decide::{Criteria, Used, decide};
use crate::poll::message::{Choice, Facts};
use crate::poll::outcome::{Fate, Outcome};
use crate::poll::rules::{Keep, Rules};

/// How many shards one task takes, so that they share a room to be sorted in.
const SHARDS_A_TASK: usize = 8;

/// The decision about one message.
#[derive(Clone, Copy, Debug)]
pub(in crate::poll) struct Ruling {
    pub fate: Fate,
    pub choice: Option<Choice>,
    /// Among the sender's messages: the one that a duplicate copies, or that counted in place of a repeat.
    pub other: Option<usize>,
}

/// One pass over all held messages.
pub(in crate::poll) struct Judge<'a> {
    pub held: &'a Held,
    pub rules: &'a Rules,
    pub threads: &'a Threads,
    pub month_first: &'a [bool],
    /// Each kept text's choice, in place of the one that it had when it was read.
    pub choices: Option<&'a [Option<Choice>]>,
    /// The count of the messages that came before any was held.
    pub(super) earlier: &'a [Tally],
}

/// What a pass found.
#[derive(Debug)]
pub(in crate::poll) struct Judgement {
    pub outcome: Outcome,
    /// Messages that seem to stand in two parts, and were counted twice.
    pub counted_twice: Pairs,
    /// The same where overlaps are merged, but their ids kept them apart.
    pub kept_apart: Pairs,
    /// Duplicates by their id, whose text is not that of their original.
    pub unlike: Pairs,
}

/// How many messages are like another, and the index of the first with that of its original.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::poll) struct Pairs(pub u64, pub Option<[u32; 2]>);

impl Pairs {
    fn add(&mut self, other: Self) {
        *self = Self(self.0 + other.0, self.1.into_iter().chain(other.1).min());
    }
}

/// What one task keeps from sender to sender.
struct Scratch {
    judgement: Judgement,
    rulings: Vec<Ruling>,
    ids: Vec<(u64, usize)>,
    /// The present sender's votes for each choice, and the first of them.
    for_choice: Vec<(usize, Option<usize>)>,
}

impl<'a> Judge<'a> {
    pub fn new(held: &'a Held, rules: &'a Rules, threads: &'a Threads, month_first: &'a [bool]) -> Self {
        Self { held, rules, threads, month_first, choices: None, earlier: &[] }
    }

    /// Calls `each` with every sender's messages and rulings. Each task folds into a value of its own,
    /// and these come back in an order that does not depend on the threads.
    pub fn fold<A: Send>(
        &self,
        start: impl Fn() -> A + Sync,
        each: impl Fn(&mut A, &[Entry], &[Ruling]) + Sync,
    ) -> (Judgement, Vec<A>) {
        let (criteria, choices) = (self.rules.criteria(), self.rules.choices.labels().len());
        let [counted_twice, kept_apart, unlike] = Default::default();
        let nothing = || Judgement { outcome: Outcome::empty(choices), counted_twice, kept_apart, unlike };
        let shards = if self.held.len == 0 { 0 } else { self.held.shards };
        let tasks = self.threads.map((0..shards).step_by(SHARDS_A_TASK), |first| {
            let mut scratch = Scratch {
                judgement: nothing(),
                rulings: Vec::new(),
                ids: Vec::new(),
                for_choice: vec![(0, None); choices],
            };
            let (mut room, mut folded) = (SortBuffer::default(), start());
            for shard in first..shards.min(first + SHARDS_A_TASK) {
                let entries = self.held.shard(shard, self.month_first, &mut room);
                for sender in entries.chunk_by(|one, other| one.packed.key() == other.packed.key()) {
                    let earlier = self
                        .earlier
                        .get(shard)
                        .zip(sender[0].facts().sender)
                        .and_then(|(tally, sender)| tally.votes(sender));
                    self.sender(&criteria, sender, earlier, &mut scratch);
                    each(&mut folded, sender, &scratch.rulings);
                }
            }
            (scratch.judgement, folded)
        });
        let (judgements, folded): (Vec<_>, _) = tasks.into_iter().unzip();
        let mut all = nothing();
        self.earlier.iter().for_each(|tally| all.outcome.add(&tally.outcome()));
        for judgement in judgements {
            all.outcome.add(&judgement.outcome);
            all.counted_twice.add(judgement.counted_twice);
            all.kept_apart.add(judgement.kept_apart);
            all.unlike.add(judgement.unlike);
        }
        (all, folded)
    }

    /// Decides one sender's messages. If they were a participant before, `earlier` has their votes.
    #[inline]
    fn sender(&self, criteria: &Criteria<'_>, entries: &[Entry], earlier: Option<usize>, scratch: &mut Scratch) {
        let Scratch { judgement, rulings, ids, for_choice } = scratch;
        let choice =
            |entry: &Entry| self.choices.map_or(entry.packed.facts().choice, |choices| choices[entry.text as usize]);
        rulings.clear();
        rulings.extend(entries.iter().map(|entry| Ruling { fate: Fate::Counted, choice: choice(entry), other: None }));
        let overlaps = if entries.len() > 1 { self.mark_copies(entries, rulings, ids, judgement) } else { Vec::new() };

        let (mut votes, mut first_vote, mut takes_part) = (earlier.unwrap_or(0), None, false);
        let has_choice_cap = criteria.votes_per_choice < usize::MAX;
        for step in 0..entries.len() {
            let at = if self.rules.keep == Keep::Last { entries.len() - 1 - step } else { step };
            let Ruling { choice, other, .. } = rulings[at];
            let capped = choice.filter(|_| has_choice_cap);
            let (alike, first_alike) = capped.map_or((0, None), |choice| for_choice[choice.index()]);
            let facts = Facts { choice, is_copy: other.is_some(), ..entries[at].facts() };
            let fate = decide(criteria, facts, Used { votes, for_choice: alike });
            let instead = if alike >= criteria.votes_per_choice { first_alike } else { first_vote };
            rulings[at] = Ruling { fate, choice, other: if fate == Fate::Repeat { instead } else { other } };
            judgement.outcome.record(fate, choice);
            takes_part |= fate.takes_part();
            votes += usize::from(fate == Fate::Counted);
            first_vote = first_vote.or((fate == Fate::Counted).then_some(at));
            if let (Some(choice), Fate::Counted) = (capped, fate) {
                for_choice[choice.index()] = (alike + 1, first_alike.or(Some(at)));
            }
        }
        judgement.outcome.participants += u64::from(takes_part && earlier.is_none());
        if has_choice_cap {
            for_choice.fill((0, None));
        }

        let doubts = if self.rules.merge_overlap { &mut judgement.kept_apart } else { &mut judgement.counted_twice };
        for pair in overlaps.into_iter().filter(|pair| pair.iter().all(|&at| rulings[at].fate == Fate::Counted)) {
            doubts.add(self.pair(entries, pair));
        }
    }

    /// Gives each duplicate its original, and tells which other messages overlap with an earlier one.
    fn mark_copies(
        &self,
        entries: &[Entry],
        rulings: &mut [Ruling],
        ids: &mut Vec<(u64, usize)>,
        judgement: &mut Judgement,
    ) -> Vec<[usize; 2]> {
        copies::by_id(entries, ids, |at, original| {
            rulings[at].other = Some(original);
            if entries[at].text != entries[original].text {
                judgement.unlike.add(self.pair(entries, [at, original]));
            }
        });
        if self.held.parts.len() < 2 {
            return Vec::new();
        }
        let mut overlaps = copies::by_overlap(entries, self.held, |at| rulings[at].other.is_some());
        overlaps.retain(|&[at, original]| {
            let have_ids = entries[at].id != 0 && entries[original].id != 0;
            if self.rules.merge_overlap && !have_ids {
                rulings[at].other = Some(original);
            }
            have_ids == self.rules.merge_overlap
        });
        overlaps
    }

    fn pair(&self, entries: &[Entry], pair: [usize; 2]) -> Pairs {
        Pairs(1, Some(pair.map(|at| self.held.index_of(&entries[at], self.month_first).0)))
    }
}
