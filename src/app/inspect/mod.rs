//! Drafts the rules for files that nobody has described.
//!
//! The profile of each file's sample suggests its columns. The poll's own reader then reads the whole file by them,
//! so a draft names only files that a count accepts. Only a draft may guess, since a person reads it.

mod choices;
mod draft;
mod guess;
mod sample;

use std::mem;
use std::num::NonZeroUsize;

use self::choices::LikelyChoices;
pub(crate) use self::draft::{ColumnDraft, LayoutDraft, Omission, TableKind, UnusedColumn};
use crate::app::country::DefaultCountry;
use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::input::Source;
use crate::app::parallel::Threads;
use crate::app::recount::read::{self, Messages};
use crate::app::recount::settings::LayoutSettings;
use crate::app::recount::store::{Retention, Summary};
use crate::app::recount::vote::MAX_CHOICES;
use crate::app::recount::{Choices, DoubtKind, Matching, Rules};
use crate::app::table::Omissions;
use crate::diagnostic::Diagnostic;
use crate::phone::Country;

/// What was understood of some inputs.
#[derive(Debug)]
pub(crate) struct Inspection {
    /// The country that most numbers state, unless one was given.
    pub country: Option<Country>,
    pub choices: Option<LikelyChoices>,
    /// The groups of inputs that have one layout, in the order of their first.
    pub sources: Vec<SourceDraft>,
    /// The index of each other input, and why it is in no source.
    pub omitted: Vec<(usize, Omission)>,
}

/// Inputs that have the same header, and what they hold.
#[derive(Debug)]
pub(crate) struct SourceDraft {
    pub inputs: Vec<usize>,
    pub layout: LayoutDraft,
    pub summary: Summary,
    /// The first of each kind of what a count would stop for or warn of.
    pub findings: Vec<Diagnostic>,
}

/// Inspects `sources`, each of which must be able to open twice. What `given` says of their layout is not guessed.
/// A fault of an input is no error, but an [`Omission`].
pub(crate) fn inspect(
    sources: Vec<Source<'_>>,
    given: &LayoutSettings,
    accept: &[DoubtKind],
    threads: NonZeroUsize,
) -> Result<Inspection, Error> {
    let threads = Threads::start(threads)?;
    let mut countries = sample::RegionCounts::new();
    let samples: Vec<_> = sources.into_iter().map(|source| sample::draft(source, given, &mut countries)).collect();
    let commonest = countries.into_iter().max_by_key(|&(_, numbers)| numbers);
    let country = commonest.and_then(|(region, _)| region.parse().ok()).filter(|_| given.country.is_none());
    let given = LayoutSettings { country: given.country.or(country.map(DefaultCountry::Named)), ..given.clone() };

    let (mut sources, mut omitted) = (Vec::<SourceDraft>::new(), Vec::new());
    let mut pages = Omissions::default();
    for (index, sample) in samples.into_iter().enumerate() {
        match sample.and_then(|(source, layout)| summarise(source, index, layout, &given, accept, &threads)) {
            Ok(mut file) => {
                pages.merge(index, mem::take(&mut file.summary.pages));
                match sources.iter_mut().find(|source| source.layout.reads_like(&file.layout)) {
                    Some(source) => source.merge(file),
                    None => sources.push(file),
                }
            }
            Err(omission) => omitted.push((index, omission)),
        }
    }
    for missing in pages.into_unread().into_iter().filter(|_| !accept.contains(&DoubtKind::UnreadInput)) {
        if let Some(source) = sources.iter_mut().find(|source| source.inputs.contains(&missing.input)) {
            source.add_finding(DoubtKind::UnreadInput.with_ruling(missing.why));
        }
    }
    // A count refuses to merge messages that have times with messages that have none.
    if sources.iter().any(|source| !source.layout.time.is_empty()) {
        for source in sources.extract_if(.., |source| source.layout.time.is_empty()) {
            omitted.extend(source.inputs.iter().map(|&index| (index, Omission::Untimed(source.layout.clone().into()))));
        }
        omitted.sort_by_key(|&(index, _)| index);
    }
    let mut whole = Summary::default();
    for source in &sources {
        whole.merge(&source.summary);
    }
    Ok(Inspection { country, choices: LikelyChoices::of(&whole.texts), sources, omitted })
}

/// Reads the whole of one input as a count would.
fn summarise(
    source: Source<'_>,
    index: usize,
    layout: LayoutDraft,
    given: &LayoutSettings,
    accept: &[DoubtKind],
    threads: &Threads,
) -> Result<SourceDraft, Omission> {
    // The choices are guessed afterwards, from all inputs, so they must not be asked for here.
    let choices = Choices::numbered(MAX_CHOICES).with_matching(Matching::Exact)?;
    let rules = Rules { choices, skip_invalid: true, accept: accept.into(), ..Rules::default() };
    let retention = Retention { texts: true, summary: true, ..Retention::default() };
    let mut findings = Findings::default();
    let mut summary = Summary::default();
    let input = layout.settings(given).input(source)?;
    let read = read::polls(vec![input], &rules, threads, retention, &mut findings, &mut |poll, _| {
        if let Messages::Summarised(found) = poll.messages {
            summary = *found;
        }
        Ok(())
    });
    if let Some(fault) = findings.first_fault() {
        return Err(Omission::Refused(fault.clone(), Some(layout.into())));
    }
    if !findings.has_errors() {
        read?;
    }
    let mut draft = SourceDraft { inputs: vec![index], layout, summary, findings: Vec::new() };
    findings.iter().for_each(|found| draft.add_finding(found.clone()));
    Ok(draft)
}

impl SourceDraft {
    fn merge(&mut self, other: Self) {
        self.inputs.extend(other.inputs);
        self.summary.merge(&other.summary);
        other.findings.into_iter().for_each(|found| self.add_finding(found));
    }

    fn add_finding(&mut self, found: Diagnostic) {
        if self.findings.iter().all(|known| known.code() != found.code()) {
            self.findings.push(found);
        }
    }
}
