//! Messages that may have been lost to a mistake in the settings: silent sources, and texts that name no choice.
//!
//! They are gathered while a poll is read, so that a count and a review know them without another pass.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use jiff::Timestamp;

use super::fault::PollFault;
use super::rules::Rules;
use super::sender::{Sender, SenderList};
use super::store::{Interner, Part, fingerprint};
use super::vote::fold;
use crate::app::findings::Findings;
use crate::app::occurrences::Occurrences;
use crate::app::time::{self, Instant};
use crate::diagnostic::{Diagnostic, Spot};
use crate::poll::outcome::{Fate, Outcome};
use crate::text;

/// How many of the commonest unmatched texts are reported.
const COMMONEST: usize = 5;

/// How many distinct unmatched texts are followed at a time, and how many bytes of each.
const MAX_TEXTS: usize = 1 << 16;
const MAX_TEXT_LEN: usize = 200;

/// For how many of a chunk's unmatched texts the exact place is kept.
const MAX_SPOTS_OF_CHUNK: usize = 16;

/// An input with fewer texts than this is judged only together with the others.
const MIN_TEXTS_OF_INPUT: u64 = 20;

/// Whether so many lost messages could change an outcome that has this margin.
pub(crate) fn is_material(messages: u64, margin: u64) -> bool {
    messages >= margin.max(1)
}

/// A file or sheet, or the files of one pattern, of whose received messages none could count.
#[derive(Clone, Debug)]
pub(crate) struct SilentSource {
    /// The indices of its parts.
    pub parts: Vec<usize>,
    pub messages: u64,
    /// Its first and last time, which reveal a wrong zone, calendar or epoch.
    pub times: Option<[Timestamp; 2]>,
}

/// A text that names no choice, in any case of its letters.
#[derive(Clone, Debug)]
pub(crate) struct UnmatchedText {
    /// As it was first written.
    pub text: Vec<u8>,
    pub senders: u64,
    pub messages: u64,
    first: Example,
}

/// The first message that had an unmatched text.
#[derive(Clone, Debug, Default)]
struct Example {
    part: usize,
    line: u64,
    /// Its exact place, which is too costly to work out for each text where every text differs.
    spot: Option<Box<Spot>>,
}

/// How far the messages of some lines or rows came towards being votes.
#[derive(Clone, Debug, Default)]
pub(crate) struct MessageCounts {
    /// The messages that were received and passed the filters.
    pub received: u64,
    /// Those of them that came in time from a usable sender.
    pub texts: u64,
    /// Those of these that name no choice.
    pub unmatched: Occurrences,
}

impl MessageCounts {
    fn merge(&mut self, later: Self) {
        self.received += later.received;
        self.texts += later.texts;
        self.unmatched.merge(later.unmatched);
    }

    fn is_silent(&self) -> bool {
        self.received > 0 && self.texts == self.unmatched.count
    }

    fn is_quarter_unmatched(&self) -> bool {
        self.unmatched.count * 4 >= self.texts
    }
}

/// The unmatched texts of one chunk.
#[derive(Debug, Default)]
pub(crate) struct UnmatchedChunk {
    texts: Interner<Example>,
    /// Each message's text and sender.
    messages: Vec<(u32, u64)>,
}

impl UnmatchedChunk {
    pub fn add(&mut self, content: &[u8], sender: Sender<'_>, line: u64, spot: &dyn Fn() -> Spot) {
        let has_spot = self.texts.len() < MAX_SPOTS_OF_CHUNK;
        let example = || Example { part: 0, line, spot: has_spot.then(|| spot().into()) };
        let text = text::trim(content, text::is_blank);
        let (number, _) = self.texts.intern(&text[..text.len().min(MAX_TEXT_LEN)], example);
        let sender = match sender {
            Sender::Number(number) => number.into(),
            Sender::Id(id) => fingerprint(id),
        };
        self.messages.push((number, sender));
    }
}

/// The messages that had one unmatched text.
#[derive(Debug, Default)]
struct TextMessages {
    first: Example,
    count: u64,
    /// Their senders, who may be repeated.
    senders: Vec<u64>,
}

#[derive(Debug)]
struct PartCounts {
    name: Arc<str>,
    input: usize,
    pattern: Option<usize>,
    counts: MessageCounts,
    extent: Option<[Instant; 2]>,
}

/// The losses of one poll.
#[derive(Debug, Default)]
pub(crate) struct Losses {
    parts: Vec<PartCounts>,
    /// The counts of the part that is being read.
    current: MessageCounts,
    texts: Interner<TextMessages>,
}

impl Losses {
    /// Adds the chunk that comes next in the input.
    pub fn add(&mut self, counts: MessageCounts, chunk: &UnmatchedChunk) {
        self.current.merge(counts);
        if self.texts.len() >= MAX_TEXTS {
            self.forget_rare_texts();
        }
        let part = self.parts.len();
        let intern = |(text, first): (_, &Example)| {
            self.texts
                .intern(text, || TextMessages { first: Example { part, ..first.clone() }, ..TextMessages::default() })
                .0
        };
        let numbers: Vec<_> = chunk.texts.iter().map(intern).collect();
        for &(text, sender) in &chunk.messages {
            let messages = self.texts.value_mut(numbers[text as usize]);
            messages.count += 1;
            if messages.senders.last() != Some(&sender) {
                messages.senders.push(sender);
            }
        }
    }

    /// Says which part the chunks since the last call came from, and its earliest and latest time.
    pub fn end_part(&mut self, part: &Part, extent: Option<[Instant; 2]>) {
        let (name, counts) = (Arc::clone(&part.name), mem::take(&mut self.current));
        self.parts.push(PartCounts { name, input: part.input, pattern: part.origin.pattern, counts, extent });
    }

    /// Keeps the commoner half of the texts, so that memory does not grow where every text differs. A text
    /// that many send is among those, or soon will be.
    fn forget_rare_texts(&mut self) {
        let mut counts: Vec<_> = self.texts.iter().map(|(_, messages)| messages.count).collect();
        let middle = counts.len() / 2;
        let (_, &mut median, _) = counts.select_nth_unstable(middle);
        for (text, messages) in mem::take(&mut self.texts).iter_mut().filter(|(_, messages)| messages.count > median) {
            self.texts.intern(text, || mem::take(messages));
        }
    }

    pub fn silent_sources(&self) -> Vec<SilentSource> {
        let mut sources = BTreeMap::<usize, Vec<usize>>::new();
        let mut first_of_pattern = BTreeMap::new();
        for (index, part) in self.parts.iter().enumerate() {
            let first = part.pattern.map_or(index, |pattern| *first_of_pattern.entry(pattern).or_insert(index));
            sources.entry(first).or_default().push(index);
        }
        let if_silent = |indices: Vec<usize>| {
            let parts = || indices.iter().map(|&index| &self.parts[index]);
            let counts = total(parts());
            let ends = || parts().filter_map(|part| part.extent).flatten().map(time::timestamp);
            let times = ends().min().zip(ends().max()).map(Into::into);
            counts.is_silent().then_some(SilentSource { parts: indices, messages: counts.received, times })
        };
        sources.into_values().filter_map(if_silent).collect()
    }

    /// The unmatched texts that most senders sent, among those with at least `min_messages`.
    pub fn unmatched_texts(&self, min_messages: u64) -> Vec<UnmatchedText> {
        let mut by_fold = Interner::<Vec<_>>::default();
        for (text, messages) in self.texts.iter() {
            by_fold.intern(fold(&String::from_utf8_lossy(text)).as_bytes(), Vec::new).1.push((text, messages));
        }
        let unmatched = |(_, spellings): (_, &Vec<(&[u8], &TextMessages)>)| {
            let messages = spellings.iter().map(|(_, messages)| messages.count).sum();
            let (text, first) = spellings.first().filter(|_| messages >= min_messages)?;
            let mut senders: Vec<u64> = spellings.iter().flat_map(|(_, messages)| &messages.senders).copied().collect();
            senders.sort_unstable();
            senders.dedup();
            Some(UnmatchedText {
                text: text.to_vec(),
                senders: senders.len() as u64,
                messages,
                first: first.first.clone(),
            })
        };
        let mut texts: Vec<_> = by_fold.iter().filter_map(unmatched).collect();
        texts.sort_by_key(|text| Reverse((text.senders, text.messages)));
        texts.truncate(COMMONEST);
        texts
    }

    /// The warning that a quarter of the texts match no choice, in the whole poll or in some of its inputs.
    pub fn many_unmatched(&self, rules: &Rules) -> Option<Diagnostic> {
        let mut counts = total(self.parts.iter());
        let is_whole_poll = counts.is_quarter_unmatched();
        if !is_whole_poll {
            let is_bad = |input: &MessageCounts| input.texts >= MIN_TEXTS_OF_INPUT && input.is_quarter_unmatched();
            let inputs = self.parts.chunk_by(|one, next| one.input == next.input).map(|parts| total(parts.iter()));
            counts = MessageCounts::default();
            inputs.filter(is_bad).for_each(|input| counts.merge(input));
        }
        let (unmatched, first) = counts.unmatched.found()?;
        let mut texts: Vec<_> = self.texts.iter().collect();
        texts.sort_by_key(|(_, messages)| Reverse(messages.count));
        let commonest = texts.iter().take(COMMONEST).map(|(text, _)| text.to_vec()).collect();
        let matching = rules.choices.matching();
        Some(PollFault::ManyUnmatched { unmatched, texts: counts.texts, is_whole_poll, commonest, matching }.at(first))
    }

    /// Adds the warnings of a count with this outcome. A review shows the same as doubts.
    pub fn warn(&self, outcome: &Outcome, rules: &Rules, findings: &mut Findings) {
        let silent = self.silent_sources();
        if let Some(&SilentSource { ref parts, messages, times }) = silent.first() {
            let fault = PollFault::SilentSources { sources: silent.len() as u64, files: parts.len(), messages, times };
            findings.warn_once(fault.at(Spot::of_line(&self.parts[parts[0]].name, 1)));
        }

        // The warning of many unmatched texts has shown the commonest already.
        if self.many_unmatched(rules).is_some() {
            return;
        }
        let margin = rules.outcome.unwrap_or_default().decide(outcome.votes()).margin;
        let commonest = self.unmatched_texts(margin).into_iter().next();
        if let Some(UnmatchedText { text, senders, first, .. }) = commonest
            && is_material(senders, margin)
        {
            let spot = first.spot.map_or_else(|| Spot::of_line(&self.parts[first.part].name, first.line), |spot| *spot);
            findings.warn_once(
                PollFault::MaterialText { text, senders, margin, matching: rules.choices.matching() }.at(spot),
            );
        }
    }
}

/// Warns of a list that matches no message, if that may be because its country was not named.
pub(crate) fn warn_of_idle_lists(outcome: &Outcome, rules: &Rules, findings: &mut Findings) {
    let barred = Some(&rules.barred).filter(|_| outcome.messages(Fate::Barred) == 0);
    let roll = rules.roll.as_ref().filter(|_| outcome.participants() == 0);
    if let Some(first) = barred.into_iter().chain(roll).find_map(SenderList::assumed_country) {
        findings.warn_once(PollFault::ListInOtherCountry.at(first.clone()));
    }
}

fn total<'a>(parts: impl Iterator<Item = &'a PartCounts>) -> MessageCounts {
    let mut total = MessageCounts::default();
    parts.for_each(|part| total.merge(part.counts.clone()));
    total
}
