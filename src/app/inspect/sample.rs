//! The layout that the profile of an input's sample suggests.

use std::collections::BTreeMap;

use super::draft::{LayoutDraft, Omission, TableKind};
use super::guess::guess_layout;
use crate::app::error::ReadError;
use crate::app::input::Source;
use crate::app::recount::layout::{Input, Kind, Layout};
use crate::app::recount::read::{Recognised, find_header, recognise};
use crate::app::recount::settings::LayoutSettings;
use crate::app::recount::vote::Choices;
use crate::app::table::{
    CellKind, ColumnKind, Header, Opened, Selection, for_each_head, has_three_digits, is_phone_number,
};
use crate::diagnostic::Code;
use crate::phone::{Parser, Reading};

/// How many senders' numbers state each region.
pub(super) type RegionCounts = BTreeMap<&'static str, u64>;

/// The layout of `source`. The regions that its numbers state are counted in `countries`.
pub(super) fn draft<'a>(
    source: Source<'a>,
    given: &LayoutSettings,
    countries: &mut RegionCounts,
) -> Result<(Source<'a>, LayoutDraft), Omission> {
    let mut input = given.input(source)?;
    // The pattern is tried only on an input that cannot be read without it.
    let pattern = input.layout.pattern.take();
    let draft = match draft_input(&mut input, countries) {
        Err(Omission::NeedsPattern) if pattern.is_some() => {
            input.layout.pattern = pattern;
            draft_input(&mut input, countries)
        }
        other => other,
    };
    Ok((input.source, draft?))
}

fn draft_input(input: &mut Input<'_>, countries: &mut RegionCounts) -> Result<LayoutDraft, Omission> {
    let is_contest = match recognise(input, &Choices::default()) {
        Ok(Recognised::Log(mut reader)) => {
            let head = reader.head(1)?;
            let senders = head.lines().filter_map(|line| line.split(|&byte| byte == b':').next());
            count_countries(senders.take(100), countries);
            return Ok(LayoutDraft {
                kind: TableKind::Log,
                sender_kind: input.layout.sender_kind,
                ..LayoutDraft::default()
            });
        }
        Ok(recognised) => matches!(recognised, Recognised::Contest(_)),
        // The profile tells what such a text is.
        Err(ReadError::Fault(fault)) if fault.code() == Code::OtherFormat => false,
        Err(failure) => return Err(failure.into()),
    };
    let Input { source, layout } = input;
    let opened = Opened::new(source, layout.kind.and_then(Kind::format))?;
    let sheets = if matches!(opened, Opened::Package(..)) { &layout.sheets[..] } else { &[] };
    let selection = Selection { sheets, encoding: source.encoding, pattern: layout.pattern.as_ref() };
    let (mut drafts, mut why) = (Vec::new(), Omission::NoMessages);
    for_each_head(opened, selection, |head| {
        let mut header = find_header(head, layout);
        let draft = if is_contest { None } else { draft_table(&mut header, layout, countries) };
        match draft {
            Some(draft) => drafts.push(draft),
            None => why = why_omitted(&header, is_contest),
        }
    })?;
    if drafts.is_empty() { Err(why) } else { LayoutDraft::joined(&drafts) }
}

/// Why a table in which no messages were found is left out.
fn why_omitted(header: &Header, is_contest: bool) -> Omission {
    let rows = || header.sample_rows();
    let is_most = |count: usize| 2 * count > rows().count();
    let has_number_among_words = |cell: &[u8]| cell.contains(&b' ') && has_three_digits(cell) && cell.len() > 20;
    if is_most(rows().filter(|row| is_phone_number(row.text)).count()) {
        Omission::List
    } else if is_contest {
        Omission::Contest
    } else if header.separator().is_some()
        && is_most(rows().filter(|row| row.cells().any(has_number_among_words)).count())
    {
        Omission::NeedsPattern
    } else {
        Omission::NoMessages
    }
}

fn count_countries<'a>(senders: impl Iterator<Item = &'a [u8]>, countries: &mut RegionCounts) {
    let numbers = senders.filter_map(|sender| Parser::default().with_reading(Reading::Loose).number(sender));
    for region in numbers.filter(|number| !number.country_filled_in()).filter_map(|number| number.region()) {
        *countries.entry(region).or_default() += 1;
    }
}

/// The layout of one table, unless it has no senders or no texts.
fn draft_table(header: &mut Header, layout: &Layout, countries: &mut RegionCounts) -> Option<LayoutDraft> {
    if !header.is_named && first_row_is_data(header) {
        header.is_written = false;
    }
    let profile = header.profile(None);
    let draft = guess_layout(header, &profile, layout)?;
    if let Some(sender) = &draft.sender
        && draft.sender_kind.is_phone()
    {
        count_countries(profile.column(sender.index).cells(), countries);
    }
    Some(draft)
}

/// A row without a number can pass for a header, unless one of its cells is like the data below it.
fn first_row_is_data(header: &Header) -> bool {
    let Some(first) = header.first_row() else { return false };
    let profile = header.profile(None);
    first.cells().enumerate().any(|(index, cell)| {
        let column = profile.column(index);
        let is_id = column.kind() == ColumnKind::Ids && cell.iter().any(|&byte| byte == b'@' || byte.is_ascii_digit());
        is_id || has_three_digits(cell) || CellKind::of(cell).is_time() || column.cells().any(|other| other == cell)
    })
}
