//! Reads every table of one input into a poll.

use encoding_rs::Encoding;

use super::header::Header;
use super::known::Role;
use super::roles::Roles;
use super::rows::{RowReader, Shown};
use super::{fault, find};
use crate::diagnostic::{Code, Diagnostic, Findings, Spot};
use crate::error::ReadError;
use crate::poll::layout::Layout;
use crate::poll::read::chunk::Chunk;
use crate::poll::read::poll::Poll;
use crate::records::{self, Opened, Selection, Table, Verdict};
use crate::time::Resolver;

pub(in crate::poll::read) fn read(
    opened: Opened<'_>,
    encoding: Option<&'static Encoding>,
    layout: &Layout,
    poll: &mut Poll<'_>,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    let sheet = layout.sheet.as_deref().filter(|_| matches!(opened, Opened::Package(..)));
    records::read(opened, Selection { sheet, encoding }, findings, |table, findings| one(table, layout, poll, findings))
}

fn one(
    mut table: Table<'_>,
    layout: &Layout,
    poll: &mut Poll<'_>,
    findings: &mut Findings,
) -> Result<Verdict, ReadError> {
    let (name, start) = (table.name.clone(), Spot::new(&table.name, 1, b"", 0..0));
    if table.is_empty() {
        findings.summarise(Diagnostic::new(Code::NoMessages, start));
        return Ok(Verdict::Taken);
    }
    let samples = std::mem::take(&mut table.samples);
    let Some(candidate) = find::header(&samples, &layout.columns) else {
        return Ok(Verdict::Foreign(Diagnostic::new(Code::EmptyInput, start)));
    };
    let found = Roles::new(candidate, &layout.columns);
    let header = match found.required(Role::Sender).and_then(|sender| Ok([sender, found.required(Role::Content)?])) {
        Err(why) if why.code() == Code::MissingColumn => return Ok(Verdict::Foreign(why)),
        columns => Header::new(found, columns?, layout, &poll.rules.choices)?,
    };
    poll.admit(header.time.is_some())?;
    if header.id.is_some() {
        poll.counter.hold();
    }

    let (rules, threads, empty, mut shown) = (poll.rules, poll.threads, poll.counter.batch(), Shown::default());
    let resolver = Resolver::new(layout.time_format.as_ref(), layout.time_zone.as_ref());
    table.rows(
        candidate.sample,
        header.first_line,
        threads,
        |rows| {
            RowReader::new(&header, layout.phones, resolver, Chunk::new(rules, empty.another(rows.most()))).read(rows)
        },
        |(chunk, more)| {
            poll.take(chunk, findings)?;
            Ok(shown.append(more)?)
        },
    )?;

    let nothing =
        |message: &str| Diagnostic::new(Code::NoMessages, header.spot.clone()).saying(message).labelled("the header");
    let empty = match shown {
        Shown { messages: 0, .. } => Some(Diagnostic::new(Code::NoMessages, header.spot.clone())),
        Shown { received: 1.., selected: 0, .. } if !layout.filters.is_empty() => {
            Some(nothing("--where lets no row of this table count"))
        }
        _ => None,
    };
    empty.into_iter().chain(shown.dates.too_coarse()).for_each(|warning| findings.summarise(warning));
    header.unused.verdict(shown.directions)?;
    if let Some(first) = shown.names.first.filter(|_| shown.names.count == shown.selected) {
        let fault = fault::names_only(
            first,
            header.numbers.map(|(at, _)| (at, header.names.get(at).map_or("", String::as_str))),
        );
        // One minute's file may well hold nothing but an operator's notice.
        if header.numbers.is_some_and(|(_, differ)| differ) {
            return Err(fault.into());
        }
        poll.notes.names_only.get_or_insert(fault);
    }
    poll.counter.end_part(&name, poll.input, shown.dates.dates(findings)?);
    Ok(Verdict::Taken)
}
