//! A count from start to end.

use std::mem;
use std::num::NonZeroUsize;

use super::audit::{Audit, Rulings};
use super::counter::Counter;
use super::doubt::Doubts;
use super::layout::Input;
use super::read::{self, AmbiguousDates, Messages, PollKind, ReadPoll};
use super::rules::Rules;
use super::store::{MessageStore, Retention};
use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::parallel::Threads;
use crate::diagnostic::Diagnostic;
use crate::poll::outcome::Outcome;

/// With more tables than this whose order of day and month is unknown, their combinations are not tried.
const MAX_AMBIGUOUS_TABLES: usize = 4;

/// How a count is carried out, which never changes its result. By default on one thread, without an audit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Run {
    /// How many threads may work.
    pub threads: NonZeroUsize,
    /// Whether every message is kept as it was written, for an [`Audit`].
    pub audit: bool,
}

impl Default for Run {
    fn default() -> Self {
        Self { threads: NonZeroUsize::MIN, audit: false }
    }
}

/// Counts `inputs`, and gives `report` each poll's result as soon as it is certain, with its audit if
/// the `run` keeps one.
///
/// Contest files are answered one after the other; logs and tables together are one poll. After an
/// error nothing more is reported, but reading goes on to find further faults. Errors and warnings
/// are added to `findings`: among the errors each setting that is missing, and among the warnings
/// that a result is not settled.
///
/// # Errors
///
/// [`Error::Invalid`] if `findings` has errors; [`Error::Usage`] or [`Error::Rules`] if the inputs do not go
/// together or with the rules; any failure to read or to spool; and that of `report`.
pub fn count(
    inputs: Vec<Input<'_>>,
    rules: &Rules,
    run: Run,
    findings: &mut Findings,
    mut report: impl FnMut(&Outcome, Option<&Audit<'_>>) -> Result<(), Error>,
) -> Result<(), Error> {
    count_each(inputs, rules, run, findings, |poll| report(poll.outcome, poll.audit))
}

/// One poll's result, and all that is known about it.
#[derive(Clone, Copy)]
pub(crate) struct Counted<'a> {
    pub outcome: &'a Outcome,
    pub audit: Option<&'a Audit<'a>>,
    pub doubts: &'a Doubts,
    pub kind: PollKind,
}

/// As [`count`].
pub(crate) fn count_each(
    inputs: Vec<Input<'_>>,
    rules: &Rules,
    run: Run,
    findings: &mut Findings,
    mut report: impl FnMut(Counted<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let threads = &Threads::start(run.threads)?;
    let retention = Retention { written: run.audit, ..Retention::default() };
    read::polls(inputs, rules, threads, retention, findings, &mut |poll, findings| {
        let ReadPoll { mut messages, losses, kind } = poll;
        let (outcome, audit) = match &mut messages {
            Messages::Counted(outcome) => (outcome.clone(), None),
            // Only `inspect` asks for a summary.
            Messages::Summarised(_) => return Ok(()),
            Messages::Stored(store, ambiguous) => {
                check_dates(store, ambiguous, rules, threads)?;
                store.sort(false, threads);
                let counter = Counter::new(store, rules, threads).with_groups();
                let (count, audit) = if run.audit {
                    let (count, rulings) = Rulings::record(&counter);
                    (count, Some(Audit { store, rulings, labels: rules.choices.labels(), threads }))
                } else {
                    (counter.count(), None)
                };
                (count.conclude(counter, findings)?, audit)
            }
        };
        findings.to_result()?;
        let doubts = losses.into_doubts(&outcome, rules);
        if let Some(warning) = doubts.warning().filter(|_| kind != PollKind::ContestFile) {
            findings.warn_once(warning);
        }
        Ok(report(Counted { outcome: &outcome, audit: audit.as_ref(), doubts: &doubts, kind })?)
    })
}

/// Where day and month could be swapped in some tables, every way to read them must give each message the
/// same fate, and each group the same outcome.
fn check_dates(
    store: &mut MessageStore,
    tables: &mut [AmbiguousDates],
    rules: &Rules,
    threads: &Threads,
) -> Result<(), Diagnostic> {
    let Some(last) = tables.len().checked_sub(1) else { return Ok(()) };
    if tables.len() > MAX_AMBIGUOUS_TABLES {
        return Err(tables[0].fault.clone());
    }
    let decide = |store: &MessageStore| Rulings::record(&Counter::new(store, rules, threads).with_groups());
    let (count, rulings) = decide(store);
    // The steps are a Gray code: each swaps one table, and every combination is met once.
    for step in 1..1_usize << tables.len() {
        let table = &mut tables[step.trailing_zeros() as usize];
        mem::swap(&mut store.parts[table.part].times, &mut table.other);
        let (other_count, other_rulings) = decide(store);
        if other_count.outcome != count.outcome || !other_rulings.fates().eq(rulings.fates()) {
            return Err(table.fault.clone());
        }
    }
    // The code ends with only the last table swapped.
    mem::swap(&mut store.parts[tables[last].part].times, &mut tables[last].other);
    Ok(())
}

pub(super) fn several_polls() -> Error {
    Error::Usage("these contest files hold several polls, and only one can be taken".into())
}
