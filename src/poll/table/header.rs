//! Finds a table's separator, header and columns in its first rows.

use std::cmp::Reverse;
use std::ops::Range;

use super::columns::Role;
use super::known::{self, EXPORTS, Export};
use super::rows::Rows;
use super::{Column, Columns, fault};
use crate::diagnostic::{Code, Diagnostic, Spot};
use crate::input::Block;
use crate::phone::{self, Reading};
use crate::text;

/// How many rows that are not blank are looked at.
const SAMPLE: usize = 100;

/// How to read a table's rows.
#[derive(Debug)]
pub(in crate::poll) struct Layout {
    pub(super) separator: u8,
    /// Where the messages begin in the first block.
    pub(super) start: usize,
    pub(super) header: Spot,
    /// The header's cells, up to the last that is not blank. Empty ones if there is no header.
    pub(super) names: Vec<String>,
    pub(super) sender: usize,
    pub(super) content: usize,
    pub(super) time: Option<usize>,
    pub(super) direction: Option<usize>,
    pub(super) always_international: bool,
}

impl Layout {
    pub fn is_timed(&self) -> bool {
        self.time.is_some()
    }
}

/// The first rows under one separator, and the one among them that is likeliest to be the header.
pub(in crate::poll) struct Header {
    separator: u8,
    rows: Vec<Sample>,
    index: usize,
    /// For how many of sender and content that row has a column.
    roles: usize,
}

#[derive(Default)]
struct Sample {
    span: Range<usize>,
    cells: Vec<String>,
}

impl Header {
    pub fn find(head: &Block, columns: &Columns) -> Self {
        let first = head.lines().next().unwrap_or_default();
        let unquoted = text::trim(first, |c| c == '"' || c == ' ');
        if let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator @ (b'\t' | b'#'..=b'~'), ..] = unquoted {
            return Self::under(*separator, head, first.len() + 1, columns);
        }
        // The first row with known names is the header: a later one is some message's text. Otherwise
        // the right separator gives the header's width to the most rows.
        let by_position = matches!((&columns.sender, &columns.content), (Column::At(_), Column::At(_)));
        let rank = |header: &Self| {
            let width = header.row().cells.len();
            let alike = header.rows[header.index..].iter().filter(|row| width > 1 && row.cells.len() == width).count();
            let named_at = (header.roles == 2 && !by_position).then_some(Reverse(header.row().span.start));
            (header.roles, named_at, alike, width)
        };
        let [comma, others @ ..] = [b',', b';', b'\t'].map(|separator| Self::under(separator, head, 0, columns));
        others.into_iter().fold(comma, |best, other| if rank(&other) > rank(&best) { other } else { best })
    }

    fn under(separator: u8, head: &Block, mut at: usize, columns: &Columns) -> Self {
        let (mut reader, mut rows) = (Rows::new(separator), Vec::new());
        while rows.len() < SAMPLE
            && let Some(row) = reader.row(&head.bytes, at)
        {
            if row.filled() > 0 {
                let cells = (0..row.len()).map(|index| String::from_utf8_lossy(row.cell(index)).into()).collect();
                rows.push(Sample { span: at..row.end, cells });
            }
            at = row.end;
        }
        if rows.is_empty() {
            rows.push(Sample::default());
        }
        let roles = |row: &Sample| {
            // Under a position, a title's blank cells are no columns, but a message's are.
            let fits = |role| {
                fitting(row, role, columns).iter().any(|&at| !row.cells[at].is_empty() || row.is_message(columns))
            };
            usize::from(fits(Role::Sender)) + usize::from(fits(Role::Content))
        };
        let rank = |(index, row): &(usize, &Sample)| {
            let filled = row.cells.iter().filter(|cell| !cell.is_empty()).count();
            (roles(row) == 2, roles(row) == 2 || filled > 1, Reverse(*index))
        };
        let index = rows.iter().enumerate().max_by_key(rank).map_or(0, |(index, _)| index);
        Self { separator, roles: roles(&rows[index]), rows, index }
    }

    fn row(&self) -> &Sample {
        &self.rows[self.index]
    }

    /// Whether the row has columns for both senders and contents, and is no line of a log, whose
    /// content could be anything.
    pub fn is_known(&self) -> bool {
        self.roles == 2 && !self.row().cells[0].contains(':')
    }

    pub fn layout(&self, head: &Block, columns: &Columns) -> Result<Layout, Diagnostic> {
        let spot = |row: &Sample| head.spot(text::trim(&head.bytes[row.span.clone()], |c| c == '\n'));
        let (row, header) = (self.row(), spot(self.row()));
        let headless = row.is_message(columns);
        let unnamed = Sample { cells: vec![String::new(); row.cells.len()], ..Sample::default() };
        let named = if headless { &unnamed } else { row };
        let export = named.export();

        let column = |role: Role| {
            let mut fit = fitting(named, role, columns);
            if *columns.of(role) == Column::Detect {
                let name = |&at: &usize| known::fold(named.cells[at].as_bytes());
                // What the user gave one role is not a candidate for another.
                let given = Role::ALL.into_iter().filter(|&other| *columns.of(other) != Column::Detect);
                let taken: Vec<_> = given.flat_map(|other| fitting(named, other, columns)).collect();
                let preset = export.and_then(|export| export.name(role));
                fit.retain(|at| !taken.contains(at) && preset.is_none_or(|preset| preset == name(at)));
                fit.retain(|at| role != Role::Direction || name(at) == "direction" || self.holds_directions(*at));
            }
            match (&fit[..], columns.of(role)) {
                ([only], _) => Ok(Some(*only)),
                ([], Column::Detect | Column::Absent) => Ok(None),
                _ => Err(fault::column(role, columns.of(role), &fit, &row.cells, header.clone())),
            }
        };
        let required =
            |role| column(role)?.ok_or_else(|| fault::column(role, columns.of(role), &[], &row.cells, header.clone()));
        let (sender, content) = (required(Role::Sender)?, required(Role::Content)?);
        let (time, direction) = (column(Role::Time)?, column(Role::Direction)?);
        if sender == content {
            return Err(fault::same_column(header));
        }
        if let Some(above) = self.message_above(sender) {
            return Err(Diagnostic::new(Code::RowAboveHeader, spot(above)).relating(header, "the header"));
        }

        let last_named = named.cells.iter().rposition(|cell| headless || !cell.is_empty());
        let width =
            [last_named, Some(sender), Some(content), time, direction].into_iter().flatten().max().unwrap_or(0) + 1;
        Ok(Layout {
            separator: self.separator,
            start: if headless { row.span.start } else { row.span.end },
            header,
            names: named.cells[..width].to_vec(),
            sender,
            content,
            time,
            direction,
            always_international: export.is_some_and(|export| {
                export.always_international
                    && export.name(Role::Sender) == Some(&known::fold(named.cells[sender].as_bytes()))
            }),
        })
    }

    /// A row above the header that is no title. One title may well give the show's own number.
    fn message_above(&self, sender: usize) -> Option<&Sample> {
        let above = self.rows[..self.index].iter();
        let fits = |row: &&Sample| {
            row.cells.len() >= self.row().cells.len() && row.cells.get(sender).is_some_and(|cell| is_whole_number(cell))
        };
        let has_number =
            |row: &&Sample| row.cells.iter().flat_map(|cell| cell.split([',', ';', '\t', '"'])).any(is_whole_number);
        above.clone().find(fits).or_else(|| above.filter(has_number).nth(1))
    }

    fn holds_directions(&self, column: usize) -> bool {
        let mut cells = self.rows[self.index + 1..].iter().filter_map(|row| row.cells.get(column));
        cells.any(|cell| known::is_received(cell.as_bytes()).is_some())
    }
}

impl Sample {
    /// Whether this is no header but the first message, which only positions can make sense of.
    fn is_message(&self, columns: &Columns) -> bool {
        let (Column::At(sender), Column::At(_)) = (&columns.sender, &columns.content) else { return false };
        self.cells.get(sender.get() - 1).is_some_and(|cell| super::messages::has_three_digits(cell.as_bytes()))
    }

    /// The product that has the most columns and all of them here, unless another has as many.
    fn export(&self) -> Option<&'static Export> {
        let names: Vec<_> = self.cells.iter().map(|cell| known::fold(cell.as_bytes())).collect();
        let columns = |export: &'static Export| Role::ALL.into_iter().filter_map(|role| export.name(role));
        let mut fitting: Vec<_> = EXPORTS.iter().filter(|export| export.is_product).collect();
        fitting.retain(|export| columns(export).all(|name| names.iter().any(|own| own == name)));
        let most = fitting.iter().map(|export| columns(export).count()).max()?;
        fitting.retain(|export| columns(export).count() == most);
        fitting.pop().filter(|_| fitting.is_empty())
    }
}

/// Whether a cell is a phone number, and too long to be a short code or a date.
fn is_whole_number(cell: &str) -> bool {
    let digits = cell.chars().filter(|&c| text::is_digit(c)).count();
    digits > 8 && phone::Parser::default().with_reading(Reading::Loose).parse(cell).is_ok()
}

/// The columns of `row` that could have `role`.
fn fitting(row: &Sample, role: Role, columns: &Columns) -> Vec<usize> {
    let fits = |&at: &usize| match columns.of(role) {
        Column::Detect => known::is_name_for(role, &known::fold(row.cells[at].as_bytes())),
        Column::Absent => false,
        Column::Named(name) => known::fold(name.as_bytes()) == known::fold(row.cells[at].as_bytes()),
        Column::At(position) => position.get() == at + 1,
    };
    (0..row.cells.len()).filter(fits).collect()
}
