//! The result of a poll that is held as a tree.

use std::collections::HashMap;
use std::fmt;

use super::ast::{Log, Poll};
use super::decide::{Used, decide};
use super::message::{Facts, Status};
use super::outcome::Outcome;
use super::rules::{Keep, Rules};
use crate::phone;

/// Why a tree has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InvalidPoll {
    /// The count is not the number of messages, which is given.
    Count(usize),
    /// The sender of the message with this index is no valid number.
    Sender(usize, phone::Error),
}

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
/// If a sender is no valid number, unless the rules skip such messages.
pub fn evaluate_log(log: &Log<'_>, phones: &phone::Parser, rules: &Rules) -> Result<Outcome, InvalidPoll> {
    let mut messages = Vec::new();
    for (index, message) in log.messages().enumerate() {
        let sender = match phones.with_mobile_senders(true).parse(message.sender) {
            Ok(number) => Some(number.complete()),
            Err(_) if rules.skip_invalid => None,
            Err(error) => return Err(InvalidPoll::Sender(index, error)),
        };
        let choice = rules.choices.choice(message.content);
        messages.push(Facts { status: Status::Received, is_copy: false, time: None, sender, choice });
    }
    if rules.keep == Keep::Last {
        messages.reverse();
    }

    let (criteria, mut outcome) = (rules.criteria(), Outcome::empty(rules.choices.labels().len()));
    let mut participants = HashMap::<_, Vec<_>>::new();
    for message in messages {
        let votes = participants.get(&message.sender).map_or(&[][..], Vec::as_slice);
        let for_choice = votes.iter().filter(|&&choice| choice == message.choice).count();
        let fate = decide(&criteria, message, Used { votes: votes.len(), for_choice });
        outcome.record(fate, message.choice);
        if fate.takes_part() {
            participants
                .entry(message.sender)
                .or_default()
                .extend(criteria.uses_a_vote(fate).then_some(message.choice));
        }
    }
    outcome.participants = participants.len() as u64;
    Ok(outcome)
}

impl fmt::Display for InvalidPoll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(found) => write!(f, "the count is not that of the {found} messages"),
            Self::Sender(index, error) => write!(f, "the sender of message {}: {error}", index + 1),
        }
    }
}

impl std::error::Error for InvalidPoll {}
