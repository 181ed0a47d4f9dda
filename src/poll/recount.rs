//! A recount from start to end: which inputs make one poll, and who reads them.

use std::io;

use super::contest::Contest;
use super::count::{Dates, Urn};
use super::kind::{self, Found};
use super::table::Tables;
use super::tally::Rules;
use super::time::Clock;
use super::{Event, Kind, Options, log};
use crate::diagnostic::Findings;
use crate::input::{Reader, Unit};
use crate::phone::Reading;
use crate::{Error, Source};

/// Recounts `sources`, and gives each poll's result to `report` as soon as it is certain.
///
/// Contest files are answered one after the other; logs and tables together are one poll. After an
/// error nothing more is reported, but reading goes on to find further faults. Errors and warnings
/// are added to `findings`.
///
/// # Errors
///
/// [`Error::Invalid`] if `findings` has errors; [`Error::Usage`] if the sources do not go together
/// or with the options; and any failure to read, to spool, or of `report`.
pub fn recount(
    sources: Vec<Source<'_>>,
    options: &Options,
    findings: &mut Findings,
    mut report: impl FnMut(Event<'_>) -> io::Result<()>,
) -> Result<(), Error> {
    let strict = options.phones.reading() == Reading::Strict;
    if strict && (options.kind.is_some_and(|kind| kind != Kind::Contest) || options.skip_invalid) {
        return Err(Error::Usage(
            "--strict validates contest files: it takes no other --input, and skips nothing".into(),
        ));
    }
    let mut clock = Clock::new(options);
    let rules = Rules {
        choices: options.choices.labels().len(),
        votes_per_sender: options.votes_per_sender,
        window: clock.window(options)?,
    };

    // An input that fails here is kept in its place, so that the polls before it still stand.
    let mut inputs = Vec::new();
    for source in sources {
        let mut early = Findings::default();
        let opened = Reader::open(source, Unit::Line, strict)
            .and_then(|mut reader| Ok((kind::find(&mut reader, options)?, reader)));
        inputs.push((early.settle(opened)?, early));
    }
    let kinds: Vec<_> = inputs.iter().filter_map(|(opened, _)| opened.as_ref()).map(|(found, _)| found).collect();
    let Mix { contest, timed, tables } = Mix::of(&kinds, options)?;
    let phones = if tables { options.phones.with_reading(Reading::Loose) } else { options.phones };
    let options = &Options { phones, ..options.clone() };

    let mut urn = Urn::new(options, &rules, timed, true);
    let mut tables = Tables::new(options, clock);
    for (opened, early) in inputs {
        findings.absorb(early);
        let Some((found, mut reader)) = opened else { continue };
        let read = match found {
            Found::Contest => Contest { options, rules: &rules, findings, report: &mut report }
                .contest(&mut reader)
                .map(|()| Dates::default()),
            Found::Log => log::log(&mut reader, options, &mut urn, findings).map(|()| Dates::default()),
            Found::Table(layout) => tables.table(&mut reader, &layout, &mut urn, findings),
        };
        if let Some(dates) = findings.settle(read)? {
            urn.end_file(reader.file(), dates);
        }
    }
    tables.finish(findings);
    findings.verdict()?;
    if !contest {
        findings.settle(urn.close(&mut report))?;
    }
    findings.verdict()
}

/// What the inputs have in common.
struct Mix {
    contest: bool,
    timed: bool,
    tables: bool,
}

impl Mix {
    fn of(inputs: &[&Found], options: &Options) -> Result<Self, Error> {
        let count = |is: fn(&Found) -> bool| inputs.iter().filter(|found| is(found)).count();
        let contests = count(|found| matches!(found, Found::Contest));
        let timed = count(|found| matches!(found, Found::Table(layout) if layout.is_timed()));
        let refuse = |why: &str| Err(Error::Usage(why.into()));
        if 0 < contests && contests < inputs.len() {
            return refuse("contest files cannot be mixed with logs or tables: a contest file is several polls");
        }
        if 0 < timed && timed < inputs.len() {
            return refuse(
                "files with times cannot be mixed with files without; pass --time-column none to count in the order given",
            );
        }
        if timed < inputs.len() && (options.from.is_some() || options.until.is_some()) {
            return refuse("--from and --until need times, and this input has no time column");
        }
        Ok(Self {
            contest: contests > 0,
            timed: timed > 0,
            tables: count(|found| matches!(found, Found::Table(_))) > 0,
        })
    }
}
