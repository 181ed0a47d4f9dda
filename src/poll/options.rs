//! A recount with one set of options for all sources: a thin layer over [`count`].

use std::io;
use std::num::NonZeroUsize;

use super::audit::Record;
use super::count::count;
use super::layout::{Columns, Input, Kind, Layout};
use super::outcome::Outcome;
use super::rules::{Keep, Rules, VoteLimit};
use super::run::Run;
use super::vote::Choices;
use crate::diagnostic::Findings;
use crate::error::Error;
use crate::input::Source;
use crate::phone;
use crate::time::{Moment, TimeFormat, Zone};

/// The commonest of the [`Rules`], one [`Layout`] for all sources, and how to [`Run`], in one type.
/// Start from [`Options::default`], which gives the contest's rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How senders are read. Its strict reading also enforces the contest format's promises, and
    /// any table makes the reading loose.
    pub phones: phone::Parser,
    /// The kind of every input; by default each one's first lines decide.
    pub kind: Option<Kind>,
    /// Which contents are votes.
    pub choices: Choices,
    /// How many valid messages of one sender count.
    pub votes_per_sender: VoteLimit,
    /// Which of them count.
    pub keep: Keep,
    /// Whether a message with an invalid sender is set aside with a warning, and is no error.
    pub skip_invalid: bool,
    /// Which columns of a table hold what.
    pub columns: Columns,
    /// How to read times that do not speak for themselves.
    pub time_format: Option<TimeFormat>,
    /// The zone of times without an offset; by default UTC.
    pub time_zone: Option<Zone>,
    /// The first moment of the voting window.
    pub from: Option<Moment>,
    /// The first moment after the voting window.
    pub until: Option<Moment>,
    /// Whether every message is reported, as an [`Event::Message`].
    pub audit: bool,
    /// How many threads may work; by default one. The results do not depend on it.
    pub threads: NonZeroUsize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            phones: phone::Parser::default(),
            kind: None,
            choices: Choices::default(),
            votes_per_sender: VoteLimit::default(),
            keep: Keep::default(),
            skip_invalid: false,
            columns: Columns::default(),
            time_format: None,
            time_zone: None,
            from: None,
            until: None,
            audit: false,
            threads: NonZeroUsize::MIN,
        }
    }
}

/// What a recount reports, and only of polls that were read whole and without an error.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// With [`Options::audit`]: a message of the next poll, in input order.
    Message(Record<'a>),
    /// A poll's result.
    Poll(&'a Outcome),
}

/// Recounts `sources`, and gives each poll's result to `report` as soon as it is certain.
///
/// # Errors
///
/// As [`count`].
pub fn recount(
    sources: Vec<Source<'_>>,
    options: &Options,
    findings: &mut Findings,
    mut report: impl FnMut(Event<'_>) -> io::Result<()>,
) -> Result<(), Error> {
    let Options { phones, kind, choices, columns, time_format, time_zone, from, until, .. } = options.clone();
    let Options { votes_per_sender, keep, skip_invalid, audit, threads, .. } = *options;
    let mut rules = Rules { choices, votes_per_sender, keep, skip_invalid, ..Rules::default() };
    let window = rules.set_window([from.as_ref(), until.as_ref()], time_format.as_ref(), time_zone.as_ref());
    window.map_err(|(_, why)| Error::Usage(why))?;
    let layout = Layout { kind, phones, columns, time_format, time_zone, ..Layout::default() };
    let inputs = sources.into_iter().map(|source| Input::new(source, layout.clone())).collect();
    count(inputs, &rules, Run { threads, audit }, findings, |outcome, audit| {
        audit.map_or(Ok(()), |audit| audit.for_each(|record| report(Event::Message(record))))?;
        report(Event::Poll(outcome)).map_err(Error::Report)
    })
}
