//! Every message of a poll, to be read back sender by sender in the order of time.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::Arc;
use std::{io, mem};

use super::batch::{Batch, Entry, Packed, Retention, SenderKey};
use super::part::{LineNumbers, Part};
use super::shards::{SHARDS, Shard, Shards, mix, scale};
use super::spool::Spool;
use crate::app::error::Error;
use crate::app::interner::Interner;
use crate::app::parallel::Threads;
use crate::app::recount::sender::{Sender, SenderKind};
use crate::app::recount::vote::fold;
use crate::diagnostic::Spot;
use crate::text;

/// The number of a value that a message does not have. It sorts after all others.
pub(crate) const NO_VALUE: u32 = u32::MAX;

#[derive(Debug)]
pub(crate) struct MessageStore {
    retention: Retention,
    entries: Shards<Entry>,
    /// For each shard, whether [`MessageStore::sort`] has sorted it for good.
    is_sorted: Vec<bool>,
    pub len: u32,
    pub is_timed: bool,
    pub parts: Vec<Part>,
    /// Where each export ends: with its part, or where the header comes again.
    export_ends: Vec<u32>,
    /// The number of each source, by its index in a rules file, or else by its header.
    sources: HashMap<Result<usize, Arc<[String]>>, usize>,
    /// The distinct texts, if they are kept.
    pub texts: Interner,
    pub ids: Interner,
    pub columns: Vec<StoredColumn>,
    lines: LineNumbers,
    written: Spool,
}

/// A column that a dimension names.
#[derive(Debug, Default)]
pub(crate) struct StoredColumn {
    pub name: String,
    /// Each distinct value without case, and how it was first written.
    pub values: Interner<String>,
    /// The number of each message's value, by the message's index.
    pub cells: Vec<u32>,
}

/// Room to sort a shard in, which serves one shard after the other.
#[derive(Default)]
pub(crate) struct SortBuffer {
    entries: Vec<Entry>,
    bucket_ends: Vec<u32>,
}

impl MessageStore {
    /// A store that keeps the cells of these `columns`. A small poll is not worth partitioning.
    pub fn new(retention: Retention, columns: Vec<String>, is_small: bool) -> Self {
        let shards = if is_small { 1 } else { SHARDS };
        Self {
            retention,
            entries: Shards::new(shards),
            is_sorted: vec![false; shards],
            len: 0,
            is_timed: false,
            parts: Vec::new(),
            export_ends: Vec::new(),
            sources: HashMap::new(),
            texts: Interner::default(),
            ids: Interner::default(),
            columns: columns.into_iter().map(|name| StoredColumn { name, ..StoredColumn::default() }).collect(),
            lines: LineNumbers::default(),
            written: Spool::default(),
        }
    }

    /// Adds the messages that come next in the input.
    pub fn add(&mut self, batch: &Batch) -> Result<(), Error> {
        let start = self.len;
        let end = u32::try_from(batch.entries.len()).ok().and_then(|len| start.checked_add(len));
        let too_many = || Error::Usage(format!("a poll that is held in memory can have at most {} messages", u32::MAX));
        self.len = end.ok_or_else(too_many)?;

        let ids: Vec<_> = batch.ids.iter().map(|(id, ())| self.ids.intern(id, || ()).0).collect();
        let texts: Option<Vec<_>> = self.retention.texts.then(|| {
            batch.texts.iter().map(|(text, _)| self.texts.intern(text::trim(text, text::is_blank), || ()).0).collect()
        });
        for &(mut entry) in &batch.entries {
            entry.index += start;
            if let Some(texts) = &texts {
                entry.text = texts[entry.text as usize];
            }
            if let Some(id) = entry.packed.sender().id() {
                let sender = SenderKey::of_id(ids[id as usize]);
                entry.packed = Packed::new(sender, entry.packed.status(), entry.packed.choice());
            }
            self.entries.push(entry.packed.sender().0, entry);
        }
        for (column, (distinct, cells)) in self.columns.iter_mut().zip(&batch.columns) {
            let numbers: Vec<_> = distinct.iter().map(|(cell, ())| column.number(cell)).collect();
            column.cells.extend(cells.iter().map(|&cell| numbers[cell as usize]));
        }
        self.export_ends.extend(batch.seams.iter().map(|seam| start + seam));
        self.lines.append(start, &batch.lines);
        if self.retention.written { self.written.write(start, &batch.written).map_err(Error::Spool) } else { Ok(()) }
    }

    /// Says which part the messages since the last call came from.
    pub fn end_part(&mut self, mut part: Part) {
        let next_source = self.sources.len();
        let source = part.origin.source.ok_or_else(|| Arc::clone(&part.header));
        part.source = *self.sources.entry(source).or_insert(next_source);
        part.indices = self.parts.last().map_or(0, |before| before.indices.end)..self.len;
        self.parts.push(part);
        self.export_ends.push(self.len);
    }

    pub fn shard_count(&self) -> usize {
        self.is_sorted.len()
    }

    /// A shard's messages: each sender's together, by time, and by arrival where times are equal.
    pub fn sorted_shard<'a>(&'a self, index: usize, buffer: &'a mut SortBuffer) -> &'a [Entry] {
        let shard = &self.entries.shards[index];
        if self.is_sorted[index] {
            return shard.as_slice();
        }
        self.sort_into(shard, buffer);
        &buffer.entries
    }

    /// Sorts shards for good, so the parts' times must be final. A crowded shard is sorted where it is, which
    /// saves a copy of it; the others only if `all` are wanted, because they will be read many times.
    pub fn sort(&mut self, all: bool, threads: &Threads) {
        let mut shards = mem::take(&mut self.entries.shards);
        self.is_sorted = threads.map(&mut shards, |shard| {
            if shard.is_crowded() {
                let entries = shard.make_contiguous();
                self.correct_times(entries);
                entries.sort_unstable_by(|one, other| self.compare(one, other));
                return true;
            }
            if all {
                let mut buffer = SortBuffer::default();
                self.sort_into(shard, &mut buffer);
                *shard = buffer.entries.into();
            }
            all
        });
        self.entries.shards = shards;
    }

    /// A bucket sort by the bits of the senders' hashes that the shards left unused. It leaves a sender or two
    /// in each bucket, and so takes a fraction of the time of a comparison sort.
    fn sort_into(&self, shard: &Shard<Entry>, buffer: &mut SortBuffer) {
        let SortBuffer { entries, bucket_ends } = buffer;
        let (buckets, shards) = (shard.len() / 2 + 1, self.shard_count() as u64);
        let bucket = |entry: &Entry| scale(mix(entry.packed.sender().0).wrapping_mul(shards), buckets);
        bucket_ends.clear();
        bucket_ends.resize(buckets, 0);
        shard.pages().flatten().for_each(|entry| bucket_ends[bucket(entry)] += 1);

        // Each bucket's size becomes its start, and then moves on to its end as the bucket is filled.
        let mut start = 0;
        for size in &mut *bucket_ends {
            start += mem::replace(size, start);
        }
        entries.resize(shard.len(), Entry::default());
        shard.pages().flatten().for_each(|entry| {
            let next = &mut bucket_ends[bucket(entry)];
            entries[*next as usize] = *entry;
            *next += 1;
        });

        self.correct_times(entries);
        let mut start = 0;
        for end in bucket_ends.iter().map(|&end| end as usize) {
            if end - start > 1 {
                entries[start..end].sort_unstable_by(|one, other| self.compare(one, other));
            }
            start = end;
        }
    }

    fn correct_times(&self, entries: &mut [Entry]) {
        if self.parts.iter().any(|part| part.times.has_corrections()) {
            for entry in entries {
                entry.time = self.part(entry.index).corrected_time(entry.index).unwrap_or(entry.time);
            }
        }
    }

    #[inline]
    fn compare(&self, one: &Entry, other: &Entry) -> Ordering {
        let key = |entry: &Entry| (entry.packed.sender(), entry.time);
        let arrival = |entry: &Entry| self.part(entry.index).arrival(entry.index);
        key(one).cmp(&key(other)).then_with(|| arrival(one).cmp(&arrival(other)))
    }

    /// The usable sender with this key.
    #[inline]
    pub fn sender(&self, key: SenderKey) -> Option<Sender<'_>> {
        key.number().map(Sender::Number).or_else(|| Some(Sender::Id(self.ids.text(key.id()?))))
    }

    /// The index of the part that has the message with this index.
    #[inline]
    pub fn part_index(&self, index: u32) -> usize {
        self.parts.partition_point(|part| part.indices.end <= index)
    }

    pub fn has_several_exports(&self) -> bool {
        self.export_ends.len() > 1
    }

    /// The index of the export that has the message with this index.
    pub fn export_index(&self, index: u32) -> usize {
        self.export_ends.partition_point(|&end| end <= index)
    }

    /// Whether each of a sender's `entries` is a voter of its own. Rows without senders are stored under their time
    /// and text, so that their duplicates are found.
    #[inline]
    pub fn are_anonymous(&self, entries: &[Entry]) -> bool {
        entries[0].packed.sender().id().is_some() && self.part(entries[0].index).sender_kind == SenderKind::None
    }

    #[inline]
    pub fn part(&self, index: u32) -> &Part {
        &self.parts[self.part_index(index)]
    }

    #[inline]
    pub fn line(&self, index: u32) -> u64 {
        self.lines.of(index)
    }

    /// The place of a message. Its text is no longer at hand.
    pub fn spot(&self, index: u32) -> Spot {
        Spot::of_line(&self.part(index).name, self.line(index))
    }

    /// The messages as they were written, in pages, each with the index of its first message.
    pub fn written_pages(&self) -> impl Iterator<Item = io::Result<(u32, Vec<u8>)>> {
        self.written.pages()
    }
}

impl StoredColumn {
    /// The number of a cell's value. Values are compared as a filter compares them.
    fn number(&mut self, cell: &[u8]) -> u32 {
        let written = String::from_utf8_lossy(cell);
        match fold(&written) {
            folded if folded.is_empty() => NO_VALUE,
            folded => self.values.intern(folded.as_bytes(), || written.into()).0,
        }
    }
}
