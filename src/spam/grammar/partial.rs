//! Groups that are not all there: what was read before a fault, and what is still to come from a pipe.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{eof, not, opt, value};
use nom::multi::{many_m_n, many0};
use nom::sequence::preceded;

use super::contest::{count, message, person, zero};
use super::error::Parsed;
use super::token::{blanks, integer, word};
use crate::spam::ast::{FriendList, Group, Message, Number, Word};

/// A group from the text before its syntax error, so that its other faults can be found too.
///
/// The records that are missing are left out. The words that the last record lacks are made up,
/// and chosen to break no rule.
pub(in crate::spam) fn beginning(input: &[u8]) -> Parsed<'_, Group<'_>> {
    let zero = || opt(zero).map(|zero| zero.unwrap_or(0.into()));
    let threshold = || opt(integer).map(|threshold| threshold.unwrap_or(Number::from(i64::MAX)));
    let attribute = || opt(word).map(|attribute| attribute.unwrap_or(Word { text: b"x", gap: None }));
    let friend_list =
        || preceded(not(eof), (many0(person), zero())).map(|(friends, zero)| FriendList { friends, zero });
    let message = || {
        (person, threshold(), threshold(), attribute(), attribute(), attribute()).map(
            |(originator, t1, t2, a1, a2, a3)| Message { originator, thresholds: [t1, t2], attributes: [a1, a2, a3] },
        )
    };
    count
        .flat_map(|count| {
            (many_m_n(0, count.size(), friend_list()), many0(message()), zero(), many0(word))
                .map(move |(friend_lists, messages, zero, names)| Group { count, friend_lists, messages, zero, names })
        })
        .parse(input)
}

/// What must still be read before a group can be judged.
///
/// It lets a reader go on from where a piece of the input ended. Parsing the group anew after each
/// piece would take quadratic time, and waiting for more pieces than it needs could wait for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::spam) enum Awaited {
    Count,
    Lists {
        lists: usize,
        names: usize,
    },
    Messages {
        names: usize,
    },
    /// The names, and the word after them.
    Words(usize),
    Nothing,
}

impl Awaited {
    /// Passes over as much of `input` as is awaited and whole. Gives the rest, and what is awaited then.
    pub fn after(mut self, input: &[u8]) -> (&[u8], Self) {
        let mut input = blanks(input).map_or(input, |(rest, _)| rest);
        while self != Self::Nothing {
            match self.step(input) {
                Ok(next) => (input, self) = next,
                Err(nom::Err::Error(error) | nom::Err::Failure(error)) if error.rest().is_empty() => break,
                // The group has a syntax error, and no further text will mend it.
                Err(_) => self = Self::Nothing,
            }
        }
        (input, self)
    }

    fn step(self, input: &[u8]) -> Parsed<'_, Self> {
        match self {
            Self::Count => count.map(|count| Self::Lists { lists: count.size(), names: count.size() }).parse(input),
            Self::Lists { lists: 0, names } => Ok((input, Self::Messages { names })),
            Self::Lists { lists, names } => {
                alt((value(self, person), value(Self::Lists { lists: lists - 1, names }, zero))).parse(input)
            }
            Self::Messages { names } => alt((value(self, message), value(Self::Words(names + 1), zero))).parse(input),
            Self::Words(0) | Self::Nothing => Ok((input, Self::Nothing)),
            Self::Words(words) => value(Self::Words(words - 1), word).parse(input),
        }
    }
}
