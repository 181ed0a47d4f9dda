//! Guards against reading a table wrongly in silence. The profile of its sample settles most of them; what the sample
//! leaves open is watched in every row.

use std::cmp::Reverse;
use std::mem;

use super::columns::MessageColumns;
use super::fault::{ExportFault, Named};
use super::known::{self, Names, Role};
use crate::app::findings::Findings;
use crate::app::occurrences::Occurrences;
use crate::app::recount::layout::Layout;
use crate::app::recount::vote::Choices;
use crate::app::table::{self, CellKind, Column, ColumnKind, ColumnProfile, Header, Profile, Row, is_phone_number};
use crate::app::time::{Likeness, Zone};
use crate::diagnostic::{Diagnostic, Spot};
use crate::phone::CompleteForm;

/// The names of columns that say yes or no to a direction.
const SWITCHES: [&str; 8] =
    ["incoming", "isincoming", "inbound", "outgoing", "isoutgoing", "outbound", "isfromme", "fromme"];

/// What is still to be checked in one table.
pub(super) struct Guards<'a> {
    header: &'a Header,
    layout: &'a Layout,
    names: Vec<String>,
    /// The roles that no column has, and that the user has not waived.
    sought: Vec<Role>,
    /// The columns that have been blank, and may yet hold a time.
    blank: Vec<usize>,
    suspects: Vec<Suspect>,
    /// Another column that holds phone numbers, and whether they differ, as senders do.
    numbers: Option<(usize, bool)>,
    senders_are_whole: bool,
    warnings: Vec<Diagnostic>,
}

/// A column without a role that may hold directions.
struct Suspect {
    column: usize,
    /// Whether its name is one for directions, so that a single one is too many.
    is_named: bool,
    /// Whether it may be Android's `type`.
    is_type: bool,
}

impl Suspect {
    fn is_received(&self, cell: &[u8]) -> Option<bool> {
        table::is_received(cell).or_else(|| known::is_received_type(cell).filter(|_| self.is_type))
    }
}

/// What some rows have shown the guards.
#[derive(Debug, Default)]
pub(super) struct GuardState {
    /// How many messages there were, how many of those were received, and how many of those passed the filters.
    pub messages: u64,
    pub received: u64,
    pub selected: u64,
    /// The selected messages whose sender is a name, or the like.
    pub names: Occurrences,
    /// The rows of a sheet that have a phone number beyond the last column of the header.
    numbers_beside: Occurrences,
    /// The first valid sender, and whether there is another.
    sender: Option<(CompleteForm, Spot)>,
    several_senders: bool,
    /// What each suspect has held.
    directions: Vec<SeenDirections>,
}

#[derive(Clone, Debug, Default)]
struct SeenDirections {
    received: bool,
    sent: Option<Spot>,
    other: bool,
}

impl GuardState {
    #[inline]
    pub fn add_sender(&mut self, sender: CompleteForm, spot: impl FnOnce() -> Spot) {
        self.several_senders |= self.sender.get_or_insert_with(|| (sender, spot())).0 != sender;
    }

    pub fn merge(&mut self, later: Self) {
        self.messages += later.messages;
        self.received += later.received;
        self.selected += later.selected;
        self.names.merge(later.names);
        self.numbers_beside.merge(later.numbers_beside);
        self.several_senders |= later.several_senders;
        if let Some((sender, spot)) = later.sender {
            self.add_sender(sender, || spot);
        }
        self.directions.resize(self.directions.len().max(later.directions.len()), SeenDirections::default());
        for (seen, later) in self.directions.iter_mut().zip(later.directions) {
            seen.received |= later.received;
            seen.sent = seen.sent.take().or(later.sent);
            seen.other |= later.other;
        }
    }
}

impl<'a> Guards<'a> {
    /// Judges a table by its sample.
    pub fn new(
        header: &'a Header,
        profile: &Profile<'_>,
        columns: &MessageColumns,
        layout: &'a Layout,
        choices: &Choices,
    ) -> Result<Self, Diagnostic> {
        let senders = profile.column(columns.sender);
        reject_dates_as_senders(senders)?;
        reject_message_above(header, columns, choices)?;
        let numbers = profile
            .holding(ColumnKind::PhoneNumbers)
            .filter(|index| ![columns.sender, columns.content].contains(index));
        let numbers = numbers.filter(|&index| 2 * profile.column(index).len() > profile.rows.len());
        let mut guards = Self {
            header,
            layout,
            names: header.names(),
            sought: Vec::new(),
            blank: Vec::new(),
            suspects: Vec::new(),
            numbers: numbers
                .map(|index| (index, profile.column(index).distinct() > 1))
                .max_by_key(|&(index, differ)| (differ, Reverse(index))),
            senders_are_whole: senders.cells().any(is_phone_number),
            warnings: Vec::new(),
        };
        let spare =
            (0..profile.width().max(header.cells.len())).filter(|index| columns.used().all(|used| used != *index));
        // A nested object is judged by its own columns.
        let spare: Vec<_> = spare.filter(|&index| !header.is_object(index)).collect();
        if layout.columns.time == Column::Detect {
            guards.seek_times(profile, columns.time, &spare)?;
        }
        if columns.direction.is_none() && layout.columns.direction == Column::Detect {
            guards.seek_directions(profile, &spare);
        }
        let part = header.table.rsplit_once('#').map(|(_, part)| part.split('.').next().unwrap_or(part).as_bytes());
        if columns.direction.is_none() && layout.sheet.is_none() && part.and_then(table::is_received) == Some(false) {
            guards.warnings.push(ExportFault::SentPart.at(header.spot.clone()));
        }
        for index in spare {
            guards.warnings.extend(guards.unread_column(index, profile.column(index), columns.time.is_some()));
        }
        Ok(guards)
    }

    fn named(&self, index: usize) -> Named<'_> {
        (index, self.names.get(index).map_or("", String::as_str))
    }

    /// Ignoring a column of times, or the clocks beside a column of dates, could reverse the vote.
    fn seek_times(
        &mut self,
        profile: &Profile<'_>,
        time: Option<(usize, Option<usize>)>,
        spare: &[usize],
    ) -> Result<(), Diagnostic> {
        if time.is_none() {
            self.sought.push(Role::Time);
        }
        for &index in spare {
            let column = profile.column(index);
            match time {
                None => {
                    let is_timelike = |kind| matches!(kind, CellKind::Time(_));
                    // One number throughout is the poll's own line, whatever it looks like.
                    let is_one_number =
                        column.len() > 1 && column.distinct() == 1 && column.cells().flatten().all(u8::is_ascii_digit);
                    let is_mostly_timelike = 2 * column.count(is_timelike) >= column.len() && !is_one_number;
                    if let Some(spot) = column.first(|kind| kind.is_time() || (is_mostly_timelike && is_timelike(kind)))
                    {
                        return Err(ExportFault::UnnamedTimes(self.named(index)).at(spot));
                    }
                    self.blank.extend((column.len() == 0).then_some(index));
                }
                Some((date, None)) if profile.column(date).kind() == ColumnKind::Times(Likeness::Date) => {
                    let first = column.first(|kind| kind == CellKind::Time(Likeness::Clock));
                    if let Some(spot) = first.filter(|_| column.kind() == ColumnKind::Times(Likeness::Clock)) {
                        return Err(ExportFault::UnnamedClock { date, clock: self.named(index) }.at(spot));
                    }
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    /// Ignoring a column of directions would count the show's own replies.
    fn seek_directions(&mut self, profile: &Profile<'_>, spare: &[usize]) {
        self.sought.push(Role::Direction);
        let named = Names::new(&self.names).of_rank(Role::Direction, 1);
        for &index in spare {
            let is_type = table::fold(self.named(index).1) == "type";
            let (suspect, column) =
                (Suspect { column: index, is_named: named.contains(&index), is_type }, profile.column(index));
            let directions = column.cells().filter(|cell| suspect.is_received(cell).is_some()).count();
            if suspect.is_named || 4 * directions >= column.len() {
                self.suspects.push(suspect);
            }
        }
    }

    /// The warning for a column that may change the meaning of others, and that no option reads.
    fn unread_column(&self, index: usize, column: &ColumnProfile<'_>, is_timed: bool) -> Option<Diagnostic> {
        let name = self.names.get(index)?;
        let is_half = |cell: &[u8]| cell.eq_ignore_ascii_case(b"am") || cell.eq_ignore_ascii_case(b"pm");
        let is_zone = |cell: &[u8]| {
            let cell = String::from_utf8_lossy(cell);
            (cell.contains('/') || cell.contains([':', 'C', 'T']) && cell.contains(['+', '-']))
                && cell.parse::<Zone>().is_ok()
        };
        let fault = if is_timed && column.cells().all(is_half) {
            ExportFault::UnreadHalves(name)
        } else if is_timed && self.layout.time_zone.is_none() && column.cells().all(is_zone) {
            ExportFault::UnreadZones(name)
        } else if self.sought.contains(&Role::Direction)
            && SWITCHES.contains(&&*table::fold(name))
            && column.distinct() > 1
        {
            ExportFault::UnreadDirections(name)
        } else {
            return None;
        };
        Some(fault.at(column.first(|_| true)?))
    }

    /// Looks at one more row.
    #[inline]
    pub fn watch(&self, row: &Row<'_>, seen: &mut GuardState) -> Result<(), Diagnostic> {
        if let Some(index) = (self.names.len()..row.len()).find(|&index| is_phone_number(row.cell(index))) {
            seen.numbers_beside.add(|| row.spot(index));
        }
        if self.sought.is_empty() {
            return Ok(());
        }
        for &index in self.blank.iter().take_while(|&&index| index < row.len()) {
            if !row.is_blank(index) && CellKind::of(row.cell(index)).is_time() {
                return Err(ExportFault::UnnamedTimes(self.named(index)).at(row.spot(index)));
            }
        }
        seen.directions.resize(self.suspects.len(), SeenDirections::default());
        for (suspect, seen) in self.suspects.iter().take_while(|one| one.column < row.len()).zip(&mut seen.directions) {
            let (cell, spot) = (row.cell(suspect.column), || row.spot(suspect.column));
            if suspect.is_named && table::is_received(cell).is_some() {
                return Err(ExportFault::LateDirections(self.named(suspect.column)).at(spot()));
            }
            match suspect.is_received(cell) {
                Some(true) => seen.received = true,
                Some(false) => _ = seen.sent.get_or_insert_with(spot),
                None => seen.other |= !cell.is_empty(),
            }
        }
        reject_late_keys(row, &self.sought)
    }

    /// Reports what only the whole table shows. If no sender was a number, this gives the error for that, which
    /// applies unless another table of the poll has one: one minute's file may hold nothing but an operator's notice.
    pub fn conclude(
        mut self,
        seen: &mut GuardState,
        findings: &mut Findings,
    ) -> Result<Option<Diagnostic>, Diagnostic> {
        let mut warnings = Vec::new();
        if seen.messages == 0 && self.layout.pattern.is_none() {
            warnings.push(ExportFault::NoMessages.at(self.header.spot.clone()));
        } else if seen.received > 0 && seen.selected == 0 && !self.layout.filters.is_empty() {
            warnings.push(ExportFault::NothingSelected.at(self.header.spot.clone()));
        }
        warnings.append(&mut self.warnings);
        let beside = mem::take(&mut seen.numbers_beside).found();
        warnings.extend(beside.map(|(rows, first)| ExportFault::NumbersBeside { rows }.at(first)));
        let numbers = self.numbers.map(|(index, _)| self.named(index));
        let others_differ = self.numbers.is_some_and(|(_, differ)| differ);
        let are_like_voters = seen.several_senders && self.senders_are_whole;
        if others_differ && !are_like_voters && seen.selected > 2 && self.layout.columns.sender == Column::Detect {
            warnings.extend(seen.sender.take().map(|(_, first)| ExportFault::DoubtfulSenders(numbers).at(first)));
        }
        for (suspect, seen) in self.suspects.iter().zip(&seen.directions) {
            let (SeenDirections { received: true, sent: Some(sent), other }, column) =
                (seen, self.named(suspect.column))
            else {
                continue;
            };
            if !other {
                return Err(ExportFault::UnnamedDirections(column).at(sent.clone()));
            }
            warnings.extend((!suspect.is_type).then(|| ExportFault::UnreadDirections(column.1).at(sent.clone())));
        }
        for warning in warnings {
            findings.warn_once(warning);
        }

        let first_name = seen.names.first.take().filter(|_| seen.names.count == seen.selected);
        match first_name.map(|first| ExportFault::NamesOnly(numbers).at(first)) {
            Some(fault) if others_differ => Err(fault),
            fault => Ok(fault),
        }
    }
}

/// A key that the first objects lack is no column, so it must not have one of the `sought` roles.
pub(super) fn reject_late_keys(row: &Row<'_>, sought: &[Role]) -> Result<(), Diagnostic> {
    for key in row.unlisted() {
        let (name, value) = (String::from_utf8_lossy(row.cell(key)), row.cell(key + 1));
        let has_known_name = |role| !Names::new(&[name.to_string()]).known(role).is_empty();
        let has_role = |&&role: &&Role| match role {
            Role::Time => CellKind::of(value).is_time(),
            Role::Direction => table::is_received(value).is_some() && has_known_name(role),
            _ => has_known_name(role),
        };
        if let Some(&role) = sought.iter().find(has_role) {
            return Err(ExportFault::LateKey { role, name: &name }.at(row.spot(key)));
        }
    }
    Ok(())
}

/// A sheet or member without a header would be passed over. That must not happen to one that continues an export.
pub(super) fn reject_messages_without_header(header: &Header, choices: &Choices) -> Result<(), Diagnostic> {
    let profile = header.profile(None);
    let most = |count: &dyn Fn(usize) -> usize| (0..profile.width()).rev().max_by_key(|&index| count(index));
    let holds_numbers = |index| profile.column(index).kind() == ColumnKind::PhoneNumbers;
    let sender = most(&|index| usize::from(holds_numbers(index)) * profile.column(index).distinct());
    let Some(sender) = sender.filter(|&index| holds_numbers(index) && !header.is_written) else { return Ok(()) };

    let votes = |index| profile.column(index).cells().filter(|cell| choices.vote(cell).is_some()).count();
    let content = most(&votes).filter(|&index| votes(index) > 0);
    let time = profile.holding(ColumnKind::Times(Likeness::DateAndTime)).next();
    if content.is_none() && (time.is_none() || profile.width() < 3) {
        return Ok(());
    }
    let content = content.or(profile.holding(ColumnKind::FewTexts).next());
    let direction = profile.holding(ColumnKind::Directions).next();
    let roles =
        [(Role::Sender, Some(sender)), (Role::Content, content), (Role::Time, time), (Role::Direction, direction)];
    let columns: Vec<_> = roles.into_iter().filter_map(|(role, index)| Some((role, index?))).collect();
    Err(ExportFault::NoHeader { table: &header.table, columns: &columns }.at(header.spot.clone()))
}

/// The loose reading would take a date for a number. Digits alone are as likely to be one.
fn reject_dates_as_senders(senders: &ColumnProfile<'_>) -> Result<(), Diagnostic> {
    let is_like_number =
        |cell: &[u8]| !cell.contains(&b' ') && (cell.iter().all(u8::is_ascii_digit) || is_phone_number(cell));
    let are_dates = matches!(senders.kind(), ColumnKind::Times(Likeness::Date | Likeness::DateAndTime));
    match senders.first(|_| true) {
        Some(first) if are_dates && !senders.cells().any(is_like_number) => Err(ExportFault::DatesAsSenders.at(first)),
        _ => Ok(()),
    }
}

/// A row above the header must be a title. One title may well give the show's own number.
fn reject_message_above(header: &Header, columns: &MessageColumns, choices: &Choices) -> Result<(), Diagnostic> {
    let is_message = |row: &Row<'_>| {
        let fits = row.len() >= header.cells.len() || choices.vote(row.cell(columns.content)).is_some();
        fits && is_phone_number(row.cell(columns.sender))
    };
    let has_number =
        |row: &Row<'_>| row.cells().flat_map(|cell| cell.split(|byte| b",;\t\"".contains(byte))).any(is_phone_number);
    match header.titles().find(is_message).or_else(|| header.titles().filter(has_number).nth(1)) {
        Some(row) => Err(header.row_above_fault(row.whole())),
        None => Ok(()),
    }
}
