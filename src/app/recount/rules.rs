//! The rules of a poll, whatever files its messages are in.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};

use super::cutoff::Cutoff;
use super::doubt::DoubtKind;
use super::places::Places;
use super::sender::{Sender, SenderList, as_number, canonical_id};
use super::vote::Choices;
use crate::app::error::Error;
use crate::app::time::{self, Instant, Likeness, Resolved, likeness};
use crate::diagnostic::{Spot, pluralize, quote};
use crate::phone::CompleteForm;
use crate::poll::ast::MessageLine;
use crate::poll::decide::{Criteria, Eligibility, Keep};
use crate::poll::rules::Ruleset;

/// Which messages count. Start from [`Rules::default`], which gives the contest's rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rules {
    /// Which contents are votes.
    pub choices: Choices,
    /// How many valid messages of one sender count; by default one.
    pub votes_per_sender: VoteLimit,
    /// How many of them may be for one choice; by default all.
    pub votes_per_choice: VoteLimit,
    /// Both caps start afresh in each group of messages that agree in these dimensions.
    pub cap_per: Vec<Dimension>,
    /// Which of a sender's valid messages count, when not all do.
    pub keep: Keep,
    /// The first moment of voting.
    pub from: Option<Timestamp>,
    /// The first moment after voting.
    pub until: Option<Timestamp>,
    /// If there are any, a message must fall in one of them, and also obey `from` and `until`. They must be in the
    /// order of time, and may not overlap.
    pub windows: Vec<Window>,
    /// The zone in which [`Dimension::Day`] is reckoned, and in which times are shown.
    pub time_zone: Option<TimeZone>,
    /// Who may not vote.
    pub barred: SenderList,
    /// Who may vote, if not everybody.
    pub roll: Option<SenderList>,
    /// Whether messages with one time, sender and text in two files are one, if they have no ids. Unless this is
    /// stated, a count stops where it matters.
    pub merge_overlap: Option<bool>,
    /// Whether a message with an invalid sender is set aside with a warning, and is no error.
    pub skip_invalid: bool,
    /// The result is also given for each group of messages that agree in these dimensions.
    pub by: Vec<Dimension>,
    /// What the vote decides, if that was stated; otherwise, which choice has the most votes.
    pub outcome: Option<Cutoff>,
    /// The doubts that neither stop nor unsettle the count.
    pub accept: Vec<DoubtKind>,
    /// What the times in the settings showed of their zones.
    pub(crate) zones: Zones,
    /// Where a rules file states these rules, for errors that only the inputs reveal.
    pub(crate) places: Places,
}

/// What some times show of their zones. If some have one and some have none, the zone must be named.
#[derive(Clone, Debug, Default)]
pub(crate) struct Zones {
    /// The first time whose zone nothing gives, and the first whose zone is known.
    pub unknown: Option<Spot>,
    pub known: Option<Spot>,
    /// The first offset other than UTC's that a time is written with.
    pub offset: Option<Offset>,
}

impl Zones {
    pub fn add(&mut self, time: &Resolved, spot: impl FnOnce() -> Spot) {
        if time.assumes_utc { &mut self.unknown } else { &mut self.known }.get_or_insert_with(spot);
        self.offset = self.offset.or(time.offset.filter(|&offset| offset != Offset::UTC));
    }

    pub fn merge(&mut self, later: Self) {
        self.unknown = self.unknown.take().or(later.unknown);
        self.known = self.known.take().or(later.known);
        self.offset = self.offset.or(later.offset);
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            choices: Choices::default(),
            votes_per_sender: VoteLimit::default(),
            votes_per_choice: VoteLimit::ALL,
            cap_per: Vec::new(),
            keep: Keep::default(),
            from: None,
            until: None,
            windows: Vec::new(),
            time_zone: None,
            barred: SenderList::default(),
            roll: None,
            merge_overlap: None,
            skip_invalid: false,
            by: Vec::new(),
            outcome: None,
            accept: Vec::new(),
            zones: Zones::default(),
            places: Places::default(),
        }
    }
}

impl Rules {
    /// The stretches of time in which voting is open, in order: the windows, cut by `from` and `until`.
    /// An open end is [`Timestamp::MIN`] or [`Timestamp::MAX`].
    pub(crate) fn spans(&self) -> Vec<Range<Timestamp>> {
        let whole = span(self.from, self.until);
        let cut = |window: &Window| window.from.max(whole.start)..window.until.min(whole.end);
        let mut spans: Vec<_> = self.windows.iter().map(cut).collect();
        if spans.is_empty() {
            spans.push(whole);
        }
        spans.retain(|span| !span.is_empty());
        spans
    }

    /// The zone in which days are reckoned and times are shown.
    pub(crate) fn zone(&self) -> &TimeZone {
        static UTC: TimeZone = TimeZone::UTC;
        self.time_zone.as_ref().unwrap_or(&UTC)
    }

    /// Whether any rule is not the contest's, which shows that a log is of a real vote.
    pub(crate) fn depart_from_contest(&self) -> bool {
        let contest = Criteria { skip_invalid: self.skip_invalid, ..Criteria::default() };
        let has_lists = !self.barred.is_empty() || self.roll.is_some();
        let has_caps = self.criteria() != contest || !self.cap_per.is_empty();
        has_caps || !self.choices.are_contests() || has_lists || self.outcome.is_some()
    }

    pub(crate) fn have_window(&self) -> bool {
        self.from.or(self.until).is_some() || !self.windows.is_empty()
    }

    /// The key by which messages are grouped by the day, if they are.
    pub(crate) fn day_key(&self) -> Option<&'static str> {
        self.dimensions().find(|(_, dimension)| **dimension == Dimension::Day).map(|(key, _)| key)
    }

    /// The form in which a sender's id is compared. A sender whose digits match an entry of a list is that entry.
    pub(crate) fn sender_id<'a>(&self, written: &'a [u8]) -> Option<Cow<'a, [u8]>> {
        let id = canonical_id(written)?;
        if let Cow::Borrowed(text) = id
            && self.roll.iter().chain([&self.barred]).any(|list| !list.is_empty() && list.includes(Sender::Id(text)))
        {
            return Some(as_number(text).into());
        }
        Some(id)
    }

    /// Every dimension, with the key that names it.
    pub(crate) fn dimensions(&self) -> impl Iterator<Item = (&'static str, &Dimension)> {
        let by = self.by.iter().map(|dimension| ("by", dimension));
        by.chain(self.cap_per.iter().map(|dimension| ("cap-per", dimension)))
    }

    pub(crate) fn criteria(&self) -> Criteria {
        Criteria {
            choices: self.choices.len(),
            votes_per_sender: self.votes_per_sender.get(),
            votes_per_choice: self.votes_per_choice.get(),
            keep: self.keep,
            skip_invalid: self.skip_invalid,
        }
    }

    #[inline(always)] // Without lists, little is left of it.
    pub(crate) fn eligibility(&self, sender: Option<Sender<'_>>) -> Eligibility {
        let Some(sender) = sender else { return Eligibility::Invalid };
        let is_on_roll = self.roll.as_ref().is_none_or(|roll| roll.includes(sender));
        Eligibility::by_lists(!self.barred.is_empty() && self.barred.includes(sender), is_on_roll)
    }

    /// Checks that the rules fit each other.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.check_windows()?;
        let choices = self.choices.labels().len();
        if let Some(cutoff) = self.outcome.filter(|cutoff| cutoff.count() >= choices) {
            let needed = pluralize(cutoff.count(), "choice");
            let why = format!("--outcome {cutoff} needs more than {needed}, and the poll has {choices}");
            return Err(self.places.blame("outcome", why));
        }
        match self.dimensions().find(|(_, dimension)| **dimension == Dimension::Window) {
            Some((key, _)) if self.windows.is_empty() => {
                let why =
                    format!("--{key} window needs --window; for a column of that name, pass --{key} column:window");
                Err(self.places.blame(key, why))
            }
            _ => Ok(()),
        }
    }

    fn check_windows(&self) -> Result<(), Error> {
        let blame = |name: &str, why: &str| {
            Err(self.places.blame_entry("window", name, format!("--window {} {why}", quote(name))))
        };
        let mut names = HashSet::new();
        for Window { name, from, until } in &self.windows {
            if from >= until {
                return blame(name, "must begin before it ends");
            }
            if !names.insert(name) {
                return blame(name, "is given twice; name each differently");
            }
        }
        match self.windows.windows(2).find(|pair| pair[0].until > pair[1].from) {
            Some([one, next]) => {
                blame(&next.name, &format!("begins before {} ends; windows may not overlap", quote(&one.name)))
            }
            _ => Ok(()),
        }
    }
}

impl Ruleset for Rules {
    fn caps(&self) -> Option<Criteria> {
        self.dimensions().next().is_none().then(|| self.criteria())
    }

    fn vote(&self, content: &[u8]) -> Option<usize> {
        self.choices.vote(content)
    }

    #[inline]
    fn is_barred(&self, sender: CompleteForm) -> bool {
        !self.barred.is_empty() && self.barred.includes(Sender::Number(sender))
    }

    #[inline]
    fn is_on_roll(&self, sender: CompleteForm) -> bool {
        self.roll.as_ref().is_none_or(|roll| roll.includes(Sender::Number(sender)))
    }

    #[inline]
    fn begins_with_time(&self, message: MessageLine<'_>) -> bool {
        is_time(message)
    }
}

/// Whether a line's first colon is that of a clock after a date, which the loose reading would take for a number.
#[inline]
pub(crate) fn is_time(message: MessageLine<'_>) -> bool {
    let ends_in_hour = matches!(message.sender, [.., b' ' | b'T', _, _] | [.., b' ', _]);
    let &[tens @ b'0'..=b'5', ones @ b'0'..=b'9', ..] = message.content else { return false };
    ends_in_hour
        && matches!(likeness(&[message.sender, &[b':', tens, ones]].concat()), Likeness::Date | Likeness::DateAndTime)
}

/// Stretches of time that do not overlap, in order.
#[derive(Clone, Debug)]
pub(crate) struct Spans(Vec<Range<Instant>>);

impl Spans {
    pub fn new(spans: impl IntoIterator<Item = Range<Timestamp>>) -> Self {
        Self(spans.into_iter().map(|span| instants(&span)).collect())
    }

    /// The index of the stretch in which `time` lies.
    #[inline]
    pub fn position(&self, time: Instant) -> Option<usize> {
        let index = self.0.partition_point(|span| span.end <= time);
        self.0.get(index).filter(|span| span.start <= time).map(|_| index)
    }

    pub fn ends(&self) -> impl Iterator<Item = Instant> {
        self.0.iter().flat_map(|span| [span.start, span.end])
    }

    #[inline]
    pub fn contains(&self, time: Instant) -> bool {
        match &self.0[..] {
            [only] => only.contains(&time),
            _ => self.position(time).is_some(),
        }
    }
}

/// The time between two ends, either of which may be open.
pub(crate) fn span(from: Option<Timestamp>, until: Option<Timestamp>) -> Range<Timestamp> {
    from.unwrap_or(Timestamp::MIN)..until.unwrap_or(Timestamp::MAX)
}

/// A span in the unit of messages' times, which covers fewer years.
pub(crate) fn instants(span: &Range<Timestamp>) -> Range<Instant> {
    let end =
        |time: Timestamp| time::instant(time).unwrap_or(if time.as_second() < 0 { Instant::MIN } else { Instant::MAX });
    end(span.start)..end(span.end)
}

/// One stretch of time in which votes are taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// What [`Dimension::Window`] calls it.
    pub name: String,
    /// Its first moment.
    pub from: Timestamp,
    /// The first moment after it.
    pub until: Timestamp,
}

/// A property by which messages are grouped: parsed from `source`, `window`, `day`, `country`, or the
/// name of a column. `column:NAME` is a column whatever its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dimension {
    /// The name of the message's source.
    Source,
    /// The name of its window.
    Window,
    /// Its date in [`Rules::time_zone`].
    Day,
    /// Its sender's calling code, such as `44`.
    Country,
    /// Its cell in the column with this name, or at this position from 1. Case does not matter in the cell.
    Column(String),
}

impl Dimension {
    const BUILT_IN: [(&str, Self); 4] =
        [("source", Self::Source), ("window", Self::Window), ("day", Self::Day), ("country", Self::Country)];

    fn built_in(word: &str) -> Option<Self> {
        Self::BUILT_IN.into_iter().find(|(name, _)| *name == word).map(|(_, dimension)| dimension)
    }
}

impl FromStr for Dimension {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.strip_prefix("column:").unwrap_or(text).trim() {
            "" => Err(Error::Usage("give source, window, day, country, or the name of a column".into())),
            column => Ok(Self::built_in(text.trim()).unwrap_or_else(|| Self::Column(column.into()))),
        }
    }
}

impl fmt::Display for Dimension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Source => f.write_str("source"),
            Self::Window => f.write_str("window"),
            Self::Day => f.write_str("day"),
            Self::Country => f.write_str("country"),
            Self::Column(name) if Self::built_in(name).is_some() => write!(f, "column:{name}"),
            Self::Column(name) => f.write_str(name),
        }
    }
}

impl FromStr for Keep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "first" => Ok(Self::First),
            "last" => Ok(Self::Last),
            _ => Err(Error::Usage("give first or last".into())),
        }
    }
}

impl fmt::Display for Keep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::First { "first" } else { "last" })
    }
}

/// How many votes a sender has: parsed from `1` to `10000`, or `all`. By default one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VoteLimit(Option<u16>);

impl VoteLimit {
    /// No cap.
    pub const ALL: Self = Self(None);

    /// The largest cap. A sender's used votes share one word with their number, which leaves 14 bits for them.
    pub(crate) const MOST: u16 = 10_000;

    /// The cap, if there is one.
    pub(crate) fn get(self) -> Option<u16> {
        self.0
    }
}

impl Default for VoteLimit {
    fn default() -> Self {
        Self(Some(1))
    }
}

impl FromStr for VoteLimit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.parse() {
            Ok(votes @ 1..=Self::MOST) => Ok(Self(Some(votes))),
            _ if text.eq_ignore_ascii_case("all") => Ok(Self::ALL),
            _ => Err(Error::Usage(format!("give a number from 1 to {}, or `all`", Self::MOST))),
        }
    }
}

impl fmt::Display for VoteLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(votes) => votes.fmt(f),
            None => f.write_str("all"),
        }
    }
}
