//! One poll's messages, read once and kept, to be counted under any rules.

use std::mem;
use std::sync::Arc;

use jiff::Timestamp;

use super::audit::Audit;
use super::layout::Input;
use super::message::Choice;
use super::outcome::{Fate, Outcome};
use super::rules::Rules;
use super::run::Run;
use super::store::{Dates, Held, Judge, Keeping, Part};
use super::{copies, read};
use crate::diagnostic::Findings;
use crate::error::Error;
use crate::input::{Digest, Hasher};
use crate::parallel::Threads;
use crate::phone::CompleteForm;
use crate::time;

/// Every message of one poll, in 32 bytes each, with each distinct text once.
///
/// ```
/// use tallygram::Source;
/// use tallygram::diagnostic::Findings;
/// use tallygram::poll::{Keep, Ledger, Rules, Run};
///
/// let source = Source::new("votes.log", &b"6616:1\n6616:2\n7070:2\n"[..]);
/// let mut rules = Rules::default();
/// let ledger = Ledger::read(vec![source.into()], &rules, Run::default(), &mut Findings::default())?;
/// assert_eq!(ledger.tally(&rules).votes(), [1, 1, 0, 0]);
/// rules.keep = Keep::Last;
/// assert_eq!(ledger.tally(&rules).votes(), [0, 2, 0, 0]);
/// # Ok::<(), tallygram::Error>(())
/// ```
#[derive(Debug)]
pub struct Ledger {
    held: Held,
    month_first: Vec<bool>,
    inputs: Vec<Receipt>,
    threads: Threads,
    has_audit: bool,
}

/// What was read of one input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Receipt {
    /// Its name.
    pub name: Arc<str>,
    /// The size and SHA-256 of its bytes, before any unpacking.
    pub digest: Digest,
    /// How many messages it gave.
    pub messages: u64,
}

/// A message and its fate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decided {
    /// The sender, if that is a valid number.
    pub sender: Option<CompleteForm>,
    /// When it came. In a timed poll, only a message that cannot count may lack that.
    pub time: Option<Timestamp>,
    /// The index of the choice that its text names, whether or not it counted.
    pub choice: Option<usize>,
    /// The index of its text in [`Ledger::text`].
    pub text: usize,
    /// The index of its part in [`Ledger::parts`].
    pub part: usize,
    /// What became of it.
    pub fate: Fate,
}

impl Ledger {
    /// Reads one poll. `rules` say which warnings apply, and whether an invalid sender is an error.
    ///
    /// # Errors
    ///
    /// As [`count`](super::count()). Also [`Error::Usage`] for several polls, and [`Error::Invalid`] for
    /// dates whose day and month could be swapped, since the ledger's times would be a guess.
    pub fn read(mut inputs: Vec<Input<'_>>, rules: &Rules, run: Run, findings: &mut Findings) -> Result<Self, Error> {
        let threads = Threads::start(run.threads)?;
        let hashers: Vec<_> = inputs
            .iter_mut()
            .map(|Input { source, .. }| (source.name.clone(), source.hasher.insert(Hasher::default()).clone()))
            .collect();
        let (mut poll, keeping) = (None, Keeping { entries: true, texts: true, audit: run.audit });
        read::polls(inputs, rules, &threads, keeping, findings, &mut |mut counter, _| {
            if let Some(Dates::Open(fault)) =
                counter.held.parts.iter().map(|part| &part.dates).find(|dates| matches!(dates, Dates::Open(_)))
            {
                return Err(fault
                    .clone()
                    .with_message("day and month could be swapped, and the times of this poll depend on which is which")
                    .into());
            }
            match poll.replace(mem::take(&mut counter.held)) {
                None => Ok(()),
                Some(_) => {
                    Err(Error::Usage("these contest files hold several polls, and only one can be taken".into()).into())
                }
            }
        })?;
        let mut held = poll.unwrap_or_default();
        held.sort(&threads);
        let mut inputs: Vec<_> =
            hashers.into_iter().map(|(name, hasher)| Receipt { name, digest: hasher.digest(), messages: 0 }).collect();
        held.parts.iter().for_each(|part| inputs[part.input()].messages += part.messages());
        let ledger = Self { month_first: held.month_first(), held, inputs, threads, has_audit: run.audit };
        let judge = Judge::new(&ledger.held, rules, &ledger.threads, &ledger.month_first);
        copies::warn(&judge.fold(|| (), |(), _, _| ()).0, &ledger.held, findings);
        Ok(ledger)
    }

    /// The result under `rules`. Without times, their window does not apply.
    #[must_use]
    pub fn tally(&self, rules: &Rules) -> Outcome {
        self.judged(rules, |judge| judge.fold(|| (), |(), _, _| ()).0.outcome)
    }

    /// Calls `each` once for every sender, with their messages in the order of time, or of arrival.
    ///
    /// Several threads each fold some senders into a value from `start`. The values come back in an
    /// order that is the same on every run, however many threads there are.
    pub fn fold<A: Send>(
        &self,
        rules: &Rules,
        start: impl Fn() -> A + Sync,
        each: impl Fn(&mut A, &[Decided]) + Sync,
    ) -> Vec<A> {
        let (_, folded) = self.judged(rules, |judge| {
            judge.fold(
                || (start(), Vec::new()),
                |(folded, messages), entries, rulings| {
                    messages.clear();
                    messages.extend(entries.iter().zip(rulings).map(|(entry, ruling)| Decided {
                        sender: entry.facts().sender,
                        time: entry.facts().time.map(time::timestamp),
                        choice: ruling.choice.map(Choice::index),
                        text: entry.text as usize,
                        part: self.held.index_of(entry, &self.month_first).1,
                        fate: ruling.fate,
                    }));
                    each(folded, messages);
                },
            )
        });
        folded.into_iter().map(|(folded, _)| folded).collect()
    }

    /// Every message with its fate under `rules`, if the ledger was read with [`Run::audit`].
    #[must_use]
    pub fn audit<'a>(&'a self, rules: &'a Rules) -> Option<Audit<'a>> {
        let audit = |judge: &Judge<'_>| Audit::new(judge, &self.held, &self.threads, rules.choices.labels()).1;
        self.has_audit.then(|| self.judged(rules, audit))
    }

    /// The distinct texts without the blanks around them, in the order in which they were first read.
    #[must_use]
    pub fn texts(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.held.texts.iter().map(|(text, ())| text)
    }

    /// The text with this index among [`Ledger::texts`]; empty if there is none.
    #[must_use]
    pub fn text(&self, index: usize) -> &[u8] {
        if index < self.texts().len() { self.held.texts.text(index) } else { b"" }
    }

    /// Whether its messages have times.
    #[must_use]
    pub fn is_timed(&self) -> bool {
        self.held.is_timed
    }

    /// Its logs and tables, in the order in which they were read.
    #[must_use]
    pub fn parts(&self) -> &[Part] {
        &self.held.parts
    }

    /// Its inputs, in the order in which they were given.
    #[must_use]
    pub fn inputs(&self) -> &[Receipt] {
        &self.inputs
    }

    /// `items.map(work).collect()`, on the threads that it was read with.
    pub(crate) fn in_parallel<T: Send, U: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> U + Sync,
    ) -> Vec<U> {
        self.threads.map(items, work)
    }

    fn judged<T>(&self, rules: &Rules, work: impl FnOnce(&Judge<'_>) -> T) -> T {
        const TEXTS_A_TASK: usize = 1 << 12;
        let count = self.texts().len();
        let choices = self.threads.map((0..count).step_by(TEXTS_A_TASK), |first| {
            (first..count.min(first + TEXTS_A_TASK))
                .map(|text| rules.choices.choice(self.text(text)))
                .collect::<Vec<_>>()
        });
        let choices = choices.concat();
        let mut judge = Judge::new(&self.held, rules, &self.threads, &self.month_first);
        judge.choices = Some(&choices);
        work(&judge)
    }
}
