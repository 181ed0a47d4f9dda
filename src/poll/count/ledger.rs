//! Every message of a poll, for when their order or each one's fate is needed.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use super::Batch;
use super::spool::Spool;
use crate::Error;
use crate::diagnostic::Diagnostic;
use crate::error::Halt;
use crate::poll::ast::{Instant, Message};
use crate::poll::tally::{Rules, Tally};
use crate::poll::{Fate, Keep, Options, Outcome, Record, time};

/// With more undecided files than this, their combinations are not tried.
const MOST_OPEN_FILES: usize = 4;

/// Stands for a time that could not be read, which only a message that cannot count may have.
const NO_TIME: Instant = Instant::MIN;

/// What a file shows of the order of day and month in its dates.
#[derive(Clone, Debug, Default)]
pub(in crate::poll) enum Dates {
    /// The day stands first, or the question does not arise.
    #[default]
    DayFirst,
    MonthFirst,
    /// Either could; this is the error to give if it matters.
    Open(Diagnostic),
}

#[derive(Debug)]
struct File {
    name: Arc<str>,
    /// One past the index of its last message.
    end: usize,
    dates: Dates,
}

#[derive(Debug, Default)]
pub(super) struct Ledger {
    messages: Vec<Message>,
    /// Empty in a poll without times.
    times: Vec<[Instant; 2]>,
    /// Empty without an audit, as is `texts`.
    lines: Vec<u64>,
    texts: Spool,
    files: Vec<File>,
}

/// The evaluator's decisions under one reading of the dates.
pub(super) struct Verdict {
    times: Vec<Instant>,
    /// The messages in the order in which they count.
    order: Vec<usize>,
    fates: Vec<Fate>,
    pub outcome: Outcome,
}

impl Ledger {
    pub fn add(&mut self, batch: &Batch) -> io::Result<()> {
        self.messages.extend(&batch.messages);
        self.times.extend(batch.times.iter().map(|times| times.map(|time| time.unwrap_or(NO_TIME))));
        self.lines.extend(&batch.lines);
        self.texts.write_rows(&batch.texts)
    }

    pub fn end_file(&mut self, name: &Arc<str>, dates: Dates) {
        self.files.push(File { name: Arc::clone(name), end: self.messages.len(), dates });
    }

    /// The verdict, provided that every reading of the undecided dates gives the same fates.
    pub fn decide(&self, rules: &Rules, keep: Keep) -> Result<Verdict, Halt> {
        let verdict = self.decide_with(rules, keep, &[]);
        let open: Vec<_> =
            self.files.iter().enumerate().filter(|(_, file)| matches!(file.dates, Dates::Open(_))).collect();
        for swaps in 1..1_usize << open.len().min(MOST_OPEN_FILES) {
            let swapped: Vec<_> = (0..open.len().min(MOST_OPEN_FILES))
                .filter(|bit| swaps >> bit & 1 == 1)
                .map(|bit| open[bit].0)
                .collect();
            if let Dates::Open(fault) = &self.files[swapped[0]].dates
                && (open.len() > MOST_OPEN_FILES || self.decide_with(rules, keep, &swapped).fates != verdict.fates)
            {
                return Err(fault.clone().into());
            }
        }
        Ok(verdict)
    }

    /// Decides every message, reading the files in `swapped` with the month first.
    fn decide_with(&self, rules: &Rules, keep: Keep, swapped: &[usize]) -> Verdict {
        let mut times = Vec::with_capacity(self.times.len());
        let mut order: Vec<usize> = (0..self.messages.len()).collect();
        if !self.times.is_empty() {
            for (index, file) in self.files.iter().enumerate() {
                let month_first = matches!(file.dates, Dates::MonthFirst) || swapped.contains(&index);
                let rows = times.len()..file.end;
                times.extend(self.times[rows.clone()].iter().map(|both| both[usize::from(month_first)]));
                if is_newest_first(&times[rows.clone()]) {
                    order[rows].reverse();
                }
            }
            // Stable, so ties keep the order of arrival.
            order.sort_by_key(|&index| times[index]);
        }
        if keep == Keep::Last {
            order.reverse();
        }

        let mut tally = Tally::new(rules);
        let mut fates = vec![Fate::Counted; order.len()];
        for &index in &order {
            fates[index] = tally.count(self.messages[index], times.get(index).copied().filter(|&time| time != NO_TIME));
        }
        Verdict { times, order, fates, outcome: tally.finish() }
    }

    /// Reports every message with its fate, in input order.
    pub fn audit(
        self,
        verdict: &Verdict,
        options: &Options,
        mut report: impl FnMut(Record<'_>) -> io::Result<()>,
    ) -> Result<(), Error> {
        let file_of = |index| &self.files[self.files.partition_point(|file| file.end <= index)];
        // Backwards, so that the message which counted first is the one that stays.
        let counted = verdict.order.iter().rev().filter(|&&index| verdict.fates[index] == Fate::Counted);
        let counted: HashMap<_, _, foldhash::fast::RandomState> =
            counted.map(|&index| (self.messages[index].sender(), index)).collect();

        let mut next_row = self.texts.into_rows().map_err(Error::Spool)?;
        let mut row = Default::default();
        for (index, (&message, &fate)) in self.messages.iter().zip(&verdict.fates).enumerate() {
            next_row(&mut row).map_err(Error::Spool)?;
            let [written_time, sender, content] = &row;
            let file = file_of(index);
            let time = verdict.times.get(index).map(|&time| {
                let open = matches!(file.dates, Dates::Open(_)) && self.times[index] != [time; 2];
                if open || time == NO_TIME { String::from_utf8_lossy(written_time).into() } else { time::rfc3339(time) }
            });
            let instead = counted.get(&message.sender()).filter(|_| fate == Fate::Repeat);
            report(Record {
                file: &file.name,
                line: self.lines[index],
                time: time.as_deref(),
                sender,
                complete: message.sender(),
                content,
                choice: message.choice().map(|choice| &*options.choices.labels()[usize::from(choice.get()) - 1]),
                fate,
                counted_instead: instead.map(|&other| (&*file_of(other).name, self.lines[other])),
            })
            .map_err(Error::Report)?;
        }
        Ok(())
    }
}

/// Whether nine in ten steps go back in time. Gateways that sort by one time and export another
/// leave a few rows out of place.
fn is_newest_first(times: &[Instant]) -> bool {
    let known = times.iter().filter(|&&time| time != NO_TIME);
    let steps = known.clone().zip(known.skip(1));
    let (falls, rises) = (steps.clone().filter(|(a, b)| a > b).count(), steps.filter(|(a, b)| a < b).count());
    falls > 0 && falls >= 9 * rises
}
