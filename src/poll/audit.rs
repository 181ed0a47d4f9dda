//! Every message of a poll with its fate, in input order.

use std::fmt;
use std::io;
use std::num::NonZeroU8;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32};

use jiff::fmt::temporal::DateTimePrinter;

use super::message::Choice;
use super::outcome::Fate;
use super::store::{Dates, Held, Judge, Judgement, Spooled};
use crate::error::Error;
use crate::parallel::Threads;
use crate::phone::CompleteForm;
use crate::time::{self, Instant};

/// One message and its fate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<'a> {
    /// The name of its input, with `#` and its sheet or member.
    pub file: &'a str,
    /// The line on which it begins, or its row in a sheet.
    pub line: u64,
    /// Its time in RFC 3339 and UTC; as written if that could mean more than one instant, or none.
    pub time: Option<&'a str>,
    /// The sender as written.
    pub sender: &'a [u8],
    /// The sender's complete form, if it is a valid number.
    pub complete: Option<CompleteForm>,
    /// The content as written.
    pub content: &'a [u8],
    /// The label of the choice that the content names, whether or not it counted.
    pub choice: Option<&'a str>,
    /// What became of it.
    pub fate: Fate,
    /// For a repeat, the file and line of a message that counted instead.
    pub counted_instead: Option<(&'a str, u64)>,
    /// For a duplicate, the file and line of the message that it copies.
    pub copy_of: Option<(&'a str, u64)>,
}

/// Every message of one poll with its fate.
pub struct Audit<'a> {
    held: &'a Held,
    threads: &'a Threads,
    labels: &'a [String],
    /// By the index of each message: its fate, its choice from 1, and the
    /// index of the message that it points to. Any thread writes them, each to messages of its own.
    rulings: Vec<[AtomicU8; 2]>,
    others: Vec<AtomicU32>,
}

/// Some consecutive records of an [`Audit`].
pub struct Page<'a> {
    audit: &'a Audit<'a>,
    index: u32,
    bytes: &'a [u8],
    /// The last time that was spelt out, which the next message mostly has too.
    time: (Option<Instant>, String),
}

impl<'a> Audit<'a> {
    pub(super) fn new(
        judge: &Judge<'_>,
        held: &'a Held,
        threads: &'a Threads,
        labels: &'a [String],
    ) -> (Judgement, Self) {
        let rulings: Vec<[AtomicU8; 2]> = (0..held.len).map(|_| Default::default()).collect();
        let others: Vec<AtomicU32> = (0..held.len).map(|_| AtomicU32::new(0)).collect();
        let (judgement, _) = judge.fold(
            || (),
            |(), entries, decided| {
                let index = |at: usize| held.index_of(&entries[at], judge.month_first).0;
                for (at, ruling) in decided.iter().enumerate() {
                    let own = index(at) as usize;
                    rulings[own][0].store(ruling.fate as u8, Relaxed);
                    rulings[own][1].store(ruling.choice.map_or(0, |choice| choice.0.get()), Relaxed);
                    if let Some(other) = ruling.other {
                        others[own].store(index(other), Relaxed);
                    }
                }
            },
        );
        (judgement, Self { held, threads, labels, rulings, others })
    }

    /// Whether every message has the fate that it has in `other`.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        self.rulings.iter().zip(&other.rulings).all(|(one, other)| one[0].load(Relaxed) == other[0].load(Relaxed))
    }

    /// Gives `take` every record.
    ///
    /// # Errors
    ///
    /// [`Error::Report`] if `take` fails, and [`Error::Spool`] if a temporary file does.
    pub fn for_each(&self, mut take: impl FnMut(Record<'_>) -> io::Result<()>) -> Result<(), Error> {
        self.held.pages().try_for_each(|page| {
            let (index, bytes) = page.map_err(Error::Spool)?;
            Page { audit: self, index, bytes: &bytes, time: Default::default() }
                .for_each(&mut take)
                .map_err(Error::Report)
        })
    }

    /// Lets `write` make something of each page on any thread, such as its rows of CSV, and gives those
    /// to `take` in order.
    ///
    /// # Errors
    ///
    /// As [`Audit::for_each`].
    pub fn pages<T: Send>(
        &self,
        write: impl Fn(Page<'_>) -> T + Sync,
        mut take: impl FnMut(T) -> io::Result<()>,
    ) -> Result<(), Error> {
        let write = |(index, bytes): (u32, Vec<u8>)| {
            write(Page { audit: self, index, bytes: &bytes, time: Default::default() })
        };
        let threads = if self.held.len < 1 << 14 { &Threads::default() } else { self.threads };
        threads.stream(self.held.pages().map(|page| page.map_err(Error::Spool)), write, |page| {
            take(page).map_err(Error::Report)
        })
    }
}

impl Page<'_> {
    /// Gives `take` each record, up to its first failure.
    ///
    /// # Errors
    ///
    /// That of `take`.
    pub fn for_each<E>(mut self, mut take: impl FnMut(Record<'_>) -> Result<(), E>) -> Result<(), E> {
        let Audit { held, labels, rulings, others, .. } = self.audit;
        let place = |index| {
            let (file, line) = held.place_of(index);
            (&**file, line)
        };
        while let Some(written) = Spooled::unpack(&mut self.bytes) {
            let [fate, choice] = rulings[self.index as usize].each_ref().map(|byte| byte.load(Relaxed));
            let fate = Fate::ALL[usize::from(fate)];
            let other = |wanted| (fate == wanted).then(|| place(others[self.index as usize].load(Relaxed)));
            let ((file, line), counted_instead, copy_of) =
                (place(self.index), other(Fate::Repeat), other(Fate::Duplicate));
            let has_time = self.spell_time(&written, &held.parts[held.part_of(self.index)].dates);
            take(Record {
                file,
                line,
                time: has_time.then_some(&self.time.1),
                sender: written.sender,
                complete: written.number,
                content: written.content,
                choice: NonZeroU8::new(choice).map(|choice| &*labels[Choice(choice).index()]),
                fate,
                counted_instead,
                copy_of,
            })?;
            self.index += 1;
        }
        Ok(())
    }

    /// Puts a message's time in `self.time`, and tells whether its poll has times.
    fn spell_time(&mut self, written: &Spooled<'_>, dates: &Dates) -> bool {
        let instant = match (dates, written.readings) {
            (Dates::Open(_), [one, other]) if one != other => None,
            (Dates::MonthFirst, [_, instant]) | (_, [instant, _]) => instant,
        };
        let (last, text) = &mut self.time;
        match instant {
            Some(_) if instant == *last => {}
            Some(instant) => {
                text.clear();
                // Writing to a string cannot fail.
                let _ = DateTimePrinter::new().print_timestamp(&time::timestamp(instant), &mut *text);
            }
            None => *text = String::from_utf8_lossy(written.time).into(),
        }
        *last = instant;
        self.audit.held.is_timed
    }
}

impl fmt::Debug for Audit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audit").field("messages", &self.held.len).finish_non_exhaustive()
    }
}

impl fmt::Debug for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Page").field("first", &self.index).finish_non_exhaustive()
    }
}
