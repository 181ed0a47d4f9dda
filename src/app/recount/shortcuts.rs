//! Two short ways to a count: from a rules file, and from one set of options for all sources.

use std::num::NonZeroUsize;
use std::path::Path;
use std::{fmt, io};

use super::audit::Record;
use super::count::{Run, count, several_polls};
use super::layout::{Columns, Input, Kind, Layout};
use super::rules::{Rules, VoteLimit};
use super::settings::Settings;
use super::vote::Choices;
use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::input::{Source, UnchangedFile};
use crate::app::time::{Moment, TimeFormat, Zone};
use crate::diagnostic::Severity;
use crate::phone;
use crate::poll::decide::Keep;
use crate::poll::outcome::Outcome;

/// The result of the poll that a rules file describes.
#[derive(Debug)]
#[non_exhaustive]
pub struct Recount {
    /// The rules, with the barred list and the roll.
    pub rules: Rules,
    /// The result.
    pub outcome: Outcome,
    /// The warnings.
    pub findings: Findings,
}

/// Why a [`Recount`] has no result.
#[derive(Debug)]
#[non_exhaustive]
pub struct RecountError {
    /// What ended it.
    pub error: Error,
    /// The errors and warnings that were found until then. They say where and why an input is [invalid](Error::Invalid).
    pub findings: Findings,
}

impl Recount {
    /// Reads a rules file, its lists and its sources, and counts them as `tallygram poll --rules` does.
    ///
    /// # Errors
    ///
    /// As [`Settings::open`], [`Settings::resolve`] and [`count`]; or if the sources do not hold exactly one poll.
    #[expect(clippy::result_large_err, reason = "it is called once, and its result is larger still")]
    pub fn from_rules_file(path: impl AsRef<Path>) -> Result<Self, RecountError> {
        let mut findings = Findings::default();
        match count_rules_file(path.as_ref(), &mut findings) {
            Ok((rules, outcome)) => Ok(Self { rules, outcome, findings }),
            Err(error) => Err(RecountError { error, findings }),
        }
    }
}

fn count_rules_file(path: &Path, findings: &mut Findings) -> Result<(Rules, Outcome), Error> {
    let open = |path: &Path| {
        let path = path.to_owned();
        Source::opened_by(&path.display().to_string(), move || UnchangedFile::open(&path))
    };
    let no_poll = || Error::Usage("the rules file names no poll: give it a `[[source]]` with `files`".into());
    let (settings, _) = Settings::open(path)?;
    let plan = settings.resolve(&[], findings)?;
    let inputs: Vec<_> = plan.files.iter().map(|(path, layout)| layout.input(open(path))).collect::<Result<_, _>>()?;
    if inputs.is_empty() {
        return Err(no_poll());
    }
    let mut only_poll = None;
    count(inputs, &plan.rules, Run::default(), findings, |outcome, _| {
        only_poll.replace(outcome.clone()).map_or(Ok(()), |_| Err(several_polls()))
    })?;
    Ok((plan.rules, only_poll.ok_or_else(no_poll)?))
}

/// For invalid input, this shows the first error with its place.
impl fmt::Display for RecountError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.findings.iter().find(|diagnostic| diagnostic.severity() == Severity::Error);
        match (&self.error, first) {
            (Error::Invalid, Some(first)) => first.fmt(f),
            (error, _) => error.fmt(f),
        }
    }
}

impl std::error::Error for RecountError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.error.source()
    }
}

/// The commonest of the [`Rules`], one [`Layout`] for all sources, and how to [`Run`], in one type.
/// Start from [`Options::default`], which gives the contest's rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How senders are read. Its strict reading also enforces the contest format's promises, and
    /// real input is otherwise read loosely.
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
    /// The zone of times without an offset.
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
    let Options { phones, kind, columns, time_format, time_zone, .. } = options.clone();
    let layout = Layout { kind, phones, columns, time_format, time_zone, ..Layout::default() };
    let inputs = sources.into_iter().map(|source| Input::new(source, layout.clone())).collect();
    count(
        inputs,
        &options.rules()?,
        Run { threads: options.threads, audit: options.audit },
        findings,
        |outcome, audit| {
            audit.map_or(Ok(()), |audit| audit.for_each(|record| report(Event::Message(record))))?;
            report(Event::Poll(outcome)).map_err(Error::Report)
        },
    )
}

impl Options {
    fn rules(&self) -> Result<Rules, Error> {
        let Self { choices, votes_per_sender, keep, skip_invalid, time_format, time_zone, from, until, .. } =
            self.clone();
        let mut times = Settings::default();
        times.from = from;
        times.until = until;
        times.layout.time_format = time_format;
        times.layout.time_zone = time_zone;
        Ok(Rules { choices, votes_per_sender, keep, skip_invalid, ..times.rules_without_lists()? })
    }
}
