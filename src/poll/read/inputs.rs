//! Which inputs make one poll, and who reads them. They are opened one at a time.

use super::contest::ContestReader;
use super::kind::{Recognised, recognise};
use super::reader::{PollReader, Report};
use super::{log, table};
use crate::diagnostic::{Diagnostic, Findings, quote};
use crate::error::{Error, ReadError};
use crate::parallel::Threads;
use crate::phone::Reading;
use crate::poll::layout::{Input, Kind, Layout};
use crate::poll::rules::{Keep, Rules};
use crate::poll::store::Keeping;
use crate::records::{Column, Opened};

/// An input, and what the survey has left of it: its fault, or its reader if it is still open.
type Surveyed<'a> = (Input<'a>, Option<Result<Recognised<'a>, Diagnostic>>);

/// The kinds that the survey met.
#[derive(Clone, Copy, Default)]
struct Kinds {
    contest: bool,
    log: bool,
    table: bool,
}

/// Reads `inputs`, and gives `report` each poll: those of contest files, or the one of logs and tables.
pub(in crate::poll) fn polls(
    inputs: Vec<Input<'_>>,
    rules: &Rules,
    threads: &Threads,
    keeping: Keeping,
    findings: &mut Findings,
    report: &mut Report<'_>,
) -> Result<(), Error> {
    let (inputs, kinds) = survey(inputs, rules)?;
    let mut poll = PollReader::new(rules, threads, keeping, !kinds.contest);
    if kinds.table && rules.keep == Keep::Last {
        poll.counter.hold();
    }
    let (mut sheet, mut any_package) = (None, false);
    for (index, (mut input, surveyed)) in inputs.into_iter().enumerate() {
        let recognised = surveyed.map_or_else(|| recognise(&mut input, &rules.choices), |surveyed| Ok(surveyed?));
        let Some(recognised) = findings.record_fault(recognised)? else { continue };
        let Input { source, layout } = &mut input;
        if kinds.table {
            layout.phones = layout.phones.with_reading(Reading::Loose);
        }
        layout.phones = layout.phones.with_mobile_senders(true);
        poll.input = index;
        let read = match recognised {
            Recognised::Contest(_) if kinds.table => return Err(mixed()),
            Recognised::Contest(mut reader) => {
                needs_no_columns(layout, &source.name)?;
                poll.admit(false)?;
                let mut contest =
                    ContestReader { rules, threads, keeping, phones: layout.phones, input: index, findings, report };
                // What follows the final `0` is not read, yet belongs to the digest.
                contest
                    .read(&mut reader)
                    .and_then(|()| if source.hasher.is_some() { reader.set_aside() } else { Ok(()) })
            }
            Recognised::Log(mut reader) => {
                needs_no_columns(layout, &source.name)?;
                log::read(&mut reader, &layout.phones, &mut poll, findings)
            }
            Recognised::Table(opened) => {
                any_package |= matches!(opened, Opened::Package(..));
                table::read(opened, source.encoding, layout, &mut poll, findings)
            }
        };
        findings.record_fault(read)?;
        poll.lost.end_input();
        sheet = sheet.or(input.layout.sheet);
    }
    if let Some(sheet) = sheet.filter(|_| !any_package) {
        return Err(Error::Usage(format!("--sheet {} needs a workbook, and no input is one", quote(sheet))));
    }
    if !kinds.contest {
        let finished = poll.finish(findings, report);
        findings.record_fault(finished)?;
    }
    findings.to_result()
}

/// Looks at the inputs up to the first table: that makes the reading of the logs before it loose, and
/// must not follow contest files that have been answered.
fn survey<'a>(inputs: Vec<Input<'a>>, rules: &Rules) -> Result<(Vec<Surveyed<'a>>, Kinds), Error> {
    let is_strict = |input: &Input<'_>| input.layout.phones.reading() == Reading::Strict;
    let is_misused = |input: &Input<'_>| {
        input.layout.kind.is_some_and(|kind| kind != Kind::Contest)
            || input.layout.sheet.is_some()
            || rules.skip_invalid
    };
    if inputs.iter().any(|input| is_strict(input) && is_misused(input)) {
        return Err(Error::Usage(
            "--strict validates contest files: it takes no other --input, and skips nothing".into(),
        ));
    }
    let (mut kinds, last) = (Kinds::default(), inputs.len().saturating_sub(1));
    let mut surveyed = Vec::new();
    for (index, mut input) in inputs.into_iter().enumerate() {
        kinds.contest |= is_strict(&input);
        let is_known = is_strict(&input) || kinds.table;
        let mut look = |input: &mut Input<'a>| {
            let mut recognised = recognise(input, &rules.choices)?;
            kinds.contest |= matches!(recognised, Recognised::Contest(_));
            kinds.log |= matches!(recognised, Recognised::Log(_));
            kinds.table |= matches!(recognised, Recognised::Table(_));
            match &mut recognised {
                Recognised::Contest(_) | Recognised::Log(_) if index < last && input.source.can_reopen() => {
                    return Ok(None);
                }
                Recognised::Contest(reader) | Recognised::Log(reader) if index < last => reader.set_aside()?,
                _ => {}
            }
            Ok(Some(recognised))
        };
        // An input that fails here is kept in its place, so that the polls before it still stand.
        let found = match if is_known { Ok(None) } else { look(&mut input) } {
            Ok(recognised) => recognised.map(Ok),
            Err(ReadError::Fault(fault)) => Some(Err(fault)),
            Err(ReadError::Error(error)) => return Err(error),
        };
        surveyed.push((input, found));
    }
    if kinds.contest && (kinds.log || kinds.table) {
        return Err(mixed());
    }
    Ok((surveyed, kinds))
}

fn mixed() -> Error {
    Error::Usage("contest files cannot be mixed with logs or tables: a contest file is several polls".into())
}

/// No rule is ignored in silence.
fn needs_no_columns(layout: &Layout, name: &str) -> Result<(), Error> {
    let flag = match layout.columns.id {
        _ if !layout.filters.is_empty() => "--where",
        Column::Detect | Column::Absent => return Ok(()),
        _ => "--id-column",
    };
    Err(Error::Usage(format!("{flag} needs a table, and {name} has no columns")))
}
