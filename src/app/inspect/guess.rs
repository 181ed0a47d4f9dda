//! Guesses the role of each column of a table, from its name and its first rows.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::draft::{ColumnDraft, LayoutDraft, TableKind, UnusedColumn, position};
use crate::app::recount::layout::Layout;
use crate::app::recount::read::{KnownColumns, lacking_time_columns};
use crate::app::recount::sender::SenderKind;
use crate::app::recount::texts::MIN_PEOPLE;
use crate::app::table::{Column, ColumnKind, Dialect, Header, Profile, fold};
use crate::app::time::Likeness;

/// Words in the names of columns that hold a voter's id, a vote, and a message's id.
const VOTER_WORDS: &str = "user account member voter customer device mail sender from person";
const CONTENT_WORDS: &str =
    "vote choice text body payload content message answer reply code line dial candidate option";
const MESSAGE_ID_WORDS: &str = "id ref ticket";

const MAX_VALUES_SHOWN: usize = 5;

/// The layout of one table, unless it seems to hold no messages. What `layout` gives is not guessed.
pub(super) fn guess_layout(header: &Header, profile: &Profile<'_>, layout: &Layout) -> Option<LayoutDraft> {
    let (names, mut namesakes) = (header.names(), HashMap::new());
    for name in &names {
        *namesakes.entry(fold(name)).or_default() += 1;
    }
    let mut guesser = Guesser { header, profile, names, namesakes, taken: Vec::new() };
    let known = KnownColumns::of(header, profile, layout);
    let given = &layout.columns;

    let time = guesser.time(known.time, layout);
    let direction =
        guesser.pick(known.direction, &given.direction, |this| this.unassigned_of_kind(ColumnKind::Directions).next());
    // A column that always has one number is the poll's own, if another has many.
    let is_own_number = |&index: &usize| {
        let differs = |other: usize| profile.column(other).distinct() > 1;
        given.sender == Column::Detect && !differs(index) && profile.holding(ColumnKind::PhoneNumbers).any(differs)
    };
    let sender = match layout.sender_kind {
        SenderKind::None => None,
        _ => guesser.pick(known.sender.filter(|index| !is_own_number(index)), &given.sender, Guesser::sender),
    };
    let sender_kind = match (&sender, layout.sender_kind) {
        (None, _) => SenderKind::None,
        (Some(sender), SenderKind::Unstated) => {
            let senders = profile.column(sender.index);
            let has_letters = senders.cells().flatten().any(u8::is_ascii_alphabetic);
            let are_ids = senders.kind() == ColumnKind::Ids && (sender.is_guess || has_letters);
            if are_ids { SenderKind::Id } else { SenderKind::Unstated }
        }
        (Some(_), given) => given,
    };
    // A column that always says `VOTE` gives way to one with a few values, such as the short code that was texted.
    let says_nothing = |&index: &usize| {
        given.content == Column::Detect
            && profile.rows.len() >= 10
            && profile.column(index).distinct() <= 1
            && guesser.content().is_some()
    };
    let content = guesser.pick(known.content.filter(|index| !says_nothing(index)), &given.content, Guesser::content)?;
    // Any table may have some codes and some words. Without a number or a time, only known names show messages.
    let is_unproven = match &sender {
        Some(sender) => sender_kind == SenderKind::Id && sender.is_guess && time.is_empty() && content.is_guess,
        None => {
            layout.sender_kind != SenderKind::None && (time.is_empty() || layout.sender_kind != SenderKind::Unstated)
        }
    };
    if is_unproven {
        return None;
    }
    // A known column of ids is left for the count to find, which then asks if the ids are not what they seem.
    let id =
        guesser.pick(known.id, &given.id, Guesser::message_id).filter(|id| id.is_guess || given.id != Column::Detect);
    let sender_index = sender.as_ref().map(|sender| sender.index);
    let kind = match header.dialect {
        Dialect::Pattern(_) => TableKind::PatternedLog,
        Dialect::Json(_) => TableKind::Json,
        Dialect::Xml(_) => TableKind::Xml,
        Dialect::Sheet => TableKind::Workbook,
        Dialect::Delimited(_) | Dialect::Parsed(_) => TableKind::Csv,
    };
    // The keys of a nested object may be people's ids, each in a row or two.
    let is_common = |&index: &usize| index < header.outer_width() || profile.column(index).len() >= MIN_PEOPLE;
    let unused = guesser.unassigned().filter(is_common).map(|index| guesser.unused(index, sender_index)).collect();
    Some(LayoutDraft {
        kind,
        sender_kind,
        sender,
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
    /// How many columns have each folded name.
    namesakes: HashMap<String, usize>,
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
        if *given != Column::Detect {
            return Some(self.take(known?, false));
        }
        // The key of a nested object may have a known name, but holds no value of its own.
        match known {
            Some(index) if !self.header.is_object(index) => Some(self.take(index, false)),
            _ => Some(self.take(guess(self)?, true)),
        }
    }

    fn take(&mut self, index: usize, is_guess: bool) -> ColumnDraft {
        self.taken.push(index);
        ColumnDraft { column: self.column(index), is_guess, index }
    }

    /// The column by its name, or by its position if the name would not pick it alone.
    fn column(&self, index: usize) -> Column {
        let named = Column::or_none(&self.names[index]);
        let picks_it = matches!(named, Column::Named(_)) && self.namesakes.get(&fold(&self.names[index])) == Some(&1);
        if picks_it && !self.names[index].is_empty() { named } else { position(index) }
    }

    fn unassigned(&self) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(|&index| !self.taken.contains(&index) && !self.header.is_object(index))
    }

    fn unassigned_of_kind(&self, wanted: ColumnKind) -> impl Iterator<Item = usize> {
        self.unassigned().filter(move |&index| self.profile.column(index).kind() == wanted)
    }

    fn distinct(&self, index: usize) -> usize {
        self.profile.column(index).distinct()
    }

    fn name_contains(&self, index: usize, words: &str) -> bool {
        let name = fold(&self.names[index]);
        words.split(' ').any(|word| name.contains(word))
    }

    /// The `known` columns of the time, or else a guess; and after them those that hold what they lack.
    fn time(&mut self, mut known: Vec<usize>, layout: &Layout) -> Vec<ColumnDraft> {
        let may_guess = layout.columns.time == Column::Detect;
        known.retain(|&index| !may_guess || !self.header.is_object(index));
        let mut all = known.clone();
        if may_guess {
            let first = |likeness| self.unassigned_of_kind(ColumnKind::Times(likeness)).next();
            let guessed = [Likeness::DateAndTime, Likeness::Date, Likeness::Perhaps].into_iter().find_map(first);
            all.extend(guessed.filter(|_| known.is_empty()));
        }
        if may_guess && !all.is_empty() {
            all.extend(lacking_time_columns(self.profile, &all, &self.unassigned().collect::<Vec<_>>(), layout));
        }
        all.into_iter().map(|index| self.take(index, !known.contains(&index))).collect()
    }

    /// The numbers that differ most; or else the ids that seem to be people's.
    fn sender(&self) -> Option<usize> {
        let numbers = best(self.unassigned_of_kind(ColumnKind::PhoneNumbers), |index| self.distinct(index));
        let repeats = |index| self.distinct(index) < self.profile.column(index).len();
        numbers.or_else(|| {
            best(self.unassigned_of_kind(ColumnKind::Ids), |index| {
                (self.name_contains(index, VOTER_WORDS), repeats(index))
            })
        })
    }

    /// A column with a few values. Words are likelier to be votes than figures, which may be durations or prices.
    fn content(&self) -> Option<usize> {
        let has_few_values = |&index: &usize| {
            let column = self.profile.column(index);
            let is_few =
                (2..=10.max(column.len() * 2 / 3)).contains(&column.distinct()) || self.profile.rows.len() < 10;
            is_few && !matches!(column.kind(), ColumnKind::Nothing | ColumnKind::Times(_) | ColumnKind::Directions)
        };
        best(self.unassigned().filter(has_few_values), |index| {
            (
                self.name_contains(index, CONTENT_WORDS),
                !self.profile.column(index).holds_figures(),
                self.distinct(index),
            )
        })
    }

    /// An id of the voter would make every further vote a duplicate, so the name must suggest a message's id.
    fn message_id(&self) -> Option<usize> {
        self.unassigned_of_kind(ColumnKind::Ids).find(|&index| {
            let is_unique = 10 * self.distinct(index) >= 9 * self.profile.rows.len();
            is_unique && self.name_contains(index, MESSAGE_ID_WORDS) && !self.name_contains(index, VOTER_WORDS)
        })
    }

    fn unused(&self, index: usize, sender: Option<usize>) -> UnusedColumn {
        let mut senders = BTreeMap::<_, HashSet<_>>::new();
        if self.profile.column(index).kind() == ColumnKind::FewTexts {
            for row in &self.profile.rows {
                senders.entry(row.cell(index)).or_default().insert(sender.map_or(row.text, |sender| row.cell(sender)));
            }
        }
        let common = senders.into_iter().filter(|(value, senders)| !value.is_empty() && senders.len() >= MIN_PEOPLE);
        let common_values: Vec<_> =
            common.take(MAX_VALUES_SHOWN).map(|(value, _)| String::from_utf8_lossy(value).into()).collect();
        let has_other_values = self.distinct(index) > common_values.len();
        UnusedColumn { column: self.column(index), common_values, has_other_values }
    }
}

/// The first of the columns that have the highest score.
fn best<T: Ord>(columns: impl Iterator<Item = usize>, score: impl Fn(usize) -> T) -> Option<usize> {
    columns.min_by_key(|&index| Reverse(score(index)))
}
