//! All that can be chosen about a recount.

use std::num::NonZeroUsize;
use std::str::FromStr;

use super::{Choices, Columns, Kind, Moment, TimeFormat, Zone};
use crate::{Error, phone};

/// How to read and count a poll. Start from [`Options::default`], which gives the contest's rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How senders are read. Its strict reading also enforces the contest format's promises, and
    /// any table makes the reading loose.
    pub phones: phone::Parser,
    /// The kind of every input; by default each one's first lines decide.
    pub kind: Option<Kind>,
    /// Which contents are votes.
    pub choices: Choices,
    /// How many valid messages of one sender count.
    pub votes_per_sender: VoteLimit,
    /// Which of them count.
    pub keep: Keep,
    /// Whether a message with an invalid sender is set aside with a warning, and is no error.
    pub skip_invalid: bool,
    /// Which columns of a table hold what.
    pub columns: Columns,
    /// How to read times that do not speak for themselves.
    pub time_format: Option<TimeFormat>,
    /// The zone of times without an offset; by default UTC.
    pub time_zone: Option<Zone>,
    /// The first moment of the voting window.
    pub from: Option<Moment>,
    /// The first moment after the voting window.
    pub until: Option<Moment>,
    /// Whether every message is reported, as an [`Event::Message`](super::Event::Message).
    pub audit: bool,
    /// How many threads may work; by default one. The results do not depend on it.
    pub threads: NonZeroUsize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            phones: phone::Parser::default(),
            kind: None,
            choices: Choices::default(),
            votes_per_sender: VoteLimit::default(),
            keep: Keep::default(),
            skip_invalid: false,
            columns: Columns::default(),
            time_format: None,
            time_zone: None,
            from: None,
            until: None,
            audit: false,
            threads: NonZeroUsize::MIN,
        }
    }
}

/// Which of a sender's valid messages count, when not all do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
    /// The earliest.
    #[default]
    First,
    /// The latest.
    Last,
}

/// How many votes a sender has: parsed from `1` to `10000`, or `all`. By default one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VoteLimit(pub(super) Option<u16>);

impl VoteLimit {
    /// A sender's count shares one word with their number, which leaves 14 bits for it.
    const MOST: u16 = 10_000;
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
            _ if text.eq_ignore_ascii_case("all") => Ok(Self(None)),
            _ => Err(Error::Usage(format!("give a number from 1 to {}, or `all`", Self::MOST))),
        }
    }
}
