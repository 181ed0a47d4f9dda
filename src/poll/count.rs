//! A count from start to end.

use super::audit::Audit;
use super::layout::Input;
use super::outcome::Outcome;
use super::rules::Rules;
use super::run::Run;
use super::store::{Counter, Dates, Keeping};
use super::{copies, read};
use crate::diagnostic::Findings;
use crate::error::{Error, ReadError};
use crate::parallel::Threads;

/// With more undecided tables than this, their combinations are not tried.
const MOST_OPEN: usize = 4;

/// Counts `inputs`, and gives `report` each poll's result as soon as it is certain, with its audit if
/// the `run` keeps one.
///
/// Contest files are answered one after the other; logs and tables together are one poll. After an
/// error nothing more is reported, but reading goes on to find further faults. Errors and warnings
/// are added to `findings`.
///
/// # Errors
///
/// [`Error::Invalid`] if `findings` has errors; [`Error::Usage`] if the inputs do not go together or
/// with the rules; any failure to read or to spool; and that of `report`.
pub fn count(
    inputs: Vec<Input<'_>>,
    rules: &Rules,
    run: Run,
    findings: &mut Findings,
    mut report: impl FnMut(&Outcome, Option<&Audit<'_>>) -> Result<(), Error>,
) -> Result<(), Error> {
    let threads = Threads::start(run.threads)?;
    let keeping = Keeping { audit: run.audit, ..Keeping::default() };
    read::polls(inputs, rules, &threads, keeping, findings, &mut |mut counter, findings| {
        counter.close()?;
        let (held, labels) = (&counter.held, rules.choices.labels());
        let month_first = held.month_first();
        let open: Vec<_> =
            (0..held.parts.len()).filter(|&part| matches!(held.parts[part].dates, Dates::Open(_))).collect();
        let (judgement, audit) = if run.audit || !open.is_empty() {
            let (judgement, audit) = Audit::new(&counter.judge(&month_first), held, &threads, labels);
            check_open_dates(&counter, &open, |month_first| {
                Audit::new(&counter.judge(month_first), held, &threads, labels).1.agrees_with(&audit)
            })?;
            (judgement, run.audit.then_some(audit))
        } else {
            (counter.judge(&month_first).fold(|| (), |(), _, _| ()).0, None)
        };
        copies::warn(&judgement, held, findings);
        Ok(report(&judgement.outcome, audit.as_ref())?)
    })
}

/// Where day and month could be swapped in the `open` parts, every way to read them must `agree`.
fn check_open_dates(counter: &Counter<'_>, open: &[usize], agrees: impl Fn(&[bool]) -> bool) -> Result<(), ReadError> {
    for swaps in 1..1_usize << open.len().min(MOST_OPEN) {
        let mut month_first = counter.held.month_first();
        open.iter().take(MOST_OPEN).enumerate().for_each(|(bit, &part)| month_first[part] = swaps >> bit & 1 == 1);
        if let Dates::Open(fault) = &counter.held.parts[open[swaps.trailing_zeros() as usize]].dates
            && (open.len() > MOST_OPEN || !agrees(&month_first))
        {
            return Err(fault.clone().into());
        }
    }
    Ok(())
}
