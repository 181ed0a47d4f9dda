//! One poll's messages, read once and kept, to be counted under any rules.

use std::sync::Arc;

use jiff::Timestamp;

use super::audit::{Audit, Rulings};
use super::count::{Run, several_polls};
use super::counter::Counter;
use super::doubt::Doubts;
use super::groups::Grouping;
use super::layout::Input;
use super::losses::Losses;
use super::read::{self, Messages};
use super::rules::Rules;
use super::store::{MessageStore, Part, Retention};
use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::input::{Digest, Hasher};
use crate::app::parallel::Threads;
use crate::app::time;
use crate::phone::CompleteForm;
use crate::poll::outcome::Choice;
use crate::poll::outcome::{Fate, Outcome};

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
    store: MessageStore,
    outcome: Outcome,
    doubts: Doubts,
    inputs: Vec<Receipt>,
    threads: Threads,
    has_audit: bool,
}

/// What was read of one input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Receipt {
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
    /// The sender, if that is a usable id.
    pub(crate) id: Option<SenderId>,
    /// When it came. In a timed poll, only a message that cannot count may lack that.
    pub time: Option<Timestamp>,
    /// The index of the choice that its text names, whether or not it counted.
    pub choice: Option<usize>,
    /// Its position among all messages, in the order in which they were read.
    pub(crate) index: u32,
    /// The index of its text in [`Ledger::text`].
    pub(crate) text: usize,
    /// The index of its part in [`Ledger::parts`].
    pub(crate) part: usize,
    /// What became of it.
    pub fate: Fate,
    /// In which of its sender's groups it counts against the caps, from 0.
    pub(crate) cap_group: u32,
}

/// The number of a sender that is an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SenderId(u32);

impl Ledger {
    /// Reads one poll. `rules` say which settings are missing, whether an invalid sender is an error, and which
    /// columns are kept for dimensions.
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
        let retention = Retention { messages: true, texts: true, written: run.audit, summary: false };
        let conclude = |mut store: MessageStore, losses: Losses, findings: &mut Findings| {
            store.sort(true, &threads);
            let counter = Counter::new(&store, rules, &threads).with_groups();
            let outcome = counter.count().conclude(counter, findings)?;
            let doubts = losses.into_doubts(&outcome, rules);
            Ok::<_, Error>((store, outcome, doubts))
        };
        let mut only_poll = None;
        read::polls(inputs, rules, &threads, retention, findings, &mut |poll, findings| {
            let Messages::Stored(store, ambiguous_dates) = poll.messages else { return Ok(()) };
            if let Some(table) = ambiguous_dates.into_iter().next() {
                let why = "day and month could be swapped, and the times of this poll depend on which is which";
                return Err(table.fault.with_message(why).into());
            }
            let earlier = only_poll.replace(conclude(*store, poll.losses, findings)?);
            earlier.map_or(Ok(()), |_| Err(several_polls().into()))
        })?;
        let (store, outcome, doubts) = match only_poll {
            Some(poll) => poll,
            // A contest file may have no poll at all.
            None => conclude(MessageStore::new(retention, Vec::new(), true), Losses::default(), findings)?,
        };

        let mut inputs: Vec<_> =
            hashers.into_iter().map(|(name, hasher)| Receipt { name, digest: hasher.digest(), messages: 0 }).collect();
        for part in &store.parts {
            inputs[part.input].messages += part.messages();
        }
        Ok(Self { store, outcome, doubts, inputs, threads, has_audit: run.audit })
    }

    /// The result under the rules that it was read with, with the groups that they ask for.
    #[must_use]
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// The result under `rules`, without groups. If there are no times, the rules' windows do not apply; and
    /// no message has a value in a column that was not kept.
    #[must_use]
    pub fn tally(&self, rules: &Rules) -> Outcome {
        self.with_counter(rules, |counter| counter.count().outcome)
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
        let fold = |counter: &Counter<'_>| {
            counter.fold(
                || (start(), Vec::new()),
                |(folded, messages), entries, rulings| {
                    messages.clear();
                    messages.extend(entries.iter().zip(rulings).map(|(entry, ruling)| Decided {
                        sender: entry.packed.sender().number(),
                        id: entry.packed.sender().id().map(SenderId),
                        time: entry.time().map(time::timestamp),
                        choice: ruling.choice.map(Choice::index),
                        index: entry.index,
                        text: entry.text as usize,
                        part: self.store.part_index(entry.index),
                        fate: ruling.fate,
                        cap_group: ruling.cap_group,
                    }));
                    if self.store.are_anonymous(entries) {
                        messages.chunks(1).for_each(|voter| each(folded, voter));
                    } else {
                        each(folded, messages);
                    }
                },
            )
        };
        let (_, folded) = self.with_counter(rules, fold);
        folded.into_iter().map(|(folded, _)| folded).collect()
    }

    /// For each message by its index, the index of its group in [`Ledger::outcome`], whose `rules` these must be. It is
    /// empty if there are no groups.
    pub(crate) fn group_of_each_message(&self, rules: &Rules) -> Vec<u16> {
        Grouping::new(&rules.by, &self.store, rules).map(|by| by.of_each_message()).unwrap_or_default()
    }

    /// Every message with its fate under `rules`, if the ledger was read with [`Run::audit`].
    pub(crate) fn audit<'a>(&'a self, rules: &'a Rules) -> Option<Audit<'a>> {
        let (_, rulings) = self.has_audit.then(|| self.with_counter(rules, Rulings::record))?;
        Some(Audit { store: &self.store, rulings, labels: rules.choices.labels(), threads: &self.threads })
    }

    /// The distinct texts without the blanks around them, in the order in which they were first read.
    pub(crate) fn texts(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.store.texts.iter().map(|(text, ())| text)
    }

    /// The text with this index among [`Ledger::texts`]; empty if there is none.
    pub(crate) fn text(&self, index: usize) -> &[u8] {
        index.try_into().ok().and_then(|number| self.store.texts.get(number)).unwrap_or_default()
    }

    /// Whether its messages have times.
    pub(crate) fn is_timed(&self) -> bool {
        self.store.is_timed
    }

    /// Its logs and tables, in the order in which they were read.
    pub(crate) fn parts(&self) -> &[Part] {
        &self.store.parts
    }

    /// Its inputs, in the order in which they were given.
    pub(crate) fn inputs(&self) -> &[Receipt] {
        &self.inputs
    }

    /// The doubts under the rules that it was read with.
    pub(crate) fn doubts(&self) -> &Doubts {
        &self.doubts
    }

    /// `items.map(work).collect()`, on the threads that it was read with.
    pub(crate) fn in_parallel<T: Send, U: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> U + Sync,
    ) -> Vec<U> {
        self.threads.map(items, work)
    }

    /// Matches the texts again under `rules`, and lets `work` count with them.
    fn with_counter<T>(&self, rules: &Rules, work: impl FnOnce(&Counter<'_>) -> T) -> T {
        const TEXTS_PER_TASK: usize = 1 << 12;
        let count = self.store.texts.len();
        let choices = self.threads.map((0..count).step_by(TEXTS_PER_TASK), |first| {
            let texts = first..count.min(first + TEXTS_PER_TASK);
            texts.map(|text| rules.choices.choice(self.text(text))).collect::<Vec<_>>()
        });
        work(&Counter::new(&self.store, rules, &self.threads).with_choices(&choices.concat()))
    }
}

#[cfg(test)]
mod tests {
    #![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

    use std::io::Write;

    use flate2::write::GzEncoder;

    use super::*;
    use crate::app::input::Source;

    fn gzip(bytes: &[u8]) -> Vec<u8> {
        let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    }

    #[test]
    fn a_ledger_has_each_inputs_digest_and_each_senders_messages_in_order() {
        let (first, second) = (
            gzip(b"phone,text,time\n+98661,2,1773430862\n+98661, 1 ,1773430861\n"),
            b"phone,text,time\n+98661,1,1773430860\n",
        );
        let inputs = vec![Source::new("a", &first[..]).into(), Source::opened_by("b", || Ok(&second[..])).into()];
        let (rules, mut findings) = (Rules::default(), Findings::default());
        let ledger = Ledger::read(inputs, &rules, Run::default(), &mut findings).unwrap();
        let receipts: Vec<_> =
            ledger.inputs().iter().map(|input| (&*input.name, input.digest, input.messages)).collect();
        assert_eq!(receipts, [("a", Digest::of(&first), 2), ("b", Digest::of(second), 1)]);
        let messages = ledger.fold(&rules, Vec::new, Vec::extend_from_slice).concat();
        let seen: Vec<_> = messages
            .iter()
            .map(|one| {
                (
                    one.time.unwrap().as_second() % 10,
                    ledger.text(one.text),
                    ledger.parts()[one.part].name.as_ref(),
                    one.fate,
                )
            })
            .collect();
        assert_eq!(
            seen,
            [(0, &b"1"[..], "b", Fate::Counted), (1, b"1", "a", Fate::Repeat), (2, b"2", "a", Fate::Repeat)]
        );
        assert!(
            ledger.is_timed()
                && ledger.texts().len() == 2
                && ledger.text(2).is_empty()
                && ledger.audit(&rules).is_none()
        );

        let contest = format!("1\n661:1\n0\n{}", "after the end\n".repeat(9000));
        let read = |text: &str| {
            Ledger::read(
                vec![Source::new("c", text.as_bytes()).into()],
                &rules,
                Run::default(),
                &mut Findings::default(),
            )
        };
        assert_eq!(read(&contest).unwrap().inputs()[0].digest, Digest::of(contest.as_bytes()));
        assert!(
            read("1\n661:1\n1\n661:1\n0\n").is_err() && read("phone,text,time\n+98661,1,03/04/2026 20:00\n").is_err()
        );
    }
}
