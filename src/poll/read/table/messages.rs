//! Reads every table of one input into a poll.

use encoding_rs::Encoding;

use super::header::Header;
use super::known::{self, Role};
use super::roles::Roles;
use super::rows::{RowReader, TableNotes};
use super::{fault, find};
use crate::diagnostic::{Code, Diagnostic, Findings, Spot};
use crate::error::ReadError;
use crate::poll::layout::Layout;
use crate::poll::read::reader::{CurrentInput, PollReader};
use crate::records::{self, Column, Opened, Selection, Table, Verdict};
use crate::time::Resolver;

pub(in crate::poll::read) fn read(
    opened: Opened<'_>,
    encoding: Option<&'static Encoding>,
    input: CurrentInput<'_>,
    poll: &mut PollReader<'_>,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    let sheet = input.layout.sheet.as_deref().filter(|_| matches!(opened, Opened::Package(..)));
    records::read(opened, Selection { sheet, encoding }, findings, |table, findings| one(table, input, poll, findings))
}

fn one(
    mut table: Table<'_>,
    input: CurrentInput<'_>,
    poll: &mut PollReader<'_>,
    findings: &mut Findings,
) -> Result<Verdict, ReadError> {
    let layout = input.layout;
    let (name, start) = (table.name.clone(), Spot::new(&table.name, 1, b"", 0..0));
    if table.is_empty() {
        findings.warn_once(Diagnostic::new(Code::NoMessages, start));
        return Ok(Verdict::Taken);
    }
    let samples = std::mem::take(&mut table.samples);
    let Some(candidate) = find::header(&samples, &layout.columns) else {
        return Ok(Verdict::Foreign(Diagnostic::new(Code::EmptyInput, start)));
    };
    let found = Roles::new(candidate, layout);
    let header = match found.required(Role::Sender).and_then(|sender| Ok([sender, found.required(Role::Content)?])) {
        Err(why) if why.code() == Code::MissingColumn => return Ok(Verdict::Foreign(why)),
        columns => Header::new(found, columns?, layout, &poll.context.rules.choices)?,
    };
    let part = name.rsplit_once('#').map(|(_, part)| part.split('.').next().unwrap_or(part).as_bytes());
    if header.direction.is_none() && layout.sheet.is_none() && part.and_then(known::is_received) == Some(false) {
        findings.warn_once(fault::sent_part(header.spot.clone()));
    }
    let chunks = poll.begin_part(input, &name, header.time.is_some())?;
    let dimensions = poll.set_header(&header.names, header.sender, &header.spot)?;

    let (threads, mut shown) = (poll.context.threads, TableNotes::default());
    let resolver = Resolver::new(layout.time_format.as_ref(), layout.time_zone.as_ref());
    table.rows(
        candidate.sample,
        header.first_line,
        threads,
        |rows| RowReader::new(&header, layout, &dimensions, resolver, chunks.chunk(rows.most())).read(rows),
        |(chunk, more)| {
            poll.add(chunk, findings)?;
            Ok(shown.append(more)?)
        },
    )?;

    conclude(&header, layout, &mut shown, poll, findings)?;
    poll.end_part(shown.dates.dates(findings)?);
    Ok(Verdict::Taken)
}

/// Reports what only the whole of a table shows.
fn conclude(
    header: &Header,
    layout: &Layout,
    shown: &mut TableNotes,
    poll: &mut PollReader<'_>,
    findings: &mut Findings,
) -> Result<(), Diagnostic> {
    let no_messages = Diagnostic::new(Code::NoMessages, header.spot.clone());
    let empty = match shown {
        TableNotes { messages: 0, .. } => Some(no_messages),
        TableNotes { received: 1.., selected: 0, .. } if !layout.filters.is_empty() => Some(
            no_messages
                .with_message("--where lets no row of this table count")
                .with_label("the header")
                .with_note("a value must be the whole cell, in any case"),
        ),
        _ => None,
    };
    let likely = header.numbers.map(|(at, _)| (at, header.names.get(at).map_or("", String::as_str)));
    let others_differ = header.numbers.is_some_and(|(_, differ)| differ);
    let is_doubtful = others_differ
        && layout.columns.sender == Column::Detect
        && shown.selected > 2
        && !(shown.several_senders && header.has_whole_senders);
    let doubt = shown.sender.take().filter(|_| is_doubtful).map(|(_, first)| fault::doubtful_senders(first, likely));
    let directions = header.unused.verdict(std::mem::take(&mut shown.directions))?;
    let warnings = [empty, shown.dates.too_coarse(), doubt, directions].into_iter().flatten();
    warnings.chain(header.unused.warnings.iter().cloned()).for_each(|warning| findings.warn_once(warning));

    if let Some(first) = shown.names.first.take().filter(|_| shown.names.count == shown.selected) {
        let fault = fault::names_only(first, likely);
        // One minute's file may well hold nothing but an operator's notice.
        if others_differ {
            return Err(fault);
        }
        poll.names_only.get_or_insert(fault);
    }
    Ok(())
}
