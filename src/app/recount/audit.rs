//! Every message of a poll with its fate, in input order.

use std::fmt;
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32};

use jiff::fmt::temporal::DateTimePrinter;

use super::counter::{Count, Counter};
use super::sender::{Sender, SenderKind};
use super::store::{MessageStore, Part, Spooled};
use crate::app::error::Error;
use crate::app::parallel::Threads;
use crate::app::time::{self, Instant};
use crate::phone::CompleteForm;
use crate::poll::outcome::Choice;
use crate::poll::outcome::Fate;

/// An audit with fewer messages than this is written on one thread.
const MIN_PARALLEL_LEN: u32 = 1 << 14;

/// One message and its fate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<'a> {
    /// The name of its input, with `#` and its sheet or member.
    pub file: &'a str,
    /// The index of its input.
    pub(crate) input: usize,
    /// The line on which it begins, or its row in a sheet.
    pub line: u64,
    /// Its time in RFC 3339 and UTC; as written if that could mean more than one instant, or none.
    pub time: Option<&'a str>,
    /// The sender as written.
    pub sender: &'a [u8],
    /// The sender's complete form, if it is a valid number.
    pub complete: Option<CompleteForm>,
    /// The sender's id as it is compared, if its source has ids and this one is usable.
    pub id: Option<&'a [u8]>,
    /// The content as written.
    pub content: &'a [u8],
    /// The label of the choice that the content names, whether or not it counted.
    pub choice: Option<&'a str>,
    /// What became of it.
    pub fate: Fate,
    /// Whether it is a repeat because its sender had reached the cap for this choice.
    pub(crate) is_over_choice_cap: bool,
    /// For a repeat, the file and line of a message that counted instead.
    pub counted_instead: Option<(&'a str, u64)>,
    /// For a duplicate, the file and line of the message that it copies.
    pub copy_of: Option<(&'a str, u64)>,
}

/// What was decided of each message, by its index. All threads write to it, each to messages of its own.
pub(crate) struct Rulings {
    /// The fate, with [`Rulings::OVER_CHOICE_CAP`] added if that applies; and the choice.
    fates_and_choices: Vec<[AtomicU8; 2]>,
    /// The message that a repeat or a duplicate points to.
    others: Vec<AtomicU32>,
}

impl Rulings {
    const OVER_CHOICE_CAP: u8 = 0x80;

    /// Counts, and records every ruling.
    pub fn record(counter: &Counter<'_>) -> (Count, Self) {
        let indices = 0..counter.store().len;
        let fates_and_choices: Vec<[AtomicU8; 2]> = indices.clone().map(|_| Default::default()).collect();
        let others: Vec<_> = indices.map(|_| AtomicU32::new(0)).collect();
        let (count, _) = counter.fold(
            || (),
            |(), entries, rulings| {
                for (entry, ruling) in entries.iter().zip(rulings) {
                    let [fate, choice] = &fates_and_choices[entry.index as usize];
                    let cap = if ruling.is_over_choice_cap { Self::OVER_CHOICE_CAP } else { 0 };
                    fate.store(ruling.fate as u8 | cap, Relaxed);
                    choice.store(Choice::to_byte(ruling.choice), Relaxed);
                    if matches!(ruling.fate, Fate::Repeat | Fate::Duplicate) {
                        others[entry.index as usize].store(entries[ruling.other()].index, Relaxed);
                    }
                }
            },
        );
        (count, Self { fates_and_choices, others })
    }

    /// Each message's fate, in input order.
    pub fn fates(&self) -> impl Iterator<Item = u8> {
        self.fates_and_choices.iter().map(|[fate, _]| fate.load(Relaxed) & !Self::OVER_CHOICE_CAP)
    }
}

/// Every message of one poll with its fate.
pub struct Audit<'a> {
    pub(crate) store: &'a MessageStore,
    pub(crate) rulings: Rulings,
    pub(crate) labels: &'a [String],
    pub(crate) threads: &'a Threads,
}

/// Some consecutive records of an [`Audit`], all from one file.
pub(crate) struct RecordBatch<'a> {
    audit: &'a Audit<'a>,
    /// The index of the first message in `bytes`.
    index: u32,
    bytes: &'a [u8],
}

impl Audit<'_> {
    /// Gives `take` every record.
    ///
    /// # Errors
    ///
    /// [`Error::Report`] if `take` fails, and [`Error::Spool`] if a temporary file does.
    pub fn for_each(&self, mut take: impl FnMut(Record<'_>) -> io::Result<()>) -> Result<(), Error> {
        self.store.written_pages().try_for_each(|page| {
            let (index, bytes) = page.map_err(Error::Spool)?;
            RecordBatch { audit: self, index, bytes: &bytes }.for_each(&mut take).map_err(Error::Report)
        })
    }

    /// Lets `write` make something of each batch on any thread, such as its rows of CSV, and gives those to `take` in
    /// order.
    pub(crate) fn batches<T: Send>(
        &self,
        write: impl Fn(RecordBatch<'_>) -> T + Sync,
        mut take: impl FnMut(T) -> io::Result<()>,
    ) -> Result<(), Error> {
        let pages = self.store.written_pages().map(|page| page.map_err(Error::Spool));
        let write = |(index, bytes): (u32, Vec<u8>)| write(RecordBatch { audit: self, index, bytes: &bytes });
        let threads = if self.store.len < MIN_PARALLEL_LEN { &Threads::default() } else { self.threads };
        threads.stream(pages, write, |page| take(page).map_err(Error::Report))
    }
}

impl RecordBatch<'_> {
    /// Gives `take` each record, up to its first failure.
    pub fn for_each<E>(mut self, mut take: impl FnMut(Record<'_>) -> Result<(), E>) -> Result<(), E> {
        let Audit { store, labels, rulings, .. } = self.audit;
        let mut time = TimeText::default();
        while let Some(message) = Spooled::unpack(&mut self.bytes) {
            let index = self.index;
            let part = store.part(index);
            let [marked_fate, choice] =
                rulings.fates_and_choices[index as usize].each_ref().map(|byte| byte.load(Relaxed));
            let fate = Fate::ALL[usize::from(marked_fate & !Rulings::OVER_CHOICE_CAP)];
            let other = || {
                let other = rulings.others[index as usize].load(Relaxed);
                (&*store.part(other).name, store.line(other))
            };
            take(Record {
                file: &part.name,
                input: part.input,
                line: store.line(index),
                time: store.is_timed.then(|| time.of(&message, part, index)),
                sender: message.written_sender,
                complete: message.sender.and_then(Sender::number),
                id: message.sender.and_then(Sender::id).filter(|_| part.sender_kind == SenderKind::Id),
                content: message.content,
                choice: Choice::from_byte(choice).map(|choice| &*labels[choice.index()]),
                fate,
                is_over_choice_cap: marked_fate & Rulings::OVER_CHOICE_CAP != 0,
                counted_instead: (fate == Fate::Repeat).then(other),
                copy_of: (fate == Fate::Duplicate).then(other),
            })?;
            self.index += 1;
        }
        Ok(())
    }
}

/// The last time that was spelt out, which is kept because the next message mostly has the same.
#[derive(Default)]
struct TimeText {
    instant: Option<Instant>,
    text: String,
}

impl TimeText {
    #[inline]
    fn of(&mut self, message: &Spooled<'_>, part: &Part, index: u32) -> &str {
        let is_uncertain = part.times.is_uncertain && !message.written_time.is_empty();
        let instant = part.corrected_time(index).or(message.time).filter(|_| !is_uncertain);
        match instant {
            Some(_) if instant == self.instant => {}
            Some(instant) => {
                self.text.clear();
                // Writing to a string cannot fail.
                let _ = DateTimePrinter::new().print_timestamp(&time::timestamp(instant), &mut self.text);
            }
            None => self.text = String::from_utf8_lossy(message.written_time).into(),
        }
        self.instant = instant;
        &self.text
    }
}

impl fmt::Debug for Audit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audit").field("messages", &self.store.len).finish_non_exhaustive()
    }
}
