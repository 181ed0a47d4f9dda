//! One poll as it is being read: it takes each part's chunks in input order, and passes them to its store.

use std::collections::{BTreeMap, HashSet};
use std::mem;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::chunk::{Chunk, ChunkMaker, Notes};
use super::missing::WiderChoices;
use super::timeline::{AmbiguousDates, DateOrder, Timeline};
use crate::app::error::{Error, ReadError};
use crate::app::findings::Findings;
use crate::app::parallel::Threads;
use crate::app::recount::doubt::{Doubt, DoubtKind};
use crate::app::recount::layout::Layout;
use crate::app::recount::losses::Losses;
use crate::app::recount::rules::{Dimension, Rules, Spans, instants};
use crate::app::recount::sender::SenderKind;
use crate::app::recount::store::{MessageStore, Part, Retention, Summary, Tally};
use crate::app::table::{Column, Omissions};
use crate::app::time;
use crate::diagnostic::{Code, Diagnostic, Spot, join_list, pluralize, quote};
use crate::poll::outcome::Outcome;

/// So many messages from one id, and none from another, are no vote among several people.
const MIN_ONE_SENDER: u64 = 5;

/// Which defaults apply to a poll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PollKind {
    ContestFile,
    /// Logs, of which no option sets a rule. They keep the contest's defaults.
    ContestLog,
    /// Any other input. A setting that decides votes must be given for it.
    Real,
}

/// What all readers of one count share.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub rules: &'a Rules,
    pub threads: &'a Threads,
    pub retention: Retention,
    pub kind: PollKind,
    /// Only real input has these.
    pub wider_choices: Option<&'a WiderChoices>,
}

/// An input that is being read, and its place among the inputs.
#[derive(Clone, Copy)]
pub(super) struct CurrentInput<'a> {
    pub index: usize,
    pub name: &'a Arc<str>,
    pub layout: &'a Layout,
    pub encoding: Option<&'static Encoding>,
}

/// A poll that was read whole and without a fault. A setting may still be missing.
pub(crate) struct ReadPoll {
    pub messages: Messages,
    pub losses: Losses,
    pub kind: PollKind,
}

pub(crate) enum Messages {
    /// They were not needed for anything but their outcome.
    Counted(Outcome),
    Stored(Box<MessageStore>, Vec<AmbiguousDates>),
    Summarised(Box<Summary>),
}

/// Takes each poll as soon as it has been read.
pub(crate) type Report<'r> = dyn FnMut(ReadPoll, &mut Findings) -> Result<(), ReadError> + 'r;

enum Store {
    Tally(Tally),
    Messages(Box<MessageStore>),
    Summary(Box<Summary>),
}

pub(super) struct PollReader<'a> {
    pub context: Context<'a>,
    store: Store,
    /// The part at hand, and its times so far.
    pub part: Part,
    timeline: Timeline,
    /// The name of a part without times, and of one with times. A poll cannot have both.
    untimed_and_timed: [Option<Arc<str>>; 2],
    ambiguous_dates: Vec<AmbiguousDates>,
    losses: Losses,
    notes: Notes,
    shadowed_column: Option<Diagnostic>,
    pub omissions: Omissions,
    /// For each list of `--where` settings: how many messages were received under it, and how many passed.
    pub filtered: BTreeMap<Vec<String>, [u64; 2]>,
    /// The error for a table whose senders are all names, in case no other input has a usable sender.
    pub names_only: Option<Diagnostic>,
    /// Whether a table has had a column that may hold ids, and was not read.
    pub has_unread_ids: bool,
}

impl<'a> PollReader<'a> {
    pub fn new(context: Context<'a>) -> Self {
        let Context { rules, retention, kind, .. } = context;
        let store = if retention.summary {
            Store::Summary(Box::default())
        } else if retention.messages {
            let columns = named_columns(rules).map(|(_, name)| name.into()).collect();
            Store::Messages(Box::new(MessageStore::new(retention, columns, kind == PollKind::ContestFile)))
        } else {
            Store::Tally(Tally::new())
        };
        Self {
            context,
            store,
            part: Part::default(),
            timeline: Timeline::default(),
            untimed_and_timed: [None, None],
            ambiguous_dates: Vec::new(),
            losses: Losses::default(),
            notes: Notes::default(),
            shadowed_column: None,
            omissions: Omissions::default(),
            filtered: BTreeMap::new(),
            names_only: None,
            has_unread_ids: false,
        }
    }

    /// Begins the log or table `name`, provided that it goes with the other parts and with the rules.
    pub fn begin_part(
        &mut self,
        input: CurrentInput<'_>,
        name: &Arc<str>,
        is_timed: bool,
    ) -> Result<ChunkMaker<'a>, Error> {
        let Context { rules, retention, wider_choices, .. } = self.context;
        self.untimed_and_timed[usize::from(is_timed)] = Some(Arc::clone(name));
        if let [Some(untimed), Some(timed)] = &self.untimed_and_timed {
            return Err(Error::Usage(format!(
                "{timed} has times, but none were found in {untimed}; name its --time-column, by position or in a \
                 [[source]] of a rules file, or pass --time-column none to count all files in the order given"
            )));
        }
        if !is_timed {
            check_without_times(rules, input.layout, name)?;
        }
        self.part = Part {
            name: Arc::clone(name),
            input: input.index,
            input_name: Arc::clone(input.name),
            origin: input.layout.origin.clone(),
            sender_kind: input.layout.sender_kind,
            time_zone: input.layout.time_zone.clone().map(Into::into),
            has_named_ids: input.layout.columns.id != Column::Detect,
            ..Part::default()
        };
        self.timeline = Timeline::default();
        Ok(ChunkMaker {
            rules,
            open_times: Spans::new(rules.spans()),
            source_span: instants(&self.part.span()),
            retention,
            wider_choices,
            sender_kind: input.layout.sender_kind,
            is_encoding_known: input.encoding.is_some(),
        })
    }

    /// Says that the part at hand is a table with these columns. It gives the positions of the columns that
    /// the dimensions name, whose cells must go to [`Batch::push_cells`](crate::app::recount::store::Batch::push_cells).
    pub fn set_header(&mut self, names: &[String], spot: &Spot) -> Result<Vec<usize>, Error> {
        let rules = self.context.rules;
        self.part.header = names.into();
        for (key, dimension) in rules.dimensions().filter(|(_, dimension)| !matches!(dimension, Dimension::Column(_))) {
            let word = dimension.to_string();
            if !Column::Named(word.clone()).find_in(names).is_empty() {
                let warning = Code::ShadowedColumn
                    .at(spot.clone())
                    .with_message(format!("--{key} {word} does not mean this table's column of that name"))
                    .with_help(format!("for the column, pass --{key} column:{word}"));
                self.shadowed_column.get_or_insert(warning);
            }
        }
        let position = |(key, name): (&str, &str)| {
            let Ok(column) = name.parse::<Column>();
            match column.find_in(names)[..] {
                [position] => Ok(position),
                ref fitting => {
                    let found = if fitting.is_empty() { "no such column" } else { "several such columns" };
                    let columns = join_list(names.iter().map(quote), "and", 40);
                    let why = format!("{}: {} has {found}; its columns are {columns}", flag(key, name), self.part.name);
                    Err(rules.places.blame(key, why))
                }
            }
        };
        named_columns(rules).map(position).collect()
    }

    /// Adds the chunk that comes next in the part.
    pub fn add(&mut self, chunk: Chunk<'_>, findings: &mut Findings) -> Result<(), Error> {
        if let Some(original) = self.part.origin.copy_of.as_ref().filter(|_| chunk.losses.received > 0)
            && self.context.kind != PollKind::ContestFile
        {
            let copy = &self.part.input_name;
            let why = if **copy == **original {
                "is named again".into()
            } else {
                format!("has the same bytes as {original}")
            };
            return Err(Error::Usage(format!("{copy} {why}, and would count twice")));
        }
        findings.merge(chunk.findings);
        self.notes.merge(chunk.notes);
        self.timeline.merge(&chunk.timeline);
        self.losses.merge(chunk.losses);
        match &mut self.store {
            Store::Tally(tally) => tally.add(&chunk.batch),
            Store::Messages(store) => store.add(&chunk.batch)?,
            Store::Summary(summary) => summary.add(&chunk.batch),
        }
        Ok(())
    }

    /// Ends the part at hand, whose dates have turned out to be in this order.
    pub fn end_part(&mut self, order: DateOrder) {
        let [day_first, month_first] = mem::take(&mut self.timeline).readings();
        let is_uncertain = matches!(order, DateOrder::Unknown(_));
        let reading = match (order, &self.store) {
            (DateOrder::MonthFirst, _) => month_first,
            (DateOrder::Unknown(fault), Store::Messages(store)) => {
                self.ambiguous_dates.push(AmbiguousDates { part: store.parts.len(), other: month_first.times, fault });
                day_first
            }
            _ => day_first,
        };
        let mut part = Part { times: reading.times, ..mem::take(&mut self.part) };
        part.times.is_uncertain = is_uncertain;
        let extent = reading.extent.map(|ends| ends.map(time::timestamp));
        self.losses.end_part(&part, extent);
        match &mut self.store {
            Store::Tally(_) => {}
            Store::Messages(store) => {
                store.is_timed = self.untimed_and_timed[1].is_some();
                store.end_part(part);
            }
            Store::Summary(summary) => {
                summary.add_times(extent);
                summary.has_ambiguous_dates |= is_uncertain;
                summary.zones = self.notes.missing.zones.clone();
                summary.invalid_senders = self.notes.invalid_senders;
            }
        }
    }

    /// Adds the errors and warnings that are about all inputs together.
    pub fn conclude(&mut self, findings: &mut Findings) -> Result<(), Error> {
        let rules = self.context.rules;
        if self.context.kind != PollKind::Real {
            return Ok(());
        }
        self.notes.missing.ask(rules, &self.losses, findings);
        if let Some(fault) = self.names_only.take().filter(|_| self.notes.numbers + self.notes.ids.count == 0) {
            findings.ask(fault);
        }
        if !findings.has_errors() {
            self.check_lists_and_filters()?;
        }
        // `inspect` reads one input at a time, so only it can tell whether a page is missing.
        if let Store::Summary(summary) = &mut self.store {
            summary.pages = self.omissions.take_pages();
        }
        for unread in mem::take(&mut self.omissions).into_unread() {
            let tables = vec![(unread.input, Arc::clone(&unread.why.spot().file))];
            let doubt = Doubt::new(DoubtKind::UnreadInput, unread.rows, Some(unread.why.spot().clone()));
            self.losses.stop(Doubt { tables, ..doubt }, unread.why, rules, findings);
        }
        let Notes { impossible, ids, has_several_ids, .. } = mem::take(&mut self.notes);
        if let Some((messages @ MIN_ONE_SENDER.., (id, first))) = ids.found().filter(|_| !has_several_ids) {
            let doubt = Doubt::new(DoubtKind::OneSender, Some(messages), Some(first.clone()));
            let why = Code::OneSender
                .at(first)
                .with_message(format!("all {messages} messages are from {}", quote(id)))
                .with_help("if each row is a voter, pass --sender-kind none");
            self.losses.stop(doubt, why, rules, findings);
        }
        for warning in impossible.found().map(impossible_senders).into_iter().chain(self.shadowed_column.take()) {
            findings.warn_once(warning);
        }
        Ok(())
    }

    /// Refuses the rules that can only be mistakes: an entry that is nobody's number, and a filter that nothing passes.
    fn check_lists_and_filters(&self) -> Result<(), Error> {
        let rules = self.context.rules;
        if let Some(fault) = rules.roll.iter().chain([&rules.barred]).find_map(|list| list.faults().impossible.clone())
        {
            return Err(Error::Rules(fault));
        }
        match self.filtered.iter().find(|(_, [received, passed])| *received > 0 && *passed == 0) {
            Some((filters, _)) => {
                let filters = join_list(filters.iter().map(quote), "and", usize::MAX);
                Err(rules
                    .places
                    .blame("where", format!("no row passes --where {filters}; a value must be the whole cell")))
            }
            None => Ok(()),
        }
    }

    pub fn finish(self) -> ReadPoll {
        let messages = match self.store {
            Store::Tally(tally) => Messages::Counted(tally.count(self.context.rules, self.context.threads)),
            Store::Messages(store) => Messages::Stored(store, self.ambiguous_dates),
            Store::Summary(summary) => Messages::Summarised(summary),
        };
        ReadPoll { messages, losses: self.losses, kind: self.context.kind }
    }
}

fn impossible_senders((messages, first): (u64, Spot)) -> Diagnostic {
    Code::ImpossibleLength
        .at(first)
        .with_message(format!("{} came from a number of a length that no phone has", pluralize(messages, "message")))
        .with_label("the first of them")
        .with_help("each counts as a sender of its own; `tallygram check --column` lists them")
}

/// Each column that a dimension names, once, with the key that names it.
fn named_columns(rules: &Rules) -> impl Iterator<Item = (&'static str, &str)> {
    let mut seen = HashSet::new();
    rules.dimensions().filter_map(move |(key, dimension)| match dimension {
        Dimension::Column(name) if seen.insert(name) => Some((key, &**name)),
        _ => None,
    })
}

fn flag(key: &str, value: &str) -> String {
    format!("--{key} {}", quote(value))
}

/// Refuses the rules that an input without times cannot obey, so that none is ignored in silence.
pub(super) fn check_without_times(rules: &Rules, layout: &Layout, name: &str) -> Result<(), Error> {
    let misuse = |rule: &str| format!("{rule} needs times, and {name} has no time column");
    let options = [
        ("--from", rules.from.is_some()),
        ("--until", rules.until.is_some()),
        ("--merge-overlap", rules.merge_overlap == Some(true)),
        ("a source's `from`", layout.origin.from.is_some()),
        ("a source's `until`", layout.origin.until.is_some()),
    ];
    if let Some((rule, _)) = options.into_iter().find(|&(_, is_given)| is_given) {
        return Err(Error::Usage(misuse(rule)));
    }
    if !rules.windows.is_empty() {
        return Err(rules.places.blame("window", misuse("--window")));
    }
    match rules.day_key() {
        Some(key) => Err(rules.places.blame(key, misuse(&flag(key, "day")))),
        None => Ok(()),
    }
}

/// The same for an input without columns.
pub(super) fn check_without_columns(rules: &Rules, layout: &Layout, name: &str) -> Result<(), Error> {
    let misuse = |rule: &str| format!("{rule} needs a table, and {name} has no columns");
    if layout.sender_kind == SenderKind::None {
        return Err(Error::Usage(misuse("--sender-kind none")));
    }
    if !layout.filters.is_empty() {
        return Err(Error::Usage(misuse("--where")));
    }
    if !matches!(layout.columns.id, Column::Detect | Column::Absent) {
        return Err(Error::Usage(misuse("--id-column")));
    }
    named_columns(rules).next().map_or(Ok(()), |(key, name)| Err(rules.places.blame(key, misuse(&flag(key, name)))))
}
