//! The layout that the profile of an input's sample suggests.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroUsize;

use crate::app::error::{Error, ReadError};
use crate::app::input::Source;
use crate::app::recount::layout::{Input, Layout};
use crate::app::recount::read::{KnownColumns, Recognised, find_header, recognise};
use crate::app::recount::sender::SenderKind;
use crate::app::recount::settings::LayoutSettings;
use crate::app::recount::store::COMMON_FROM;
use crate::app::recount::vote::Choices;
use crate::app::table::{
    CellKind, Column, Dialect, Header, Holds, Opened, Profile, Selection, fold, for_each_head, has_three_digits,
    is_phone_number,
};
use crate::app::time::Likeness;
use crate::diagnostic::{Code, Diagnostic};
use crate::phone::{Parser, Reading};

/// Words in the names of columns that hold a voter's id, a vote, and a message's id.
const VOTER_WORDS: &str = "user account member voter customer device mail sender from person";
const CONTENT_WORDS: &str =
    "vote choice text body payload content message answer reply code line dial candidate option";
const MESSAGE_ID_WORDS: &str = "id ref ticket";

const MAX_VALUES_SHOWN: usize = 5;

/// Why an input is in no source.
#[derive(Debug)]
pub enum Omission {
    /// It has no senders, or no texts.
    NoMessages,
    /// It has one number a line, as a barred list or a roll has.
    List,
    /// It is a log in a form of its own.
    NeedsPattern,
    /// It holds several polls, and so cannot be a part of one.
    Contest,
    /// Its sheets or members hold messages in different columns.
    DifferentTables,
    /// It has this layout but no times, and other inputs have times.
    Untimed(Box<LayoutDraft>),
    /// It has this fault, which may be one only in this layout.
    Refused(Diagnostic, Option<Box<LayoutDraft>>),
    /// It cannot be read at all, or not with the given options.
    Failed(Error),
}

impl From<Error> for Omission {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<ReadError> for Omission {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Fault(fault) => Self::Refused(fault, None),
            ReadError::Error(error) => Self::Failed(error),
        }
    }
}

/// What an input's messages stand in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum TableKind {
    Log,
    PatternedLog,
    Csv,
    Workbook,
    Json,
    Xml,
}

/// A column that has a role.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnDraft {
    /// Its name, or its position if no name picks it alone.
    pub column: Column,
    /// Whether only its contents speak for it, and neither an option nor a known name.
    pub is_guess: bool,
    index: usize,
}

/// A column that has none.
#[derive(Clone, Debug)]
pub struct UnusedColumn {
    /// Its name, or its position.
    pub column: Column,
    /// The values in the sample that several senders have.
    pub common_values: Vec<String>,
    /// Whether it has further values.
    pub has_other_values: bool,
}

/// How an input seems to hold its messages. A log has no columns.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the fields are named for the roles")]
pub struct LayoutDraft {
    pub kind: TableKind,
    pub has_ids: bool,
    pub sender: Option<ColumnDraft>,
    pub content: Option<ColumnDraft>,
    /// None, one, or the date's and the clock's.
    pub time: Vec<ColumnDraft>,
    pub direction: Option<ColumnDraft>,
    pub id: Option<ColumnDraft>,
    pub unused: Vec<UnusedColumn>,
    names: Vec<String>,
}

impl LayoutDraft {
    fn of_log(has_ids: bool) -> Self {
        Self {
            kind: TableKind::Log,
            has_ids,
            sender: None,
            content: None,
            time: Vec::new(),
            direction: None,
            id: None,
            unused: Vec::new(),
            names: Vec::new(),
        }
    }

    fn columns(&self) -> impl Iterator<Item = &ColumnDraft> {
        [&self.sender, &self.content, &self.direction, &self.id].into_iter().flatten().chain(&self.time)
    }

    /// Whether inputs in the two layouts belong to one source.
    pub(super) fn reads_like(&self, other: &Self) -> bool {
        (self.kind, self.has_ids, &self.names) == (other.kind, other.has_ids, &other.names)
            && self.columns().eq(other.columns())
    }

    /// `given` with this layout.
    pub(super) fn settings(&self, given: &LayoutSettings) -> LayoutSettings {
        let column = |draft: &Option<ColumnDraft>| draft.as_ref().map(|draft| draft.column.clone());
        let time: Vec<_> = self.time.iter().map(|draft| draft.column.clone()).collect();
        LayoutSettings {
            pattern: given.pattern.clone().filter(|_| self.kind == TableKind::PatternedLog),
            sheet: given.sheet.clone().filter(|_| self.kind == TableKind::Workbook),
            sender_kind: self.has_ids.then_some(SenderKind::Id),
            loose: Some(true),
            phone_column: column(&self.sender),
            content_column: column(&self.content),
            time_columns: if time.is_empty() { given.time_columns.clone() } else { Some(time) },
            direction_column: column(&self.direction).or(given.direction_column.clone()),
            id_column: column(&self.id).or(given.id_column.clone()),
            ..given.clone()
        }
    }

    /// One layout for the tables of one input, if any fits them all.
    fn joined(tables: &[Self]) -> Result<Self, Omission> {
        let mut joined = tables.first().ok_or(Omission::NoMessages)?.clone();
        if tables.iter().all(|table| table.names == joined.names) {
            return Ok(joined);
        }
        let places = |table: &Self| table.columns().map(|draft| draft.index).collect::<Vec<_>>();
        let has_known_names = tables.iter().flat_map(Self::columns).all(|draft| !draft.is_guess);
        // A table without a header goes on with the one before it.
        let is_continuation = |table: &Self| table.names.len() == joined.names.len() && table.names.concat().is_empty();
        if !has_known_names && !tables.iter().all(|table| places(table) == places(&joined) || is_continuation(table)) {
            return Err(Omission::DifferentTables);
        }
        let columns = [&mut joined.sender, &mut joined.content, &mut joined.direction, &mut joined.id];
        for draft in columns.into_iter().flatten().chain(&mut joined.time) {
            draft.column = if has_known_names { Column::Detect } else { position(draft.index) };
            draft.is_guess = !has_known_names;
        }
        Ok(joined)
    }
}

/// The layout of `source`. The regions that its numbers state are counted in `countries`.
pub(super) fn draft<'a>(
    source: Source<'a>,
    given: &LayoutSettings,
    countries: &mut BTreeMap<&'static str, u64>,
) -> Result<(Source<'a>, LayoutDraft), Omission> {
    let mut input = given.input(source)?;
    // A pattern is for the inputs that are nothing else.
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

fn draft_input(input: &mut Input<'_>, countries: &mut BTreeMap<&'static str, u64>) -> Result<LayoutDraft, Omission> {
    let is_contest = match recognise(input, &Choices::default()) {
        Ok(Recognised::Log(mut reader)) => {
            let head = reader.head(1)?;
            count_countries(
                head.lines().filter_map(|line| line.split(|&byte| byte == b':').next()).take(100),
                countries,
            );
            return Ok(LayoutDraft::of_log(input.layout.sender_kind == SenderKind::Id));
        }
        Ok(recognised) => matches!(recognised, Recognised::Contest(_)),
        // The profile tells what such a text is.
        Err(ReadError::Fault(fault)) if fault.code() == Code::OtherFormat => false,
        Err(failure) => return Err(failure.into()),
    };
    let Input { source, layout } = input;
    let opened = Opened::new(source, layout.kind.and_then(crate::app::recount::Kind::format))?;
    let sheet = layout.sheet.as_deref().filter(|_| matches!(opened, Opened::Package(..)));
    let selection = Selection { sheet, encoding: source.encoding, pattern: layout.pattern.as_ref() };
    let (mut drafts, mut why) = (Vec::new(), Omission::NoMessages);
    for_each_head(opened, selection, |head| {
        let mut header = find_header(head, layout);
        let draft = if is_contest { None } else { draft_table(&mut header, layout, countries) };
        match draft {
            Some(draft) => drafts.push(draft),
            None => why = omission(&header, is_contest),
        }
    })?;
    if drafts.is_empty() { Err(why) } else { LayoutDraft::joined(&drafts) }
}

/// Why a table in which no messages were found is left out.
fn omission(header: &Header, is_contest: bool) -> Omission {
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

fn count_countries<'a>(senders: impl Iterator<Item = &'a [u8]>, countries: &mut BTreeMap<&'static str, u64>) {
    let numbers = senders.filter_map(|sender| Parser::default().with_reading(Reading::Loose).number(sender));
    for region in numbers.filter(|number| !number.country_filled_in()).filter_map(|number| number.region()) {
        *countries.entry(region).or_default() += 1;
    }
}

/// The layout of one table, unless it has no senders or no texts.
fn draft_table(
    header: &mut Header,
    layout: &Layout,
    countries: &mut BTreeMap<&'static str, u64>,
) -> Option<LayoutDraft> {
    // A row without a number can pass for a header, unless one of its cells is like the data below it.
    if let Some(first) = header.first_row().filter(|_| !header.is_named) {
        let profile = header.profile(None);
        let is_data = |(index, cell): (usize, &[u8])| {
            let column = profile.column(index);
            let is_id = column.holds() == Holds::Ids && cell.iter().any(|&byte| byte == b'@' || byte.is_ascii_digit());
            is_id || has_three_digits(cell) || CellKind::of(cell).is_time() || column.cells().any(|other| other == cell)
        };
        let has_data = first.cells().enumerate().any(is_data);
        header.is_written &= !has_data;
    }
    let profile = header.profile(None);
    let mut guesser = Guesser { header, profile: &profile, names: header.names(), taken: Vec::new() };
    let known = KnownColumns::of(header, &profile, layout);
    let given = &layout.columns;

    let time = guesser.time(known.time, given.time == Column::Detect);
    let direction = guesser.pick(known.direction, &given.direction, |this| this.free(Holds::Directions).next());
    let sender = guesser.pick(known.sender, &given.sender, Guesser::sender)?;
    let senders = profile.column(sender.index);
    let has_ids = layout.sender_kind == SenderKind::Id
        || (senders.holds() == Holds::Ids
            && (sender.is_guess || senders.cells().flatten().any(u8::is_ascii_alphabetic)));
    // A column that always says `VOTE` gives way to one with a few values, such as the short code that was texted.
    let says_nothing = |&index: &usize| {
        given.content == Column::Detect
            && profile.rows.len() >= 10
            && profile.column(index).distinct() <= 1
            && guesser.content().is_some()
    };
    let content = guesser.pick(known.content.filter(|index| !says_nothing(index)), &given.content, Guesser::content)?;
    // Any table may have some codes and some words. Without a number or a time, only known names show messages.
    if has_ids && sender.is_guess && time.is_empty() && content.is_guess {
        return None;
    }
    let id = guesser.pick(known.id, &given.id, Guesser::message_id);
    if !has_ids {
        count_countries(senders.cells(), countries);
    }
    let kind = match header.dialect {
        Dialect::Pattern(_) => TableKind::PatternedLog,
        Dialect::Json(_) => TableKind::Json,
        Dialect::Xml(_) => TableKind::Xml,
        Dialect::Sheet => TableKind::Workbook,
        Dialect::Delimited(_) | Dialect::Parsed(_) => TableKind::Csv,
    };
    // The keys of a nested object may be people's ids, each in a row or two.
    let is_common = |&index: &usize| index < header.outer_width() || profile.column(index).len() >= COMMON_FROM;
    let unused = guesser.spare().filter(is_common).map(|index| guesser.unused(index, sender.index)).collect();
    Some(LayoutDraft {
        kind,
        has_ids,
        sender: Some(sender),
        content: Some(content),
        time,
        direction,
        id,
        unused,
        names: guesser.names,
    })
}

/// Gives roles to the columns of one table, each column at most one.
struct Guesser<'a> {
    header: &'a Header,
    profile: &'a Profile<'a>,
    names: Vec<String>,
    taken: Vec<usize>,
}

impl Guesser<'_> {
    /// The `known` column; or, if the user has said nothing of the role, the one that `guess` finds.
    fn pick(
        &mut self,
        known: Option<usize>,
        given: &Column,
        guess: impl Fn(&Self) -> Option<usize>,
    ) -> Option<ColumnDraft> {
        // The key of a nested object may have a known name, but holds no value of its own.
        match known.filter(|&index| *given != Column::Detect || !self.header.is_object(index)) {
            Some(index) => Some(self.take(index, false)),
            None => guess(self).filter(|_| *given == Column::Detect).map(|index| self.take(index, true)),
        }
    }

    fn take(&mut self, index: usize, is_guess: bool) -> ColumnDraft {
        self.taken.push(index);
        ColumnDraft { column: self.column(index), is_guess, index }
    }

    fn column(&self, index: usize) -> Column {
        let named = Column::or_none(&self.names[index]);
        let picks_it = matches!(named, Column::Named(_)) && named.among(&self.names) == [index];
        if picks_it && !self.names[index].is_empty() { named } else { position(index) }
    }

    /// The columns that have no role yet.
    fn spare(&self) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(|&index| !self.taken.contains(&index) && !self.header.is_object(index))
    }

    fn free(&self, wanted: Holds) -> impl Iterator<Item = usize> {
        self.spare().filter(move |&index| self.profile.column(index).holds() == wanted)
    }

    fn distinct(&self, index: usize) -> usize {
        self.profile.column(index).distinct()
    }

    fn is_named(&self, index: usize, words: &str) -> bool {
        let name = fold(&self.names[index]);
        words.split(' ').any(|word| name.contains(word))
    }

    fn time(&mut self, known: Option<(usize, Option<usize>)>, may_guess: bool) -> Vec<ColumnDraft> {
        let first = |likeness| self.free(Holds::Times(likeness)).next().filter(|_| may_guess);
        let known = known.filter(|&(index, _)| !may_guess || !self.header.is_object(index));
        let (time, clock) = known.unzip();
        let guessed = first(Likeness::DateAndTime).or(first(Likeness::Date)).or(first(Likeness::Perhaps));
        let Some(time) = time.or(guessed) else { return Vec::new() };
        let is_date = self.profile.column(time).holds() == Holds::Times(Likeness::Date);
        let guessed_clock = first(Likeness::Clock).filter(|_| is_date);
        let clock = clock.flatten().map(|index| (index, false)).or(guessed_clock.map(|index| (index, true)));
        [(time, known.is_none())].into_iter().chain(clock).map(|(index, is_guess)| self.take(index, is_guess)).collect()
    }

    /// The numbers that differ most; or else the ids that seem to be people's.
    fn sender(&self) -> Option<usize> {
        let numbers = best(self.free(Holds::PhoneNumbers), |index| self.distinct(index));
        let repeats = |index| self.distinct(index) < self.profile.column(index).len();
        numbers.or_else(|| best(self.free(Holds::Ids), |index| (self.is_named(index, VOTER_WORDS), repeats(index))))
    }

    /// A column with a few values. Words are likelier to be votes than figures, which may be durations or prices.
    fn content(&self) -> Option<usize> {
        let has_few_values = |&index: &usize| {
            let column = self.profile.column(index);
            let is_few =
                (2..=10.max(column.len() * 2 / 3)).contains(&column.distinct()) || self.profile.rows.len() < 10;
            is_few && !matches!(column.holds(), Holds::Nothing | Holds::Times(_) | Holds::Directions)
        };
        best(self.spare().filter(has_few_values), |index| {
            (self.is_named(index, CONTENT_WORDS), !self.profile.column(index).holds_figures(), self.distinct(index))
        })
    }

    /// An id of the voter would make every further vote a duplicate, so the name must speak for a message's.
    fn message_id(&self) -> Option<usize> {
        self.free(Holds::Ids).find(|&index| {
            let is_unique = 10 * self.distinct(index) >= 9 * self.profile.rows.len();
            is_unique && self.is_named(index, MESSAGE_ID_WORDS) && !self.is_named(index, VOTER_WORDS)
        })
    }

    fn unused(&self, index: usize, sender: usize) -> UnusedColumn {
        let mut senders = BTreeMap::<_, HashSet<_>>::new();
        if self.profile.column(index).holds() == Holds::FewTexts {
            for row in &self.profile.rows {
                senders.entry(row.cell(index)).or_default().insert(row.cell(sender));
            }
        }
        let common = senders.into_iter().filter(|(value, senders)| !value.is_empty() && senders.len() >= COMMON_FROM);
        let common_values: Vec<_> =
            common.take(MAX_VALUES_SHOWN).map(|(value, _)| String::from_utf8_lossy(value).into()).collect();
        let has_other_values = self.distinct(index) > common_values.len();
        UnusedColumn { column: self.column(index), common_values, has_other_values }
    }
}

/// The first of the columns that have the highest score.
fn best<T: Ord>(columns: impl Iterator<Item = usize>, score: impl Fn(usize) -> T) -> Option<usize> {
    columns.min_by_key(|&index| std::cmp::Reverse(score(index)))
}

fn position(index: usize) -> Column {
    Column::At(NonZeroUsize::MIN.saturating_add(index))
}
