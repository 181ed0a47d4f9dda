//! Which inputs make one poll, and which reader takes each. They are opened one at a time.

use super::kind::{Recognised, recognise};
use super::missing::WiderChoices;
use super::reader::{Context, CurrentInput, PollKind, PollReader, Report};
use super::{contest, log, table};
use crate::app::error::{Error, ReadError};
use crate::app::findings::Findings;
use crate::app::parallel::Threads;
use crate::app::recount::layout::{Input, Kind};
use crate::app::recount::rules::Rules;
use crate::app::recount::sender::SenderKind;
use crate::app::recount::store::Retention;
use crate::app::table::Opened;
use crate::diagnostic::{Diagnostic, quote};
use crate::phone::{self, Reading};

/// Reads `inputs`, and gives `report` each poll: those of contest files, or the one of logs and tables.
/// The messages are kept at least as far as `wanted` says.
pub(crate) fn polls(
    inputs: Vec<Input<'_>>,
    rules: &Rules,
    threads: &Threads,
    wanted: Retention,
    findings: &mut Findings,
    report: &mut Report<'_>,
) -> Result<(), Error> {
    rules.check()?;
    if let Some(input) =
        inputs.iter().find(|input| rules.roll.is_some() && input.layout.sender_kind == SenderKind::None)
    {
        let why = format!("--roll needs senders, and with --sender-kind none {} has none", input.source.name);
        return Err(rules.places.blame("roll", why));
    }
    let has_ids = inputs.iter().any(|input| !input.layout.sender_kind.is_phone());
    let reads_real_numbers =
        |phones: &phone::Parser| !phones.country_is_assumed() || phones.reading() == Reading::Loose;
    let has_real_numbers = inputs.iter().any(|input| reads_real_numbers(&input.layout.phones));
    let mut unused_sheet = inputs.iter().find_map(|input| input.layout.sheets.first().cloned());
    let (inputs, kinds) = survey(inputs, rules)?;
    let kind = if kinds.contest {
        PollKind::ContestFile
    } else if kinds.table || has_ids || has_real_numbers || rules.depart_from_contest() {
        PollKind::Real
    } else {
        PollKind::ContestLog
    };
    let wider_choices = (kind == PollKind::Real).then(|| WiderChoices::new(&rules.choices));
    let retention = wanted.under(rules, !kinds.table && !has_ids);
    let context = Context { rules, threads, retention, kind, wider_choices: wider_choices.as_ref() };

    let mut poll = PollReader::new(context);
    for (index, Surveyed { mut input, found }) in inputs.into_iter().enumerate() {
        findings.begin_input();
        let recognised = found.map_or_else(|| recognise(&mut input, &rules.choices), |found| Ok(found?));
        let Some(recognised) = findings.record_fault(recognised)? else {
            unused_sheet = unused_sheet.filter(|_| input.layout.sheets.is_empty());
            continue;
        };
        let Input { source, layout } = &mut input;
        if kind == PollKind::Real {
            layout.phones = layout.phones.with_reading(Reading::Loose);
        }
        layout.phones = layout.phones.with_mobile_senders(true);
        let current = CurrentInput { index, name: &source.name, layout, encoding: source.encoding };
        let read = match recognised {
            Recognised::Contest(_) if kinds.table => return Err(mixed_kinds()),
            // What follows the final `0` is not read, yet belongs to the digest.
            Recognised::Contest(mut reader) => contest::read(&mut reader, current, context, findings, report)
                .and_then(|()| if source.hasher.is_some() { reader.set_aside() } else { Ok(()) }),
            Recognised::Log(mut reader) => log::read(&mut reader, current, &mut poll, findings),
            Recognised::Table(opened, header) => {
                unused_sheet = unused_sheet.filter(|_| !matches!(opened, Opened::Package(..)));
                table::read(opened, header.map(|header| *header), current, &mut poll, findings)
            }
        };
        findings.record_fault(read)?;
    }
    if let Some(sheet) = unused_sheet {
        return Err(Error::Usage(format!("--sheet {} needs a workbook, and no input is one", quote(sheet))));
    }
    if !kinds.contest {
        poll.conclude(findings)?;
        // The count goes on without the settings that are missing, since it may show that others are.
        if !findings.has_faults() {
            let reported = report(poll.finish(), findings);
            findings.record_fault(reported)?;
        }
    }
    findings.to_result()
}

fn mixed_kinds() -> Error {
    Error::Usage("contest files cannot be mixed with logs or tables: a contest file is several polls".into())
}

struct Surveyed<'a> {
    input: Input<'a>,
    /// The input's fault, or its reader if that is still open.
    found: Option<Result<Recognised<'a>, Diagnostic>>,
}

/// The kinds of input that the survey met.
#[derive(Clone, Copy, Default)]
struct Kinds {
    contest: bool,
    log: bool,
    table: bool,
}

/// Looks at the inputs up to the first table. A table makes the reading of the logs before it loose, and
/// must not be discovered only after contest files have been answered.
fn survey<'a>(inputs: Vec<Input<'a>>, rules: &Rules) -> Result<(Vec<Surveyed<'a>>, Kinds), Error> {
    let mut kinds = Kinds::default();
    let mut surveyed = Vec::new();
    let count = inputs.len();
    for (index, mut input) in inputs.into_iter().enumerate() {
        let is_strict = input.layout.phones.reading() == Reading::Strict;
        let is_other_kind = input.layout.kind.is_some_and(|kind| kind != Kind::Contest)
            || !input.layout.sheets.is_empty()
            || input.layout.sender_kind == SenderKind::None
            || input.layout.pattern.is_some();
        if is_strict && (is_other_kind || rules.skip_invalid) {
            return Err(Error::Usage(
                "--strict validates contest files: it takes no other --input, and skips nothing".into(),
            ));
        }
        kinds.contest |= is_strict;
        let found =
            if is_strict || kinds.table { Ok(None) } else { look(&mut input, rules, &mut kinds, index + 1 == count) };
        // An input that fails here keeps its place, so that the polls before it still stand.
        let found = match found {
            Ok(recognised) => recognised.map(Ok),
            Err(ReadError::Fault(fault)) => Some(Err(fault)),
            Err(ReadError::Error(error)) => return Err(error),
        };
        surveyed.push(Surveyed { input, found });
    }
    if kinds.contest && (kinds.log || kinds.table) {
        return Err(mixed_kinds());
    }
    Ok((surveyed, kinds))
}

/// Adds an input's kind to `kinds`. Text that is not the last input is closed again if it can be reopened, and
/// otherwise spooled, so that thousands of files and several pipes can be given.
fn look<'a>(
    input: &mut Input<'a>,
    rules: &Rules,
    kinds: &mut Kinds,
    is_last: bool,
) -> Result<Option<Recognised<'a>>, ReadError> {
    let mut recognised = recognise(input, &rules.choices)?;
    kinds.contest |= matches!(recognised, Recognised::Contest(_));
    kinds.log |= matches!(recognised, Recognised::Log(_));
    kinds.table |= matches!(recognised, Recognised::Table(..));
    match &mut recognised {
        Recognised::Contest(_) | Recognised::Log(_) if !is_last && input.source.can_reopen() => return Ok(None),
        Recognised::Contest(reader) | Recognised::Log(reader) if !is_last => reader.set_aside()?,
        _ => {}
    }
    Ok(Some(recognised))
}
