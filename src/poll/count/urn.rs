//! Takes one poll's messages in input order, and gives its result.

use std::io;
use std::sync::Arc;

use super::ledger::Ledger;
use super::shards::{self, Dealt, Shards};
use super::spool::Spool;
use super::{Batch, Dates};
use crate::Error;
use crate::error::Halt;
use crate::poll::tally::Rules;
use crate::poll::{Event, Keep, Options};

pub(in crate::poll) struct Urn<'r> {
    options: &'r Options,
    rules: &'r Rules,
    shards: usize,
    way: Way<'r>,
}

enum Way<'r> {
    Forwards(Shards<'r>),
    Backwards(Spool),
    Ledger(Ledger),
}

impl<'r> Urn<'r> {
    /// An urn for a poll that has times or not, and may be large or not.
    pub fn new(options: &'r Options, rules: &'r Rules, timed: bool, large: bool) -> Self {
        let shards = if large { shards::MANY } else { 1 };
        let way = match options.keep {
            _ if timed || options.audit => Way::Ledger(Ledger::default()),
            Keep::First => Way::Forwards(Shards::new(rules, shards)),
            Keep::Last => Way::Backwards(Spool::default()),
        };
        Self { options, rules, shards, way }
    }

    /// An empty batch that gathers what this urn needs.
    pub fn batch(&self) -> Batch {
        let shards = matches!(self.way, Way::Forwards(_)).then_some(self.shards);
        Batch { audit: self.options.audit, shards, ..Batch::default() }
    }

    pub fn add(&mut self, batches: impl IntoIterator<Item = Batch>) -> Result<(), Error> {
        let mut batches = batches.into_iter();
        match &mut self.way {
            Way::Forwards(shards) => {
                let dealt = batches.filter_map(|mut batch| {
                    batch.seal();
                    batch.dealt
                });
                shards.count(&dealt.collect::<Vec<_>>(), self.options.threads);
                Ok(())
            }
            Way::Backwards(spool) => batches.try_for_each(|batch| spool.write_messages(&batch.messages)),
            Way::Ledger(ledger) => batches.try_for_each(|batch| ledger.add(&batch)),
        }
        .map_err(Error::Spool)
    }

    /// Takes what `batch` holds, and leaves it empty.
    pub fn empty(&mut self, batch: &mut Batch) -> Result<(), Error> {
        self.add([std::mem::replace(batch, self.batch())])
    }

    /// Says which file the messages since the last call came from.
    pub fn end_file(&mut self, name: &Arc<str>, dates: Dates) {
        if let Way::Ledger(ledger) = &mut self.way {
            ledger.end_file(name, dates);
        }
    }

    pub fn close(self, report: &mut dyn FnMut(Event<'_>) -> io::Result<()>) -> Result<(), Halt> {
        let outcome = match self.way {
            Way::Forwards(shards) => shards.finish(),
            Way::Backwards(spool) => {
                let mut shards = Shards::new(self.rules, self.shards);
                let count = |messages: &[_]| shards.count(&[Dealt::new(messages, self.shards)], self.options.threads);
                spool.messages_backwards(count).map_err(Error::Spool)?;
                shards.finish()
            }
            Way::Ledger(ledger) => {
                let verdict = ledger.decide(self.rules, self.options.keep)?;
                if self.options.audit {
                    ledger.audit(&verdict, self.options, |record| report(Event::Message(record)))?;
                }
                verdict.outcome
            }
        };
        Ok(report(Event::Poll(&outcome)).map_err(Error::Report)?)
    }
}
