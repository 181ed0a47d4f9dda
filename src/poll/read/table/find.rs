//! Finds a table's separator and header in its first rows.

use std::cmp::Reverse;

use super::known::{Names, Role};
use crate::input::Block;
use crate::phone::{self, Reading};
use crate::poll::layout::Columns;
use crate::records::{Column, Row, Sample};
use crate::text;

/// The row of one sample that is likeliest to be the header.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub sample: &'a Sample,
    pub index: usize,
    pub row: Row<'a>,
    /// For how many of sender and content it has a column.
    roles: usize,
}

/// The first row with known names is the header: a later one is some message's text. Otherwise the
/// right separator gives the header's width to the most rows.
pub(super) fn header<'a>(samples: &'a [Sample], columns: &Columns) -> Option<Candidate<'a>> {
    let by_position = matches!((&columns.sender, &columns.content), (Column::At(_), Column::At(_)));
    let rank = |candidate: &Candidate<'_>| {
        let width = candidate.row.len();
        let alike = candidate.sample.rows[candidate.index..].iter().filter(|row| width > 1 && row.row().len() == width);
        let named_at = (candidate.roles == 2 && !by_position).then_some(Reverse(candidate.row.line));
        (candidate.roles, named_at, alike.count(), width)
    };
    // Of equals the last is taken, and a comma is likeliest.
    samples.iter().rev().filter_map(|sample| within(sample, columns)).max_by_key(rank)
}

/// The line of a header that names both senders and contents, and is no line of a log, whose content
/// could be anything.
pub(in crate::poll::read) fn known_header(head: &Block) -> Option<u64> {
    let samples = Sample::of_text(head);
    let Candidate { row, roles, .. } = header(&samples, &Columns::default())?;
    (roles == 2 && !row.cell(0).contains(&b':')).then_some(row.line)
}

fn within<'a>(sample: &'a Sample, columns: &Columns) -> Option<Candidate<'a>> {
    let mut first_of_several_cells = None;
    let mut first = None;
    for (index, row) in sample.rows.iter().map(|row| row.row()).enumerate() {
        let candidate =
            Candidate { sample, index, row, roles: if row.len() > 1 || index == 0 { roles(&row, columns) } else { 0 } };
        if candidate.roles == 2 || sample.is_keyed() {
            return Some(candidate);
        }
        first = first.or(Some(candidate));
        if (0..row.len()).filter(|&at| !row.cell(at).is_empty()).count() > 1 {
            first_of_several_cells = first_of_several_cells.or(Some(candidate));
        }
    }
    first_of_several_cells.or(first)
}

fn roles(row: &Row<'_>, columns: &Columns) -> usize {
    let names = row.names();
    let known = Names::new(&names);
    let fits = |role: &&Role| match role.among(columns) {
        Column::Detect => !known.known(**role).is_empty(),
        // Under a position, a title's blank cells are no columns, but a message's are.
        given => given.among(&names).iter().any(|&at| !names[at].is_empty() || is_message(row, columns)),
    };
    [Role::Sender, Role::Content].iter().filter(fits).count()
}

/// Whether this is no header but the first message, which only positions can make sense of.
pub(super) fn is_message(row: &Row<'_>, columns: &Columns) -> bool {
    let (Column::At(sender), Column::At(_)) = (&columns.sender, &columns.content) else { return false };
    has_three_digits(row.cell(sender.get() - 1))
}

pub(super) fn has_three_digits(cell: &[u8]) -> bool {
    let mut run = 0;
    text::chars(cell).any(|(_, c)| {
        run = if text::is_digit(c) { run + 1 } else { 0 };
        run == 3
    })
}

/// Whether a cell is a phone number, and too long to be a short code or a date.
pub(super) fn is_whole_number(cell: &[u8]) -> bool {
    let digits = text::chars(cell).filter(|&(_, c)| text::is_digit(c)).count();
    digits > 8 && phone::Parser::default().with_reading(Reading::Loose).number(cell).is_some()
}
