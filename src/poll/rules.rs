//! The rules of a poll, whatever files its messages are in.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;

use super::barred::Barred;
use super::cutoff::Cutoff;
use super::decide::Criteria;
use super::vote::Choices;
use crate::diagnostic::{Code, Spot, quote};
use crate::error::Error;
use crate::time::{self, Fault, Instant, Moment, Resolver, TimeFormat, Zone};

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
    /// Which of them count.
    pub keep: Keep,
    /// The first moment of the voting window.
    pub from: Option<Timestamp>,
    /// The first moment after the voting window.
    pub until: Option<Timestamp>,
    /// Who may not vote.
    pub barred: Barred,
    /// Whether messages with one time, sender and text in two files are one, if they have no ids.
    pub merge_overlap: bool,
    /// Whether a message with an invalid sender is set aside with a warning, and is no error.
    pub skip_invalid: bool,
    /// What the vote decides, if that was stated; otherwise, which choice has the most votes.
    pub outcome: Option<Cutoff>,
    pub(super) zones: Zones,
}

/// What some times show of their zones.
#[derive(Clone, Debug, Default)]
pub(super) struct Zones {
    /// The first that was taken as UTC for want of any zone.
    pub assumed: Option<Spot>,
    pub any_known: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            choices: Choices::default(),
            votes_per_sender: VoteLimit::default(),
            votes_per_choice: VoteLimit::ALL,
            keep: Keep::default(),
            from: None,
            until: None,
            barred: Barred::default(),
            merge_overlap: false,
            skip_invalid: false,
            outcome: None,
            zones: Zones::default(),
        }
    }
}

impl Rules {
    /// Sets the window from times as they are written, with the format and zone of the tables.
    pub(super) fn set_window(
        &mut self,
        ends: [Option<&Moment>; 2],
        format: Option<&TimeFormat>,
        zone: Option<&Zone>,
    ) -> Result<(), (&'static str, String)> {
        let mut end = |key: &'static str, moment: &Moment| {
            let resolved = Resolver::new(format, zone).moment(moment);
            if resolved.assumes_utc {
                self.zones
                    .assumed
                    .get_or_insert_with(|| Spot::on_command_line(&format!("--{key}"), &moment.to_string()));
            }
            self.zones.any_known |= !resolved.assumes_utc;
            let why = match (resolved.readings, resolved.fault()) {
                ([Ok(one), Ok(other)], _) if one == other => return Ok(time::timestamp(one)),
                ([Ok(one), Err(Fault::NoSuchDay)] | [Err(Fault::NoSuchDay), Ok(one)], _) => {
                    return Ok(time::timestamp(one));
                }
                (_, None) => "day and month could be swapped; write the year first",
                (_, Some(Fault::AmbiguousClock)) => Code::AmbiguousClock.rule(),
                (_, Some(Fault::ShortYear)) => "write the year first, with four digits",
                (_, Some(Fault::UnknownZone)) => {
                    "write an offset, or pass --time-zone with the place that has this time"
                }
                _ => "there is no such time",
            };
            Err((key, format!("--{key} {}: {why}", quote(moment.to_string()))))
        };
        let from = ends[0].map(|moment| end("from", moment)).transpose()?;
        (self.from, self.until) = (from, ends[1].map(|moment| end("until", moment)).transpose()?);
        if self.criteria().window.is_empty() {
            Err(("until", "--from must come before --until".into()))
        } else {
            Ok(())
        }
    }

    pub(super) fn criteria(&self) -> Criteria<'_> {
        let end = |time: Timestamp| {
            time::instant(time).unwrap_or(if time.as_second() < 0 { Instant::MIN } else { Instant::MAX })
        };
        let cap = |limit: VoteLimit| limit.0.map_or(usize::MAX, usize::from);
        Criteria {
            window: self.from.map_or(Instant::MIN, end)..self.until.map_or(Instant::MAX, end),
            barred: &self.barred,
            votes_per_sender: cap(self.votes_per_sender),
            votes_per_choice: cap(self.votes_per_choice),
        }
    }
}

/// Which of a sender's valid messages count, when not all do: parsed from `first` or `last`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
    /// The earliest.
    #[default]
    First,
    /// The latest.
    Last,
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

    /// A sender's count shares one word with their number, which leaves 14 bits for it.
    const MOST: u16 = 10_000;

    /// The cap, if there is one.
    #[must_use]
    pub fn get(self) -> Option<u16> {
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
