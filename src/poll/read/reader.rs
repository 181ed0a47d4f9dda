//! A poll that is being read.

use super::chunk::ReadChunk;
use super::lost::LostReplies;
use super::notes::Notes;
use crate::diagnostic::Findings;
use crate::error::{Error, ReadError};
use crate::parallel::Threads;
use crate::poll::rules::Rules;
use crate::poll::store::{Counter, Keeping};

/// Takes each poll that was read whole and without an error.
pub(in crate::poll) type Report<'r> = dyn FnMut(Counter<'_>, &mut Findings) -> Result<(), ReadError> + 'r;

pub(super) struct PollReader<'a> {
    pub rules: &'a Rules,
    pub threads: &'a Threads,
    pub counter: Counter<'a>,
    /// The index of the input at hand.
    pub input: usize,
    pub notes: Notes,
    pub lost: LostReplies,
    timed: Option<bool>,
}

impl<'a> PollReader<'a> {
    pub fn new(rules: &'a Rules, threads: &'a Threads, keeping: Keeping, large: bool) -> Self {
        let notes = Notes { zones: rules.zones.clone(), ..Notes::default() };
        let counter = Counter::new(rules, threads, keeping, large);
        Self { rules, threads, counter, input: 0, notes, lost: LostReplies::default(), timed: None }
    }

    /// Checks that a part with times, or without, goes with the others and with the rules.
    pub fn admit(&mut self, timed: bool) -> Result<(), Error> {
        let refuse = |why: &str| Err(Error::Usage(why.into()));
        if self.timed.replace(timed) == Some(!timed) {
            return refuse(
                "files with times cannot be mixed with files without; pass --time-column none to count in the order given",
            );
        }
        if !timed && (self.rules.from.is_some() || self.rules.until.is_some()) {
            return refuse("--from and --until need times, and this input has no time column");
        }
        if !timed && self.rules.merge_overlap {
            return refuse("--merge-overlap needs times, and this input has no time column");
        }
        if timed {
            self.counter.held.is_timed = true;
            self.counter.hold();
        }
        Ok(())
    }

    /// Adds the chunk that comes next in the input.
    pub fn take(&mut self, chunk: ReadChunk<'_>, findings: &mut Findings) -> Result<(), Error> {
        findings.merge(chunk.findings);
        self.notes.append(chunk.notes);
        self.lost.append(chunk.replies);
        self.counter.add(chunk.batch)
    }

    /// Adds the warnings that are about all inputs together, and hands the poll over if all is well.
    pub fn finish(self, findings: &mut Findings, report: &mut Report<'_>) -> Result<(), ReadError> {
        if !findings.has_errors() {
            self.notes.all_names().map_or(Ok(()), Err)?;
        }
        let lost = self.lost.warning(&self.rules.choices).filter(|_| !findings.has_errors());
        self.notes.warnings().chain(lost).for_each(|warning| findings.warn_once(warning));
        if findings.has_errors() { Ok(()) } else { report(self.counter, findings) }
    }
}
