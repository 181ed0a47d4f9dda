//! Guards against reading a table wrongly in silence. The profile of its sample settles most of them; what the sample
//! leaves open is watched in every row.

use std::cmp::Reverse;

use super::columns::MessageColumns;
use super::known::{self, Names, Role, words};
use crate::app::findings::Findings;
use crate::app::occurrences::Occurrences;
use crate::app::recount::layout::Layout;
use crate::app::recount::places::setting;
use crate::app::recount::read::senders::date_as_sender;
use crate::app::recount::sender::{SenderKind, looks_like_id};
use crate::app::recount::vote::Choices;
use crate::app::table::{self, CellKind, Column, ColumnKind, ColumnProfile, Header, Profile, Row, is_phone_number};
use crate::app::time::{Likeness, Resolver, Zone, zone_by_name};
use crate::diagnostic::{Code, Diagnostic, Spot, quote};
use crate::phone::CompleteForm;

/// The names of columns that say yes or no to a direction, and whether yes means received.
const SWITCHES: [(&str, bool); 9] = [
    ("incoming", true),
    ("isincoming", true),
    ("inbound", true),
    ("isinbound", true),
    ("outgoing", false),
    ("isoutgoing", false),
    ("outbound", false),
    ("isfromme", false),
    ("fromme", false),
];

/// Words that are each other's opposites: no and yes, and the short names of received and sent.
const NO_AND_YES: [[&str; 2]; 5] = [["0", "1"], ["false", "true"], ["no", "yes"], ["n", "y"], ["f", "t"]];
const SHORT_DIRECTIONS: [[&str; 2]; 3] = [["mo", "mt"], ["rx", "tx"], ["i", "o"]];

/// What is still to be checked in one table.
pub(super) struct Guards<'a> {
    header: &'a Header,
    columns: &'a MessageColumns,
    layout: &'a Layout,
    names: Vec<String>,
    /// The roles that no column has, and that the user has not waived.
    sought: Vec<Role>,
    /// The columns that have been blank, and may yet hold a time.
    blank: Vec<usize>,
    /// The question to ask if the order of the messages matters, because a part of their times is not read.
    pub unread_times: Option<Diagnostic>,
    suspects: Vec<Suspect>,
    /// Another column that holds phone numbers, and whether they differ, as senders do.
    numbers: Option<(usize, bool)>,
    senders_are_whole: bool,
    senders_look_like_ids: bool,
}

/// A column without a role that may hold directions.
struct Suspect {
    column: usize,
    kind: SuspectKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SuspectKind {
    /// Its name is one for directions, so that a single one is too many.
    Named,
    /// It says yes or no, and this answer means received.
    Switch(bool),
    /// It may be Android's `type`.
    Type,
    Other,
}

impl Suspect {
    fn is_received(&self, cell: &[u8]) -> Option<bool> {
        let is = |word: &&str| cell.eq_ignore_ascii_case(word.as_bytes());
        table::is_received(cell).or_else(|| match self.kind {
            SuspectKind::Switch(yes) => {
                NO_AND_YES.iter().find_map(|words| words.iter().position(is)).map(|at| (at == 1) == yes)
            }
            SuspectKind::Type => known::is_received_type(cell),
            SuspectKind::Named | SuspectKind::Other => None,
        })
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
    /// As [`Guards::unread_times`], for a column that the sample did not show.
    pub unread_times: Option<Diagnostic>,
    /// The first valid sender, and whether there is another.
    sender: Option<(CompleteForm, Spot)>,
    several_senders: bool,
    /// What each suspect has held.
    directions: Vec<SeenDirections>,
}

/// The first word for received, the first for sent with its place, and the first other word.
#[derive(Clone, Debug, Default)]
struct SeenDirections {
    received: Option<String>,
    sent: Option<(String, Spot)>,
    other: Option<String>,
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
        self.unread_times = self.unread_times.take().or(later.unread_times);
        self.several_senders |= later.several_senders;
        if let Some((sender, spot)) = later.sender {
            self.add_sender(sender, || spot);
        }
        self.directions.resize(self.directions.len().max(later.directions.len()), SeenDirections::default());
        for (seen, later) in self.directions.iter_mut().zip(later.directions) {
            seen.received = seen.received.take().or(later.received);
            seen.sent = seen.sent.take().or(later.sent);
            seen.other = seen.other.take().or(later.other);
        }
    }
}

impl<'a> Guards<'a> {
    /// Judges a table by its sample.
    pub fn new(
        header: &'a Header,
        profile: &Profile<'_>,
        columns: &'a MessageColumns,
        layout: &'a Layout,
        choices: &Choices,
    ) -> Result<Self, Diagnostic> {
        let senders = profile.column(columns.sender);
        if layout.sender_kind != SenderKind::None {
            reject_dates_as_senders(senders)?;
            reject_message_above(header, columns, choices)?;
        }
        let numbers = profile
            .holding(ColumnKind::PhoneNumbers)
            .filter(|index| ![columns.sender, columns.content].contains(index));
        let numbers = numbers.filter(|&index| 2 * profile.column(index).len() > profile.rows.len());
        let mut guards = Self {
            header,
            columns,
            layout,
            names: header.names(),
            sought: Vec::new(),
            blank: Vec::new(),
            unread_times: None,
            suspects: Vec::new(),
            numbers: numbers
                .map(|index| (index, profile.column(index).distinct() > 1))
                .max_by_key(|&(index, differ)| (differ, Reverse(index))),
            senders_are_whole: senders.cells().any(is_phone_number),
            senders_look_like_ids: senders.cells().any(looks_like_id),
        };
        let spare =
            (0..profile.width().max(header.cells.len())).filter(|index| columns.used().all(|used| used != *index));
        // A nested object is judged by its own columns.
        let spare: Vec<_> = spare.filter(|&index| !header.is_object(index)).collect();
        if layout.columns.time == Column::Detect {
            guards.seek_times(profile, &spare);
        }
        if columns.direction.is_none() && layout.columns.direction == Column::Detect {
            guards.seek_directions(profile, &spare);
        }
        if columns.id.is_none() && layout.columns.id == Column::Detect {
            guards.sought.push(Role::Id);
        }
        Ok(guards)
    }

    /// A column as an option picks it: by its name if that is plain and its own, or else by its position.
    fn argument(&self, index: usize) -> String {
        let name = self.names.get(index).filter(|name| name.chars().all(|c| c.is_alphabetic() || c == '_'));
        match name.filter(|name| !name.is_empty() && Column::or_none(name).find_in(&self.names) == [index]) {
            Some(name) => name.clone(),
            None => (index + 1).to_string(),
        }
    }

    /// Ignoring a column of times, or a part of the times that stands beside them, could reverse the vote.
    fn seek_times(&mut self, profile: &Profile<'_>, spare: &[usize]) {
        if !self.columns.time.is_empty() {
            let lacking = lacking_time_columns(profile, &self.columns.time, spare, self.layout);
            let first = lacking.first().and_then(|&index| profile.column(index).first(|_| true));
            self.unread_times = first.map(|spot| self.time_question(&lacking, spot));
            return;
        }
        self.sought.push(Role::Time);
        for &index in spare {
            let column = profile.column(index);
            let is_timelike = |kind| matches!(kind, CellKind::Time(_));
            // One number throughout is the poll's own line, whatever it looks like.
            let is_one_number =
                column.len() > 1 && column.distinct() == 1 && column.cells().flatten().all(u8::is_ascii_digit);
            let is_mostly_timelike = 2 * column.count(is_timelike) >= column.len() && !is_one_number;
            if let Some(spot) = column.first(|kind| kind.is_time() || (is_mostly_timelike && is_timelike(kind))) {
                let all = [vec![index], lacking_time_columns(profile, &[index], spare, self.layout)].concat();
                self.unread_times = Some(self.time_question(&all, spot));
                return;
            }
            self.blank.extend((column.len() == 0).then_some(index));
        }
    }

    /// Asks whether the `unread` columns belong to the time.
    fn time_question(&self, unread: &[usize], spot: Spot) -> Diagnostic {
        let flags = |columns: &[usize]| {
            columns.iter().map(|&index| format!("--time-column {}", self.argument(index))).collect::<Vec<_>>().join(" ")
        };
        let without =
            if self.columns.time.is_empty() { "--time-column none".into() } else { flags(&self.columns.time) };
        let all = [&self.columns.time, unread].concat();
        let list: Vec<_> = all.iter().map(|&index| self.argument(index)).collect();
        let with = format!("{} (`time-column = {list:?}` in a rules file)", flags(&all));
        let question =
            Code::UnnamedTimes.at(spot).with_help(format!("pass {with} to read it, or {without} to ignore it"));
        match self.layout.time_zone {
            Some(_) => question.with_note("a time without a zone is read in --time-zone, unless its header says UTC"),
            None => question,
        }
    }

    /// Asks whether a column that is not read, and is named like `Response ID`, holds the messages' ids.
    pub fn id_question(&self, profile: &Profile<'_>) -> Option<Diagnostic> {
        let holds_ids = |&index: &usize| {
            let (name, column) = (&self.names[index], profile.column(index));
            let is_named = name.ends_with("Id") || words(name).last().is_some_and(|end| end.eq_ignore_ascii_case("id"));
            is_named && column.distinct() == profile.rows.len() && self.columns.used().all(|used| used != index)
        };
        let index = (0..self.names.len()).find(holds_ids).filter(|_| self.sought.contains(&Role::Id))?;
        let example = setting("id-column", self.argument(index));
        let question = Code::DoubtfulIds
            .at(profile.column(index).first(|_| true)?)
            .with_message("several tables have ids that are not read, so a row that is in two would count twice")
            .with_label("an id?");
        Some(question.with_help(format!("if rows with one id are one message, pass {example}; or --id-column none")))
    }

    /// The error for a second table beside this one, which has the names of the sender and the content again.
    pub fn second_table(&self, profile: &Profile<'_>) -> Option<Diagnostic> {
        let again = |column: usize| {
            let name = self.names.get(column).filter(|name| !name.is_empty())?;
            Column::Named(name.clone()).find_in(&self.names).into_iter().find(|&other| other != column)
        };
        again(self.columns.content).filter(|_| self.layout.sender_kind != SenderKind::None)?;
        let why = Code::UnreadColumn
            .at(profile.column(again(self.columns.sender)?).first(|_| true)?)
            .with_message("a second table stands beside the one that is read");
        Some(why.with_help("if these are more messages, move them below the others"))
    }

    /// Asks whether times that cannot order the messages, the first of which is at `spot`, are to be used.
    pub fn coarse_times(&self, spot: Spot) -> Diagnostic {
        let example =
            setting("time-column", self.columns.time.first().map(|&index| self.argument(index)).unwrap_or_default());
        Code::CoarseTimes
            .at(spot)
            .with_message("a sender has sent different votes at one time, and these times do not show which came first")
            .with_help(format!(
                "if rows with one time are in the order of arrival, pass {example}; or --time-column none"
            ))
    }

    /// Ignoring a column of directions would count the show's own replies.
    fn seek_directions(&mut self, profile: &Profile<'_>, spare: &[usize]) {
        self.sought.push(Role::Direction);
        let named = Names::new(&self.names).of_rank(Role::Direction, 1);
        for &index in spare.iter().filter(|&&index| !self.columns.is_filtered_by(index)) {
            let name = self.names.get(index).map(|name| table::fold(name)).unwrap_or_default();
            let kind = match SWITCHES.iter().find(|(switch, _)| *switch == name) {
                Some(&(_, yes)) => SuspectKind::Switch(yes),
                None if name == "type" => SuspectKind::Type,
                None if named.contains(&index) => SuspectKind::Named,
                None => SuspectKind::Other,
            };
            let (suspect, column) = (Suspect { column: index, kind }, profile.column(index));
            let directions = column.cells().filter(|cell| suspect.is_received(cell).is_some()).count();
            if named.contains(&index) || 4 * directions >= column.len() {
                self.suspects.push(suspect);
            }
        }
    }

    /// Whether there is anything to look for in `row`.
    #[inline]
    pub fn are_watching(&self, row: &Row<'_>) -> bool {
        !self.blank.is_empty() || !self.suspects.is_empty() || row.unlisted().next().is_some()
    }

    /// Looks at one more row.
    pub fn watch(&self, row: &Row<'_>, seen: &mut GuardState) -> Result<(), Diagnostic> {
        for &index in self.blank.iter().take_while(|&&index| index < row.len()) {
            if !row.is_blank(index) && seen.unread_times.is_none() && CellKind::of(row.cell(index)).is_time() {
                seen.unread_times = Some(self.time_question(&[index], row.spot(index)));
            }
        }
        seen.directions.resize(self.suspects.len(), SeenDirections::default());
        for (suspect, seen) in self.suspects.iter().take_while(|one| one.column < row.len()).zip(&mut seen.directions) {
            let cell = row.cell(suspect.column);
            let word = || String::from_utf8_lossy(cell).to_lowercase();
            match suspect.is_received(cell) {
                Some(true) => _ = seen.received.get_or_insert_with(word),
                Some(false) => _ = seen.sent.get_or_insert_with(|| (word(), row.spot(suspect.column))),
                None if !cell.is_empty() => _ = seen.other.get_or_insert_with(word),
                None => {}
            }
        }
        reject_late_keys(row, &self.sought)
    }

    /// Asks what only the whole table shows. If no sender was a number, this gives the question for that, which
    /// applies unless another table of the poll has one: one minute's file may hold nothing but an operator's notice.
    pub fn conclude(&self, seen: &mut GuardState, findings: &mut Findings) -> Result<Option<Diagnostic>, Diagnostic> {
        if seen.messages == 0 && self.layout.pattern.is_none() {
            findings.warn_once(Code::NoMessages.at(self.header.spot.clone()));
        }
        let directions = self
            .suspects
            .iter()
            .zip(&seen.directions)
            .find_map(|(suspect, seen)| self.direction_question(suspect, seen));
        directions.or_else(|| self.sent_member(seen)).into_iter().for_each(|question| findings.ask(question));

        let others_differ = self.numbers.is_some_and(|(_, differ)| differ);
        let other_column = match self.numbers {
            Some((index, _)) => format!(
                "if the senders are in column {}, pass {}",
                index + 1,
                setting("phone-column", self.argument(index))
            ),
            None if self.senders_look_like_ids => {
                format!("if they are accounts or addresses, pass {}", setting("sender-kind", "id"))
            }
            None => "pass --phone-column with a column of phone numbers, --sender-kind id to count the names, or \
                     --sender-kind none if each row is a voter"
                .into(),
        };
        let are_like_voters = seen.several_senders && self.senders_are_whole;
        if let Some((_, first)) = seen.sender.take().filter(|_| others_differ && !are_like_voters && seen.selected > 2)
            && self.layout.columns.sender == Column::Detect
        {
            let question = Code::DoubtfulSenders
                .at(first)
                .with_message("these senders may be the poll's own number, or a count of rows");
            findings.ask(question.with_help(format!("{other_column}; if they are here, name this column")));
        }
        let first_name = seen.names.first.take().filter(|_| seen.names.count == seen.selected);
        let Some(first) = first_name.filter(|_| self.layout.sender_kind == SenderKind::Unstated || others_differ)
        else {
            return Ok(None);
        };
        let fault =
            Code::NamesOnly.at(first).with_message("no sender in this table is a phone number").with_help(other_column);
        if others_differ { Err(fault) } else { Ok(Some(fault)) }
    }

    /// The question for a column without a role that marks some messages as sent.
    fn direction_question(&self, suspect: &Suspect, seen: &SeenDirections) -> Option<Diagnostic> {
        let ((sent, spot), column) = (seen.sent.as_ref()?, self.argument(suspect.column));
        let filter = |received: &str| setting("where", format!("{column}={received}"));
        // `IN` and `TX` are states too, so short words and numbers count only as a pair with nothing else beside them.
        let is_word = sent.len() > 2;
        let is_pair = |received| sent.starts_with(char::is_numeric) || SHORT_DIRECTIONS.contains(&[received, sent]);
        let way = match (suspect.kind, seen.received.as_deref(), seen.other.as_deref()) {
            (SuspectKind::Switch(yes), ..) => {
                let words = NO_AND_YES.iter().find(|words| words.contains(&&**sent));
                filter(words.map_or("received", |words| words[usize::from(yes)]))
            }
            (SuspectKind::Named, ..) => setting("direction-column", &column),
            (_, Some(received), None) if is_word || is_pair(received) => setting("direction-column", &column),
            (_, Some(kept), Some(_)) | (SuspectKind::Type, None, Some(kept)) if is_word => filter(kept),
            _ => return None,
        };
        let question = Code::UnknownDirection
            .at(spot.clone())
            .with_message("a column that is not read marks this message as sent, not received")
            .with_label("sent");
        Some(
            question
                .with_help(format!("pass {way} to leave such messages out, or --direction-column none to count them")),
        )
    }

    /// The question for a member of an archive that is called `sent`.
    fn sent_member(&self, seen: &GuardState) -> Option<Diagnostic> {
        let (name, _) = self.header.table.rsplit_once('#')?.1.rsplit('/').next()?.split_once('.')?;
        let is_sent = self.sought.contains(&Role::Direction) && seen.selected > 0 && is_called_sent(name);
        let question = Code::UnknownDirection
            .at(self.header.spot.clone())
            .with_message("by its name, this member of the archive has the messages that were sent")
            .with_label("no column of directions")
            .with_help(
                "unpack the archive and name the other files, or pass --direction-column none to count these too",
            );
        is_sent.then_some(question)
    }
}

/// Whether a name such as `Sent SMS` says that messages were sent. A short word, such as `TX`, must be all of it.
pub(super) fn is_called_sent(name: &str) -> bool {
    words(name)
        .filter(|word| word.len() > 2)
        .chain([name])
        .any(|word| table::is_received(word.as_bytes()) == Some(false))
}

/// Those of the `spare` columns that hold what the columns of the `time` lack: the clock, AM or PM, and the zone.
pub(crate) fn lacking_time_columns(
    profile: &Profile<'_>,
    time: &[usize],
    spare: &[usize],
    layout: &Layout,
) -> Vec<usize> {
    let find = |fits: &dyn Fn(&ColumnProfile<'_>) -> bool| {
        spare
            .iter()
            .copied()
            .find(|index| !time.contains(index) && profile.column(*index).len() > 0 && fits(profile.column(*index)))
    };
    let is_half = |cell: &[u8]| cell.eq_ignore_ascii_case(b"am") || cell.eq_ignore_ascii_case(b"pm");
    let is_offset =
        |cell: &str| cell.contains([':', 'C', 'T']) && cell.contains(['+', '-']) && cell.parse::<Zone>().is_ok();
    let is_zone = |cell: &[u8]| zone_by_name(cell).is_some() || is_offset(&String::from_utf8_lossy(cell));
    let resolver = Resolver::new(layout.time_format.as_ref(), layout.time_zone.as_ref());
    let lacks_zone =
        |row: &Row<'_>| resolver.read(&time.iter().map(|&index| row.cell(index)).collect::<Vec<_>>()).assumes_utc;
    let has_only_dates = matches!(time, [date] if profile.column(*date).kind() == ColumnKind::Times(Likeness::Date));

    let clock = find(&|column| has_only_dates && column.kind() == ColumnKind::Times(Likeness::Clock));
    if has_only_dates && clock.is_none() {
        return Vec::new();
    }
    let half = find(&|column| column.cells().all(is_half));
    let zone = find(&|column| column.cells().all(is_zone) && profile.rows.iter().any(lacks_zone));
    [clock, half, zone].into_iter().flatten().collect()
}

/// A key that the first objects lack is no column, so it must not have one of the `sought` roles.
#[inline]
pub(super) fn reject_late_keys(row: &Row<'_>, sought: &[Role]) -> Result<(), Diagnostic> {
    for key in row.unlisted() {
        let (name, value) = (String::from_utf8_lossy(row.cell(key)), row.cell(key + 1));
        let has_known_name = |role| !Names::new(&[name.to_string()]).known(role).is_empty();
        let has_role = |&&role: &&Role| match role {
            Role::Time => CellKind::of(value).is_time(),
            Role::Direction => table::is_received(value).is_some() && has_known_name(role),
            _ => has_known_name(role),
        };
        let Some(&role) = sought.iter().find(has_role) else { continue };
        let waive = format!("give every object that key, or pass {} none to ignore it", role.flag());
        let (code, help) = match role {
            Role::Time => (Code::UnnamedTimes, &*waive),
            Role::Direction => (Code::UnknownDirection, &*waive),
            Role::Id => (Code::DoubtfulIds, &*waive),
            Role::Sender | Role::Content => {
                (Code::RepeatedHeader, "give each export as a file of its own, and do not join them")
            }
        };
        let message =
            format!("the key {} holds the {}, but the first objects do not have it", quote(&*name), role.noun());
        return Err(code.at(row.spot(key)).with_message(message).with_help(help));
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
    let options = roles.into_iter().filter_map(|(role, index)| Some(format!("{} {}", role.flag(), index? + 1)));
    Err(Code::MissingColumn
        .at(header.spot.clone())
        .with_message(format!("`{}` holds messages, but has no header", header.table))
        .with_label("a message")
        .with_help(format!("pass {} to count them, or give it a header", options.collect::<Vec<_>>().join(" "))))
}

/// The loose reading would take a date for a number. Digits alone are as likely to be one.
fn reject_dates_as_senders(senders: &ColumnProfile<'_>) -> Result<(), Diagnostic> {
    let is_like_number =
        |cell: &[u8]| !cell.contains(&b' ') && (cell.iter().all(u8::is_ascii_digit) || is_phone_number(cell));
    let are_dates = matches!(senders.kind(), ColumnKind::Times(Likeness::Date | Likeness::DateAndTime));
    match senders.first(|_| true) {
        Some(first) if are_dates && !senders.cells().any(is_like_number) => {
            Err(date_as_sender(first).with_help("pass --phone-column with the column of senders"))
        }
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
