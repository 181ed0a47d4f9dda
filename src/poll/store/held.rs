//! Every message of a poll, for when their order or each one's fate is needed.

use std::io;
use std::sync::Arc;

use super::batch::{Arranged, Batch, Keeping, SAME_TIME};
use super::groups::{Grouped, WORTH_DEALING, mix, scale};
use super::line_numbers::LineNumbers;
use super::packed::Entry;
use super::part::{Dates, Part, Trend};
use super::spool::Spool;
use super::texts::Memo;
use crate::error::Error;
use crate::parallel::Threads;
use crate::text;
use crate::time::Instant;

#[derive(Debug, Default)]
pub(in crate::poll) struct Held {
    pub(super) shards: usize,
    pub len: u32,
    pub is_timed: bool,
    pub parts: Vec<Part>,
    /// The distinct texts, if they are kept.
    pub texts: Memo<()>,
    /// Each deal with the index from which its places count, and its part.
    deals: Vec<(Grouped<Entry>, u32, usize)>,
    /// Messages that wait to be dealt, with their indices as places.
    waiting: Vec<Entry>,
    /// Each shard, once [`Held::sort`] has put them in place of the deals.
    sorted: Vec<Vec<Entry>>,
    swapped: Vec<Instant>,
    trends: [Trend; 2],
    lines: LineNumbers,
    written: Spool,
}

/// Room to sort a shard in, which serves one shard after the other.
#[derive(Default)]
pub(in crate::poll) struct SortBuffer {
    gathered: Vec<Entry>,
    dealt: Grouped<Entry>,
}

impl Held {
    pub(super) fn new(shards: usize) -> Self {
        Self { shards, ..Self::default() }
    }

    pub(super) fn add(&mut self, mut batch: Batch, keeping: Keeping) -> Result<(), Error> {
        let start = self.len;
        let too_many = || Error::Usage(format!("a poll that is held in memory can have at most {} messages", u32::MAX));
        self.len = start.checked_add(batch.len).ok_or_else(too_many)?;
        if keeping.texts {
            let trimmed = batch.texts.iter().map(|(content, _)| text::trim(content, text::is_blank));
            let numbers: Result<Vec<u32>, _> = trimmed.map(|text| self.texts.get(text, || ()).0.try_into()).collect();
            let numbers = numbers.map_err(|_| too_many())?;
            batch.entries.messages().iter_mut().for_each(|entry| entry.text = numbers[entry.text as usize]);
        }
        match batch.entries {
            Arranged::ByShard(dealt) => self.deals.push((dealt, start, self.parts.len())),
            Arranged::InOrder(few) => {
                self.waiting.extend(few.into_iter().map(|entry| Entry { place: start + entry.place, ..entry }));
            }
        }
        if self.waiting.len() >= WORTH_DEALING {
            self.deal_waiting();
        }
        if !batch.swapped.is_empty() {
            self.swapped.resize(start as usize, SAME_TIME);
            self.swapped.extend(batch.swapped);
        }
        self.trends.iter_mut().zip(batch.trends).for_each(|(trend, later)| trend.append(later));
        self.lines.append(start, &batch.lines);
        if keeping.audit { self.written.write(start, &batch.written).map_err(Error::Spool) } else { Ok(()) }
    }

    /// Says which part the messages since the last call came from.
    pub(super) fn end_part(&mut self, name: &Arc<str>, input: usize, dates: Dates) {
        self.deal_waiting();
        let messages = self.parts.last().map_or(0, |before| before.messages.end)..self.len;
        self.parts.push(Part {
            name: Arc::clone(name),
            input,
            messages,
            dates,
            trends: std::mem::take(&mut self.trends),
        });
    }

    fn deal_waiting(&mut self) {
        if !self.waiting.is_empty() {
            self.deals.push((Grouped::by_shard(&self.waiting, self.shards), 0, self.parts.len()));
            self.waiting.clear();
        }
    }

    /// For each part, whether it has settled that the month stands first.
    pub fn month_first(&self) -> Vec<bool> {
        self.parts.iter().map(|part| matches!(part.dates, Dates::MonthFirst)).collect()
    }

    /// Sorts every shard once and for all, for a caller that will go through them often.
    pub fn sort(&mut self, threads: &Threads) {
        let month_first = self.month_first();
        self.sorted =
            threads.map(0..self.shards, |shard| self.shard(shard, &month_first, &mut SortBuffer::default()).to_vec());
        (self.deals, self.swapped) = Default::default();
    }

    /// A shard's messages: each sender's together, by time, and by arrival where times are alike.
    pub fn shard<'a>(&'a self, shard: usize, month_first: &[bool], room: &'a mut SortBuffer) -> &'a [Entry] {
        if let Some(sorted) = self.sorted.get(shard) {
            return sorted;
        }
        room.gathered.clear();
        for (dealt, start, part) in &self.deals {
            let (part, month_first) = (&self.parts[*part], month_first[*part]);
            room.gathered.extend(dealt.group(shard).iter().map(|entry| {
                let index = start + entry.place;
                let swapped = self.swapped.get(index as usize).filter(|&&time| month_first && time != SAME_TIME);
                Entry {
                    time: swapped.copied().unwrap_or(entry.time),
                    place: part.reorder(index, month_first),
                    ..*entry
                }
            }));
        }
        // Dealing once more, by the bits that the shards left unused, leaves a sender or two in each group.
        let groups = room.gathered.len() / 2 + 1;
        room.dealt.deal(&room.gathered, groups, |key| scale(mix(key).wrapping_mul(self.shards as u64), groups));
        room.dealt.sort_groups(|entry| (entry.packed.key(), entry.time, entry.place));
        &room.dealt.messages
    }

    /// The index of the part that has the message with this index, or this place.
    #[inline]
    pub fn part_of(&self, index: u32) -> usize {
        self.parts.partition_point(|part| part.messages.end <= index)
    }

    /// The index in input order, and the part, of a sorted entry.
    #[inline]
    pub fn index_of(&self, entry: &Entry, month_first: &[bool]) -> (u32, usize) {
        let part = self.part_of(entry.place);
        (self.parts[part].reorder(entry.place, month_first[part]), part)
    }

    /// The part and line of the message with this index.
    pub fn place_of(&self, index: u32) -> (&Arc<str>, u64) {
        (&self.parts[self.part_of(index)].name, self.lines.of(index))
    }

    /// The messages as they were written, in pages, each with the index of its first.
    pub fn pages(&self) -> impl Iterator<Item = io::Result<(u32, Vec<u8>)>> {
        self.written.pages()
    }
}
