//! What each column of a table's sample holds. The guards against a misread, the help in errors and `inspect` all
//! read this one profile.

use std::collections::HashSet;

use super::row::Row;
use crate::app::time::{Likeness, likeness};
use crate::diagnostic::Spot;
use crate::phone::{self, Reading};
use crate::text;

/// What one cell that is not blank looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellKind {
    /// A phone number that is too long to be a short code or a date.
    PhoneNumber,
    /// A time, or something like one.
    Time(Likeness),
    /// A word that says whether a message was received or sent.
    Direction,
    Other,
}

impl CellKind {
    pub fn of(cell: &[u8]) -> Self {
        match likeness(cell) {
            Likeness::Other if is_phone_number(cell) => Self::PhoneNumber,
            Likeness::Other if is_received(cell).is_some() => Self::Direction,
            Likeness::Other => Self::Other,
            likeness => Self::Time(likeness),
        }
    }

    /// Whether it is a time that can be read, and not only like one.
    pub fn is_time(self) -> bool {
        matches!(self, Self::Time(likeness) if likeness != Likeness::Perhaps)
    }
}

/// What most of a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColumnKind {
    Nothing,
    PhoneNumbers,
    Times(Likeness),
    Directions,
    /// Single words that mostly differ, such as accounts or the ids of messages.
    Ids,
    /// A few short texts again and again, such as votes.
    FewTexts,
    Other,
}

pub(crate) struct Profile<'a> {
    /// The rows of the sample that hold data.
    pub rows: Vec<Row<'a>>,
    columns: Vec<ColumnProfile<'a>>,
    /// Stands for a column that no row reaches.
    blank: ColumnProfile<'a>,
}

impl<'a> Profile<'a> {
    pub(super) fn of(rows: Vec<Row<'a>>) -> Self {
        let mut columns = Vec::new();
        for row in &rows {
            for (index, cell) in row.cells().enumerate() {
                if index == columns.len() {
                    columns.push(ColumnProfile { index, cells: Vec::new() });
                }
                if !cell.is_empty() {
                    columns[index].cells.push((CellKind::of(cell), *row));
                }
            }
        }
        Self { rows, columns, blank: ColumnProfile { index: 0, cells: Vec::new() } }
    }

    /// How many columns the widest row has.
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn column(&self, index: usize) -> &ColumnProfile<'a> {
        self.columns.get(index).unwrap_or(&self.blank)
    }

    pub fn holding(&self, wanted: ColumnKind) -> impl Iterator<Item = usize> {
        (0..self.width()).filter(move |&index| self.column(index).kind() == wanted)
    }
}

/// The cells of one column that are not blank.
pub(crate) struct ColumnProfile<'a> {
    index: usize,
    cells: Vec<(CellKind, Row<'a>)>,
}

impl<'a> ColumnProfile<'a> {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a [u8]> {
        self.cells.iter().map(|(_, row)| row.cell(self.index))
    }

    pub fn count(&self, wanted: impl Fn(CellKind) -> bool) -> usize {
        self.cells.iter().filter(|(kind, _)| wanted(*kind)).count()
    }

    /// The place of the first cell of a `wanted` kind.
    pub fn first(&self, wanted: impl Fn(CellKind) -> bool) -> Option<Spot> {
        self.cells.iter().find(|(kind, _)| wanted(*kind)).map(|(_, row)| row.spot(self.index))
    }

    /// How many different texts it has.
    pub fn distinct(&self) -> usize {
        self.cells().collect::<HashSet<_>>().len()
    }

    /// Whether it has cells, and all are [figures](is_figure).
    pub fn holds_figures(&self) -> bool {
        self.len() > 0 && self.cells().all(is_figure)
    }

    pub fn kind(&self) -> ColumnKind {
        use Likeness::{Clock, Date, DateAndTime, Perhaps};
        let is_most = |count: usize| 2 * count > self.len();
        let mostly = |wanted| is_most(self.count(|kind| kind == wanted));
        let is_token = |cell: &&[u8]| cell.len() >= 4 && !cell.contains(&b' ');
        if self.cells.is_empty() {
            return ColumnKind::Nothing;
        }
        if mostly(CellKind::PhoneNumber) {
            return ColumnKind::PhoneNumbers;
        }
        if let Some(likeness) = [DateAndTime, Date, Clock, Perhaps].into_iter().find(|&one| mostly(CellKind::Time(one)))
        {
            return ColumnKind::Times(likeness);
        }
        if mostly(CellKind::Direction) {
            return ColumnKind::Directions;
        }
        if 3 * self.distinct() > self.len() && is_most(self.cells().filter(is_token).count()) {
            return ColumnKind::Ids;
        }
        let are_short = is_most(self.cells().filter(|cell| cell.len() <= 30).count());
        if are_short && self.distinct() <= 10.max(self.len() / 2) { ColumnKind::FewTexts } else { ColumnKind::Other }
    }
}

/// Whether a cell is a phone number, and too long to be a short code or a date.
pub(crate) fn is_phone_number(cell: &[u8]) -> bool {
    let digits = text::chars(cell).filter(|&(_, c)| text::is_digit(c)).count();
    digits > 8 && phone::Parser::default().with_reading(Reading::Loose).number(cell).is_some()
}

/// Whether a row has what may be a phone number: a cell, or a word in one, of seven digits or more that is no time.
pub(crate) fn has_phone_number(row: &Row<'_>) -> bool {
    let is_number = |text: &[u8]| {
        let is_short = text.len() > 6 && text.iter().all(|byte| byte.is_ascii_digit() || *byte == b' ');
        (is_short || is_phone_number(text)) && likeness(text) == Likeness::Other
    };
    let is_in = |cell: &[u8]| cell.split(|byte| b" \t,;:=\"".contains(byte)).any(is_number);
    row.cells().any(|cell| has_three_digits(cell) && (is_number(cell) || is_in(cell)))
}

/// Whether a cell has three digits, as every number has and hardly any name.
pub(crate) fn has_three_digits(cell: &[u8]) -> bool {
    text::chars(cell).filter(|&(_, c)| text::is_digit(c)).nth(2).is_some()
}

/// Whether a cell begins as a weight, a time or a phone number does, and not as a name.
pub(crate) fn is_figure(cell: &[u8]) -> bool {
    let first = text::first_char(cell).map(text::to_ascii);
    first.is_some_and(|first| first.is_ascii_digit() || "+-.({".contains(first))
}

/// Whether a direction means received; `None` if the cell is no direction.
#[inline]
pub(crate) fn is_received(cell: &[u8]) -> Option<bool> {
    // Most gateways write this in nearly every row.
    if cell == b"inbound" { Some(true) } else { look_up_direction(cell) }
}

fn look_up_direction(cell: &[u8]) -> Option<bool> {
    #[rustfmt::skip]
    const RECEIVED: &[&str] = &[
        "inbound", "incoming", "in", "received", "inbox", "i", "mo", "sms-mo", "mo sms", "rx", "دریافتی", "eingehend",
        "empfangen", "entrant", "reçu", "entrante", "recibido", "recebido",
    ];
    #[rustfmt::skip]
    const SENT: &[&str] = &[
        "outbound", "outgoing", "out", "sent", "notification", "outbox", "sent items", "o", "mt", "sms-mt", "mt sms",
        "tx", "ارسالی", "ausgehend", "gesendet", "sortant", "envoyé", "saliente", "enviado",
    ];
    let is_any = |words: &[&str]| words.iter().any(|word| cell.eq_ignore_ascii_case(word.as_bytes()));
    if is_any(RECEIVED) {
        return Some(true);
    }
    let is_outbound = cell.get(..9).is_some_and(|start| start.eq_ignore_ascii_case(b"outbound-"));
    if is_outbound || is_any(SENT) { Some(false) } else { None }
}
