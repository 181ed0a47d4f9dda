//! Decides the stored messages of a poll, one sender at a time and on all threads.

use std::collections::BTreeMap;
use std::mem;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::duplicates::{self, Pair};
use super::groups::{GroupNumbers, Grouping, Key};
use super::places::setting;
use super::rules::{Rules, Spans, instants};
use super::store::{Entry, MessageStore, SenderKey, SortBuffer};
use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::parallel::Threads;
use crate::app::time::Instant;
use crate::diagnostic::Code;
use crate::poll::decide::Keep;
use crate::poll::decide::{Ballot, Criteria, Facts};
use crate::poll::outcome::Choice;
use crate::poll::outcome::{Fate, Outcome};

/// How many shards one task takes, so that they share their buffers.
const SHARDS_PER_TASK: usize = 8;

const MAX_GROUPS: usize = 10_000;

/// The decision about one message.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ruling {
    pub fate: Fate,
    pub choice: Option<Choice>,
    /// Whether it is a repeat because of the cap for its choice.
    pub is_over_choice_cap: bool,
    /// The position, among its sender's, of the message that a duplicate copies or that counted in place of a repeat.
    other: u32,
    /// Which of its sender's ballots it was cast on, from 0.
    pub cap_group: u32,
}

impl Ruling {
    #[inline]
    pub fn other(self) -> usize {
        self.other as usize
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the positions of a store's messages fit 32 bits")]
    fn point_to(&mut self, position: usize) {
        self.other = position as u32;
    }
}

/// One pass over a store, under some rules.
pub(crate) struct Counter<'a> {
    store: &'a MessageStore,
    rules: &'a Rules,
    threads: &'a Threads,
    criteria: Criteria,
    merges_overlap: bool,
    has_coarse_times: bool,
    open_times: Spans,
    /// Each part's own time for voting, unless no part has one.
    source_spans: Option<Vec<Range<Instant>>>,
    cap_per: Option<Grouping<'a>>,
    by: Option<Grouping<'a>>,
    /// Each kept text's choice, in place of the one that it had when it was read.
    choices: Option<&'a [Option<Choice>]>,
}

/// What a pass found.
#[derive(Debug)]
pub(crate) struct Count {
    pub outcome: Outcome,
    groups: BTreeMap<Key, Outcome>,
    has_too_many_groups: bool,
    /// The suspect message that is first in the input, and its original, by their indices.
    suspects: BTreeMap<Suspicion, [u32; 2]>,
}

/// Why two records of one sender may need a setting that was not given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Suspicion {
    /// They are alike in two exports, and the later one counted.
    CountedTwice,
    /// Both counted although overlaps are merged, because their ids differ.
    KeptApart,
    /// They have one id and sender, but different texts.
    DifferentTexts,
    /// They have one time, and only their order decides which vote counts.
    Tie,
}

impl<'a> Counter<'a> {
    pub fn new(store: &'a MessageStore, rules: &'a Rules, threads: &'a Threads) -> Self {
        let is_narrowed = store.parts.iter().any(|part| part.origin.from.or(part.origin.until).is_some());
        Self {
            store,
            rules,
            threads,
            criteria: rules.criteria(),
            merges_overlap: rules.merge_overlap == Some(true),
            has_coarse_times: store.parts.iter().any(|part| part.tie_question.is_some()),
            open_times: Spans::new(rules.spans()),
            source_spans: is_narrowed.then(|| store.parts.iter().map(|part| instants(&part.span())).collect()),
            cap_per: Grouping::new(&rules.cap_per, store, rules),
            by: None,
            choices: None,
        }
    }

    /// Also gives the outcome of each group that the rules ask for.
    pub fn with_groups(self) -> Self {
        Self { by: Grouping::new(&self.rules.by, self.store, self.rules), ..self }
    }

    /// Takes each text's choice from `choices`, by the text's number.
    pub fn with_choices(self, choices: &'a [Option<Choice>]) -> Self {
        Self { choices: Some(choices), ..self }
    }

    pub fn store(&self) -> &'a MessageStore {
        self.store
    }

    /// Whether both the poll and the message's own source took votes when it came.
    #[inline]
    fn is_in_time(&self, entry: &Entry) -> bool {
        let Some(time) = entry.time() else { return true };
        let is_source_open = |spans: &Vec<Range<_>>| spans[self.store.part_index(entry.index)].contains(&time);
        self.open_times.contains(time) && self.source_spans.as_ref().is_none_or(is_source_open)
    }

    pub fn count(&self) -> Count {
        self.fold(|| (), |(), _, _| ()).0
    }

    /// Counts, and calls `each` with every sender's messages and their rulings. Each task folds into a value
    /// of its own, and these come back in an order that does not depend on the threads.
    pub fn fold<A: Send>(
        &self,
        start: impl Fn() -> A + Sync,
        each: impl Fn(&mut A, &[Entry], &[Ruling]) + Sync,
    ) -> (Count, Vec<A>) {
        let shards = self.store.shard_count();
        // Each task adds its count as soon as it ends, since thousands of groups for every task would be large.
        let total = Mutex::new(Count::empty(self.rules));
        let folded = self.threads.map((0..shards).step_by(SHARDS_PER_TASK), |first| {
            let mut task = Task::new(self);
            let mut buffer = SortBuffer::default();
            let mut folded = start();
            for shard in first..shards.min(first + SHARDS_PER_TASK) {
                let entries = self.store.sorted_shard(shard, &mut buffer);
                task.begin_shard(entries);
                for sender in entries.chunk_by(|one, other| one.packed.sender() == other.packed.sender()) {
                    task.count_sender(sender);
                    each(&mut folded, sender, &task.rulings);
                }
            }
            total.lock().unwrap_or_else(PoisonError::into_inner).merge(task.finish());
            folded
        });
        let mut total = total.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(by) = &self.by {
            total.outcome.groups = by.groups(mem::take(&mut total.groups));
        }
        (total, folded)
    }
}

impl Count {
    fn empty(rules: &Rules) -> Self {
        let outcome = Outcome::empty(rules.choices.len());
        Self { outcome, groups: BTreeMap::new(), has_too_many_groups: false, suspects: BTreeMap::new() }
    }

    /// Adds the count among other senders. The order of such additions does not matter.
    fn merge(&mut self, other: Self) {
        self.outcome.merge(&other.outcome);
        self.has_too_many_groups |= other.has_too_many_groups;
        if !self.has_too_many_groups {
            for (key, outcome) in other.groups {
                self.groups.entry(key).and_modify(|known| known.merge(&outcome)).or_insert(outcome);
            }
            self.has_too_many_groups = self.groups.len() > MAX_GROUPS;
        }
        for (kind, pair) in other.suspects {
            self.add_suspect(kind, pair);
        }
    }

    fn add_suspect(&mut self, kind: Suspicion, pair: [u32; 2]) {
        let first = self.suspects.entry(kind).or_insert(pair);
        *first = pair.min(*first);
    }

    /// The outcome of this count by `counter`. The settings that it shows to be missing are asked for in `findings`.
    pub fn conclude(self, counter: Counter<'_>, findings: &mut Findings) -> Result<Outcome, Error> {
        let Counter { store, rules, .. } = counter;
        if self.has_too_many_groups {
            let why = format!("--by gives more than {MAX_GROUPS} groups; choose coarser dimensions");
            return Err(rules.places.blame("by", why));
        }
        if let Some(question) = store.parts.iter().find_map(|part| part.order_question.as_ref())
            && self.outcome.messages(Fate::Repeat) > 0
        {
            findings.ask(question.clone());
        }
        let merged = Counter { merges_overlap: true, ..counter };
        let votes = |outcome: &Outcome| {
            let groups = outcome.groups().iter().flat_map(|group| group.outcome.votes());
            outcome.votes().iter().chain(groups).copied().collect::<Vec<_>>()
        };
        for (kind, [copy, original]) in self.suspects {
            let without_ids = setting("id-column", "none");
            let (code, message, help) = match kind {
                Suspicion::Tie => {
                    store.part(copy).tie_question.iter().for_each(|question| findings.ask(question.clone()));
                    continue;
                }
                Suspicion::CountedTwice if rules.merge_overlap.is_some() => continue,
                Suspicion::CountedTwice if votes(&merged.count().outcome) == votes(&self.outcome) => continue,
                Suspicion::CountedTwice => (
                    Code::Overlap,
                    "this message has the time, sender and text of one in an earlier export",
                    "pass --merge-overlap (`merge-overlap = true` in a rules file) to count it once, or --merge-overlap=false to count both".into(),
                ),
                Suspicion::KeptApart => (
                    Code::DoubtfulIds,
                    "this message has the time, sender and text of one in an earlier export, but another id",
                    format!("pass {without_ids} to merge them, or name the column of ids to count both"),
                ),
                Suspicion::DifferentTexts => (
                    Code::DoubtfulIds,
                    "this message has the id and sender of an earlier one, but another text",
                    format!("pass {without_ids} if they are two messages, or name the column of ids if they are one"),
                ),
            };
            let question = code.at(store.spot(copy)).with_message(message).with_help(help);
            findings.ask(question.with_related(store.spot(original), "the earlier one"));
        }
        Ok(self.outcome)
    }
}

/// One thread's count of some shards, with the buffers that it reuses from sender to sender.
struct Task<'a> {
    counter: &'a Counter<'a>,
    count: Count,
    /// Where in the shard the messages of the sender at hand begin, and the rulings on them.
    start: usize,
    rulings: Vec<Ruling>,
    ballot: Ballot,
    /// For each choice that the ballot has a vote for, the position of the first such vote.
    vote_for: Vec<usize>,
    positions: Vec<u32>,
    cap_groups: GroupNumbers,
    by_groups: GroupNumbers,
    /// The outcome of each group in `by_groups`, and its latest participant.
    by_outcomes: Vec<(Outcome, Option<SenderKey>)>,
}

impl<'a> Task<'a> {
    fn new(counter: &'a Counter<'a>) -> Self {
        Self {
            counter,
            count: Count::empty(counter.rules),
            start: 0,
            rulings: Vec::new(),
            ballot: Ballot::default(),
            vote_for: vec![0; counter.rules.choices.labels().len()],
            positions: Vec::new(),
            cap_groups: GroupNumbers::default(),
            by_groups: GroupNumbers::default(),
            by_outcomes: Vec::new(),
        }
    }

    fn begin_shard(&mut self, entries: &[Entry]) {
        self.start = 0;
        if let Some(grouping) = &self.counter.cap_per {
            self.cap_groups.assign(grouping, entries);
        }
        if let Some(grouping) = self.counter.by.as_ref().filter(|_| !self.count.has_too_many_groups) {
            self.by_groups.assign(grouping, entries);
        }
    }

    /// Decides the next sender's messages, which are in the order of time.
    #[inline]
    fn count_sender(&mut self, entries: &[Entry]) {
        let counter = self.counter;
        self.rulings.clear();
        self.rulings.extend(entries.iter().map(|entry| Ruling {
            fate: Fate::Counted,
            choice: counter.choices.map_or(entry.packed.choice(), |choices| choices[entry.text as usize]),
            is_over_choice_cap: false,
            other: 0,
            cap_group: 0,
        }));
        let overlaps = if entries.len() > 1 { self.mark_duplicates(entries) } else { Vec::new() };
        let is_anonymous = counter.store.are_anonymous(entries);
        self.count.outcome.participants += if is_anonymous {
            (0..entries.len()).map(|position| u64::from(self.cast(entries, 1, |_| position))).sum()
        } else if counter.cap_per.is_some() && entries.len() > 1 {
            u64::from(self.cast_by_group(entries))
        } else {
            u64::from(self.cast(entries, entries.len(), |step| step))
        };

        let kind = if counter.merges_overlap { Suspicion::KeptApart } else { Suspicion::CountedTwice };
        for Pair { copy, original } in overlaps {
            // A copy that counts may do so in place of another message, even where its original does not count.
            let counts = |position: usize| self.rulings[position].fate == Fate::Counted;
            if counts(copy) && (counts(original) || !counter.merges_overlap) {
                self.count.add_suspect(kind, [entries[copy].index, entries[original].index]);
            }
        }
        if counter.has_coarse_times {
            self.find_ties(entries);
        }
        if counter.by.is_some() && !self.count.has_too_many_groups {
            self.record_in_groups(entries[0].packed.sender(), is_anonymous);
        }
        self.start += entries.len();
    }

    /// Marks each duplicate with its original. It gives back the overlaps that are not merged, yet suspect.
    fn mark_duplicates(&mut self, entries: &[Entry]) -> Vec<Pair> {
        let Self { counter, count, rulings, positions, .. } = self;
        let mark = |rulings: &mut [Ruling], pair: Pair| {
            rulings[pair.copy].fate = Fate::Duplicate;
            rulings[pair.copy].point_to(pair.original);
        };
        duplicates::by_id(entries, positions, |pair| {
            mark(rulings, pair);
            let (copy, original) = (&entries[pair.copy], &entries[pair.original]);
            if copy.text != original.text && !counter.store.part(copy.index).has_named_ids {
                count.add_suspect(Suspicion::DifferentTexts, [copy.index, original.index]);
            }
        });
        if !counter.store.has_several_exports() {
            return Vec::new();
        }
        let mut suspects = Vec::new();
        let known_original = |at: usize| (rulings[at].fate == Fate::Duplicate).then(|| rulings[at].other());
        for pair in duplicates::by_overlap(entries, counter.store, known_original) {
            let both_have_ids = entries[pair.copy].id != 0 && entries[pair.original].id != 0;
            match (counter.merges_overlap, both_have_ids) {
                (true, false) => mark(rulings, pair),
                (true, true) if counter.store.part(entries[pair.copy].index).has_named_ids => {}
                (true, true) | (false, false) => suspects.push(pair),
                (false, true) => {}
            }
        }
        suspects
    }

    /// Notes a repeat that has the time of a vote, where the messages of that time do not all name one choice.
    fn find_ties(&mut self, entries: &[Entry]) {
        let is_valid = |(_, ruling): &(&Entry, &Ruling)| matches!(ruling.fate, Fate::Counted | Fate::Repeat);
        let valid: Vec<_> = entries.iter().zip(&self.rulings).filter(is_valid).collect();
        for tied in valid.chunk_by(|(one, _), (next, _)| one.time() == next.time()) {
            let find = |fate| tied.iter().find(|(_, ruling)| ruling.fate == fate).map(|(entry, _)| entry.index);
            if let Some((repeat, vote)) = find(Fate::Repeat).zip(find(Fate::Counted))
                && tied.iter().any(|(_, ruling)| ruling.choice != tied[0].1.choice)
                && self.counter.store.part(repeat).tie_question.is_some()
            {
                self.count.add_suspect(Suspicion::Tie, [repeat, vote]);
            }
        }
    }

    /// Casts a ballot of its own for each group of the sender's messages.
    fn cast_by_group(&mut self, entries: &[Entry]) -> bool {
        // These are moved out until the end, because casting borrows the whole task.
        let mut positions = mem::take(&mut self.positions);
        let groups = mem::take(&mut self.cap_groups.of_shard);
        let own_groups = &groups[self.start..];
        let group_of = |position: &u32| own_groups[*position as usize];
        positions.clear();
        positions.extend((0..).take(entries.len()));
        positions.sort_unstable_by_key(|position| (group_of(position), *position));

        let mut takes_part = false;
        for (members, number) in positions.chunk_by(|one, other| group_of(one) == group_of(other)).zip(0..) {
            for &position in members {
                self.rulings[position as usize].cap_group = number;
            }
            takes_part |= self.cast(entries, members.len(), |step| members[step] as usize);
        }
        self.positions = positions;
        self.cap_groups.of_shard = groups;
        takes_part
    }

    /// Casts `len` messages on a fresh ballot, and tells whether they make their sender a participant.
    /// `position` gives them in the order of time.
    #[inline]
    fn cast(&mut self, entries: &[Entry], len: usize, position: impl Fn(usize) -> usize) -> bool {
        let Counter { store, rules, criteria, .. } = self.counter;
        let sender = rules.eligibility(store.sender(entries[0].packed.sender()));
        let mut first_vote = 0;
        let mut takes_part = false;
        self.ballot.clear();
        for step in 0..len {
            let position = position(if rules.keep == Keep::Last { len - 1 - step } else { step });
            let (entry, ruling) = (&entries[position], &mut self.rulings[position]);
            let facts = Facts {
                status: entry.packed.status(),
                is_duplicate: ruling.fate == Fate::Duplicate,
                is_in_time: self.counter.is_in_time(entry),
                sender,
                choice: ruling.choice,
            };
            ruling.fate = self.ballot.cast(*criteria, facts);
            match (ruling.fate, ruling.choice) {
                (Fate::Counted, Some(choice)) => {
                    if self.ballot.votes == 1 {
                        first_vote = position;
                    }
                    if self.ballot.votes_for(choice) == 1 {
                        self.vote_for[choice.index()] = position;
                    }
                }
                (Fate::Repeat, Some(choice)) => {
                    ruling.is_over_choice_cap = self.ballot.is_full_for(*criteria, choice);
                    ruling.point_to(if ruling.is_over_choice_cap { self.vote_for[choice.index()] } else { first_vote });
                }
                _ => {}
            }
            self.count.outcome.record(ruling.fate, ruling.choice);
            takes_part |= ruling.fate.takes_part();
        }
        takes_part
    }

    fn record_in_groups(&mut self, sender: SenderKey, is_anonymous: bool) {
        for (&group, ruling) in self.by_groups.of_shard[self.start..].iter().zip(&self.rulings) {
            let group = group as usize;
            if group >= MAX_GROUPS {
                self.count.has_too_many_groups = true;
                return;
            }
            if group == self.by_outcomes.len() {
                self.by_outcomes.push((Outcome::empty(self.counter.criteria.choices), None));
            }
            let (outcome, latest_participant) = &mut self.by_outcomes[group];
            outcome.record(ruling.fate, ruling.choice);
            if ruling.fate.takes_part() && (is_anonymous || latest_participant.replace(sender) != Some(sender)) {
                outcome.participants += 1;
            }
        }
    }

    fn finish(mut self) -> Count {
        let keys = self.by_groups.into_keys();
        self.count.groups = keys.zip(self.by_outcomes).map(|(key, (outcome, _))| (key, outcome)).collect();
        self.count
    }
}
