//! From a poll's tree to its percentages.

use std::fmt;

use foldhash::{HashMap, HashMapExt};

use super::decide::{Ballot, Criteria, Facts};
use super::outcome::Outcome;
use super::rules::{Keep, Rules};
use super::sender::Sender;
use super::validate::{self, Unusable, ValidMessage, Violation};
use crate::phone;
use crate::poll::ast::{Log, Poll};

/// The result of one poll of a contest file.
///
/// # Errors
///
/// If its count is wrong; and as [`evaluate_log`].
pub fn evaluate(poll: &Poll<'_>, phones: &phone::Parser, rules: &Rules) -> Result<Outcome, InvalidPoll> {
    match poll.messages().count() {
        found if found as u64 == poll.count.value() => evaluate_log(&poll.log, phones, rules),
        found => Err(InvalidPoll::Count(found)),
    }
}

/// The result of messages in the order of their arrival. They have no times, so no window applies.
///
/// ```
/// use tallygram::poll::ast::{Log, MessageLine};
/// use tallygram::poll::{self, Rules};
///
/// let message = |(sender, content): (&'static str, &'static str)| MessageLine { sender: sender.as_bytes(), content: content.as_bytes() };
/// let log: Log = [("6616", "1"), ("(21)6616", "2"), ("7070", "3")].into_iter().map(message).collect();
/// let outcome = poll::evaluate_log(&log, &Default::default(), &Rules::default())?;
/// assert_eq!(outcome.votes(), [1, 0, 1, 0]);
/// # Ok::<(), poll::InvalidPoll>(())
/// ```
///
/// # Errors
///
/// If a sender is no valid number, unless the rules skip such messages; or if the rules have dimensions.
pub fn evaluate_log(log: &Log<'_>, phones: &phone::Parser, rules: &Rules) -> Result<Outcome, InvalidPoll> {
    if rules.dimensions().next().is_some() {
        return Err(InvalidPoll::Dimensions);
    }
    let phones = phones.with_mobile_senders(true);
    let mut first_fault = None;
    let messages = validate::log(log, &phones, |violation| {
        if first_fault.is_none() && !rules.skip_invalid {
            first_fault = InvalidPoll::of(&violation, &phones);
        }
    });
    first_fault.map_or_else(|| Ok(outcome(&messages, rules)), Err)
}

/// The result of validated messages, which are in the order of their arrival.
pub(crate) fn outcome(messages: &[ValidMessage<'_>], rules: &Rules) -> Outcome {
    let criteria = Criteria::new(rules);
    let mut outcome = Outcome::empty(rules.choices.labels().len());
    let mut ballots = HashMap::<_, Ballot>::with_capacity(messages.len() / 2);
    let mut cast = |message: &ValidMessage<'_>| {
        let choice = rules.choices.choice(message.written.content);
        let ballot = ballots.entry(message.sender).or_default();
        let fate = ballot.cast(&criteria, Facts::plain(message.sender.map(Sender::Number), choice));
        outcome.record(fate, choice);
        if !fate.takes_part() {
            ballots.remove(&message.sender);
        }
    };
    match rules.keep {
        Keep::First => messages.iter().for_each(&mut cast),
        Keep::Last => messages.iter().rev().for_each(&mut cast),
    }
    outcome.participants = ballots.len() as u64;
    outcome
}

/// Why a tree has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InvalidPoll {
    /// The count is not the number of messages, which is given.
    Count(usize),
    /// The sender of the message with this index is no valid number.
    Sender(usize, phone::Error),
    /// The message with this index begins with a date, where its sender should be.
    Date(usize),
    /// The rules group messages by a dimension, which only [`count`](super::count()) and a ledger can do.
    Dimensions,
}

impl InvalidPoll {
    /// The error for a violation that prevents a result.
    fn of(violation: &Violation<'_>, phones: &phone::Parser) -> Option<Self> {
        match *violation {
            Violation::Sender(index, Unusable::InvalidNumber, text) => {
                phones.parse(text).err().map(|error| Self::Sender(index, error))
            }
            Violation::Sender(index, Unusable::Date, _) => Some(Self::Date(index)),
            Violation::Sender(_, Unusable::NoSubscriber, _) | Violation::Strict(..) => None,
        }
    }
}

impl fmt::Display for InvalidPoll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(found) => write!(f, "the count is not that of the {found} messages"),
            Self::Sender(index, error) => write!(f, "the sender of message {}: {error}", index + 1),
            Self::Date(index) => write!(f, "the sender of message {}: this is a date", index + 1),
            Self::Dimensions => f.write_str("a tree's messages have no dimensions to be grouped by"),
        }
    }
}

impl std::error::Error for InvalidPoll {}
